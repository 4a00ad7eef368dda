// The table of data that a command line names, and the options that decide about its columns.
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { basename } from "node:path";

import type { ColumnChoice, Data, DataOptions } from "../api/index.js";
import type { Command } from "./commands.js";
import { type Invocation, UsageError } from "./invocation.js";

export const columnOptions: Command["options"] = {
  "leave-out": ["NAMES", "columns of the table that are not used"],
  "as-states": ["NAMES", "columns in which each value is a state, whatever they look like"],
  cuts: ["NAME=NUMBERS", "cut a measurement into intervals, as in age=18,65; once for each column"],
  weight: ["NAME", "the column that says how many cases each row stands for"],
  columns: ["JSON", "any other choice about columns, as the API's parseData takes it"],
};

/** Past the limit on a table, so that an endless pipe is refused. */
const MOST_PIPED_BYTES = 700_000_000;

function* piecesOf(path: string): Generator<Uint8Array> {
  const file = openSync(path, "r");
  try {
    const piece = Buffer.allocUnsafe(1 << 22);
    for (let size; (size = readSync(file, piece)) > 0;) yield piece.subarray(0, size);
  } finally {
    closeSync(file);
  }
}

async function pipedPieces(): Promise<Uint8Array[]> {
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of process.stdin as AsyncIterable<Uint8Array>) {
    pieces.push(piece);
    if ((size += piece.length) > MOST_PIPED_BYTES) break;
  }
  return pieces;
}

/** A name that holds a comma is in double quotes. */
const namesIn = (list = "") =>
  Array.from(list.matchAll(/\s*(?:"([^"]*)"|([^,\s][^,]*))/g), ([, quoted, bare]) => quoted ?? bare.trim());

function writtenChoices(json = "{}"): Map<string, ColumnChoice> {
  try {
    const choices = Object.entries(JSON.parse(json) as NonNullable<DataOptions["columns"]>);
    return new Map(choices.map(([name, use]) => [name, typeof use === "string" ? { use } : (use ?? {})]));
  } catch {
    throw new UsageError(`--columns takes JSON such as {"age": {"cuts": [18, 65]}}, not ${json}.`);
  }
}

function choicesOf(invocation: Invocation): DataOptions["columns"] {
  const choices = writtenChoices(invocation.text("columns"));
  const choose = (name: string, choice: ColumnChoice) => {
    if (choices.get(name)?.use) throw new UsageError(`The column "${name}" is given more than one use.`);
    choices.set(name, { ...choices.get(name), ...choice });
  };
  for (const name of namesIn(invocation.list("leave-out"))) choose(name, { use: "left-out" });
  for (const name of namesIn(invocation.list("as-states"))) choose(name, { use: "states" });
  for (const name of namesIn(invocation.list("weight"))) choose(name, { use: "weight" });
  for (const text of invocation.all("cuts")) {
    const [, name, numbers] = /^\s*"?(.+?)"?\s*=([^=]+)$/.exec(text) ?? [];
    const cuts = numbers
      ?.normalize("NFKC")
      .split(",")
      .map((cut) => (cut.trim() ? Number(cut) : NaN));
    if (!cuts?.every(Number.isFinite))
      throw new UsageError(`--cuts takes a column and numbers, as in age=18,65, not "${text}".`);
    choose(name, { use: "intervals", cuts });
  }
  return Object.fromEntries(choices);
}

/** From a file, or - for standard input. */
export async function readData(invocation: Invocation, file: string): Promise<Data> {
  const columns = choicesOf(invocation);
  if (file === "-" && invocation.files.includes("-"))
    throw new UsageError("Standard input can give the model or the data, but not both.");
  if (file !== "-" && statSync(file).isDirectory())
    throw new UsageError(`"${file}" is a folder, where a file is needed.`);
  const source = file === "-" ? await pipedPieces() : piecesOf(file);
  const fileName = file === "-" ? "" : basename(file);
  const data = (await invocation.bayesball()).parseData(source, { fileName, columns });
  invocation.warn(data.warnings);
  return data;
}
