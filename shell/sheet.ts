// From the bytes of a CSV file to its cells: zlib expands them, TextDecoder decodes them and Papa Parse splits
// them. core/formats/sheet_reader.h makes the table of the cells.

import Papa from "papaparse";

export interface SheetReader {
  addRows(rows: Uint8Array): boolean;
  refuse(fault: number): void;
  delete(): void;
}

interface GzipStream {
  /** Null if the file is damaged. */
  expand(piece: Uint8Array): Uint8Array | null;
  isComplete(): boolean;
  delete(): void;
}

/** What web/bindings/sheet.cpp exports. */
export interface SheetBindings {
  SheetReader: new () => SheetReader;
  GzipStream: new () => GzipStream;
  maxSheetBytes(): number;
  maxSheetRowLength(): number;
}

/** `SplitFault` of core/formats/sheet_reader.h. */
const Fault = { notUtf8: 0, badGzip: 1, openQuote: 2, strayQuote: 3, longRow: 4, tooManyBytes: 5 };

/** Text is split this much at a time, so that few cells are alive at once. */
const PIECE = 1 << 16;
const GZIP_PIECE = 1 << 12;
/** Of deflate. */
const MOST_GROWTH = 1032;
/** A first piece of this size lets a gzip bomb be refused before any of it is split. */
export const FIRST_PIECE = 1 << 22;
/** The separator is told from this many rows. */
const OPENING_ROWS = 200;

/** The whole rows of `text`, and where the rest begins. */
function split(text: string, delimiter: string, preview = 0): Papa.ParseResult<string[]> {
  return new Papa.Parser({ delimiter, newline: "\n", preview }).parse(text, 0, true) as Papa.ParseResult<
    string[]
  >;
}

/**
 * The separator that splits the most rows running. So the header decides against decimal commas and lists
 * within cells, and a title has no say. Papa Parse's own guess is an average, which a title upsets.
 */
