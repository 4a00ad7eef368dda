// How the algorithms over time grow with the number of steps.
import assert from "node:assert/strict";

import { announce } from "../../tools/process.js";
import { coldMs, figure, printTable, ratio } from "./measure.js";

const lengths = [1000, 10_000];

/** A ring of states. The walker mostly moves one on, and its sensor mostly tells odd from even. */
function ring(size: number): string {
  const states = Array.from({ length: size }, (_, state) => `s${state}`);
  const rows = states.map((_, from) =>
    states.map((_, to) => `${to === (from + 1) % size ? 4 * size + 1 : 1}/${5 * size}`).join(" "),
  );
  return `X0, X1 {${states.join(", ")}}; E1 {odd, even}
P(X0) = ${states.map(() => `1/${size}`).join(" ")}
P(X1 | X0) = ${rows.join(" ")}
P(E1 = odd | X1) = ${states.map((_, state) => (state % 2 === 1 ? 0.9 : 0.2)).join(" ")}`;
}

type Call = (question: { sequence: string[]; particles?: number }) => { steps: unknown[] };
type OverTime = Record<"filter" | "smooth" | "mostProbablePath", Call>;

const jobs: Record<string, (network: OverTime, sequence: string[]) => { steps: unknown[] }> = {
  Filtering: (network, sequence) => network.filter({ sequence }),
  Smoothing: (network, sequence) => network.smooth({ sequence }),
  Viterbi: (network, sequence) => network.mostProbablePath({ sequence }),
  "100 particles": (network, sequence) => network.filter({ sequence, particles: 100 }),
};

export function time(): void {
  announce("Inference over time");
  const rows = [2, 32].flatMap((size) =>
    Object.entries(jobs).map(([name, job]) => {
      const times = lengths.map((length) => {
        const sequence = Array.from({ length }, (_, step) => ((step * step) % 7 < 2 ? "odd" : "even"));
        return coldMs(
          ring(size),
          (network) => job(network as unknown as OverTime, sequence),
          ({ steps }) => assert.equal(steps.length, length),
        );
      });
      return [name, figure(size), ...times.map(figure), ratio(times[1] / times[0])];
    }),
  );
  printTable(
    "A sequence of findings, through the API",
    ["Job", "States", ...lengths.map((length) => `${figure(length)} steps, ms`), "Growth"],
    rows,
  );
}
