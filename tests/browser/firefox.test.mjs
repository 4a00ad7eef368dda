// Smoke tests in Firefox, which Playwright cannot drive in a distribution's build. On Linux it has WebGL only
// with a display: FIREFOX=$(which firefox-esr) xvfb-run node --test tests/browser/firefox.test.mjs

import assert from "node:assert/strict";
import test from "node:test";

import puppeteer from "puppeteer-core";

import {
  appUrl,
  assertDrawn,
  centreOf,
  chain,
  documentOf,
  fileUrl,
  FIVE_NODES,
  focused,
  ready,
  seekEnd,
  stepOf,
  temporaryFile,
} from "./support.mjs";

const executablePath = process.env.FIREFOX;

test("Firefox", { skip: !executablePath && "FIREFOX names no browser" }, async (t) => {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    headless: !process.env.DISPLAY,
    timeout: 120_000,
    defaultViewport: { width: 1100, height: 900 },
    extraPrefsFirefox: { "webgl.force-enabled": true, "ui.prefersReducedMotion": 1 },
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  // waitForSelector watches for mutations, and sees none inside a shadow root.
  const find = (id) =>
    page.waitForFunction(
      (id) =>
        [...document.querySelectorAll("bayes-ball")]
          .map(({ shadowRoot }) => shadowRoot.querySelector(`[data-id="${id}"]`))
          .find(Boolean),
      { polling: 50 },
      id,
    );
  const click = async (id) => (await find(id)).click();
  const said = (element) => element.evaluate((e) => e.shadowRoot.querySelector(".sentence").textContent);
  const open = async (url) => {
    await page.goto(url);
    await ready(page);
    return page.$$("bayes-ball");
  };

  await t.test("the app draws, and steps through the three views", async () => {
    const [app] = await open(appUrl);
    await assertDrawn(app);
    await click("player-next");
    await page.keyboard.press("ArrowRight");
    assert.equal(await stepOf(app), 2);
    await click("view-marginalize");
    await seekEnd(app);
    await page.waitForFunction((e) => e.shadowRoot.textContent.includes("0.6448"), {}, app);
    await click("view-separate");
    await seekEnd(app);
    assert.match(await said(app), /not guarantee/i);
  });

  await t.test("a large file is read in a worker", async () => {
    const picker = await page.$("bayes-ball >>> input[type=file]");
    await picker.uploadFile(temporaryFile("large.bb", `# ${"-".repeat(10_000)}\np -> q`));
    assert.ok(await find("node-q"));
  });

  await t.test("several widgets work from file://, with dragging and Korean text", async () => {
    const [first, second] = await open(
      fileUrl(
        documentOf(`<bayes-ball height="420">${FIVE_NODES}</bayes-ball>
          <bayes-ball height="420" view="separate" lang="ko">${chain(16)} -> 늦잠</bayes-ball>`),
      ),
    );
    await assertDrawn(first);
    await assertDrawn(second);
    assert.match(await said(second), /[가-힣]/);

    const node = await find("node-e");
    const start = await centreOf(node);
    await page.mouse.move(start.x, start.y);
    await page.mouse.down();
    await page.mouse.move(start.x - 40, start.y, { steps: 4 });
    await page.mouse.up();
    assert.ok(Math.abs((await centreOf(node)).x - start.x + 40) < 3);

    await (await find("app-find")).type("늦잠\n");
    assert.equal(await focused(second), "node-늦잠");
  });

  assert.deepEqual(errors, []);
});
