// Runs pyAgrum and bayesjs by the scripts that come with the corpus, and installs them on first use.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { cache } from "../../tools/paths.js";
import { announce } from "../../tools/process.js";
import { pyAgrumPython } from "../../tools/toolchain.js";
import { type Sample, shared } from "./corpus.js";

const scripts = join(shared, "peers");
export const bayesjsVersion = "0.6.5";

/** Medians; null where no run finished. */
export interface PeerTimes {
  peer?: string;
  cold_ms?: number | null;
  change_ms?: number | null;
  swap_ms?: number | null;
}

export function runForJson<T>(program: string, args: string[], env: NodeJS.ProcessEnv = {}): T {
  const output = execFileSync(program, args, {
    encoding: "utf8",
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  return JSON.parse(output) as T;
}

export const python = async () => process.env.PYAGRUM_PYTHON ?? (await pyAgrumPython());

/** The times of a job on each of a network's queries, their largest error, and the peak memory. */
export function inOwnProcess(name: string, job: "posterior" | "most-probable") {
  const script = fileURLToPath(new URL("large_network.ts", import.meta.url));
  const args = [...process.execArgv, script, name, job];
  return runForJson<{ times: number[]; error: number; megabytes: number }>(process.execPath, args);
}

export const pyAgrumEngines = ["LazyPropagation", "ShaferShenoyInference"];

export async function pyAgrum({ path, answersPath }: Sample, engine: string): Promise<PeerTimes> {
  const program = await python();
  const args = [join(scripts, "bench_pyagrum.py"), path, answersPath];
  return program ? runForJson(program, args, { PYAGRUM_ENGINE: engine }) : {};
}

/** By the same script's own measurement, without the inference that would take it minutes on large files. */
export async function pyAgrumLoadMs(bif: string | Uint8Array): Promise<number> {
  const program = await python();
  if (!program) return NaN;
  const folder = mkdtempSync(join(tmpdir(), "bayesball-bench-"));
  try {
    writeFileSync(join(folder, "network.bif"), bif);
    const code = `import json, sys, bench_pyagrum
print(json.dumps(sorted(run[0] for run in bench_pyagrum.measure("load", sys.argv[1], None)[0])))`;
    const times = runForJson<number[]>(program, ["-B", "-c", code, join(folder, "network.bif")], {
      PYTHONPATH: scripts,
    });
    return times[times.length >> 1] ?? NaN;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function bayesjs({ path, answersPath }: Sample): PeerTimes {
  const folder = join(cache, `bayesjs-${bayesjsVersion}`);
  if (!existsSync(join(folder, "node_modules", "bayesjs"))) {
    announce(`Installing bayesjs into ${folder}`);
    const options = ["--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund"];
    execFileSync("npm", ["install", ...options, `bayesjs@${bayesjsVersion}`], { stdio: ["ignore", 2, 2] });
  }
  return runForJson(process.execPath, [join(scripts, "bench_bayesjs.mjs"), path, answersPath], {
    BAYESJS_DIR: folder,
  });
}
