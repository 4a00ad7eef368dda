// A table of data: the ways in, what is kept of it, and that it is shared only when the user says so.

import assert from "node:assert/strict";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync, inflateSync } from "node:zlib";

import { choose, fixture, share, storedWork, visit } from "./stored.mjs";
import * as browser from "./support.mjs";

const { click, control, drop, newPage, nodesOf, serve, shows, temporaryFile, widget } = browser;

/** Every cell that is a word has "zq" in it, which nothing else has. */
function survey(rows, separator = ",") {
  const row = (i) => [`zqName${i}`, i % 3 ? "zqDry" : "zqRain", i % 4 ? "zqCalm" : "zqWind"].join(separator);
  return [["name", "sky", "air"].join(separator), ...Array.from({ length: rows }, (_, i) => row(i))].join(
    "\n",
  );
}

const storedSheets = (page) =>
  page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("bayesball-tables"));
    return done(database.transaction("sheets").objectStore("sheets").count());
  });
async function untilSheets(page, count) {
  for (let tries = 0; tries < 200 && (await storedSheets(page)) !== count; tries++)
    await page.waitForTimeout(25);
  assert.equal(await storedSheets(page), count);
}
const unpacked = (link, name) =>
  String(inflateSync(Buffer.from(new URLSearchParams(link.split("#")[1]).get(name), "base64url")));
const paste = (page, text) =>
  page.evaluate((text) => {
    document.activeElement.blur();
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);

test("a table is kept with the work, and leaves the browser only in a link that is asked to hold it", async (t) => {
  const origin = await serve(t);
  const page = await newPage(t);
  const requests = [];
  page.context().on("request", (request) => requests.push(request));
  await visit(page, origin);
  const model = temporaryFile("m.bb", "sky -> air");
  await drop(page, temporaryFile("survey.csv.gz", gzipSync(survey(3000))), model);
  await shows(page, "3,000 rows");
  await click(page, "column-1");
  await browser.fill(page, "column-name", "weather");
  await untilSheets(page, 1);
  await visit(page);
  await shows(page, "weather");

  await drop(page, temporaryFile("ragged.csv", "a,b\nx,y\nx,y,z\nx,y\n"));
  await shows(page, /row 3/i);
  await shows(page, "3,000 rows");

  const bare = await share(page, "link");
  assert.doesNotMatch(unpacked(bare, "bb1") + (await share(page, "element")), /zq|data-table/);
  assert.doesNotMatch(bare + (await share(page, "frame")) + page.url(), /table=/);
  assert.equal(await control(page, "share-table").getAttribute("aria-pressed"), "false");
  await click(page, "share-table");
  await page.locator("[data-id=share-table][aria-pressed=true]").waitFor();
  const whole = await share(page, "link");
  assert.match(unpacked(whole, "table"), /zqRain/);
  assert.doesNotMatch(unpacked(whole, "table"), /zqName/);
  const offline = await browser.downloaded(page, "share-file");
  await page.keyboard.press("Escape");

  await paste(page, survey(12, "\t"));
  await shows(page, "12 rows");
  await untilSheets(page, 2);
  await choose(page, "file", "app-earlier-work");
  const backup = await browser.downloaded(page, "work-save-all");
  await click(page, "work-forget-1");
  await page.keyboard.press("Escape");
  assert.equal(await storedSheets(page), 2);
  await choose(page, "file", "app-earlier-work");
  await click(page, "work-empty-bin", "work-empty-bin-sure-item");
  await untilSheets(page, 1);

  for (const request of requests.filter((request) => !request.url().startsWith("blob:")))
    assert.match(`${request.method()} ${request.url().replace(origin, "")}`, /^GET \/[\w.-]*$/);

  const other = await newPage(t);
  await visit(other, bare);
  await shows(other, "made on a table");
  await other.goto(whole.slice(0, 60));
  await shows(other, "cut short");
  await other.goto(whole);
  await shows(other, "weather");
  await drop(other, temporaryFile(backup.name, backup.text));
  await shows(other, "is restored");
  await untilSheets(other, 3);
  await visit(other, pathToFileURL(temporaryFile(offline.name, offline.text)).href);
  await shows(other, "3,000 rows");
});

test("a page's table comes with its model, and no sample stands in for one that fails", async (t) => {
  const body = `<bayes-ball view="fit" src="m.bb" data-src="t.csv"></bayes-ball>
    <bayes-ball data-src="t.csv"></bayes-ball><bayes-ball view="structure" data-src="none.csv"></bayes-ball>`;
  const origin = await serve(t, {
    "/page.html": browser.documentOf(body, { script: "bayesball.js" }),
    "/m.bb": "sky -> air",
    "/t.csv": survey(40),
  });
  const page = await browser.openUrl(t, `${origin}/page.html`, { expectErrors: /404/ });
  assert.deepEqual(await nodesOf(widget(page)), ["air", "sky"]);
  await shows(widget(page), "zqRain");
  assert.equal(await control(widget(page, 1), "look-rows").count(), 1);
  assert.match(await browser.sentence(widget(page, 2)), /table could not be loaded.*404/);
  await shows(widget(page, 2), "has not arrived");
  assert.deepEqual(await storedWork(page), []);
});

test("the stored samples open, and a full storage is said and loses nothing", async (t) => {
  const page = await newPage(t);
  await page.addInitScript(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...values) {
      if (window.isFull) throw new DOMException("", "QuotaExceededError");
      return put.apply(this, values);
    };
  });
  await visit(page, (await serve(t)) + "/" + fixture("link-table-1.txt").trim());
  await shows(page, "18-65");
  await drop(page, temporaryFile("work.json", fixture("work-2.json")));
  await shows(page, "is restored");

  await page.evaluate(() => (window.isFull = true));
  await paste(page, survey(12, "\t"));
  await shows(page, "your table is not kept");
  await choose(page, "file", "app-earlier-work");
  const saved = JSON.parse((await browser.downloaded(page, "work-save-all")).text);
  const { table } = saved.pieces.find(({ title }) => title.startsWith("12 rows"));
  assert.match(atob(saved[`sheet-${table.sheet}`]), /zqName11/);
});
