// A table of data. web/bindings/api_learning.cpp is the other half.
import { readSheet, SheetParser, type SheetReader } from "../sheet.js";
import { type RawVariable, type Result, unwrap } from "./bindings.js";
import type { Context } from "./context.js";
import { bytesOf } from "./reading.js";
import type * as api from "./types.js";

/** `use` is a place in `uses`, and `read` has value and meaning by turns. */
type RawChoice = Omit<api.ColumnChoice, "use" | "read"> & { use?: number; read: string[] };

export interface ApiData {
  /** Gives the names of all the file's columns. */
  read(reader: SheetReader, name: string, lang: string): Result<string[]>;
  choose(column: number, changes: RawChoice): Result<true>;
  describe(): Result<{ columns: RawVariable[]; rowCount: number; warnings: string[] }>;
  delete(): void;
}

/** In the order of `ColumnUse`. */
const uses = ["states", "intervals", "weight", "left-out"] as const;
const choiceOptions = ["use", "cuts", "name", "keepSpellings", "decimalComma", "read"] as const;

const undisposed = new FinalizationRegistry<ApiData>((table) => table.delete());

function rawChoice(
  context: Context,
  given: api.ColumnChoice | api.ColumnChoice["use"],
  at: string,
): RawChoice {
  const choice = typeof given === "string" ? { use: given } : (given ?? {});
  const { cuts, name, keepSpellings, decimalComma, read } = context.options(choice, at, at, choiceOptions);
  const use = choice.use ?? (cuts == null ? undefined : "intervals");
  const raw: RawChoice = { read: [] };
  if (use !== undefined) raw.use = uses.indexOf(context.oneOf(use, `${at}.use`, uses));
  if (cuts != null) {
    if (use !== "intervals")
      throw context.error("invalid-question", "api.option-only-with", "cuts", 'use: "intervals"');
    raw.cuts = Array.isArray(cuts) ? Array.from(cuts as number[]) : [];
    const rises = (cut: number, i: number) => Number.isFinite(cut) && (i === 0 || cut > cuts[i - 1]);
    if (raw.cuts.length === 0 || !raw.cuts.every(rises)) throw context.expected(`${at}.cuts`, "[a < b < …]");
  }
  if (name != null) raw.name = context.text(name, `${at}.name`);
  if (keepSpellings != null) raw.keepSpellings = context.flag(keepSpellings, `${at}.keepSpellings`);
  if (decimalComma != null) raw.decimalComma = context.flag(decimalComma, `${at}.decimalComma`);
  for (const [value, meaning] of Object.entries(
    context.record(read ?? {}, `${at}.read`, "{ value: meaning }"),
  ))
    raw.read.push(value.normalize(), context.text(meaning ?? "", `${at}.read.${value}`));
  return raw;
}

function rawChoices(context: Context, columns: api.DataOptions["columns"]): [string, RawChoice][] {
  const choices = Object.entries(context.record(columns ?? {}, "columns", "{ name: choice }")).map(
    ([name, choice]): [string, RawChoice] => [
      name.normalize(),
      rawChoice(context, choice, `columns.${name}`),
    ],
  );
  const weights = choices.filter(([, { use }]) => use === uses.indexOf("weight")).map(([name]) => name);
  if (weights.length > 1) throw context.error("invalid-question", "api.two-weights", ...weights);
  return choices;
}

/** The caller deletes the reader. */
function readerOf(context: Context, source: unknown): SheetReader {
  const inPieces =
    typeof source === "object" && source !== null && Symbol.iterator in source && !ArrayBuffer.isView(source);
  if (!inPieces) return readSheet(context.bindings, bytesOf(context, source));
  const parser = new SheetParser(context.bindings);
  try {
    for (const piece of source as Iterable<unknown>) {
      if (!ArrayBuffer.isView(piece))
        throw context.expected("source", "string | Uint8Array | Iterable<Uint8Array>", "invalid-model");
      if (!parser.push(bytesOf(context, piece))) break;
    }
  } catch (error) {
    parser.end().delete();
    throw error;
  }
  return parser.end();
}

export class Data implements api.Data {
  readonly columns: api.Data["columns"];
  readonly rowCount: number;
  readonly warnings: string[];
  readonly #context: Context;
  #table: ApiData | undefined;

  constructor(context: Context, source: unknown, options: api.DataOptions) {
    context.options(options, "options", "parseData", ["fileName", "columns"]);
    const fileName = context.text(options.fileName ?? "", "fileName");
    const choices = rawChoices(context, options.columns);
    const reader = readerOf(context, source);
    const table = new context.bindings.ApiData();
    try {
      const names = unwrap(table.read(reader, fileName, context.lang));
      for (const [name, choice] of choices) {
        if (!names.includes(name))
          throw context.error("unknown-name", "api.no-column", name, names.join(", "));
        unwrap(table.choose(names.indexOf(name), choice));
      }
      const { columns, rowCount, warnings } = unwrap(table.describe());
      this.columns = columns.map(({ name, states }) => ({ name, states }));
      this.rowCount = rowCount;
      this.warnings = warnings;
    } catch (error) {
      table.delete();
      throw error;
    } finally {
      reader.delete();
    }
    this.#context = context;
    this.#table = table;
    undisposed.register(this, table, this);
  }

  /** Refuses anything but a table of this instance. */
  static tableOf(context: Context, data: unknown): ApiData {
    if (typeof data !== "object" || data === null || !(#table in data) || data.#context !== context)
      throw context.expected("data", "bayesball.parseData(…)");
    if (!data.#table) throw context.error("invalid-model", "api.data-disposed");
    return data.#table;
  }

  dispose(): void {
    undisposed.unregister(this);
    this.#table?.delete();
    this.#table = undefined;
  }
}
