// Uncertain evidence, maxima, messages and samples, against textbook numbers and sums by hand.
import assert from "node:assert/strict";
import { test } from "node:test";

import { load } from "bayesball";

import { near, refuses } from "./support.mjs";

const bayesball = await load();
const burglary = bayesball.example("burglary");
const sprinkler = bayesball.example("sprinkler");
const calls = { J: "yes", M: "yes" };
const heard = { A: { yes: 0.8, no: 0.2 } };
const ALARM = 0.002516442;

/** Bishop, section 8.2.1, with the driver's report of exercise 8.11. */
const gauge = bayesball.parse(`B, F, G, D {0, 1}; {B, F} -> G -> D; P(B = 1) = 0.9; P(F = 1) = 0.9
  P(G = 1 | B, F) = 0.1, 0.2, 0.2, 0.8; P(D = 1 | G) = 0.1, 0.9`);
const cloth = bayesball.parse(`colour {green, blue, violet}; sold {no, yes}; colour -> sold
  P(colour) = 0.3, 0.3, 0.4; P(sold = yes | colour) = 0.4, 0.4, 0.8`);
const twins = bayesball.parse("a, b {no, yes}; a -> b; P(a = yes) = 0.5; P(b = yes | a) = 0, 1");

test("likelihoods, in each of their forms", () => {
  const asMap = new Map([["A", new Map(Object.entries(heard.A))]]);
  for (const likelihoods of [heard, asMap, { A: [0.2, 0.8] }, "A=(yes: 80%, no: 1/5)"]) {
    const { marginals, evidenceProbability } = burglary.posterior({ likelihoods });
    assert.deepEqual(Object.keys(marginals), ["B", "E", "A", "J", "M"]);
    near(marginals.A.yes, 0.00999, 1e-6);
    near(marginals.B.yes, 0.003791, 1e-6);
    near(evidenceProbability, 0.8 * ALARM + 0.2 * (1 - ALARM));
  }
  for (const scale of [1e-200, 5, 1e200]) {
    const scaled = burglary.posterior({ likelihoods: { A: { yes: 4 * scale, no: scale } } });
    near(scaled.marginals.B.yes, 0.003791, 1e-6);
    near(scaled.logEvidenceProbability, Math.log(scale * (1 + 3 * ALARM)), 1e-9);
  }
  near(burglary.posterior().marginals.A.yes, ALARM, 1e-12, "Without them again, P(a)");
});

test("every call takes a likelihood as it would the report itself", () => {
  const likelihoods = { G: { 0: 0.9, 1: 0.1 } };
  const question = { targets: ["F"], evidence: { B: 0 }, likelihoods };
  near(gauge.posterior({ evidence: { G: 0 } }).marginals.F[0], 9 / 35);
  near(gauge.posterior({ likelihoods }).marginals.F[0], 0.2125);
  near(gauge.posterior(question).marginals.F[0], 41 / 374);
  near(gauge.posterior({ do: { B: 0 }, likelihoods }).marginals.F[0], 41 / 374);
  near(gauge.joint(question)[0].probability, 41 / 374);
  near(gauge.messages(question).marginals.F[0], 41 / 374);
  const best = gauge.mostProbable({ evidence: { B: 0 }, likelihoods });
  assert.deepEqual(best.states, { F: "1", G: "0", D: "0" });
  near(best.logJoint, Math.log(0.1 * 0.9 * 0.8 * 0.9 * 0.9));
  for (const method of ["likelihood-weighting", "rejection", "gibbs"]) {
    const { marginals, errors } = gauge.estimate({ ...question, method });
    near(marginals.F[0], 41 / 374, 2 * errors.F[0], method);
  }
  near(gauge.estimate({ likelihoods: { G: [9, 1] } }).evidenceProbability, 9 * 0.315 + 0.685, 0.2);
});

test("Jeffrey's rule is not a likelihood", () => {
  const { marginals, evidenceProbability } = burglary.posterior({ jeffrey: heard });
  near(marginals.A.yes, 0.8);
  near(marginals.B.yes, 0.298853, 1e-6);
  near(evidenceProbability, 1);
  const colour = { green: 0.7, blue: 0.25, violet: 0.05 };
  near(cloth.posterior({ jeffrey: { colour } }).marginals.sold.yes, 0.42);
  near(cloth.posterior({ likelihoods: { colour } }).marginals.sold.yes, 26 / 61);
  near(cloth.joint({ jeffrey: { colour } })[1].probability, 0.7 * 0.4);

  const last = cloth.posterior({ likelihoods: { sold: [1, 3] }, jeffrey: { colour } });
  near(last.marginals.colour.green, 0.7);
  near(last.marginals.sold.yes, 0.95 * (1.2 / 1.8) + 0.05 * (2.4 / 2.6));
  near(last.evidenceProbability, 0.44 + 3 * 0.56);
});

