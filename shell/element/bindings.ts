// What web/bindings gives the element. web/ui/app.h documents the app's methods.

import type { PrintingModule } from "../printing.ts";
import type { SheetBindings, SheetReader } from "../sheet.ts";
import type { PackedControls } from "./controls.ts";
import type { Glyphs } from "./glyphs.ts";

export type Params = Record<string, string>;

export interface Message {
  key: string;
  arguments: string[];
}

export interface Effect {
  kind: string;
  fields: Params;
}

export type Markup = string | { tag: string; attributes: Params; children: Markup[] };

export interface Environment {
  width: number;
  height: number;
  seconds: number;
  prefersDark: boolean;
  reducedMotion: boolean;
  touch: boolean;
}

export interface App {
  configure(attributes: Params): void;
  notify(message: Message): void;
  setBusy(key: string, fraction: number): void;
  provide(values: Params): void;
  send(kind: number, id: string, text: string, x: number, y: number, amount: number): boolean;
  nextFrameIn(): number;
  preferredHeight(environment: Environment): number;
  controls(): PackedControls;
  presenting(): boolean;
  inMotion(): boolean;
  dark(): boolean;
  language(): string;
  takeEffects(): Effect[];
  step(): number;
  stepCount(): number;
  seek(step: number): void;
  sceneVersion(): number;
  announcement(): string;
  textVersion(): Markup;
  delete(): void;
}

export interface Renderer {
  /** Once, before the others. */
  startRenderer(glyphs: Glyphs): void;
  useContext(context: WebGL2RenderingContext): void;
  warmUp(): void;
  buildFrame(app: App, environment: Environment, ratio: number): void;
  drawFrame(): void;
}

/** A packed sheet, and the choices for its columns. */
export interface ReadTable {
  bytes: Uint8Array<ArrayBuffer>;
  choices: string;
}

export interface PackedTable extends ReadTable {
  name: string;
}

/** web/bindings/tables.h documents it. */
export interface TableOpening {
  work(): boolean;
  progress(): number;
  failure(): string;
  delete(): void;
}

interface TableModule extends SheetBindings {
  TableOpening: new (bytes: Uint8Array, name: string, choices: string) => TableOpening;
  /** Finishes the reader. The outcome can cross from a worker. */
  packTable(reader: SheetReader): ReadTable | Message;
  /** Whether a file that starts so is a table of data. Pasted text has no name. */
  holdsTable(app: App, opening: string, fileName: string): boolean;
  /** Whether the view on screen asks the reader for a table. */
  invitesTable(app: App, attributes: Params): boolean;
  hasOwnWorkOnTable(app: App): boolean;
  nameOfTable(fileName: string): string;
  /** With `attributes`, the table is the page's. With `afterModel`, a notice about the model stays. */
  openTable(app: App, table: TableOpening, attributes: Params | null, afterModel: boolean): void;
}

export interface WidgetModule extends Renderer, TableModule, PrintingModule<Uint8Array> {
  App: new () => App;
  /** A message of the catalogue that takes no arguments. */
  sentence(language: string, key: string): string;
  maxFileBytes(): number;
  /** Reads and lays out a model. The snapshot, of the model or of its error, can cross from a worker. */
  prepareModel(bytes: Uint8Array, fileName: string): Uint8Array<ArrayBuffer>;
  /** The same for a model that this browser has kept. */
  prepareStored(bytes: Uint8Array): Uint8Array<ArrayBuffer>;
  openPrepared(app: App, snapshot: Uint8Array, asEdit: boolean, fileName: string): void;
  /** In Bayesball's own format, as UTF-8; null if it is too large to be read back. */
  textOfPrepared(snapshot: Uint8Array): Uint8Array<ArrayBuffer> | null;
  /** False, having done nothing, if the file is no lesson. */
  openLesson(app: App, bytes: Uint8Array, asEdit: boolean): boolean;
  openFailed(app: App, message: Message, asEdit: boolean, fileName: string): void;
}
