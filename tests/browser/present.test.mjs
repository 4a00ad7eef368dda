// Present, and the keys that a clicker sends.

import assert from "node:assert/strict";
import test from "node:test";

import {
  assertDrawn,
  axeViolations,
  click,
  colourAt,
  control,
  documentOf,
  focused,
  newPage,
  openApp,
  openPage,
  openView,
  pictureOf,
  ready,
  sentence,
  serve,
  setAttributes,
  settle,
  shows,
  stepOf,
  widget,
} from "./support.mjs";

const TALL = `<div style="height: 2000px"></div>`;

const fullScreen = (page, on) =>
  page.waitForFunction((on) => (document.fullscreenElement !== null) === on, on, { polling: 50 });

/** The step after each key. */
async function stepsAfter(page, keys, scope = page) {
  const steps = [];
  for (const key of keys) {
    await page.keyboard.press(key);
    steps.push(await stepOf(widget(scope)));
  }
  return steps;
}

async function assertFillsWindow(page) {
  await control(page, "present-leave").waitFor();
  await settle(page);
  const size = await page.evaluate(() => ({ width: innerWidth, height: innerHeight }));
  const box = await page.locator("canvas").evaluate((canvas) => canvas.getBoundingClientRect().toJSON());
  assert.deepEqual([box.x, box.y, box.width, box.height], [0, 0, size.width, size.height]);
  assert.equal(await page.locator("[data-id^='player-'], [data-id^='menu-'], [data-id^='mode-']").count(), 0);
}

test("Present takes the full screen, steps by a clicker's keys, blanks, and ends by Escape", async (t) => {
  const page = await openView(t, "separate");
  const before = await pictureOf(widget(page));
  await click(page, "app-present");
  await fullScreen(page, true);
  await assertFillsWindow(page);
  assert.deepEqual(await axeViolations(page), []);
  const keys = ["PageDown", "Space", "PageUp", "ArrowDown", "Shift+Space", "ArrowUp", "PageUp"];
  assert.deepEqual(await stepsAfter(page, keys), [1, 2, 1, 2, 1, 0, 0]);
  await click(page, "present-next", "present-next", "present-back");
  await page.mouse.move(0, page.viewportSize().height - 1);
  await settle(page);

  const slide = await pictureOf(widget(page));
  for (const key of ["b", "PageDown"]) {
    await page.keyboard.press("b");
    assert.deepEqual(
      [(await pictureOf(widget(page))).colours, await colourAt(page, { x: 9, y: 9 })],
      [1, "0,0,0"],
    );
    assert.deepEqual(await stepsAfter(page, [key]), [1]);
    await settle(page);
    assert.deepEqual(await pictureOf(widget(page)), slide);
  }

  await page.keyboard.press("PageUp");
  await page.keyboard.press("Escape");
  await fullScreen(page, false);
  await settle(page);
  assert.deepEqual(await pictureOf(widget(page)), before);
});

test("Space steps with the focus on a node, and does not press it", async (t) => {
  const [page, fresh] = [await openView(t, "separate"), await openView(t, "separate")];
  await click(page, "app-present");
  await control(page, "node-X2").focus();
  assert.deepEqual(await stepsAfter(page, ["Space", "Space"]), [1, 2]);
  await click(fresh, "player-next", "player-next");
  assert.equal(await sentence(page), await sentence(fresh));
});

test("leaving the full screen ends Present, also when the screen is blank", async (t) => {
  const page = await openView(t, "factorize");
  for (const key of ["PageDown", "b"]) {
    await control(page, "app-present").press("Enter");
    await fullScreen(page, true);
    await settle(page);
    await page.keyboard.press(key);
    await page.evaluate(() => document.exitFullscreen());
    await control(page, "player-next").waitFor();
    assert.deepEqual([await stepOf(widget(page)), await focused(widget(page))], [1, ""]);
    await assertDrawn(widget(page));
  }
});

test("with the attribute, the full app opens in Present, and has the full screen by the first key", async (t) => {
  const page = await openPage(t, `<bayes-ball full present view="marginalize"></bayes-ball>`);
  await assertFillsWindow(page);
  assert.deepEqual(await stepsAfter(page, ["PageDown"]), [1]);
  await fullScreen(page, true);
  await click(page, "present-leave");
  await fullScreen(page, false);
  await control(page, "menu-chapters").waitFor();
  assert.equal(await widget(page).getAttribute("present"), null);
});

for (const [where, allow] of [
  ["with the full screen", "fullscreen"],
  ["where the full screen is refused", "fullscreen 'none'"],
]) {
  test(`a widget in a long page presents ${where}, and leaves the page as it was`, async (t) => {
    const element = `<bayes-ball view="factorize" controls="present panels player"></bayes-ball>`;
    const origin = await serve(t, {
      "/outer.html": `<!doctype html><link rel="icon" href="data:,">
        <iframe src="notes.html" allow="${allow}" width="1000" height="720"></iframe>`,
      "/notes.html": documentOf(`${TALL}${element}<p style="height: 500px"><a href="#">after</a></p>`, {
        script: "bayesball.js",
      }),
    });
    const page = await newPage(t);
    await page.goto(`${origin}/outer.html`);
    const notes = page.frames()[1];
    await ready(notes);
    await notes.evaluate(() => scrollTo(0, 1980));
    await settle(notes);
    const state = async () => [
      await notes.evaluate(() => [scrollY, document.documentElement.scrollHeight]),
      await widget(notes).boundingBox(),
      await pictureOf(widget(notes)),
    ];
    const before = await state();

    const byAttribute = () => setAttributes(widget(notes), { present: "" });
    for (const start of [byAttribute, () => click(notes, "app-present"), byAttribute]) {
      await start();
      await assertFillsWindow(notes);
      assert.deepEqual(
        await stepsAfter(page, ["PageDown", "Space", "PageUp", "PageUp"], notes),
        [1, 2, 1, 0],
      );
      await fullScreen(notes, allow === "fullscreen");
      await page.mouse.move(300, 400);
      await page.mouse.wheel(0, -300);
      await page.mouse.move(0, 0);
      await settle(notes);
      await page.keyboard.press("Escape");
      await fullScreen(notes, false);
      await page.mouse.move(0, 0);
      await settle(notes);
      assert.equal(await widget(notes).getAttribute("present"), null);
      assert.deepEqual(await state(), before);
    }
  });
}

