// Messages: a polytree by pointer and by keyboard, max-sum, and what loops do.

import assert from "node:assert/strict";
import { test } from "node:test";

import { axeViolations, click, control, openPage, seekEnd, shows, widget } from "./support.mjs";

test("messages go to the root and back, can be opened, and go wrong round loops", async (t) => {
  const page = await openPage(
    t,
    `<main><h1>Messages</h1><bayes-ball example="burglary" view="messages"></bayes-ball></main>`,
    { viewport: { width: 1280, height: 800 }, reducedMotion: "reduce" },
  );
  await click(page, "player-next");
  await shows(page, /factor graph is a tree/);
  await click(page, "node-A");
  await seekEnd(widget(page));
  await shows(page, /all the beliefs/);

  await control(page, "edge-f_J-A").press("Enter");
  await shows(page, /Already sent.*multiplies its table/);
  await control(page, "edge-f_J-A").press("Enter");
  await shows(page, /Already sent.*its other factors/);
  assert.deepEqual(await axeViolations(page), []);

  await click(page, "messages-max-sum");
  await seekEnd(widget(page));
  await shows(page, /most probable explanation/);

  await click(page, "messages-sum-product", "example-sprinkler");
  await seekEnd(widget(page));
  await shows(page, /settled, but some beliefs are wrong/);
  await click(page, "example-frustrated");
  await seekEnd(widget(page));
  await shows(page, /have not settled/);
  await click(page, "messages-damping");
  await shows(page, /settled, but some beliefs are wrong/);
});
