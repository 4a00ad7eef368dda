// The slow half of opening a table, which a worker does for all but a small file.

import { FIRST_PIECE, isBomb, SheetParser } from "../sheet.ts";
import type { Message, ReadTable, WidgetModule } from "./bindings.ts";

/** Of a file, so many bytes are in memory at once. Gzipped ones hold many times the rows. */
const SLICE = 1 << 18;
const GZIPPED_SLICE = 1 << 14;

/** None if the browser cannot read them. */
const bytesOf = async (blob: Blob) => new Uint8Array((await blob.arrayBuffer().catch(() => null)) ?? []);

/** Null if the browser cannot read the file, or at the signal. */
export async function readTable(
  module: WidgetModule,
  file: Blob,
  report: (share: number) => void,
  signal?: AbortSignal,
): Promise<ReadTable | Message | null> {
  const parser = new SheetParser(module);
  if (file.size > module.maxSheetBytes()) parser.refuseSize();
  const opening = await bytesOf(file.slice(0, FIRST_PIECE));
  const gzipped = opening[0] === 0x1f;
  if (gzipped && isBomb(module, opening)) parser.refuseSize();
  let readable = true;
  for (let at = 0; at < file.size && readable && !signal?.aborted;) {
    const bytes = await bytesOf(file.slice(at, at + (gzipped ? GZIPPED_SLICE : SLICE)));
    readable = bytes.length > 0;
    if (!parser.push(bytes)) break;
    report((at += bytes.length) / file.size);
  }
  const reader = parser.end();
  try {
    return readable && !signal?.aborted ? module.packTable(reader) : null;
  } finally {
    reader.delete();
  }
}
