// Pages in Chromium, opened from files, and what can be measured in them.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import type { Browser, Page } from "playwright-core";

import type { BayesBallElement } from "../../shell/element/element.ts";
import { dist, root } from "../../tools/paths.js";
import { launchChromium } from "../browser/chromium.mjs";
import { middle } from "./measure.js";

export const VIEWPORT = { width: 1280, height: 750 };
export const script = join(dist, "bayesball.js");

/** What `instrument` leaves in the page. */
export interface Probe {
  /** For each animation frame, the milliseconds in its callback, less those spent waiting for pixels. */
  frames: number[];
  copies: number[];
  /** The copies that were made in a task of their own, once the pixels were there. */
  lateCopies: number[];
  memory?: WebAssembly.Memory;
  firstPicture: Promise<number>;
  nextFrame(): Promise<unknown>;
}
declare const probe: Probe;

function instrument(): void {
  const request = window.requestAnimationFrame.bind(window);
  Object.assign(window, {
    probe: { frames: [], copies: [], lateCopies: [], nextFrame: () => new Promise(request) },
  });
  let waited = 0;
  // eslint-disable-next-line @typescript-eslint/unbound-method
  const { drawImage } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.drawImage = function (...values: unknown[]) {
    const start = performance.now();
    Reflect.apply(drawImage, this, values);
    waited += performance.now() - start;
  };
  const repeat = window.setInterval.bind(window);
  Object.assign(window, {
    setInterval: (callback: () => void, delay: number) =>
      repeat(() => {
        waited = 0;
        callback();
        if (waited > 0) probe.lateCopies.push(waited);
      }, delay),
  });
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      const start = performance.now();
      waited = 0;
      callback(time);
      probe.frames.push(performance.now() - start - waited);
      probe.copies.push(waited);
    });
  const instantiate = WebAssembly.instantiate.bind(WebAssembly);
  Object.assign(WebAssembly, {
    async instantiate(code: WebAssembly.Module, imports: WebAssembly.Imports) {
      const instance = await instantiate(code, imports);
      if (code instanceof WebAssembly.Module)
        probe.memory = Object.values(instance.exports ?? {}).find(
          (value) => value instanceof WebAssembly.Memory,
        );
      return instance;
    },
  });
}

let browser: Promise<Browser> | undefined;

export async function closeBrowser(): Promise<void> {
  await (await browser)?.close();
  browser = undefined;
}

export const browserVersion = async () => (await (browser ??= launchChromium())).version();

/** Opens a page from a file, in a context with no caches, and closes it after `use`. */
export async function inPage<T>(source: string, body: string, use: (page: Page) => Promise<T>): Promise<T> {
  const folder = join(root, "build", "pages");
  const path = join(folder, "page.html");
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    path,
    `<!doctype html><meta charset="utf-8"><script src="${pathToFileURL(source).href}"></script>${body}`,
  );
  const page = await (await (browser ??= launchChromium())).newPage({ viewport: VIEWPORT, locale: "en-US" });
  page.setDefaultTimeout(120_000);
  // tsx wraps functions in a helper of this name, which the page lacks.
  await page.addInitScript(`window.__name = (f) => f; (${String(instrument)})()`);
  await page.goto(pathToFileURL(path).href);
  try {
    return await use(page);
  } finally {
    await page.close();
  }
}

export const control = (page: Page, id: string) => page.locator(`[data-id=${JSON.stringify(id)}]`);

export const allReady = (page: Page) =>
  page.evaluate(() =>
    Promise.all([...document.querySelectorAll<BayesBallElement>("bayes-ball")].map((e) => e.ready)),
  );

/** Waits until a fifth of a second has passed without a frame. */
export async function settle(page: Page): Promise<void> {
  await page.evaluate(async () => {
    for (let seen = -1; seen !== probe.frames.length;) {
      seen = probe.frames.length;
      await new Promise((resolve) => setTimeout(resolve, 200));
      await probe.nextFrame();
    }
  });
}

/** The median frame while the mouse drags from the middle of this control, so that all of the graph is redone. */
export async function framesOfDrag(
  page: Page,
  selector: string,
  moves: number,
): Promise<{ frame: number; copy: number }> {
  await settle(page);
  const box = (await page.locator(selector).first().boundingBox())!;
  const [x, y] =
    selector === ".surface" ? [box.x + 6, box.y + 6] : [box.x + box.width / 2, box.y + box.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 8, y + 8);
  await page.evaluate(() => (probe.frames.length = probe.copies.length = 0));
  for (let move = 1; move <= moves; move++) {
    await page.mouse.move(x + 8 + move, y + 8);
    await page.evaluate(() => probe.nextFrame());
  }
  const { frames, copies } = await page.evaluate(() => ({ frames: probe.frames, copies: probe.copies }));
  await page.mouse.up();
  return { frame: middle(frames), copy: middle(copies) };
}

/** Of Chromium's trace format. Times are in microseconds; `tdur` is the thread's own CPU time. */
interface TraceEvent {
  name: string;
  dur?: number;
  tdur?: number;
  pid: number;
  tid: number;
  args: { name?: string };
}

/** The events of this name on the page's thread, while `action` runs. */
export async function traced(page: Page, wanted: string, action: () => Promise<void>): Promise<TraceEvent[]> {
  const tracer = page.context().browser()!;
  await tracer.startTracing(page, {
    categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"],
  });
  await action();
  const { traceEvents } = JSON.parse(String(await tracer.stopTracing())) as { traceEvents: TraceEvent[] };
  const threads = traceEvents.filter(({ args }) => args.name === "CrRendererMain");
  return traceEvents.filter(
    ({ name, pid, tid }) => name === wanted && threads.some((main) => main.pid === pid && main.tid === tid),
  );
}
