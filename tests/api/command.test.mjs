import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { cli, near, output, startServer, temporaryFolder } from "./support.mjs";

const bayesball = (line, input = "") =>
  spawnSync(cli, line.split(" ").filter(Boolean), { input, encoding: "utf8" });

test("--json prints the API's result", () => {
  const { stdout } = bayesball("query --example lateness --targets X4 --targets X2 --json");
  const { marginals } = JSON.parse(stdout);
  assert.deepEqual(Object.keys(marginals), ["X4", "X2"]);
  near(marginals.X4.yes, 0.6448);
  assert.deepEqual(JSON.parse(bayesball("dsep - --from a --to c --json", "a -> b <- c").stdout), {
    separated: true,
  });
});

test("each kind of failure has its exit code, and a message on standard error", () => {
  for (const [line, status, message, input] of [
    ["query no-such-file.bif", 1, /no-such-file\.bif/],
    ["", 2, /Usage/],
    ["guess", 2, /guess/],
    ["query", 2, /model/],
    ["query --example asia --target lung", 2, /--target/],
    ["dsep --example asia --from tub", 2, /--to/],
    ["sample --example asia --evidence lung=yes", 2, /'--evidence'.*query --method/],
    ["sample --example four-cycle", 3, /query --method gibbs/],
    ["serve --port 70000", 2, /--port/],
    ["convert --example asia -o asia.pdf", 2, /\.pdf/],
    ["query -", 3, /Line 2/, "a -> b\nb -> -> c"],
    ["query --example asia --targets cough", 4, /cough/],
    ["query --example asia --evidence either=yes,lung=no,tub=no", 5, /either/],
  ]) {
    const result = bayesball(line, input);
    assert.equal(result.status, status, line);
    assert.match(result.stderr, message);
    assert.equal(result.stdout, "");
  }
});

test("with --json a failure is JSON too", () => {
  const { error } = JSON.parse(bayesball("query - --json", "a -> b\nb -> -> c").stdout);
  assert.deepEqual([error.code, error.line], ["syntax", 2]);
});

test("every command has its help", () => {
  const overview = output(cli, ["--help"]);
  for (const name of [
    "serve",
    "query",
    "most-probable",
    "messages",
    "sample",
    "time",
    "dsep",
    "explain",
    "convert",
    "worksheet",
    "grade",
  ]) {
    assert.match(overview, new RegExp(`^  ${name} `, "m"));
    assert.match(output(cli, [name, "--help"]), new RegExp(`^Usage: bayesball ${name} [^]*--json`));
  }
});

test("convert takes the format from the file's name, and warns of what is lost", (t) => {
  const cwd = temporaryFolder(t);
  output(cli, ["convert", "--example", "lateness", "-o", "late.XDSL"], { cwd });
  assert.match(readFileSync(join(cwd, "late.XDSL"), "utf8"), /<smile/);
  assert.match(output(cli, ["query", "late.XDSL"], { cwd }), /P\(X4=yes\) = 0\.6448/);
  assert.match(bayesball("convert --example lateness --format dot").stderr, /warning/);
});

test("worksheet takes the generator", () => {
  const key = (options) => bayesball(`worksheet --kinds parameters --count 1 --part key ${options}`);
  assert.match(key("").stdout, /generator 3/);
  assert.match(key("--generator 1").stdout, /generator 1/);
  assert.match(key("--generator 4").stderr, /generator version “4”/);
});

test("serve gives the app on the loopback address, and nothing outside it", async (t) => {
  const url = await startServer(t, cli);
  assert.equal(new URL(url).hostname, "127.0.0.1");
  assert.match(await (await fetch(`${url}?lang=ko`)).text(), /<script[^>]* src="bayesball\.js"/);
  assert.match((await fetch(`${url}bayesball.js`)).headers.get("content-type"), /javascript/);
  for (const path of ["missing", "..%2Fpackage.json", "%"])
    assert.equal((await fetch(url + path)).status, 404);
  assert.equal(bayesball(`serve --port ${new URL(url).port}`).status, 1);
});

