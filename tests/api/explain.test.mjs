import assert from "node:assert/strict";
import { test } from "node:test";

import { BayesballError, load } from "bayesball";
import katex from "katex";

import { refuses } from "./support.mjs";

const bayesball = await load();
const lateness = bayesball.example("lateness");
const NOTATIONS = ["standard", "bishop", "subscript", "cs188"];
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

test("a notation holds in every formula and sentence, and changes no number", () => {
  const question = { view: "marginalize", targets: ["X2"], evidence: { X4: "yes" } };
  const written = (notation) => textOf(lateness.explain({ ...question, notation }));
  assert.equal(written("standard"), written(undefined));
  assert.match(written("bishop"), /p\(x_\{2\} \\mid x_\{1\}\)/);
  assert.doesNotMatch(written("bishop"), /P\(/);
  assert.match(written("subscript"), /P_\{X_\{2\} \\mid X_\{1\}\}\(x_\{2\} \\mid x_\{1\}\)/);
  assert.doesNotMatch(written("subscript"), /P\(/);
  assert.match(written("cs188"), /P\(\+x2 \| \+x4\)/);
  for (const notation of NOTATIONS) {
    const steps = lateness.explain({ ...question, notation });
    assert.match(steps.at(-1).text, /0\.2184/, notation); // 88/403
    for (const { latex } of steps) katex.renderToString(latex, { strict: false, displayMode: true });
  }
});

test("in subscript notation the last variable comes first, and eight terms become four weights", () => {
  const [, peeled] = lateness.explain({ view: "factorize", notation: "subscript" });
  assert.match(peeled.latex, /\(x_\{4\} \\mid x_\{1\}, x_\{2\}, x_\{3\}\).*\(x_\{1\}, x_\{2\}, x_\{3\}\)/s);

  const steps = lateness.explain({ view: "marginalize", targets: ["X4"], notation: "subscript" });
  assert.match(steps[1].text, /8 terms/);
  assert.equal(steps[1].latex.match(/P_\{X_\{4\} \\mid X_\{2\}, X_\{3\}\}/g).length, 8);
  assert.deepEqual(steps[2].latex.match(/0\.\d+/g).sort(), ["0.032", "0.128", "0.168", "0.672"]);
  assert.match(steps.at(-1).text, /\(1\) = 0\.6448/);
});

test("a handout is in the notation too", () => {
  const handout = (format, notation) => lateness.export({ view: "marginalize", format, notation });
  for (const format of ["latex", "markdown"]) {
    assert.match(handout(format, "standard"), /P\(x_\{1\}\)/);
    assert.match(handout(format, "bishop"), /p\(x_\{1\}\)/);
    assert.match(handout(format, "subscript"), /P_\{X_\{1\}\}\(x_\{1\}\)/);
    assert.match(handout(format, "cs188"), /P\(\{\+\}x_\{4\}\)/);
    for (const notation of ["bishop", "subscript"]) assert.doesNotMatch(handout(format, notation), /P\(/);
  }
});

test("a barren node stays if the order names it, or if nothing is pruned", () => {
  const net = bayesball.parse("T -> {U, V, W, X}; V -> Y <- W; X -> Z");
  const secondFactor = (more) => {
    const steps = net.explain({ view: "marginalize", targets: ["Y"], observed: "Z", ...more });
    return /leaves f2\((.*?)\)/.exec(textOf(steps))[1];
  };
  assert.equal(secondFactor({ order: ["X", "T", "U", "V", "W"] }), "u, v, w");
  const order = ["X", "T", "V", "W"];
  assert.equal(secondFactor({ order }), "v, w");
  assert.equal(secondFactor({ order, prune: "off" }), "u, v, w");
  assert.equal(secondFactor({ order, prune: false }), "u, v, w");
  assert.equal(secondFactor({ order, notation: "cs188" }), "U, V, W, +z");
  assert.equal(secondFactor({ order, notation: "cs188", prune: true }), "V, W, +z");
});

test("keeping barren nodes changes the steps, and not the answer", () => {
  const explain = (prune) => lateness.explain({ view: "marginalize", targets: ["X2"], prune });
  assert.match(textOf(explain("on")), /barren/);
  assert.doesNotMatch(textOf(explain("off")), /barren/);
  for (const prune of ["on", "off"]) assert.match(explain(prune).at(-1).text, /= 0\.16\b/);
});
