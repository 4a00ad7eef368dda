// Mouse, pen, touch and wheel. The picture takes none of them: all arrive through the overlay.

import { isContainer, isField, overflowsX, overflowsY, type Send } from "./controls.ts";
import type { Overlay } from "./overlay.ts";
import { isPresenting } from "./presentation.ts";
import type { StandIn } from "./stand-in.ts";

/** How far a pointer moves, in CSS pixels, before a press becomes a drag. A finger is less steady. */
const DRAG_SLACK = { mouse: 4, touch: 8 };
const WHEEL_LINE = 16;

interface Point {
  x: number;
  y: number;
}

export class Pointer {
  readonly #frame: HTMLElement;
  readonly #overlay: Overlay;
  readonly #send: Send;
  #press: { pointerId: number; id: string; start: Point; last: Point; dragging: boolean } | undefined;
  /** The press that is under way closed a menu or ended in a drag, so its click means nothing. */
  #spent = false;
  #hovered = "";
  #pinchSpan = 0;

  constructor(frame: HTMLElement, overlay: Overlay, send: Send) {
    this.#frame = frame;
    this.#overlay = overlay;
    this.#send = send;
    frame.addEventListener("pointerdown", this.#down);
    frame.addEventListener("pointermove", this.#move);
    frame.addEventListener("pointerup", this.#up);
    frame.addEventListener("pointercancel", this.#up);
    frame.addEventListener("pointerleave", () => {
      this.#hover("");
    });
    frame.addEventListener("mousedown", (event) => {
      // The menu has given the focus back to its button; let it stay there.
      if (this.#spent) event.preventDefault();
    });
    frame.addEventListener("click", this.#click);
    frame.addEventListener("scroll", this.#scroll, true);
    frame.addEventListener("wheel", this.#wheel, { passive: false });
    frame.addEventListener("touchmove", this.#pinch, { passive: false });
    frame.addEventListener("touchend", () => (this.#pinchSpan = 0));
    frame.addEventListener("touchcancel", () => (this.#pinchSpan = 0));
  }

  /** Closes the topmost menu or dialog, if there is one, for a press at this point. */
  dismiss(at?: Point): void {
    const { modal } = this.#overlay;
    if (modal) this.#send({ kind: "key", id: modal.control.id, text: "Escape", ...at });
  }

  /** In the widget's own pixels, also where the page scales it, as slide shows do. */
  #locate({ clientX, clientY }: { clientX: number; clientY: number }): Point {
    const box = this.#frame.getBoundingClientRect();
    const scale = box.width / this.#frame.offsetWidth || 1;
    return { x: (clientX - box.left) / scale, y: (clientY - box.top) / scale };
  }

  #down = (event: PointerEvent): void => {
    if (!event.isPrimary || event.button !== 0) return;
    const { modal } = this.#overlay;
    const target = this.#overlay.at(event.target);
    this.#endDrag();
    this.#spent = modal !== undefined && !modal.element.contains(event.target as Node);
    if (this.#spent) {
      this.dismiss(this.#locate(event));
      return;
    }
    if (!target || isField(target.control) || target.control.role === "slider") return;
    // A drag that starts on something fixed, such as an edge, moves the ground under it.
    const dragged = this.#overlay
      .lineage(target)
      .find(({ control }) => control.draggable && !control.disabled);
    const start = this.#locate(event);
    if (dragged)
      this.#press = {
        pointerId: event.pointerId,
        id: dragged.control.id,
        start,
        last: start,
        dragging: false,
      };
  };

  #move = (event: PointerEvent): void => {
    const press = this.#press;
    const touch = event.pointerType === "touch";
    if (press?.pointerId !== event.pointerId) {
      const target = this.#overlay.at(event.target);
      if (!touch) this.#hover(target?.control.id ?? "");
      else if (target?.control.role === "slider") this.#slide(target, event);
      return;
    }
    if (event.buttons === 0) {
      this.#endDrag(); // The button went up outside the widget.
      return;
    }
    press.last = this.#locate(event);
    if (!press.dragging) {
      const distance = Math.hypot(press.last.x - press.start.x, press.last.y - press.start.y);
      if (distance < DRAG_SLACK[touch ? "touch" : "mouse"]) return;
      if (touch && !this.#takesTouch(press.id)) return;
      press.dragging = this.#spent = true;
      this.#frame.setPointerCapture(event.pointerId);
      this.#frame.classList.add("dragging");
      this.#send({ kind: "drag-start", id: press.id, ...press.start });
    }
    this.#send({ kind: "drag", id: press.id, ...press.last });
  };

  #takesTouch(id: string): boolean {
    const element = this.#overlay.get(id)?.element;
    return element !== undefined && getComputedStyle(element).touchAction === "none";
  }

  /** Some phones move a slider only by its thumb, and the native thumb is hidden. */
  #slide({ element, control }: StandIn, event: PointerEvent): void {
    if (control.disabled || Math.abs(event.movementX) <= Math.abs(event.movementY)) return;
    const slider = element as HTMLInputElement;
    const fraction = (this.#locate(event).x - control.x) / control.width;
    slider.value = String(control.low + fraction * (control.high - control.low));
    this.#send({ kind: "input", id: control.id, text: slider.value });
  }

  #up = (event: PointerEvent): void => {
    if (this.#press?.pointerId === event.pointerId) this.#endDrag();
  };

  #endDrag(): void {
    const press = this.#press;
    this.#press = undefined;
    if (!press?.dragging) return;
    this.#frame.classList.remove("dragging");
    this.#send({ kind: "drag-end", id: press.id, ...press.last });
  }

  #click = (event: MouseEvent): void => {
    const byPointer = event.detail > 0;
    if (byPointer && this.#spent) return;
    const target = this.#overlay.at(event.target);
    if (!target) return;
    const { control, element } = target;
    if (control.disabled || !(element instanceof HTMLButtonElement || control.role === "surface")) return;
    if (!isContainer(control)) this.#overlay.lastActivated = control.id;
    const centre = { x: control.x + control.width / 2, y: control.y + control.height / 2 };
    this.#send({ kind: "activate", id: control.id, ...(byPointer ? this.#locate(event) : centre) });
  };

  #hover(id: string): void {
    if (id === this.#hovered) return;
    this.#hovered = id;
    this.#send({ kind: "hover", id });
  }

  #scroll = (event: Event): void => {
    const pane = this.#overlay.at(event.target);
    if (!pane?.extent) return;
    const offsets = { x: pane.element.scrollLeft, y: pane.element.scrollTop };
    if (offsets.x === pane.scrolled.x && offsets.y === pane.scrolled.y) return;
    pane.scrolled = offsets;
    this.#send({ kind: "scroll", id: pane.control.id, ...offsets });
  };

  #wheel = (event: WheelEvent): void => {
    const line = this.#overlay.lineage(this.#overlay.at(event.target));
    // The page behind a presentation stays where it is.
    const sideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
    const scrolls = sideways ? overflowsX : overflowsY;
    const presenting = isPresenting(this.#frame);
    if (presenting && !event.ctrlKey && !line.some(({ control }) => scrolls(control))) event.preventDefault();
    const surface = line.find(({ control }) => control.role === "surface");
    if (!surface) return;
    // A trackpad's pinch arrives as a wheel with Ctrl. The bare wheel zooms only where it has nothing to scroll.
    const free = this.#frame.classList.contains("owner") && !line.some(({ control }) => overflowsY(control));
    if (!event.ctrlKey && !event.metaKey && !free) return;
    const distance = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE);
    const amount = Math.exp(-Math.max(-20, Math.min(20, distance)) / 100);
    if (this.#send({ kind: "zoom", id: surface.control.id, amount, ...this.#locate(event) }))
      event.preventDefault();
  };

  #pinch = (event: TouchEvent): void => {
    const [first, second] = event.touches;
    if (!first || !second || !event.cancelable) return;
    const line = this.#overlay.lineage(this.#overlay.at(event.target));
    const surface = line.find(({ control }) => control.role === "surface");
    if (!surface) return;
    this.#endDrag();
    const [a, b] = [this.#locate(first), this.#locate(second)];
    const span = Math.hypot(a.x - b.x, a.y - b.y);
    const amount = this.#pinchSpan > 0 && span > 0 ? span / this.#pinchSpan : 1;
    this.#pinchSpan = span;
    const middle = { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
    // Over a graph too small to zoom, the pinch stays the page's.
    if (this.#send({ kind: "zoom", id: surface.control.id, amount, ...middle })) event.preventDefault();
  };
}
