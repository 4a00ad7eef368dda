// The full app's address and history. Each history entry holds its own copy of the model, which no other tab can
// overwrite; so a reload returns to what this tab showed.

import { openPacked, tableIn } from "../element/tables.ts";
import type { Host } from "../element/widget.ts";
import type { Autosave, Follower, Stored } from "./autosave.ts";
import { moduleOf, notify } from "./bindings.ts";
import { isLink, readLink } from "./link.ts";
import { sheetOf } from "./sheets.ts";
import { allPieces, readPiece } from "./shelf.ts";

/** `history.state`. */
interface Entry extends Omit<Stored, "id"> {
  bayesball: 1;
  work: string;
  writer: string;
  /** The shelf then has the place that was left for the home screen. */
  atHome?: boolean;
}

function currentEntry(): Entry | undefined {
  const state = history.state as Entry | null;
  return state?.bayesball === 1 ? state : undefined;
}

/** With no revision, it continues no record. */
const copyIn = (entry: Entry): Stored => ({ ...entry, id: entry.work, revision: entry.revision ?? "" });

/** The shelf's version of an entry's model: edited, or else as it was opened. */
const recordOf = (entry: Entry) =>
  readPiece(entry.work) ?? (entry.edited && entry.model !== null ? undefined : readPiece(entry.original));

export class Navigation implements Follower {
  readonly #host: Host;
  readonly #autosave: Autosave;
  /** In a frame, history entries would be the outer page's. */
  readonly #framed = window.top !== window;
  /** Until the first change, a link in the address bar is true of the screen, and stays. */
  #linkHolds = true;
  /** While the app is on its way to an entry, that entry is not the one of what is on screen. */
  #underWay = 0;
  #visit = 0;
  /** What is wrong with a link, to be said once something else is on screen in its place. */
  #problem: string | undefined;

  constructor(host: Host, autosave: Autosave) {
    this.#host = host;
    this.#autosave = autosave;
    autosave.follower = this;
  }

  start(): Promise<void> {
    return this.#travel(async () => {
      const entry = currentEntry();
      // Where storage has not kept a link's table, the link still has it.
      const lacksTable = entry?.table && isLink(location.hash) && !(await sheetOf(entry.table.sheet));
      if (entry && !lacksTable) {
        // A change in the last moment before a reload reaches the shelf, but not the entry.
        const kept = recordOf(entry);
        const isOwn = kept && (kept.writer === entry.writer || entry.model === null);
        if (await this.#autosave.open(isOwn ? kept : copyIn(entry), entry.work)) {
          if (entry.atHome) this.#goToPlaceOf(entry);
          return;
        }
      }
      if (isLink(location.hash) && (await this.#openLink())) return;
      if (this.#framed || moduleOf(this.#host).namesContent(this.#host.app)) return;
      const latest = allPieces().find(({ kind, deleted }) => kind === "model" && !deleted);
      if (latest) await this.#autosave.open(latest);
    });
  }

  connected(): void {
    window.addEventListener("popstate", this.#navigate);
  }

  disconnected(): void {
    window.removeEventListener("popstate", this.#navigate);
  }

  changed(moved: boolean): void {
    const leavesLink = this.#linkHolds && isLink(location.hash);
    this.#linkHolds = false;
    if (moved) this.#remember("pushState");
    // At once, because a page that is being reloaded can no longer change its address.
    else if (leavesLink) this.#autosave.flush();
  }

  saved(): void {
    this.#remember("replaceState");
  }

  #remember(method: "pushState" | "replaceState"): void {
    if (this.#underWay > 0) return;
    const { id: work, ...shown } = this.#autosave.shown;
    const { writer, atHome } = this.#autosave;
    const entry: Entry = { bayesball: 1, work, writer, atHome, ...shown };
    const stale = !this.#framed && !this.#linkHolds && isLink(location.hash);
    try {
      history[this.#framed ? "replaceState" : method](
        entry,
        "",
        stale ? location.href.split("#")[0] : undefined,
      );
    } catch {
      // Refused for its size or its rate. The shelf still has the work.
    }
  }

  /** Brings the screen to the current entry, and then the entry up to date. */
  async #travel(go: () => Promise<void>): Promise<void> {
    this.#underWay++;
    try {
      await go();
      this.#autosave.flush();
    } finally {
      this.#underWay--;
    }
    if (this.#problem) notify(this.#host, this.#problem);
    this.#problem = undefined;
    this.#remember("replaceState");
  }

  #goToPlaceOf({ place }: Entry): void {
    this.#autosave.show(() => moduleOf(this.#host).goToPlace(this.#host.app, place));
  }

  /** A link is always a new piece of work, so it can overwrite nothing. Resolves to whether it is dealt with. */
  async #openLink(): Promise<boolean> {
    const visit = this.#visit;
    const module = moduleOf(this.#host);
    const link = await readLink(location.hash, module.maxDocumentBytes());
    const packed = "document" in link && link.table ? await tableIn(link.table) : undefined;
    const table = packed === null ? "table.damaged" : packed && (await openPacked(module, packed));
    if ("problem" in link || typeof table === "string") {
      if (visit !== this.#visit) return true;
      this.#linkHolds = false;
      this.#problem = "problem" in link ? link.problem : (table as string);
      return false;
    }
    const isWanted = visit === this.#visit;
    if (isWanted) this.#linkHolds = true;
    const opened =
      isWanted && this.#autosave.show(() => module.openLink(this.#host.app, link.document, table));
    table?.delete();
    const ownModels = allPieces().some(({ kind, edited, deleted }) => kind === "model" && edited && !deleted);
    if (opened && ownModels && !this.#framed && !module.courseworkOf(this.#host.app))
      notify(this.#host, "keeping.link-opened");
    return true;
  }

  #navigate = (): void => {
    void this.#travel(async () => {
      this.#host.commitTyping();
      this.#autosave.flush();
      this.#visit++;
      this.#linkHolds = false;
      const entry = currentEntry();
      if (!entry) {
        if (isLink(location.hash)) await this.#openLink();
        return;
      }
      // Back is not Undo: it changes the view, and keeps the edits.
      const sameWork = entry.work === this.#autosave.shown.id;
      if (sameWork || (await this.#autosave.open(recordOf(entry) ?? copyIn(entry), entry.work)))
        this.#goToPlaceOf(entry);
    });
  };
}
