// Turns FOLDER/bayesball_module.{js,wasm.xz} into dist/: the widget, the API, the command and the static site.
//   npm run bundle -- FOLDER [--release]
import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";

import * as esbuild from "esbuild";

import { fontSubsets } from "./fonts.js";
import { dist, root } from "./paths.js";

const { values, positionals } = parseArgs({
  options: { release: { type: "boolean", default: false } },
  allowPositionals: true,
});
if (positionals.length !== 1) {
  console.error("Usage: npm run bundle -- FOLDER [--release]");
  process.exit(2);
}
const folder = resolve(positionals[0]);
const { release } = values;
const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8")) as { version: string };

const exportDefault = (value: unknown) => `export default ${JSON.stringify(value)};`;

/** The widget and its worker share one copy of the glue and of Papa Parse, in a function whose source the worker is given. */
const SHARED_GLUE = "export default bayesballGlue().glue;";
const SHARED_PAPA = "export default bayesballGlue().Papa;";
/** Papa Parse would hand itself to a page's AMD loader, such as Moodle's, and not to us. */
const NO_AMD = { define: "undefined" };

/** Supplies the imports that shell/generated.d.ts declares. */
function generatedImports(glueModule: string): esbuild.Plugin {
  const sources: Record<string, () => string | Promise<string>> = {
    "bayesball:wasm": () => exportDefault(wasm),
    "bayesball:glue": () => glueModule,
    "bayesball:fonts": async () => exportDefault(await fontSubsets()),
    papaparse: () => SHARED_PAPA,
  };
  return {
    name: "generated imports",
    setup(build) {
      build.onResolve({ filter: /^bayesball:/ }, ({ path }) => ({ path, namespace: "generated" }));
      if (glueModule === SHARED_GLUE)
        build.onResolve({ filter: /^papaparse$/ }, ({ path }) => ({ path, namespace: "generated" }));
      build.onLoad({ filter: /./, namespace: "generated" }, async ({ path }) => ({
        contents: await sources[path](),
      }));
      build.onResolve({ filter: /^script:/ }, ({ path, resolveDir }) => ({
        path: resolve(resolveDir, path.slice("script:".length)),
        namespace: "script",
      }));
      build.onLoad({ filter: /./, namespace: "script" }, async ({ path }) => ({
        contents: exportDefault(await bundle(path, SHARED_GLUE, { format: "iife" })),
      }));
    },
  };
}

async function bundle(entry: string, glueModule: string, options: esbuild.BuildOptions): Promise<string> {
  const { outputFiles } = await esbuild.build({
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    minify: release,
    target: "es2022",
    loader: { ".css": "text" },
    define: NO_AMD,
    plugins: [generatedImports(glueModule)],
    ...options,
    write: false,
  });
  return outputFiles[0].text;
}

/** esbuild escapes strings, but leaves regular expressions and comments as they are. */
function asciiOnly(script: string): string {
  return script.replace(/[\u0080-\uffff]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

// Packed first, because base64 hides from a server's gzip the repeats that make WebAssembly compress well.
const wasm = readFileSync(join(folder, "bayesball_module.wasm.xz"), "base64");
const glue = readFileSync(join(folder, "bayesball_module.js"), "utf8");
const notice = `/*! Bayesball ${version}, MIT licence. It includes the works listed in THIRD_PARTY_NOTICES.md. */`;

const forOldBrowsers = {
  format: "iife",
  // Browsers that are too old to run the script must still parse it, or it could not tell them so.
  target: "es2017",
  // 0n becomes a call of BigInt, which those browsers never reach.
  logOverride: { bigint: "silent" },
} as const;

const { code } = await esbuild.transform(glue, { ...forOldBrowsers, globalName: "glue", minify: release });
const papa = await bundle("papaparse", "", { ...forOldBrowsers, globalName: "Papa" });
const glueFunction = `function bayesballGlue() {\n${code}${papa}return { glue, Papa };\n}`;

const widget = await bundle("shell/widget.ts", SHARED_GLUE, {
  ...forOldBrowsers,
  // The function's name gives the script its own source. A second copy on a page does nothing.
  banner: {
    js: `(function bayesballScript() {\n${notice}\nif (customElements.get("bayes-ball")) return;\n${glueFunction}`,
  },
  footer: { js: "})();" },
});

/** The command imports the API that lies beside it, and so carries no second copy of the module. */
const siblingApi: esbuild.Plugin = {
  name: "sibling API",
  setup(build) {
    build.onResolve({ filter: /api\/index\.js$/ }, () => ({ path: "./bayesball.mjs", external: true }));
  },
};

const outputs = {
  "bayesball.js": asciiOnly(widget),
  "bayesball.mjs": await bundle("shell/api/index.ts", glue, { format: "esm", banner: { js: notice } }),
  "cli.mjs": await bundle("shell/cli/main.ts", "", {
    format: "esm",
    platform: "node",
    minify: false,
    banner: { js: "#!/usr/bin/env node" },
    plugins: [siblingApi],
  }),
  // In the checkout the page opens from file:// too, where its neighbours are still in their folders.
  "index.html": readFileSync(join(root, "index.html"), "utf8")
    .replaceAll(/(src|href)="(?:dist|site)\//g, '$1="')
    .replace(/\s*<section id="not-built">.*?<\/section>/s, ""),
};

rmSync(dist, { recursive: true, force: true });
cpSync(join(root, "site"), dist, { recursive: true });
for (const name of ["LICENSE", "THIRD_PARTY_NOTICES.md"]) cpSync(join(root, name), join(dist, name));
for (const [name, text] of Object.entries(outputs)) writeFileSync(join(dist, name), text);
chmodSync(join(dist, "cli.mjs"), 0o755);

if (release) {
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "-p", join(root, "shell/api/tsconfig.json")], { stdio: "inherit" });
  const kilobytes = Math.round(gzipSync(outputs["bayesball.js"], { level: 9 }).length / 1000);
  console.log(`dist/bayesball.js is ${kilobytes} kB gzipped.`);
}
