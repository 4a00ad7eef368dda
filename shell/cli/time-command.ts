// The command for a model of two slices.

import type { MostProbablePath, Stationary, Track } from "../api/index.js";
import type { Command } from "./commands.js";
import { type Invocation, type Speaker, UsageError } from "./invocation.js";
import { equation, marginalLines, probability, rounded, tableLines } from "./probability-text.js";

/** As the view names them. */
const tasks = ["chain", "filter", "smooth", "viterbi", "particles"] as const;
const USUAL_PARTICLES = 1000;
const MOST_TIMES_NAMED = 20;

async function sequenceOf(invocation: Invocation): Promise<string | Uint8Array | undefined> {
  const [typed, file] = [invocation.list("sequence"), invocation.text("sequence-file")];
  if (file === undefined) return typed;
  if (typed !== undefined) throw new UsageError("Give --sequence or --sequence-file, not both.");
  if (file === "-" && invocation.files.includes("-"))
    throw new UsageError("Standard input can hold the model or the sequence, not both.");
  return invocation.read(file);
}

function stationaryLines({ marginals, unique, periodic, classes }: Stationary, say: Speaker): string[] {
  return [
    ...marginalLines(marginals, []),
    unique ? say("unique") : say("not-unique", String(classes.length)),
    ...(periodic ? [say("periodic")] : []),
  ];
}

function trackLines({ steps, evidenceProbability, logEvidenceProbability }: Track, say: Speaker): string[] {
  const header = Object.entries(steps[0].marginals).flatMap(([name, row]) =>
    Object.keys(row).map((state) => `${name}=${state}`),
  );
  const rows = steps.map(({ time, marginals }) => [
    String(time),
    ...Object.values(marginals).flatMap((row) => Object.values(row).map(rounded)),
  ]);
  const lost = steps.filter((step) => step.lost).map(({ time }) => String(time));
  if (lost.length > MOST_TIMES_NAMED) lost.splice(MOST_TIMES_NAMED, Infinity, "…");
  return [
    ...tableLines([["t", ...header], ...rows]),
    equation(probability(say("evidence")), evidenceProbability, logEvidenceProbability),
    ...(lost.length > 0 ? [say("lost", lost.join(", "))] : []),
  ];
}

function pathLines(path: MostProbablePath, say: Speaker): string[] {
  const rows = path.steps.map(({ time, states }) => [String(time), ...Object.values(states)]);
  const parting = path.rival?.find(({ states }, i) =>
    Object.values(states).some((state, j) => state !== rows[i][j + 1]),
  );
  return [
    ...tableLines([["t", ...Object.keys(path.steps[0].states)], ...rows]),
    equation(probability(say("this-path"), say("evidence")), path.probability, path.logProbability),
    ...(parting ? [say("tied-path", String(parting.time))] : []),
  ];
}

export const time: Command = {
  summary: "Follow a model of two slices through a sequence of findings",
  model: "MODEL",
  options: {
    sequence: ["FINDINGS", "one a step, with ? for none: yes,yes,?,no"],
    "sequence-file": ["FILE", "the same from a text or CSV file, or - for standard input"],
    task: [
      "TASK",
      "filter (default), smooth, viterbi or particles; without a sequence, chain: the stationary distribution",
    ],
    slices: ["PAIRS", 'each variable before and after, where the names do not tell: "(Today, Tomorrow)"'],
    particles: ["NUMBER", `for the particle filter; by default ${USUAL_PARTICLES}`],
    seed: ["NUMBER", "for the particles"],
  },
  async run(invocation) {
    const [count, seed] = [invocation.integer("particles"), invocation.integer("seed")];
    const sequence = await sequenceOf(invocation);
    const task =
      invocation.choice("task", tasks) ??
      (count !== undefined ? "particles" : sequence === undefined ? "chain" : "filter");
    if (task !== "particles" && (count ?? seed) !== undefined)
      throw new UsageError("--particles and --seed go only with --task particles.");
    if ((task === "chain") !== (sequence === undefined)) {
      throw new UsageError(
        task === "chain"
          ? "--task chain takes no sequence."
          : `--task ${task} needs --sequence or --sequence-file.`,
      );
    }
    const slices = invocation.list("slices");
    const network = await invocation.network();
    const say = await invocation.speaker();
    if (sequence === undefined) {
      const result = network.stationary({ slices });
      return invocation.print(result, stationaryLines(result, say).join("\n"));
    }
    if (task === "viterbi") {
      const path = network.mostProbablePath({ sequence, slices });
      return invocation.print(path, pathLines(path, say).join("\n"));
    }
    const particles = task === "particles" ? (count ?? USUAL_PARTICLES) : undefined;
    const track =
      task === "smooth"
        ? network.smooth({ sequence, slices })
        : network.filter({ sequence, slices, particles, seed });
    const lines = trackLines(track, say);
    if (particles !== undefined) lines.push(say("by-particles", String(particles)));
    invocation.print(track, lines.join("\n"));
  },
};
