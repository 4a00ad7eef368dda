// The `bayesball` command. docs/reference/command.md is the reference.
import { parseArgs, type ParseArgsConfig } from "node:util";

import { version } from "../../package.json";
import { BayesballError, type ErrorCode, load, type ViewDescription } from "../api/index.js";
import { type Command, commands } from "./commands.js";
import { Invocation, UsageError, type Values } from "./invocation.js";
import { allKeys, keyRows, viewRows } from "./view-keys.js";

const exitCodes: Record<ErrorCode | "system" | "usage", number> = {
  system: 1,
  usage: 2,
  syntax: 3,
  unsupported: 3,
  "invalid-model": 3,
  "invalid-question": 4,
  "unknown-name": 4,
  "not-identifiable": 4,
  "impossible-evidence": 5,
  "too-large": 6,
};

const modelOptions: Command["options"] = {
  example: ["ID", "a built-in model in place of MODEL, such as lateness or asia"],
  lang: ["LANG", "en or ko"],
};
const optionsOf = (command: Command) => ({ ...command.options, ...(command.model && modelOptions) });

function columns(rows: string[][]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`.trimEnd()).join("\n");
}

const overview = `Usage: bayesball COMMAND [MODEL | FILES…] [options]

${columns(Object.entries(commands).map(([name, { summary }]) => [name, summary]))}

MODEL is a file in any supported format, or - for standard input. DATA is a CSV or TSV file, or - likewise.
"bayesball COMMAND --help" lists a command's options; "bayesball --version" gives the version.

Exit codes: 0 answered, 1 a file or port could not be used, 2 wrong command line, 3 bad model, table or assignment,
or no file marked, 4 bad question, 5 impossible evidence, 6 too large.`;

function help(name: string, command: Command, views: ViewDescription[]): string {
  const rows = Object.entries(optionsOf(command)).map(([option, [value, meaning]]) => [
    `--${option} ${value}`,
    meaning,
  ]);
  rows.splice(1, 0, ...keyRows(views));
  rows.push(["--json", "print the result, or the error, as JSON"]);
  const usage = ["bayesball", name, command.model, command.operands, "[options]"].filter(Boolean).join(" ");
  const keys = views.length > 0 ? `\n\nThe views, with their own keys:\n\n${columns(viewRows(views))}` : "";
  return `Usage: ${usage}\n\n${command.summary}.\n\n${columns(rows)}${keys}`;
}

function readArguments(command: Command, views: ViewDescription[], args: string[]) {
  const options: ParseArgsConfig["options"] = {
    json: { type: "boolean" },
    help: { type: "boolean", short: "h" },
  };
  const names = [...Object.keys(optionsOf(command)), ...allKeys(views).map(({ name }) => name)];
  for (const name of names) options[name] = { type: "string", multiple: true };
  if (options.output) options.output.short = "o";
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    // Node's advice after the first sentence is about positional arguments, and only confuses.
    const fault = (error as Error).message.replace(/\.(\s.*)?$/s, "");
    const known = `The options are --${Object.keys(options).join(", --")}.`;
    throw new UsageError(`${fault}. ${known} ${command.elsewhere ?? ""}`.trimEnd());
  }
}

async function main([name, ...args]: string[]): Promise<void> {
  if (["--help", "-h", "help"].includes(name)) return console.log(overview);
  if (["--version", "-v"].includes(name)) return console.log(version);
  if (!Object.hasOwn(commands, name)) {
    throw new UsageError(`${name ? `There is no command "${name}".` : "Name a command."}\n\n${overview}`);
  }
  const command = commands[name];
  const views = command.takesViewKeys ? (await load()).describeViews() : [];
  const { values, positionals } = readArguments(command, views, args);
  if (values.help) return console.log(help(name, command, views));
  const extra = command.operands ? undefined : positionals.at(command.model ? 1 : 0);
  if (extra !== undefined)
    throw new UsageError(`"${extra}" was not expected. See "bayesball ${name} --help".`);
  await command.run(new Invocation(values as Values, positionals));
}

function codeOf(error: unknown): keyof typeof exitCodes {
  if (error instanceof BayesballError) return error.code;
  return error instanceof UsageError ? "usage" : "system";
}

// A reader such as `head` may close the pipe early, which is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

const commandLine = process.argv.slice(2);
try {
  await main(commandLine);
} catch (error) {
  const code = codeOf(error);
  const { message, line, column } = error as BayesballError;
  if (commandLine.includes("--json"))
    console.log(JSON.stringify({ error: { code, message, line, column } }, null, 2));
  console.error(`bayesball: ${message}`);
  process.exitCode = exitCodes[code];
}
