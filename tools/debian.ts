// The system's own packages, where it has apt.
import { execFileSync } from "node:child_process";

import { which } from "./prerequisites.mjs";
import { announce, run } from "./process.js";

/** Installs Debian packages if this user may, and says whether it did. */
export async function installSystemPackages(packages: string[]): Promise<boolean> {
  const apt = which("apt-get");
  if (!apt || process.getuid?.() !== 0) return false;
  announce(`Installing ${packages.join(", ")}`);
  // One unreachable repository fails the update, but the others may still have the packages.
  await run(apt, ["-qq", "update"]).catch(() => undefined);
  const install = ["-qq", "-o", "DPkg::Lock::Timeout=300", "install", "-y", "--no-install-recommends"];
  return run(apt, [...install, ...packages], { DEBIAN_FRONTEND: "noninteractive" }).then(
    () => true,
    () => false,
  );
}

/** The Debian packages among these that are not installed; none on other systems. */
function missingPackages(packages: string[]): string[] {
  if (!which("dpkg-query")) return [];
  const format = "${db:Status-Status} ${Package}\n";
  const states = execFileSync("dpkg-query", ["-W", "-f", format], { encoding: "utf8", maxBuffer: Infinity });
  const lines = new Set(states.split("\n"));
  return packages.filter((name) => !lines.has(`installed ${name}`));
}

/** Installs those that are missing, or else says how to. Returns whether all are there. */
export async function ensurePackages(packages: string[], purpose: string): Promise<boolean> {
  const missing = missingPackages(packages);
  if (missing.length === 0 || (await installSystemPackages(missing))) return true;
  console.error(`For ${purpose}, run: sudo apt-get install ${missing.join(" ")}`);
  return false;
}