test("neither a clicker nor Tab reaches the page behind Present, even where there is nothing to step", async (t) => {
  const page = await openPage(
    t,
    `<a href="#">before</a><bayes-ball view="separate" lock="step" present></bayes-ball><a href="#">after</a>${TALL}`,
  );
  await page.evaluate(() => {
    window.heard = [];
    addEventListener("keydown", (event) => event.defaultPrevented || heard.push(event.key));
    Object.defineProperty(document, "fullscreenEnabled", { value: false });
    return document.fullscreenElement && document.exitFullscreen();
  });
  await setAttributes(widget(page), { present: "" });
  assert.deepEqual(await stepsAfter(page, ["PageDown", "Space", "ArrowRight", "End"]), [0, 0, 0, 0]);
  assert.deepEqual(await page.evaluate(() => heard), []);
  const stops = await page.locator("button[data-id], [tabindex='0']").count();
  for (const key of ["Tab", "Shift+Tab"]) {
    for (let presses = 0; presses <= stops; presses++) {
      await page.keyboard.press(key);
      assert.notEqual(await focused(widget(page)), null);
    }
  }
});

test("Present works in a browser that cannot tell whether a gesture is under way", async (t) => {
  const page = await openView(t, "factorize");
  await page.evaluate(() => delete Navigator.prototype.userActivation); // Firefox before 120.
  await click(page, "app-present");
  await fullScreen(page, true);
  assert.deepEqual(await stepsAfter(page, ["PageDown"]), [1]);
});

test("in Present, a pane that is too tall scrolls by the wheel and the arrows, and PageUp still steps", async (t) => {
  const page = await openPage(
    t,
    `<bayes-ball present example="asia" view="factorize" step="last"></bayes-ball>`,
    {
      viewport: { width: 900, height: 360 },
    },
  );
  const [pane, last] = [page.locator(".tall").first(), await stepOf(widget(page))];
  const handle = await pane.elementHandle();
  await pane.evaluate((e) => e.scrollTo(0, 0));
  await pane.hover();
  await page.mouse.wheel(0, 20);
  await page.waitForFunction((e) => e.scrollTop === 20, handle, { polling: 50 });
  await pane.press("ArrowUp");
  await page.waitForFunction((e) => e.scrollTop === 0, handle, { polling: 50 });
  assert.deepEqual(await stepsAfter(page, ["PageUp"]), [last - 1]);
});

test("a lesson is a deck, on which the presenter clicks the class's choice", async (t) => {
  const page = await openApp(t);
  await click(page, "home-continue", "app-present");
  await assertFillsWindow(page);
  await shows(page, "A friend bets");
  assert.deepEqual(await stepsAfter(page, ["PageDown"]), [1]);
  await click(page, "choice-0");
  await shows(page, "Not quite. That is its only child.");
  assert.deepEqual(await axeViolations(page), []);
  const count = await widget(page).evaluate(({ stepCount }) => stepCount);
  for (let step = 2; step < count; step++)
    assert.deepEqual(await stepsAfter(page, [step % 2 ? "PageDown" : "Space"]), [step]);
  assert.deepEqual(await stepsAfter(page, ["PageDown", "PageUp"]), [count - 1, count - 2]);
  await assertFillsWindow(page);
});

test("without Present, the page keys step the full app, wherever the focus is", async (t) => {
  const page = await openView(t, "factorize");
  for (const id of [null, "player-seek", "node-X1", "menu-file"]) {
    await (id ? control(page, id).focus() : page.evaluate(() => document.activeElement.blur()));
    assert.deepEqual(await stepsAfter(page, ["PageDown", "PageDown", "PageUp", "PageUp"]), [1, 2, 1, 0], id);
  }
  await page.evaluate(() => document.activeElement.blur());
  assert.deepEqual(await stepsAfter(page, ["Space", "b"]), [0, 0]);
  await assertDrawn(widget(page));
});

test("without Present, the page keys scroll the page around a widget", async (t) => {
  const page = await openPage(t, `<bayes-ball view="factorize" step="1"></bayes-ball>${TALL}`);
  await click(page, "player-next");
  assert.deepEqual(await stepsAfter(page, ["PageDown"]), [2]);
  await page.waitForFunction(() => scrollY > 500, null, { polling: 50 });
  await settle(page);
  assert.deepEqual(await stepsAfter(page, ["PageUp"]), [2]);
  await page.waitForFunction(() => scrollY === 0, null, { polling: 50 });
});
