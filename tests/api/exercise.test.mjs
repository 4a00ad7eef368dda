import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { load } from "bayesball";

import { refuses, root } from "./support.mjs";

const bayesball = await load();

test("a separation task is graded as d-separation on its own model", () => {
  for (let seed = 0; seed < 30; seed++) {
    const task = bayesball.exercise({ kind: "separation", seed });
    assert.deepEqual(Object.keys(task.question).sort(), ["given", "x", "y"]);
    const separated = bayesball.parse(task.model).dSeparated(task.question);
    assert.equal(bayesball.grade(task, separated).correct, true);
    assert.equal(bayesball.grade(task, !separated).correct, false);
  }
});

test("a local Markov statement is the other non-descendants, given the parents", () => {
  for (let seed = 0; seed < 20; seed++) {
    const task = bayesball.exercise({ kind: "local-markov", level: 1 + (seed % 3), seed });
    const { node } = task.question;
    const { variables } = bayesball.parse(task.model);
    const parentsOf = (name) => variables.find((variable) => variable.name === name).parents;
    const descends = (name) => name === node || parentsOf(name).some(descends);
    const given = parentsOf(node);
    const independent = variables.map(({ name }) => name).filter((v) => !descends(v) && !given.includes(v));
    const key = bayesball.solution(task);
    assert.deepEqual([key.independent.sort(), key.given.sort()], [independent.sort(), [...given].sort()]);
    assert.equal(bayesball.grade(task, { independent, given }).correct, true);
    assert.equal(bayesball.grade(task, { independent }).correct, given.length === 0);
    refuses(() => bayesball.grade(task, independent), "invalid-question", /independent, given/);
  }
});

test("a task of any kind survives JSON, and accepts its solution", () => {
  for (const kind of bayesball.exerciseKinds) {
    for (const level of [1, 2, 3]) {
      const task = JSON.parse(
        JSON.stringify(bayesball.exercise({ kind, level, seed: "week 3", lang: "ko" })),
      );
      assert.deepEqual(bayesball.exercise(task), task);
      const { correct, feedback } = bayesball.grade(task, bayesball.solution(task));
      assert.equal(correct, true, `${kind}, level ${level}`);
      assert.match(feedback, /[가-힣]/);
    }
  }
});

/** A task as a line of the fixture, which the native tests are held to as well. */
function pinOf(task) {
  const pairs = (edges) => edges.map((edge) => edge.join("")).join(",");
  const { variables } = bayesball.parse(task.model);
  const finding = ([name, state]) =>
    name + variables.find((each) => each.name === name).states.indexOf(state);
  const member = (key, value) => {
    if (key === "edges") return pairs(value);
    if (key === "joint") return value.map((cell) => Math.round(1000 * cell)).join(",");
    if (key === "counts")
      return value.map(({ states, count }) => count + Object.entries(states).map(finding).join("")).join(",");
    if (key === "event" || key === "evidence" || key === "do")
      return Object.entries(value).map(finding).join("");
    return [value].flat().join("");
  };
  const key = bayesball.solution(task);
  const number = typeof key === "string" ? key : key?.cell;
  return [
    task.kind,
    task.level,
    task.seed,
    pairs(variables.flatMap(({ name, parents }) => parents.map((parent) => [parent, name]))),
    ...Object.entries(task.question).map(([key, value]) => `${key}=${member(key, value)}`),
    ...(number === undefined ? [] : [`number=${Math.round(number * 1e4)}`]),
  ].join(" ");
}

