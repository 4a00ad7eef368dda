import { existsSync } from "node:fs";

import { ensurePackages } from "./debian.js";
import { which } from "./prerequisites.mjs";
import { announce, Failure, run } from "./process.js";

const linux = process.platform === "linux";
const existing = (path: string) => (existsSync(path) ? path : undefined);

const systemChromium = () =>
  process.env.CHROMIUM ??
  which("chromium", "chromium-browser", "google-chrome") ??
  existing("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome");

const systemFirefox = () =>
  process.env.FIREFOX ??
  which("firefox-esr", "firefox") ??
  existing("/Applications/Firefox.app/Contents/MacOS/firefox");

async function chromium(): Promise<string> {
  if (!systemChromium()) await ensurePackages(["chromium"], "the browser tests");
  const system = systemChromium();
  if (system) return system;

  const own = (await import("playwright-core")).chromium.executablePath();
  if (!existsSync(own)) {
    announce("Downloading Playwright's Chromium");
    await run("node_modules/.bin/playwright-core", ["install", "--no-shell", "chromium"]).catch(() => {
      throw new Failure(
        "The browser tests need Chromium or Chrome: install one, or set CHROMIUM to its path.",
      );
    });
  }
  return own;
}

/** Headless Firefox has no WebGL on Linux, so there it needs a virtual display and Mesa. */
async function firefox(): Promise<string | undefined> {
  const packages = [
    ...(systemFirefox() ? [] : ["firefox-esr"]),
    "xvfb",
    "xauth",
    "libgl1-mesa-dri",
    "libegl1",
  ];
  const ready = (await ensurePackages(packages, "the Firefox tests")) && (!linux || which("xvfb-run"));
  if (ready && systemFirefox()) return systemFirefox();
  console.error(`Skipped: the Firefox tests need Firefox${linux ? ", xvfb-run and Mesa" : ""}.`);
  return undefined;
}

/** The full paths that the browser tests and benchmarks read from their environment. */
export async function chromiumEnvironment(): Promise<{ CHROMIUM: string }> {
  await ensurePackages(["fonts-noto-cjk"], "Korean glyphs in the browser tests");
  return { CHROMIUM: await chromium() };
}

export async function runInBrowsers(nodeArguments: string[]): Promise<void> {
  const env = { ...(await chromiumEnvironment()), FIREFOX: await firefox() };
  if (env.FIREFOX && linux) {
    await run("xvfb-run", ["-a", "-s", "-screen 0 1400x1000x24", process.execPath, ...nodeArguments], env);
  } else {
    await run(process.execPath, nodeArguments, env);
  }
}
