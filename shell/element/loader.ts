// A model or a lesson that comes into the widget: `src`, the file picker, a drop, a paste.

import type { App, Message, WidgetModule } from "./bindings.ts";
import { withinMemory } from "./runtime.ts";
import type { Stage } from "./stage.ts";
import { inWorker } from "./worker.ts";

/** A file up to this many bytes is read and laid out sooner than a worker would start. */
const SMALL = 4096;
/** Work that ends within this many milliseconds shows no progress bar. */
export const PATIENCE = 150;

type Source = { data: Blob; name: string } | { failure: Message };

export const failure = (key: string, ...values: string[]) => ({ failure: { key, arguments: values } });

/** `area` is that of the catalogue, whose messages say what could not be loaded. */
export async function fetchSource(address: string, signal: AbortSignal, area = "shell"): Promise<Source> {
  try {
    const response = await fetch(address, { signal });
    if (!response.ok) return failure(`${area}.fetch-status`, address, String(response.status));
    // The name as people write it. Unlike decodeURIComponent, this takes a stray per cent sign.
    const { protocol, pathname } = new URL(response.url);
    const last = protocol === "data:" ? "" : (pathname.split("/").at(-1) ?? "");
    const name = new URLSearchParams(`name=${last.replace(/[+&]/g, encodeURIComponent)}`).get("name") ?? "";
    return { data: await response.blob(), name };
  } catch {
    const local = location.protocol === "file:" && !/^https?:/i.test(address);
    return failure(`${area}.${local ? "fetch-from-file" : "fetch-failed"}`, address);
  }
}

/** Opens one model at a time: a later one calls off an earlier. */
export class Loader {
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
    this.#job?.abort();
    this.#job = undefined;
    this.#app.setBusy("", 0);
  }

  openAddress(address: string): Promise<void> {
    return this.#open((signal) => fetchSource(address, signal), false);
  }

  openFile(file: File): Promise<void> {
    return this.#open(() => Promise.resolve({ data: file, name: file.name }), true);
  }

  async #open(obtain: (signal: AbortSignal) => Promise<Source>, asEdit: boolean): Promise<void> {
    this.cancel();
    const { signal } = (this.#job = new AbortController());
    const showBusy = () => {
      if (signal.aborted) return;
      this.#app.setBusy("shell.loading", -1);
      this.#stage.refresh();
    };
    const patience = setTimeout(showBusy, PATIENCE);
    const source = await obtain(signal);
    const outcome = "failure" in source ? source : await this.#read(source.data, source.name, asEdit, signal);
    clearTimeout(patience);
    if (signal.aborted) return;
    this.cancel();
    const name = "name" in source ? source.name : "";
    if (outcome instanceof Uint8Array) this.#module.openPrepared(this.#app, outcome, asEdit, name);
    else if (outcome) this.#module.openFailed(this.#app, outcome.failure, asEdit, name);
    await this.#stage.refreshInTasks();
  }

  /** Null where nothing is left to do: the work was called off, or the file was a lesson and is open. */
  async #read(
    data: Blob,
    name: string,
    asEdit: boolean,
    signal: AbortSignal,
  ): Promise<Uint8Array | { failure: Message } | null> {
    const limit = this.#module.maxFileBytes();
    if (data.size > limit) return failure("shell.too-large", name, String(Math.floor(limit / 1e6)));
    const buffer = await data.arrayBuffer().catch(() => null);
    if (!buffer) return failure("shell.unreadable", name);
    const bytes = new Uint8Array(buffer);
    if (signal.aborted || this.#module.openLesson(this.#app, bytes, asEdit)) return null;
    const gzipped = bytes[0] === 0x1f && bytes[1] === 0x8b;
    const model =
      gzipped || bytes.length > SMALL
        ? await inWorker({ task: "prepareModel", bytes, fileName: name }, signal)
        : null;
    if (signal.aborted) return null;
    const prepared = model ?? withinMemory(() => this.#module.prepareModel(bytes, name));
    return prepared === "out-of-memory" ? failure("shell.file-out-of-memory") : prepared;
  }
}
