// What web/bindings/keeping.cpp adds to the module.

import type { App, Params } from "../element/bindings.ts";
import type { Host } from "../element/widget.ts";

/** A document as it was at one moment. Its stored form is `place()` and then `model()`. */
export interface Snapshot {
  place(): string;
  /** Null for a model that is too large to store. */
  model(): string | null;
  chapter(): string;
  title(language: string): string;
  nodeCount(): number;
  hasSameModel(other: Snapshot): boolean;
  /** Whether this model can be an edit of the earlier one. */
  continues(earlier: Snapshot): boolean;
  forReaders(): Snapshot;
  delete(): void;
}

interface KeepingModule {
  snapshotOf(app: App): Snapshot;
  restoreDocument(app: App, text: string, keepModel: boolean): boolean;
  progressOf(app: App): Params;
  setProgress(app: App, progress: Params): void;
  maxDocumentBytes(): number;
}

export const moduleOf = (host: Host) => host.module as Host["module"] & KeepingModule;

export function notify(host: Host, key: string): void {
  host.app.notify({ key, arguments: [] });
  // Effects are handled within a frame, which must end before the next is run.
  queueMicrotask(() => host.refresh());
}
