import assert from "node:assert/strict";
import { test } from "node:test";

import { BayesballError, load } from "bayesball";
import katex from "katex";

import { refuses } from "./support.mjs";

const bayesball = await load();
const lateness = bayesball.example("lateness");
const textOf = (steps) => steps.map(({ text, latex }) => `${text} ${latex}`).join("\n");

test("marginalize ends on the answer, in either language", () => {
  for (const [lang, script] of [
    ["en", /^[^가-힣]+$/],
    ["ko", /[가-힣]/],
  ]) {
    const steps = lateness.explain({ view: "marginalize", lang, targets: ["X4"] });
    assert.match(textOf(steps.slice(-1)), /0\.6448/);
    for (const { text } of steps) assert.match(text, script);
  }
});

test("an order, its groups and a view's own settings reach the view", () => {
  const explain = (more) => lateness.explain({ view: "marginalize", targets: ["X4"], ...more });
  const grouped = explain({ order: ["X1", ["X2", "X3"]] });
  assert.deepEqual(explain({ order: "X1, (X2, X3)" }), grouped);
  assert.notDeepEqual(explain({ order: ["X1", "X2", "X3"] }), grouped);
  assert.match(textOf(explain({ numbers: "fractions" }).slice(-1)), /403.+625/);
});

test("the ball's verdict comes last, and is never “dependent”", () => {
  const net = bayesball.parse("a -> e <- f -> b\ne -> c");
  const verdict = (given) => net.explain({ view: "separate", x: ["a"], y: ["b"], given }).at(-1).text;
  assert.match(verdict(["c"]), /not guarantee/);
  assert.doesNotMatch(verdict(["f"]), /not guarantee/);
  assert.match(verdict(["f"]), /independent/);
});

test("a view about one node takes it under any key", () => {
  const steps = lateness.explain({ view: "blanket", node: "X1" });
  assert.deepEqual(lateness.explain({ view: "blanket", targets: ["X1"] }), steps);
  assert.notDeepEqual(lateness.explain({ view: "blanket", node: "X3" }), steps);
});

test("every view explains some example, in LaTeX that KaTeX accepts, and refuses the rest", () => {
  for (const view of bayesball.views) {
    let answered = 0;
    for (const id of bayesball.examples) {
      let steps;
      try {
        steps = bayesball.example(id).explain({ view });
      } catch (error) {
        assert.ok(error instanceof BayesballError, `${view} on ${id}: ${error}`);
        continue;
      }
      answered++;
      for (const { text, latex } of steps) {
        assert.notEqual(text, "", `${view} on ${id}`);
        katex.renderToString(latex, { strict: false, displayMode: true });
      }
    }
    assert.ok(answered > 0, view);
  }
});

test("a question that cannot be read is refused", () => {
  refuses(() => lateness.explain({ view: "guess" }), "invalid-question", /guess/);
  refuses(() => lateness.explain({ view: "separate", x: ["X1 X2"], y: ["X3"] }), "unknown-name", /X1 X2/);
  refuses(() => lateness.explain({ view: "separate", x: ["X1"], y: ["X1"] }), "invalid-question", /X1/);
});

test("a view exports as a handout and as a picture", () => {
  const question = { view: "marginalize", targets: ["X4"] };
  assert.match(lateness.export({ ...question, format: "latex" }), /\\begin\{document\}[^]*0\.6448/);
  assert.match(lateness.export({ ...question, format: "markdown" }), /0\.6448/);
  assert.match(lateness.export({ ...question, format: "svg", step: 0 }), /<svg /);
  assert.match(lateness.export({ ...question, format: "tikz" }), /\\begin\{tikzpicture\}/);
  refuses(() => lateness.export({ ...question, format: "svg", step: 999 }), "invalid-question", /999/);
  refuses(() => lateness.export({ ...question, format: "pdf" }), "invalid-question", /format/);
});