test("bad weights are refused by their cause", () => {
  for (const [question, message, code = "invalid-question"] of [
    ...[-1, NaN, Infinity, "0.8"].map((yes) => [
      { likelihoods: { A: { yes, no: 1 } } },
      /“yes” must be a finite/,
    ]),
    [{ likelihoods: { A: { yes: 1 } } }, /no weight for “no”/],
    [{ likelihoods: { A: [1, 2, 3] } }, /one weight for each/],
    [{ likelihoods: { A: [0, 0] } }, /Every weight of A is 0/],
    [{ likelihoods: { A: "yes" } }, /likelihoods\.A/],
    [{ likelihoods: [0.8, 0.2] }, /\{ name: \{ state: weight \} \}/],
    [{ likelihoods: { A: { yes: 1, maybe: 1 } } }, /maybe/, "unknown-name"],
    [{ likelihoods: { Z: [1, 1] } }, /Z/, "unknown-name"],
    [{ likelihoods: heard, evidence: "A=yes" }, /observed for certain/],
    [{ likelihoods: heard, do: "A=yes" }, /intervention/],
    [{ likelihoods: heard, jeffrey: heard }, /both a likelihood and a new belief/],
    [{ jeffrey: { ...heard, J: [1, 1] } }, /one variable/],
  ]) {
    refuses(() => burglary.posterior(question), code, message);
  }
  const evidence = { a: "no" };
  refuses(
    () => twins.posterior({ evidence, likelihoods: { b: [0, 1] } }),
    "impossible-evidence",
    /a = no.*λ\(b\)/,
  );
  refuses(() => twins.posterior({ evidence, jeffrey: { b: [1, 1] } }), "impossible-evidence", /b = yes/);
});

test("the most probable states, of all and of some", () => {
  const all = burglary.mostProbable({ evidence: calls });
  assert.deepEqual([all.states, all.tied, all.rival], [{ B: "no", E: "no", A: "yes" }, false, undefined]);
  near(all.logJoint, Math.log(0.00062811126));
  near(all.probability, 0.301382, 1e-6);
  near(all.logProbability, Math.log(all.probability));
  const some = burglary.mostProbable({ targets: ["E", "B"], evidence: calls });
  assert.deepEqual(Object.entries(some.states).flat(), ["E", "no", "B", "no"]);
  near(some.probability, 0.540336, 1e-6);

  const pair = bayesball.example("best-pair").mostProbable();
  assert.deepEqual(pair.states, { x: "1", y: "0" });
  near(pair.probability, 0.4);
  const field = bayesball.parse("a, b {0, 1}; potential(a, b) = 0, 3, 2, 2");
  assert.deepEqual(field.mostProbable().states, { a: "0", b: "1" });
  near(field.mostProbable().logJoint, Math.log(3 / 7));
  assert.deepEqual(field.mostProbable({ targets: "a" }).states, { a: "1" });

  assert.deepEqual(twins.mostProbable({ evidence: "a=no, b=no" }).states, {});
  refuses(() => twins.mostProbable({ evidence: "a=no, b=yes" }), "impossible-evidence");
  refuses(() => bayesball.parse("a -> b").mostProbable(), "invalid-model");
});

test("two coins that must differ tie, and both answers differ", () => {
  const coins = bayesball.parse("a, b {h, t}; a -> b; P(a = h) = 0.5; P(b = h | a) = 0, 1");
  const { states, rival, tied, probability } = coins.mostProbable();
  assert.equal(tied, true);
  assert.deepEqual([states, rival].map(({ a, b }) => a + b).sort(), ["ht", "th"]);
  near(probability, 0.5);
});

test("messages are exact on a tree, and with loops say how they ended", () => {
  const { marginals, ...rest } = burglary.messages({ evidence: calls });
  near(marginals.B.yes, 0.284172, 1e-6);
  assert.deepEqual(rest, { exact: true, settled: true, rounds: 0 });

  // Without evidence, W takes its parents as independent: .3 × .5 × .99 + (.3 × .5 + .7 × .5) × .9, not .6471.
  const wrong = sprinkler.messages();
  assert.deepEqual([wrong.exact, wrong.settled], [false, true]);
  near(wrong.marginals.W.yes, 0.5985, 1e-9);
  const frustrated = bayesball.example("frustrated");
  const { settled, rounds } = frustrated.messages({ rounds: 50 });
  assert.deepEqual([settled, rounds], [false, 50]);
  assert.equal(frustrated.messages({ damping: 0.5 }).settled, true);

  for (const damping of [-0.1, 1, NaN, "0.5"])
    refuses(() => sprinkler.messages({ damping }), "invalid-question", /damping/);
  refuses(() => sprinkler.messages({ rounds: 0 }), "invalid-question", /rounds/);
  refuses(() => sprinkler.messages({ evidence: "S=no, R=no, W=yes" }), "impossible-evidence");
  const fixed = bayesball.parse("fixed p; x {no, yes}; P(x = yes) = 0.3");
  assert.deepEqual(fixed.messages().marginals.p, fixed.posterior().marginals.p);
});

