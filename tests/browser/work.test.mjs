// Pieces of work in a real browser: answers, lessons, typed text, large models, Delete, and the file of all work.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { choose, documentOn, fixture, fragment, nudge, share, storedWork, visit } from "./stored.mjs";
import {
  appUrl,
  axeViolations,
  control,
  documentOf,
  goToView,
  newPage,
  nodesOf,
  openApp,
  openPage,
  openUrl,
  openView,
  ready,
  sentence,
  serve,
  shows,
  temporaryFile,
  widget,
} from "./support.mjs";

const ANSWERED = /^(Right|Not quite)/;
const classLink = (week) =>
  fragment(
    `bayesball-document 1\nview practice\nquestion kinds separation\nquestion count 3\nquestion seed week ${week}\n\na -> b`,
  );

const newTab = async (page, url) => visit(await page.context().newPage(), url);
const openFile = (page, name, text) =>
  page.locator("input[type=file]").setInputFiles(temporaryFile(name, text));

async function answer(scope) {
  await control(scope, "answer-yes").click();
  const verdict = await sentence(scope);
  assert.match(verdict, ANSWERED);
  return verdict;
}

async function earlierWork(page, name) {
  if ((await control(page, "work-save-all").count()) === 0) await choose(page, "file", "app-earlier-work");
  await page.getByRole("button", { name }).first().click();
}

test("answers to a class link outlast the tab and next week's link, and the link has no key", async (t) => {
  const page = await openUrl(t, appUrl + classLink(3));
  assert.equal(await control(page, "page-set").count(), 0);
  const verdict = await answer(page);
  const nextWeek = await newTab(page, appUrl + classLink(4));
  await page.close();
  assert.doesNotMatch(await sentence(nextWeek), ANSWERED);
  await answer(nextWeek);
  assert.equal(await sentence(await newTab(nextWeek, appUrl + classLink(3))), verdict);
  await earlierWork(nextWeek, /^Open: Problem set · week 3/);
  await shows(nextWeek, verdict);
});

test("answers outlast a reload of an element and of an iframe, and reach another tab at once", async (t) => {
  const origin = await serve(t, {
    "/course.html": documentOf(
      `<bayes-ball view="practice" kinds="separation" count="2"></bayes-ball>
       <iframe title="Set" width="900" height="700" src="index.html${classLink(3)}"></iframe>`,
      { script: "bayesball.js" },
    ),
  });
  const page = await openUrl(t, `${origin}/course.html`, { viewport: { width: 1100, height: 1400 } });
  const other = await newTab(page, page.url());
  const scopes = async () => (await ready(page.frames()[1]), [widget(page), page.frames()[1]]);
  const verdicts = [];
  for (const scope of await scopes()) verdicts.push(await answer(scope));
  await shows(widget(other), verdicts[0]);
  await visit(page, `${origin}/course.html?again`);
  assert.deepEqual(await Promise.all((await scopes()).map(sentence)), verdicts);
});

test("an instructor finds a set that they handed out, with its key", async (t) => {
  const page = await openApp(t);
  for (const id of ["home-practice", "page-set"]) await control(page, id).click();
  await control(page, "set-seed").fill("week 9");
  const student = await newTab(page, await share(page, "link"));
  assert.equal(await control(student, "page-set").count(), 0);
  await control(student, "show-me").click();
  await choose(student, "examples", "app-example-asia");
  await earlierWork(student, /^Open: Problem set · week 9/);
  await control(student, "page-set").click();
  assert.equal(await control(student, "set-seed").inputValue(), "week 9");
});

test("Delete can be undone, also after a reload", async (t) => {
  const page = await openUrl(t, appUrl + classLink(3));
  const verdict = await answer(page);
  await choose(page, "examples", "app-example-asia");
  await earlierWork(page, /^Delete: Problem set/);
  await page.getByRole("button", { name: /^Undo: Problem set/ }).waitFor();
  assert.deepEqual(await axeViolations(page), []);
  assert.doesNotMatch(await sentence(await newTab(page, appUrl + classLink(3))), ANSWERED);
  await earlierWork(await visit(page), /^Bring back: Problem set/);
  await earlierWork(page, /^Open: Problem set/);
  await shows(page, verdict);
});

test("erased answers can be brought back once their notice has gone", async (t) => {
  const page = await openUrl(t, appUrl + classLink(3));
  const verdict = await answer(page);
  for (const id of ["page-progress", "forget", "forget-answers-item", "back-to-problem"])
    await control(page, id).click();
  assert.doesNotMatch(await sentence(await visit(page)), ANSWERED);
  await earlierWork(page, /^Bring back: Problem set/);
  await page.keyboard.press("Escape");
  await shows(page, verdict);
});

