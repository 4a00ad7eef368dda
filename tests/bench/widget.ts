// The widget's budgets, measured in Chromium on what is in dist/.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import type { Page } from "playwright-core";

import type { BayesBallElement } from "../../shell/element/element.ts";
import { cache, root } from "../../tools/paths.js";
import { announce } from "../../tools/process.js";
import { buildSystem, wasmCompiler } from "../../tools/toolchain.js";
import {
  allReady,
  browserVersion,
  framesOfDrag,
  inPage,
  type Probe,
  script,
  settle,
  VIEWPORT,
} from "./browser.js";
import { figure, middle, printTable, ratio, verdict } from "./measure.js";

declare const probe: Probe;

const STARTS = 7;
const examples = readdirSync(join(root, "content/examples")).map((name) => name.replace(/\..*/, ""));

type Row = [measure: string, result: string, budget: string];

async function buildEmptyPage(): Promise<string> {
  announce("Building the empty Dear ImGui page");
  const [{ options, env }, { cmake, generator }] = [await wasmCompiler(), await buildSystem()];
  const [source, folder] = [join(root, "tests/bench/empty_imgui"), join(root, "build", "empty_imgui")];
  const configure = ["-S", source, "-B", folder, `-DBAYESBALL_CACHE=${cache}`, ...generator, ...options];
  for (const args of [configure, ["--build", folder]])
    execFileSync(cmake, args, { env: { ...process.env, ...env }, stdio: ["ignore", 2, 2] });
  return join(folder, "empty_imgui.js");
}

function size(emptyScript: string): Row {
  const [ours, theirs] = [script, emptyScript].map(
    (path) => gzipSync(readFileSync(path), { level: 9 }).length / 1000,
  );
  return [
    "Script, gzipped",
    `${figure(ours)} kB; empty page ${figure(theirs)} kB`,
    verdict("1,100 kB", ours <= 1100),
  ];
}

/** From the start of navigation until the first frame's pixels can be read back. */
async function firstPicture(emptyScript: string): Promise<Row> {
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
  const times = middle(ours) / middle(theirs);
  return [
    "First picture",
    `${figure(middle(ours))} ms; empty page ${figure(middle(theirs))} ms; ${ratio(times)}`,
    verdict("1.5×", times <= 1.5),
  ];
}

function twentyWidgets(): Promise<Row[]> {
  const views = ["factorize", "marginalize", "separate", "beliefs"];
  const widget = (i: number) =>
    `<bayes-ball example="${examples[i % examples.length]}" view="${views[i % 4]}"></bayes-ball>`;
  return inPage(script, Array.from({ length: 20 }, (_, i) => widget(i)).join(""), async (page) => {
    await allReady(page);
    for (const element of await page.locator("bayes-ball").all()) {
      await element.evaluate((e: BayesBallElement) => {
        e.scrollIntoView();
        e.step = e.stepCount - 1;
      });
      await settle(page);
    }
    const megabytes = await page.evaluate(() => probe.memory!.buffer.byteLength / 1e6);
    const before = await page.evaluate(() => probe.frames.length);
    await page.waitForTimeout(3000);
    const idle = (await page.evaluate(() => probe.frames.length)) - before;
    return [
      ["WebAssembly memory, twenty widgets", `${figure(megabytes)} MB`, verdict("150 MB", megabytes <= 150)],
      ["Their frames in three idle seconds", String(idle), verdict("0", idle === 0)],
    ];
  });
}

async function framesOnExamples(): Promise<Row[]> {
  const results: { name: string; frame: number; copy: number }[] = [];
  await inPage(script, '<bayes-ball full view="factorize"></bayes-ball>', async (page) => {
    await allReady(page);
    for (const [index, example] of examples.entries()) {
      const view = ["marginalize", "separate", "factorize"][index % 3];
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
  });
  const worst = results.reduce((a, b) => (a.frame >= b.frame ? a : b));
  const typical = middle(results.map(({ frame }) => frame));
  return [
    [
      "A frame while dragging a node of an example",
      `${figure(typical)} ms; worst ${figure(worst.frame)} ms (${worst.name})`,
      verdict("2 ms", worst.frame < 2),
    ],
    ["Then waiting for software WebGL", `${figure(middle(results.map(({ copy }) => copy)))} ms`, ""],
  ];
}

export async function budgets(): Promise<void> {
  const emptyScript = await buildEmptyPage();
  announce("The widget's budgets");
  printTable(
    `The widget, in Chromium ${await browserVersion()}`,
    ["Measure", "Result", "Budget"],
    [
      size(emptyScript),
      await firstPicture(emptyScript),
      ...(await twentyWidgets()),
      ...(await framesOnExamples()),
    ],
  );
}