test("each method closes on the exact answer", () => {
  const question = { targets: "R", evidence: { S: "yes", W: "yes" }, samples: 20_000 };
  for (const method of ["likelihood-weighting", "rejection", "gibbs"]) {
    const { marginals, errors } = sprinkler.estimate({ ...question, method });
    near(marginals.R.yes, 33 / 103, 2 * errors.R.yes, method);
    assert.ok(errors.R.yes < 0.03, method);
  }
  assert.deepEqual(
    sprinkler.estimate(question),
    sprinkler.estimate({ ...question, method: "likelihood-weighting" }),
  );
  const rejection = sprinkler.estimate({ ...question, method: "rejection" });
  near(rejection.kept / 20_000, 0.3 * 0.927, 0.015);
  near(rejection.evidenceProbability, rejection.kept / 20_000);
  const gibbs = sprinkler.estimate({ ...question, method: "gibbs" });
  assert.deepEqual([gibbs.stuck, gibbs.warnings, "evidenceProbability" in gibbs], [[], [], false]);
  refuses(() => sprinkler.estimate({ method: "metropolis" }), "invalid-question", /"rejection".*"gibbs"/);
});

test("a stuck chain says so, and claims nothing", () => {
  const { errors, stuck, warnings } = twins.estimate({ method: "gibbs" });
  assert.deepEqual(errors, { a: { no: 1, yes: 1 }, b: { no: 1, yes: 1 } });
  assert.deepEqual(stuck, ["a", "b"]);
  assert.match(warnings[0], /stuck/);
});

test("a sample has the model's frequencies, and its seed fixes it", () => {
  const shareOf = (text, pattern) => text.split("\n").filter((row) => pattern.test(row)).length / 10_000;
  const seen = sprinkler.sample({ count: 10_000, seed: 3 });
  assert.match(seen, /^C,S,R,W\n(((no|yes),){3}(no|yes)\n){10000}$/);
  near(shareOf(seen, /^yes,no,yes,yes$/), 0.324, 0.015);
  const done = sprinkler.sample({ count: 10_000, do: { S: "yes" }, targets: ["S", "R"] });
  assert.equal(shareOf(done, /^yes,/), 1);
  near(shareOf(done, /,yes$/), 0.5, 0.015);
  assert.ok(seen.startsWith(sprinkler.sample({ count: 50, seed: 3 })));
  assert.ok(!seen.startsWith(sprinkler.sample({ count: 50, seed: 4 })));
  assert.equal(
    sprinkler.sample({ count: 50, targets: "W" }),
    sprinkler.sample({ count: 50 }).replace(/.*,/g, ""),
  );
});

test("a sample keeps names as text, and leaves out what is latent", () => {
  const names = ["ID", "a, b", 'say "hi"', "=1+1", "NA", "비"];
  const quoted = names.map((name) => JSON.stringify(name));
  const lines = quoted.map((name) => `${name} {${name}, other}; P(${name}) = 1, 0`);
  const net = bayesball.parse(`${lines.join("\n")}\nU {on, off} [latent]; P(U) = 1, 0`);
  const row = `"ID","a, b","say ""hi""","'=1+1","'NA",비\n`;
  assert.equal(net.sample({ count: 1 }), row + row);
  assert.equal(net.sample({ count: 1, targets: "U" }), "U\non\n");
});

test("a sample that cannot be drawn is refused", () => {
  for (const count of [0, -1, 2.5, NaN, Infinity, "10"])
    refuses(() => sprinkler.sample({ count }), "invalid-question", /count/);
  for (const seed of [-1, 0.5, 2 ** 32])
    refuses(() => sprinkler.sample({ seed }), "invalid-question", /seed/);
  refuses(() => sprinkler.sample({ count: 1e12 }), "too-large", /at most 18,?750,?000 rows/); // Of 16 bytes.
  refuses(() => bayesball.parse("a -> b").sample(), "invalid-model", /table/);
  refuses(() => bayesball.example("frustrated").sample(), "invalid-model", /directed/);
});

test("the new views are explained and exported, with likelihoods as an object too", () => {
  for (const [net, question, number] of [
    [burglary, { view: "marginalize", targets: ["B"], likelihoods: heard }, /0\.00379/],
    [burglary, { view: "beliefs", node: "B", likelihoods: heard }, /0\.00379/],
    [burglary, { view: "most-probable", evidence: calls }, /0\.301/],
    [burglary, { view: "messages", node: "B", evidence: calls }, /0\.284/],
    [sprinkler, { view: "sample", method: "gibbs", node: "R", evidence: "S=yes, W=yes", seed: 2 }, /0\.320/],
    [
      bayesball.example("umbrella-world"),
      { view: "time", task: "filter", sequence: [{ Umbrella: "yes" }, "yes"] },
      /0\.883/,
    ],
  ]) {
    assert.ok(net.explain(question).length > 1, question.view);
    assert.match(net.export({ ...question, format: "markdown" }), number, question.view);
    assert.match(net.export({ ...question, format: "svg", lang: "ko", step: 1 }), /<svg/);
  }
});
