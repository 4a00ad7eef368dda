// The full app's memory. The model is kept twice: in localStorage, which outlives the tab, and in the tab's own
// history entry, which no other tab can overwrite and which is what the Back button returns to.

import type { Effect, Params } from "../element/bindings.ts";
import type { Companion, Host } from "../element/widget.ts";
import { moduleOf, notify, type Snapshot } from "./bindings.ts";
import { isLink, readLink } from "./link.ts";
import { allWork, forgetWork, keepWork, readWork, type Work } from "./storage.ts";

/** Changes are written at most this often, in milliseconds. Safari refuses 100 history writes in 30 seconds. */
const INTERVAL = 400;
/** Attributes by which a page chooses what to show, where the bare app would take up the latest work. */
const CHOSEN = "[view], [example], [src], [lesson], :not(:empty)";

/** `history.state`. `model` is null for a model too large to store. */
interface Entry {
  bayesball: 1;
  work: string;
  writer: string;
  edited: boolean;
  place: string;
  model: string | null;
}

/** The work on screen. `stored` is its model as this tab last read or wrote it. */
interface Shown {
  id: string;
  edited: boolean;
  stored: string | null;
}

type Method = "pushState" | "replaceState";

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
const newWork = (): Shown => ({ id: newId(), edited: false, stored: null });

function currentEntry(): Entry | undefined {
  const state = history.state as Entry | null;
  return state?.bayesball === 1 ? state : undefined;
}

export class Autosave implements Companion {
  readonly #host: Host;
  readonly #warn: (key: string) => void;
  readonly #writer = newId();
  /** In a frame, history entries would be the outer page's. */
  readonly #framed = window.top !== window;
  #work = newWork();
  /** The latest model of each work of this page load, for Back to find even without storage. */
  readonly #models = new Map<string, string>();
  #latest: Snapshot;
  /** The text of the latest model, once it has been written out. */
  #model: string | null | undefined;
  #timer: number | undefined;
  #unsaved = false;
  #opened = false;
  /** Until the first change, a link in the address bar is true of the screen, and stays. */
  #linkHolds = true;
  #visit = 0;

  constructor(host: Host, warn: (key: string) => void) {
    this.#host = host;
    this.#warn = warn;
    this.#latest = moduleOf(host).snapshotOf(host.app);
  }

