// Links, reloads and storage, for the tests of what is kept. The fixtures are what a release wrote: never edit them.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, inflateSync } from "node:zlib";

import { command, control, ready, root } from "./support.mjs";

export const fixture = (name) => readFileSync(join(root, "tests/fixtures/stored", name), "utf8");

export const fragment = (text) => "#bb1=" + deflateSync(text).toString("base64url");
export const linkTo = (model) => fragment(`bayesball-document 1\nview factorize\n\n${model}`);

export async function visit(page, url) {
  await (url ? page.goto(url) : page.reload());
  await ready(page);
  return page;
}

export async function share(page, id) {
  if ((await control(page, "share-file").count()) === 0) await command(page, "app-share");
  return control(page, `share-${id}`).inputValue();
}

/** The stored document of what is on screen, by way of its link. */
export async function documentOn(page) {
  const link = await share(page, "link");
  await page.keyboard.press("Escape");
  return String(inflateSync(Buffer.from(link.split("#bb1=")[1], "base64url")));
}

/** The smallest edit of a model. */
export const nudge = (page, node) => control(page, `node-${node}`).press("Shift+ArrowRight");

export async function choose(page, menu, item) {
  await command(page, `menu-${menu}`);
  await control(page, `${item}-item`).click();
}

export const storedWork = (page) =>
  page.evaluate(() =>
    Object.entries(localStorage).flatMap(([key, value]) =>
      key.includes(".work.") ? [JSON.parse(value)] : [],
    ),
  );
