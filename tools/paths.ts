import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));
export const dist = join(root, "dist");

/** The toolchain and the third-party sources live here, shared by all of a user's checkouts. */
export const cache =
  process.env.BAYESBALL_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "bayesball");
