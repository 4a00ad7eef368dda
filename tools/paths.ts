import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));
export const dist = join(root, "dist");

/** The toolchain and the third-party sources live here, shared by all of a user's checkouts. */
export const cache =
  process.env.BAYESBALL_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "bayesball");

/** The files below a folder of the project whose paths match, relative to the root and sorted. */
export function filesUnder(folder: string, pattern: RegExp): string[] {
  return readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
    .map((path) => join(folder, path))
    .filter((path) => pattern.test(path))
    .sort();
}
