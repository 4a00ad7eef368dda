// The entry point of npm's scripts. It works in a bare checkout: it installs the npm packages, then hands over
// to tasks.ts.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { missingPrerequisite } from "./prerequisites.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

// npm also runs "prepare" after a plain install in the checkout, which should not start a build.
const installsCheckout =
  ["install", "ci"].includes(process.env.npm_command ?? "") &&
  realpathSync(process.env.npm_config_local_prefix ?? "/") === process.cwd();
if (process.env.npm_lifecycle_event === "prepare" && installsCheckout) process.exit(0);

const missing = missingPrerequisite();
if (missing) {
  console.error(missing);
  process.exit(1);
}

/**
 * @param {string} folder
 * @returns {{ version?: string, devDependencies?: Record<string, string> }}
 */
function manifest(folder) {
  const path = `${folder}/package.json`;
  // eslint-disable-next-line @typescript-eslint/no-unsafe-return -- JSON.parse gives `any`.
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
}

const pinned = Object.entries(manifest(".").devDependencies ?? {});
// npm writes its hidden lock file last, so an interrupted install lacks it.
const installed =
  existsSync("node_modules/.package-lock.json") &&
  pinned.every(([name, version]) => manifest(`node_modules/${name}`).version === version);
if (!installed) {
  console.error("==> Installing the npm packages");
  const options = [
    "--include=dev",
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
    "--no-global",
    "--no-dry-run",
  ];
  if (spawnSync("npm", ["ci", ...options], { stdio: ["ignore", 2, 2] }).status !== 0) process.exit(1);
}

const { register } = await import("tsx/esm/api");
register();
await import("./tasks.ts");
