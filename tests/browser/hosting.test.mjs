// The places where a course page may put the widget.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { Linter } from "eslint";

import {
  assertDrawn,
  axeViolations,
  centreOf,
  control,
  dist,
  documentOf,
  drag,
  FIVE_NODES,
  goToView,
  newPage,
  nodesOf,
  openPage,
  openUrl,
  pictureOf,
  ready,
  root,
  seekEnd,
  sentence,
  serve,
  setAttributes,
  settle,
  stepOf,
  temporaryFile,
  widget,
} from "./support.mjs";

const ELEMENT = `<bayes-ball from="a" to="b" given="c">${FIVE_NODES}</bayes-ball>`;

async function assertWorks(element) {
  await assertDrawn(element);
  await control(element, "player-next").click();
  assert.equal(await stepOf(element), 1);
}

test("the site works from a sub-path, and its course page asks for nothing but its own files", async (t) => {
  const origin = await serve(t, {}, "/courses/ml/");
  const page = await openUrl(t, `${origin}/courses/ml/`);
  await goToView(page, "factorize");
  await assertWorks(widget(page));

  const requested = new Set();
  page.on("request", (request) => requested.add(request.url().replace(`${origin}/courses/ml/`, "")));
  await page.goto(`${origin}/courses/ml/course.html`);
  await ready(page);
  for (const element of await page.locator("bayes-ball").all()) {
    await element.scrollIntoViewIfNeeded();
    await settle(page);
    await assertDrawn(element);
    assert.equal(await control(element, "app-start-over").or(control(element, "app-error")).count(), 0);
  }
  requested.delete("icon.svg");
  assert.deepEqual([...requested].sort(), ["bayesball.js", "course.css", "course.html"]);
  assert.deepEqual(await axeViolations(page), []);
});

test("script and model may come from another origin", async (t) => {
  const other = await serve(t, {
    "/open.bb": { body: "rain -> wet <- hose", headers: { "access-control-allow-origin": "*" } },
    "/closed.bb": "x -> y",
  });
  const body = [`${other}/open.bb`, `${other}/closed.bb`, "missing.bb"]
    .map((src) => `<bayes-ball src="${src}" from="rain" to="hose" given="wet"></bayes-ball>`)
    .join("");
  const origin = await serve(t, {
    "/page.html": documentOf(body, { script: `${other}/bayesball.js` }),
    "/later.bb": "rain -> hose -> wet -> slip",
  });
  const page = await openUrl(t, `${origin}/page.html`, { expectErrors: /CORS|ERR_FAILED|404/ });
  assert.deepEqual(await nodesOf(widget(page)), ["hose", "rain", "wet"]);
  await assertWorks(widget(page));
  await seekEnd(widget(page));
  assert.match(await sentence(widget(page)), /not guarantee/i);
  assert.match(await sentence(widget(page, 1)), /closed\.bb.*allows/);
  assert.match(await sentence(widget(page, 2)), /missing\.bb.*404/);

  await setAttributes(widget(page, 2), { src: "later.bb" });
  await control(widget(page, 2), "node-slip").waitFor();
});

test("while src is on its way, nothing is said of the model, and it can be called off", async (t) => {
  const element = `<bayes-ball src="slow.bb" from="rain" to="wet"></bayes-ball>`;
  const origin = await serve(t, { "/page.html": documentOf(element, { script: "bayesball.js" }) });
  const page = await newPage(t);
  await page.route("**/slow.bb", () => {});
  await page.goto(`${origin}/page.html`);
  await control(page, "app-cancel").waitFor();
  assert.deepEqual([await sentence(page), await page.getByRole("button").count()], ["", 1]);
  await control(page, "app-cancel").click();
  await ready(page);
  assert.equal(await control(page, "app-cancel").count(), 0);
});

test("from file://, src says why it cannot load", async (t) => {
  const page = await openPage(t, `<bayes-ball src="asia.bif"></bayes-ball>`, {
    expectErrors: /asia\.bif|ERR_FAILED/,
  });
  assert.match(await sentence(page), /opened from a file.*asia\.bif/);
});

test("a strict Content Security Policy needs only 'wasm-unsafe-eval'", async (t) => {
  const policy = (scripts) => ({
    body: documentOf(`<bayes-ball controls="all" from="a" to="b">${FIVE_NODES}</bayes-ball>`, {
      script: "bayesball.js",
    }),
    headers: {
      "content-security-policy": `default-src 'none'; script-src ${scripts}; require-trusted-types-for 'script'`,
    },
  });
  const origin = await serve(t, {
    "/strict.html": policy("'self' 'wasm-unsafe-eval'"),
    "/no-wasm.html": policy("'self'"),
  });
  const page = await openUrl(t, `${origin}/strict.html`, {
    expectErrors: /TrustedScriptURL|worker|WebAssembly|image 'data:,'/i,
  });
  await assertWorks(widget(page));
  assert.ok(await page.evaluate(() => [...document.fonts].every((face) => face.status === "loaded")));

  // No worker is allowed, so the page's own thread reads the file.
  await page
    .locator("input[type=file]")
    .setInputFiles(temporaryFile("large.bb", `# ${"-".repeat(10_000)}\np -> q`));
  await control(page, "node-q").waitFor();

  await page.goto(`${origin}/no-wasm.html`);
  assert.match(await page.getByRole("alert").textContent(), /wasm-unsafe-eval/);
});

