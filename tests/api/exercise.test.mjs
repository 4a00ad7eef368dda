import assert from "node:assert/strict";
import { test } from "node:test";

import { load } from "bayesball";

import { refuses } from "./support.mjs";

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

test("a task can be posed on one's own network", () => {
  const source = "p -> q <- r\nq -> s\nt -> p";
  const task = bayesball.exercise({ kind: "blanket", seed: 1, source });
  assert.equal(
    bayesball.grade(task, bayesball.parse(source).markovBlanket(task.question.node)).correct,
    true,
  );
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
