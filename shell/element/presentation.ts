import type { Send } from "./controls.ts";

/** Gives a widget the whole screen for as long as its app is presenting. */
export class Presentation {
  readonly #frame: HTMLElement;
  readonly #ended: () => void;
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
      if (this.on && had && !this.#hasScreen) send({ kind: "key", id: "", text: "Leave" });
    });
  }

  get on(): boolean {
    return this.#frame.classList.contains("presenting");
  }

  /** Before each frame. */
  follow(presenting: boolean): void {
    const frame = this.#frame;
    if (presenting !== this.on) {
      frame.classList.toggle("presenting", presenting);
      this.#wantsScreen = presenting;
      if (presenting) frame.focus({ preventScroll: true });
      else if (frame.matches(":fullscreen")) void document.exitFullscreen();
      if (!presenting) this.#ended();
    }
    // A phone may have no full screen, and a frame no right to it. The window is filled all the same.
    if (!this.#wantsScreen || !document.fullscreenEnabled || !navigator.userActivation.isActive) return;
    this.#wantsScreen = false;
    frame.requestFullscreen({ navigationUI: "hide" }).catch(() => undefined);
  }
}
