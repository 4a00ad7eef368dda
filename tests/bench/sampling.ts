// Samples a second on alarm, with every variable estimated, beside pyAgrum's likelihood weighting.
import assert from "node:assert/strict";
import { join } from "node:path";

import { root } from "../../tools/paths.js";
import { announce } from "../../tools/process.js";
import { type Query, type Sample, sample } from "./corpus.js";
import { coldMs, figure, type Marginals, printTable, printTarget, ratio } from "./measure.js";
import { python, runForJson } from "./peers.js";

const ourSamples = 1_000_000;
const gibbsSamples = 50_000;
const peerSamples = 10_000;
const targetRatio = 20;

function perSecond({ bytes }: Sample, query: Query, method: string, samples: number): number {
  const ms = coldMs(
    bytes,
    (network) => network.estimate({ method, evidence: query.evidence, samples }),
    // Three times a 95% bar is about six standard deviations.
    ({ marginals, errors }) => {
      for (const [name, row] of Object.entries(query.marginals)) {
        for (const [state, p] of Object.entries(row))
          assert(Math.abs(marginals[name][state] - p) <= 3 * errors[name][state] + 1e-9, `${name} is off.`);
      }
    },
  );
  return (1000 * samples) / ms;
}

async function peerPerSecond({ path }: Sample, query: Query): Promise<number> {
  const program = await python();
  if (!program) return NaN;
  const { ms, samples, marginals } = runForJson<{ ms: number; samples: number; marginals: Marginals }>(
    program,
    [
      join(root, "tests", "bench", "sampling_pyagrum.py"),
      path,
      JSON.stringify(query.evidence),
      String(peerSamples),
    ],
  );
  // It has no error bars. This only shows that it answered the same question.
  for (const [name, row] of Object.entries(query.marginals)) {
    for (const [state, p] of Object.entries(row)) assert(Math.abs(marginals[name][state] - p) < 0.2);
  }
  return (1000 * samples) / ms;
}

export async function sampling(): Promise<void> {
  announce("Sampling on alarm");
  const alarm = sample("alarm");
  const rows: string[][] = [];
  const ratios: number[] = [];
  for (const query of alarm.queries) {
    const ours = perSecond(alarm, query, "likelihood-weighting", ourSamples);
    const peer = await peerPerSecond(alarm, query);
    ratios.push(ours / peer);
    rows.push([
      String(Object.keys(query.evidence).length),
      figure(ours),
      figure(peer),
      ratio(ours / peer),
      figure(perSecond(alarm, query, "rejection", ourSamples)),
      figure(perSecond(alarm, query, "gibbs", gibbsSamples)),
    ]);
  }
  printTable(
    "Samples a second on alarm",
    ["Findings", "Likelihood weighting", "pyAgrum", "Ratio", "Rejection", "Gibbs"],
    rows,
  );
  printTarget(`${targetRatio}× pyAgrum’s WeightedSampling`, Math.min(...ratios) >= targetRatio);
}
