// The benchmark networks and their reference answers, which are kept beside the checkout.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

import { root } from "../../tools/paths.js";
import type { Evidence, Marginals, Network, Posterior } from "./measure.js";

export const shared = process.env.BAYESBALL_SHARED ?? join(root, "..", "shared");
export const hasCorpus = existsSync(join(shared, "corpus"));

export const usualNetworks = ["asia", "alarm", "insurance", "win95pts", "water", "pathfinder", "pigs"];
export const largeNetworks = ["munin1", "barley", "diabetes", "link"];

export interface Query {
  evidence: Evidence;
  p_evidence: number;
  marginals: Marginals;
}

export interface Sample {
  name: string;
  path: string;
  answersPath: string;
  /** Unpacked, as the peers get it. */
  bytes: Buffer;
  queries: Query[];
}

export function sample(name: string): Sample {
  const networks = join(shared, "corpus", "networks");
  const packed = !existsSync(join(networks, `${name}.bif`));
  const file = packed ? `${name}.bif.gz` : `${name}.bif`;
  const path = join(networks, file);
  const answersPath = join(shared, "corpus", "answers", `${file}.json`);
  const { queries } = JSON.parse(readFileSync(answersPath, "utf8")) as { queries: Query[] };
  return {
    name,
    path,
    answersPath,
    bytes: packed ? gunzipSync(readFileSync(path)) : readFileSync(path),
    queries,
  };
}

/** The largest error: absolute in a marginal, relative in P(evidence). A wrong answer ends the benchmark. */
export function checkAnswer(result: Posterior, query: Query): number {
  let error = Math.abs(result.evidenceProbability / query.p_evidence - 1);
  for (const [name, row] of Object.entries(query.marginals)) {
    for (const [state, p] of Object.entries(row))
      error = Math.max(error, Math.abs(result.marginals[name][state] - p));
  }
  assert(error <= 1e-9, `An answer is off by ${error}.`);
  return error;
}

/** The first change of one observation that is possible, which is the one that pyAgrum's script makes. */
export function changedEvidence(network: Network, evidence: Evidence): Evidence {
  for (const [name, state] of Object.entries(evidence)) {
    const others = Object.fromEntries(Object.entries(evidence).filter(([other]) => other !== name));
    const belief = network.posterior({ targets: [name], evidence: others }).marginals[name];
    const { states } = network.variables.find((variable) => variable.name === name)!;
    const possible = states.find((other) => other !== state && belief[other] > 0);
    if (possible !== undefined) return { ...evidence, [name]: possible };
  }
  throw new Error("No observation can be changed.");
}
