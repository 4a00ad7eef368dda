// What the browser tests share: one Chromium for each test file, pages from files and from loopback servers,
// and ways to look at a widget.
//
//   const page = await openPage(t, `<bayes-ball example="lateness"></bayes-ball>`);
//   await control(page, "player-next").click();
//
// A test fails if its page throws, or logs an error that the test has not listed in `expectErrors`.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { load } from "bayesball";

import { launchChromium } from "./chromium.mjs";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const dist = join(root, "dist");
export const scriptUrl = pathToFileURL(join(dist, "bayesball.js")).href;
export const appUrl = pathToFileURL(join(dist, "index.html")).href;

export const VIEWS = (await load()).views;

const folder = mkdtempSync(join(tmpdir(), "bayesball-test-"));
let files = 0;
let browser;

after(async () => {
  await (await browser)?.close();
  rmSync(folder, { recursive: true });
});

/** Writes a file that lasts until the tests end, and returns its path. */
export function temporaryFile(name, content) {
  const path = join(folder, `${files++}-${name}`);
  writeFileSync(path, content);
  return path;
}

/** A whole document around `body`, with the widget's script. */
export function documentOf(body, { script = scriptUrl, head = "" } = {}) {
  return `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Test</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">${head}
<script src="${script}"></script></head><body>${body}</body></html>`;
}

/** Runs in the page before its own scripts, and counts what a test cannot otherwise see. */
function instrument() {
  const probe = (window.probe = { frames: 0, pending: new Set(), contexts: [], memories: [] });
  const { requestAnimationFrame: request, cancelAnimationFrame: cancel } = window;
  probe.nextFrame = () => new Promise((resolve) => request(resolve));
  window.requestAnimationFrame = (callback) => {
    const id = request((time) => {
      probe.pending.delete(id);
      probe.frames++;
      callback(time);
    });
    probe.pending.add(id);
    return id;
  };
  window.cancelAnimationFrame = (id) => {
    probe.pending.delete(id);
    cancel(id);
  };
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (type, ...rest) {
    if (type === "webgl2" && window.noWebGL) return null;
    const context = getContext.call(this, type, ...rest);
    if (type === "webgl2") probe.contexts.push(context);
    return context;
  };
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...values) => {
    const instance = await instantiate(...values);
    // The decoder that unpacks the module is made from bytes, and is not the widget's memory.
    if (values[0] instanceof WebAssembly.Module)
      probe.memories.push(
        Object.values(instance.exports).find((value) => value instanceof WebAssembly.Memory),
      );
    return instance;
  };
}

/**
 * A blank page that closes with the test. Options are those of Playwright's `newContext`, with reduced motion
 * unless told otherwise, and `webgl: false` and `expectErrors: RegExp`.
 */
export async function newPage(t, { webgl = true, expectErrors, ...options } = {}) {
  const context = await (
    await (browser ??= launchChromium())
  ).newContext({
    viewport: { width: 1100, height: 760 },
    reducedMotion: "reduce",
    locale: "en-US",
    ...options,
  });
  context.setDefaultTimeout(60_000);
  await context.addInitScript(instrument);
  if (!webgl) await context.addInitScript(() => (window.noWebGL = true));
  const errors = [];
  context.on("weberror", (event) => errors.push(event.error().stack));
  context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(
      errors.filter((error) => !expectErrors?.test(error)),
      [],
    );
  });
  return context.newPage();
}

/** Waits until every widget of a page or a frame is ready. */
export function ready(page) {
  return page.evaluate(async () => {
    await customElements.whenDefined("bayes-ball");
    await Promise.all([...document.querySelectorAll("bayes-ball")].map((element) => element.ready));
  });
}

export async function openUrl(t, url, options) {
  const page = await newPage(t, options);
  await page.goto(url);
  await ready(page);
  return page;
}

export const fileUrl = (html) => pathToFileURL(temporaryFile("page.html", html)).href;

/** Opens a page with this body from file://. */
export const openPage = (t, body, options) => openUrl(t, fileUrl(documentOf(body)), options);

/** Opens the full app from file://, on its home screen. */
export const openApp = (t, options) => openUrl(t, appUrl, options);

/** Opens the full app, and goes from its home screen to a view. */
export async function openView(t, view, options) {
  const page = await openApp(t, options);
  await goToView(page, view);
  return page;
}

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/**
 * Serves on a free loopback port until the test ends, and returns the origin. `routes` maps a path to a body or
 * to { body, headers }. Any other path under `base` is a file of dist/.
 */
