// Moves, large and zoomed screens, the question as the control, and the way from the home screen to the views.

import assert from "node:assert/strict";
import test from "node:test";

import { documentOn, linkTo, visit } from "./stored.mjs";
import {
  advance,
  appUrl,
  assertDrawn,
  axeViolations,
  centreOf,
  chain,
  click,
  colourAt,
  control,
  drag,
  focused,
  goToView,
  holdClock,
  nodesOf,
  openApp,
  openPage,
  openUrl,
  openView,
  pictureOf,
  pressUntil,
  seekEnd,
  sentence,
  settle,
  shows,
  stepOf,
  widget,
} from "./support.mjs";

const MOVING = { reducedMotion: "no-preference" };
const LECTURE = { viewport: { width: 1920, height: 1080 } };

const hashOf = async (page) => (await pictureOf(widget(page))).hash;
const nameOf = (page, id) => control(page, id).getAttribute("aria-label");

/** Clicks, and takes the pointer away, since a button under it is drawn darker. */
async function clickAndLeave(page, id) {
  await click(page, id);
  await page.mouse.move(0, 0);
}

/** The picture of a move reaches the canvas a little after its frame. */
async function nextPicture(page, ...earlier) {
  for (let tries = 0; tries < 100; tries++) {
    await advance(page, 0);
    const hash = await hashOf(page);
    if (!earlier.includes(hash)) return hash;
  }
  assert.fail("the canvas shows no picture but those that it showed before");
}

for (const view of ["factorize", "marginalize"]) {
  test(`in ${view}, Next and Back pass through other pictures, end on the still one, and then rest`, async (t) => {
    const open = (step) => openPage(t, `<bayes-ball view="${view}" step="${step}"></bayes-ball>`, MOVING);
    const [fresh, page] = [await open(3), await open(2)];
    const still = { 2: await hashOf(page), 3: await hashOf(fresh) };
    await holdClock(page);
    for (const [id, step] of [
      ["player-next", 3],
      ["player-back", 2],
    ]) {
      await clickAndLeave(page, id);
      assert.equal(await stepOf(widget(page)), step);
      if (step === 3) assert.equal(await sentence(page), await sentence(fresh));
      const seen = Object.values(still);
      for (let third = 1; third < 3; third++) {
        await advance(page, 200);
        seen.push(await nextPicture(page, ...seen));
        assert.ok(await page.evaluate(() => probe.pending.size > 0), "it asks for the next frame");
      }
      await advance(page, 201);
      assert.equal(await hashOf(page), still[step]);
      const frames = await page.evaluate(() => probe.frames);
      await advance(page, 1000);
      assert.deepEqual(await page.evaluate(() => [probe.frames, probe.pending.size]), [frames, 0]);
    }
  });
}

test("setting step jumps, also out of a move", async (t) => {
  const page = await openPage(t, `<bayes-ball view="marginalize"></bayes-ball>`, MOVING);
  const first = await hashOf(page);
  await holdClock(page);
  await clickAndLeave(page, "player-next");
  await advance(page, 300);
  await widget(page).evaluate((element) => (element.step = 0));
  assert.deepEqual([await hashOf(page), await page.evaluate(() => probe.pending.size)], [first, 0]);
});

test("printing during a move gives the still picture", async (t) => {
  const page = await openPage(t, `<bayes-ball view="marginalize" step="2"></bayes-ball>`, MOVING);
  const fresh = await openPage(t, `<bayes-ball view="marginalize" step="3"></bayes-ball>`, MOVING);
  const print = async () => {
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    // A browser may run frames between this event and the making of its pages.
    await advance(page, 0);
    const printed = await pictureOf(widget(page));
    await page.evaluate(() => dispatchEvent(new Event("afterprint")));
    await settle(page);
    return printed;
  };
  const ends = [await hashOf(page), await hashOf(fresh)];
  await holdClock(page);
  await clickAndLeave(page, "player-next");
  await advance(page, 300);
  await nextPicture(page, ...ends);
  const inMove = await print();
  assert.equal(await hashOf(page), ends[1]);
  await advance(page, 1000);
  assert.deepEqual(inMove, await print());
});

/** The primary button is the only thing of its colour around it, so its edges show where it is drawn. */
async function assertDrawnUnder(page, id) {
  const { x, y, width, height } = await control(page, id).boundingBox();
  const [across, down] = [x + width / 2, y + height / 2];
  const sides = (inset) =>
    Promise.all(
      [
        { x: x + inset, y: down },
        { x: x + width - inset, y: down },
        { x: across, y: y + inset },
        { x: across, y: y + height - inset },
      ].map((point) => colourAt(page, point)),
    );
  const inside = await sides(3);
  assert.equal(new Set(inside).size, 1, `${id} has the colours ${inside.join(" ")}`);
  assert.ok(!(await sides(-3)).includes(inside[0]), `${id} is drawn larger than its control`);
}

