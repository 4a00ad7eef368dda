import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { BayesballError, load } from "bayesball";

import { near, refuses } from "./support.mjs";

const bayesball = await load();

/** P(effect = on) = 0.2 × 0.9 + 0.8 × 0.1 = 0.26, and P(cause = on | effect = on) = 18/26. */
const pair = (cause, effect, on = "yes") => `
"${cause}" {no, "${on}"}
"${effect}" {no, "${on}"}
"${cause}" -> "${effect}"
P("${cause}" = "${on}") = 0.2
P("${effect}" = "${on}" | "${cause}")
  "${on}": 0.9
  no: 0.1
`;

test("a network lists its variables, without hidden common causes", () => {
  assert.deepEqual(bayesball.parse(pair("a", "b")).variables, [
    { name: "a", states: ["no", "yes"], parents: [] },
    { name: "b", states: ["no", "yes"], parents: ["a"] },
  ]);
  const net = bayesball.parse("dag { a <-> b  b -> c }");
  assert.deepEqual(net.variables.map(({ name }) => name).sort(), ["a", "b", "c"]);
  assert.deepEqual(net.edges, [["b", "c"]]);
  assert.equal(net.dSeparated({ x: ["a"], y: ["c"] }), false);
  assert.equal(net.dSeparated({ x: ["a"], y: ["c"], given: ["b"] }), true);
});

test("text, bytes, a part of a buffer and gzip all parse alike", () => {
  const text = pair("a", "b");
  const bytes = new TextEncoder().encode(text);
  for (const source of [text, bytes, bytes.buffer, Buffer.from(`((${text}`).subarray(2), gzipSync(text)]) {
    near(bayesball.parse(source).posterior().marginals.b.yes, 0.26);
  }
});

test("with no targets, every variable is answered, the observed ones too", () => {
  const net = bayesball.parse(pair("a", "b"));
  for (const evidence of [{ b: "yes" }, new Map([["b", "yes"]]), "b=yes"]) {
    const { marginals, evidenceProbability, logEvidenceProbability } = net.posterior({
      targets: [],
      evidence,
    });
    near(marginals.a.yes, 18 / 26);
    assert.deepEqual(marginals.b, { no: 0, yes: 1 });
    near(evidenceProbability, 0.26);
    near(logEvidenceProbability, Math.log(0.26));
  }
  assert.deepEqual(Object.keys(net.posterior({ targets: ["b", "b"] }).marginals), ["b"]);
});

test("results and lists belong to the caller", () => {
  const net = bayesball.parse(pair("a", "b"));
  const before = net.posterior();
  net.variables[0].states.reverse();
  near(net.posterior({ evidence: { b: "yes" } }).marginals.a.yes, 18 / 26);
  near(before.marginals.a.yes, 0.2);
});

test("an answer is still read rightly after the module's memory has grown", async () => {
  const instance = await load();
  const net = instance.parse(pair("a", "b"));
  net.posterior();
  const parents = Array.from({ length: 21 }, (_, i) => `v${i}`).join(", ");
  instance.parse(`${parents}, c {a, b}\n{${parents}} -> c\nP(c | ${parents})\n*: 0.5, 0.5`); // A table of 32 MB.
  near(net.posterior({ evidence: { b: "yes" } }).marginals.a.yes, 18 / 26);
});

test("any name is safe as a key, and in a question", () => {
  for (const [cause, effect, on] of [
    ["__proto__", "constructor", "__proto__"],
    ["a, b", "c = (d)", "<5"],
    ["알람", "늦잠", "예"],
  ]) {
    const net = bayesball.parse(pair(cause, effect, on));
    const question = { targets: [cause], evidence: { [effect]: on } };
    const { marginals } = net.posterior(question);
    assert.deepEqual(Object.keys(marginals), [cause]);
    assert.equal(Object.getPrototypeOf(marginals[cause]), Object.prototype);
    near(marginals[cause][on], 18 / 26);
    const weighed = net.posterior({ likelihoods: { [effect]: { [on]: 1, no: 0 } } }).marginals;
    assert.deepEqual(Object.keys(weighed), [cause, effect]);
    assert.equal(Object.getPrototypeOf(weighed), Object.prototype);
    near(weighed[cause][on], 18 / 26);
    assert.deepEqual(Object.entries(net.mostProbable(question).states), [[cause, on]]);
    assert.match(JSON.stringify(net.explain({ view: "marginalize", ...question }).at(-1)), /0\.692/);
    refuses(() => net.posterior({ evidence: { toString: on } }), "unknown-name", /toString/);
  }
});

test("composed and decomposed Hangul are the same name", () => {
  const text = pair("알람", "늦잠", "예");
  for (const source of [text, text.normalize("NFD"), Buffer.from(text.normalize("NFD"))]) {
    for (const form of ["NFC", "NFD"]) {
      const evidence = { ["늦잠".normalize(form)]: "예".normalize(form) };
      near(bayesball.parse(source).posterior({ evidence }).evidenceProbability, 0.26);
    }
  }
});

