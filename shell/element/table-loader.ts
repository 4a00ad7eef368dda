// A table of data that comes into the widget: `data-src`, `data-table`, the file picker, a drop, a paste.

import { OutOfMemory } from "../instance.ts";
import { decode } from "../text.ts";
import type { App, Message, PackedTable, Params, WidgetModule } from "./bindings.ts";
import { failure, fetchSource, PATIENCE } from "./loader.ts";
import { expanded } from "./packing.ts";
import { readTable } from "./read-table.ts";
import type { Stage } from "./stage.ts";
import { openPacked, tableIn } from "./tables.ts";
import { inWorker } from "./worker.ts";

/** Enough bytes to tell a table from a model. */
const OPENING = 32_768;
/** A file up to this many bytes is read sooner than a worker would start. Gzipped, it is still only 4 MB. */
const SMALL = 4096;
/** Of the progress bar, the part for reading the file. The rest is for unpacking it on the page. */
const READING = 0.9;

type Outcome = PackedTable | { failure: Message };
type Report = (share: number) => void;

/** Opens one table at a time: a later one calls off an earlier. */
export class TableLoader {
  readonly #module: WidgetModule;
  readonly #app: App;
  readonly #stage: Stage;
  #job: AbortController | undefined;

  constructor(module: WidgetModule, app: App, stage: Stage) {
    this.#module = module;
    this.#app = app;
    this.#stage = stage;
  }

  cancel(): void {
    if (this.#job) this.#app.setBusy("", 0);
    this.#job?.abort();
    this.#job = undefined;
  }

  async holdsTable(file: File): Promise<boolean> {
    const start = file.slice(0, OPENING);
    let bytes = new Uint8Array(await start.arrayBuffer().catch(() => []));
    const gzipped = bytes[0] === 0x1f && bytes[1] === 0x8b;
    if (gzipped) {
      const { data } = await expanded(bytes, "gzip", OPENING);
      bytes = new Uint8Array(await data.slice(0, OPENING).arrayBuffer());
    }
    const text = decode(bytes);
    const wholeLines = bytes.length < OPENING ? text : text.slice(0, text.lastIndexOf("\n") + 1) || text;
    return this.#module.holdsTable(this.#app, wholeLines, file.name);
  }

  /** It shows once the `model` that came with it is in. */
  openFile(file: File, model?: Promise<void>): Promise<void> {
    return this.#open((report, signal) => this.#read(file, file.name, report, signal), null, model);
  }

  /** The table that the attributes name. At the `start`, it yields to one that the user has worked on. */
  openOfPage(attributes: () => Params, model: Promise<unknown>, start: boolean): Promise<void> {
    const { "data-src": address, "data-table": text } = attributes();
    const obtain = async (report: Report, signal: AbortSignal): Promise<Outcome> => {
      if (text) return (await tableIn(text)) ?? failure("table.damaged");
      const source = await fetchSource(address, signal, "table");
      return "failure" in source ? source : this.#read(source.data, source.name, report, signal);
    };
    const wanted = () => !(start && this.#module.hasOwnWorkOnTable(this.#app));
    return this.#open(obtain, attributes, model, wanted);
  }

  async #open(
    obtain: (report: Report, signal: AbortSignal) => Promise<Outcome>,
    attributes: (() => Params) | null,
    model?: Promise<unknown>,
    wanted = () => true,
  ): Promise<void> {
    this.cancel();
    const { signal } = (this.#job = new AbortController());
    let share = -1;
    const timer = setInterval(() => {
      if (signal.aborted) return;
      this.#app.setBusy("table.reading", share);
      this.#stage.refresh();
    }, PATIENCE);
    const outcome = await obtain((done) => (share = done * READING), signal);
    const unpacking = (done: number) => (share = READING + done * (1 - READING));
    const table =
      "failure" in outcome || signal.aborted
        ? null
        : await openPacked(this.#module, outcome, unpacking, signal);
    await model;
    clearInterval(timer);
    const isOpen = table !== null && typeof table !== "string";
    if (!signal.aborted) {
      this.cancel();
      if (isOpen && wanted())
        this.#module.openTable(this.#app, table, attributes?.() ?? null, model !== undefined);
      const fault = typeof table === "string" ? failure(table) : outcome;
      // With a name, or it would be told as a pasted model that could not be read.
      if ("failure" in fault) this.#module.openFailed(this.#app, fault.failure, true, "table");
    }
    if (isOpen) table.delete();
    await this.#stage.refreshInTasks();
  }

  async #read(file: Blob, fileName: string, report: Report, signal: AbortSignal): Promise<Outcome> {
    let read = file.size > SMALL ? await inWorker({ task: "readTable", file }, signal, report) : null;
    try {
      read ??= await readTable(this.#module, file, report, signal);
    } catch (error) {
      if (!(error instanceof OutOfMemory)) throw error;
      read = "out-of-memory";
    }
    if (read === "out-of-memory") return failure("table.out-of-memory");
    if (read === null) return failure("shell.unreadable", fileName);
    return "key" in read
      ? { failure: read }
      : { ...read, name: this.#module.nameOfTable(fileName.normalize()) };
  }
}
