// The element's attributes, properties and events, and its life in a page.

import assert from "node:assert/strict";
import test from "node:test";

import { launchChromium } from "./chromium.mjs";
import {
  appUrl,
  assertDrawn,
  button,
  control,
  documentOf,
  fileUrl,
  FIVE_NODES,
  newPage,
  nodesOf,
  openPage,
  pictureOf,
  ready,
  scriptUrl,
  seekEnd,
  sentence,
  setAttributes,
  settle,
  stepOf,
  widget,
} from "./support.mjs";

const SEPARATE = `<bayes-ball view="separate" from="a" to="b" given="c">${FIVE_NODES}</bayes-ball>`;

test("several widgets draw from file://, stay independent, and then ask for no frames", async (t) => {
  const page = await newPage(t, { viewport: { width: 900, height: 1400 }, reducedMotion: "no-preference" });
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  const url = fileUrl(
    documentOf(`${SEPARATE}<bayes-ball example="lateness" view="marginalize" lang="ko"></bayes-ball>`),
  );
  await page.goto(url);
  await ready(page);
  const [first, second] = [widget(page, 0), widget(page, 1)];
  await assertDrawn(first);
  await assertDrawn(second);
  assert.match(await sentence(second), /[가-힣]/);

  const before = await pictureOf(second);
  await button(first, "Next").click();
  await button(first, "Next").click();
  await settle(page);
  assert.deepEqual([await stepOf(first), await stepOf(second)], [2, 0]);
  assert.deepEqual(await pictureOf(second), before);

  const frames = await page.evaluate(() => probe.frames);
  await page.waitForTimeout(600);
  assert.equal(await page.evaluate(() => probe.frames), frames);
  assert.deepEqual(requests, [url, scriptUrl]);
});

test("attributes and text take effect when they change", async (t) => {
  const page = await openPage(t, SEPARATE);
  const element = widget(page);
  await seekEnd(element);
  assert.match(await sentence(element), /not guarantee/i);
  await setAttributes(element, { given: "f" });
  await seekEnd(element);
  assert.doesNotMatch(await sentence(element), /not guarantee/i);

  await setAttributes(element, { step: "1" });
  assert.equal(await stepOf(element), 1);
  await setAttributes(element, { class: "note", "data-week": "3", style: "margin: 1em" });
  assert.equal(await stepOf(element), 1);

  const light = await pictureOf(element);
  await setAttributes(element, { theme: "dark" });
  assert.notEqual((await pictureOf(element)).hash, light.hash);
  await setAttributes(element, { lang: "ko" });
  assert.match(await sentence(element), /[가-힣]/);
  assert.equal(await element.locator(".frame").getAttribute("lang"), "ko");

  await setAttributes(element, { lock: "step" });
  assert.equal(await control(element, "player-next").getAttribute("aria-disabled"), "true");
  await setAttributes(element, { controls: "panels" });
  assert.equal(await control(element, "player-next").count(), 0);

  await element.evaluate((e) => (e.textContent = "a -> f -> b"));
  assert.deepEqual(await nodesOf(element), ["a", "b", "f"]);
});

test("step is writable, also before the element is ready, and every change fires one event", async (t) => {
  const page = await openPage(t, "");
  const result = await page.evaluate(async () => {
    const element = document.createElement("bayes-ball");
    element.step = 2;
    document.body.append(element);
    await element.ready;
    const first = element.step;
    const seen = [];
    document.addEventListener("step", ({ detail }) => seen.push(detail));
    element.step = 3;
    element.step = 3;
    element.step = 1e12;
    element.step = -1;
    const count = element.stepCount;
    element.setAttribute("example", "asia");
    return { first, seen: seen.slice(), count, changed: element.stepCount !== count };
  });
  const { count } = result;
  const seen = [3, count - 1, 0].map((step) => ({ step, count }));
  assert.deepEqual(result, { first: 2, seen, count, changed: true });
});

test("the language comes from the nearest ancestor, and in the full app from the browser", async (t) => {
  const page = await openPage(
    t,
    `<div lang="ko-KR"><bayes-ball></bayes-ball></div><bayes-ball></bayes-ball>`,
    {
      locale: "ko-KR",
    },
  );
  assert.match(await sentence(widget(page, 0)), /[가-힣]/);
  assert.doesNotMatch(await sentence(widget(page, 1)), /[가-힣]/);
  await page.goto(appUrl);
  await ready(page);
  assert.match(await sentence(page), /[가-힣]/);
});

test("a bad model shows its error in its own box, counted without the page's indentation", async (t) => {
  const page = await openPage(t, `<bayes-ball>\n      a -> b\n      b -> ?\n    </bayes-ball>${SEPARATE}`);
  assert.match(await sentence(widget(page, 0)), /^Line 2, column 6/);
  await assertDrawn(widget(page, 0));
  assert.equal((await nodesOf(widget(page, 1))).length, 5);
});

test("a model survives an editor's paragraphs and line breaks", async (t) => {
  const page = await openPage(t, "<bayes-ball><p>a&nbsp;-&gt; b<br>c -&gt; d</p><p>e</p></bayes-ball>");
  assert.deepEqual(await nodesOf(widget(page)), ["a", "b", "c", "d", "e"]);
});