test("at 1920 × 1080 all is magnified, and a click and a drag land where things are drawn", async (t) => {
  const page = await openView(t, "separate", { viewport: { width: 1280, height: 720 } });
  const small = await control(page, "player-next").boundingBox();
  await page.setViewportSize(LECTURE.viewport);
  await settle(page);
  const large = await control(page, "player-next").boundingBox();
  for (const side of ["x", "y", "width", "height"])
    assert.ok(Math.abs(large[side] - 1.5 * small[side]) < 4, `${side} is ${large[side]}`);
  await assertDrawnUnder(page, "player-next");

  // Inside the circle, and beside the name.
  const inNode = async (name) => {
    const { x, y, width, height } = await control(page, `node-${name}`).boundingBox();
    return { x: x + width / 2, y: y + 0.18 * height };
  };
  await page.mouse.move(0, 0);
  const [start, shade] = [await inNode("X2"), await colourAt(page, await inNode("X4"))];
  assert.notEqual(await colourAt(page, start), shade);
  await page.mouse.click(start.x, start.y);
  await page.mouse.move(0, 0);
  await settle(page);
  assert.match(await nameOf(page, "mode-observe"), /X2/);
  assert.equal(await colourAt(page, start), shade);

  const end = { x: start.x + 150, y: start.y - 90 };
  await drag(page, start, { x: 150, y: -90 });
  await page.mouse.move(0, 0);
  await settle(page);
  const moved = await inNode("X2");
  assert.ok(Math.hypot(moved.x - end.x, moved.y - end.y) < 3, JSON.stringify({ end, moved }));
  assert.equal(await colourAt(page, end), shade);
  assert.notEqual(await colourAt(page, start), shade);
});

test("at 1920 × 1080 a pane scrolls as far as the wheel says, and a field takes its text", async (t) => {
  const states = Array.from({ length: 4 }, (_, i) => `s${i}`).join(", ");
  const model = `a, b {${states}}\nc {no, yes}\n{a, b} -> c\nP(c | a, b)\n*: 0.5, 0.5`;
  const page = await openPage(t, `<bayes-ball full view="edit" node="c">${model}</bayes-ball>`, LECTURE);
  const [pane, cell] = [page.locator(".tall").last(), control(page, "edit-cell-2-0")];
  const before = await cell.boundingBox();
  /** The colours down through the field, from above its border to below it. */
  const column = ({ x, y, width, height }) =>
    Promise.all(
      Array.from({ length: Math.ceil(height) + 2 }, (_, i) =>
        colourAt(page, { x: x + width / 2, y: y - 1 + i }),
      ),
    );
  const drawn = await column(before);
  assert.ok(
    drawn.slice(0, 3).some((colour) => colour !== drawn[5]),
    "the field has its border at its top",
  );

  const box = await pane.boundingBox();
  await page.mouse.move(box.x + 4, box.y + box.height / 2);
  await page.mouse.wheel(0, 66);
  await page.waitForFunction((e) => e.scrollTop === 66, await pane.elementHandle(), { polling: 50 });
  await settle(page);
  const after = await cell.boundingBox();
  assert.deepEqual(after, { ...before, y: before.y - 66 });
  assert.deepEqual(await column(after), drawn);

  const { x, y } = await centreOf(cell);
  await page.mouse.click(x, y);
  assert.ok(await cell.evaluate((e) => parseFloat(getComputedStyle(e).fontSize) >= 20));
  await page.keyboard.type("0.25");
  await page.keyboard.press("Enter");
  assert.equal(await control(page, "edit-cell-2-1").inputValue(), "0.75");
  assert.equal(await focused(widget(page)), "edit-cell-3-0");
});

test("at 1920 × 1080 a large graph follows the mouse", async (t) => {
  const page = await openPage(t, `<bayes-ball full view="separate">${chain(40)}</bayes-ball>`, LECTURE);
  await control(page, "app-find").fill("v20");
  await page.keyboard.press("Enter");
  await settle(page);
  const [node, corner] = [control(page, "node-v20"), await control(page, "app-graph").boundingBox()];
  const before = await centreOf(node);
  await drag(page, { x: corner.x + 3, y: corner.y + 3 }, { x: 60, y: 45 });
  const after = await centreOf(node);
  assert.ok(Math.hypot(after.x - before.x - 60, after.y - before.y - 45) < 3);
});

for (const [width, height] of [
  [1280, 720],
  [1920, 1080],
]) {
  test(`a window of ${width} × ${height} works at a zoom of 200%`, async (t) => {
    const viewport = { width: width / 2, height: height / 2 };
    const page = await openApp(t, { viewport, deviceScaleFactor: 2 });
    const unreachable = () =>
      page.locator("button[data-id], input[data-id]").evaluateAll((targets) =>
        targets
          .filter((target) => {
            const { left, top, right, bottom } = target.getBoundingClientRect();
            const across = (left > -1 && right < innerWidth + 1) || target.closest(".wide");
            return !across || !((top > -1 && bottom < innerHeight + 1) || target.closest(".tall"));
          })
          .map(({ dataset }) => dataset.id),
      );
    assert.deepEqual(await unreachable(), []);
    await click(page, "home-bet");
    for (const view of ["marginalize", "factorize", "separate"]) {
      if (view !== "marginalize") await goToView(page, view);
      await clickAndLeave(page, "player-next");
      await settle(page);
      assert.equal(await stepOf(widget(page)), 1);
      await assertDrawnUnder(page, "player-next");
      await seekEnd(widget(page));
      assert.deepEqual(await unreachable(), [], view);
    }
    const picture = await pictureOf(widget(page));
    assert.deepEqual([picture.width, picture.height], [width, height]);
  });
}

