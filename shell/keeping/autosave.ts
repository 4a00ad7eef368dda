// Keeps the model on screen on the shelf. The app says which piece of work a model is, by a number that lasts
// through edits, Undo and Redo; each number has its own record here, so no model is ever written over another.

import type { TableOpening } from "../element/bindings.ts";
import { openPacked } from "../element/tables.ts";
import type { Host } from "../element/widget.ts";
import { moduleOf, notify, refreshSoon, type Snapshot, type StoredTable } from "./bindings.ts";
import { prepared, textOf } from "./model-text.ts";
import { keepSheet, sheetOf } from "./sheets.ts";
import {
  erasePiece,
  LONGEST_IN_RECORD,
  modelOf,
  movePiece,
  type Piece,
  putPiece,
  readPiece,
} from "./shelf.ts";

/** Changes are written at most this often, in milliseconds. Safari refuses 100 history writes in 30 seconds. */
const INTERVAL = 400;

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** A model that has only been looked at is known by its content, so opening it again makes no second record. */
export const idOfOpened = (host: Host, model: string) => `opened-${moduleOf(host).fingerprint(model)}`;

const textOfTable = (table?: StoredTable) =>
  table ? JSON.stringify([table.sheet, table.name, table.choices]) : "";

/** Null if it cannot be read. The caller deletes it. */
async function openStoredTable(host: Host, table: StoredTable): Promise<TableOpening | null> {
  const bytes = await sheetOf(table.sheet);
  const opened = bytes ? await openPacked(host.module, { ...table, bytes }) : "";
  return typeof opened === "string" ? null : opened;
}

const idApart = (id: string, revision: string) => `${id}-${revision}`;

/** One of the app's numbers. */
interface Opening {
  /** Of its record, once it has been edited. */
  id: string;
  /** The record of the model as it was opened. */
  original?: string;
  /** The record's revision when this page last read or wrote it, and what was on screen then. */
  revision?: string;
  content?: string;
  /** The typed text that it came with. */
  typed: string;
  /** Counts the writes, of which a large model's may finish out of turn. */
  writes: number;
}

/** What can be opened: a piece, or a history entry. */
export type Stored = Pick<Piece, "id" | "edited" | "place" | "model" | "revision" | "original" | "table">;
type Facts = Pick<Piece, "title" | "nodes" | "edited" | "place" | "table"> & { typed: string };

export interface Follower {
  /** The document has changed; with `moved`, to another model, view or lesson. */
  changed(moved: boolean): void;
  saved(): void;
}

export class Autosave {
  /** This page load. */
  readonly writer = newId();
  follower: Follower | undefined;
  readonly #host: Host;
  readonly #warn: (key: string) => void;
  readonly #keepsOpened: boolean;
  readonly #openings = new Map<number, Opening>();
  #latest: Snapshot;
  /** The text of the latest model, once it has been asked for. */
  #text: ReturnType<typeof textOf> | undefined;
  #table: StoredTable | undefined;
  #printed = { text: "", id: "" };
  #timer: number | undefined;
  #unsaved = false;
  #editsInWorker = 0;
  #visit = 0;

  constructor(host: Host, warn: (key: string) => void, keepsOpened: boolean) {
    this.#host = host;
    this.#warn = warn;
    this.#keepsOpened = keepsOpened;
    this.#latest = moduleOf(host).snapshotOf(host.app);
    this.#table = this.#latest.table() ?? undefined;
    this.#take(moduleOf(host).snapshotOf(host.app));
  }

  /** The model on screen. Its `model` is null if it is a long one. */
  get shown(): Stored {
    const { id, original, revision } = this.#opening;
    const text = this.#modelText();
    const model = typeof text === "string" && text.length <= LONGEST_IN_RECORD ? text : null;
    return {
      id,
      original,
      revision,
      edited: this.#isEdited(this.#latest),
      place: this.#latest.place(),
      model,
      table: this.#table,
    };
  }

