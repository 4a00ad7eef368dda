// The widget's budgets, measured in Chromium on what is in dist/:
//   npm run build && npx tsx tests/bench/widget.ts
// WebGL is drawn in software, so the time spent waiting for a frame's pixels is reported apart from the rest.

import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";

import type { Page } from "playwright-core";

import type { BayesBallElement } from "../../shell/element/element.ts";
import { cache, dist, root } from "../../tools/paths.js";
import { run } from "../../tools/process.js";
import { buildSystem, wasmCompiler } from "../../tools/toolchain.js";
import { launchChromium } from "../browser/chromium.mjs";

const STARTS = 9;
const VIEWPORT = { width: 1280, height: 750 };
const folder = join(root, "build", "empty_imgui");
const networks = join(root, "../shared/corpus/networks");
const script = join(dist, "bayesball.js");

/** What `instrument` leaves in the page. */
declare const probe: {
  /** For each animation frame, the milliseconds in its callback, less those spent waiting for pixels. */
  frames: number[];
  copies: number[];
  memory?: WebAssembly.Memory;
  firstPicture: Promise<number>;
  longestStall: number;
  nextFrame(): Promise<unknown>;
};

function instrument(): void {
  const request = window.requestAnimationFrame.bind(window);
  Object.assign(window, { probe: { frames: [], copies: [], nextFrame: () => new Promise(request) } });
  let waited = 0;
  // eslint-disable-next-line @typescript-eslint/unbound-method
  const { drawImage } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.drawImage = function (...values: unknown[]) {
    const start = performance.now();
    Reflect.apply(drawImage, this, values);
    waited += performance.now() - start;
  };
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
      probe.memory = Object.values(instance.exports ?? {}).find(
        (value) => value instanceof WebAssembly.Memory,
      );
      return instance;
    },
  });
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];
const ms = (time: number) => `${time.toFixed(time < 20 ? 2 : 0)} ms`;
const gzipped = (path: string) => gzipSync(readFileSync(path), { level: 9 }).length / 1000;

function report(measure: string, result: string, budget = "", met = true): void {
  console.log(`| ${measure} | ${result} | ${budget}${met ? "" : " (MISSED)"} |`);
  if (!met) process.exitCode = 1;
}

async function buildEmptyPage(): Promise<string> {
  const output = join(folder, "empty_imgui.js");
  if (existsSync(output)) return output;
  const [{ options, env }, { cmake, generator }] = [await wasmCompiler(), await buildSystem()];
  const source = join(root, "tests/bench/empty_imgui");
  await run(cmake, ["-S", source, "-B", folder, `-DBAYESBALL_CACHE=${cache}`, ...generator, ...options], env);
  await run(cmake, ["--build", folder], env);
  return output;
}

const emptyScript = await buildEmptyPage();
const browser = await launchChromium();

/** Opens a page from a file, in a context with no caches, and closes it after `use`. */
async function inPage<T>(source: string, body: string, use: (page: Page) => Promise<T>): Promise<T> {
  const path = join(folder, "page.html");
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    path,
    `<!doctype html><meta charset="utf-8"><script src="${pathToFileURL(source).href}"></script>${body}`,
  );
  const page = await browser.newPage({ viewport: VIEWPORT, locale: "en-US" });
  page.setDefaultTimeout(300_000);
  // tsx wraps functions in a helper of this name, which the page lacks.
  await page.addInitScript(`window.__name = (f) => f; (${String(instrument)})()`);
  await page.goto(pathToFileURL(path).href);
  try {
    return await use(page);
  } finally {
    await page.close();
  }
}

const allReady = (page: Page) =>
  page.evaluate(() =>
    Promise.all([...document.querySelectorAll<BayesBallElement>("bayes-ball")].map((e) => e.ready)),
  );

/** Waits until a third of a second has passed without a frame. */
async function settle(page: Page): Promise<void> {
  await page.evaluate(async () => {
    for (let seen = -1; seen !== probe.frames.length;) {
      seen = probe.frames.length;
      await new Promise((resolve) => setTimeout(resolve, 300));
      await probe.nextFrame();
    }
  });
}

/** From the start of navigation until the first frame's pixels can be read back. */
async function firstPicture(): Promise<void> {
  const timed = (drawn: string, canvas: string) => `<script>probe.firstPicture = ${drawn}.then(() => {
    const copy = document.createElement("canvas").getContext("2d");
    copy.drawImage(${canvas}, 0, 0);
    if (copy.getImageData(50, 50, 1, 1).data[3] === 0) throw new Error("Nothing was drawn.");
    return performance.now();
  })</script>`;
  const empty = `<canvas id="c" width="${VIEWPORT.width}" height="${VIEWPORT.height}"></canvas>${timed("drawEmptyPage()", "c")}`;
  const app = `<bayes-ball id="b" full></bayes-ball>${timed("b.ready", 'b.shadowRoot.querySelector("canvas")')}`;
  const read = (page: Page) => page.evaluate(() => probe.firstPicture);
  const [theirs, ours]: number[][] = [[], []];
  for (let start = 0; start < STARTS; start++) {
    theirs.push(await inPage(emptyScript, empty, read));
    ours.push(await inPage(script, app, read));
  }
  const ratio = median(ours) / median(theirs);
  report(
    "First picture",
    `${ms(median(ours))}; empty page ${ms(median(theirs))}; ${ratio.toFixed(2)}×`,
    "1.5×",
    ratio <= 1.5,
  );
}

