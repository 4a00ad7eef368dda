// Autosave, the Back button, links and the Share dialog.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { pathToFileURL } from "node:url";

import { choose, documentOn, fixture, fragment, linkTo, nudge, share, storedWork, visit } from "./stored.mjs";
import {
  appUrl,
  axeViolations,
  button,
  command,
  control,
  documentOf,
  goToView,
  newPage,
  nodesOf,
  openPage,
  openUrl,
  openView,
  ready,
  sentence,
  serve,
  shows,
  stepOf,
  temporaryFile,
  widget,
} from "./support.mjs";

const LINK = fixture("link-1.txt").trim();
const LINKED = ["Rain", "젖은잔디"];
const LATENESS = ["X1", "X2", "X3", "X4"];

test("a reload keeps the model, the view, the step and the language", async (t) => {
  const page = await openView(t, "factorize");
  const before = await documentOn(page);
  await goToView(page, "marginalize");
  await nudge(page, "X3");
  await command(page, "app-language");
  const edited = await documentOn(page);
  assert.notEqual(edited.split("\n\n")[2], before.split("\n\n")[2]);
  await control(page, "player-next").click();
  await visit(page);
  assert.match(await sentence(page), /[가-힣]/);
  assert.equal(await documentOn(page), edited.replace("step 0", "step 1"));
});

test("two tabs keep their own work, and a third starts from the latest", async (t) => {
  const first = await openView(t, "factorize");
  await nudge(first, "X1");
  await visit(first);
  const second = await visit(await first.context().newPage(), appUrl);
  assert.equal(await documentOn(second), await documentOn(first));
  await nudge(second, "X2");
  const ofSecond = await documentOn(second);
  await visit(second);
  await nudge(first, "X3");
  const ofFirst = await documentOn(first);
  assert.equal(await documentOn(await visit(second)), ofSecond);
  assert.equal(await documentOn(await visit(first)), ofFirst);
  assert.equal((await storedWork(first)).filter(({ edited }) => edited).length, 2);
  assert.equal(await documentOn(await visit(await first.context().newPage(), appUrl)), ofFirst);
});

test("neither a link nor an example overwrites work, and Earlier work brings it back", async (t) => {
  const page = await openView(t, "factorize");
  await nudge(page, "X1");
  const mine = await documentOn(page);
  await choose(page, "examples", "app-example-lateness");
  assert.notEqual(await documentOn(page), mine);
  await page.goto(appUrl + LINK);
  await shows(page, "Earlier work");
  assert.deepEqual(await nodesOf(page), LINKED);
  await nudge(page, "Rain");
  await visit(page);
  assert.deepEqual([page.url(), await nodesOf(page)], [appUrl, LINKED]);

  await choose(page, "file", "app-earlier-work");
  await control(page, "work-open-2").waitFor();
  assert.deepEqual(await axeViolations(page), []);
  await control(page, "work-forget-1").click();
  await control(page, "work-undo-1").click();
  await control(page, "work-open-1").click();
  assert.equal(await documentOn(page), mine);
});

test("Back returns to the view and the model before, and is not Undo", async (t) => {
  const page = await openView(t, "factorize");
  await button(page, "Next").click();
  await goToView(page, "separate");
  await nudge(page, "X1");
  const model = (await documentOn(page)).replace(/.*?\n\n/s, "");
  await choose(page, "examples", "app-example-asia");
  await control(page, "node-dysp").waitFor();
  await page.goBack();
  await control(page, "node-X1").waitFor();
  await page.goBack();
  await page.waitForFunction(() => document.querySelector("bayes-ball").step === 1);
  const back = await documentOn(page);
  assert.match(back, /^view factorize$/m);
  assert.ok(back.endsWith(model));
  await page.goForward();
  await page.goForward();
  await control(page, "node-dysp").waitFor();
});

for (const [name, error, said] of [
  ["denied", "SecurityError", /does not let/],
  ["full", "QuotaExceededError", /storage is full/],
]) {
  test(`where storage is ${name}, the app says so and works on`, async (t) => {
    const page = await newPage(t);
    await page.addInitScript((error) => {
      const refuse = () => {
        throw new DOMException("", error);
      };
      if (error === "SecurityError") Object.defineProperty(window, "localStorage", { get: refuse });
      else Storage.prototype.setItem = refuse;
    }, error);
    await goToView(await visit(page, appUrl), "factorize");
    await nudge(page, "X1");
    await shows(page, said);
    await button(page, "Next").click();
    assert.equal(await stepOf(widget(page)), 1);
  });
}