export async function serve(t, routes = {}, base = "/") {
  const server = createServer(({ url }, response) => {
    const path = new URL(url, "http://127.0.0.1").pathname;
    const file = path.startsWith(base) && join(dist, path.slice(base.length) || "index.html");
    const route = routes[path] ?? (file && existsSync(file) ? readFileSync(file) : undefined);
    const type = TYPES[extname(path) || ".html"] ?? "text/plain";
    response.writeHead(route === undefined ? 404 : 200, { "content-type": type, ...route?.headers });
    response.end(route?.body ?? route);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

/** The control with this id, in a page or in one widget's locator. */
export const control = (scope, id) => scope.locator(`[data-id=${JSON.stringify(id)}]`);
export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const widget = (page, index = 0) => page.locator("bayes-ball").nth(index);

/** Presses the controls with these ids, one after another. */
export async function click(scope, ...ids) {
  for (const id of ids) await control(scope, id).click();
}

/** Through the browser's own handling of a drag, which alone can carry a folder. */
export async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", {
      type,
      x: 500,
      y: 400,
      data: { items: [], files, dragOperationsMask: 1 },
    });
}

export async function downloaded(page, ...ids) {
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, ...ids)]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

export async function choose(page, id, path) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), click(page, id)]);
  await chooser.setFiles(path);
}

/** Types into a field, and presses Enter. */
export async function fill(page, id, text) {
  await control(page, id).fill(text);
  await control(page, id).press("Enter");
}

/** Presses one of the header's buttons, which a narrower screen has in its last menu. */
export async function command(scope, id) {
  await click(scope, ...((await control(scope, id).count()) > 0 ? [id] : ["menu-more", `${id}-item`]));
}

const CHAPTERS = {
  factorize: "graphs",
  separate: "independence",
  marginalize: "inference",
  beliefs: "inference",
  "most-probable": "inference",
  messages: "inference",
  sample: "sampling",
  time: "sampling",
  intervene: "causes",
  adjust: "causes",
  identify: "causes",
  counterfactual: "causes",
  fit: "learning",
  structure: "learning",
  data: "learning",
};

/** Goes to a view by the home screen or the header, whichever way the screen has room for. */
export async function goToView(scope, view) {
  const chapter = CHAPTERS[view];
  const pressed = async (id) => (await control(scope, id).count()) > 0 && (await click(scope, id), true);
  if (await pressed(chapter ? `home-view-${view}` : `home-${view}`)) return;
  if (await pressed(`view-${view}`)) return;
  await click(scope, "menu-chapters");
  if (chapter) await click(scope, `chapter-${chapter}-item`);
  if (!(await pressed(`view-${view}-item`))) await click(scope, `view-${view}`);
}

/** What the live region says: a notice or an error if there is one, else the step's sentence. */
export const sentence = (scope) => scope.getByRole("status").first().textContent();

/** Waits until the live region or the text version has `text`, a string or a pattern. */
export const shows = (scope, text) =>
  scope.locator(".spoken", { hasText: text }).first().waitFor({ state: "attached" });

/** The id of the control with the focus; "" if the widget itself has it, and null if it is outside. */
export const focused = (element) =>
  element.evaluate(({ shadowRoot: { activeElement } }) => activeElement && (activeElement.dataset.id ?? ""));

/** Presses a key until the focus is on this control. */
export async function pressUntil(element, key, id) {
  for (let presses = 0; (await focused(element)) !== id; presses++) {
    assert.ok(presses < 40, `${key} never reaches ${id}`);
    await element.page().keyboard.press(key);
  }
}

export const stepOf = (element) => element.evaluate(({ step }) => step);
export const seekEnd = (element) =>
  element.evaluate((element) => void (element.step = element.stepCount - 1));

/** Waits until no widget has asked for a frame for a few of the display's. */
export function settle(page) {
  return page.evaluate(async () => {
    for (let quiet = 0; quiet < 3; quiet = probe.pending.size === 0 ? quiet + 1 : 0) await probe.nextFrame();
  });
}

/** Stops the clock that moves are timed by, until `advance`. While a move is held, `settle` would wait for ever. */
export function holdClock(page) {
  return page.evaluate(() => {
    probe.now = performance.now();
    performance.now = () => probe.now;
  });
}

