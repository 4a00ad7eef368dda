// Pointer, keys and text entry: what the widget takes, and what it leaves to the page.

import assert from "node:assert/strict";
import test from "node:test";

import {
  button,
  centreOf,
  chain,
  control,
  drag,
  FIVE_NODES,
  focused,
  openPage,
  openView,
  PHONE,
  pictureOf,
  sentence,
  setAttributes,
  settle,
  stepOf,
  swipe,
  widget,
} from "./support.mjs";

const TALL = `<div style="height: 3000px"></div>`;
const scrolledPage = (page) => page.waitForFunction(() => scrollY > 0, null, { polling: 50 });

test("a node follows the mouse and Shift with an arrow, and a drag is not a click", async (t) => {
  const page = await openPage(t, `<bayes-ball from="a" to="b" given="c" step="1">${FIVE_NODES}</bayes-ball>`);
  const node = control(page, "node-e");
  const [start, said] = [await centreOf(node), await sentence(page)];
  await drag(page, start, { x: -40, y: 25 });
  const end = await centreOf(node);
  assert.ok(Math.hypot(end.x - start.x + 40, end.y - start.y - 25) < 3, JSON.stringify({ start, end }));
  assert.equal(await sentence(page), said);
  await page.keyboard.press("Shift+ArrowRight");
  assert.ok((await centreOf(node)).x > end.x + 5);
});

test("Korean composes in a field, and Enter waits for the composition to end", async (t) => {
  const page = await openPage(t, `<bayes-ball view="separate">${chain(16)} -> 늦잠</bayes-ball>`);
  const [element, field] = [widget(page), control(page, "app-find")];
  const ime = await page.context().newCDPSession(page);
  const compose = async (...stages) => {
    for (const text of stages)
      await ime.send("Input.imeSetComposition", { text, selectionStart: 1, selectionEnd: 1 });
  };
  await field.click();
  await compose("ㄴ", "느", "늦");
  await ime.send("Input.insertText", { text: "늦" });
  await compose("ㅈ", "자");
  await element.evaluate((e) => e.step++); // A frame in the middle of a syllable.
  await compose("잠");
  await ime.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  assert.deepEqual([await field.inputValue(), await focused(element)], ["늦잠", "app-find"]);
  await ime.send("Input.insertText", { text: "잠" });
  await page.keyboard.press("Enter");
  assert.equal(await focused(element), "node-늦잠");

  // As a Mac's file names have it: each syllable in its letters.
  await field.fill("늦잠".normalize("NFD"));
  await page.keyboard.press("Enter");
  assert.equal(await focused(element), "node-늦잠");
});

test("arrow keys step the focused widget, but not from the page or from a field", async (t) => {
  const page = await openPage(
    t,
    `<input id="own"><bayes-ball view="separate">${chain(16)}</bayes-ball>${TALL}`,
  );
  const element = widget(page);
  await page.evaluate(() => {
    window.heard = [];
    addEventListener("keydown", (event) => event.defaultPrevented || heard.push(event.key));
  });
  await page.keyboard.press("ArrowRight");
  await page.locator("#own").pressSequentially("a ");
  assert.equal(await stepOf(element), 0);

  await control(element, "player-back").focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await stepOf(element), 1);
  await control(element, "player-seek").press("ArrowRight");
  assert.equal(await stepOf(element), 2);
  await control(element, "app-find").press("ArrowLeft");
  await control(element, "app-find").press("f");
  assert.equal(await stepOf(element), 2);

  await control(element, "player-back").press("PageDown");
  await scrolledPage(page);
  assert.deepEqual(await page.evaluate(() => heard), ["ArrowRight", "a", " ", "PageDown"]);
});

test("the wheel scrolls the page, zooms with Ctrl, and scrolls a pane once the widget has the focus", async (t) => {
  const page = await openPage(
    t,
    `<bayes-ball view="factorize" step="last">${chain(40)}</bayes-ball>
    <bayes-ball example="asia" view="factorize" step="last" height="420"></bayes-ball>${TALL}`,
  );
  const wheelOver = async (locator, distance) => {
    const { x, y } = await centreOf(locator);
    await page.mouse.move(x, y);
    await page.mouse.wheel(0, distance);
  };
  const graph = control(widget(page), "app-graph");
  const spread = () => graph.locator("button").count();
  const whole = await spread();
  await page.keyboard.down("Control");
  for (let notch = 0; notch < 3; notch++) await wheelOver(graph, -100);
  await page.keyboard.up("Control");
  await settle(page);
  assert.ok((await spread()) < whole, "zoomed in, fewer nodes are in sight");
  assert.equal(await page.evaluate(() => scrollY), 0);
  await wheelOver(graph, 500);
  await page.waitForFunction(() => scrollY === 500, null, { polling: 50 });

  const pane = widget(page, 1).locator(".tall").last();
  const offset = () => pane.evaluate((e) => e.scrollTop);
  await pane.evaluate((e) => e.scrollTo(0, 0));
  await wheelOver(pane, 40);
  await page.waitForFunction(() => scrollY === 540, null, { polling: 50 });
  assert.equal(await offset(), 0);

  await pane.focus();
  await settle(page);
  const before = await pictureOf(widget(page, 1));
  await wheelOver(pane, 20);
  await page.waitForFunction((e) => e.scrollTop === 20, await pane.elementHandle(), { polling: 50 });
  await settle(page);
  assert.notEqual((await pictureOf(widget(page, 1))).hash, before.hash);
  assert.equal(await page.evaluate(() => scrollY), 540);
});

