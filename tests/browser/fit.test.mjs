import assert from "node:assert/strict";
import { test } from "node:test";

import {
  button,
  click,
  control,
  drop,
  openPage,
  seekEnd,
  shows,
  stepOf,
  temporaryFile,
  widget,
} from "./support.mjs";

const openFit = (t, attributes) => openPage(t, `<bayes-ball view="fit" ${attributes}></bayes-ball>`);

const goTo = (element, step) => element.evaluate((own, to) => (own.step = to), step);

async function modelText(element) {
  await element.evaluate((own) => own.setAttribute("view", "edit"));
  await click(element, "edit-tab-text");
  return control(element, "edit-text").inputValue();
}

test("a dropped table is counted, smoothed, and becomes the model", async (t) => {
  const page = await openFit(t, 'example="collider"');
  const element = widget(page);
  await shows(element, "Each table is learned by counting");
  const rows = ["charged,full,full", "charged,full,empty", "charged,full,full", "flat,full,empty"];
  await drop(page, temporaryFile("cars.csv", ["a,b,c", ...rows].join("\r\n")));
  await control(element, "to-fit").click();
  await click(element, "player-next");
  await shows(element, "Row 2 has a = charged, b = full, c = full");

  await goTo(element, 10);
  await click(element, "entry-7");
  await shows(element, "highest at 2/3");
  await seekEnd(element);
  await shows(element, "2 rows of its tables have no data");

  await click(element, "use-prior", "player-next");
  await control(element, "prior").press("ArrowRight");
  await shows(element, "start every cell at 1.1");
  assert.equal(await stepOf(element), 1);
  await seekEnd(element);
  await click(element, "adopt");
  assert.match(await modelText(element), /flat, empty: 0\.5, 0\.5 {2}# no data/);
});

test("the curve follows the slider of rows", async (t) => {
  const element = widget(await openFit(t, 'example="sprinkler" method="prior" node="R" entry="3"'));
  await goTo(element, 5);
  await shows(element, "the curve sharpens");
  await control(element, "seen").press("Home");
  await shows(element, "still the prior");
});

test("a hidden variable opens EM, and naive Bayes is a choice away", async (t) => {
  const element = widget(await openFit(t, 'example="sprinkler" unseen="C"'));
  await button(element, "EM").waitFor();
  await seekEnd(element);
  await control(element, "adopt").waitFor();

  await click(element, "menu-method", "method-counts-item");
  await shows(element, "counting is not enough");

  await click(element, "menu-method", "method-naive-bayes-item");
  await seekEnd(element);
  await shows(element, "held out");
  await click(element, "adopt");
  assert.match(await modelText(element), /Tables fitted to data/);
});
