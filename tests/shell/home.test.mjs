// The home screen is where the full app starts, and is no piece of work.

import assert from "node:assert/strict";
import test from "node:test";
import { deflateSync } from "node:zlib";

import { APP, Browser, module } from "./browser.mjs";

const placeOn = (tab) => tab.read((snapshot) => snapshot.place());
const modelOn = (tab) => tab.read((snapshot) => snapshot.model());
const atHome = (tab) => tab.read((snapshot) => snapshot.atHome());
const records = (browser) => Object.entries(browser.storage).filter(([key]) => key.includes(".work."));

async function goHome(tab) {
  tab.click("app-home");
  await tab.settle();
}

/** A tab with a pasted model, at the second step of its walkthrough. */
async function tabWithOwnModel(browser) {
  const tab = await browser.newTab();
  module.openPrepared(tab.app, module.prepareModel(Buffer.from("p -> q <- r"), ""), true, "");
  await tab.settle();
  tab.app.seek(1);
  await tab.settle();
  await tab.wait();
  return tab;
}

test("a first visit opens at home, stays there on a reload, and keeps nothing", async () => {
  const browser = new Browser();
  const tab = await browser.newTab();
  assert.ok(atHome(tab));
  tab.click("node-X1");
  await tab.wait();
  await tab.reload();
  assert.match(placeOn(tab), /^view home$[^]*^question seen X1=yes$/m);
  browser.close();
  assert.deepEqual(records(browser), []);
  assert.ok(atHome(await browser.newTab()));
});

test("Back returns home from the bet, and a new tab resumes the bet", async () => {
  const browser = new Browser();
  const tab = await browser.newTab();
  tab.click("home-bet");
  await tab.wait();
  await tab.go(-1);
  assert.ok(atHome(tab));
  assert.match(placeOn(await browser.newTab()), /^view marginalize$/m);
});

test("a link does not open at home", async () => {
  const link = deflateSync("bayesball-document 1\nview separate\n\nx -> y").toString("base64url");
  assert.match(placeOn(await new Browser().newTab(`${APP}#bb1=${link}`)), /^view separate$/m);
});

test("a visit home leaves the kept work as it was, and Back returns to it", async () => {
  const browser = new Browser();
  const tab = await tabWithOwnModel(browser);
  const [kept, model] = [records(browser), modelOn(tab)];
  await goHome(tab);
  tab.click("node-X4");
  await tab.wait();
  assert.deepEqual(records(browser), kept);

  await tab.reload();
  assert.ok(atHome(tab));
  await tab.go(-1);
  assert.equal(modelOn(tab), model);
  assert.match(placeOn(tab), /^view separate\nstep 1$/m);
});

test("the bet does not take the place of one's own model", async () => {
  const browser = new Browser();
  const tab = await tabWithOwnModel(browser);
  const model = modelOn(tab);
  await goHome(tab);
  tab.click("home-bet");
  await tab.wait();
  assert.notEqual(modelOn(tab), model);
  assert.ok(records(browser).some(([, record]) => JSON.parse(record).model === model));
  tab.send("key", "", "Undo");
  assert.equal(modelOn(tab), model);
});
