// The rows of the tables that pieces of work use. Each sheet is stored once, under its fingerprint. They have a
// database of their own, since a page with an older release could not open a newer version of the models'.

import { type IDBPDatabase, openDB } from "idb";

import { latestSheet } from "../element/tables.ts";
import type { Host } from "../element/widget.ts";
import { moduleOf, type Snapshot } from "./bindings.ts";

type Bytes = Uint8Array<ArrayBuffer>;

const SHEETS = "sheets";

/** What is not in storage yet, or cannot get there. It lasts as long as the page. */
const waiting = new Map<string, Bytes>();
const underWay = new Map<string, Promise<string | null>>();
/** Those that this page has seen in storage. */
const stored = new Set<string>();
let database: Promise<IDBPDatabase> | undefined;

const opened = () =>
  (database ??= openDB("bayesball-tables", 1, { upgrade: (db) => db.createObjectStore(SHEETS) }));

/** Whether closing the page would lose this sheet. */
export const sheetIsWaiting = (id: string) => !stored.has(id) && (waiting.has(id) || underWay.has(id));

/** Undefined if the browser has cleared it. */
export async function sheetOf(id: string): Promise<Bytes | undefined> {
  try {
    const bytes: unknown = waiting.get(id) ?? (await (await opened()).get(SHEETS, id));
    if (!(bytes instanceof Uint8Array)) return undefined;
    if (!waiting.has(id)) stored.add(id);
    return bytes as Bytes;
  } catch {
    return undefined;
  }
}

/** Asks for the bytes only if storage lacks them. Resolves to the catalogue's key for why it still does. */
export async function putSheet(id: string, bytes: () => Bytes): Promise<string | null> {
  const hold = () => waiting.set(id, waiting.get(id) ?? bytes()).get(id);
  try {
    const db = await opened();
    // Another tab may have let it go, however sure this one is.
    if ((await db.getKey(SHEETS, id)) === undefined) {
      stored.delete(id);
      await db.put(SHEETS, hold(), id);
    }
    stored.add(id);
    waiting.delete(id);
    return null;
  } catch (error) {
    stored.delete(id);
    hold();
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    return isFull ? "table.storage-full" : "table.storage-denied";
  }
}

/** The same for the sheet of a document. */
export function keepSheet(host: Host, id: string, snapshot: Snapshot): Promise<string | null> {
  const running = underWay.get(id);
  if (running) return running;
  const own = snapshot.clone();
  const { bytes } = latestSheet;
  const put = putSheet(id, () =>
    bytes && moduleOf(host).fingerprintOfBytes(bytes) === id ? bytes : own.packedSheet(),
  ).finally(() => {
    own.delete();
    underWay.delete(id);
  });
  underWay.set(id, put);
  return put;
}

/** Erases every sheet but those that are `used`, which is asked last, so that no new one is missed. */
export async function letSheetsGo(used: () => Set<string | undefined>): Promise<void> {
  try {
    const db = await opened();
    const ids = [...waiting.keys(), ...((await db.getAllKeys(SHEETS)) as string[])];
    const wanted = used();
    for (const id of ids.filter((id) => !wanted.has(id))) {
      waiting.delete(id);
      stored.delete(id);
      db.delete(SHEETS, id).catch(() => {});
    }
  } catch {
    // Then nothing is stored there.
  }
}
