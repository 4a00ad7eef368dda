// Finds or installs the programs that build and check Bayesball. Only a missing system package is ever
// installed outside the per-user cache.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";

import { lock } from "proper-lockfile";

import { installSystemPackages } from "./debian.js";
import { cache } from "./paths.js";
import { findConda, findEmsdk, which } from "./prerequisites.mjs";
import { announce, Failure, run } from "./process.js";

const conda = findConda();

// Clang comes with Emscripten, and builds the native tests too, against the oldest library that we support.
const linuxLibrary = ["libstdcxx-devel_linux-64=12.4.0", "libgcc-devel_linux-64=12.4.0"];
const environments = {
  emscripten: [
    "emscripten=4.0.9",
    "clangxx=21.1.8",
    ...(process.platform === "linux" && process.arch === "x64" ? linuxLibrary : []),
  ],
  // Emscripten's package pins Binaryen 117, which lacks options that an optimised link passes it.
  binaryen: ["binaryen=121"],
  cmake: ["cmake=4.4.4", "ninja=1.13.2"],
  // clang-tidy needs the built-in headers of its own version, which only the compiler's package has.
  linters: ["clang-tools=22.1.0", "clang-format=22.1.0", "clang-22=22.1.0"],
  shellcheck: ["shellcheck=0.11.0"],
  pyagrum: ["pyagrum=2.3.2"],
  bnlearn: ["r-base=4.5.3", "r-bnlearn=5.1"],
};

/** The prefix of a conda environment. A new pin gives a new folder; an unfinished one is made again. */
async function environment(program: string, name: keyof typeof environments): Promise<string> {
  const packages = environments[name];
  const prefix = join(
    cache,
    `${name}-${createHash("sha256").update(packages.join()).digest("hex").slice(0, 8)}`,
  );
  const complete = join(prefix, ".complete");
  if (existsSync(complete)) return prefix;

  announce(`Installing ${packages.join(", ")} into ${prefix}`);
  mkdirSync(cache, { recursive: true });
  const unlock = await lock(prefix, {
    realpath: false,
    stale: 30_000,
    retries: { forever: true, maxTimeout: 2000 },
  });
  try {
    if (!existsSync(complete)) {
      rmSync(prefix, { recursive: true, force: true });
      await run(program, [
        "create",
        "-y",
        "-p",
        prefix,
        "--override-channels",
        "-c",
        "conda-forge",
        ...packages,
      ]);
      writeFileSync(complete, "");
    }
  } finally {
    await unlock();
  }
  return prefix;
}

async function systemProgram(name: string, debianPackages: string[], description: string): Promise<string> {
  if (!which(name)) await installSystemPackages(debianPackages);
  const path = which(name);
  if (!path) throw new Failure(`Install ${description}, or micromamba, with which the set-up installs it.`);
  return path;
}

export interface BuildSystem {
  cmake: string;
  ctest: string;
  generator: string[];
}

export async function buildSystem(): Promise<BuildSystem> {
  const cmake = conda
    ? join(await environment(conda, "cmake"), "bin", "cmake")
    : await systemProgram("cmake", ["cmake", "ninja-build"], "CMake 3.25 or later");
  const ninja = conda ? join(dirname(cmake), "ninja") : which("ninja");
  return {
    cmake,
    ctest: join(dirname(cmake), "ctest"),
    generator: ninja ? ["-GNinja", `-DCMAKE_MAKE_PROGRAM=${ninja}`] : [],
  };
}

export interface Compiler {
  options: string[];
  env: NodeJS.ProcessEnv;
}

export async function wasmCompiler(): Promise<Compiler> {
  const options = (folder: string) => [`--toolchain=${folder}/cmake/Modules/Platform/Emscripten.cmake`];
  const emsdk = findEmsdk();
  if (emsdk || !conda) return { options: options(emsdk ?? ""), env: {} };
  const bin = join(await environment(conda, "emscripten"), "bin");
  const folder = dirname(realpathSync(join(bin, "em++")));
  return {
    // Some warnings, such as of an unused constant, need each file by itself, as only this build has it.
    options: [...options(folder), "-DBAYESBALL_WERROR=ON"],
    env: {
      PATH: `${bin}${delimiter}${process.env.PATH}`,
      EM_BINARYEN_ROOT: await environment(conda, "binaryen"),
      // Whatever an older emsdk left in the environment must not steer this one.
      EM_CONFIG: join(folder, ".emscripten"),
      EM_CACHE: join(folder, "cache"),
      EMSDK_PYTHON: join(bin, "python3"),
    },
  };
}

export async function nativeCompiler(): Promise<Compiler> {
  if (!conda) {
    if (!process.env.CXX) await systemProgram("c++", ["g++"], "a C++23 compiler");
    return { options: [], env: {} };
  }
  const bin = join(await environment(conda, "emscripten"), "bin");
  return {
    options: [
      `-DCMAKE_C_COMPILER=${bin}/clang`,
      `-DCMAKE_CXX_COMPILER=${bin}/clang++`,
      "-DCMAKE_CXX_FLAGS_DEBUG=-gline-tables-only",
    ],
    env: {
      LDFLAGS: `${process.platform === "linux" ? "-fuse-ld=lld" : ""} ${process.env.LDFLAGS ?? ""}`,
      ASAN_SYMBOLIZER_PATH: join(bin, "llvm-symbolizer"),
    },
  };
}

/** The oldest compiler that we support, whose warnings differ from Clang's. */
export const hasGcc = () => Boolean(which("g++-12"));

export function gccCompiler(): Promise<Compiler> {
  return Promise.resolve({ options: ["-DCMAKE_C_COMPILER=gcc-12", "-DCMAKE_CXX_COMPILER=g++-12"], env: {} });
}

/** Their verdicts change from one release to the next, so any other version than 22 is as good as none. */
export async function clangTool(name: "clang-format" | "clang-tidy"): Promise<string | undefined> {
  if (conda) return join(await environment(conda, "linters"), "bin", name);
  const path = which(`${name}-22`, name);
  return path && execFileSync(path, ["--version"], { encoding: "utf8" }).includes("version 22.")
    ? path
    : undefined;
}

export async function shellCheck(): Promise<string> {
  return conda
    ? join(await environment(conda, "shellcheck"), "bin", "shellcheck")
    : systemProgram("shellcheck", ["shellcheck"], "ShellCheck");
}

/** The peer that the benchmark measures against. */
export async function pyAgrumPython(): Promise<string | undefined> {
  return conda ? join(await environment(conda, "pyagrum"), "bin", "python") : undefined;
}

/** R with bnlearn, for the benchmark alone. bnlearn is under the GPL: it is only run. */
export async function bnlearnRscript(): Promise<string | undefined> {
  return conda ? join(await environment(conda, "bnlearn"), "bin", "Rscript") : undefined;
}
