// Plain JavaScript with no dependencies, because it runs before any are installed.
import { accessSync, constants, readFileSync, realpathSync, statSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";

/** @param {string} path */
function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * The full path of the first of these programs that is on PATH.
 * @param {...string} names
 */
export function which(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isProgram);
}

/** Shells often have micromamba and conda as functions only; their hooks export the program's path. */
export function findConda() {
  const hooked = [process.env.MAMBA_EXE, process.env.CONDA_EXE].find((path) => path && isProgram(path));
  return which("micromamba", "mamba") ?? hooked ?? which("conda");
}

/** The Emscripten folder of an activated emsdk, if it is new enough. */
export function findEmsdk() {
  const compiler = process.env.EMSDK && which("em++");
  if (!compiler) return undefined;
  const folder = dirname(realpathSync(compiler));
  const version = readFileSync(join(folder, "emscripten-version.txt"), "utf8");
  return Number(/\d+/.exec(version)?.[0]) >= 4 ? folder : undefined;
}

/** One line on what to install, or nothing if the set-up can do the rest. */
export function missingPrerequisite() {
  if (parseInt(process.versions.node) < 20)
    return `Bayesball needs Node 20 or later; this is ${process.version}.`;
  if (process.platform === "win32")
    return "Bayesball builds on Linux and macOS; on Windows, build it in WSL.";
  if (findConda() || findEmsdk()) return undefined;
  return "Bayesball needs a toolchain: install micromamba (or mamba or conda), or activate an emsdk 4.0 or later.";
}
