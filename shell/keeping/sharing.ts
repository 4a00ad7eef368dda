// The page's part of the Share dialog: the addresses, and the script for the offline file.

import type { Params } from "../element/bindings.ts";
import { download } from "../element/files.ts";
import { MOST_SHARED, tableText } from "../element/tables.ts";
import type { Host } from "../element/widget.ts";
import { moduleOf, refreshSoon } from "./bindings.ts";
import { fragmentFor } from "./link.ts";

/** Empty where the script is inline, as in the offline file. */
const scriptAddress = document.currentScript instanceof HTMLScriptElement ? document.currentScript.src : "";

/** Counts the requests, so that addresses with the table never answer a later one for those without. */
let requests = 0;

export async function provideAddresses(host: Host, full: boolean, withTable: boolean): Promise<void> {
  const request = ++requests;
  const module = moduleOf(host);
  // A course page does not open links, so an embedded widget's go to the app beside its script.
  const app =
    full || !/^(https?|file):/.test(scriptAddress)
      ? location.href
      : new URL("index.html", scriptAddress).href;
  const [base] = app.split("#");
  const values: Params = { script: /^https?:/.test(scriptAddress) ? scriptAddress : "bayesball.js" };
  if (!/^https?:\/\/(?!(localhost|127\.0\.0\.1|\[::1\])[:/])/.test(base)) values.local = "";
  if (!full) values.embedded = "";

  const { exact, general, model: neutral } = module.linkPlacesOf(host.app);
  const places = [exact, general];
  const snapshot = module.snapshotOf(host.app);
  const model = neutral ?? snapshot.model();
  snapshot.delete();
  if (withTable) {
    const table = module.sharedTableOf(host.app);
    const text = table && (await tableText(table));
    if (text) values.table = text;
    else values["table-limit"] = String(MOST_SHARED / 1000);
  }
  if (model !== null && new Blob([places[0], model]).size <= module.maxDocumentBytes()) {
    const [link, frame] = await Promise.all(places.map((place) => fragmentFor(place + model, values.table)));
    if (link) values.link = `${base}#${link}`;
    if (frame) values.frame = `${base}#lang=${host.app.language()}&${frame}`;
  }
  if (request !== requests) return;
  host.app.provide(values);
  refreshSoon(host);
}

/** A page opened from a file cannot fetch its script, so the script gives its own text. */
export const ownScript = () => `(${String(bayesballScript)})();`;

export function saveOfflineFile({ name, page }: Params): void {
  // Within a script element, the two sequences would end it or hide its end; they occur only in strings.
  const script = ownScript().replace(/<(?=\/script|!--)/gi, "\\x3C");
  download(name, new Blob([page, "<script>", script, "</script>\n"], { type: "text/html" }));
}
