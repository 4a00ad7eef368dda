// What web/bindings/keeping.cpp adds to the module.

import type { App, PackedTable, Params, TableOpening } from "../element/bindings.ts";
import type { Host } from "../element/widget.ts";

/** What a piece of work keeps of its table. The rows are apart, under the fingerprint `sheet`. */
export interface StoredTable {
  sheet: string;
  name: string;
  choices: string;
}

/** A document as it was at one moment. Its stored form is `place()` and then `model()`. */
export interface Snapshot {
  /** The same through all the edits of a model, and after Undo has returned to it. */
  number(): number;
  edited(): boolean;
  /** Whether the home screen is shown, with the model out of sight behind it. */
  atHome(): boolean;
  place(): string;
  /** What has been typed into a view, and is in no model yet. It is a part of the place. */
  typed(): string;
  /** Null for a model that is too large to write out on the page's own thread. */
  model(): string | null;
  /** For a worker's `textOfPrepared`. */
  preparedModel(): Uint8Array;
  /** The Back button moves between documents that differ in this. */
  historyStop(): string;
  title(language: string): string;
  nodeCount(): number;
  table(): StoredTable | null;
  /** Only if it has a table. */
  packedSheet(): Uint8Array<ArrayBuffer>;
  hasSameModel(other: Snapshot): boolean;
  hasSameTable(other: Snapshot): boolean;
  clone(): Snapshot;
  delete(): void;
}

/** A set of problems or a lesson. */
export interface Coursework {
  kind: "set" | "free-practice" | "lesson" | "own-lesson";
  id: string;
  title: string;
  /** Of its answers' keys in the progress. */
  prefix: string;
  place: string;
  answered: number;
  needsModel: boolean;
}

/** The three that open something return false, having said why, if it cannot be read. */
interface KeepingModule {
  snapshotOf(app: App): Snapshot;
  fingerprint(text: string): string;
  fingerprintOfBytes(bytes: Uint8Array): string;
  /** Without the columns that are left out. Null if it is far too large for a link. */
  sharedTableOf(app: App): PackedTable | null;
  linkPlacesOf(app: App): { exact: string; general: string; model?: string };
  openLink(app: App, document: string, table: TableOpening | undefined): boolean;
  /** The models are prepared ones; a null `model` is the empty one. A null `table` is one that is lost. */
  openStored(
    app: App,
    place: string,
    model: Uint8Array | null,
    original: Uint8Array | null,
    edited: boolean,
    table: TableOpening | null | undefined,
  ): boolean;
  goToPlace(app: App, place: string): boolean;
  revealModel(app: App): void;
  /** Whether the page says what to show. The bare app takes up the latest work. */
  namesContent(app: App): boolean;
  version1Place(place: string): { ofCoursework: boolean; hasTyped: boolean; withoutAnswers: string };
  clearHistory(app: App): void;
  resume(app: App): void;
  courseworkOf(app: App): Coursework | null;
  takeAnswersFrom(app: App, document: string): Coursework | null;
  /** Replaces no answer that is there. Returns whether the progress now holds all of these. */
  mergeAnswers(app: App, answers: Params): boolean;
  progressOf(app: App): Params;
  setProgress(app: App, progress: Params): void;
  setKeptLessons(app: App, titles: Params): void;
  maxDocumentBytes(): number;
}

export const moduleOf = (host: Host) => host.module as Host["module"] & KeepingModule;

/** Effects are handled within a frame, which must end before the next is run. */
export const refreshSoon = (host: Host) => queueMicrotask(() => host.refresh());

export function notify(host: Host, key: string, ...values: string[]): void {
  host.app.notify({ key, arguments: values });
  refreshSoon(host);
}
