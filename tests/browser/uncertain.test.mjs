// Uncertain evidence: made by a click, slid and typed, and kept like the rest of the question.

import assert from "node:assert/strict";
import { test } from "node:test";

import { fragment, share, visit } from "./stored.mjs";
import { appUrl, axeViolations, click, control, fill, goToView, openUrl, shows } from "./support.mjs";

const ALARM = `B, A {no, yes}
B -> A
P(B = yes) = 0.1
P(A = yes | B) = 0.1, 0.6`;
const LAPTOP = { viewport: { width: 1280, height: 800 } };

test("a finding is made uncertain, read both ways, reloaded, shared and taken to Marginalize", async (t) => {
  const place = "bayesball-document 1\nview beliefs\nquestion node B\nquestion evidence A=yes";
  const page = await openUrl(t, appUrl + fragment(`${place}\n\n${ALARM}`), LAPTOP);
  await click(page, "mode-observe", "observe-A-item", "observe-A-uncertain-item");
  // As likelihoods 0.056 / 0.29; by Jeffrey's rule 0.8 × 0.4 + 0.2 × 0.04 / 0.85.
  await shows(page, /0\.193103/);
  await shows(page, /0\.329412/);
  assert.deepEqual(await axeViolations(page), []);

  await control(page, "weight-0").fill("0");
  await shows(page, /B = yes is 0\.4\./);
  await fill(page, "typed-weight-0", "4/5");
  await shows(page, /B = yes is 0\.1\./);
  await visit(page);
  await shows(page, /B = yes is 0\.1\./);

  const reader = await openUrl(t, await share(page, "link"), LAPTOP);
  await goToView(reader, "marginalize");
  await shows(reader, /one more factor/);
  assert.equal(await control(reader, "weight-1").inputValue(), "0.8");
});
