import assert from "node:assert/strict";
import { test } from "node:test";

import { click, control, downloaded, fill, openPage, seekEnd, shows, widget } from "./support.mjs";

const openSample = (t, attributes) => openPage(t, `<bayes-ball view="sample" ${attributes}></bayes-ball>`);

test("typed numbers draw the sample, a bad one stays in its field, and the samples can be saved", async (t) => {
  const page = await openSample(t, 'example="sprinkler"');
  const element = widget(page);
  await fill(element, "random-numbers", "0.7, 31");
  await shows(element, "is not between 0 and 1");
  assert.equal(await control(element, "random-numbers").inputValue(), "0.7, 31");
  await fill(element, "random-numbers", "0.7, .31 .5");
  await click(element, "player-next", "player-next");
  await shows(element, "so C = yes");

  const { text } = await downloaded(page, "menu-options", "save-samples-item");
  assert.equal(text.split("\r\n")[1], '"yes","no","yes","yes",0.9');
});

test("the race leads to rare evidence, and ends in a verdict", async (t) => {
  const element = widget(await openSample(t, 'example="sprinkler"'));
  await click(element, "menu-method", "method-race-item", "race-rare");
  await shows(element, "Three methods estimate P(B = yes");
  await seekEnd(element);
  await shows(element, "narrowest error bar");
});
