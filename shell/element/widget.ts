import type { App, Effect, Params, WidgetModule } from "./bindings.ts";
import { readAttributes } from "./attributes.ts";
import { EVENT_KINDS, isField } from "./controls.ts";
import { copy, download, droppedFiles, filePicker, type NamedFile, pasted, rasterise } from "./files.ts";
import { Loader } from "./loader.ts";
import type { Runtime } from "./runtime.ts";
import { Stage } from "./stage.ts";
import { TableLoader } from "./table-loader.ts";

/** Of the files that are opened together, only so many are looked at for a table. */
const MOST_SNIFFED = 20;

/** What a companion may use of its widget. */
export interface Host {
  readonly element: HTMLElement;
  readonly module: WidgetModule;
  readonly app: App;
  /** Values for attributes that the element does not have, such as a stored `lang` and `theme`. */
  setDefaults(defaults: Params): void;
  /** Call after changing the app: runs a frame and handles its effects. */
  refresh(): void;
  /** Whether the attribute `controls` has this word, or stands for all. */
  shows(control: string): boolean;
  /** Gives the app what is typed in a field that has not been left. The user can go on typing. */
  commitTyping(): void;
  pickFile(use: (file: File) => void): void;
  pickFiles(use: (files: NamedFile[]) => void, choice: "files" | "folder"): void;
}

/** Work beside a widget, such as autosaving. Listeners on the window belong between `connected` and `disconnected`. */
export interface Companion {
  /** The first frame waits for this, and so does the element's `ready`. */
  start?(): Promise<void> | void;
  effect?(effect: Effect): void;
  /** Whether a file that the user opened was one for this companion, which has dealt with it. */
  takesFile?(file: File): Promise<boolean>;
  /** The same for all that were opened together, which are at least one. It is asked first. */
  takesFiles?(files: NamedFile[]): Promise<boolean>;
  connected?(): void;
  disconnected?(): void;
}

export type CompanionFactory = (host: Host) => Companion;

/** Fields are text. In an event's detail, these few are better as what they stand for. */
function eventDetail(fields: Params): Record<string, unknown> {
  const detail: Record<string, unknown> = { ...fields };
  for (const name of ["step", "count", "level", "index", "attempt", "hints", "seed", "generator"]) {
    if (/^\d{1,15}$/.test(fields[name] ?? "")) detail[name] = Number(fields[name]);
  }
  for (const name of ["correct", "shown"]) if (name in fields) detail[name] = fields[name] === "true";
  return detail;
}

/** One running app, joined to its element. */
export class Widget implements Host {
  readonly element: HTMLElement;
  readonly module: WidgetModule;
  readonly app: App;
  readonly pickFiles: ReturnType<typeof filePicker>;
  /** Settles when the model named by `src` is in, or has failed. */
  #loaded: Promise<void> = Promise.resolve();
  #tableLoaded: Promise<void> = Promise.resolve();
  /** Settles when the companions have brought back what was kept. */
  readonly #started: Promise<void>;
  #hasStarted = () => {};
  readonly #stage: Stage;
  readonly #loader: Loader;
  readonly #tables: TableLoader;
  readonly #companions: Companion[];
  #defaults: Params = {};
  #attributes: Params = {};

