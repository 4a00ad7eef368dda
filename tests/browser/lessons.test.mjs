// A student takes a lesson, and an instructor brings their own: the example of docs/instructors/lessons.md.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { load } from "bayesball";

import {
  axeViolations,
  command,
  control,
  documentOf,
  goToView,
  nodesOf,
  openApp,
  openPage,
  openUrl,
  openView,
  PHONE,
  ready,
  root,
  sentence,
  serve,
  settle,
  shows,
  stepOf,
  widget,
} from "./support.mjs";

const manual = readFileSync(join(root, "docs/instructors/lessons.md"), "utf8");
const OWN = manual.match(/^```text\n([^]*?)^```/m)[1];

const seek = (page, step) => widget(page).evaluate((element, step) => void (element.step = step), step);

async function drop(page, text) {
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "week 3.lesson"));
    return transfer;
  }, text);
  await widget(page).locator(".frame").dispatchEvent("drop", { dataTransfer });
}

/** 0.01 × 0.9 against 0.99 × 0.1 is 1 to 11. */
async function takeOwnLesson(page) {
  await shows(page, "The disease has probability 0.01");
  assert.equal(await widget(page).evaluate(({ stepCount }) => stepCount), 4);
  await control(page, "player-next").click();
  await control(page, "choice-1").click();
  await shows(page, "Its probability is 1/12");
}

test("a student predicts, and the list remembers it after a reload", async (t) => {
  const page = await openApp(t);
  await goToView(page, "lessons");
  await control(page, "lesson-start").click();
  await control(page, "player-next").click();
  await widget(page).evaluate((element) =>
    element.addEventListener("answer", ({ detail }) => (window.answer = detail)),
  );
  await control(page, "choice-0").press("Enter");
  await shows(page, "Not quite. That is its only child.");
  const { kind, lesson, step, correct } = await page.evaluate(() => window.answer);
  assert.deepEqual(
    { kind, lesson, step, correct },
    { kind: "prediction", lesson: "graphs", step: 1, correct: false },
  );
  assert.deepEqual(await axeViolations(page), []);

  await page.reload();
  await ready(page);
  await goToView(page, "lessons");
  await page.getByRole("button", { name: /^1\. Graphs\..* 1 of 5 answered$/ }).click();
  assert.equal(await stepOf(widget(page)), 1);
});

test("a task drives the live view, which opens by itself and leads back", async (t) => {
  const page = await openPage(t, `<bayes-ball lesson="d-separation" step="9"></bayes-ball>`);
  await shows(page, "a is independent of b given f");
  await control(page, "node-f").click();
  await control(page, "node-c").click();
  await shows(page, "a ⫫ b | c is not guaranteed");
  await control(page, "lesson-menu").click();
  await page.getByRole("menuitem", { name: "Open in Separate" }).click();
  await control(page, "lesson-return").click();
  assert.equal(await stepOf(widget(page)), 9);
  await control(page, "lesson-reset").click();
  await shows(page, "a is independent of b given f");
});

test("on a phone, in Korean, the bet is declined and an exercise is solved", async (t) => {
  const page = await openPage(
    t,
    `<bayes-ball lesson="marginalization" lang="ko" step="9"></bayes-ball>`,
    PHONE,
  );
  await control(page, "choice-1").tap();
  await shows(page, "이길 확률이 0.3552");
  await control(page, "player-next").tap();
  await shows(page, "403 : 222");

  const bayesball = await load();
  const task = bayesball.exercise({ kind: "marginal", level: 1, seed: 31 });
  const [[name, state]] = Object.entries(task.question.event);
  const { marginals } = bayesball.parse(task.model).posterior({ targets: [name] });
  await control(page, "player-next").tap();
  await control(page, "answer-number").fill(marginals[name][state].toFixed(4));
  await control(page, "check").tap();
  await seek(page, 99);
  await shows(page, "풀지 않은 문항이 4개");
});

test("an instructor's lesson works as the element's text and by src", async (t) => {
  await takeOwnLesson(await openPage(t, `<bayes-ball>\n${OWN.replace(/^/gm, "    ")}</bayes-ball>`));
  const origin = await serve(t, {
    "/own.lesson": "\uFEFF" + OWN.replaceAll("\n", "\r\n"),
    "/course.html": documentOf(`<bayes-ball src="own.lesson"></bayes-ball>`, { script: "bayesball.js" }),
  });
  await takeOwnLesson(await openUrl(t, `${origin}/course.html`));
});

test("a dropped lesson says where it is wrong, leaves the model alone, and is shared unanswered", async (t) => {
  const page = await openView(t, "factorize");
  await drop(page, OWN.replace("< 0.5", "> 0.5"));
  const line = OWN.split("\n").findIndex((text) => text.startsWith("check:")) + 1;
  await shows(page, new RegExp(`${line}.*is false for this model`));
  await goToView(page, "factorize");
  await settle(page);
  assert.deepEqual(await nodesOf(page), ["X1", "X2", "X3", "X4"]);

  await drop(page, OWN);
  await takeOwnLesson(page);
  await command(page, "app-share");
  const student = await openUrl(t, await control(page, "share-link").inputValue());
  await shows(student, "Is the disease now more likely than not?");
  assert.doesNotMatch(await sentence(student), /1\/12/);
});

test("explain gives the pages of each lesson that the manual lists", async () => {
  const net = (await load()).parse("a -> b");
  const ids = [...manual.split("## Writing")[0].matchAll(/^\| `([\w-]+)` \|/gm)].map(([, id]) => id);
  assert.equal(ids.length, 22);
  for (const lesson of ids)
    assert.match(net.explain({ view: "lessons", lesson, lang: "ko" })[0].text, /[가-힣]/);
  assert.match(net.explain({ view: "lessons", lesson: "marginalization" }).at(-1).text, /403 : 222/);
  assert.throws(() => net.explain({ view: "lessons", lesson: "none" }), { code: "unknown-name" });
});
