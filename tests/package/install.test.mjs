// Installs the package outside the checkout, as its users do. Nothing is published.
import assert from "node:assert/strict";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { which } from "../../tools/prerequisites.mjs";
import { near, output, root, startServer, temporaryFolder } from "../api/support.mjs";

// The npm that runs this test leaves its settings in the environment, where another npm would obey them.
const userEnv = Object.fromEntries(
  Object.entries(process.env).filter(([key]) => !/^(npm_[a-z]|INIT_CWD|NODE_TEST_CONTEXT)/.test(key)),
);

function install(cwd, specifier, env) {
  writeFileSync(join(cwd, "package.json"), JSON.stringify({ private: true, type: "module" }));
  output(which("npm"), ["install", "--no-audit", "--no-fund", specifier], { cwd, env });
}

async function checkInstalled(t, cwd) {
  const command = join(cwd, "node_modules/.bin/bayesball");
  const answer = JSON.parse(output(command, ["query", "--example", "lateness", "--json"], { cwd }));
  near(answer.marginals.X4.yes, 0.6448);

  const url = await startServer(t, command);
  assert.match(await (await fetch(url)).text(), /<bayes-ball/);
  assert.match(await (await fetch(`${url}bayesball.js`)).text(), /customElements\.define/);
  assert.match(await (await fetch(`${url}THIRD_PARTY_NOTICES.md`)).text(), /Dear ImGui/);

  writeFileSync(
    join(cwd, "use.ts"),
    `import { load, type Network } from "bayesball";
     const net: Network = (await load()).parse("a -> b <- c");
     // @ts-expect-error The types are real ones, not \`any\`.
     const wrong: number = net.undirected;
     console.log(net.dSeparated({ x: ["a"], y: ["c"] }));`,
  );
  output(join(root, "node_modules/.bin/tsc"), ["--strict", "--module", "nodenext", "use.ts"], { cwd });
  assert.equal(output(process.execPath, ["use.js"], { cwd }), "true\n");
}

test("from npm pack's tarball, with no compiler in reach", async (t) => {
  const cwd = temporaryFolder(t);
  const packed = output("npm", ["pack", "--pack-destination", cwd], { cwd: root, env: userEnv });
  const bin = join(cwd, "bin");
  mkdirSync(bin);
  symlinkSync(process.execPath, join(bin, "node"));
  install(cwd, `./${packed.trim().split("\n").at(-1)}`, { ...userEnv, PATH: bin });
  await checkInstalled(t, cwd);
});

test("from a local git URL, which prepares the last commit", async (t) => {
  const cwd = temporaryFolder(t);
  install(
    cwd,
    `git+${pathToFileURL(root)}#${output("git", ["rev-parse", "HEAD"], { cwd: root }).trim()}`,
    userEnv,
  );
  await checkInstalled(t, cwd);
});
