// The practice view, as a student and as an instructor. Right answers come from the API, in Node.

import assert from "node:assert/strict";
import test from "node:test";

import { load } from "bayesball";

import {
  axeViolations,
  command,
  control,
  downloaded,
  nodesOf,
  openApp,
  openPage,
  openUrl,
  PHONE,
  pressUntil,
  sentence,
  shows,
  stepOf,
  widget,
} from "./support.mjs";

const bayesball = await load();

/** Opens a practice element, and keeps the details of its `answer` events in `window.answers`. */
async function openSet(t, attributes, { model = "", ...options } = {}) {
  const page = await openPage(
    t,
    `<main><h1>Week 3</h1><bayes-ball view="practice" ${attributes}>${model}</bayes-ball></main>`,
    options,
  );
  await page.evaluate(() => {
    window.answers = [];
    document.addEventListener("answer", ({ detail }) => window.answers.push(detail));
  });
  return page;
}

const answersOf = (page) => page.evaluate(() => window.answers);

/** The rows of the results file. Only the last two columns can hold a comma, and they are left out. */
async function resultsOf(page) {
  await control(page, "page-progress").click();
  const [header, ...rows] = (await downloaded(page, "download-results")).text.trim().split("\r\n");
  await control(page, "back-to-problem").click();
  const columns = header.split(",").slice(0, -2);
  return rows.map((row) => Object.fromEntries(columns.map((column, i) => [column, row.split(",")[i]])));
}

const tasksOf = async (page, source) =>
  (await resultsOf(page)).map(({ kind, level, seed }) =>
    bayesball.exercise({ kind, level: Number(level), seed: Number(seed), source }),
  );

/** The ids of the controls to press for an answer, and the number to type. */
function movesFor({ kind, model }, answer) {
  const nodes = (names) => names.map((name) => `node-${name}`);
  if (typeof answer === "boolean") return { ids: [answer ? "answer-yes" : "answer-no"], settles: true };
  if (typeof answer === "string") return { ids: [], number: answer };
  if (typeof answer === "number") return { ids: [`answer-choice-${answer}`], settles: true };
  if (answer === null) return { ids: ["answer-none"] };
  if (kind === "ball") return { ids: nodes(answer.slice(1)), settles: true };
  if (kind === "local-markov")
    return { ids: nodes([...answer.independent, ...answer.given.flatMap((name) => [name, name])]) };
  if (kind === "factorization")
    return { ids: answer.flatMap((factor) => [...nodes(factor), "answer-next-factor"]) };
  if (kind === "most-probable") {
    const ids = bayesball
      .parse(model)
      .variables.flatMap(({ name, states }, node) =>
        name in answer ? [`answer-state-${node}-${states.indexOf(answer[name])}`] : [],
      );
    return { ids };
  }
  if (kind !== "elimination") return { ids: nodes(answer.flat()) };
  const names = bayesball.parse(model).variables.map(({ name }) => name);
  const factors = answer.factors.map((name) => `answer-factor-${names.indexOf(name)}`);
  return { ids: [...factors, ...nodes(answer.scope)], number: answer.cell };
}

async function enter(page, task, answer, press = (target) => target.click()) {
  const { ids, number, settles } = movesFor(task, answer);
  for (const id of ids) await press(control(page, id));
  if (number !== undefined) await control(page, "answer-number").pressSequentially(number);
  if (!settles) await press(control(page, "check"));
}

for (const [way, lang, options, press] of [
  ["by pointer, in English", "en", {}, (target) => target.click()],
  ["by keyboard, in Korean, at phone width", "ko", PHONE, (target) => target.press("Enter")],
]) {
  test(`one problem of each kind is solved ${way}`, async (t) => {
    const { exerciseKinds } = bayesball;
    const page = await openSet(t, `count="${exerciseKinds.length}" level="1" lang="${lang}"`, options);
    const tasks = await tasksOf(page);
    for (const task of tasks) {
      await enter(page, task, bayesball.solution(task), press);
      assert.match(await sentence(page), lang === "ko" ? /^맞았습니다/ : /^Right/, task.kind);
      await press(control(page, "next-problem"));
    }
    assert.deepEqual(
      (await answersOf(page)).map(({ kind, index, correct }) => [kind, index, correct]),
      exerciseKinds.map((kind, index) => [kind, index, true]),
    );
    await shows(page, lang === "ko" ? "33문제 중 33문제" : "33 of 33 right");
  });
}

