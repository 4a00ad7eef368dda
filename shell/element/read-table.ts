// The slow half of opening a table, which a worker does for all but a small file.

import { SheetParser } from "../sheet.ts";
import type { Message, ReadTable, WidgetModule } from "./bindings.ts";

/** Of a file, so many bytes are in memory at once. Gzipped ones hold many times the rows. */
const SLICE = 1 << 18;
const GZIPPED_SLICE = 1 << 14;

/** Null if the browser cannot read the file, or at the signal. */
export async function readTable(
  module: WidgetModule,
  file: Blob,
  report: (share: number) => void,
  signal?: AbortSignal,
): Promise<ReadTable | Message | null> {
  const parser = new SheetParser(module);
  if (file.size > module.maxSheetBytes()) parser.refuseSize();
  let readable = true;
  for (let at = 0, size = GZIPPED_SLICE; at < file.size && readable && !signal?.aborted;) {
    const buffer = await file
      .slice(at, at + size)
      .arrayBuffer()
      .catch(() => null);
    const bytes = new Uint8Array(buffer ?? []);
    readable = bytes.length > 0;
    if (!parser.push(bytes)) break;
    if (at === 0 && bytes[0] !== 0x1f) size = SLICE;
    report((at += bytes.length) / file.size);
  }
  const reader = parser.end();
  try {
    return readable && !signal?.aborted ? module.packTable(reader) : null;
  } finally {
    reader.delete();
  }
}
