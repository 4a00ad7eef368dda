import type { Send } from "./controls.ts";
import { create, px } from "./dom.ts";

export function isPresenting(frame: HTMLElement): boolean {
  return frame.classList.contains("presenting");
}

/** Gives a widget the whole screen for as long as its app is presenting. */
export class Presentation {
  readonly #frame: HTMLElement;
  readonly #ended: () => void;
  /** Keeps the widget's place in the page, which would otherwise close up and lose its scroll position. */
  readonly #gap = create("div", { class: "gap" });
  /** A browser grants the full screen only inside a gesture, so with the attribute it waits for the first. */
  #wantsScreen = false;
  #hasScreen = false;

  constructor(frame: HTMLElement, send: Send, ended: () => void) {
    this.#frame = frame;
    this.#ended = ended;
    // The browser keeps the Escape that leaves the full screen for itself.
    frame.addEventListener("fullscreenchange", () => {
      const had = this.#hasScreen;
      this.#hasScreen = frame.matches(":fullscreen");
      if (!this.on && !this.#hasScreen) this.#gap.remove();
      if (this.on && had && !this.#hasScreen) send({ kind: "key", id: "", text: "Leave" });
      else if (!this.on && this.#hasScreen) void document.exitFullscreen(); // It was granted too late.
    });
  }

  get on(): boolean {
    return isPresenting(this.#frame);
  }

  /** Before each frame. */
  follow(presenting: boolean): void {
    if (presenting && !this.on) this.#begin();
    if (!presenting && this.on) this.#end();
    // A phone may have no full screen, and a frame no right to it. The window is filled all the same.
    if (!this.#wantsScreen || !document.fullscreenEnabled) return;
    if ("userActivation" in navigator && !navigator.userActivation.isActive) return;
    this.#wantsScreen = false;
    this.#frame.requestFullscreen({ navigationUI: "hide" }).catch(() => undefined);
  }

  #begin(): void {
    const frame = this.#frame;
    this.#gap.style.height = px(frame.offsetHeight);
    if (!frame.classList.contains("page")) frame.before(this.#gap);
    frame.classList.add("presenting");
    frame.focus({ preventScroll: true });
    this.#wantsScreen = true;
  }

  #end(): void {
    this.#wantsScreen = false;
    this.#frame.classList.remove("presenting");
    if (this.#frame.matches(":fullscreen")) void document.exitFullscreen();
    else this.#gap.remove();
    this.#ended();
  }
}