test("evidence whose probability underflows is not impossible", () => {
  const children = Array.from({ length: 2000 }, (_, i) => `c${i}`);
  const lines = children.map(
    (c) => `${c} {no, yes}\nr -> ${c}\nP(${c} = yes | r)\n  no: 0.01\n  yes: 0.01001`,
  );
  const net = bayesball.parse(`r {no, yes}\nP(r = yes) = 0.5\n${lines.join("\n")}`);
  const result = net.posterior({
    targets: ["r"],
    evidence: Object.fromEntries(children.map((c) => [c, "yes"])),
  });
  const odds = 1.001 ** 2000;
  near(result.marginals.r.yes, odds / (1 + odds), 1e-9);
  near(result.logEvidenceProbability, 2000 * Math.log(0.01) + Math.log((1 + odds) / 2), 1e-6);
});

test("an estimate is seeded, and lies near the exact answer", () => {
  const net = bayesball.parse(pair("a", "b"));
  const question = { evidence: { b: "yes" }, samples: 20_000, seed: 7 };
  const estimate = net.estimate(question);
  near(estimate.marginals.a.yes, 18 / 26, 2 * estimate.errors.a.yes);
  assert.ok(estimate.errors.a.yes < 0.02);
  near(estimate.effectiveSamples / 20_000, 0.26 ** 2 / (0.2 * 0.81 + 0.8 * 0.01), 0.02);
  assert.deepEqual(net.estimate(question), estimate);
  assert.notDeepEqual(net.estimate({ ...question, seed: 8 }), estimate);
  refuses(() => bayesball.parse("a -> b").estimate(), "invalid-model");
});

test("every format that is written reads back", () => {
  const net = bayesball.example("lateness");
  assert.deepEqual(bayesball.formats.map(({ id }) => id).sort(), [
    "bayesball",
    "bif",
    "dagitty",
    "dot",
    "net",
    "xdsl",
    "xmlbif",
  ]);
  for (const { id } of bayesball.formats) {
    const copy = bayesball.parse(net.serialize(id));
    assert.deepEqual(copy.edges.toSorted(), net.edges.toSorted(), id);
    if (id === "dot" || id === "dagitty") assert.notDeepEqual(net.losses(id), []);
    else near(copy.posterior().marginals.X4.yes, 0.6448);
  }
});

test("each fault has its code", () => {
  const asia = bayesball.example("asia");
  assert.throws(
    () => bayesball.parse("a -> b\nb -> -> c"),
    (error) => error instanceof BayesballError && error.code === "syntax" && error.line === 2,
  );
  refuses(() => bayesball.parse("a -> b -> c -> a"), "invalid-model", /cycle/);
  refuses(() => bayesball.parse("a -> b").posterior(), "invalid-model");
  refuses(() => asia.posterior({ targets: ["cough"] }), "unknown-name", /cough/);
  refuses(() => asia.posterior({ evidence: { smoke: "often" } }), "unknown-name", /often/);
  refuses(() => asia.markovBlanket("cough"), "unknown-name", /cough/);
  refuses(() => asia.dSeparated({ x: ["tub"], y: ["lung"], given: ["tub"] }), "invalid-question", /tub/);
  refuses(() => asia.dSeparated({ x: [], y: ["lung"] }), "invalid-question");
  refuses(() => asia.serialize("pdf"), "unsupported", /pdf/);
  const question = { targets: ["dysp"], evidence: { either: "yes", lung: "no", tub: "no" } };
  const namesAll = /(?=.*either)(?=.*lung)(?=.*tub)/;
  refuses(() => asia.posterior(question), "impossible-evidence", namesAll);
  refuses(() => asia.explain({ view: "marginalize", ...question }), "impossible-evidence", namesAll);
  near(asia.posterior().marginals.smoke.yes, 0.5);
});

test("a wrong argument is named", () => {
  const net = bayesball.example("lateness");
  refuses(() => bayesball.parse(42), "invalid-model", /source/);
  refuses(() => net.posterior(["X4"]), "invalid-question", /question/);
  refuses(() => net.posterior({ targets: [4] }), "invalid-question", /targets\[0\]/);
  refuses(() => net.posterior({ evidence: ["X4"] }), "invalid-question", /evidence/);
  refuses(() => net.posterior({ evidence: { X4: null } }), "invalid-question", /evidence\.X4/);
  refuses(() => net.dSeparated({ x: ["X1"] }), "invalid-question", /“y”/);
  refuses(() => net.estimate({ samples: 0.5 }), "invalid-question", /samples/);
  refuses(() => net.explain({}), "invalid-question", /view/);
});

test("a disposed network says so, and leaves the others alone", () => {
  const [net, other] = [bayesball.example("lateness"), bayesball.example("lateness")];
  net.dispose();
  net.dispose();
  refuses(() => net.posterior(), "invalid-model", /disposed/);
  refuses(() => net.serialize(), "invalid-model", /disposed/);
  near(other.posterior().marginals.X4.yes, 0.6448);
});

test("errors come in the language that was loaded", async () => {
  const korean = await load({ lang: "ko-KR" });
  refuses(() => korean.parse("a -> b -> a"), "invalid-model", /[가-힣]/);
  refuses(() => korean.example("asia").markovBlanket("cough"), "unknown-name", /[가-힣]/);
});
