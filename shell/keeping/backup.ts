// All of one's work as a file: the progress, every piece that is not deleted, and the sheets of their tables.

import { download } from "../element/files.ts";
import type { Host } from "../element/widget.ts";
import { fromBase64 } from "../module.ts";
import { moduleOf, notify } from "./bindings.ts";
import type { Library } from "./library.ts";
import { entriesUnder, type Progress } from "./progress.ts";
import { putSheet, sheetOf } from "./sheets.ts";
import { allPieces, isBlank, isPiece, modelOf } from "./shelf.ts";
import { paramsIn } from "./storage.ts";

const MARK = "bayesball-work";
/** A file with no table is of version 1, which earlier releases read. */
const VERSION = 2;
const MOST_MEGABYTES = 256;
const SHEET = "sheet-";
// Keys of the progress.
const DRAFTS = "draft.1.text.";
const LESSON_ANSWER = /^lesson\.1\..*\.(answer|[0-9a-f]{16})$/;

/** The browser does it away from the page's thread. */
function inBase64(bytes: Uint8Array<ArrayBuffer>): Promise<string | undefined> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve((reader.result as string | null)?.split(",")[1]);
    reader.readAsDataURL(new Blob([bytes]));
  });
}

export async function saveBackup(host: Host, progress: Progress): Promise<void> {
  const pieces = [];
  for (const piece of allPieces()) {
    const model = piece.deleted || isBlank(piece) ? undefined : await modelOf(piece);
    if (model !== undefined) pieces.push({ ...piece, model });
  }
  const names = new Map(
    pieces.flatMap(({ table, title }) => (table ? [[table.sheet, table.name || title]] : [])),
  );
  const all = { [MARK]: names.size > 0 ? VERSION : 1, progress: progress.current, pieces };
  let file = new Blob([JSON.stringify(all).slice(0, -1)]);
  // The file must not be one that is too large to be restored.
  const leftOut = [];
  for (const [id, name] of names) {
    const bytes = await sheetOf(id);
    const fits = bytes && file.size + (bytes.length * 4) / 3 + 100 < MOST_MEGABYTES * 1e6;
    const text = fits && (await inBase64(bytes));
    if (text) file = new Blob([file, `,${JSON.stringify(SHEET + id)}:"`, text, '"']);
    else leftOut.push(name);
  }
  if (leftOut.length > 0) notify(host, "table.not-saved", leftOut.join(", "));
  download(
    `${MARK}-${new Date().toISOString().slice(0, 10)}.json`,
    new Blob([file, "}"], { type: "application/json" }),
  );
}

export async function isBackup(file: Blob): Promise<boolean> {
  const start = await file
    .slice(0, 100)
    .text()
    .catch(() => "");
  return start.replace(/\s/g, "").startsWith(`{"${MARK}":`);
}

async function contentsOf(file: Blob): Promise<Record<string, unknown>> {
  try {
    return { ...(JSON.parse(await file.text()) as object) };
  } catch {
    return {};
  }
}

/** By their fingerprints. Null if one is damaged. */
function sheetsIn(host: Host, contents: object): Map<string, Uint8Array<ArrayBuffer>> | null {
  const sheets = new Map<string, Uint8Array<ArrayBuffer>>();
  try {
    for (const [key, text] of Object.entries(paramsIn(contents))) {
      if (!key.startsWith(SHEET)) continue;
      const bytes = fromBase64(text);
      if (key !== SHEET + moduleOf(host).fingerprintOfBytes(bytes)) return null;
      sheets.set(key.slice(SHEET.length), bytes);
    }
    return sheets;
  } catch {
    return null;
  }
}

export async function restoreBackup(
  host: Host,
  library: Library,
  progress: Progress,
  file: Blob,
): Promise<void> {
  if (file.size > MOST_MEGABYTES * 1e6)
    return notify(host, "keeping.backup-too-large", String(MOST_MEGABYTES));
  const contents = await contentsOf(file);
  const { [MARK]: version, pieces, progress: stored } = contents;
  if (typeof version === "number" && version > VERSION) return notify(host, "keeping.newer");
  const sheets = sheetsIn(host, contents);
  if ((version !== 1 && version !== VERSION) || !sheets || !Array.isArray(pieces) || !pieces.every(isPiece))
    return notify(host, "keeping.not-a-backup");

  const answers = paramsIn(stored);
  let kept = true;
  for (const piece of pieces)
    kept = (await library.admit(piece, piece.prefix ? entriesUnder(answers, piece.prefix) : {})) && kept;
  // After the pieces, since a sheet that no piece uses may be let go.
  for (const [id, bytes] of sheets) kept = !(await putSheet(id, () => bytes)) && kept;
  const module = moduleOf(host);
  // A set that has other answers here gets a second sheet. A lesson has no such place for them.
  const ofLessons = Object.entries(answers).filter(([key]) => LESSON_ANSWER.test(key));
  const whole = module.mergeAnswers(host.app, Object.fromEntries(ofLessons));
  module.mergeAnswers(host.app, answers);
  kept = (await progress.save()) && kept;
  const count = pieces.length + Object.keys(entriesUnder(answers, DRAFTS)).length;
  const outcome = !kept ? "keeping.not-restored" : whole ? "keeping.restored" : "keeping.restored-in-part";
  notify(host, outcome, String(count));
}
