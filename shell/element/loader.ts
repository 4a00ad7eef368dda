// What comes into the widget: `src`, the file picker, a drop, a paste.

import workerSource from "script:./reader.worker.ts";

import { compileModule } from "../module.ts";
import type { App, Message, WidgetModule } from "./bindings.ts";
import { create } from "./dom.ts";
import type { ReadRequest } from "./reader.worker.ts";
import type { Stage } from "./stage.ts";

/** A file up to this many bytes is read and laid out sooner than a worker would start. */
const SMALL = 4096;
/** Work that ends within this many milliseconds shows no progress bar. */
const PATIENCE = 150;

type Source = { data: Blob; name: string } | { failure: Message };

const failure = (key: string, ...values: string[]) => ({ failure: { key, arguments: values } });

async function fetchSource(address: string, signal: AbortSignal): Promise<Source> {
  try {
    const response = await fetch(address, { signal });
    if (!response.ok) return failure("shell.fetch-status", address, String(response.status));
    return { data: await response.blob(), name: new URL(response.url).pathname.split("/").at(-1) ?? "" };
  } catch {
    const local = location.protocol === "file:" && !/^https?:/i.test(address);
    return failure(local ? "shell.fetch-from-file" : "shell.fetch-failed", address);
  }
}

/** Null where the page's Content Security Policy allows no worker, or the work was called off. */
async function readInWorker(
  bytes: Uint8Array,
  name: string,
  signal: AbortSignal,
): Promise<Uint8Array | null> {
  const request: ReadRequest = { code: await compileModule(), bytes, name };
  // A page opened from a file can start a worker from a blob, but not from another file.
  const url = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
  let worker: Worker | undefined;
  try {
    return await new Promise((resolve, reject) => {
      worker = new Worker(url);
      worker.onmessage = ({ data }: MessageEvent<Uint8Array | null>) => resolve(data);
      worker.onerror = signal.onabort = reject;
      worker.postMessage(request);
    });
  } catch {
    return null;
  } finally {
    worker?.terminate();
    URL.revokeObjectURL(url);
  }
}

/** Opens one model at a time: a later one calls off an earlier. */
export class Loader {
  readonly #module: WidgetModule;
  readonly #app: App;
  readonly #stage: Stage;
  readonly #picker = create("input", { type: "file", hidden: "" });
  #job: AbortController | undefined;

  constructor(module: WidgetModule, app: App, frame: HTMLElement, stage: Stage) {
    this.#module = module;
    this.#app = app;
    this.#stage = stage;
    frame.append(this.#picker);
    this.#picker.addEventListener("change", () => {
      const file = this.#picker.files?.[0];
      if (file) void this.openFile(file);
      this.#picker.value = ""; // Or choosing the same file again would be no change.
    });
  }

  pick(): void {
    this.#picker.click();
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
    if (outcome instanceof Uint8Array) this.#module.openPrepared(this.#app, outcome, asEdit);
    else if (outcome) this.#module.openFailed(this.#app, outcome.failure, asEdit);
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
    const model = gzipped || bytes.length > SMALL ? await readInWorker(bytes, name, signal) : null;
    return signal.aborted ? null : (model ?? this.#module.prepareModel(bytes, name));
  }
}
