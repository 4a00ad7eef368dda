import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";

import { load } from "bayesball";

import { cli, refuses } from "./support.mjs";

const bayesball = await load();
const net = bayesball.example("lateness");
const task = bayesball.exercise({ kind: "separation", seed: 7 });
const statement = { x: ["X1"], y: ["X3"] };

const points = (action, typed, meant) =>
  refuses(action, "invalid-question", new RegExp(`“${typed}”\\. Did you mean “${meant}”\\?`));

test("every call refuses an option that it does not know, and names the nearest", async () => {
  await assert.rejects(load({ language: "ko" }), { code: "invalid-question", message: /mean “lang”/ });
  points(() => bayesball.parse("a", { filename: "a.bb" }), "filename", "fileName");
  points(() => net.posterior({ given: { X4: "yes" } }), "given", "evidence");
  points(() => net.posterior({ target: "X1" }), "target", "targets");
  points(() => net.estimate({ n: 10 }), "n", "samples");
  points(() => net.joint({ likelihood: {} }), "likelihood", "likelihoods");
  points(() => net.mostProbable({ given: "X4=yes" }), "given", "evidence");
  points(() => net.messages({ dampng: 0.5 }), "dampng", "damping");
  points(() => net.sample({ cuont: 5 }), "cuont", "count");
  points(() => net.filter({ sequnce: [] }), "sequnce", "sequence");
  points(() => net.stationary({ slice: [] }), "slice", "slices");
  refuses(() => net.sample({ evidence: "X4=yes" }), "invalid-question", /“evidence”/);
  refuses(() => net.smooth({ sequence: "yes", particles: 5 }), "invalid-question", /“particles”/);
  refuses(() => net.estimate({ jeffrey: "X4=(1, 2)" }), "invalid-question", /“jeffrey”/);
  points(() => net.dSeparated({ ...statement, z: ["X4"] }), "z", "given");
  points(() => net.dSeparated({ ...statement, evidence: ["X4"] }), "evidence", "given");
  points(() => net.dSeparated({ from: ["X1"], to: ["X3"] }), "from", "x");
  points(() => net.explain({ view: "marginalize", evidnce: { X4: "yes" } }), "evidnce", "evidence");
  points(() => net.explain({ veiw: "separate", ...statement }), "veiw", "view");
  points(() => net.export({ view: "separate", fromat: "svg" }), "fromat", "format");
  points(() => bayesball.exercise({ kind: "blanket", levle: 2 }), "levle", "level");
  points(() => bayesball.exercise({ kind: "blanket", model: "a -> b" }), "model", "source");
  points(() => bayesball.grade({ ...task, Seed: 3 }, true), "Seed", "seed");
  points(() => bayesball.solution({ ...task, difficulty: 3 }), "difficulty", "level");
  points(() => bayesball.worksheet({ kind: "blanket" }), "kind", "kinds");
  points(() => bayesball.roster("s1", { colum: 1 }), "colum", "column");
  points(() => bayesball.gradeFiles({ assignment: "", file: [] }), "file", "files");
  refuses(
    () => net.posterior({ samples: 10 }),
    "invalid-question",
    /“samples”\. Its options are targets, evidence, do, likelihoods, jeffrey\./,
  );
});

test("a view refuses the keys of other views, and of the other call", () => {
  points(() => net.explain({ view: "marginalize", given: "X4" }), "given", "evidence");
  points(() => net.explain({ view: "separate", ...statement, evidence: { X4: "yes" } }), "evidence", "given");
  for (const question of [
    { view: "factorize", evidence: { X4: "yes" } },
    { view: "independences", ...statement, given: ["X4"] },
    { view: "moralize", node: "X1" },
    { view: "blanket", y: "X1" },
  ]) {
    const name = new RegExp(`${question.view}.*“${Object.keys(question).at(-1)}”`);
    refuses(() => net.explain(question), "invalid-question", name);
    refuses(() => net.export({ ...question, format: "svg" }), "invalid-question", name);
  }
  refuses(() => net.explain({ view: "factorize", step: 2 }), "invalid-question", /“step”/);
});

test("two names of one key must agree", () => {
  refuses(
    () => net.explain({ view: "separate", ...statement, from: "X2" }),
    "invalid-question",
    /“x”.*“from”/,
  );
  refuses(() => net.explain({ view: "blanket", node: "X1", targets: "X2" }), "invalid-question", /“targets”/);
});

