import type { App, Effect, Environment } from "./bindings.ts";
import { type ControlEvent, EVENT_KINDS } from "./controls.ts";
import { create, px, setAttribute } from "./dom.ts";
import { Keyboard } from "./keyboard.ts";
import { Overlay } from "./overlay.ts";
import { Picture } from "./picture.ts";
import { Pointer } from "./pointer.ts";
import { Presentation } from "./presentation.ts";
import { nextTask, type Runtime } from "./runtime.ts";
import { isNearViewport, type Resident } from "./surroundings.ts";
import { TextVersion } from "./text-version.ts";

/** The size at which a widget that has none, being hidden, is laid out. */
const HIDDEN_SIZE = { width: 720, height: 560 };
/** The longest side, in device pixels, that every WebGL 2 device of today can draw. */
const MAX_SIDE = 8192;
const PRINT_RATIO = 2;
/** The control that is listed for as long as the app shows a progress bar. */
const CANCEL = "app-cancel";
/** The control that only a large graph has. */
const FIND = "app-find";
/** Milliseconds between two slices of work, in which the browser can show the last and take a click. */
const BREATH = 8;

/** Events that come in streams, and can wait for the display. The rest need their frame inside the gesture. */
const STREAMED = new Set<ControlEvent["kind"]>(["drag", "zoom", "hover", "focus"]);

export interface StageListener {
  effect(effect: Effect): void;
  strayPaste(event: ClipboardEvent): void;
  presentationEnded(): void;
}

/** A sentence in each language. */
function noticeOf(sentence: (lang: string) => string): HTMLElement {
  const notice = create("p", { class: "notice" });
  for (const lang of ["en", "ko"]) notice.appendChild(create("span", { lang })).append(sentence(lang));
  return notice;
}

const haltWeakly = (stage: WeakRef<Stage>) => () => stage.deref()?.halt();

/** Shows one app in its frame: decides when a frame is due, and keeps picture, overlay and text in step. */
export class Stage implements Resident {
  readonly frame: HTMLElement;
  readonly overlay: Overlay;
  /** Fills its container, and does not choose a height. */
  #full = false;
  readonly #app: App;
  readonly #runtime: Runtime;
  readonly #listener: StageListener;
  readonly #picture = new Picture();
  readonly #text = new TextVersion();
  readonly #title = create("h1", { class: "spoken", hidden: "" });
  readonly #pointer: Pointer;
  readonly #keyboard: Keyboard;
  readonly #presentation: Presentation;
  #shown = false;
  #near = false;
  #halted = false;
  /** What the picture on the canvas was drawn for; empty if it is out of date. */
  #painted = "";
  #request = 0;
  #timer = 0;
  readonly #waiting: (() => void)[] = [];