test("explain takes each key of a view as an option, and its help lists them by chapter", () => {
  const question = "explain --example lateness --targets X4";
  const { stdout } = bayesball(`${question} --numbers fractions`);
  assert.match(stdout, /\\frac\{403\}\{625\}/); // 0.6448
  assert.equal(bayesball(`${question} --set numbers=fractions`).stdout, stdout);
  const stray = bayesball(`${question} --copies 2`);
  assert.equal(stray.status, 4);
  assert.match(stray.stderr, /copies/);

  const help = output(cli, ["explain", "--help"]);
  assert.match(
    help,
    /Graphs:[^]*plates +--copies NUMBER[^]*Independence:[^]*Inference:[^]*--numbers decimals\|fractions/,
  );
  assert.match(help, /--given NAMES +the observed set/);
});

test("explain takes --notation and --prune", () => {
  const question = "explain - --targets Y --observed Z --order X,T,V,W";
  const explain = (more) => bayesball(`${question} ${more}`, "T -> {U, V, W, X}; V -> Y <- W; X -> Z").stdout;
  assert.match(explain(""), /f_\{2\}\(v, w\)/);
  assert.match(explain("--prune off"), /f_\{2\}\(u, v, w\)/);
  assert.match(explain("--notation cs188"), /f_\{2\}\(U, V, W, \{\+\}z\)/);
  assert.match(explain("--notation bishop --format latex"), /\\begin\{document\}[^]*p\(v \\mid t\)/);
  assert.match(output(cli, ["explain", "--help"]), /--notation standard\|bishop\|subscript\|cs188/);
});

test("a stuck chain prints its reason and no number, and a tie is said", () => {
  const twins = "a, b {no, yes}; a -> b; P(a = yes) = 0.5; P(b = yes | a) = 0, 1";
  assert.match(
    bayesball("query - --method Gibbs", twins).stdout,
    /^P\(a\) is not known\nP\(b\) is not known\nThe chain is stuck\D*$/,
  );
  assert.match(bayesball("most-probable - --lang ko", twins).stdout, /= 0\.5\n동률입니다.*a=/);
  assert.match(bayesball("messages --example frustrated --rounds 30").stdout, /≈[^]*not settled by round 30/);
  assert.match(
    bayesball("query --example burglary --jeffrey A=(0.2,0.8)").stdout,
    /B=yes \| evidence\) = 0\.298853/,
  );
});

test("sample marks a file that Excel would misread, and spares the model", (t) => {
  const cwd = temporaryFolder(t);
  const model = "비 {예, 아니요}; P(비) = 1, 0";
  writeFileSync(join(cwd, "rain.bb"), model);
  output(cli, ["sample", "rain.bb", "--count", "2", "-o", "rain.csv"], { cwd });
  assert.equal(readFileSync(join(cwd, "rain.csv"), "utf8"), "\uFEFF비\n예\n예\n");
  assert.equal(spawnSync(cli, ["sample", "rain.bb", "-o", "./rain.bb"], { cwd }).status, 2);
  assert.equal(readFileSync(join(cwd, "rain.bb"), "utf8"), model);
});

test("time reads a sequence from standard input, and refuses options that do not fit its task", () => {
  const smooth = bayesball(
    "time --example umbrella-world --task smooth --sequence-file - --json",
    "yes\r\nyes\r\n",
  );
  near(JSON.parse(smooth.stdout).steps[0].marginals.Rain.yes, 621 / 703);
  assert.match(bayesball("time --example weather").stdout, /^P\(W=sun\) = 0\.5\n[^]*only stationary/);
  for (const options of ["--task viterbi", "--task smooth --sequence yes --particles 9", "--task guess"])
    assert.equal(bayesball(`time --example umbrella-world ${options}`).status, 2, options);
});