test("options in the wrong place, or in the wrong container, are not ignored", async () => {
  await assert.rejects(load("ko"), { code: "invalid-question" });
  refuses(() => net.posterior({ targets: "X1" }, { evidence: "X4=yes" }), "invalid-question", /“evidence”/);
  refuses(() => net.markovBlanket("X1", { given: "X2" }), "invalid-question", /“given”/);
  refuses(() => bayesball.grade(task, true, { lang: "ko" }), "invalid-question", /“lang”/);
  refuses(() => net.posterior(new Map([["X4", "yes"]])), "invalid-question", /\{ targets, evidence, do, /);
  refuses(() => net.posterior({ evidence: new Set(["X4"]) }), "invalid-question", /evidence/);
  assert.equal(["chain", "fork"].map(bayesball.example).length, 2);
});

test("the refusal is in Korean too", async () => {
  const korean = (await load({ lang: "ko" })).example("lateness");
  refuses(
    () => korean.posterior({ given: "X4=yes" }),
    "invalid-question",
    /“given” 옵션이 없습니다\. “evidence”/,
  );
  await assert.rejects(load({ lang: "ko", theme: "dark" }), { message: /“theme” 옵션이 없습니다/ });
});

test("every key in the views' reference pages is taken", () => {
  const sets = { from: "X1", to: "X3" };
  for (const [view, question] of Object.entries({
    factorize: { order: "X4, X3", reorder: true, peel: "last" },
    marginalize: {
      targets: "X1",
      evidence: "X4=yes",
      observed: "",
      order: "X2",
      numbers: "fractions",
      mode: "ask",
      reorder: "on",
      prune: "off",
      expand: "on",
    },
    filter: {
      source: "typed",
      joint: "1 1 1 1 1 1 1 1",
      seed: 2,
      graph: "a->c",
      variables: "abc",
      tests: "both",
    },
    plates: { copies: 2 },
    gaussian: { mean: 1, prior: 2, noise: 3, data: [1, 2] },
    separate: { ...sets, given: "X4", mode: "to" },
    proofs: { ...statement, given: "X4", mode: "to", proof: "moral" },
    independences: { ...sets, list: "separators" },
    "local-markov": { node: "X2" },
    blanket: { node: "X2", without: "X1" },
    beliefs: { evidence: "X4=yes", node: "X1", samples: 100, mode: "observe" },
    "junction-tree": { evidence: "X4=yes", node: "X1", mode: "observe" },
    practice: { kinds: "blanket", level: 1, count: 2, seed: "a", network: "own", generator: 1 },
    lessons: { lesson: "iid" },
  })) {
    const model = view === "plates" ? bayesball.example("gaussian") : net;
    assert.ok(model.explain({ view, lang: "en", notation: "bishop", ...question }).length > 0, view);
  }
});

test("a task is a recipe, and its question is one for dSeparated", () => {
  assert.deepEqual(bayesball.exercise(task), task);
  const separator = bayesball.exercise({ kind: "separator", seed: 2 });
  const graph = bayesball.parse(separator.model);
  const answer = bayesball.solution(separator);
  assert.equal(graph.dSeparated({ ...separator.question, given: answer ?? [] }), answer !== null);
  refuses(
    () => net.dSeparated({ ...statement, given: "X4", hidden: "X4" }),
    "invalid-question",
    /hidden.*X4/,
  );
});

test("the command refuses such options too", () => {
  const run = (...args) =>
    spawnSync(process.execPath, [cli, ...args, "--example", "lateness"], { encoding: "utf8" });
  for (const [args, status, message] of [
    [["query", "--given", "X4=yes"], 2, /--given/],
    [["explain", "--targets", "X1", "--set", "evidnce=X4=yes"], 4, /mean “evidence”/],
    [["explain", "--from", "X1", "--to", "X3", "--evidence", "X4=yes"], 4, /mean “given”/],
  ]) {
    const result = run(...args);
    assert.equal(result.status, status, args.join(" "));
    assert.match(result.stderr, message);
  }
});

test("describeViews gives what each view declares", async () => {
  const views = bayesball.describeViews();
  assert.deepEqual(
    views.map(({ id }) => id),
    bayesball.views,
  );
  const separate = views.find(({ id }) => id === "separate");
  assert.deepEqual(
    [separate.name, separate.chapter, separate.chapterNumber],
    ["Separate", "Independence", 2],
  );
  assert.deepEqual(
    separate.keys.map(({ name, type, choices, otherNames }) => [name, type, choices, otherNames]),
    [
      ["from", "nodes", [], ["x"]],
      ["to", "nodes", [], ["y"]],
      ["given", "nodes", [], []],
      ["mode", "choice", ["from", "to", "observe"], []],
      ["notation", "choice", ["standard", "bishop", "subscript", "cs188"], []],
    ],
  );
  assert.ok(net.explain({ view: "separate", from: "X1", to: "X3", given: [], mode: "to" }).length > 1);
  const korean = (await load({ lang: "ko" })).describeViews();
  assert.equal(korean.find(({ id }) => id === "separate").chapter, "독립");
});

test("impliedView follows the command's table", () => {
  const keys = [["given"], ["node", "evidence"], ["node"], ["order"], []];
  assert.deepEqual(
    keys.map((each) => bayesball.impliedView(each)),
    ["separate", "marginalize", "blanket", "factorize", "factorize"],
  );
  refuses(() => bayesball.impliedView("from"), "invalid-question");
});