  constructor(element: HTMLElement, frame: HTMLElement, runtime: Runtime, companions: CompanionFactory[]) {
    this.element = element;
    this.module = runtime.module;
    this.app = new runtime.module.App();
    this.#stage = new Stage(frame, this.app, runtime, {
      effect: this.#perform,
      strayPaste: this.#paste,
      presentationEnded: () => element.removeAttribute("present"),
    });
    this.#loader = new Loader(this.module, this.app, this.#stage);
    this.#tables = new TableLoader(this.module, this.app, this.#stage);
    this.#started = new Promise((resolve) => (this.#hasStarted = resolve));
    this.pickFiles = filePicker(frame, (files) => void this.#openFiles(files));
    frame.addEventListener("paste", this.#paste);
    for (const type of ["dragover", "dragleave", "drop"] as const) frame.addEventListener(type, this.#drag);
    for (const type of ["focusin", "focusout"]) frame.addEventListener(type, this.#updateLive);
    this.configure();
    this.#companions = companions.map((make) => make(this));
  }

  async start(): Promise<void> {
    const starts = await Promise.allSettled(this.#companions.map(async (companion) => companion.start?.()));
    for (const start of starts) if (start.status === "rejected") reportError(start.reason);
    this.#hasStarted();
  }

  /** Resolves when the model and the table are in, and the steps are worked out. */
  async finished(): Promise<void> {
    for (let loaded; loaded !== this.#loaded;) await (loaded = this.#loaded);
    for (let loaded; loaded !== this.#tableLoaded;) await (loaded = this.#tableLoaded);
    await this.#stage.finished();
  }

  connect(): void {
    this.configure();
    for (const companion of this.#companions) companion.connected?.();
    this.#stage.show();
  }

  disconnect(): void {
    this.#stage.hide();
    for (const companion of this.#companions) companion.disconnected?.();
  }

  refresh(): void {
    this.#stage.refresh();
  }

  pickFile(use: (file: File) => void): void {
    this.pickFiles(([{ file }]) => use(file), "file");
  }

  shows(control: string): boolean {
    const { controls, full } = this.#attributes;
    const words = controls?.toLowerCase().match(/\w+/g);
    return words ? words.includes(control) || words.includes("all") : full !== undefined;
  }

  commitTyping(): void {
    const field = this.#stage.overlay.all().find(({ edited, control }) => edited && control.role === "field");
    if (!field) return;
    this.app.send(EVENT_KINDS.indexOf("commit"), field.control.id, field.value, 0, 0, 0);
    this.refresh();
  }

  setDefaults(defaults: Params): void {
    this.#defaults = defaults;
    this.configure();
  }

  /** Passes on the element's attributes and text. Returns whether any has changed. */
  configure(): boolean {
    const before = this.#attributes;
    const attributes = (this.#attributes = readAttributes(this.element, this.#defaults));
    const full = "full" in attributes;
    const { parentElement } = this.element;
    const alone = () =>
      [...document.body.children].every(
        (child) => child === this.element || child.matches("script, noscript"),
      );
    this.#stage.setExtent(full, full && parentElement === document.body && alone());
    this.#updateLive();
    const names = Object.keys({ ...before, ...attributes });
    if (names.every((name) => before[name] === attributes[name])) return false;
    this.app.configure(attributes);
    if (attributes.src !== before.src) {
      if (attributes.src) this.#loaded = this.#loader.openAddress(attributes.src);
      else this.#loader.cancel();
    }
    if (["data-src", "data-table"].some((name) => attributes[name] !== before[name])) {
      const model = Promise.all([this.#loaded, this.#started]);
      if (attributes["data-src"] || attributes["data-table"])
        this.#tableLoaded = this.#tables.openOfPage(() => this.#attributes, model, !("lang" in before));
      else this.#tables.cancel();
    }
    return true;
  }

  /** A widget that plays by itself would talk over whatever a screen reader's user is reading. */
  #updateLive = (): void => {
    this.#stage.setLive(!("autoplay" in this.#attributes) || this.element.matches(":focus-within"));
  };

  #perform = (effect: Effect): void => {
    const { kind, fields } = effect;
    if (kind === "step" || kind === "answer") {
      this.element.dispatchEvent(
        new CustomEvent(kind, { detail: eventDetail(fields), bubbles: true, composed: true }),
      );
    } else if (kind === "focus") {
      this.#stage.overlay.focus(fields.id, Number(fields.line));
    } else if (kind === "open-file") {
      this.pickFiles();
    } else if (kind === "open-table") {
      this.pickFiles((files) => void this.#openFiles(files, !this.#takesModels));
    } else if (kind === "paste-table") {
      const text = "text" in fields ? Promise.resolve(fields.text) : pasted();
      text.then(this.#openPastedTable, this.#report("table.paste-refused"));
    } else if (kind === "cancel") {
      this.#loader.cancel();
      this.#tables.cancel();
      this.#stage.invalidate();
    } else if (kind === "download") {
      // A string loses its byte-order mark on the way out of the module, and Excel needs it to read UTF-8.
      const text = fields.type === "text/csv" ? fields.text.replace(/^\uFEFF?/, "\uFEFF") : fields.text;
      download(fields.name, new Blob([text], { type: fields.type }));
    } else if (kind === "png") {
      rasterise(fields.svg).then((png) => download(fields.name, png), this.#report("shell.png-failed"));
    } else if (kind === "copy") {
      copy(fields.text).catch(this.#report("shell.copy-refused"));
    }
    for (const companion of this.#companions) companion.effect?.(effect);
  };

  #report(key: string): () => void {
    return () => {
      this.app.notify({ key, arguments: [] });
      this.refresh();
    };
  }

  /** An instructor's widget keeps its model: a student's own comes in only where the File menu shows. */
  get #takesModels(): boolean {
    return this.shows("file");
  }

  /** A table comes in also where the view asks for one. */
  get #takesFiles(): boolean {
    return this.#takesModels || this.module.invitesTable(this.app, this.#attributes);
  }

  #openPastedTable = (text: string): void => {
    if (text.trim()) void this.#tables.openFile(new File([text], ""));
    else this.#report("table.nothing-pasted")();
  };

  /** Where no companion wants them all, the first table is opened, and the first other as a model or a lesson. */
  async #openFiles(files: NamedFile[], onlyTable = false): Promise<void> {
    if (files.length === 0) return this.#report("shell.empty-folder")();
    const [{ file }] = files;
    for (const companion of onlyTable ? [] : this.#companions)
      if (await companion.takesFiles?.(files)) return;
    for (const companion of onlyTable ? [] : this.#companions) if (await companion.takesFile?.(file)) return;
    const first: { table?: File; other?: File } = {};
    for (const named of files.slice(0, MOST_SNIFFED))
      first[(await this.#tables.holdsTable(named.file)) ? "table" : "other"] ??= named.file;
    if (onlyTable && !first.table) return this.#report("table.only-tables")();
    const model = first.other && !onlyTable ? this.#loader.openFile(first.other) : undefined;
    await (first.table ? this.#tables.openFile(first.table, model) : model);
  }

  #drag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files") || !this.#takesFiles) return;
    event.preventDefault();
    this.#stage.frame.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop")
      void droppedFiles(event.dataTransfer).then((files) => this.#openFiles(files, !this.#takesModels));
  };

  #paste = (event: ClipboardEvent): void => {
    const target = this.#stage.overlay.at(this.#stage.overlay.activeElement);
    if ((target && isField(target.control)) || !this.#takesFiles) return;
    const text = event.clipboardData?.getData("text/plain") ?? "";
    // A spreadsheet puts a picture of its cells on the clipboard too.
    const copied = [...(event.clipboardData?.files ?? [])].find(({ type }) => !type.startsWith("image/"));
    const file = copied ?? (text.trim() ? new File([text], "") : null);
    if (!file) return;
    event.preventDefault();
    void this.#openFiles([{ name: file.name, file }], !this.#takesModels);
  };
}
