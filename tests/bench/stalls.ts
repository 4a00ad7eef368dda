// How long the page's thread is held while a student opens a large network and observes a state.
import type { Page } from "playwright-core";

import { announce } from "../../tools/process.js";
import { allReady, control, framesOfDrag, inPage, script, settle, traced } from "./browser.js";
import { sample } from "./corpus.js";
import { figure, middle, printTable, printTarget } from "./measure.js";

/** The longest task of the page's thread from the start of `action` until the widget is at rest. */
async function longestTask(page: Page, action: () => Promise<void>): Promise<{ wall: number; cpu: number }> {
  const tasks = await traced(page, "RunTask", async () => {
    await action();
    await control(page, "app-cancel").waitFor({ state: "detached" });
    await settle(page);
  });
  const longest = (key: "dur" | "tdur") => Math.max(...tasks.map((task) => task[key] ?? 0)) / 1000;
  return { wall: longest("dur"), cpu: longest("tdur") };
}

function measure(name: string) {
  announce(`Opening ${name} in the widget`);
  return inPage(script, '<bayes-ball full view="beliefs"></bayes-ball>', async (page) => {
    await allReady(page);
    await settle(page);
    const open = await longestTask(page, async () => {
      await page.locator("input[type=file]").setInputFiles(sample(name).path);
      await control(page, "app-find").waitFor();
    });
    const likeliest = await page
      .locator("[data-id^='panel-belief'][data-id*='-bar-']")
      .evaluateAll((bars) => {
        const values = bars.map((bar) => Number((bar.ariaLabel ?? bar.textContent).split(", ").at(-1)));
        return bars[values.indexOf(Math.max(...values))].dataset.id!;
      });
    const observe = await longestTask(page, async () => {
      await control(page, likeliest).click();
      await page.locator("[data-id^='panel-belief'][aria-pressed='true']").waitFor();
    });
    // A graph that fits its card does not pan.
    await control(page, "app-zoom-in").click();
    return { open, observe, pan: (await framesOfDrag(page, ".surface", 21)).frame };
  });
}

export async function stalls(): Promise<void> {
  const rows = [];
  for (const name of ["alarm", "pathfinder", "pigs", "link", "munin1", "diabetes"]) {
    const runs = [await measure(name), await measure(name), await measure(name)];
    const typical = (job: "open" | "observe") => ({
      wall: middle(runs.map((run) => run[job].wall)),
      cpu: middle(runs.map((run) => run[job].cpu)),
    });
    rows.push({
      name,
      open: typical("open"),
      observe: typical("observe"),
      pan: middle(runs.map(({ pan }) => pan)),
    });
  }
  const both = ({ wall, cpu }: { wall: number; cpu: number }) => `${figure(wall)} (${figure(cpu)})`;
  printTable(
    "Large networks in the widget",
    [
      "Network",
      "Longest task on opening, ms (CPU)",
      "On observing a state, ms (CPU)",
      "A frame while panning, ms",
    ],
    rows.map(({ name, open, observe, pan }) => [name, both(open), both(observe), figure(pan)]),
  );
  printTarget(
    "no task over 100 ms",
    rows.every(({ open, observe }) => Math.max(open.wall, observe.wall) <= 100),
  );
  printTarget(
    "a frame in under 8 ms",
    rows.every(({ pan }) => pan < 8),
  );
}
