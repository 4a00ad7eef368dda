import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { load } from "bayesball";

import { cli, near, refuses, root, temporaryFolder } from "./support.mjs";

const corpus = join(root, "../shared/corpus/data");
const skip = !existsSync(corpus) && "the corpus is absent";
const bayesball = await load();

// Of 4 rainy days 3 are wet, and of 6 sunny ones 1. It never snows.
const days = `sky,wet\n${"rain,yes\n".repeat(3)}rain,no\nsun,yes\n${"sun,no\n".repeat(5)}`;
const model = "sky {rain, sun, snow}; wet {no, yes}; sky -> wet";
const data = bayesball.parseData(days);
const graph = bayesball.parse(model);
const wetGiven = (net, sky) => net.posterior({ do: { sky } }).marginals.wet.yes;
const ln = Math.log;
const daysLikelihood = 3 * ln(0.3) + 2 * ln(0.1) + 5 * ln(0.5);

const pairs = (list) => list.map((ends) => ends.join(">")).sort();
const bothWays = (lines) => lines.flatMap(([a, b]) => [`${a}>${b}`, `${b}>${a}`]);

test("fit counts, adds the prior, and marks the rows without data", () => {
  const fitted = graph.fit(data);
  near(wetGiven(fitted, "rain"), 3 / 4);
  near(wetGiven(fitted, "sun"), 1 / 6);
  near(fitted.logLikelihood, daysLikelihood);
  assert.equal(fitted.iterations, 0);
  assert.deepEqual(fitted.rowsWithoutData, [{ variable: "wet", given: { sky: "snow" } }]);
  assert.match(fitted.warnings.join(), /no data.*snow/);
  assert.match(fitted.serialize(), /snow.*# no data/);
  near(wetGiven(graph.fit(data, { prior: 1 }), "rain"), 4 / 6);
  refuses(() => graph.posterior(), "invalid-model");
});

test("fit uses the rows with missing cells, by EM", () => {
  // P(sky) is counted on all 14 rows, and P(wet | sky) on the 10 that have both.
  const gaps = bayesball.parseData(days + "rain,?\n".repeat(4));
  const fitted = graph.fit(gaps);
  near(fitted.posterior().marginals.sky.rain, 8 / 14, 1e-6);
  near(wetGiven(fitted, "rain"), 3 / 4, 1e-6);
  const likelihood = 8 * ln(8 / 14) + 6 * ln(6 / 14) + 3 * ln(3 / 4) + ln(1 / 4) + ln(1 / 6) + 5 * ln(5 / 6);
  near(graph.score(gaps, { score: "log-likelihood" }), likelihood, 1e-6);
  near(graph.score(gaps), likelihood - 2.5 * ln(14), 1e-6);
  near(graph.score(gaps, { completeRows: true }), graph.score(data));
  refuses(() => graph.score(gaps, { score: "bdeu" }), "invalid-question", /“wet”/);

  // Two hidden states can give any joint of two columns.
  const hidden = bayesball.parse("h {a, b}; h -> sky; h -> wet");
  near(hidden.fit(data).logLikelihood, daysLikelihood, 1e-4);
  assert.equal(hidden.fit(data, { iterations: 1 }).iterations, 1);
  refuses(() => hidden.score(data, { completeRows: true }), "invalid-question", /“h”/);
});

test("the scores are the textbook's", () => {
  near(graph.score(data, { score: "log-likelihood" }), daysLikelihood);
  near(graph.score(data, { score: "bic" }), daysLikelihood - (5 / 2) * ln(10));
  // With one imagined case a state, 4 of one and 6 of the other have the probability 4! 6! / 11!.
  near(bayesball.parse("sky").score(data, { score: "bdeu", prior: 2 }), ln((24 * 720) / 39916800));
});

test("learn finds a v-structure, and leaves open the edge that data cannot orient", () => {
  // At the level 0.05 some samples keep an edge by chance, and the first seed gives one of those.
  const sampled = bayesball.parseData(bayesball.example("sprinkler").sample({ count: 5000, seed: 2 }));
  const { network, arrows, lines } = bayesball.learn(sampled, { method: "pc" });
  assert.deepEqual(pairs(arrows), ["R>W", "S>W"]);
  assert.deepEqual(bothWays(lines).sort(), ["C>R", "C>S", "R>C", "S>C"]);
  assert.equal(network.edges.length, 4);
  near(network.posterior().marginals.C.yes, 0.5, 0.03);
  const tree = bayesball.learn(sampled, { method: "chow-liu" });
  assert.deepEqual([tree.arrows.length, tree.lines.length], [0, 3]);
  assert.ok(bayesball.learn(sampled).network.score(sampled) > tree.network.score(sampled));
});

test("bnlearn's scores, trees and classes are ours", { skip }, async (t) => {
  for (const fileName of ["asia.csv.gz", "alarm.csv.gz"]) {
    await t.test(fileName, () => {
      const answers = JSON.parse(readFileSync(join(corpus, `${fileName}.json`), "utf8"));
      const table = bayesball.parseData(readFileSync(join(corpus, fileName)), { fileName });
      assert.equal(table.rowCount, answers.rows);
      const edges = answers.hill_climbing.map((ends) => ends.join(" -> "));
      const theirs = bayesball.parse([...table.columns.map(({ name }) => name), ...edges].join("\n"));
      near(theirs.score(table, { score: "log-likelihood" }), answers.log_likelihood, 1e-6);
      near(theirs.score(table, { score: "bic" }), answers.bic, 1e-6);
      near(theirs.score(table, { score: "bdeu" }), answers.bdeu_1, 1e-6);
      near(theirs.fit(table).logLikelihood, answers.log_likelihood, 1e-6);
      assert.ok(bayesball.learn(table).network.score(table) >= answers.bic - 1e-6);
      const tree = bayesball.learn(table, { method: "chow-liu" });
      assert.deepEqual(bothWays(tree.lines).sort(), pairs(answers.chow_liu));
      const { arrows, lines } = bayesball.learn(table, { method: "pc" });
      // On alarm, v-structures disagree about two edges at SAO2, and the order of taking them decides.
      const settled = (edge) => edge.replace(/^SAO2>(CCHL|SHNT)$/, "$1>SAO2");
      assert.deepEqual(
        [...pairs(arrows), ...bothWays(lines)].sort(),
        pairs(answers.pc_stable).map(settled).sort(),
      );
    });
  }
});

test("published tables are read as they are", { skip }, () => {
  const read = (fileName) => bayesball.parseData(readFileSync(join(corpus, fileName)), { fileName });
  const statesOf = (table, column) => table.columns.find(({ name }) => name === column).states.toSorted();
  const [tennis, votes, titanic] = ["play_tennis.csv", "house-votes-84.csv", "titanic.csv"].map(read);
  assert.deepEqual([tennis.rowCount, votes.rowCount, titanic.rowCount], [14, 435, 891]);
  assert.deepEqual(statesOf(tennis, "Wind"), ["false", "true"]);
  assert.deepEqual(statesOf(votes, "water"), ["n", "y"]);
  near(bayesball.parse("survived").fit(titanic).posterior().marginals.survived[1], 342 / 891);
  assert.match(bayesball.learn(votes).network.warnings.join(), /232/);
});

test("wrong arguments are refused", async () => {
  for (const action of [
    () => graph.fit(days),
    () => graph.fit({ ...data }),
    () => graph.fit(data, { prior: -1 }),
    () => graph.fit(data, { prior: NaN }),
    () => graph.fit(data, { prior: "1" }),
    () => graph.fit(data, { alpha: 1 }),
    () => graph.score(data, { score: "aic" }),
    () => graph.score(data, { score: "bdeu", prior: 0 }),
    () => graph.score(data, { prior: 1 }),
    () => bayesball.learn(data, { method: "tabu" }),
    () => bayesball.learn(data, { method: "pc", level: 2 }),
    () => bayesball.learn(data, { level: 0.1 }),
    () => graph.explain({ view: "factorize", data }),
  ])
    refuses(action, "invalid-question");
  refuses(() => graph.fit(bayesball.parseData(`${days}hail,no\n`)), "unknown-name", /hail.*12|12.*hail/);
  const other = (await load({ lang: "ko" })).parseData(days);
  refuses(() => graph.fit(other), "invalid-question", /parseData/);

  const brief = bayesball.parseData(days);
  const fitted = graph.fit(brief);
  brief.dispose();
  brief.dispose();
  refuses(() => graph.fit(brief), "invalid-model", /disposed/);
  near(wetGiven(fitted, "rain"), 3 / 4);
});

test("the views of the chapter explain a table", () => {
  const named = bayesball.parseData(days, { fileName: "days.csv" });
  for (const view of ["fit", "structure", "data"]) {
    const other = bayesball.parseData(`${days}sun,yes\n`, { fileName: "days.csv" });
    assert.ok(graph.explain({ view, data: named }).length > 0, view);
    const [first, second] = [named, other].map((data) => graph.export({ view, data, format: "markdown" }));
    assert.match(first, /sky/, view);
    assert.notEqual(first, second, view);
  }
});

test("the commands fit and learn take what sample writes", (t) => {
  const cwd = temporaryFolder(t);
  const run = (line, input) => spawnSync(cli, line.split(" "), { cwd, input, encoding: "utf8" });
  writeFileSync(join(cwd, "days.csv"), `May\n${days}`);
  writeFileSync(join(cwd, "sky.bb"), model);

  const fit = run("fit sky.bb days.csv --prior 1 --format bif --json");
  const { text, rowCount, warnings } = JSON.parse(fit.stdout);
  near(wetGiven(bayesball.parse(text), "rain"), 4 / 6);
  assert.deepEqual([rowCount, warnings.length], [10, 2]);
  assert.match(fit.stderr, /warning: .*“May”[^]*warning: .*snow/);

  const rows = run("sample --example sprinkler --count 5000").stdout;
  const { arrows } = JSON.parse(run("learn - --method pc --leave-out C --json -o found.bb", rows).stdout);
  assert.ok(arrows.every((ends) => !ends.includes("C")));
  assert.equal(bayesball.parse(readFileSync(join(cwd, "found.bb"))).variables.length, 3);

  for (const [line, status, message] of [
    ["fit sky.bb", 2, /Name a table/],
    ["fit - -", 2, /not both/],
    ["fit sky.bb days.csv -o days.csv --format bif", 2, /not overwritten/],
    ["learn days.csv --cuts sky", 2, /age=18,65/],
    ["learn none.csv", 1, /none\.csv/],
    ["learn - --lang ko", 3, /비어 있어/],
  ]) {
    const result = run(line, "");
    assert.equal(result.status, status, line);
    assert.match(result.stderr, message);
  }
});