function separatorOf(text: string): string {
  // R's write.table, by default.
  if (/^"[^"\n]*"( |\n"\d+" )"/.test(text)) return " ";
  let best = { separator: ",", score: 0 };
  // Of equals, the sign that text is least likely to hold.
  for (const separator of "\t;|,") {
    let [run, alike, width] = [0, 0, 0];
    for (const cells of split(text, separator, OPENING_ROWS).data) {
      if (cells.length === 1 && /^\s*(#|$)/.test(cells[0])) continue;
      [run, alike] = cells.length > 1 ? [run + 1, alike + Number(cells.length === width)] : [0, 0];
      width = cells.length;
      const score = run + alike / OPENING_ROWS;
      if (score > best.score) best = { separator, score };
    }
  }
  return best.separator;
}

/** Whether the start of a gzip file passes the limit by itself. Expanding is far quicker than splitting. */
export function isBomb(module: SheetBindings, start: Uint8Array): boolean {
  let room = module.maxSheetBytes();
  if (start.length * MOST_GROWTH < room) return false;
  const gzip = new module.GzipStream();
  for (let at = 0; at < Math.min(start.length, FIRST_PIECE) && room >= 0; at += GZIP_PIECE)
    room -= gzip.expand(start.subarray(at, at + GZIP_PIECE))?.length ?? 0;
  gzip.delete();
  return room < 0;
}

/** Takes a file in pieces of any size, gzipped or not. Every fault comes out of the reader's `finish`. */
export class SheetParser {
  readonly #module: SheetBindings;
  readonly #reader: SheetReader;
  readonly #decoder = new TextDecoder("utf-8", { fatal: true });
  #gzip: GzipStream | null | undefined;
  #separator: string | undefined;
  #bytesIn = 0;
  #bytesOut = 0;
  /** The start of a row that is not yet whole, and the text that has come since. */
  #rest = "";
  #fresh = "";
  /** What is wrong if that row never ends. */
  #unended = Fault.openQuote;
  #isGood = true;

  constructor(module: SheetBindings) {
    this.#module = module;
    this.#reader = new module.SheetReader();
  }

  /** False once there is a fault, after which more pieces change nothing. */
  push(bytes: Uint8Array): boolean {
    if (bytes.length === 0) return this.#isGood;
    // No text begins with gzip's first byte, and the first piece may have no second.
    if (this.#gzip === undefined) {
      this.#gzip = bytes[0] === 0x1f ? new this.#module.GzipStream() : null;
      if (this.#gzip && isBomb(this.#module, bytes)) this.refuseSize();
    }
    if ((this.#bytesIn += bytes.length) > this.#module.maxSheetBytes()) this.refuseSize();
    if (!this.#gzip) return this.#decode(bytes);
    for (let at = 0; at < bytes.length && this.#isGood; at += GZIP_PIECE) {
      const expanded = this.#gzip.expand(bytes.subarray(at, at + GZIP_PIECE));
      if (expanded) this.#decode(expanded);
      else this.#refuse(Fault.badGzip);
    }
    return this.#isGood;
  }

  /** For a file that is known to be past `maxSheetBytes`. */
  refuseSize(): void {
    this.#refuse(Fault.tooManyBytes);
  }

  /** The caller deletes the reader. */
  end(): SheetReader {
    if (this.#gzip?.isComplete() === false) this.#refuse(Fault.badGzip);
    this.#gzip?.delete();
    this.#read(undefined);
    if (this.#rest) this.#refuse(this.#unended);
    return this.#reader;
  }

  #refuse(fault: number): void {
    this.#reader.refuse(fault);
    this.#isGood = false;
  }

  #decode(bytes: Uint8Array): boolean {
    if ((this.#bytesOut += bytes.length) > this.#module.maxSheetBytes()) this.refuseSize();
    for (let at = 0; at < bytes.length && this.#isGood; at += PIECE)
      this.#read(bytes.subarray(at, at + PIECE));
    return this.#isGood;
  }

  /** Undefined is the end of the file. */
  #read(bytes: Uint8Array | undefined): void {
    if (!this.#isGood) return;
    try {
      this.#fresh += this.#decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      return this.#refuse(Fault.notUtf8);
    }
    if (bytes && this.#fresh.length < PIECE) return;
    // UTF-16 of Latin letters, without a byte-order mark, is valid UTF-8.
    if (this.#fresh.includes("\0")) return this.#refuse(Fault.notUtf8);
    // A CR may be half of a CRLF.
    const held = bytes && this.#fresh.endsWith("\r") ? "\r" : "";
    const text = bytes ? this.#fresh.slice(0, this.#fresh.length - held.length) : `${this.#fresh}\n`;
    this.#fresh = held;
    this.#split(this.#rest + text.replace(/\r\n?/g, "\n").replaceAll("\x1e", " ").replaceAll("\x1f", " "));
  }

  #split(text: string): void {
    if (this.#separator === undefined) {
      // Excel takes the separator from such a line, and gives the line no row.
      const named = /^"?sep=([^\w"\n]).*\n/i.exec(text);
      text = text.slice(named?.[0].length);
      this.#separator = named?.[1] ?? separatorOf(text);
    }
    const { data, errors, meta } = split(text, this.#separator);
    // A fault in the last row may only mean that the row is not whole yet.
    const faulty = errors.at(0)?.row ?? data.length;
    let rows = "";
    for (const cells of data.slice(0, faulty)) rows += `${cells.join("\x1f")}\x1e`;
    this.#isGood = this.#reader.addRows(new TextEncoder().encode(rows.normalize()));
    this.#rest = text.slice(meta.cursor);
    this.#unended = errors.length > 0 ? Fault.strayQuote : Fault.openQuote;
    if (faulty < data.length) this.#refuse(Fault.strayQuote);
    if (this.#rest.length > this.#module.maxSheetRowLength())
      this.#refuse(this.#rest.includes("\n") ? this.#unended : Fault.longRow);
  }
}

/** A whole file at once. `report` is told the share that is done. The caller deletes the reader. */
export function readSheet(
  module: SheetBindings,
  bytes: Uint8Array,
  report?: (share: number) => void,
): SheetReader {
  const parser = new SheetParser(module);
  if (bytes.length > module.maxSheetBytes()) parser.refuseSize();
  const step = Math.max(PIECE, Math.ceil(bytes.length / 100));
  for (let [at, end] = [0, FIRST_PIECE]; at < bytes.length; [at, end] = [end, end + step]) {
    if (!parser.push(bytes.subarray(at, end))) break;
    report?.(Math.min(1, end / bytes.length));
  }
  return parser.end();
}