  constructor(frame: HTMLElement, app: App, runtime: Runtime, listener: StageListener) {
    this.frame = frame;
    this.#app = app;
    this.#runtime = runtime;
    this.#listener = listener;
    this.overlay = new Overlay(frame);
    this.#pointer = new Pointer(frame, this.overlay, this.#send);
    this.#keyboard = new Keyboard(frame, this.overlay, this.#send);
    this.#presentation = new Presentation(frame, this.#send, () => listener.presentationEnded());
    const notice = noticeOf((lang) => runtime.module.sentence(lang, "shell.no-webgl"));
    this.#title.append("Bayesball");
    const { canvas } = this.#picture;
    frame.append(canvas, this.#title, notice, this.overlay.element, this.#text.sentence, this.#text.scene);
    canvas.addEventListener("contextrestored", this.invalidate);
    // Weakly, or the runtime would keep every element that was ever on the page.
    void runtime.exhausted.then(haltWeakly(new WeakRef(this)));
  }

  /** The memory has run out. Says so in place of the picture, and calls the app no more. */
  halt(): void {
    this.#halted = true;
    this.hide();
    const notice = noticeOf((lang) => this.#runtime.noMemory[lang]);
    notice.role = "alert";
    this.frame.classList.remove("drawn");
    this.frame.classList.add("plain");
    this.frame.replaceChildren(notice);
  }

  /** With `page`, the widget is all that its document shows. Unless that is in a frame, the wheel is its own. */
  setExtent(full: boolean, page: boolean): void {
    this.#full = full;
    this.#title.hidden = !page;
    this.frame.classList.toggle("page", page);
    this.frame.classList.toggle("owner", page && window.top === window);
    if (full) this.frame.style.height = "100dvh";
  }

  /** Whether a screen reader is told of steps that the user did not ask for. */
  setLive(live: boolean): void {
    setAttribute(this.#text.sentence, "aria-live", live ? "polite" : "off");
  }

  show(): void {
    if (this.#halted) return;
    this.#shown = true;
    this.#near = isNearViewport(this.frame);
    this.#runtime.surroundings.add(this);
    this.overlay.forgetScrolling();
    this.refresh();
  }

  hide(): void {
    this.#shown = this.#near = false;
    this.#runtime.surroundings.remove(this);
    this.#cancel();
    for (const resolve of this.#waiting.splice(0)) resolve();
    this.#picture.release();
    this.#painted = "";
  }

  /** Runs a frame now, and then does what the app asks for. */
  refresh = (): void => {
    if (this.#halted) return;
    this.#cancel();
    if (this.#shown) this.#presentation.follow(this.#app.presenting());
    this.#near ||= this.#shown && this.#presentation.on;
    if (this.#shown) this.#run(this.#near ? "soon" : "never", this.#ratio());
    const due = this.#app.nextFrameIn();
    // A move plays only where someone can see it. Inference goes on anywhere, since the steps depend on it,
    // and by a timer, since a hidden tab gets no animation frames.
    if (this.#shown && due === 0 && this.overlay.get(CANCEL)) {
      this.#timer = window.setTimeout(this.refresh, this.#near ? BREATH : 0);
    } else {
      for (const resolve of this.#waiting.splice(0)) resolve();
      if (this.#near && due === 0) this.invalidate();
      else if (this.#near && due > 0) this.#timer = window.setTimeout(this.invalidate, due * 1000);
    }
    this.#performEffects();
  };

  /** For a model just opened: if it is large, autosaving it and laying it out each need a task of their own. */
  async refreshInTasks(): Promise<void> {
    this.#cancel();
    await nextTask();
    this.#performEffects();
    await nextTask();
    this.refresh();
  }

  #performEffects(): void {
    if (this.#halted) return;
    for (const effect of this.#app.takeEffects()) this.#listener.effect(effect);
  }

  /** Resolves once the app has no calculation under way. */
  finished(): Promise<void> {
    if (!this.#shown || !this.overlay.get(CANCEL) || this.#app.nextFrameIn() !== 0) return Promise.resolve();
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  /** Asks for a frame soon. */
  invalidate = (): void => {
    if (this.#shown) this.#request ||= requestAnimationFrame(this.#onAnimationFrame);
  };

  /** Without a GPU the last frame of a move may still be on its way, and another could not be shown. */
  #onAnimationFrame = (): void => {
    this.#request = 0;
    if (this.#runtime.screen.isBusy && this.#app.inMotion()) this.invalidate();
    else this.refresh();
  };

  resized(): void {
    if (this.#near && this.#painted !== this.#conditions(this.#ratio())) this.invalidate();
  }

  cameNear(near: boolean): void {
    this.#near = near;
    if (near && this.#app.nextFrameIn() >= 0) this.invalidate();
    this.resized();
  }

  print(): void {
    // The next frame of a move would replace the picture. Frames go on once the printing is over.
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    // Paper is light, whatever the system's theme.
    this.#run("now", Math.max(this.#ratio(), PRINT_RATIO), { prefersDark: false });
    this.#picture.writeFields(this.overlay);
    this.#painted = "";
  }

  pressedOutside(): void {
    this.#pointer.dismiss();
  }

  stray(event: KeyboardEvent | ClipboardEvent): void {
    if (!this.frame.classList.contains("page") && !this.#presentation.on) return;
    if (event instanceof KeyboardEvent) this.#keyboard.keyDown(event);
    else this.#listener.strayPaste(event);
  }

  #send = ({ kind, id, text = "", x = 0, y = 0, amount = 0 }: ControlEvent): boolean => {
    if (this.#halted) return false;
    const meant = this.#app.send(EVENT_KINDS.indexOf(kind), id, text, x, y, amount);
    if (STREAMED.has(kind) || this.overlay.updating) this.invalidate();
    else this.refresh();
    return meant;
  };

  #cancel(): void {
    cancelAnimationFrame(this.#request);
    window.clearTimeout(this.#timer);
    this.#request = 0;
  }

  /** Device pixels to one of the widget's, counting a transform by which the page scales it. */
  #ratio(): number {
    const { offsetWidth } = this.frame;
    const { width } = this.frame.getBoundingClientRect();
    const scaled = offsetWidth > 0 && Math.abs(width - offsetWidth) > 1;
    return devicePixelRatio * (scaled ? Math.max(0.5, Math.round((20 * width) / offsetWidth) / 20) : 1);
  }

  #conditions(ratio: number): string {
    const height = this.frame.classList.contains("plain") ? 0 : this.frame.clientHeight;
    return JSON.stringify([this.frame.offsetWidth, height, ratio, this.#runtime.surroundings.preferences]);
  }

  #measure(plain: boolean): Environment {
    const environment = {
      width: Math.floor(parseFloat(getComputedStyle(this.frame).width)) || HIDDEN_SIZE.width,
      height: HIDDEN_SIZE.height,
      seconds: performance.now() / 1000,
      ...this.#runtime.surroundings.preferences,
    };
    if (!this.#full && !this.#presentation.on) {
      environment.height = Math.ceil(this.#app.preferredHeight(environment));
      this.frame.style.height = px(environment.height);
    }
    if (!plain) environment.height = this.frame.clientHeight || environment.height;
    return environment;
  }

  /** A frame that is not painted still gives the controls and the text, for the keyboard and screen readers. */
  #run(when: "now" | "soon" | "never", wantedRatio: number, overrides: Partial<Environment> = {}): void {
    const { screen } = this.#runtime;
    const plain = !screen.available();
    this.frame.classList.toggle("plain", plain);
    this.frame.classList.toggle("drawn", !plain);
    const environment = { ...this.#measure(plain), ...overrides };
    const { width, height } = environment;
    // The module has the ratio in single precision, and the two sides must round the canvas's size alike.
    const ratio = Math.fround(Math.min(wantedRatio, MAX_SIDE / Math.max(width, height)));
    const conditions = this.#conditions(wantedRatio);

    if (when === "now") this.#app.seek(this.#app.step()); // Paper gets the end of a move.
    screen.renderer.buildFrame(this.#app, environment, ratio);
    this.frame.classList.toggle("dark", this.#app.dark());
    setAttribute(this.frame, "lang", this.#app.language());
    this.#text.update(this.#app, plain);
    this.overlay.update(this.#app.controls(), plain);

    this.#painted = plain || when !== "never" ? conditions : "";
    if (plain || when === "never") return;
    const patient =
      when === "soon" && (this.#app.inMotion() || [FIND, CANCEL].some((id) => this.overlay.get(id)));
    this.#picture.take(screen, width, height, ratio, patient, () => {
      this.#painted = "";
      this.invalidate();
    });
  }
}
