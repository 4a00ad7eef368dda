import { execFile, execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { promisify } from "node:util";

import { buildFolder, compile, jobs } from "./build.js";
import { filesUnder, root } from "./paths.js";
import { announce, Failure, run } from "./process.js";
import { clangTool, shellCheck } from "./toolchain.js";

const scripts = ["shell", "tools", "tests", "eslint.config.js"];

function skipped(tool: string): void {
  console.error(`Skipped: ${tool} 22 is not installed. Install it, or micromamba.`);
}

export async function format(mode: "check" | "write"): Promise<void> {
  const clangFormat = await clangTool("clang-format");
  const sources = ["core", "web", "tests"].flatMap((folder) => filesUnder(folder, /\.(cpp|h)$/));
  const clangOptions = mode === "check" ? ["--dry-run", "--Werror"] : ["-i"];
  if (clangFormat) await run(clangFormat, [...clangOptions, ...sources]);
  else skipped("clang-format");
  await run("node_modules/.bin/prettier", [`--${mode}`, "--log-level=warn", "**/*.{ts,js,mjs,css}"]);
}

export async function lintScripts(): Promise<void> {
  await run("node_modules/.bin/tsc", []);
  await run("node_modules/.bin/eslint", ["--max-warnings=0", ...scripts]);
  await run(await shellCheck(), [".ci/run"]);
}

interface CompileCommand {
  directory: string;
  command: string;
  file: string;
  output?: string;
}

/** The files that a command compiles: its own, or those that CMake has gathered into one unit. */
function sourcesOf({ file }: CompileCommand): string[] {
  if (basename(dirname(file)) !== "Unity") return [file];
  return [...readFileSync(file, "utf8").matchAll(/^#include "(.*)"$/gm)].map(([, source]) => source);
}

const isUnder = (folder: string) => (entry: CompileCommand) =>
  sourcesOf(entry).some((source) => source.startsWith(join(root, folder, sep)));

/** How a build compiles the project's files under `folders`, less its precompiled headers. */
function compileCommands(build: string, folders: string[]): CompileCommand[] {
  const all = JSON.parse(readFileSync(join(build, "compile_commands.json"), "utf8")) as CompileCommand[];
  // Another Clang made those headers; and without them, a missing #include is an error.
  const precompiled = / (-Xclang )?-include(-pch)? (-Xclang )?("[^"]*"|\S+)/g;
  return all
    .filter((entry) => folders.some((folder) => isUnder(folder)(entry)))
    .map((entry) => ({ ...entry, command: entry.command.replace(precompiled, "") }));
}

/** A command for a file that `npm test` does not compile, with the flags of one that it does. */
function commandLike(file: string, others: CompileCommand[]): CompileCommand {
  const model = others.find(({ command }) => command.includes("-DIMGUI_"));
  if (!model) throw new Failure(`No compile command fits ${file}.`);
  return { directory: model.directory, command: model.command.replace(model.file, () => file), file };
}

const modified = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs;

/** Runs clang-tidy on every unit, but for those that passed and have not been compiled again since. */
export async function tidy(): Promise<void> {
  const clangTidy = await clangTool("clang-tidy");
  if (!clangTidy) return skipped("clang-tidy");
  await compile("test");
  const { env } = await compile("wasm");

  // em++ is a script around Clang, so clang-tidy has to be told the flags that it would add.
  const wasmFlags = execFileSync("em++", ["--cflags"], { env: { ...process.env, ...env }, encoding: "utf8" });
  const native = compileCommands(buildFolder("test"), ["core", "web", "tests"]);
  const wasm = compileCommands(buildFolder("wasm"), ["web/bindings"]).map((entry) => ({
    ...entry,
    command: entry.command.replace(/^.*?em\+\+"?/, () => `clang++ --no-default-config ${wasmFlags.trim()}`),
  }));
  const suites = native.filter(isUnder("tests"));
  const inSuites = new Set(suites.flatMap(sourcesOf));
  const programs = filesUnder("tests", /\.cpp$/)
    .map((path) => join(root, path))
    .filter((file) => !inSuites.has(file))
    .map((file) => commandLike(file, readFileSync(file, "utf8").includes("<emscripten/") ? wasm : suites));
  const commands = [...native, ...wasm, ...programs];
  const folder = join(root, "build", "tidy");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "compile_commands.json"), JSON.stringify(commands));

  const stamp = (file: string) => join(folder, `${relative(root, file).replaceAll("/", "_")}.passed`);
  const queue = commands.filter(({ directory, file, output }) => {
    const compiled = (output ? modified(resolve(directory, output)) : undefined) ?? Infinity;
    return (modified(stamp(file)) ?? 0) < Math.max(compiled, modified(".clang-tidy") ?? 0);
  });
  announce(`clang-tidy: ${queue.length} of ${commands.length} units have changed`);

  const failed: string[] = [];
  async function work(program: string): Promise<void> {
    for (let entry = queue.pop(); entry; entry = queue.pop()) {
      try {
        await promisify(execFile)(program, ["--quiet", "-p", folder, entry.file], { maxBuffer: Infinity });
        writeFileSync(stamp(entry.file), "");
      } catch (error) {
        const { stdout, message } = error as { stdout: string; message: string };
        console.error(stdout || message);
        failed.push(relative(root, entry.file));
      }
      if (queue.length > 0 && queue.length % 25 === 0) console.error(`${queue.length} units to go`);
    }
  }
  await Promise.all(Array.from({ length: jobs }, () => work(clangTidy)));
  if (failed.length > 0) throw new Failure(`clang-tidy objects to ${failed.join(", ")}.`);
}
