// Time, as a reader meets it: from the refusal to an example, then findings by button, by typing and in bulk.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  PHONE,
  assertDrawn,
  axeViolations,
  click,
  control,
  fill,
  openPage,
  openView,
  seekEnd,
  shows,
  widget,
} from "./support.mjs";

test("a model that is not about time leads to the umbrella world, which unrolls", async (t) => {
  const page = await openView(t, "time");
  await click(page, "example-umbrella-world");
  await shows(page, "The prior is on");
  await fill(page, "sequence", "Yes; yes");
  await click(page, "add-1");
  assert.equal(await control(page, "sequence").inputValue(), "yes, yes, no");
  await seekEnd(widget(page));
  await shows(page, "0.1907");

  await click(page, "task-viterbi");
  await fill(page, "sequence", "(yes, yes, no, no)*2500");
  await shows(page, "The prior is on");
  await seekEnd(widget(page));
  await shows(page, "The most probable path is yes, yes, no, no, …, no, no");
});

test("particles are weighed on a phone, in Korean", async (t) => {
  const page = await openPage(
    t,
    `<main><h1>Time</h1><bayes-ball view="time" example="corridor" task="particles" step="3" lang="ko"></bayes-ball></main>`,
    PHONE,
  );
  await shows(page, "가중치로 받습니다");
  await assertDrawn(widget(page));
  assert.deepEqual(await axeViolations(page), []);
});

test("a pasted column keeps its lines, so an empty cell is noticed", async (t) => {
  const page = await openPage(t, `<bayes-ball example="umbrella-world" view="time"></bayes-ball>`);
  const paste = (text) =>
    control(page, "sequence").evaluate((field, column) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", column);
      field.select();
      field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, text);
  await paste("Umbrella\r\nyes\r\n\r\nno\r\n");
  await shows(page, "line 3 is blank");
  await paste("yes\r\nyes\r\nno\r\n");
  await seekEnd(widget(page));
  await shows(page, "0.1907");
});