test("a cell that was not left, and a text with a mistake, outlast a reload", async (t) => {
  const page = await openView(t, "factorize");
  for (const id of ["app-edit", "node-X1"]) await control(page, id).click();
  await control(page, "edit-cell-0-0").fill("0.375");
  assert.equal(await control(await visit(page), "edit-cell-0-0").inputValue(), "0.375");

  await control(page, "edit-tab-text").click();
  const text = `# My notes\n${await control(page, "edit-text").inputValue()}`;
  await control(page, "edit-text").fill(text);
  await control(page, "edit-tidy").click();
  assert.match(await control(await visit(page), "edit-text").inputValue(), /# My notes/);
  await control(page, "edit-text").fill(`${text}X1 -> ->`);
  await control(page, "app-edit").click();
  await control(await visit(page), "app-edit").click();
  assert.equal(await control(page, "edit-text").inputValue(), `${text}X1 -> ->`);
});

test("a number that misses its cell leaves the model alone", async (t) => {
  const page = await openView(t, "factorize", { permissions: ["clipboard-read", "clipboard-write"] });
  await control(page, "app-edit").click();
  await page.evaluate(() => navigator.clipboard.writeText("0.25"));
  await page.keyboard.press("ControlOrMeta+v");
  await shows(page, "click a table’s cell first");
  assert.deepEqual(await nodesOf(page), ["X1", "X2", "X3", "X4"]);
});

test("a lesson of one's own is in the list of lessons, also after a reload", async (t) => {
  const page = await openApp(t);
  await openFile(
    page,
    "own.lesson",
    "bayesball-lesson 1\ntitle: Week 3\nstep: One\nuse: chain\ntext: Look here.\n",
  );
  await shows(page, "Look here.");
  await goToView(page, "lessons");
  await (await visit(page)).getByRole("button", { name: "Week 3" }).click();
  await shows(page, "Look here.");
});

test("a model too large for a link is kept, with its edits and its original", async (t) => {
  // 2^18 cells, all different, so that no row can stand for the rest.
  const parents = Array.from({ length: 17 }, (_, i) => `p${i}`);
  const cells = Array.from({ length: 2 ** 17 }, (_, i) => (i + 1) / 2 ** 18);
  const model = `${parents.join(", ")}, c {no, yes}\nP(c = yes | ${parents.join(", ")}) = ${cells.join(" ")}\n`;
  const page = await openView(t, "factorize");
  const stored = (edited) =>
    page.waitForFunction(
      (edited) => Object.values(localStorage).some((text) => text.includes(`"nodes":18,"edited":${edited}`)),
      edited,
    );
  await goToView(page, "separate");
  await openFile(page, "wide.bb", model);
  await stored(false);
  await control(await visit(page), "app-edit").click();
  await control(page, "node-p0").click();
  await control(page, "edit-name").fill("first");
  await control(page, "edit-name").press("Enter");
  await stored(true);
  await control(await visit(page), "node-first").waitFor();
  await choose(page, "file", "app-reset");
  await control(page, "node-p0").waitFor();
});

test("when localStorage is full, models move to the database and none is lost", async (t) => {
  const page = await openView(t, "factorize");
  await nudge(page, "X1");
  const first = await documentOn(page);
  await choose(page, "examples", "app-example-chain");
  await page.evaluate(() => {
    for (let size = 2 ** 22, count = 0; size >= 1;) {
      try {
        localStorage.setItem(`filler-${count++}`, "x".repeat(size));
      } catch {
        size = Math.floor(size / 2);
      }
    }
  });
  await nudge(page, "a");
  await page.waitForFunction(
    () => Object.values(localStorage).filter((text) => text.includes(`"edited":true`)).length === 2,
  );
  await earlierWork(await visit(page), /^Open: .*late/i);
  await control(page, "node-X1").waitFor();
  assert.equal(await documentOn(page), first);
});

test("all work goes into a file, and comes back in another browser without replacing any", async (t) => {
  const page = await newPage(t);
  await page.addInitScript(() => (navigator.storage.persist = async () => (window.askedToPersist = true)));
  await goToView(await visit(page, appUrl), "factorize");
  await nudge(page, "X1");
  const mine = await documentOn(page);
  await page.goto(appUrl + classLink(3));
  const verdict = await answer(page);
  assert.ok(await page.evaluate(() => window.askedToPersist));
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    earlierWork(page, "Save all my work"),
  ]);
  const saved = readFileSync(await download.path(), "utf8");

  const other = await openUrl(t, appUrl + classLink(3));
  await control(other, "answer-no").click();
  const otherVerdict = await sentence(other);
  await openFile(other, "cut.json", saved.slice(0, -9));
  await shows(other, "damaged");
  const counts = [];
  for (let times = 0; times < 2; times++) {
    await control(other, "app-dismiss").click();
    await openFile(other, "work.json", saved);
    await shows(other, "is restored");
    counts.push((await storedWork(other)).length);
  }
  assert.equal(counts[1], counts[0]);
  await control(other, "app-dismiss").click();
  assert.equal(await sentence(other), otherVerdict);
  await earlierWork(other, /^Open: .*other answers/);
  await shows(other, verdict);
  await earlierWork(other, /^Open: .*late/i);
  await control(other, "node-X1").waitFor();
  assert.equal(await documentOn(other), mine);
});

test("answers and a lesson that version 1 stored are found again", async (t) => {
  const page = await openPage(t, "");
  await page.evaluate(
    (stored) => Object.entries(stored).forEach(([key, value]) => localStorage.setItem(key, value)),
    JSON.parse(fixture("storage-1-answers.json")),
  );
  await visit(page, appUrl + classLink(3));
  assert.match(await sentence(page), ANSWERED);
  assert.deepEqual(
    await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes(".1.work."))),
    [],
  );
  await earlierWork(page, "Open: Week 3");
  await widget(page).evaluate((element) => void (element.step = 0));
  await shows(page, "Not quite. Look again.");
});
