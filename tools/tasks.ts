// What npm's scripts do. tools/run.mjs starts this, in the project's root.
import { mkdirSync } from "node:fs";
import { basename, join } from "node:path";

import { chromiumEnvironment, runInBrowsers } from "./browsers.js";
import { buildDist, buildFolder, compile, jobs, prepareDist } from "./build.js";
import { ensurePackages } from "./debian.js";
import { format, lintScripts, tidy } from "./lint.js";
import { filesUnder } from "./paths.js";
import { announce, Failure, run, runScript } from "./process.js";
import { testOne } from "./test-one.js";
import { buildSystem, hasGcc, pyAgrumPython } from "./toolchain.js";

const TEX_LIVE = ["texlive-latex-recommended", "texlive-pictures", "lmodern", "texlive-lang-korean"];

let built: Promise<void> | undefined;
const buildOnce = () => (built ??= buildDist());

function nodeTests(folder: string, ...options: string[]): string[] {
  return ["--test", "--test-reporter=spec", ...options, ...filesUnder(folder, /\.test\.mjs$/)];
}

/** The parts of `npm test`, each of which can be named on its command line. */
const checks: Record<string, () => Promise<void>> = {
  async native() {
    await ensurePackages(TEX_LIVE, "the tests that compile LaTeX");
    const { env } = await compile("test");
    const options = ["--test-dir", buildFolder("test"), "--output-on-failure", "--no-tests=error"];
    await run((await buildSystem()).ctest, [...options, "--parallel", String(jobs)], {
      ...env,
      GTEST_BRIEF: "1",
    });
  },
  async api() {
    await buildOnce();
    await run(process.execPath, nodeTests("tests/api"));
  },
  async shell() {
    await buildOnce();
    await run(process.execPath, nodeTests("tests/shell"));
  },
  async browser() {
    await buildOnce();
    // Software rendering takes every core, and two browsers at once make the tests time out.
    await runInBrowsers(nodeTests("tests/browser", "--test-concurrency=1"));
  },
  async pyagrum() {
    await buildOnce();
    await run(process.execPath, nodeTests("tests/pyagrum"), {
      PYAGRUM_PYTHON: process.env.PYAGRUM_PYTHON ?? (await pyAgrumPython()),
    });
  },
  async gcc() {
    await ensurePackages(["g++-12"], "the check of GCC's warnings");
    if (hasGcc()) await compile("gcc");
    else console.error("Skipped: g++-12 is not installed.");
  },
  format: () => format("check"),
  lint: lintScripts,
  tidy,
};

/** Runs every check even after one fails, so that one run shows all that is wrong. */
async function test(names: string[]): Promise<void> {
  const unknown = names.find((name) => !Object.hasOwn(checks, name));
  if (unknown)
    throw new Failure(`There is no check "${unknown}". There are: ${Object.keys(checks).join(", ")}.`);
  const summary: string[] = [];
  const failed: string[] = [];
  for (const name of names.length > 0 ? names : Object.keys(checks)) {
    announce(`Checking: ${name}`);
    const start = Date.now();
    await checks[name]().catch((error: unknown) => {
      console.error(error instanceof Failure ? error.message : error);
      failed.push(name);
    });
    const seconds = Math.round((Date.now() - start) / 1000);
    summary.push(`${name.padEnd(8)} ${failed.includes(name) ? "FAILED" : "ok"} (${seconds} s)`);
  }
  console.log(`\n${summary.join("\n")}`);
  if (failed.length > 0) throw new Failure(`To run only what failed: npm test -- ${failed.join(" ")}`);
}

/** `npm run fuzz -- [TARGET] [libFuzzer's options and folders]`; every target for a minute if none is named. */
async function fuzz(args: string[]): Promise<void> {
  const all = filesUnder("tests/fuzz", /\.cpp$/).map((path) => basename(path, ".cpp"));
  const targets = all.includes(args[0]) ? args.splice(0, 1) : all;
  const { env } = await compile("fuzz");
  for (const target of targets) {
    announce(`Fuzzing ${target}`);
    const found = join(buildFolder("fuzz"), "corpus", target);
    mkdirSync(found, { recursive: true });
    const options = ["-max_total_time=60", "-timeout=10", "-dict=tests/fuzz/words.dict"];
    options.push(`-artifact_prefix=${buildFolder("fuzz")}/`);
    const seeds = ["tests/fixtures/formats", "tests/fixtures/stored", "content/examples"];
    await run(join(buildFolder("fuzz"), `fuzz_${target}`), [...options, found, ...seeds, ...args], env);
  }
}

const tasks: Record<string, (args: string[]) => Promise<void>> = {
  build: buildDist,
  prepare: prepareDist,
  async start(args) {
    await buildDist();
    await run(process.execPath, ["dist/cli.mjs", "serve", ...args]);
  },
  test,
  "test:one": testOne,
  async "test:package"() {
    await buildDist();
    await run(process.execPath, nodeTests("tests/package"));
  },
  async bench(args) {
    await buildDist();
    await compile("bench");
    await runScript(["tests/bench/main.ts", ...args], await chromiumEnvironment());
  },
  async pictures(names) {
    await buildDist();
    await runScript(["tools/pictures.ts", ...names], await chromiumEnvironment());
  },
  fuzz,
  format: () => format("write"),
};

const [task, ...args] = process.argv.slice(2);
try {
  await tasks[task](args);
} catch (error) {
  if (!(error instanceof Failure)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
