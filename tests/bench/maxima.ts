// The most probable explanation, beside toulbar2, which searches where the engine eliminates.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { ensurePackages } from "../../tools/debian.js";
import { which } from "../../tools/prerequisites.mjs";
import { announce } from "../../tools/process.js";
import { largeNetworks, type Sample, sample, usualNetworks } from "./corpus.js";
import {
  bayesball,
  coldMs,
  type Evidence,
  figure,
  geometricMean,
  median,
  printTable,
  printTarget,
  ratio,
} from "./measure.js";
import { inOwnProcess } from "./peers.js";
import { checkExplanation, findingsOf, type Tables, tablesOf, uaiEvidence, uaiOf } from "./tables.js";

const peerSeconds = 10;

interface Run {
  ms: number;
  logJoint: number;
}

/** By toulbar2's own clock, which leaves out starting the program. Nothing if it runs out of time. */
function runToulbar2(folder: string, tables: Tables, evidence: Evidence): Run | undefined {
  writeFileSync(join(folder, "findings.evid"), uaiEvidence(tables, evidence));
  const { stdout } = spawnSync("toulbar2", ["network.uai", "findings.evid", `-timer=${peerSeconds}`], {
    cwd: folder,
    encoding: "utf8",
  });
  if (stdout.includes("Time limit expired")) return undefined;
  const optimum = /^Optimum: .* energy: (\S+) .* (\S+) seconds/m.exec(stdout);
  assert(optimum, `toulbar2 found no optimum:\n${stdout}`);
  // It rounds its time to a millisecond, but not that of its first stage. This is the least that both allow.
  const firstStage = Number(/^Preprocessing time: (\S+)/m.exec(stdout)?.[1] ?? 0);
  return { ms: Math.max(1000 * firstStage, 1000 * Number(optimum[2]) - 0.5), logJoint: -Number(optimum[1]) };
}

/** Nothing if it runs out of time. */
function toulbar2Ms({ bytes }: Sample, evidence: Evidence): number | undefined {
  const network = bayesball.parse(bytes);
  const tables = tablesOf(network);
  const best = network.mostProbable({ evidence });
  network.dispose();
  const folder = mkdtempSync(join(tmpdir(), "bayesball-bench-"));
  try {
    writeFileSync(join(folder, "network.uai"), uaiOf(tables));
    if (!runToulbar2(folder, tables, evidence)) return undefined;
    return median(() => {
      const run = runToulbar2(folder, tables, evidence);
      assert(!run || Math.abs(run.logJoint - best.logJoint) < 1e-3, "toulbar2 finds another maximum.");
      return run?.ms ?? 1000 * peerSeconds;
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** toulbar2's clock runs while it reads the file, so this is the like of its time. */
function withReadingMs(tables: Tables, evidence: Evidence, logJoint: number): number {
  const uai = Buffer.from(uaiOf(tables));
  const findings = findingsOf(tables, evidence);
  return median(() => {
    const start = performance.now();
    const network = bayesball.parse(uai);
    const { variables } = network;
    const named = findings.map(([i, state]) => [variables[i].name, variables[i].states[state]] as const);
    const best = network.mostProbable({ evidence: Object.fromEntries(named) });
    const ms = performance.now() - start;
    network.dispose();
    assert(Math.abs(best.logJoint - logJoint) < 1e-9);
    return ms;
  });
}

function againstToulbar2(installed: boolean): void {
  const rows = usualNetworks.map(sample).map((network) => {
    announce(`The most probable explanation on ${network.name}`);
    const query = network.queries[1];
    const parsed = bayesball.parse(network.bytes);
    const tables = tablesOf(parsed);
    const { logJoint } = parsed.mostProbable({ evidence: query.evidence });
    parsed.dispose();
    const ours = coldMs(
      network.bytes,
      (fresh) => fresh.mostProbable({ evidence: query.evidence }),
      (result) => checkExplanation(result, query, tables),
    );
    return {
      name: network.name,
      ours: [ours, withReadingMs(tables, query.evidence, logJoint)],
      peer: installed ? (toulbar2Ms(network, query.evidence) ?? NaN) : NaN,
    };
  });
  const gains = [0, 1].map((i) => rows.map(({ ours, peer }) => peer / ours[i]));
  printTable(
    "The most probable explanation",
    ["Network", "toulbar2, ms", "Bayesball, ms", "Speed-up", "With reading the file, ms", "Speed-up"],
    [
      ...rows.map(({ name, ours, peer }) => [
        name,
        figure(peer),
        ...ours.flatMap((ms) => [figure(ms), ratio(peer / ms)]),
      ]),
      ["Geometric mean", "", ...gains.flatMap((column) => ["", ratio(geometricMean(column))])],
    ],
  );
  if (installed)
    printTarget(
      "a geometric mean of 5× toulbar2, and none slower",
      geometricMean(gains[0]) >= 5 && Math.min(...gains[0]) >= 1,
    );
}

function onLargeNetworks(installed: boolean): void {
  const rows = largeNetworks.map(sample).map((network) => {
    announce(`Every most probable explanation on ${network.name}`);
    const peer = installed
      ? (toulbar2Ms(network, network.queries[1].evidence) ?? `over ${figure(1000 * peerSeconds)}`)
      : NaN;
    return { name: network.name, peer, ...inOwnProcess(network.name, "most-probable") };
  });
  printTable(
    "The most probable explanation on large networks",
    [
      "Network",
      "Query 1, ms",
      "Query 2, ms",
      "Query 3, ms",
      "Peak memory of the process, MB",
      "toulbar2 on query 2, ms",
    ],
    rows.map(({ name, times, megabytes, peer }) => [
      name,
      ...times.map(figure),
      figure(megabytes),
      typeof peer === "string" ? peer : figure(peer),
    ]),
  );
  printTarget(
    "exact answers within 2 GB",
    rows.every(({ megabytes }) => megabytes < 2000),
  );
}

export async function maxima(): Promise<void> {
  await ensurePackages(which("toulbar2") ? [] : ["toulbar2"], "the peer for most probable explanations");
  const installed = Boolean(which("toulbar2"));
  if (!installed) console.log("\nSkipped toulbar2: it is not installed.");
  againstToulbar2(installed);
  onLargeNetworks(installed);
}
