// WebKitGTK, through its W3C WebDriver. It has Safari's engine, but is not Safari.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";

import { until } from "./smoke.mjs";

const KEYS = { Enter: "\uE007", ArrowRight: "\uE014", PageDown: "\uE00F" };

/** The driver cannot choose a port and report it. */
async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A browser as smoke.mjs wants one, which closes with the test. */
export async function launchWebKit(t, driverPath) {
  const port = await freePort();
  const driver = spawn(driverPath, ["--host=127.0.0.1", `--port=${port}`], { stdio: "ignore" });
  const request = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  let session = "";
  t.after(async () => {
    try {
      if (session) await request("DELETE", session);
    } finally {
      driver.kill();
    }
  });
  await until(() => request("GET", "/status").catch(() => false), "WebKitWebDriver");
  session = `/session/${(await request("POST", "/session", { capabilities: {} })).sessionId}`;

  const command = (name, body = {}) => request("POST", `${session}/${name}`, body);
  const evaluate = (body, ...args) =>
    command("execute/sync", { script: `return (${body})(...arguments)`, args });
  const act = (type, actions) => command("actions", { actions: [{ type, id: type, actions }] });
  const type = (text) =>
    act(
      "key",
      [...text].flatMap((value) => [
        { type: "keyDown", value },
        { type: "keyUp", value },
      ]),
    );
  await command("timeouts", { script: 120_000 });
  await command("window/rect", { width: 1100, height: 960 });

  return {
    goto: (url) => command("url", { url }),
    reload: () => command("refresh"),
    evaluate,
    drag: (from, to) =>
      act("pointer", [
        { type: "pointerMove", ...from },
        { type: "pointerDown", button: 0 },
        ...(to ? [{ type: "pointerMove", ...to }] : []),
        { type: "pointerUp", button: 0 },
      ]),
    type,
    press: (key) => type(KEYS[key]),
    async upload(path) {
      const picker = await evaluate(() =>
        document.querySelector("bayes-ball").shadowRoot.querySelector("input[type=file]"),
      );
      await command(`element/${Object.values(picker)[0]}/value`, { text: path });
    },
  };
}
