// What a frame in motion costs the page's thread.
import type { Page } from "playwright-core";

import type { BayesBallElement } from "../../shell/element/element.ts";
import { announce } from "../../tools/process.js";
import { allReady, control, inPage, type Probe, script, settle } from "./browser.js";
import { hasCorpus, sample } from "./corpus.js";
import { figure, middle, printTable, verdict } from "./measure.js";

declare const probe: Probe;

const MOST_STEPS = 6;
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
  /** Each animation frame's callback, with the copy of its pixels that follows in a later task. */
  frames: number[];
  /** The click that starts a move: it makes the scene, lays it out and matches the two pictures. */
  firsts: number[];
}

async function stepThrough(page: Page): Promise<Times> {
  const times: Times = { frames: [], firsts: [] };
  await allReady(page);
  await settle(page);
  const count = await page.locator("bayes-ball").evaluate((element: BayesBallElement) => element.stepCount);
  for (let step = 1; step < Math.min(count, MOST_STEPS + 1); step++) {
    const first = await control(page, "player-next").evaluate((next: HTMLElement) => {
      probe.frames.length = probe.copies.length = probe.lateCopies.length = 0;
      const start = performance.now();
      next.click();
      return performance.now() - start;
    });
    await settle(page);
    const { frames, lateCopies } = await page.evaluate(() => ({
      frames: probe.frames,
      lateCopies: probe.lateCopies,
    }));
    // The last frame is the still picture.
    times.frames.push(...frames.slice(0, -1).map((frame) => frame + middle(lateCopies)));
    times.firsts.push(first);
  }
  return times;
}

function row(name: string, { frames, firsts }: Times, budget: number): string[] {
  const slow = frames.toSorted((a, b) => a - b)[Math.floor(0.95 * frames.length)];
  return [
    name,
    figure(middle(frames)),
    figure(slow),
    verdict(`${budget} ms`, slow <= budget),
    figure(middle(firsts)),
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
    ["Model and view", "Median (ms)", "95th percentile", "Budget", "Starting the move (ms)"],
    rows,
  );
}