const STRICT = {
  "content-security-policy": "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self'",
};
const strictly = (file) => ({ body: readFileSync(file), headers: STRICT });

test("a page whose script is missing or cannot be parsed says what to do", async (t) => {
  const origin = await serve(t, {
    "/clone/": strictly(join(root, "index.html")),
    "/old/": strictly(join(dist, "index.html")),
    "/old/bayesball.js": "syntax of the future",
  });
  const page = await newPage(t, { expectErrors: /404|SyntaxError|^$/ });
  await page.goto(`${origin}/clone/`);
  assert.match(await page.getByRole("main").innerText(), /Run npm start.*npm start를 실행/s);
  await page.goto(`${origin}/old/`);
  const text = await page.getByRole("main").innerText();
  assert.match(text, /update the browser.*브라우저를 업데이트/s);
  assert.doesNotMatch(text, /npm/);
});

test("where the script runs, those words never take up room, and are not read as a model", async (t) => {
  const origin = await serve(t, { "/": strictly(join(dist, "index.html")) });
  const page = await newPage(t);
  await page.addInitScript(() => {
    window.boxes = [];
    new MutationObserver(() => {
      const words = document.querySelector("[slot=fallback]");
      if (words) boxes.push(words.getClientRects().length);
    }).observe(document, { childList: true, subtree: true });
  });
  await page.goto(origin);
  await ready(page);
  assert.deepEqual(await page.evaluate(() => [...new Set(boxes)]), [0]);
  await goToView(page, "factorize");
  await assertWorks(widget(page));
});

test("browsers since 2017 can parse the script, and one that cannot run it says so", async (t) => {
  const script = readFileSync(join(dist, "bayesball.js"), "utf8");
  const languageOptions = { ecmaVersion: 2017, sourceType: "script" };
  assert.deepEqual(new Linter().verify(script, { languageOptions }, { allowInlineConfig: false }), []);

  const origin = await serve(t, {
    "/": strictly(join(dist, "index.html")),
    "/course.html": documentOf(ELEMENT + ELEMENT, { script: "bayesball.js" }),
  });
  const page = await newPage(t, { expectErrors: /too old/ });
  // Some of what Safari 14 lacks.
  await page.addInitScript(() => {
    for (const name of ["DecompressionStream", "OffscreenCanvas", "FinalizationRegistry", "CSSStyleSheet"])
      delete window[name];
    delete Document.prototype.adoptedStyleSheets;
  });
  for (const [path, count] of [
    ["/", 1],
    ["/course.html", 2],
  ]) {
    await page.goto(origin + path);
    const notices = await page.getByRole("alert").allInnerTexts();
    assert.equal(notices.length, count);
    for (const notice of notices) assert.match(notice, /too old.*16\.4.*업데이트/s);
  }
});

test("it works in a sandboxed iframe, as an element and as the whole app", async (t) => {
  const frame = (src) => `<iframe sandbox="allow-scripts" src="${src}" width="800" height="700"></iframe>`;
  const origin = await serve(t, {
    "/outer.html": `<!doctype html><link rel="icon" href="data:,">${frame("inner.html")}${frame("index.html")}`,
    "/inner.html": documentOf(ELEMENT, { script: "bayesball.js" }),
  });
  const page = await newPage(t);
  await page.goto(`${origin}/outer.html`);
  for (const inner of page.mainFrame().childFrames()) {
    await (await inner.frameElement()).scrollIntoViewIfNeeded();
    await ready(inner);
    await settle(inner);
    if (inner.url().endsWith("index.html")) await goToView(inner, "factorize");
    await assertWorks(widget(inner));
  }
  assert.equal(page.frames().length, 3);
});

test("a page in EUC-KR, with no doctype and the script twice, gives the same picture", async (t) => {
  const markup = (name) => `<script src="bayesball.js"></script><script src="bayesball.js"></script>
    <link rel="icon" href="data:,"><bayes-ball lang="ko">${name} -> b</bayes-ball>`;
  const origin = await serve(t, {
    "/utf-8.html": `<!doctype html><meta charset="utf-8">${markup("한글")}`,
    "/euc-kr.html": {
      body: Buffer.from(markup("\xc7\xd1\xb1\xdb"), "latin1"),
      headers: { "content-type": "text/html; charset=euc-kr" },
    },
  });
  const page = await openUrl(t, `${origin}/utf-8.html`);
  const expected = await pictureOf(widget(page));
  await page.goto(`${origin}/euc-kr.html`);
  await ready(page);
  assert.deepEqual(await nodesOf(widget(page)), ["b", "한글"]);
  assert.deepEqual(await pictureOf(widget(page)), expected);
});

test("scaled by a slide show, it stays sharp and the pointer stays true", async (t) => {
  const page = await openPage(
    t,
    `<div style="width: 700px; transform: scale(1.5); transform-origin: 0 0">${ELEMENT}</div>`,
  );
  assert.equal((await pictureOf(widget(page))).width, 1050);
  const start = await centreOf(control(page, "node-a"));
  await drag(page, start, { x: 45, y: 0 });
  assert.ok(Math.abs((await centreOf(control(page, "node-a"))).x - start.x - 45) < 3);
});
