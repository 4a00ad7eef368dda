// A student's first visit: the three main views in the full app, on the first model and on a file of their own.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import {
  assertDrawn,
  button,
  chain,
  control,
  goToView,
  nodesOf,
  openPage,
  openView,
  root,
  seekEnd,
  sentence,
  setAttributes,
  shows,
  stepThrough,
  temporaryFile,
  widget,
} from "./support.mjs";

const asia = join(root, "../shared/corpus/networks/asia.bif");

async function openFile(page, path) {
  await control(page, "menu-file").click();
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    control(page, "app-open-item").click(),
  ]);
  await chooser.setFiles(path);
}

test("the first model steps from the chain rule to P(late), and the ball follows", async (t) => {
  const page = await openView(t, "factorize");
  const app = widget(page);
  assert.deepEqual(await nodesOf(app), ["X1", "X2", "X3", "X4"]);
  assert.deepEqual(await app.locator(".frame").boundingBox(), { x: 0, y: 0, ...page.viewportSize() });
  await assertDrawn(app);
  assert.match((await stepThrough(app, button(app, "Next"))).join(" "), /chain rule/i);

  await goToView(app, "marginalize");
  await stepThrough(app);
  await shows(app, "0.6448");
  await button(app, "Back").click();
  assert.equal(await app.evaluate((e) => e.stepCount - e.step), 2);

  // The alarm and the train explain each other away once lateness is observed, and are independent otherwise.
  await goToView(app, "separate");
  assert.match((await stepThrough(app)).at(-1), /not guarantee/i);
  await control(app, "node-X4").click();
  const verdict = (await stepThrough(app)).at(-1);
  assert.match(verdict, /independent/i);
  assert.doesNotMatch(verdict, /not guarantee/i);
});

test("Play runs to the last step and stops", async (t) => {
  const page = await openPage(t, `<bayes-ball from="a" to="c" given="b" speed="4">a -> b -> c</bayes-ball>`, {
    reducedMotion: "no-preference",
  });
  const element = widget(page);
  await button(element, "Play").click();
  await page.waitForFunction((e) => e.step === e.stepCount - 1, await element.elementHandle(), {
    polling: 50,
  });
  await button(element, "Play").waitFor();
  assert.match(await sentence(element), /independent/i);
});

test("asia.bif opens, and goes through the same views", { skip: !existsSync(asia) }, async (t) => {
  const page = await openView(t, "factorize");
  const app = widget(page);
  await openFile(page, asia);
  await control(app, "node-dysp").waitFor();
  assert.equal((await nodesOf(app)).length, 8);
  await stepThrough(app);
  await shows(app, /18.*255|255.*18/s); // Free parameters, against the full joint's.

  await goToView(app, "marginalize");
  await setAttributes(app, { targets: "dysp" });
  await seekEnd(app);
  await shows(app, /0\.436|0\.43597/);

  await goToView(app, "separate");
  await setAttributes(app, { targets: null, from: "asia", to: "smoke", given: "" });
  await seekEnd(app);
  assert.doesNotMatch(await sentence(app), /not guarantee/i);
  await control(app, "node-dysp").click();
  await seekEnd(app);
  assert.match(await sentence(app), /not guarantee/i);
});

test("models come in by picker, drop and paste, and a bad one leaves the last on screen", async (t) => {
  const page = await openView(t, "factorize");
  const app = widget(page);
  await openFile(page, temporaryFile("rain.bb", "rain -> wet"));
  await control(app, "node-rain").waitFor();

  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["비 -> 우산"], "dropped.bb"));
    return transfer;
  });
  await app.locator(".frame").dispatchEvent("drop", { dataTransfer });
  await control(app, "node-우산").waitFor();

  const paste = (text) =>
    page.evaluate((text) => {
      document.activeElement.blur();
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  await paste("p -> q");
  await control(app, "node-q").waitFor();
  await paste("x -> y\ny -> x");
  await shows(app, /cycle/i);
  assert.deepEqual(await nodesOf(app), ["p", "q"]);

  await page.keyboard.press("Control+z");
  assert.deepEqual(await nodesOf(app), ["비", "우산"]);
});

test("a large file is read in a worker, which Cancel stops", async (t) => {
  const page = await openView(t, "factorize");
  const app = widget(page);
  const large = temporaryFile("large.bb", `# ${"-".repeat(10_000)}\n${chain(20)}`);
  const picker = app.locator("input[type=file]");

  // This worker is never given its file, so it is still busy when Cancel is pressed.
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = () => (Worker.prototype.postMessage = postMessage);
  });
  const [worker] = await Promise.all([page.waitForEvent("worker"), picker.setInputFiles(large)]);
  await Promise.all([worker.waitForEvent("close"), control(app, "app-cancel").click()]);
  await control(app, "app-cancel").waitFor({ state: "detached" });
  assert.deepEqual(await nodesOf(app), ["X1", "X2", "X3", "X4"]);

  await Promise.all([page.waitForEvent("worker"), picker.setInputFiles(large)]);
  await control(app, "node-v19").waitFor();
});

test("the graph downloads as SVG and as PNG", async (t) => {
  const page = await openView(t, "factorize");
  const save = async (kind) => {
    await control(page, "menu-file").click();
    await control(page, "menu-export-item").click();
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      control(page, `app-export-${kind}-item`).click(),
    ]);
    assert.ok(file.suggestedFilename().endsWith(`.${kind}`));
    return readFileSync(await file.path());
  };
  assert.match(String(await save("svg")), /<svg.*Oversleep/s);
  const png = await save("png");
  assert.equal(png.toString("latin1", 1, 4), "PNG");
  assert.ok(png.readUInt32BE(16) > 300, "its width");
});