/** Puts the held clock forward, and waits for a frame at the new time. */
export function advance(page, milliseconds) {
  return page.evaluate(async (milliseconds) => {
    probe.now += milliseconds;
    for (let frames = 0; frames < 3; frames++) await probe.nextFrame();
  }, milliseconds);
}

/** A widget's canvas: its size, the number of colours in it, and a hash of its pixels. */
export function pictureOf(element) {
  return element.evaluate(({ shadowRoot }) => {
    const canvas = shadowRoot.querySelector("canvas");
    const { width, height } = canvas;
    if (width === 0) return { width, height, colours: 0, hash: 0 };
    const copy = new OffscreenCanvas(width, height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const pixels = new Uint32Array(copy.getImageData(0, 0, width, height).data.buffer);
    const hash = pixels.reduce((sum, pixel) => (Math.imul(sum, 31) + pixel) | 0, 0);
    return { width, height, colours: new Set(pixels).size, hash };
  });
}

/** The colour on the first widget's canvas at this point of the window, as "red,green,blue". */
export function colourAt(page, point) {
  return widget(page).evaluate(({ shadowRoot }, { x, y }) => {
    const canvas = shadowRoot.querySelector("canvas");
    const { left, top } = canvas.getBoundingClientRect();
    const copy = new OffscreenCanvas(1, 1).getContext("2d");
    copy.drawImage(
      canvas,
      -Math.floor((x - left) * devicePixelRatio),
      -Math.floor((y - top) * devicePixelRatio),
    );
    return copy.getImageData(0, 0, 1, 1).data.slice(0, 3).join();
  }, point);
}

/** Antialiased text and lines make hundreds of colours; a blank canvas has one. */
export async function assertDrawn(element) {
  const { colours } = await pictureOf(element);
  assert.ok(colours > 100, `the picture has only ${colours} colours`);
}

export async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Each rule of axe-core that the page breaks, with the places. */
export async function axeViolations(page) {
  if (!(await page.evaluate(() => "axe" in window))) {
    await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
  }
  const { violations } = await page.evaluate(() => axe.run({ resultTypes: ["violations"] }));
  return violations.map(
    ({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html.slice(0, 160)).join(" | ")}`,
  );
}

/** Bishop's five-node graph, as an element's text. */
export const FIVE_NODES = "a -> e <- f -> b\ne -> c";

/** A chain of `length` nodes, as a model's text: long enough, it gets the tools of a large graph. */
export const chain = (length, name = "v") => Array.from({ length }, (_, i) => `${name}${i}`).join(" -> ");

/** Presses Next until the last step, and returns every step's sentence. */
export async function stepThrough(element, next = control(element, "player-next")) {
  const sentences = [await sentence(element)];
  for (let left = await element.evaluate((e) => e.stepCount - 1 - e.step); left > 0; left--) {
    await next.click();
    sentences.push(await sentence(element));
  }
  return sentences;
}

/** Sets attributes as a page's script would; null removes one. */
export function setAttributes(element, attributes) {
  return element.evaluate((element, attributes) => {
    for (const [name, value] of Object.entries(attributes)) {
      if (value === null) element.removeAttribute(name);
      else element.setAttribute(name, value);
    }
  }, attributes);
}

/** The names of the nodes that can be clicked, sorted. */
export const nodesOf = (element) =>
  element
    .locator("[data-id^='node-']:not([aria-pressed])")
    .evaluateAll((nodes) => nodes.map(({ dataset }) => dataset.id.slice("node-".length)).sort());

/** Moves fingers from their `from` points to their `to` points, through the browser's own gesture handling. */
export async function swipe(page, ...fingers) {
  const session = await page.context().newCDPSession(page);
  const at = (part) =>
    fingers.map(({ from, to }, id) => ({
      id,
      x: from.x + (to.x - from.x) * part,
      y: from.y + (to.y - from.y) * part,
    }));
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  // The last move goes nowhere, so that the page does not glide on.
  for (const part of [0.25, 0.5, 0.75, 1, 1]) {
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(part) });
    await page.evaluate(() => probe.nextFrame());
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await session.detach();
}

export async function drag(page, from, by) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(from.x + by.x, from.y + by.y, { steps: 3 });
  await page.mouse.up();
  await settle(page);
}

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
