// Most probable, and its exercise, as a reader meets them.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  PHONE,
  assertDrawn,
  axeViolations,
  click,
  openPage,
  seekEnd,
  sentence,
  shows,
  stepThrough,
  widget,
} from "./support.mjs";

const element = (attributes) => `<main><h1>Most probable</h1><bayes-ball ${attributes}></bayes-ball></main>`;

test("the best pair is found by walking back, and then x is asked about alone", async (t) => {
  const page = await openPage(t, element('view="most-probable" example="best-pair"'));
  const sentences = await stepThrough(widget(page));
  assert.match(sentences.at(-2), /the pointer says x = 1/);
  assert.match(sentences.at(-1), /The most probable explanation is x = 1, y = 0/);
  await assertDrawn(widget(page));
  assert.deepEqual(await axeViolations(page), []);

  await click(page, "over-targets");
  await shows(page, "first sum out");
  await seekEnd(widget(page));
  await shows(page, "summed out, the most probable choice");
  assert.match(await sentence(page), /is x = 0\.$/);
});

test("targets on the element count, even if they are the model's own", async (t) => {
  const page = await openPage(t, element('view="most-probable" example="best-pair" targets="x" evidence=""'));
  await shows(page, "first sum out");
});

test("on a phone, states are chosen and checked", async (t) => {
  const attributes =
    'view="practice" kinds="most-probable" level="1" count="1" example="best-pair" network="own"';
  const page = await openPage(t, element(attributes), PHONE);
  await click(page, "answer-state-0-0", "answer-state-1-0", "check");
  await shows(page, "own best state");
  await click(page, "answer-state-0-1", "check");
  await shows(page, "no other choice has more");
});
