// The tests that run in Firefox and in WebKit. Playwright drives neither in a distribution's build, so they ask
// little of a browser:
//
//   goto(url), reload()
//   evaluate(function, ...values)   in the page; values and the result are JSON
//   drag(from, to)                  the mouse; a click where `to` is absent
//   type(text), press(key)          "Enter", "ArrowRight" or "PageDown"
//   upload(path)                    into the first widget's file picker

import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";

import {
  appUrl,
  assertDrawn,
  chain,
  documentOf,
  fileUrl,
  FIVE_NODES,
  focused,
  ready,
  seekEnd,
  serve,
  stepOf,
  temporaryFile,
} from "./support.mjs";

/** Asks until the answer is truthy, and returns it. */
export async function until(ask, what) {
  for (const end = Date.now() + 60_000; Date.now() < end; await pause(50)) {
    const answer = await ask();
    if (answer) return answer;
  }
  assert.fail(`gave up waiting for ${what}`);
}

export async function smokeTests(t, browser) {
  /** A widget, for the helpers that take a locator. */
  const widget = (index = 0) => ({
    evaluate: (body, ...values) =>
      browser.evaluate(
        `(...values) => (${body})(document.querySelectorAll("bayes-ball")[${index}], ...values)`,
        ...values,
      ),
  });
  const app = widget();
  const centreOf = (id, element = app) =>
    until(
      () =>
        element.evaluate(({ shadowRoot }, id) => {
          const control = shadowRoot.querySelector(`[data-id="${id}"]`);
          control?.scrollIntoView({ block: "nearest" });
          const box = control?.getBoundingClientRect();
          return box && { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
        }, id),
      id,
    );
  const click = async (id, element) => browser.drag(await centreOf(id, element));
  const said = (element) => element.evaluate((e) => e.shadowRoot.querySelector(".sentence").textContent);
  const open = async (url) => {
    await (url ? browser.goto(url) : browser.reload());
    // In Firefox, a navigation can be reported as over while the old page, or a blank one, is still there.
    const isNew = () =>
      !window.errors && document.readyState === "complete" && !!document.querySelector("bayes-ball");
    await until(() => browser.evaluate(isNew).catch(() => false), "the new page");
    await ready(browser);
    await browser.evaluate(() => {
      window.errors = [];
      addEventListener("error", ({ message }) => errors.push(message));
      addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
    });
  };
  const check = (name, body) =>
    t.test(name, async (t) => {
      await body(t);
      assert.deepEqual(await browser.evaluate(() => errors), []);
    });

  await check("the app draws, and steps through the three views", async () => {
    await open(appUrl);
    await assertDrawn(app);
    await click("home-view-factorize");
    await click("player-next");
    await browser.press("ArrowRight");
    assert.equal(await stepOf(app), 2);
    await click("menu-chapters");
    await click("chapter-inference-item");
    await seekEnd(app);
    await until(() => app.evaluate((e) => e.shadowRoot.textContent.includes("0.6448")), "the answer");
    await click("menu-chapters");
    await click("chapter-independence-item");
    await seekEnd(app);
    assert.match(await said(app), /not guarantee/i);
  });

  await check("Present takes a clicker's keys, and Space presses no button", async () => {
    await click("app-present");
    await centreOf("present-leave");
    await app.evaluate((e) => {
      e.step = 1;
      e.shadowRoot.querySelector("[data-id=node-X2]").focus();
    });
    await browser.press("PageDown");
    await browser.type(" ");
    assert.equal(await stepOf(app), 3);
    await click("present-leave");
    await centreOf("player-next");
    await until(() => browser.evaluate(() => !document.fullscreenElement), "the full screen to end");
    assert.equal(await stepOf(app), 3);
  });

  await check("a large file is read in a worker", async () => {
    await browser.upload(temporaryFile("large.bb", `# ${"-".repeat(10_000)}\np -> q`));
    assert.ok(await centreOf("node-q"));
  });

  await check("several widgets work from file://, with dragging and Korean text", async () => {
    await open(
      fileUrl(
        documentOf(`<bayes-ball height="420">${FIVE_NODES}</bayes-ball>
          <bayes-ball height="420" view="separate" lang="ko">${chain(16)} -> 늦잠</bayes-ball>`),
      ),
    );
    const [first, second] = [widget(0), widget(1)];
    await assertDrawn(first);
    await assertDrawn(second);
    assert.match(await said(second), /[가-힣]/);

    const start = await centreOf("node-e");
    await browser.drag(start, { x: start.x - 40, y: start.y });
    await until(async () => Math.abs((await centreOf("node-e")).x - start.x + 40) < 3, "the node to move");

    await click("app-find", second);
    await browser.type("늦잠");
    await browser.press("Enter");
    assert.equal(await focused(second), "node-늦잠");
  });

  await check("a drawn model is there after a reload, and its link opens elsewhere", async (t) => {
    const [here, elsewhere] = [await serve(t), await serve(t)];
    await open(here);
    await click("app-new");
    await centreOf("edit-add");
    await browser.drag({ x: 200, y: 300 });
    await until(async () => (await focused(app)) === "edit-name", "the name field");
    await browser.type("Rain");
    await browser.press("Enter");
    await centreOf("node-Rain");
    await open();
    assert.ok(await centreOf("node-Rain"));

    await click("app-share");
    const link = await until(
      () => app.evaluate((e) => e.shadowRoot.querySelector("[data-id=share-link]")?.value),
      "the link",
    );
    await open(link.replace(here, elsewhere));
    assert.ok(await centreOf("node-Rain"));
    await assertDrawn(app);
  });
}