test("the mouse fills the question's places from their menus and from the graph", async (t) => {
  const page = await openPage(t, `<bayes-ball view="marginalize"></bayes-ball>`);
  await click(page, "mode-observe", "observe-X1-item", "observe-X1-0-item");
  await seekEnd(widget(page));
  await shows(page, "0.796"); // P(late | no alarm) = 0.7 × 0.88 + 0.3 × 0.6.

  await click(page, "mode-observe", "observe-X1-item", "observe-X1-none-item", "mode-ask");
  const { x, y } = await centreOf(control(page, "node-X3"));
  assert.equal(await page.getByRole("menu").count(), 1);
  await page.mouse.click(x, y);
  assert.equal(await page.getByRole("menu").count(), 0);
  assert.match(await nameOf(page, "mode-ask"), /X3/i);
  assert.doesNotMatch(await nameOf(page, "mode-observe"), /X1/i);
});

test("the keyboard alone fills the places of a statement and of a probability", async (t) => {
  const page = await openPage(
    t,
    `<bayes-ball view="separate"></bayes-ball><bayes-ball view="marginalize" targets="X1"></bayes-ball>`,
  );
  const fill = async (element, place, ...items) => {
    await pressUntil(element, "Tab", place);
    await page.keyboard.press("Enter");
    for (const item of items) {
      await pressUntil(element, "ArrowDown", `${item}-item`);
      await page.keyboard.press("Enter");
    }
    assert.equal(await focused(element), place);
    await page.keyboard.press("End");
  };
  // Given the lateness alone, the alarm and the train explain each other away. Oversleeping blocks that path.
  await fill(widget(page, 0), "mode-observe", "observe-X2");
  assert.match(await sentence(widget(page, 0)), /independent/i);
  assert.doesNotMatch(await sentence(widget(page, 0)), /not guarantee/i);
  await fill(widget(page, 1), "mode-observe", "observe-X4", "observe-X4-1");
  await shows(widget(page, 1), "0.8766"); // 0.5652 / 0.6448.
});

test("evidence set in Marginalize is in Beliefs, and each view keeps its step, also over a reload", async (t) => {
  const page = await openView(t, "factorize");
  await click(page, "player-next");
  await goToView(page, "marginalize");
  await click(page, "mode-observe", "observe-X1-item", "observe-X1-0-item");
  await click(page, "player-next", "player-next", "player-next");
  const said = await sentence(page);
  for (const reloads of [false, true]) {
    await goToView(page, "beliefs");
    if (reloads) await visit(page);
    assert.match(await nameOf(page, "mode-observe"), /X1 = no/i);
    await seekEnd(widget(page));
    await shows(page, "0.796");
    await goToView(page, "factorize");
    assert.equal(await stepOf(widget(page)), 1);
    await goToView(page, "marginalize");
    assert.deepEqual([await stepOf(widget(page)), await sentence(page)], [3, said]);
  }
});

test("a first visit opens at home, and so do its reload, Back and the app's name", async (t) => {
  const page = await openApp(t);
  await assertDrawn(widget(page));
  assert.deepEqual(await nodesOf(page), ["X1", "X2", "X3", "X4"]);
  assert.equal(await control(page, "player-next").count(), 0);
  await click(page, "node-X1", "node-X1");
  assert.match(await sentence(page), /80%/); // P(late | no alarm) = 0.796.
  await visit(page);
  assert.match(await sentence(page), /80%/);

  await click(page, "home-bet", "player-next");
  await visit(page);
  assert.equal(await stepOf(widget(page)), 1);
  await seekEnd(widget(page));
  await shows(page, "0.796");
  await page.goBack();
  await click(page, "home-view-separate");
  assert.match(await documentOn(page), /^view separate$/m);
  await click(page, "app-home");
  await control(page, "home-bet").waitFor();
});

test("a link opens its own view, on a first visit and from the home screen", async (t) => {
  const link = appUrl + linkTo("p -> q");
  const fromHome = await openApp(t);
  await fromHome.goto(link);
  for (const page of [await openUrl(t, link), fromHome]) {
    await control(page, "node-q").waitFor();
    assert.match(await documentOn(page), /^view factorize$/m);
  }
});

test("axe-core finds nothing at home, in the list of lessons, or in the menus of chapters and places", async (t) => {
  const page = await openApp(t);
  assert.deepEqual(await axeViolations(page), []);
  for (const ids of [["home-lessons"], ["menu-chapters"], ["chapter-inference-item", "mode-observe"]]) {
    await click(page, ...ids);
    await page.locator(".scene:not([aria-busy])").waitFor({ state: "attached" });
    assert.deepEqual(await axeViolations(page), [], ids.join());
  }
});
