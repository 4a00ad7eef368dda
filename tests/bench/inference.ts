// Every posterior given the second query's evidence: cold, and after one observation changes.
import { join } from "node:path";

import { root } from "../../tools/paths.js";
import { announce } from "../../tools/process.js";
import { changedEvidence, checkAnswer, largeNetworks, type Sample, sample, usualNetworks } from "./corpus.js";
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
  timed,
} from "./measure.js";
import { bayesjs, bayesjsVersion, type PeerTimes, pyAgrum, pyAgrumEngines, runForJson } from "./peers.js";

interface Times {
  cold: number;
  change: number;
}

/**
 * pyAgrum's script parses once and makes engine after engine. Here an engine belongs to its network, so the
 * nearest thing is to parse several networks beforehand. As in native.cpp.
 */
const copiesAtATime = 16;

function firstCallMs({ bytes, queries }: Sample, copies: number): number {
  const { evidence } = queries[1];
  return coldMs(
    bytes,
    (network) => network.posterior({ evidence }),
    (result) => checkAnswer(result, queries[1]),
    copies,
  );
}

function wasmTimes(subject: Sample): Times & { changed: Evidence } {
  const { bytes, queries } = subject;
  const query = queries[1];
  const { evidence } = query;
  const cold = firstCallMs(subject, copiesAtATime);
  const network = bayesball.parse(bytes);
  const changed = changedEvidence(network, evidence);
  network.posterior({ evidence });
  const change = median(() => {
    network.posterior({ evidence: changed });
    const [ms, result] = timed(() => network.posterior({ evidence }));
    checkAnswer(result, query);
    return ms;
  });
  network.dispose();
  return { cold, change, changed };
}

const measured = new Map<string, ReturnType<typeof wasmTimes>>();

/** So that a figure is the same in every table that has it. */
export function timesOf(network: Sample): ReturnType<typeof wasmTimes> {
  // V8 optimises a function only after much use, which the first network measured would otherwise pay for.
  if (measured.size === 0) for (const name of usualNetworks) firstCallMs(sample(name), copiesAtATime);
  if (!measured.has(network.name)) measured.set(network.name, wasmTimes(network));
  return measured.get(network.name)!;
}

export async function againstPeers(withBayesjs: boolean): Promise<void> {
  const rows: { name: string; ours: Times & { afterParsing: number }; agrum: PeerTimes[]; js: PeerTimes }[] =
    [];
  for (const network of usualNetworks.map(sample)) {
    announce(`Inference on ${network.name}`);
    // It takes 20 seconds to give up, so the networks after its first failure are spared.
    withBayesjs &&= rows.at(-1)?.js.cold_ms !== null;
    const ours = { ...timesOf(network), afterParsing: firstCallMs(network, 1) };
    const agrum = [];
    for (const engine of pyAgrumEngines) agrum.push(await pyAgrum(network, engine));
    rows.push({
      name: network.name,
      ours,
      agrum,
      js: withBayesjs ? bayesjs(network) : {},
    });
  }
  const jobs = [
    ["Cold", "cold", "cold_ms", "cold_ms", 100],
    ["Cold, straight after parsing", "afterParsing", "cold_ms", "cold_ms", null],
    ["After one change", "change", "change_ms", "swap_ms", 10],
  ] as const;
  for (const [title, job, agrumJob, jsJob, target] of jobs) {
    const gains = rows.map(({ ours, agrum }) => {
      const finished = agrum.flatMap((times) => times[agrumJob] ?? []);
      return finished.length > 0 ? Math.min(...finished) / ours[job] : NaN;
    });
    printTable(
      title,
      [
        "Network",
        "Bayesball, ms",
        ...pyAgrumEngines.map((engine) => `${engine}, ms`),
        "Speed-up on the faster",
        `bayesjs ${bayesjsVersion}, ms`,
      ],
      [
        ...rows.map(({ name, ours, agrum, js }, i) => [
          name,
          figure(ours[job]),
          ...agrum.map((times) => figure(times[agrumJob])),
          ratio(gains[i]),
          js[jsJob] === null ? "unfinished" : figure(js[jsJob]),
        ]),
        ["Geometric mean", "", "", "", ratio(geometricMean(gains)), ""],
      ],
    );
    if (target !== null && rows[0].agrum[0].peer)
      printTarget(
        `a geometric mean of ${target}× ${rows[0].agrum[0].peer.split(" ", 2).join(" ")}, and none slower`,
        geometricMean(gains) >= target && Math.min(...gains) >= 1,
      );
  }
}

export function againstNative(): void {
  const written = (evidence: Evidence) =>
    Object.entries(evidence)
      .map(([name, state]) => `"${name}"="${state}"`)
      .join(", ");
  const rows = [...usualNetworks, ...largeNetworks].map(sample).map((network) => {
    announce(`The native build on ${network.name}`);
    const wasm = timesOf(network);
    const args = [network.path, written(network.queries[1].evidence), written(wasm.changed)];
    const native = runForJson<Times & { longestSlice: number; cells: number }>(
      join(root, "build", "bench", "bench_native"),
      args,
    );
    return { name: network.name, native, cold: wasm.cold / native.cold, change: wasm.change / native.change };
  });
  const [cold, change] = (["cold", "change"] as const).map((job) =>
    geometricMean(rows.map((row) => row[job])),
  );
  printTable(
    "WebAssembly against the native build",
    [
      "Network",
      "Cells in the trees",
      "Native cold, ms",
      "WebAssembly takes",
      "Native change, ms",
      "WebAssembly takes",
      "Longest native slice, ms",
    ],
    [
      ...rows.map(({ name, native, ...row }) => [
        name,
        figure(native.cells),
        figure(native.cold),
        ratio(row.cold),
        figure(native.change),
        ratio(row.change),
        figure(native.longestSlice),
      ]),
      ["Geometric mean", "", "", ratio(cold), "", ratio(change), ""],
    ],
  );
  const within = rows.filter((row) => row.cold <= 1.5).length;
  printTarget(
    `within 1.5× of native, cold, as a geometric mean (${within} of ${rows.length} networks are on their own)`,
    cold <= 1.5,
  );
}
