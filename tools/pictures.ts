// npm run pictures [-- NAME ...]: takes the manual's pictures, and the README's recording, from the app in dist/.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import type { Page } from "playwright-core";
import sharp from "sharp";

import type { BayesBallElement } from "../shell/element/element.ts";
import { homework, middling, perfect, poor } from "../tests/api/hand-ins.mjs";
import { launchChromium } from "../tests/browser/chromium.mjs";
import { dist, root } from "./paths.js";

interface Shot {
  attributes: Record<string, string>;
  /** The ids of the controls to press. */
  presses?: string[];
  /** Opened before that. */
  files?: string[];
  /** A CSV file's text, likewise. */
  table?: string;
}

/** Made-up files of answers. */
const CLASS = [perfect, perfect, middling, middling, middling, poor, poor].flatMap((answer, group) =>
  [1, 2, 3].map((member) => answer(`s${group}${member}`)),
);

/** Made-up rows, with an identifier, a measurement, two spellings and gaps. */
const PATIENTS = Array.from({ length: 240 }, (_, i) => {
  const age = 18 + ((i * 37) % 31) + ((i * i) % 37);
  const smokes = i % 4 === 0 ? "yes" : i === 7 ? "No" : "no";
  return [
    `p${i + 1}`,
    i % 19 === 5 ? "" : age,
    smokes,
    (age > 55 && i % 3 > 0) || i % 8 === 0 ? "yes" : "no",
  ];
}).reduce((text, row) => `${text}\n${row.join()}`, "id,age,smokes,cough");

const SHOTS: Record<string, Shot> = {
  start: { attributes: {} },
  factorize: { attributes: { view: "factorize", step: "6" } },
  filter: { attributes: { view: "filter", step: "8" } },
  gaussian: { attributes: { example: "gaussian", view: "gaussian", step: "last" } },
  separate: { attributes: { example: "bishop", view: "separate", step: "2" } },
  proofs: { attributes: { example: "bishop", view: "proofs", step: "last" } },
  screenshot: { attributes: { view: "marginalize", step: "3" } },
  beliefs: { attributes: { example: "burglary", view: "beliefs", evidence: "J=yes, M=yes" } },
  "most-probable": { attributes: { example: "burglary", view: "most-probable", step: "12" } },
  messages: { attributes: { example: "burglary", view: "messages", step: "6" } },
  sample: { attributes: { example: "sprinkler", view: "sample", step: "4" } },
  time: { attributes: { example: "umbrella-world", view: "time", task: "viterbi", step: "last" } },
  intervene: { attributes: { example: "kidney-stones", view: "intervene", step: "last" } },
  adjust: { attributes: { example: "controls", view: "adjust", given: "A, C", step: "last" } },
  identify: { attributes: { example: "front-door", view: "identify", step: "4" } },
  counterfactual: { attributes: { example: "firing-squad", view: "counterfactual", step: "last" } },
  data: { attributes: {}, table: PATIENTS, presses: ["column-1"] },
  fit: { attributes: { example: "lateness", view: "fit", method: "prior", step: "5" } },
  structure: { attributes: { example: "asia", view: "structure", step: "3" } },
  present: { attributes: { example: "asia", view: "marginalize", step: "2", present: "" } },
  editor: { attributes: { example: "sprinkler" }, presses: ["app-edit", "node-W"] },
  practice: {
    attributes: { view: "practice", kinds: "separation", seed: "a", count: "4" },
    presses: ["answer-yes"],
  },
  build: { attributes: {}, presses: ["home-instructors", "teach-sample-01-screening", "build-item-1b"] },
  marks: { attributes: {}, files: [homework, ...CLASS] },
  set: { attributes: { view: "practice" }, presses: ["page-set"] },
};

const VIEWPORT = { width: 1280, height: 720 };
/** Milliseconds. */
const FRAME = 50;
const MOVE = 600;
const PAUSE = 1700;

declare global {
  interface Window {
    clock: number;
  }
}

const browser = await launchChromium();
const pathOf = (name: string) => join(root, "docs", "pictures", name);

/** The app, under a clock that stands still, so that a slow machine records the same frames. */
async function open(attributes: Record<string, string>): Promise<Page> {
  const page = await browser.newPage({ viewport: VIEWPORT, locale: "en-US", colorScheme: "light" });
  await page.addInitScript("window.clock = 0; performance.now = () => (window.clock += 0.001);");
  await page.goto(pathToFileURL(join(dist, "index.html")).href);
  await page.locator("bayes-ball").evaluate(async (element: BayesBallElement, entries) => {
    await element.ready;
    for (const [name, value] of entries) element.setAttribute(name, value);
  }, Object.entries(attributes));
  return page;
}

const press = (page: Page, id: string) => page.locator(`[data-id="${id}"]`).dispatchEvent("click");

async function pictureAfter(page: Page, milliseconds: number): Promise<Buffer> {
  await page.evaluate((passed) => (window.clock += passed), milliseconds);
  await page.waitForTimeout(250); // For the pixels, which without a GPU come some frames later.
  return page.screenshot();
}

async function takePicture(name: string, { attributes, presses = [], files, table }: Shot): Promise<void> {
  const page = await open(attributes);
  if (files) {
    const named = files.map((text, i) => ({
      name: `${i}.txt`,
      mimeType: "text/plain",
      buffer: Buffer.from(text),
    }));
    await page.locator("input[type=file]").first().setInputFiles(named);
    await page.locator('[data-id="marks-download"]').waitFor();
  }
  if (table) {
    const file = { name: "patients.csv", mimeType: "text/csv", buffer: Buffer.from(table) };
    await page.locator("input[type=file]").first().setInputFiles(file);
  }
  for (const id of presses) await press(page, id);
  await sharp(await pictureAfter(page, PAUSE))
    .png({ palette: true, dither: 0 })
    .toFile(pathOf(`${name}.png`));
  await page.close();
}

/** The first variable is summed out of the lateness model, and then the ball rolls. */
async function record(): Promise<void> {
  const page = await open({ view: "marginalize" });
  const frames: Buffer[] = [];
  const delay: number[] = [];
  const hold = async () => {
    frames.push(await pictureAfter(page, PAUSE));
    delay.push(PAUSE);
  };
  const step = async (count: number) => {
    await hold();
    for (; count > 0; count--) {
      await press(page, "player-next");
      // At half speed, since a recording cannot be stepped through.
      for (let time = FRAME / 2; time < MOVE; time += FRAME / 2) {
        frames.push(await pictureAfter(page, FRAME / 2));
        delay.push(FRAME);
      }
      await hold();
    }
  };
  await step(4);
  await press(page, "menu-chapters");
  await press(page, "chapter-independence-item");
  await step(2);
  await sharp(frames, { join: { animated: true } })
    .gif({ delay, dither: 0, colours: 96, interFrameMaxError: 2 })
    .toFile(pathOf("recording.gif"));
}

const names = process.argv.slice(2);
const wanted = (name: string) => names.length === 0 || names.includes(name);
try {
  for (const [name, shot] of Object.entries(SHOTS)) if (wanted(name)) await takePicture(name, shot);
  if (wanted("recording")) await record();
} finally {
  await browser.close();
}
