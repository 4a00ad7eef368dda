// npm run bench [-- PART ...] [--no-bayesjs]: prints the tables of docs/performance.md.
import { execFileSync } from "node:child_process";
import { cpus, totalmem, type } from "node:os";
import { join } from "node:path";

import { root } from "../../tools/paths.js";
import { adjustment } from "./adjustment.js";
import { closeBrowser } from "./browser.js";
import { wholeClass } from "./class.js";
import { hasCorpus, sample, shared } from "./corpus.js";
import { againstNative, againstPeers } from "./inference.js";
import { learning } from "./learning.js";
import { maxima } from "./maxima.js";
import { motion } from "./motion.js";
import { sampling } from "./sampling.js";
import { large, loading, scaling } from "./sizes.js";
import { stalls } from "./stalls.js";
import { time } from "./time.js";
import { budgets } from "./widget.js";

const args = process.argv.slice(2);
const names = args.filter((arg) => arg !== "--no-bayesjs");

/** A native program of this folder that prints its own table. */
function program(name: string, ...values: string[]): void {
  console.log();
  execFileSync(join(root, "build", "bench", `bench_${name}`), values, { stdio: "inherit" });
}

const parts: Record<string, { run: () => void | Promise<void>; needsCorpus?: boolean }> = {
  inference: { run: () => againstPeers(!args.includes("--no-bayesjs")), needsCorpus: true },
  native: { run: againstNative, needsCorpus: true },
  sampling: { run: sampling, needsCorpus: true },
  maxima: { run: maxima, needsCorpus: true },
  learning: { run: learning, needsCorpus: true },
  large: { run: large, needsCorpus: true },
  loading: { run: loading, needsCorpus: true },
  scaling: { run: scaling },
  adjustment: { run: adjustment },
  time: { run: time },
  reading: { run: () => program("reading") },
  frames: { run: () => program("ui_frame", ...(hasCorpus ? [sample("link").path] : [])) },
  widget: { run: budgets },
  motion: { run: motion },
  class: { run: wholeClass },
  stalls: { run: stalls, needsCorpus: true },
};

const unknown = names.find((name) => !Object.hasOwn(parts, name));
if (unknown !== undefined) {
  console.error(`There is no part "${unknown}". There are: ${Object.keys(parts).join(", ")}.`);
  process.exit(1);
}

const memory = Math.round(totalmem() / 2 ** 30);
console.log(
  `${cpus()[0].model.trim()}, ${cpus().length} threads, ${memory} GB, ${type()}, Node ${process.version}.`,
);
for (const name of names.length > 0 ? names : Object.keys(parts)) {
  try {
    if (parts[name].needsCorpus && !hasCorpus)
      console.log(`\nSkipped ${name}: there is no corpus in ${shared}.`);
    else await parts[name].run();
  } catch (error) {
    // The other parts' figures are still worth having.
    console.error(`The part "${name}" failed.`, error);
    process.exitCode = 1;
  }
  await closeBrowser();
}
