// Everything in localStorage. The version is a part of each key, so releases never misread each other's values.

import type { Params } from "../element/bindings.ts";

const PREFIX = "bayesball.1.";
const WORK = "work.";
const MOST_EDITED = 40;
const MOST_OPENED = 5;

/** Why something was not kept, as a key of the catalogue. */
export type Failure = "keeping.denied" | "keeping.full";

/** One model with its latest place. */
export interface Work {
  id: string;
  /** The page load that wrote it last. */
  writer: string;
  time: number;
  /** False for an example, a file or a link that has only been looked at. */
  edited: boolean;
  title: string;
  nodes: number;
  place: string;
  model: string;
}

/** Null for a value that is absent, out of reach or damaged. */
function read(key: string): Record<string, unknown> | null {
  try {
    const value: unknown = JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
    return typeof value === "object" ? (value as Record<string, unknown> | null) : null;
  } catch {
    return null;
  }
}

function write(key: string, value: object): Failure | null {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return null;
  } catch (error) {
    return error instanceof DOMException && error.name === "QuotaExceededError"
      ? "keeping.full"
      : "keeping.denied";
  }
}

export function readParams(key: "settings" | "progress"): Params {
  const entries = Object.entries(read(key) ?? {});
  return Object.fromEntries(
    entries.filter((entry): entry is [string, string] => typeof entry[1] === "string"),
  );
}

/** Stores only what differs between `before` and `after`, so that other tabs and widgets lose nothing. */
export function changeParams(key: "settings" | "progress", before: Params, after: Params): Failure | null {
  const stored = readParams(key);
  for (const name of Object.keys({ ...before, ...after })) {
    if (!(name in after)) delete stored[name];
    else if (after[name] !== before[name]) stored[name] = after[name];
  }
  return write(key, stored);
}

export function readWork(id: string): Work | undefined {
  const work = read(WORK + id);
  const texts = [work?.title, work?.place, work?.model];
  const whole = typeof work?.time === "number" && texts.every((text) => typeof text === "string");
  return whole ? ({ ...work, id } as Work) : undefined;
}

/** The newest first; null where storage is denied. */
export function allWork(): Work[] | null {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX + WORK))
      .flatMap((key) => readWork(key.slice((PREFIX + WORK).length)) ?? [])
      .sort((a, b) => b.time - a.time);
  } catch {
    return null;
  }
}

export function forgetWork(id: string): void {
  localStorage.removeItem(PREFIX + WORK + id);
}

/** With `tidy`, also drops other copies of the same model and the oldest beyond the limits. */
export function keepWork(work: Work, tidy: boolean): Failure | null {
  const others = () => (allWork() ?? []).filter(({ id }) => id !== work.id);
  const { id, ...value } = work;
  let failure = write(WORK + id, value);
  if (failure === "keeping.full") {
    // What was only looked at can be opened again. Someone's own work is never dropped to make room.
    for (const other of others()) if (!other.edited) forgetWork(other.id);
    failure = write(WORK + id, value);
  }
  if (failure || !tidy) return failure;
  const room = { edited: MOST_EDITED, opened: MOST_OPENED };
  room[work.edited ? "edited" : "opened"]--;
  for (const other of others()) {
    const copy = other.model === work.model && (work.edited || !other.edited);
    if (copy || room[other.edited ? "edited" : "opened"]-- <= 0) forgetWork(other.id);
  }
  return null;
}
