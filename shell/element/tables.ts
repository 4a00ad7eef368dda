// A table between its packed sheet and the module, and as the text that a link or an attribute holds.

import type { PackedTable, TableOpening, WidgetModule } from "./bindings.ts";
import { packed, unpacked } from "./packing.ts";
import { nextTask } from "./runtime.ts";

/** How long the page's thread is held at a time, in milliseconds. */
const SLICE = 20;
/** Of a table in a link, in bytes: deflated, and before. */
export const MOST_SHARED = 600_000;
const MOST_EXPANDED = 8_000_000;
/** No file has a longer one. */
const LONGEST_NAME = 255;

/** The sheet that was opened last, so that it need not be packed again to be kept. */
export const latestSheet: { bytes?: Uint8Array<ArrayBuffer> } = {};

/** The table for the caller to use and delete, or the catalogue's key for why there is none. */
export async function openPacked(
  module: WidgetModule,
  { bytes, name, choices }: PackedTable,
  report?: (share: number) => void,
  signal?: AbortSignal,
): Promise<TableOpening | string> {
  const opening = new module.TableOpening(bytes, name, choices);
  for (let since = performance.now(); !signal?.aborted && opening.work();) {
    if (performance.now() - since < SLICE) continue;
    report?.(opening.progress());
    await nextTask();
    since = performance.now();
  }
  const failure = opening.failure();
  if (failure) opening.delete();
  else latestSheet.bytes = bytes;
  return failure || opening;
}

/** A line of JSON and then the sheet, packed. Null if that is too large. */
export async function tableText({ bytes, name, choices }: PackedTable): Promise<string | null> {
  const whole = new Blob([JSON.stringify({ name, choices }), "\n", bytes]);
  return whole.size > MOST_EXPANDED ? null : packed([whole], (MOST_SHARED * 4) / 3);
}

/** Null if it is damaged. */
export async function tableIn(text: string): Promise<PackedTable | null> {
  const data = await unpacked(text, MOST_EXPANDED);
  if (!(data instanceof Blob)) return null;
  const whole = new Uint8Array(await data.arrayBuffer());
  const end = whole.indexOf(10);
  try {
    const { name, choices } = JSON.parse(await data.slice(0, end).text()) as Record<string, unknown>;
    const isSound = typeof name === "string" && typeof choices === "string";
    return isSound ? { bytes: whole.slice(end + 1), name: name.slice(0, LONGEST_NAME), choices } : null;
  } catch {
    return null;
  }
}
