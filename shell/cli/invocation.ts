import { readFile, stat, writeFile } from "node:fs/promises";
import { basename, extname } from "node:path";
import { buffer } from "node:stream/consumers";

import { type Bayesball, commandText, load, type Network } from "../api/index.js";

/** A fault in the command line itself. */
export class UsageError extends Error {}

export type Values = Record<string, string[] | boolean | undefined>;

export type Speaker = (id: string, ...words: string[]) => string;

/** One run of a command: its arguments, and its way to the user. */
export class Invocation {
  private loaded?: Promise<Bayesball>;
  private standardInput?: Promise<Uint8Array>;

  constructor(
    private readonly values: Values,
    readonly files: string[],
  ) {}

  /** Every value of an option that may be repeated. */
  all(name: string): string[] {
    const values = this.values[name];
    return Array.isArray(values) ? values : [];
  }

  /** A list may be written with commas, by repeating its option, or both. */
  list(name: string): string | undefined {
    return this.values[name] === undefined ? undefined : this.all(name).join(", ");
  }

  text(name: string): string | undefined {
    return this.all(name).at(-1);
  }

  integer(name: string, most = Infinity): number | undefined {
    const text = this.text(name)?.normalize("NFKC");
    if (text === undefined) return undefined;
    if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
    throw new UsageError(
      `--${name} takes a whole number${most < Infinity ? ` up to ${most}` : ""}, not "${text}".`,
    );
  }

  /** With a decimal point or a decimal comma. */
  decimal(name: string): number | undefined {
    const text = this.text(name)?.normalize("NFKC");
    if (text === undefined) return undefined;
    if (/^(\d*[.,])?\d+$/.test(text)) return Number(text.replace(",", "."));
    throw new UsageError(`--${name} takes a number such as 0.5, not "${text}".`);
  }

  /** In any letter case. */
  choice<T extends string>(name: string, choices: readonly T[]): T | undefined {
    const text = this.text(name)?.toLowerCase();
    if (text === undefined || choices.includes(text as T)) return text as T | undefined;
    throw new UsageError(`--${name} takes one of ${choices.join(", ")}, not "${text}".`);
  }

  bayesball(): Promise<Bayesball> {
    return (this.loaded ??= load({ lang: this.text("lang") }));
  }

  /** Says the catalogue's sentences for the command, in the language of --lang. */
  async speaker(): Promise<Speaker> {
    const bayesball = await this.bayesball();
    return (id, ...words) => commandText(bayesball, id, ...words);
  }

  get json(): boolean {
    return Boolean(this.values.json);
  }

  /** In lower case, without its dot. */
  get outputExtension(): string {
    return extname(this.text("output") ?? "")
      .slice(1)
      .toLowerCase();
  }

  /** A file, or - for standard input. */
  async read(file: string): Promise<Uint8Array> {
    if (file === "-") return (this.standardInput ??= buffer(process.stdin));
    if ((await stat(file)).isDirectory())
      throw new UsageError(`"${file}" is a folder, where a file is needed.`);
    return readFile(file);
  }

  get hasModel(): boolean {
    return this.files.length > 0 || this.text("example") !== undefined;
  }

  async network(): Promise<Network> {
    const [file] = this.files as [string?];
    const example = this.text("example");
    if (example !== undefined && file === undefined) return (await this.bayesball()).example(example);
    if (file === undefined || example !== undefined) {
      throw new UsageError("Name one model: a file, - for standard input, or --example.");
    }
    const bytes = await this.read(file);
    const network = (await this.bayesball()).parse(bytes, { fileName: basename(file) });
    this.warn(network.warnings);
    return network;
  }

  warn(warnings: string[]): void {
    for (const warning of warnings) console.error(`bayesball: warning: ${warning}`);
  }

  print(json: unknown, text: string): void {
    if (this.json) process.stdout.write(`${JSON.stringify(json, null, 2)}\n`);
    else process.stdout.write(text.endsWith("\r\n") ? text : `${text.trimEnd()}\n`);
  }

  /** To the file that --output names, or else to standard output. */
  async deliver(text: string, facts: object): Promise<void> {
    const output = this.text("output");
    if (output === undefined || output === "-") return this.print({ ...facts, text }, text);
    await writeFile(output, text);
    if (this.json) this.print({ ...facts, output }, "");
  }
}