const linesOf = (name) => readFileSync(join(root, "tests/fixtures", name), "utf8").match(/^[^#\n].*/gm);

for (const generator of [1, 2, 3]) {
  test(`generator ${generator} gives in WebAssembly the problems that it gives natively`, () => {
    const lines = linesOf(`exercises-${generator}.txt`);
    assert.ok(lines.length >= 3 * (generator === 3 ? bayesball.exerciseKinds.length : 17));
    for (const line of lines) {
      const [kind, level, seed] = line.split(" ");
      assert.equal(
        pinOf(bayesball.exercise({ kind, level: Number(level), seed: Number(seed), generator })),
        line,
      );
    }
  });
}

test("a worksheet holds in WebAssembly the set that is dealt natively", () => {
  const lettersOf = (text) =>
    text
      .replace(/<[^>]*>/g, "")
      .normalize("NFKC")
      .replace(/[^a-z\d]/gi, "");
  for (const line of linesOf("sets-2.txt")) {
    const [example, kinds, level, count, seed, recipes] = line.split("|");
    const source = example ? bayesball.example(example).serialize() : undefined;
    const origin = { source, generator: 2 };
    const options = { ...origin, kinds, level: Number(level), count: Number(count), seed, variants: 2 };
    const printed = bayesball
      .worksheet({ ...options, part: "problems" })
      .split("<h3")
      .slice(1);
    assert.equal(printed.length, 2 * options.count);
    for (const [index, recipe] of recipes.split(",").entries()) {
      const [kind, level, seed] = recipe.split(" ");
      const { prompt } = bayesball.exercise({ ...origin, kind, level: Number(level), seed: Number(seed) });
      assert.ok(lettersOf(printed[index]).includes(lettersOf(prompt)), `${recipe}: ${prompt}`);
    }
  }
});

test("generator 3 is the default, and a task stored with generator 1 keeps its problem", () => {
  assert.equal(bayesball.exercise({ kind: "separation" }).generator, 3);
  // A → C ← B, C → D: observing B leaves the path from A to D open.
  const stored = { kind: "separation", level: 1, seed: 0, generator: 1, lang: "en" };
  assert.deepEqual(bayesball.exercise(stored).question, { x: ["D"], y: ["A"], given: ["B"] });
  assert.equal(bayesball.grade(stored, false).correct, true);
});

test("a task can be posed on one's own network", () => {
  const source = "p -> q <- r\nq -> s\nt -> p";
  const task = bayesball.exercise({ kind: "blanket", seed: 1, source });
  assert.equal(
    bayesball.grade(task, bayesball.parse(source).markovBlanket(task.question.node)).correct,
    true,
  );
});

test("every generated task is the same problem when it is posed as one's own", () => {
  // One's own question states its tolerance in other words.
  const asked = (prompt) => prompt.replace(/ (A|Give a) decimal, fraction.*/, "");
  for (const kind of bayesball.exerciseKinds) {
    for (const seed of [1, 2, 3]) {
      const task = bayesball.exercise({ kind, level: seed, seed });
      const own = JSON.parse(
        JSON.stringify(bayesball.exercise({ kind, source: task.model, question: task.question })),
      );
      assert.deepEqual([own.model, own.question], [task.model, task.question]);
      // Its question holds the sample, and not the random numbers that lead to it.
      if (kind === "sample-weight" && seed === 3) assert.match(own.prompt, /has drawn/);
      else assert.equal(asked(own.prompt), asked(task.prompt));
      assert.deepEqual(bayesball.exercise(own), own);
      assert.deepEqual(bayesball.solution(own), bayesball.solution(task), kind);
      assert.equal(bayesball.grade(own, bayesball.solution(task)).credit, 1);
    }
  }
});

const screening = "D, T {no, yes}; P(D = yes) = 0.01; P(T = yes | D) = 0.1, 0.9";

test("one's own question keeps its wording, its tolerance and its diagnosis", () => {
  const question = { event: { D: "yes" }, evidence: { T: "yes" } };
  const options = {
    kind: "posterior",
    source: screening,
    question,
    wording: "How *likely*?",
    tolerance: "5%",
  };
  const task = JSON.parse(JSON.stringify(bayesball.exercise(options)));
  assert.match(task.prompt, /^How \*likely\*\? .* 5% /);
  assert.equal(bayesball.grade(task, 0.08).correct, true);
  assert.equal(bayesball.grade(task, 0.9).mistakes[0], "reversed-conditional");
  assert.equal(bayesball.solution(bayesball.exercise({ ...options, tolerance: 0 })), "1/12");
});

test("numbers, sets and tables can be asked", () => {
  const pose = (kind, question, source = screening) =>
    JSON.parse(JSON.stringify(bayesball.exercise({ kind, source, question })));
  assert.equal(bayesball.grade(pose("number", { value: "P(D=yes) - P(T=yes)" }), -0.098).correct, true);
  assert.equal(bayesball.solution(pose("number", { value: "P(D=yes) < P(T=yes)" })), true);
  assert.deepEqual(bayesball.solution(pose("set", { value: "ancestors(T)" })), ["D"]);
  const table = pose("table", { targets: ["D", "T"] });
  assert.deepEqual(table.rows, [["no"], ["yes"]]);
  assert.deepEqual(bayesball.solution(table), [
    ["0.891", "0.099"],
    ["0.001", "0.009"],
  ]);
  assert.equal(
    bayesball.grade(table, [
      [0.891, "9.9%"],
      [null, 0.009],
    ]).credit,
    0.75,
  );
  refuses(() => bayesball.grade(table, [[0.891], [0.001, 0.009]]), "invalid-question", /cell/);
  assert.equal(bayesball.solution(pose("filter", { edges: [] })), false);
  assert.deepEqual(bayesball.solution(pose("blanket", { node: "a, b" }, '"a, b" -> "c = d"')), ["c = d"]);
});

test("a question that cannot be posed is refused", () => {
  const pose = (question, more) => () =>
    bayesball.exercise({ kind: "separation", source: screening, question, ...more });
  refuses(pose({ x: ["D"], y: ["Z"] }), "unknown-name", /Z/);
  refuses(pose({ x: ["D"], y: ["D"] }), "invalid-question", /D is in both/);
  refuses(pose({ x: ["D"], y: ["T"], z: [] }), "invalid-question", /x, y, given/);
  refuses(pose({ x: ["D"], y: ["T"], z: "D" }), "invalid-question", /z/);
  refuses(pose({ x: "D", y: ["T"] }), "invalid-question", /question\.x/);
  refuses(pose("x=D"), "invalid-question", /question/);
  refuses(pose({ x: ["D"], y: ["T"] }, { tolerance: -1 }), "invalid-question", /tolerance/);
  refuses(pose({ x: ["D"], y: ["T"] }, { source: undefined }), "invalid-question", /model/);
  refuses(pose({ x: ["D"], y: ["T"] }, { words: "Why?" }), "invalid-question", /words/);
  refuses(pose({ x: ["D"], y: ["T"] }, { prompt: "Why?" }), "invalid-question", /prompt/);
});

test("what is no answer is refused, not marked wrong", () => {
  const task = (kind) => bayesball.exercise({ kind, seed: 1 });
  refuses(() => task("riddle"), "invalid-question", /riddle/);
  refuses(() => bayesball.grade(task("separation"), "false"), "invalid-question", /true \| false/);
  refuses(() => bayesball.grade(task("blanket"), ["nobody"]), "unknown-name", /nobody/);
  refuses(() => bayesball.grade(task("graph"), [["a"]]), "invalid-question", /parent, child/);
  refuses(() => bayesball.grade(undefined, true), "invalid-question", /task/);
});

test("a worksheet is a function of its options", () => {
  const options = { kinds: ["separation", "blanket"], count: 2, seed: 5 };
  const sheet = bayesball.worksheet(options);
  assert.match(sheet, /^<!doctype html>/i);
  assert.equal(bayesball.worksheet(options), sheet);
  assert.notEqual(bayesball.worksheet({ ...options, seed: 6 }), sheet);
  assert.ok(bayesball.worksheet({ ...options, part: "problems" }).length < sheet.length);
  assert.match(bayesball.worksheet({ ...options, format: "latex" }), /\\begin\{document\}/);
});

test("tasks about causes are graded as the network's own methods answer", () => {
  for (let seed = 0; seed < 18; seed++) {
    const posed = (kind) => {
      const task = bayesball.exercise({ kind, level: 1 + (seed % 3), seed });
      return { task, net: bayesball.parse(task.model), question: task.question };
    };
    const answers = {
      adjustment: ({ net, question }) => net.isAdjustmentSet(question),
      "adjustment-set": ({ net, question }) => net.adjustmentSets(question).at(-1) ?? null,
      identifiable: ({ net, question }) => net.identify(question).identifiable,
      "causal-effect": ({ net, question: { event, ...rest } }) =>
        net.posterior({ targets: ["Y"], ...rest }).marginals.Y[event.Y],
      counterfactual: ({ net, question: { event, ...rest } }) =>
        net.counterfactual({ targets: ["Y"], ...rest }).marginals.Y[event.Y],
    };
    for (const [kind, answer] of Object.entries(answers)) {
      const each = posed(kind);
      assert.equal(bayesball.grade(each.task, answer(each)).correct, true, `${kind} ${seed}`);
    }
  }
});

test("one's own question about causes takes names, or the roles of a DAGitty file", () => {
  const source = bayesball.example("kidney-stones").serialize();
  const effect = bayesball.exercise({
    kind: "causal-effect",
    source,
    question: { event: { Y: "yes" }, do: { T: "A" } },
  });
  assert.deepEqual(bayesball.grade(effect, 0.78).mistakes, ["seeing-for-doing"]);
  const set = bayesball.exercise({
    kind: "adjustment-set",
    source,
    question: { exposure: "T", outcome: "Y" },
  });
  assert.deepEqual([set.question, bayesball.solution(set)], [{ exposure: ["T"], outcome: ["Y"] }, ["Z"]]);
  const bow = bayesball.exercise({
    kind: "identifiable",
    source: "dag { E [exposure] D [outcome] E -> D E <-> D }",
    question: {},
  });
  assert.equal(bayesball.solution(bow), false);
});
