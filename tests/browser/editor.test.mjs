import assert from "node:assert/strict";
import { test } from "node:test";

import {
  centreOf,
  click,
  control,
  drag,
  focused,
  goToView,
  nodesOf,
  openApp,
  PHONE,
  seekEnd,
  settle,
  shows,
  swipe,
  widget,
} from "./support.mjs";

async function newModel(t, options) {
  const page = await openApp(t, options);
  await click(page, ...(options === PHONE ? ["menu-more", "app-new-item"] : ["app-new"]));
  return page;
}

/** Types into whatever has the focus, a value and Enter at a time. */
async function enter(page, ...values) {
  for (const value of values) {
    await settle(page);
    await page.keyboard.type(value);
    await page.keyboard.press("Enter");
  }
  await settle(page);
}

test("the burglary network is drawn with the mouse, and gives the textbook's answer", async (t) => {
  const page = await newModel(t);
  const places = {
    Burglary: [120, 220],
    Quake: [400, 220],
    Alarm: [260, 380],
    John: [120, 540],
    Mary: [400, 540],
  };
  for (const [name, [x, y]] of Object.entries(places)) {
    await page.mouse.click(x, y);
    await enter(page, name);
  }
  const edges = [
    ["Burglary", "Alarm"],
    ["Quake", "Alarm"],
    ["Alarm", "John"],
    ["Alarm", "Mary"],
  ];
  for (const [from, to] of edges) {
    await control(page, `node-${from}`).click();
    await settle(page);
    const start = await centreOf(control(page, "app-connect"));
    const end = await centreOf(control(page, `node-${to}`));
    await drag(page, start, { x: end.x - start.x, y: end.y - start.y });
  }
  const tables = {
    Burglary: ["0.001"],
    Quake: ["1/500"],
    Alarm: ["0.95", "0.94", "29%", "0,001"],
    John: ["0.9", "0.05"],
    Mary: ["0.7", "0.01"],
  };
  for (const [name, column] of Object.entries(tables)) {
    await control(page, `node-${name}`).click();
    await control(page, "edit-cell-0-0").click();
    await enter(page, ...column);
  }
  await goToView(page, "marginalize");
  await click(page, "mode-ask", "ask-Burglary-item");
  await click(page, "mode-observe", "observe-John-item", "observe-John-0-item", "node-Mary");
  await seekEnd(widget(page));
  await shows(page, "0.284"); // Russell and Norvig, Artificial Intelligence: A Modern Approach.
});

test("the keyboard alone adds, joins and deletes nodes, and undoes it", async (t) => {
  const page = await newModel(t);
  for (const name of ["비", "젖은 길"]) {
    await control(page, "edit-add").press("Enter");
    await enter(page, name);
  }
  await control(page, "node-비").press("Enter");
  await control(page, "app-connect").press("Enter");
  await control(page, "node-젖은 길").press("Enter");
  await control(page, "edge-비-젖은 길").waitFor();

  await control(page, "edit-cell-0-0").press("Tab");
  assert.equal(await focused(widget(page)), "edit-cell-0-1");

  await control(page, "node-비").press("Delete");
  await settle(page);
  assert.deepEqual(await nodesOf(widget(page)), ["젖은 길"]);
  await page.keyboard.press("Control+z");
  await control(page, "edge-비-젖은 길").waitFor();
});

test("a finger adds nodes and draws an edge", async (t) => {
  const page = await newModel(t, PHONE);
  const { x, y } = await centreOf(control(page, "app-graph"));
  await page.touchscreen.tap(x - 80, y - 60);
  await control(page, "node-A").waitFor();
  await control(page, "app-graph").tap({ position: { x: 250, y: 200 } });
  await control(page, "node-B").tap();
  await settle(page);
  await swipe(page, {
    from: await centreOf(control(page, "app-connect")),
    to: await centreOf(control(page, "node-A")),
  });
  await control(page, "edge-B-A").waitFor();
  assert.equal(await control(page, "edge-B-A").getAttribute("aria-label"), "The edge B → A");
});