test("it fits its container, keeps its height while stepping, and yields to the page's CSS", async (t) => {
  const page = await openPage(
    t,
    `<div id="box" style="width: 800px"><bayes-ball view="marginalize"></bayes-ball></div>`,
  );
  const element = widget(page);
  const heights = await element.evaluate((e) =>
    Array.from({ length: e.stepCount }, (_, step) => ((e.step = step), e.offsetHeight)),
  );
  assert.equal(new Set(heights).size, 1);

  const sizeAfter = async (boxStyle, attributes) => {
    await page.evaluate((style) => (box.style = style), boxStyle);
    await setAttributes(element, attributes);
    await settle(page);
    const { width, height } = await pictureOf(element);
    return [width, height];
  };
  assert.deepEqual(await sizeAfter("width: 400px", { height: "500" }), [400, 500]);
  assert.deepEqual(await sizeAfter("width: 600px; display: flex", { style: "height: 450px" }), [600, 450]);
  assert.deepEqual(await sizeAfter("width: 900px; height: 520px", { style: null, full: "" }), [900, 520]);
  await sizeAfter("display: none", {});
  assert.deepEqual(await sizeAfter("width: 700px; height: 480px", {}), [700, 480]);
});

test("twenty widgets share one module and one context, and each draws when scrolled to", async (t) => {
  const page = await openPage(t, SEPARATE.repeat(20));
  const last = widget(page, 19);
  assert.equal((await pictureOf(last)).width, 0, "far from the viewport nothing is drawn");
  await seekEnd(last);
  assert.match(await sentence(last), /not guarantee/i);
  for (const element of await page.locator("bayes-ball").all()) {
    await element.evaluate((e) => e.scrollIntoView());
    await settle(page);
    await assertDrawn(element);
  }
  assert.deepEqual(await page.evaluate(() => [probe.memories.length, probe.contexts.length]), [1, 1]);
  assert.ok(await page.evaluate(() => probe.memories[0].buffer.byteLength < 150e6));
});

test("a lost WebGL context costs no picture, and is replaced", async (t) => {
  const page = await openPage(t, SEPARATE);
  const element = widget(page);
  const goTo = async (step) => {
    await element.evaluate((e, step) => (e.step = step), step);
    return pictureOf(element);
  };
  const [second, first] = [await goTo(1), await goTo(0)];
  for (let loss = 0; loss < 2; loss++) {
    await page.evaluate(() => probe.contexts.at(-1).getExtension("WEBGL_lose_context").loseContext());
    assert.deepEqual(await pictureOf(element), first);
    assert.deepEqual(await goTo(1), second);
    assert.deepEqual(await goTo(0), first);
  }
  assert.equal(await page.evaluate(() => probe.contexts.length), 3);
});

test("removed and added again it is as it was, and removed for good it is collected", async (t) => {
  const page = await openPage(t, SEPARATE);
  const element = widget(page);
  await element.evaluate((e) => (e.step = 2));
  const before = await pictureOf(element);
  await page.evaluate(async () => {
    const element = document.querySelector("bayes-ball");
    for (let round = 0; round < 3; round++) {
      element.remove();
      await probe.nextFrame();
      document.body.append(element);
    }
  });
  assert.deepEqual(await pictureOf(element), before);
  await button(element, "Next").click();
  assert.equal(await stepOf(element), 3);

  await page.evaluate(async () => {
    window.removed = [];
    for (let round = 0; round < 10; round++) {
      const element = document.body.appendChild(document.createElement("bayes-ball"));
      await element.ready;
      element.remove();
      removed.push(new WeakRef(element));
    }
  });
  await settle(page);
  await page.requestGC();
  assert.equal(await page.evaluate(() => removed.filter((reference) => reference.deref()).length), 0);
});

test("printing draws every widget's current step, also far down the page", async (t) => {
  const page = await openPage(t, SEPARATE.repeat(4));
  const [top, bottom] = [widget(page, 0), widget(page, 3)];
  await top.evaluate((e) => (e.step = 2));
  await bottom.evaluate((e) => (e.step = 2));
  const pdf = await page.pdf({ format: "A4" });
  assert.ok(pdf.toString("latin1").match(/\/Subtype \/Image/g).length >= 4);

  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await assertDrawn(bottom);
  const printed = await pictureOf(top);
  assert.deepEqual(await pictureOf(bottom), printed);

  await page.emulateMedia({ colorScheme: "dark" });
  await settle(page);
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  assert.deepEqual(await pictureOf(bottom), printed, "paper is light");
});

for (const ratio of [1, 1.5, 2]) {
  test(`at pixel ratio ${ratio} the canvas reaches the screen pixel for pixel`, async (t) => {
    // An emulated ratio lays the page out in whole CSS pixels, as no real screen does.
    const browser = await launchChromium(`--force-device-scale-factor=${ratio}`, "--window-size=760,900");
    t.after(() => browser.close());
    const page = await browser.newPage({ viewport: null, reducedMotion: "reduce" });
    await page.goto(fileUrl(documentOf(`<div style="margin: 10.3px; width: 701px">${SEPARATE}</div>`)));
    await ready(page);
    const element = widget(page);
    assert.equal((await pictureOf(element)).width, Math.round(701 * ratio));
    const screenshot = (await page.screenshot()).toString("base64");
    const blurred = await element.locator("canvas").evaluate(async (canvas, screenshot) => {
      const image = new Image();
      image.src = `data:image/png;base64,${screenshot}`;
      await image.decode();
      const { left, top } = canvas.getBoundingClientRect();
      const pixels = (source, x, y) => {
        const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
        context.drawImage(source, -Math.round(x * devicePixelRatio), -Math.round(y * devicePixelRatio));
        return context.getImageData(20, 20, canvas.width - 40, canvas.height - 40).data;
      };
      const shown = pixels(image, left, top);
      return pixels(canvas, 0, 0).filter((value, index) => Math.abs(value - shown[index]) > 2).length;
    }, screenshot);
    assert.equal(blurred, 0);
  });
}
