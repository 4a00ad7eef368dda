// Drawing on the picture that Messages cleans.

import assert from "node:assert/strict";
import { test } from "node:test";

import { appUrl, axeViolations, click, control, openUrl, ready, settle } from "./support.mjs";

test("a stroke of the mouse is drawn, and is there again after a reload", async (t) => {
  const blank = Array(3).fill(".....").join("/");
  const page = await openUrl(t, appUrl, { viewport: { width: 1280, height: 800 } });
  await page.locator("bayes-ball").evaluate((element, picture) => {
    for (const [key, value] of Object.entries({ view: "messages", subject: "picture", picture }))
      element.setAttribute(key, value);
  }, blank);
  await control(page, "denoise-picture").waitFor();
  await settle(page);
  const { x, y, width, height } = await control(page, "denoise-picture").boundingBox();
  await page.mouse.move(x + 0.1 * width, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 0.7 * width, y + height / 2, { steps: 3 });
  await page.mouse.up();
  await click(page, "denoise-typing");
  assert.equal(await control(page, "denoise-text").inputValue(), ".....\n####.\n.....");
  assert.deepEqual(await axeViolations(page), []);

  await page.reload();
  await ready(page);
  assert.equal(await control(page, "denoise-text").inputValue(), ".....\n####.\n.....");
});