test("on a phone, a wrong answer is named, hinted at, worked through and mended", async (t) => {
  const source = "a -> x -> c <- p\nc -> d";
  const page = await openSet(t, `kinds="blanket" count="1" level="2" network="own"`, {
    ...PHONE,
    model: source,
  });
  const [task] = await tasksOf(page, source);
  const { node } = task.question;
  const net = bayesball.parse(source);
  const neighbours = net.variables.flatMap(({ name, parents }) =>
    name === node ? parents : parents.includes(node) ? [name] : [],
  );
  const tap = (target) => target.tap();
  await enter(page, task, neighbours, tap);
  assert.match(await sentence(page), /just the neighbours/);
  assert.deepEqual(await axeViolations(page), []);
  await tap(control(page, "hint"));
  assert.match(await sentence(page), /^Hint 1/);

  await tap(control(page, "show-me"));
  assert.ok((await widget(page).evaluate((e) => e.stepCount)) > 1);
  await tap(control(page, "player-next"));
  await tap(control(page, "back-to-problem"));
  const coParents = net.markovBlanket(node).filter((name) => !neighbours.includes(name));
  await enter(page, task, coParents, tap);

  const problem = { kind: "blanket", level: 2, seed: task.seed, generator: 3, index: 0 };
  const set = (names) => `{${names.toSorted((p, q) => source.indexOf(p) - source.indexOf(q)).join(", ")}}`;
  assert.deepEqual(await answersOf(page), [
    {
      ...problem,
      attempt: 1,
      hints: 0,
      shown: false,
      correct: false,
      answer: set(neighbours),
      mistake: "blanket-neighbours",
    },
    {
      ...problem,
      attempt: 2,
      hints: 1,
      shown: true,
      correct: true,
      answer: set(net.markovBlanket(node)),
      mistake: "",
    },
  ]);
  const [{ first_try, solved, attempts, mistake }] = await resultsOf(page);
  assert.deepEqual([first_try, solved, attempts, mistake], ["wrong", "yes", "2", "blanket-neighbours"]);
});

test("Tab and Enter alone answer a problem, and go on to the next", async (t) => {
  const page = await openSet(t, `kinds="marginal" count="2" level="1"`);
  const [task] = await tasksOf(page);
  await pressUntil(widget(page), "Tab", "answer-number");
  await page.keyboard.type("half");
  await page.keyboard.press("Enter");
  assert.match(await sentence(page), /0\.25, 1\/4 or 25%/);
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type(`${(100 * bayesball.solution(task)).toFixed(1)}%`);
  await page.keyboard.press("Enter");
  assert.match(await sentence(page), /^Right/);
  assert.equal((await answersOf(page)).length, 1);
  await page.keyboard.press("Enter");
  assert.equal(await stepOf(widget(page)), 1);
});

test("an instructor sets problems on their network, shares them and prints them", async (t) => {
  const page = await openApp(t);
  const names = await nodesOf(page);
  for (const id of ["home-practice", "show-me", "back-to-problem", "page-set", "set-kind-blanket", "set-own"])
    await control(page, id).click();
  for (const [key, value] of Object.entries({ count: "3", seed: "week 3", variants: "2" }))
    await control(page, `set-${key}`).fill(value);
  await control(page, "print-key").click();
  const { text: key } = await downloaded(page, "print-key-latex-item");
  assert.match(key, /\\begin\{document\}[^]*Problem 3[^]*variant 2/);
  await control(page, "print-sheet").click();
  const { text: sheet } = await downloaded(page, "print-sheet-html-item");
  assert.equal(sheet.match(/<svg/g).length, 6);
  assert.doesNotMatch(sheet, /Answer:/);
  assert.deepEqual(await axeViolations(page), []);

  await command(page, "app-share");
  const link = await control(page, "share-link").inputValue();
  const element = await control(page, "share-element").inputValue();
  await page.keyboard.press("Escape");
  const set = await resultsOf(page);
  assert.deepEqual(
    set.map(({ kind }) => kind),
    ["blanket", "blanket", "blanket"],
  );
  for (const student of [
    await openUrl(t, link),
    await openPage(t, element.slice(element.indexOf("<bayes-ball"))),
  ]) {
    assert.deepEqual(await nodesOf(student), names);
    assert.deepEqual(await resultsOf(student), set);
  }
});

test("progress and the work on screen outlast a reload", async (t) => {
  const page = await openApp(t);
  for (const id of ["home-practice", "hint", "show-me", "back-to-problem"]) await control(page, id).click();
  await page.reload();
  await shows(page, "Hint 1.");
  await control(page, "page-progress").click();
  await shows(page, "0 / 1");
});
