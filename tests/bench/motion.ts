// What a frame in motion costs the page's thread.
import type { Page } from "playwright-core";

import type { BayesBallElement } from "../../shell/element/element.ts";
import { announce } from "../../tools/process.js";
import { allReady, control, inPage, type Probe, script, settle, traced } from "./browser.js";
import { hasCorpus, sample } from "./corpus.js";
import { figure, middle, printTable, verdict } from "./measure.js";

declare const probe: Probe;

const MOST_STEPS = 6;
/** Milliseconds. A shorter callback has only found the last frame still on its way, and built none. */
const SKIPPED = 0.6;
const ON_EXAMPLES = [
  ["lateness", "factorize"],
  ["lateness", "marginalize"],
  ["asia", "marginalize"],
  ["asia", "separate"],
  ["asia", "beliefs"],
  ["asia", "junction-tree"],
  ["blanket", "blanket"],
  ["lateness", "filter"],
];

interface Times {
  /** The thread's own processor time in each animation frame's callback. */
  frames: number[];
  /** The click that starts a move: it makes the scene, lays it out and matches the two pictures. */
  starts: number[];
  /** Reading a frame's pixels back from software WebGL, in a later task. */
  copies: number[];
}

async function stepThrough(page: Page): Promise<Times> {
  await allReady(page);
  await settle(page);
  const count = await page.locator("bayes-ball").evaluate((element: BayesBallElement) => element.stepCount);
  const [frames, starts]: number[][] = [[], []];
  for (let step = 1; step < Math.min(count, MOST_STEPS + 1); step++) {
    const callbacks = await traced(page, "FireAnimationFrame", async () => {
      starts.push(
        await control(page, "player-next").evaluate((next: HTMLElement) => {
          const start = performance.now();
          next.click();
          return performance.now() - start;
        }),
      );
      await settle(page);
    });
    const built = callbacks.map(({ tdur = 0 }) => tdur / 1000).filter((time) => time > SKIPPED);
    // The last is the still picture, which waits for its pixels.
    frames.push(...built.slice(0, -1));
  }
  return { frames, starts, copies: await page.evaluate(() => probe.lateCopies) };
}

function row(name: string, { frames, starts, copies }: Times, budget: number): string[] {
  const slow = frames.toSorted((a, b) => a - b)[Math.floor(0.95 * frames.length)];
  return [
    name,
    figure(middle(frames)),
    figure(slow),
    verdict(`${budget} ms`, slow <= budget),
    figure(middle(starts)),
    figure(middle(copies)),
  ];
}

export async function motion(): Promise<void> {
  announce("Frames in motion");
  const rows: string[][] = [];
  for (const [example, view] of ON_EXAMPLES) {
    const times = await inPage(
      script,
      `<bayes-ball full example="${example}" view="${view}"></bayes-ball>`,
      stepThrough,
    );
    rows.push(row(`${example}, ${view}`, times, 4));
  }
  for (const view of hasCorpus ? ["factorize", "marginalize", "separate", "beliefs"] : []) {
    const findings = Object.entries(sample("alarm").queries.at(-1)!.evidence).map((finding) =>
      finding.join("="),
    );
    const question = view === "beliefs" ? `evidence="${findings.join(", ")}"` : "";
    const body = `<bayes-ball full view="${view}" ${question}>${String(sample("alarm").bytes)}</bayes-ball>`;
    rows.push(row(`alarm, ${view}`, await inPage(script, body, stepThrough), 8));
  }
  printTable(
    "A frame in motion",
    [
      "Model and view",
      "Median (ms)",
      "95th percentile",
      "Budget",
      "Starting the move",
      "Reading back software WebGL",
    ],
    rows,
  );
}
