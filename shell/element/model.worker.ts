// Reads a large model or a table, writes a model out, or prints a worksheet, away from the page's thread.

import { instantiate, OutOfMemory } from "../instance.ts";
import type { Message, Params, ReadTable, WidgetModule } from "./bindings.ts";
import { type Printed, printFile } from "./print-file.ts";
import { readTable } from "./read-table.ts";

export interface ModelJob {
  /** The module's function to call. */
  task: "prepareModel" | "prepareStored" | "textOfPrepared";
  bytes: Uint8Array;
  fileName?: string;
}

export interface PrintJob {
  task: "print";
  keys: Params;
  /** A prepared one. */
  model: Uint8Array | null;
}

export interface TableJob {
  task: "readTable";
  file: Blob;
}

export type AnyJob = ModelJob | PrintJob | TableJob;

/** Null if the worker could not do it. A number that comes before the reply is the share that is done. */
export type Reply<Job> =
  | (Job extends PrintJob ? Printed : Job extends TableJob ? ReadTable | Message : Uint8Array)
  | "out-of-memory"
  | null;

function print(module: WidgetModule, { keys, model }: PrintJob): void {
  const job = printFile(module, keys, model);
  for (let done = false; !done;) {
    const step = job.next();
    self.postMessage(step.value);
    done = step.done === true;
  }
}

function work(module: WidgetModule, { task, bytes, fileName = "" }: ModelJob): void {
  const reply = task === "prepareModel" ? module.prepareModel(bytes, fileName) : module[task](bytes);
  self.postMessage(reply, { transfer: reply ? [reply.buffer] : [] });
}

async function read(module: WidgetModule, { file }: TableJob): Promise<void> {
  const reply = await readTable(module, file, (share) => self.postMessage(share));
  self.postMessage(reply, { transfer: reply && "bytes" in reply ? [reply.bytes.buffer] : [] });
}

self.onmessage = ({ data: job }: MessageEvent<AnyJob & { code: WebAssembly.Module }>) => {
  instantiate<WidgetModule>(() => new OutOfMemory(), job.code)
    .then((module) =>
      job.task === "print"
        ? print(module, job)
        : job.task === "readTable"
          ? read(module, job)
          : work(module, job),
    )
    .catch((error) => self.postMessage(error instanceof OutOfMemory ? "out-of-memory" : null));
};