  async start(): Promise<void> {
    const entry = currentEntry();
    if (entry) {
      // A change in the last moment before a reload reaches storage, but not the entry.
      const work = readWork(entry.work);
      const { place, model, edited } = work?.writer === entry.writer && entry.model !== null ? work : entry;
      if (model !== null && this.#show(place + model, { id: entry.work, edited, stored: model })) return;
    }
    const latest = this.#host.element.matches(CHOSEN) || this.#framed ? undefined : allWork()?.[0];
    if (isLink(location.hash)) await this.#openLink(latest);
    else if (latest) this.#resume(latest);
    else this.#remember("replaceState");
  }

  connected(): void {
    window.addEventListener("popstate", this.#navigate);
    window.addEventListener("pagehide", this.#flush);
    document.addEventListener("visibilitychange", this.#flush);
  }

  disconnected(): void {
    this.#flush();
    window.removeEventListener("popstate", this.#navigate);
    window.removeEventListener("pagehide", this.#flush);
    document.removeEventListener("visibilitychange", this.#flush);
  }

  effect({ kind, fields }: Effect): void {
    if (kind === "opened") this.#opened = true;
    if (kind === "changed") this.#changed();
    if (kind === "forget-work") forgetWork(fields.id);
    if (kind === "earlier-work" || kind === "forget-work") this.#list();
    if (kind === "open-work") {
      const work = readWork(fields.id);
      this.#flush();
      this.#linkHolds = false;
      if (work) this.#resume(work, "pushState");
      else this.#list();
    }
  }

  #changed(): void {
    const now = moduleOf(this.#host).snapshotOf(this.#host.app);
    const sameModel = now.hasSameModel(this.#latest);
    const opened = !sameModel && (this.#opened || !now.continues(this.#latest));
    this.#opened = false;
    // The app also reports what this class has shown itself, and the page's first model.
    if (sameModel && now.place() === this.#latest.place()) {
      now.delete();
      return;
    }
    const moves = opened || now.chapter() !== this.#latest.chapter();
    if (moves) this.#flush();
    if (opened) this.#work = newWork();
    else if (!sameModel) this.#work.edited = true;
    this.#take(now);
    const leavesLink = this.#linkHolds && isLink(location.hash);
    this.#linkHolds = false;
    this.#unsaved = true;
    if (moves) this.#remember("pushState");
    // At once, because a page that is being reloaded can no longer change its address.
    else if (leavesLink) this.#flush();
    this.#timer ??= window.setTimeout(this.#flush, INTERVAL);
  }

  #take(snapshot: Snapshot): void {
    if (!snapshot.hasSameModel(this.#latest)) this.#model = undefined;
    this.#latest.delete();
    this.#latest = snapshot;
  }

  #modelText(): string | null {
    if (this.#model === undefined) this.#model = this.#latest.model();
    return this.#model;
  }

  #flush = (): void => {
    if (this.#store()) this.#remember("replaceState");
  };

  /** Writes to storage. Returns whether anything had changed. */
  #store(): boolean {
    window.clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#unsaved) return false;
    this.#unsaved = false;
    const model = this.#modelText();
    const work = this.#work;
    if (model === null) {
      if (work.edited) this.#warn("keeping.too-large");
      return true;
    }
    // Where another tab has changed this work meanwhile, the two go their own ways.
    const theirs = readWork(work.id);
    if (theirs && theirs.model !== work.stored && theirs.model !== model) work.id = newId();
    this.#models.set(work.id, model);
    const record = {
      id: work.id,
      writer: this.#writer,
      time: Date.now(),
      edited: work.edited,
      title: this.#latest.title(this.#host.app.language()),
      nodes: this.#latest.nodeCount(),
      place: this.#latest.place(),
      model,
    };
    const failure = keepWork(record, model !== work.stored);
    if (!failure) work.stored = model;
    else if (work.edited) this.#warn(failure);
    return true;
  }

  #remember(method: Method): void {
    const { id: work, edited } = this.#work;
    const place = this.#latest.place();
    const entry: Entry = {
      bayesball: 1,
      work,
      writer: this.#writer,
      edited,
      place,
      model: this.#modelText(),
    };
    const stale = !this.#framed && !this.#linkHolds && isLink(location.hash);
    try {
      history[this.#framed ? "replaceState" : method](
        entry,
        "",
        stale ? location.href.split("#")[0] : undefined,
      );
    } catch {
      // Refused for its size or its rate. Storage still has the work.
    }
  }

  /** Shows a stored document as `work`. For the work that is on screen already, only the place is read. */
  #show(text: string, work: Shown, method: Method = "replaceState"): boolean {
    const { app } = this.#host;
    const module = moduleOf(this.#host);
    const shown = module.restoreDocument(app, text, work === this.#work);
    if (shown) {
      this.#work = work;
      this.#take(module.snapshotOf(app));
      this.#remember(method);
    }
    queueMicrotask(() => this.#host.refresh());
    return shown;
  }

  #resume({ id, edited, place, model }: Work, method?: Method): void {
    this.#show(place + model, { id, edited, stored: model }, method);
  }

  /** A link is always a new work, so it can overwrite nothing. If it cannot be read, `otherwise` shows. */
  async #openLink(otherwise?: Work): Promise<void> {
    const visit = this.#visit;
    const link = await readLink(location.hash, moduleOf(this.#host).maxDocumentBytes());
    if (visit !== this.#visit) return;
    this.#linkHolds = "document" in link;
    if ("problem" in link) {
      if (otherwise) this.#resume(otherwise);
      notify(this.#host, link.problem);
    } else if (this.#show(link.document, newWork())) {
      if (!this.#framed && allWork()?.some(({ edited }) => edited)) notify(this.#host, "keeping.link-opened");
    }
  }

  #navigate = (): void => {
    // The entry that the unsaved changes belong to is no longer the current one.
    this.#store();
    this.#visit++;
    this.#linkHolds = false;
    const entry = currentEntry();
    if (!entry) {
      if (isLink(location.hash)) void this.#openLink();
    } else if (entry.work === this.#work.id) {
      // Back is not Undo: within one work, it changes the view and keeps the edits.
      this.#show(entry.place, this.#work);
    } else {
      const kept = readWork(entry.work);
      const model = this.#models.get(entry.work) ?? kept?.model ?? entry.model;
      const edited = entry.edited || model !== entry.model;
      if (model === null) notify(this.#host, "keeping.not-kept");
      else this.#show(entry.place + model, { id: entry.work, edited, stored: model });
    }
  };

  #list(): void {
    this.#flush();
    const works = allWork();
    const values: Params = works ? { count: String(works.length) } : { denied: "" };
    const language = this.#host.app.language();
    for (const [i, { id, title, nodes, time }] of (works ?? []).entries()) {
      values[`id-${i}`] = id;
      values[`title-${i}`] = title;
      values[`nodes-${i}`] = String(nodes);
      values[`time-${i}`] = new Date(time).toLocaleString(language, {
        dateStyle: "medium",
        timeStyle: "short",
      });
      if (id === this.#work.id) values[`current-${i}`] = "";
    }
    this.#host.app.provide(values);
    queueMicrotask(() => this.#host.refresh());
  }
}
