// The view Structure in its four modes, on samples and on a dropped table.
import assert from "node:assert/strict";
import { test } from "node:test";

import {
  axeViolations,
  button,
  click,
  control,
  drop,
  openApp,
  openPage,
  seekEnd,
  setAttributes,
  shows,
  temporaryFile,
  widget,
} from "./support.mjs";

const openStructure = (t, attributes) =>
  openPage(t, `<bayes-ball view="structure" ${attributes}></bayes-ball>`);

test("a climb ends beside the truth, the slider keeps its step, and the result becomes the model", async (t) => {
  const page = await openApp(t);
  const element = widget(page);
  await setAttributes(element, { example: "sprinkler", view: "structure" });
  await click(element, "player-next");
  await shows(element, "Adding C → R pays best");
  await seekEnd(element);
  await shows(element, "exactly the true class");
  assert.deepEqual(await axeViolations(page), []);

  await control(element, "grow-rows").fill("0");
  await button(element, "10 sampled rows").waitFor();
  await shows(element, "exactly the true class");
  await control(element, "grow-rows").fill("7");
  await click(element, "adopt");
  await element.getByRole("button", { name: /Learned from 2,000 rows/ }).waitFor();
  await page.keyboard.press("Control+z");
  await control(element, "grow-rows").waitFor();
});

test("the menu leads to PC, and to the test of the open graph", async (t) => {
  const element = widget(await openStructure(t, 'example="lateness" rows="5000"'));
  await click(element, "menu-method", "method-pc-item");
  await seekEnd(element);
  await click(element, "player-back");
  await shows(element, "The two are the same.");
  await click(element, "menu-method", "method-test-item");
  await seekEnd(element);
  await control(element, "pair-0-2").waitFor();
});

test("a dropped table gives a tree, whose root a click chooses", async (t) => {
  const page = await openStructure(t, 'example="sprinkler"');
  const element = widget(page);
  const rows = "x,x,x\nx,x,x\nx,x,y\ny,y,y\ny,y,y\ny,x,x\nx,?,y\n".repeat(10);
  await drop(page, temporaryFile("mine.csv", `a,b,c\n${rows}`));
  await click(element, "to-structure", "menu-method", "method-chow-liu-item");
  await control(element, "to-data").waitFor();
  await seekEnd(element);
  await shows(element, "a class of 3 graphs");
  await click(element, "player-back", "node-c");
  await shows(element, "away from a root, here c.");
});
