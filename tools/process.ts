import { spawn } from "node:child_process";
import { once } from "node:events";
import { basename } from "node:path";

/** A failure that is explained by its message, or by output already shown: no stack trace is printed. */
export class Failure extends Error {}

export function announce(step: string): void {
  console.error(`==> ${step}`);
}

/** Runs a program with its output on the terminal. */
export async function run(program: string, args: string[], env: NodeJS.ProcessEnv = {}): Promise<void> {
  const child = spawn(program, args, { stdio: "inherit", env: { ...process.env, ...env } });
  // A supervisor signals only this process; without this, a server or a build would outlive it.
  const stop = () => child.kill();
  process.once("SIGTERM", stop);
  const [status, signal] = (await once(child, "exit")) as [number | null, string | null];
  process.off("SIGTERM", stop);
  if (signal === "SIGTERM") process.kill(process.pid, signal);
  if (status !== 0) throw new Failure(`${basename(program)} failed (${signal ?? `exit code ${status}`}).`);
}

/** Runs a TypeScript file. */
export function runScript(args: string[], env?: NodeJS.ProcessEnv): Promise<void> {
  return run(process.execPath, ["--import", "tsx", ...args], env);
}