test("a finger taps, drags a node, and anywhere else scrolls the page", async (t) => {
  const page = await openPage(t, `<bayes-ball view="marginalize"></bayes-ball>${TALL}`, PHONE);
  const node = control(page, "node-X3");
  const box = await control(page, "app-graph").boundingBox();
  const ground = { x: box.x + 8, y: box.y + box.height - 8 };
  await swipe(page, { from: ground, to: { x: ground.x, y: ground.y - 80 } });
  await scrolledPage(page);
  await settle(page);

  await button(page, "Next").tap();
  assert.equal(await stepOf(widget(page)), 1);
  await node.scrollIntoViewIfNeeded();
  await page.evaluate(() => scrollTo(0, 0));
  await settle(page);
  const from = await centreOf(node);
  await swipe(page, { from, to: { x: from.x, y: from.y - 48 } });
  await settle(page);
  assert.ok(Math.abs((await centreOf(node)).y - from.y + 48) < 3);
  assert.equal(await page.evaluate(() => scrollY), 0);
});

test("two fingers zoom a large graph", async (t) => {
  const page = await openPage(t, `<bayes-ball view="separate">${chain(40)}</bayes-ball>`, PHONE);
  const graph = control(page, "app-graph");
  const [whole, { x, y }] = [await graph.locator("button").count(), await centreOf(graph)];
  const finger = (side) => ({ from: { x: x + 50 * side, y }, to: { x: x + 150 * side, y } });
  await swipe(page, finger(-1), finger(1));
  await settle(page);
  assert.ok((await graph.locator("button").count()) < whole);
  assert.equal(await page.evaluate(() => visualViewport.scale), 1);
});

test("a menu holds the focus, takes the arrow keys, and gives the focus back", async (t) => {
  const page = await openView(t, "factorize");
  const app = widget(page);
  await page.evaluate(() => document.activeElement.blur());
  await page.keyboard.press("ArrowRight");
  assert.equal(await stepOf(app), 1, "the full app takes keys with nothing focused");

  await control(app, "menu-file").press("Enter");
  const items = await app.getByRole("menuitem").evaluateAll((all) => all.map((item) => item.dataset.id));
  const visited = [await focused(app)];
  for (const key of ["ArrowDown", "ArrowUp", "ArrowUp", "Tab", "End", "ArrowRight"]) {
    await page.keyboard.press(key);
    visited.push(await focused(app));
  }
  assert.deepEqual(
    visited,
    [0, 1, 0, -1, 0, -1, -1].map((index) => items.at(index)),
  );
  await page.keyboard.press("Escape");
  assert.deepEqual([await app.getByRole("menu").count(), await focused(app)], [0, "menu-file"]);

  // A press outside closes it, and does not reach what it covered.
  const next = await centreOf(control(app, "player-next"));
  await control(app, "menu-file").click();
  await page.mouse.click(next.x, next.y);
  assert.deepEqual([await app.getByRole("menu").count(), await stepOf(app)], [0, 1]);
});

test("a dialog keeps Tab inside, and a vanished control leaves the focus in the widget", async (t) => {
  const page = await openView(t, "factorize", { viewport: { width: 1280, height: 720 } });
  const app = widget(page);
  await control(app, "app-share").press("Enter");
  const dialog = app.getByRole("dialog");
  for (let press = 0; press < 14; press++) {
    assert.ok(await dialog.evaluate((e) => e.matches(":focus-within")));
    await page.keyboard.press(press < 12 ? "Tab" : "Shift+Tab");
  }
  await page.keyboard.press("Escape");
  assert.equal(await focused(app), "app-share");

  await control(app, "node-X1").focus();
  await setAttributes(app, { example: "asia" });
  assert.equal(await focused(app), "app-graph");
});

test("a spreadsheet's block reaches a table whole, and an error's button selects its line", async (t) => {
  const page = await openPage(t, `<bayes-ball example="lateness" view="edit" node="X2"></bayes-ball>`);
  const cells = page.locator("[data-id^='edit-cell-']");
  await cells.first().click();
  await cells.first().evaluate((cell) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "0,25\t0,75\r\n0,6\t0,4\r\n");
    cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  });
  const values = await cells.evaluateAll((all) => all.map(({ value }) => value));
  assert.deepEqual(values, ["0.25", "0.75", "0.6", "0.4"]);

  await control(page, "edit-tab-text").click();
  const area = control(page, "edit-text");
  await area.fill(`${"# note\n".repeat(60)}a -> ?\n${"# note\n".repeat(60)}`);
  await control(page, "edit-error").click();
  const selection = await area.evaluate((e) => ({
    text: e.value.slice(e.selectionStart, e.selectionEnd),
    inSight: Math.abs((e.scrollTop + e.clientHeight / 2) / e.scrollHeight - 0.5) < 0.05,
  }));
  assert.deepEqual(selection, { text: "a -> ?", inSight: true });
  assert.equal(await focused(widget(page)), "edit-text");
});
