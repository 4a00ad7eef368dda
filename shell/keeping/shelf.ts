// Every piece of work that this browser keeps. Nothing here removes one to make room or for its age, until the
// user has deleted it.
//
// A piece is a record in localStorage, which can be written while a page closes. That holds only about 5 MB, so
// a long model goes into IndexedDB, and so do the others when it is full.

import { type IDBPDatabase, openDB } from "idb";

import type { Params } from "../element/bindings.ts";
import type { Coursework, StoredTable } from "./bindings.ts";
import { letSheetsGo, sheetIsWaiting } from "./sheets.ts";
import { type Failure, keysAfter, read, remove, write } from "./storage.ts";

const PREFIX = "bayesball.2.work.";
const MODELS = "models";
/** In characters. */
export const LONGEST_IN_RECORD = 250_000;

/** docs/reference/stored-formats.md describes each field. */
export interface Piece {
  id: string;
  kind: "model" | Coursework["kind"];
  time: number;
  title: string;
  /** False for an example, a file or a link that has only been looked at. */
  edited: boolean;
  place: string;
  /** Null if it is in the database: see `modelOf`. */
  model: string | null;
  deleted?: number;

  // Of a model.
  nodes?: number;
  writer?: string;
  revision?: string;
  original?: string;
  table?: StoredTable;

  // Of a set or a lesson. Its answers are in the progress, and move here when it is deleted.
  prefix?: string;
  answered?: number;
  answers?: Params;
}

/** What is not in storage yet, or cannot get there. It lasts as long as the page. */
const waiting = new Map<string, Piece>();
let database: Promise<IDBPDatabase> | undefined;
let askedToPersist = false;

/** Undefined if the database refuses. */
async function inDatabase<T>(use: (models: IDBPDatabase) => Promise<T>): Promise<T | undefined> {
  try {
    return await use(
      await (database ??= openDB("bayesball", 1, { upgrade: (db) => db.createObjectStore(MODELS) })),
    );
  } catch {
    return undefined;
  }
}

/** The piece as its record is to be, once its model has gone into the database. */
async function stowed(piece: Piece): Promise<Piece> {
  const done = piece.model && (await inDatabase((db) => db.put(MODELS, piece.model, piece.id)));
  return done ? { ...piece, model: null } : piece;
}

export function isPiece(value: unknown): value is Piece {
  const { id, kind, time, title, place, model, table } = (value ?? {}) as Partial<Piece>;
  const texts = [id, kind, title, place, model === null ? "" : model];
  if (table) texts.push(table.sheet, table.name, table.choices);
  return typeof time === "number" && texts.every((text) => typeof text === "string");
}

export function readPiece(id: string | undefined): Piece | undefined {
  if (id === undefined) return undefined;
  const piece = waiting.get(id) ?? read(PREFIX + id);
  return isPiece(piece) ? piece : undefined;
}

/** Those whose ids begin with `start`, the newest first. */
export function allPieces(start = ""): Piece[] {
  return [...new Set([...(keysAfter(PREFIX) ?? []), ...waiting.keys()])]
    .flatMap((id) => (id.startsWith(start) ? (readPiece(id) ?? []) : []))
    .sort((a, b) => b.time - a.time);
}

/** A new model to which nothing has been done. It has a record only so that a reload returns to it. */
export const isBlank = ({ edited, nodes, table }: Piece) => !edited && nodes === 0 && !table;

export const storageIsDenied = () => keysAfter(PREFIX) === null;
/** Whether closing the page would lose work. */
export const workIsWaiting = () =>
  [...waiting.values()].some(({ edited }) => edited) ||
  allPieces().some(
    ({ edited, deleted, table }) => edited && !deleted && table && sheetIsWaiting(table.sheet),
  );

/** For when a piece has given up its table, which may have been the last use of it. */
function tidySheets(): void {
  // Where the records cannot be read, nothing is known to be unused.
  if (!storageIsDenied()) void letSheetsGo(() => new Set(allPieces().map(({ table }) => table?.sheet)));
}

/** Undefined if the browser has cleared the database. */
export async function modelOf({ id, model }: Pick<Piece, "id" | "model">): Promise<string | undefined> {
  return model ?? (await inDatabase<string | undefined>((db) => db.get(MODELS, id)));
}

/** Tries a write at once, and if storage is full, again when the models have moved to the database. */
export async function withRoom(attempt: () => Failure | null): Promise<Failure | null> {
  const failure = attempt();
  if (failure !== "keeping.full") return failure;
  // The oldest first, so that there is room by the time that the turn comes of the one being saved.
  for (const piece of allPieces().reverse()) {
    const record = await stowed(piece);
    // Unless a tab has changed it meanwhile.
    if (record === piece || JSON.stringify(readPiece(piece.id)) !== JSON.stringify(piece)) continue;
    if (!write(PREFIX + piece.id, record)) waiting.delete(piece.id);
  }
  return attempt();
}

/** From this call on, the piece can be read. One with a short model is in storage by then too. */
export async function putPiece(piece: Piece): Promise<Failure | null> {
  const sheet = readPiece(piece.id)?.table?.sheet;
  waiting.set(piece.id, piece);
  if (piece.edited && !askedToPersist) {
    askedToPersist = true;
    // Otherwise a browser may clear the site's storage when it sees fit. It is absent on plain http.
    navigator.storage?.persist().catch(() => false);
  }
  const record = (piece.model?.length ?? 0) > LONGEST_IN_RECORD ? await stowed(piece) : piece;
  return withRoom(() => {
    if (waiting.get(piece.id) !== piece) return null;
    const failure = write(PREFIX + piece.id, record);
    if (!failure) waiting.delete(piece.id);
    if (!failure && sheet && sheet !== piece.table?.sheet) tidySheets();
    return failure;
  });
}

/** Frees a piece's id for other content. A short model has moved by the time this returns. */
export async function movePiece(piece: Piece, id: string): Promise<void> {
  const model = piece.model ?? (await modelOf(piece));
  if (model === undefined) return;
  const put = putPiece({ ...piece, id, model });
  if (readPiece(piece.id)?.revision === piece.revision) erasePiece(piece);
  await put;
}

/** For good. */
export function erasePiece({ id, model, table }: Piece): void {
  waiting.delete(id);
  remove(PREFIX + id);
  if (model === null) void inDatabase((db) => db.delete(MODELS, id));
  if (table) tidySheets();
}