async function twentyWidgets(examples: string[]): Promise<void> {
  const views = ["factorize", "marginalize", "separate", "beliefs"];
  const widget = (i: number) =>
    `<bayes-ball example="${examples[i % examples.length]}" view="${views[i % 4]}"></bayes-ball>`;
  await inPage(script, Array.from({ length: 20 }, (_, i) => widget(i)).join(""), async (page) => {
    await allReady(page);
    for (const element of await page.locator("bayes-ball").all()) {
      await element.evaluate((e: BayesBallElement) => {
        e.scrollIntoView();
        e.step = e.stepCount - 1;
      });
      await settle(page);
    }
    const megabytes = await page.evaluate(() => probe.memory!.buffer.byteLength / 1e6);
    report("WebAssembly memory, twenty widgets", `${megabytes.toFixed(0)} MB`, "150 MB", megabytes <= 150);
    const before = await page.evaluate(() => probe.frames.length);
    await page.waitForTimeout(3000);
    const idle = (await page.evaluate(() => probe.frames.length)) - before;
    report("Frames in three idle seconds", String(idle), "0", idle === 0);
  });
}

/** The median frame while the mouse drags from the middle of this control, so that all of the graph is redone. */
async function framesOfDrag(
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
  return { frame: median(frames), copy: median(copies) };
}

async function framesOnExamples(examples: string[]): Promise<void> {
  const results: { name: string; frame: number; copy: number }[] = [];
  await inPage(script, "<bayes-ball full></bayes-ball>", async (page) => {
    await allReady(page);
    for (const example of examples) {
      for (const view of ["factorize", "marginalize", "separate"]) {
        await page.locator("bayes-ball").evaluate(
          (element: BayesBallElement, attributes) => {
            for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
            element.step = element.stepCount >> 1;
          },
          { example, view },
        );
        results.push({
          name: `${example}, ${view}`,
          ...(await framesOfDrag(page, "[data-id^='node-']", 11)),
        });
      }
    }
  });
  const worst = results.reduce((a, b) => (a.frame >= b.frame ? a : b));
  const typical = median(results.map(({ frame }) => frame));
  report(
    "CPU for a frame, dragging a node of an example",
    `${ms(typical)}; worst ${ms(worst.frame)} (${worst.name})`,
    "2 ms",
    worst.frame < 2,
  );
  report("Waiting for software WebGL, a frame", ms(median(results.map(({ copy }) => copy))));
}

/** Opens a file as the picker would, and reports the longest time for which a timer could not run. */
async function openLarge(page: Page, path: string): Promise<void> {
  await allReady(page);
  await settle(page);
  const before = await page.locator(".scene").textContent();
  await page.evaluate(() => {
    let last = performance.now();
    probe.longestStall = 0;
    setInterval(() => {
      probe.longestStall = Math.max(probe.longestStall, performance.now() - last);
      last = performance.now();
    }, 4);
  });
  await page.locator("input[type=file]").setInputFiles(path);
  const scene = await page.locator(".scene").elementHandle();
  await page.waitForFunction(([element, text]) => element?.textContent !== text, [scene, before] as const, {
    polling: 100,
  });
  await settle(page);
  const stall = await page.evaluate(() => probe.longestStall);
  const bytes = readFileSync(path);
  const megabytes = (path.endsWith(".gz") ? gunzipSync(bytes) : bytes).length / 1e6;
  report(
    `Longest stall, opening ${basename(path)} (${megabytes.toFixed(1)} MB)`,
    ms(stall),
    "100 ms",
    stall <= 100,
  );
}

async function largeNetworks(): Promise<void> {
  const app = '<bayes-ball full view="beliefs"></bayes-ball>';
  for (const name of ["pigs.bif", "pathfinder.bif.gz", "diabetes.bif.gz"]) {
    await inPage(script, app, (page) => openLarge(page, join(networks, name)));
  }
  await inPage(script, '<bayes-ball full view="separate"></bayes-ball>', async (page) => {
    await openLarge(page, join(networks, "link.bif"));
    const { frame } = await framesOfDrag(page, ".surface", 41);
    report("CPU for a frame, panning link (724 nodes)", ms(frame), "8 ms", frame < 8);
  });
}

try {
  const examples = readdirSync(join(root, "content/examples")).map((name) => name.replace(/\..*/, ""));
  console.log(
    `Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}, ${VIEWPORT.width} × ${VIEWPORT.height} pixels\n`,
  );
  console.log("| Measure | Result | Budget |\n|---|---|---|");
  const size = gzipped(script);
  report(
    "Script, gzipped",
    `${size.toFixed(0)} kB; empty page ${gzipped(emptyScript).toFixed(0)} kB`,
    "600 kB",
    size <= 600,
  );
  await firstPicture();
  await twentyWidgets(examples);
  await framesOnExamples(examples);
  if (existsSync(networks)) await largeNetworks();
  else console.error(`Large networks skipped: there is no ${networks}.`);
} finally {
  await browser.close();
}
