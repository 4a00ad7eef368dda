// Files written by other tools, against answers from pyAgrum and networkx. They are not part of the project.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { load } from "bayesball";

import { near, refuses, root } from "./support.mjs";

const corpus = join(root, "../shared/corpus");
const skip = !existsSync(corpus) && "the corpus is absent";
const bayesball = await load();
const open = (folder, fileName) =>
  bayesball.parse(readFileSync(join(corpus, folder, fileName)), { fileName });

function checkQuery(net, { evidence, marginals, p_evidence }, tolerance) {
  const result = net.posterior({ targets: Object.keys(marginals), evidence });
  near(result.evidenceProbability / p_evidence, 1, tolerance, "P(evidence), relatively,");
  near(result.logEvidenceProbability, Math.log(p_evidence), tolerance, "ln P(evidence)");
  for (const [name, row] of Object.entries(marginals)) {
    assert.deepEqual(Object.keys(result.marginals[name]).sort(), Object.keys(row).sort());
    for (const [state, p] of Object.entries(row))
      near(result.marginals[name][state], p, tolerance, `${name}=${state}`);
  }
}

test("every network of the corpus gives its reference answers", { skip }, async (t) => {
  for (const file of readdirSync(join(corpus, "networks"))) {
    await t.test(file, () => {
      const answers = JSON.parse(readFileSync(join(corpus, "answers", `${file}.json`), "utf8"));
      const net = open("networks", file);
      assert.equal(net.variables.length, answers.variables);
      const arrows = answers.edges - (answers.bidirected_edges ?? 0);
      assert.equal(net.variables.flatMap(({ parents }) => parents).length, arrows);
      assert.equal(net.edges.length, arrows);
      for (const query of answers.queries) checkQuery(net, query, answers.tolerance_if_normalised);
      for (const { separated, ...question } of answers.dsep) {
        assert.equal(net.dSeparated(question), separated, JSON.stringify(question));
      }
      for (const [name, blanket] of Object.entries(answers.blankets)) {
        assert.deepEqual(net.markovBlanket(name).sort(), blanket.toSorted(), name);
      }
      net.dispose();
    });
  }
});

test("the most probable states have the reference probabilities", { skip }, () => {
  const answers = JSON.parse(readFileSync(join(corpus, "most-probable.json"), "utf8"));
  for (const [file, queries] of Object.entries(answers)) {
    const net = open("networks", file);
    for (const { evidence, log_joint } of queries) {
      const { states, logJoint } = net.mostProbable({ evidence });
      near(logJoint, log_joint, 1e-9, file);
      // The states themselves attain it.
      assert.equal(Object.keys(states).length + Object.keys(evidence).length, net.variables.length);
      near(
        net.posterior({ evidence: { ...evidence, ...states } }).logEvidenceProbability,
        log_joint,
        1e-9,
        file,
      );
    }
    net.dispose();
  }
});

test("a file is warned of only where its numbers are in doubt", { skip }, () => {
  assert.match(open("networks", "bnj_alarm.xml").warnings[0], /Alarm.*summed to 0\.991/);
  assert.match(open("networks", "dxpress_carpo.bif").warnings[0], /noisy-max.*Only the graph/);
  assert.match(open("networks", "genie_lagt.dsc").warnings[0], /same key/);
  assert.deepEqual(open("networks", "alarm.bif").warnings, []);
});

test("a Markov random field gives its partition function", { skip }, () => {
  const net = open("markov", "markov_grid4x4.uai");
  const [{ name, states }] = net.variables;
  const { logPartition, marginals } = net.posterior();
  assert.equal(net.undirected, true);
  near(logPartition, 102.34885641954456, 1e-9);
  near(marginals[name][states[0]], 0.00604438841183447, 1e-9);
});

test("decision and continuous nodes are refused by name and kind", { skip }, () => {
  refuses(
    () => open("unsupported", "genie_influence_diagram.xdsl"),
    "unsupported",
    /BusinessDecision.*decision/,
  );
  refuses(() => open("unsupported", "hugin_continuous.net"), "unsupported", /“C”.*continuous/);
  refuses(() => open("unsupported", "netica_decision.dne"), "unsupported", /“Test”.*decision/);
});