test("version 1's link and storage still open", async (t) => {
  const page = await openUrl(t, appUrl + LINK + ").");
  assert.deepEqual([await nodesOf(page), await stepOf(widget(page))], [LINKED, 2]);

  await page.evaluate(
    (stored) => {
      for (const [key, value] of Object.entries(stored)) localStorage.setItem(key, JSON.stringify(value));
      localStorage.setItem("bayesball.1.work.damaged", "{");
    },
    JSON.parse(fixture("storage-1.json")),
  );
  const tab = await visit(await page.context().newPage(), appUrl);
  assert.deepEqual([await nodesOf(tab), await stepOf(widget(tab))], [LINKED, 2]);
  assert.match(await sentence(tab), /니다/);
});

test("a link that is cut short, too new, too large or wrong says so, and the model stays", async (t) => {
  const page = await openUrl(t, appUrl + LINK.slice(0, -2));
  await shows(page, "cut short");
  for (const [hash, said] of [
    [LINK.replace("bb1", "bb2"), "newer version"],
    [LINK.slice(0, 90), "cut short"],
    [fragment(Buffer.alloc(100e6)), "more than 8 MB"],
    ["#bb1=", "cut short"],
    [linkTo("a -> b -> a"), "cycle"],
  ]) {
    await page.goto(appUrl + hash);
    await shows(page, said);
    assert.deepEqual(await nodesOf(page), LATENESS);
  }
});

test("the link, the element, the iframe and the offline file all show the shared step", async (t) => {
  const routes = {};
  const origin = await serve(t, routes);
  const page = await openUrl(t, `${origin}/${linkTo(`"<b>&amp;" -> "</script>" <- 알람 -> "$x"`)}`);
  await goToView(page, "separate");
  await button(page, "Next").click();
  const expected = [await nodesOf(page), await sentence(page)];
  const link = await share(page, "link");
  assert.deepEqual(await axeViolations(page), []);
  routes["/element.html"] =
    `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">${await share(page, "element")}`;
  routes["/frame.html"] = documentOf(await share(page, "frame"), { script: `${origin}/bayesball.js` });
  const [download] = await Promise.all([page.waitForEvent("download"), control(page, "share-file").click()]);
  const file = pathToFileURL(temporaryFile("offline.html", readFileSync(await download.path()))).href;

  for (const [url, offline] of [[link], [`${origin}/element.html`], [`${origin}/frame.html`], [file, true]]) {
    const reader = await openUrl(t, url, { offline });
    const frame = reader.frames().at(-1);
    await ready(frame);
    assert.deepEqual([await nodesOf(frame), await sentence(frame)], expected, url);
    if (frame !== reader.mainFrame()) {
      const entries = await reader.evaluate(() => history.length);
      await goToView(frame, "factorize");
      assert.equal(await reader.evaluate(() => history.length), entries);
    }
    await reader.close();
  }
});

test("the copied element leaves the model's own question to the model's text", async (t) => {
  const page = await openPage(t, `<bayes-ball example="asia" view="separate" controls="all"></bayes-ball>`, {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const asked = await sentence(page);
  await command(page, "app-share");
  await control(page, "share-copy-element").click();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  const [element] = /<bayes-ball view="separate" lang="en">.*/s.exec(copied);
  assert.equal(await sentence(await openPage(t, element)), asked);
});

test("an offline file can be made from file://, and another from that one", async (t) => {
  let page = await openUrl(t, appUrl + LINK);
  for (let copies = 0; copies < 2; copies++) {
    await share(page, "link");
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      control(page, "share-file").click(),
    ]);
    const file = temporaryFile("offline.html", readFileSync(await download.path()));
    page = await openUrl(t, pathToFileURL(file).href, { offline: true });
    assert.deepEqual([await nodesOf(page), await stepOf(widget(page))], [LINKED, 2]);
  }
});

test("embedded widgets keep answers, and leave the page's address and history alone", async (t) => {
  const page = await openPage(
    t,
    `<bayes-ball controls="views"></bayes-ball><bayes-ball view="practice" kinds="separation" seed="1"></bayes-ball>`,
  );
  await page.evaluate(() => localStorage.setItem("bayesball.1.progress", `{"from-another-tab":"1"}`));
  const state = () => page.evaluate(() => [location.href, history.length, history.state]);
  const before = await state();
  await nudge(widget(page), "X1");
  await goToView(widget(page), "separate");
  await control(widget(page, 1), "answer-yes").click();
  await page.waitForFunction(() => localStorage.getItem("bayesball.1.progress").includes("separation"));
  assert.deepEqual(await state(), before);
  const stored = await page.evaluate(() => ({ ...localStorage }));
  assert.deepEqual(
    (await storedWork(page)).map(({ kind }) => kind),
    ["set"],
  );
  assert.match(stored["bayesball.1.progress"], /from-another-tab/);
});
