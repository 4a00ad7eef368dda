// What the page does around its widgets. One set of listeners serves them all, and holds on to a widget only
// while that is in the document.

export interface Resident {
  readonly frame: HTMLElement;
  /** The size, the pixel ratio or one of the user's preferences has changed. */
  resized(): void;
  cameNear(near: boolean): void;
  print(): void;
  pressedOutside(): void;
  /** A key or a paste that reached the page itself, with nothing focused. */
  stray(event: KeyboardEvent | ClipboardEvent): void;
}

/** Widgets this near the viewport, in CSS pixels, are drawn, so that scrolling does not meet a blank one. */
const NEAR = 300;

export function isNearViewport(element: Element): boolean {
  const { top, bottom, left, right, width } = element.getBoundingClientRect();
  return width > 0 && bottom > -NEAR && right > -NEAR && top < innerHeight + NEAR && left < innerWidth + NEAR;
}

export class Surroundings {
  readonly #residents = new Map<Element, Resident>();
  readonly #dark = matchMedia("(prefers-color-scheme: dark)");
  readonly #calm = matchMedia("(prefers-reduced-motion: reduce)");
  readonly #coarse = matchMedia("(pointer: coarse)");
  readonly #sizes = new ResizeObserver((entries) => {
    for (const { target } of entries) this.#residents.get(target)?.resized();
  });
  readonly #places = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) this.#residents.get(target)?.cameNear(isIntersecting);
    },
    { rootMargin: `${NEAR}px` },
  );

  constructor() {
    for (const query of [this.#dark, this.#calm, this.#coarse])
      query.addEventListener("change", this.#changed);
    this.#watchPixelRatio();
    // A slide show rescales its slides with the window, which changes no element's own size.
    addEventListener("resize", this.#changed);
    addEventListener("afterprint", this.#changed);
    addEventListener("beforeprint", () => {
      for (const resident of this.#residents.values()) resident.print();
    });
    const options = { capture: true, passive: true };
    addEventListener("pointerdown", this.#pressed, options);
    addEventListener("keydown", this.#stray);
    document.addEventListener("paste", this.#stray);
  }

  get preferences() {
    return {
      prefersDark: this.#dark.matches,
      reducedMotion: this.#calm.matches,
      touch: this.#coarse.matches,
    };
  }

  add(resident: Resident): void {
    this.#residents.set(resident.frame, resident);
    this.#sizes.observe(resident.frame);
    this.#places.observe(resident.frame);
  }

  remove({ frame }: Resident): void {
    this.#residents.delete(frame);
    this.#sizes.unobserve(frame);
    this.#places.unobserve(frame);
  }

  #changed = (): void => {
    for (const resident of this.#residents.values()) resident.resized();
  };

  #watchPixelRatio = (): void => {
    this.#changed();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", this.#watchPixelRatio, {
      once: true,
    });
  };

  #pressed = (event: Event): void => {
    const path = event.composedPath();
    for (const resident of this.#residents.values())
      if (!path.includes(resident.frame)) resident.pressedOutside();
  };

  #stray = (event: KeyboardEvent | ClipboardEvent): void => {
    if (event.defaultPrevented || document.activeElement !== document.body) return;
    for (const resident of this.#residents.values()) resident.stray(event);
  };
}
