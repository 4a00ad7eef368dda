// Keyboards, assistive technology, phones, and browsers without WebGL.

import assert from "node:assert/strict";
import test from "node:test";

import {
  advance,
  axeViolations,
  button,
  command,
  control,
  FIVE_NODES,
  focused,
  holdClock,
  nodesOf,
  openApp,
  openPage,
  PHONE,
  pictureOf,
  sentence,
  setAttributes,
  settle,
  shows,
  stepThrough,
  VIEWS,
  widget,
} from "./support.mjs";

const EXAMPLES = { plates: "regression", gaussian: "gaussian" };

/** Shows each view at its first and last step, and gathers what `inspect` finds there. */
async function sweep(page, inspect) {
  assert.ok(VIEWS.length > 10);
  const app = widget(page);
  const findings = [];
  for (const view of [...VIEWS, "edit"]) {
    for (const step of ["0", "last"]) {
      await setAttributes(app, { example: EXAMPLES[view] ?? "lateness", view, step });
      await app.locator(".scene:not([aria-busy])").waitFor({ state: "attached" });
      findings.push(...(await inspect()).map((finding) => `${view}, step ${step}: ${finding}`));
      if (await app.evaluate((e) => e.stepCount === 1)) break;
    }
  }
  return findings;
}

test("axe-core finds nothing on any view, nor in a menu or a dialog", async (t) => {
  const page = await openApp(t);
  const findings = await sweep(page, () => axeViolations(page));
  for (const opener of ["menu-file", "app-share"]) {
    await command(page, opener);
    findings.push(...(await axeViolations(page)));
    await page.keyboard.press("Escape");
  }
  assert.deepEqual(findings, []);
});

test("at 360 px with touch, every target is 44 px and within the screen", async (t) => {
  const page = await openApp(t, PHONE);
  const findings = await sweep(page, () =>
    page.locator("button[data-id], input[data-id], textarea").evaluateAll((targets) =>
      targets.flatMap((target) => {
        const { width, height, left, right } = target.getBoundingClientRect();
        const outside = (left < -0.5 || right > 360.5) && !target.closest(".wide, .surface");
        return width < 43.5 || height < 43.5 || outside
          ? `${target.dataset.id} ${width} × ${height} at ${left}`
          : [];
      }),
    ),
  );
  assert.deepEqual(findings, []);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("Tab reaches every control in order, each with a visible ring, and then leaves", async (t) => {
  const page = await openPage(
    t,
    `<bayes-ball from="a" to="b" given="c">${FIVE_NODES}</bayes-ball><a href="#">after</a>`,
  );
  const element = widget(page);
  const stops = await element
    .locator("button, input[data-id], [tabindex='0']")
    .evaluateAll((all) => all.map((e) => e.dataset.id));
  for (const id of stops) {
    await page.keyboard.press("Tab");
    assert.equal(await focused(element), id);
    assert.match(await control(element, id).evaluate((e) => getComputedStyle(e).outline), /solid 2px/);
  }
  await page.keyboard.press("Tab");
  assert.equal(await focused(element), null);

  await control(element, "node-c").press("Enter");
  await control(element, "player-next").press("End");
  assert.doesNotMatch(await sentence(element), /not guarantee/i);
  assert.equal(await focused(element), "player-next", "Next keeps the focus on the last step");
});

test("the graph, the sentence, formulas and tables reach assistive technology, and names stay text", async (t) => {
  const page = await openPage(
    t,
    `<bayes-ball view="marginalize"></bayes-ball><bayes-ball>"&lt;img src=x&gt;" -> "%s##"</bayes-ball>`,
  );
  const element = widget(page);
  const first = await sentence(element);
  await element.evaluate((e) => (e.step = 3));
  assert.notEqual(await sentence(element), first);
  await element.getByRole("table").first().waitFor({ state: "attached" });
  await shows(element, "Oversleep");
  assert.ok(
    await element
      .locator("math")
      .first()
      .evaluate((e) => e instanceof MathMLElement),
  );

  await shows(widget(page, 1), "<img src=x>");
  assert.deepEqual(await nodesOf(widget(page, 1)), ["%s##", "<img src=x>"]);
  assert.equal(await page.locator("img").count(), 0);
});

test("the ball rolls, unless the user prefers reduced motion", async (t) => {
  const page = await openPage(t, `<bayes-ball from="a" to="b" given="c" step="1">${FIVE_NODES}</bayes-ball>`);
  await holdClock(page);
  const movesAfterFade = async () => {
    await control(page, "player-next").click();
    await advance(page, 160);
    // Software rendering may need some frames to catch up. A move that is held asks for frames for ever.
    return page.evaluate(async () => {
      for (let frames = 0; frames < 120 && probe.pending.size > 0; frames++) await probe.nextFrame();
      return probe.pending.size > 0;
    });
  };
  assert.equal(await movesAfterFade(), false);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await settle(page);
  assert.equal(await movesAfterFade(), true);
});

test("the theme follows the system's", async (t) => {
  const page = await openPage(t, `<bayes-ball></bayes-ball><bayes-ball theme="dark"></bayes-ball>`);
  assert.notDeepEqual(await pictureOf(widget(page, 0)), await pictureOf(widget(page, 1)));
  await page.emulateMedia({ colorScheme: "dark" });
  await settle(page);
  assert.deepEqual(await pictureOf(widget(page, 0)), await pictureOf(widget(page, 1)));
});

test("without WebGL it says so, and the text version works with ordinary buttons", async (t) => {
  const page = await openPage(t, `<main><h1>Notes</h1><bayes-ball view="marginalize"></bayes-ball></main>`, {
    webgl: false,
  });
  const element = widget(page);
  assert.match(await element.locator(".notice").innerText(), /WebGL.*[가-힣]/s);
  assert.equal(await button(element, "Next").innerText(), "Next");
  assert.equal(await element.getByRole("heading").count(), 0, "the page's outline is its own");
  const place = () => button(element, "Next").evaluate((e) => [e.offsetLeft, e.offsetTop]);
  const first = await place();
  await stepThrough(element, button(element, "Next"));
  assert.deepEqual(await place(), first);
  assert.match(await element.locator(".scene").innerText(), /0\.6448/);
  assert.ok((await element.locator(".scene").boundingBox()).height > 200);
  assert.deepEqual(await axeViolations(page), []);
  await setAttributes(element, { theme: "dark" });
  assert.deepEqual(await axeViolations(page), []);
});
