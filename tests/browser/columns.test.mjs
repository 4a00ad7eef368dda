// The view Data: a cut is dragged and undone, the table is removed and brought back, and a sample is saved.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  PHONE,
  axeViolations,
  click,
  control,
  downloaded,
  drop,
  fill,
  openApp,
  openPage,
  settle,
  shows,
  temporaryFile,
} from "./support.mjs";

const PATIENTS = `id,smokes,age\n${Array.from(
  { length: 60 },
  (_, row) => `${row + 1},${row === 4 ? "Yes" : ["yes", "no"][row % 2]},${20 + ((row * 7) % 50)}`,
).join("\n")}\n`;

test("a dropped table is shown, and a dragged cut is one step of Undo", async (t) => {
  const page = await openApp(t);
  await settle(page);
  await drop(page, temporaryFile("patients.csv", PATIENTS));
  await control(page, "spellings").waitFor();
  await click(page, "column-2");
  await fill(page, "cuts", "50, 30");
  await settle(page);

  const handle = await control(page, "cut-0").boundingBox();
  await page.mouse.move(handle.x + handle.width / 2, handle.y + handle.height / 2);
  await page.mouse.down();
  await page.mouse.move(handle.x + 80, handle.y, { steps: 4 });
  await page.mouse.up();
  await settle(page);
  const [dragged, other] = (await control(page, "cuts").inputValue()).split("; ").map(Number);
  assert.ok(dragged > 32 && dragged < 50 && other === 50, `${dragged}; ${other}`);

  await page.keyboard.press("Control+z");
  await settle(page);
  assert.equal(await control(page, "cuts").inputValue(), "30; 50");
  assert.deepEqual(await axeViolations(page), []);

  await click(page, "table-menu", "remove-table-item");
  await shows(page, "The table was removed");
  await page.keyboard.press("Control+z");
  await control(page, "table-menu").waitFor();
});

test("a sample is saved and kept on a phone, in Korean", async (t) => {
  const page = await openPage(
    t,
    `<main><h1>Data</h1><bayes-ball view="data" example="sprinkler" lang="ko"></bayes-ball></main>`,
    PHONE,
  );
  await fill(page, "rows", "25");
  const { text } = await downloaded(page, "download-sample");
  assert.equal(text.trim().split("\r\n").length, 26);
  await click(page, "keep-sample");
  await control(page, "use-states").waitFor();
});
