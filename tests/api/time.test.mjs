// Models of two slices. The umbrella world's numbers are Russell and Norvig's.
import assert from "node:assert/strict";
import { test } from "node:test";

import { load } from "bayesball";

import { near, refuses } from "./support.mjs";

const bayesball = await load();
const world = bayesball.example("umbrella-world");
const sequence = ["yes", "yes", "no", "yes", "yes"];
const filtered = [9 / 11, 621 / 703, 0.190668, 0.730794, 0.867339];

/** A chain on {a, b}, with P(a) at the start and then after a and after b. */
const chain = (start, afterA, afterB) =>
  bayesball.parse(`X0, X1 {a, b}; X0 -> X1; P(X0 = a) = ${start}; P(X1 = a | X0) = ${afterA}, ${afterB}`);

function rains({ steps }, expected, tolerance = 1e-6) {
  assert.deepEqual(
    steps.map(({ time }) => time),
    expected.map((_, i) => i + 1),
  );
  steps.forEach(({ marginals }, i) => near(marginals.Rain.yes, expected[i], tolerance, `Day ${i + 1}`));
}

test("filtering, smoothing and the most probable path", () => {
  rains(world.filter({ sequence }), filtered);
  near(world.filter({ sequence }).evidenceProbability, 0.0343037005);
  rains(world.filter({ sequence, particles: 5000, seed: 2 }), filtered, 0.03);
  rains(world.filter({ sequence: ["yes", null] }), [9 / 11, 6.9 / 11]);
  rains(world.smooth({ sequence }), [0.867339, 0.820419, 0.307484, 0.820419, 0.867339]);
  const path = world.mostProbablePath({ sequence });
  assert.deepEqual(
    path.steps,
    sequence.map((Rain, i) => ({ time: i + 1, states: { Rain } })),
  );
  near(path.logJoint, Math.log(0.011573604), 1e-7);
  near(path.probability, 0.337386, 1e-6);
  assert.equal(path.tied, false);
  const { steps, rival } = world.mostProbablePath({ sequence: [null] });
  assert.deepEqual([steps[0].states.Rain, rival[0].states.Rain].sort(), ["no", "yes"]);
});

test("a sequence is the same however it is written or saved", () => {
  const table = "Umbrellas this week\r\n\r\nDay;Umbrella\r\n1;YES\r\n2;yes\r\n3;No\r\n4;yes\r\n5;yes\r\n\r\n";
  for (const form of [
    "yes*2 no yes yes",
    [["yes"], { Umbrella: "yes" }, new Map([["Umbrella", "no"]]), true, "yes"],
    Buffer.from(`\uFEFF${table}`),
    Buffer.from(`\uFEFF${table}`, "utf16le"),
    Buffer.from("bfb90abfb90abec6b4cfbfe40abfb90abfb9", "hex"), // 예, 예, 아니요, 예, 예 in EUC-KR
  ]) {
    rains(world.filter({ sequence: form }), filtered);
  }
});

test("10,000 steps do not underflow", () => {
  const long = { sequence: Array(10_000).fill("yes") };
  // The filter's fixed point solves 0.28 p² + 0.05 p − 0.27 = 0.
  const limit = (Math.sqrt(0.05 ** 2 + 4 * 0.28 * 0.27) - 0.05) / 0.56;
  const { steps, logEvidenceProbability } = world.smooth(long);
  near(steps.at(-1).marginals.Rain.yes, limit, 1e-9);
  near(logEvidenceProbability / 10_000, Math.log(0.41 + 0.28 * limit), 1e-4);
  near(world.mostProbablePath(long).logJoint, Math.log(0.45) + 9999 * Math.log(0.63), 1e-6);
});

test("a state of several variables, with slices that the names do not give", () => {
  const net = bayesball.parse(`was, is {a, b}; had, has {x, y, z}; was -> is; had -> has
    P(was) = 1, 0; P(is = a | was) = 0.9, 0.2; P(had) = 0, 1, 0; P(has | had) = 0, 1, 0, 0, 0, 1, 1, 0, 0`);
  const slices = [
    ["was", "is"],
    ["had", "has"],
  ];
  const [letter, turn] = Object.values(net.filter({ slices, sequence: [null, null] }).steps[1].marginals);
  near(letter.a, 0.83);
  near(turn.x, 1);
  const { steps } = net.mostProbablePath({ slices, sequence: [null, null] });
  assert.deepEqual(
    steps.map(({ states }) => Object.values(states).join("")),
    ["az", "ax"],
  );
});

test("the stationary distribution, and whether it is the only one and is reached", () => {
  const usual = chain(1, 0.9, 0.3).stationary();
  near(usual.marginals.X.a, 0.75);
  assert.deepEqual([usual.unique, usual.periodic], [true, false]);
  const swinging = chain(1, 0, 1).stationary();
  assert.deepEqual([swinging.marginals, swinging.periodic], [{ X: { a: 0.5, b: 0.5 } }, true]);
  const { unique, classes } = chain(0.25, 1, 0).stationary();
  assert.equal(unique, false);
  assert.deepEqual(classes, [
    { period: 1, share: 0.25, distribution: [{ states: { X: "a" }, probability: 1 }] },
    { period: 1, share: 0.75, distribution: [{ states: { X: "b" }, probability: 1 }] },
  ]);
});

test("particles that all fail say so", () => {
  const { steps } = chain(1, 0.999999, 0.5).filter({ sequence: ["a", "b"], particles: 10 });
  assert.deepEqual(
    steps.map(({ lost }) => lost),
    [undefined, true],
  );
});

test("a bad sequence is refused by its cause", () => {
  for (const [bad, code, message] of [
    [undefined, "invalid-question", /sequence/],
    [[], "invalid-question", /empty/],
    [["yes", "maybe"], "unknown-name", /2.*maybe|maybe.*2/],
    [["yes", [["no"]]], "invalid-question", /sequence\[1\]/],
    [[{ Umbrella3: "yes" }], "invalid-question", /one step/],
    ["yes*100001", "too-large", /100,000/],
    [new Uint8Array(21e6), "too-large", /20 MB/],
  ]) {
    refuses(() => world.filter({ sequence: bad }), code, message);
  }
  refuses(() => world.filter({ sequence, particles: 0 }), "invalid-question", /particles/);
  refuses(() => chain(1, 0, 1).smooth({ sequence: "b, b" }), "impossible-evidence", /2/);
  assert.throws(() => bayesball.example("asia").stationary(), { name: "BayesballError", message: /slice/ });
});