  get atHome(): boolean {
    return this.#latest.atHome();
  }

  /** Whether an edit of a large model is still on its way to the shelf. */
  get busy(): boolean {
    return this.#editsInWorker > 0;
  }

  changed(): void {
    const now = moduleOf(this.#host).snapshotOf(this.#host.app);
    const before = this.#latest;
    const another = now.number() !== before.number();
    // The app also reports what this class has shown itself.
    const sameContent = now.hasSameModel(before) && now.hasSameTable(before);
    if (!another && sameContent && now.place() === before.place()) return now.delete();
    const sheet = this.#table?.sheet;
    const wasEdited = this.#isEdited(before);
    // A page's model that has yet to arrive is nothing to come back to.
    const moved = another ? wasEdited || before.nodeCount() > 0 : now.historyStop() !== before.historyStop();
    const firstEdit = !another && !wasEdited && this.#isEdited(now);
    if (another) this.#visit++;
    if (firstEdit && !this.#opening.original) this.#unsaved = true;
    if (another || moved || firstEdit) this.flush();
    this.#take(now);
    this.#unsaved = true;
    this.#timer ??= window.setTimeout(this.flush, INTERVAL);
    this.follower?.changed(moved);
    // It takes over the history entry; or it has rows, which cannot be stored while a page closes.
    if ((another && !moved) || (this.#table && this.#table.sheet !== sheet)) this.flush();
  }

  flush = (): void => {
    window.clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#unsaved) return;
    this.#unsaved = false;
    const [snapshot, opening] = [this.#latest, this.#opening];
    const facts: Facts = {
      title: snapshot.title(this.#host.app.language()),
      nodes: snapshot.nodeCount(),
      edited: this.#isEdited(snapshot),
      place: snapshot.place(),
      typed: snapshot.typed(),
      table: this.#table,
    };
    const untouched = !facts.edited && opening.revision === undefined;
    if (untouched && !this.#keepsOpened) return;
    // The home screen is no place in a piece of work. Only Undo or Redo can bring a change to be kept there.
    const atHome = snapshot.atHome();
    if (untouched && atHome) return this.follower?.saved();
    const turn = ++opening.writes;
    const write = (model: string | null) => {
      if (model === null) this.#warn("keeping.too-large");
      else if (!facts.edited) this.#writeOpened(opening, facts, model, turn === opening.writes);
      else if (turn === opening.writes) this.#writeEdited(opening, facts, model, atHome);
      this.follower?.saved();
    };
    const text = this.#modelText();
    if (facts.table) {
      const kept = keepSheet(this.#host, facts.table.sheet, snapshot);
      void kept.then((failure) => failure && facts.edited && this.#warn(failure));
    }
    if (typeof text === "string") return write(text);
    this.#editsInWorker += Number(facts.edited);
    void text.then(write).finally(() => (this.#editsInWorker -= Number(facts.edited)));
  };

  /** Shows a stored model, and goes on with it under `id`. Resolves to whether it is on screen. */
  async open(stored: Stored, id = stored.edited ? stored.id : newId()): Promise<boolean> {
    const visit = ++this.#visit;
    const original = stored.edited ? readPiece(stored.original) : undefined;
    const [text, originalText] = await Promise.all([modelOf(stored), original && modelOf(original)]);
    if (text === undefined) {
      notify(this.#host, "keeping.not-kept");
      return false;
    }
    const [model, first] = await Promise.all([text, originalText ?? ""].map((t) => prepared(this.#host, t)));
    const table = stored.table && (await openStoredTable(this.#host, stored.table));
    // Without its table it is only looked at, so that the record keeps the choices for when the table is back.
    const edited = stored.edited && table !== null;
    const module = moduleOf(this.#host);
    const isShown =
      visit === this.#visit &&
      this.show(() => module.openStored(this.#host.app, stored.place, model, first, edited, table));
    table?.delete();
    if (!isShown) return false;
    this.#text = text;
    if (table === null) notify(this.#host, "table.not-kept");
    else this.#opening.id = id;
    if (edited) {
      const content = this.#contentOf(text, this.#latest.typed(), this.#table);
      Object.assign(this.#opening, { original: stored.original, revision: stored.revision, content });
    }
    return true;
  }

  /** Runs a call that puts something stored on screen, which is no change of the user's. */
  show(call: () => boolean): boolean {
    this.flush();
    refreshSoon(this.#host);
    if (!call()) return false;
    this.#visit++;
    this.#take(moduleOf(this.#host).snapshotOf(this.#host.app));
    this.#unsaved = true;
    this.#timer ??= window.setTimeout(this.flush, INTERVAL);
    return true;
  }

  get #opening(): Opening {
    return this.#openings.get(this.#latest.number()) as Opening;
  }

  #take(snapshot: Snapshot): void {
    if (!snapshot.hasSameModel(this.#latest)) this.#text = undefined;
    if (!snapshot.hasSameTable(this.#latest)) this.#table = snapshot.table() ?? undefined;
    this.#latest.delete();
    this.#latest = snapshot;
    if (!this.#openings.has(snapshot.number()))
      this.#openings.set(snapshot.number(), { id: newId(), typed: snapshot.typed(), writes: 0 });
  }

  #isEdited(snapshot: Snapshot): boolean {
    return snapshot.edited() || snapshot.typed() !== this.#opening.typed;
  }

  #modelText(): ReturnType<typeof textOf> {
    return (this.#text ??= textOf(this.#host, this.#latest));
  }

  #idOfOpened(text: string): string {
    if (this.#printed.id === "" || this.#printed.text !== text)
      this.#printed = { text, id: idOfOpened(this.#host, text) };
    return this.#printed.id;
  }

  #contentOf(model: string, typed: string, table?: StoredTable): string {
    return moduleOf(this.#host).fingerprint(this.#idOfOpened(model) + typed + textOfTable(table));
  }

  #writeOpened(opening: Opening, facts: Facts, model: string, isLatest: boolean): void {
    const id = facts.table ? `opened-${this.#contentOf(model, "", facts.table)}` : this.#idOfOpened(model);
    opening.original = id;
    if (this.#keepsOpened) this.#put(id, facts, readPiece(id)?.model === null ? null : model);
    if (!isLatest || opening.revision === undefined) return;
    // Undo has taken back every edit. Only Delete removes a piece, so what was kept is set apart.
    const own = readPiece(opening.id);
    if (own?.revision === opening.revision) void movePiece(own, idApart(own.id, own.revision));
    opening.revision = opening.content = undefined;
  }

  #writeEdited(opening: Opening, facts: Facts, model: string, atHome: boolean): void {
    const content = this.#contentOf(model, facts.typed, facts.table);
    const kept = readPiece(opening.id);
    const changed = content !== opening.content;
    // Another tab has gone on with this work. If this one does too, the two go their own ways.
    const overtaken = kept !== undefined && kept.revision !== opening.revision && kept.revision !== content;
    if (!changed && (overtaken || kept?.deleted || (atHome && kept))) return;
    if (overtaken) opening.id = newId();
    opening.revision = opening.content = content;
    const inDatabase = kept?.revision === content && kept.model === null;
    this.#put(opening.id, facts, inDatabase ? null : model, {
      revision: content,
      original: opening.original,
    });
    // Redo has brought back what was set apart.
    const twin = readPiece(idApart(opening.id, content));
    if (twin?.revision === content) erasePiece(twin);
  }

  #put(
    id: string,
    { title, nodes, edited, place, table }: Facts,
    model: string | null,
    more?: Partial<Piece>,
  ): void {
    const { writer } = this;
    void putPiece({
      id,
      kind: "model",
      time: Date.now(),
      writer,
      title,
      nodes,
      edited,
      place,
      model,
      table,
      ...more,
    }).then((failure) => failure && edited && this.#warn(failure));
  }
}
