// Learning on the corpus's table of alarm beside bnlearn and pyAgrum, and on up to a million sampled rows.
import assert from "node:assert/strict";
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

import { root } from "../../tools/paths.js";
import { announce } from "../../tools/process.js";
import { bnlearnRscript } from "../../tools/toolchain.js";
import { sample, shared } from "./corpus.js";
import { bayesball, type Data, figure, madeMs, printTable, printTarget, ratio, timed } from "./measure.js";
import { python, runForJson } from "./peers.js";

const targetRatio = 20;
const mostMegabytes = 1024;
const rowsAtOnce = 100_000;
const jobs = { "hill-climbing": "Hill climbing", pc: "PC", "chow-liu": "Chow-Liu", fit: "Fitting" };

type Edges = [string, string][];
type Job = keyof typeof jobs;
type Runs = Partial<Record<Job, { ms: number; edges: Edges }>>;

const script = (name: string) => join(root, "tests", "bench", name);
const skeleton = (edges: Edges) => new Set(edges.map((edge) => edge.toSorted().join(" ")));

/** Every graph is scored by our scorer. */
function bicOf(edges: Edges, data: Data): number {
  const lines = [...data.columns.map(({ name }) => name), ...edges.map((edge) => edge.join(" -> "))];
  const graph = bayesball.parse(lines.join("\n"));
  const bic = graph.score(data, { score: "bic" });
  graph.dispose();
  return bic;
}

function peerRuns(program: string | undefined, name: string, table: string, graph: Edges): Runs {
  const oneThread = { OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" };
  return program ? runForJson(program, [script(name), table, ...graph.flat()], oneThread) : {};
}

async function besidePeers(table: string): Promise<void> {
  announce("Learning from alarm.csv.gz");
  const packed = join(shared, "corpus", "data", "alarm.csv.gz");
  const known = JSON.parse(readFileSync(`${packed}.json`, "utf8")) as { hill_climbing: Edges; bic: number };
  writeFileSync(table, gunzipSync(readFileSync(packed)));
  const data = bayesball.parseData(readFileSync(table));
  const [firstMs, { network: climbed }] = timed(() => bayesball.learn(data));
  assert(Math.abs(bicOf(known.hill_climbing, data) - known.bic) < 1e-6, "Our BIC is not bnlearn's.");

  const ours: Runs = { fit: { ms: madeMs(() => climbed.fit(data)), edges: climbed.edges } };
  for (const method of ["hill-climbing", "pc", "chow-liu"] as const) {
    const learn = () => bayesball.learn(data, { method }).network;
    ours[method] = { ms: madeMs(learn), edges: learn().edges };
  }
  const bnlearn = peerRuns(await bnlearnRscript(), "learning_bnlearn.R", table, climbed.edges);
  const pyAgrum = peerRuns(await python(), "learning_pyagrum.py", table, climbed.edges);
  if (bnlearn["chow-liu"])
    assert.deepEqual(skeleton(ours["chow-liu"]!.edges), skeleton(bnlearn["chow-liu"].edges));

  const speedUp = (job: Job) => {
    const times = [bnlearn, pyAgrum].flatMap((runs) => runs[job]?.ms ?? []);
    return times.length > 0 ? Math.min(...times) / ours[job]!.ms : NaN;
  };
  const all = [bnlearn, pyAgrum, ours];
  printTable(
    "Learning from 20,000 rows of alarm",
    ["Job", "bnlearn, ms", "pyAgrum, ms", "Bayesball, ms", "Speed-up on the faster"],
    (Object.keys(jobs) as Job[]).map((job) => [
      jobs[job],
      ...all.map((runs) => figure(runs[job]?.ms)),
      ratio(speedUp(job)),
    ]),
  );
  console.log(`\nOur first climb, before the module's code is optimised, took ${figure(firstMs)} ms.`);

  const bics = all.map((runs) => (runs["hill-climbing"] ? bicOf(runs["hill-climbing"].edges, data) : NaN));
  const edgeCounts = (job: Job) => all.map((runs) => figure(runs[job] && skeleton(runs[job].edges).size));
  printTable(
    "The graphs",
    ["", "bnlearn", "pyAgrum", "Bayesball"],
    [
      ["Hill climbing, BIC", ...bics.map((bic) => (Number.isNaN(bic) ? "–" : bic.toFixed(1)))],
      ["Hill climbing, edges", ...edgeCounts("hill-climbing")],
      ["PC, edges", ...edgeCounts("pc")],
    ],
  );
  const target = `hill climbing ${targetRatio}× as fast as the faster peer, with a BIC as high as either’s`;
  if (!bnlearn.fit || !pyAgrum.fit) {
    console.log(`\nTarget: ${target}. Not measured, since a peer could not be installed without micromamba.`);
  } else {
    printTarget(target, speedUp("hill-climbing") >= targetRatio && bics[2] >= Math.max(...bics) - 1e-6);
  }
  data.dispose();
}

function manyRows(table: string): void {
  announce("Learning from up to a million sampled rows");
  const alarm = bayesball.parse(sample("alarm").bytes);
  const runs = [100_000, 1_000_000].map((rows) => {
    writeFileSync(table, "");
    for (let seed = 0; seed < rows / rowsAtOnce; ++seed) {
      const text = alarm.sample({ count: rowsAtOnce, seed });
      appendFileSync(table, seed === 0 ? text : text.slice(text.indexOf("\n") + 1));
    }
    const run = runForJson<Record<"rows" | "fileMb" | "readMs" | "fitMs" | "climbMs" | "peakMb", number>>(
      process.execPath,
      [...process.execArgv, script("large_table.ts"), table],
    );
    assert.equal(run.rows, rows);
    return run;
  });
  printTable(
    "Many rows of alarm",
    ["Rows", "File, MB", "Reading, ms", "Fitting, ms", "Hill climbing, ms", "Peak memory of the process, MB"],
    runs.map((run) => [run.rows, run.fileMb, run.readMs, run.fitMs, run.climbMs, run.peakMb].map(figure)),
  );
  printTarget("a million rows within 1 GB", runs[1].peakMb <= mostMegabytes);
}

export async function learning(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "bayesball-bench-"));
  try {
    await besidePeers(join(folder, "alarm.csv"));
    manyRows(join(folder, "sampled.csv"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
