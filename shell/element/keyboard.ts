// Keys, typing and the focus. The listeners are on the widget, so keys pressed elsewhere stay the page's.

import { isField, overflowsX, overflowsY, type Send } from "./controls.ts";
import type { Overlay } from "./overlay.ts";
import { isPresenting } from "./presentation.ts";
import type { StandIn } from "./stand-in.ts";

const PLAIN_KEYS = new Set([
  "ArrowLeft",
  "ArrowRight",
  "Home",
  "End",
  "PageUp",
  "PageDown",
  "Escape",
  "Delete",
]);

/** What clickers send, besides the page keys. A pane that has the focus still scrolls by the arrows. */
function presenterKey(event: KeyboardEvent, target: StandIn | undefined): string | undefined {
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
  if (event.key === " ") return event.shiftKey ? "PageUp" : "PageDown";
  const arrowsStep = !event.shiftKey && !(target && overflowsY(target.control));
  if (event.key === "ArrowDown" && arrowsStep) return "PageDown";
  if (event.key === "ArrowUp" && arrowsStep) return "PageUp";
  return letterOf(event) === "b" || event.key === "." ? "Blank" : undefined;
}

/** A Korean or Cyrillic layout has no Z, and its users press the key where Z would be. */
function letterOf(event: KeyboardEvent): string {
  return (/^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
}

/** The key as web/ui/control_list.h names it, if the app has any use for it. */
function keyName(event: KeyboardEvent): string | undefined {
  if (event.altKey) return undefined;
  if (event.ctrlKey || event.metaKey) {
    const letter = letterOf(event);
    if (letter === "z") return event.shiftKey ? "Redo" : "Undo";
    return letter === "y" && event.ctrlKey ? "Redo" : undefined;
  }
  if (event.shiftKey) return event.key.startsWith("Arrow") ? `Shift+${event.key}` : undefined;
  if (event.key === "Backspace") return "Delete";
  return PLAIN_KEYS.has(event.key) ? event.key : undefined;
}

/** Whether the browser has its own use for the key on this control. */
function isNative({ control, edited }: StandIn, key: string): boolean {
  if (key === "Escape") return false;
  if (key === "Undo" || key === "Redo") return control.role === "text-area" || edited;
  // A clicker steps wherever the focus was left.
  if (key.startsWith("Page") || key === "Blank") return control.role === "text-area" || edited;
  if (isField(control) || control.role === "slider") return true;
  if (key === "Home" || key === "End") return overflowsY(control);
  return key.startsWith("Arrow") && overflowsX(control);
}

export class Keyboard {
  readonly #frame: HTMLElement;
  readonly #overlay: Overlay;
  readonly #send: Send;

  constructor(frame: HTMLElement, overlay: Overlay, send: Send) {
    this.#frame = frame;
    this.#overlay = overlay;
    this.#send = send;
    frame.addEventListener("keydown", this.keyDown);
    // Slide shows and notebooks have one-letter shortcuts, and see only our host, not that a field has the focus.
    for (const type of ["keypress", "keyup"]) frame.addEventListener(type, this.#keepTyping);
    frame.addEventListener("input", this.#input);
    frame.addEventListener("compositionend", this.#input);
    frame.addEventListener("change", this.#change);
    frame.addEventListener("paste", this.#paste);
    frame.addEventListener("focusin", this.#focusIn);
    frame.addEventListener("focusout", this.#focusOut);
  }

  keyDown = (event: KeyboardEvent): void => {
    const target = this.#overlay.at(event.target);
    const pressesButton =
      target?.element instanceof HTMLButtonElement && (event.key === " " || event.key === "Enter");
    const slides = target?.control.role === "slider" && /^(Arrow|Page|Home|End)/.test(event.key);
    if (pressesButton || slides) event.stopPropagation();
    this.#keepTyping(event);
    // Safari ends a composition before the keydown of the Enter that ended it, which only its key code betrays.
    if (event.isComposing || event.keyCode === 229) return;
    if (
      this.#moveInModal(event, target) ||
      this.#finishField(event, target) ||
      this.#sendKey(event, target)
    ) {
      event.preventDefault();
      event.stopPropagation();
    }
  };

  #keepTyping = (event: Event): void => {
    const target = this.#overlay.at(event.target);
    const { ctrlKey, metaKey } = event as KeyboardEvent;
    if (target && isField(target.control) && !ctrlKey && !metaKey) event.stopPropagation();
  };

  #sendKey(event: KeyboardEvent, target: StandIn | undefined): boolean {
    const presenting = isPresenting(this.#frame) && !(target && isField(target.control));
    const key = (presenting ? presenterKey(event, target) : undefined) ?? keyName(event);
    if (key === undefined || (target && isNative(target, key))) return false;
    // The player is out of reach behind a menu or a dialog.
    if (this.#overlay.modal && key !== "Escape" && key !== "Undo" && key !== "Redo") return false;
    // A key that can step no further must not scroll the page behind a presentation.
    return this.#send({ kind: "key", id: target?.control.id ?? "", text: key }) || presenting;
  }

  /** Tab goes round in a menu, a dialog or a presentation, and so do the arrow keys in a menu. */
  #moveInModal(event: KeyboardEvent, target: StandIn | undefined): boolean {
    const { modal } = this.#overlay;
    if (!(modal ?? isPresenting(this.#frame)) || event.ctrlKey || event.metaKey || event.altKey) return false;
    const stops = this.#overlay.stops(modal);
    const here = stops.findIndex((stop) => stop === target?.element);
    const [previous, next] = [Math.max(here, 0) - 1, (here + 1) % stops.length];
    const moves: Record<string, number> = { Tab: event.shiftKey ? previous : next };
    if (modal?.control.role === "menu" || target?.control.role === "menu-item") {
      Object.assign(moves, { ArrowDown: next, ArrowUp: previous });
      if (!target || !isNative(target, "Home")) Object.assign(moves, { Home: 0, End: -1 });
    }
    const destination = moves[event.key];
    if (destination === undefined) return false;
    stops.at(destination)?.focus();
    return true;
  }

  /** Enter commits a one-line field, and Escape gives up what was typed into it. */
  #finishField(event: KeyboardEvent, target: StandIn | undefined): boolean {
    if (target?.control.role !== "field") return false;
    if (event.key === "Escape") {
      target.edited = false;
      target.showValue();
    }
    if (event.key !== "Enter") return false;
    if (!target.control.readOnly && !target.control.disabled) this.#commit(target, target.value);
    this.#send({ kind: "key", id: target.control.id, text: "Enter" });
    return true;
  }

  #commit(field: StandIn, text: string): void {
    field.edited = false;
    this.#send({ kind: "commit", id: field.control.id, text });
    field.showValue();
  }

  #input = (event: Event): void => {
    const target = this.#overlay.at(event.target);
    if (!target) return;
    target.edited = isField(target.control);
    if (!(event as InputEvent).isComposing)
      this.#send({ kind: "input", id: target.control.id, text: target.value });
  };

  #change = (event: Event): void => {
    const target = this.#overlay.at(event.target);
    if (target?.control.role === "slider")
      this.#send({ kind: "commit", id: target.control.id, text: target.value });
  };

  /** A one-line field would run the cells of a spreadsheet's block together. */
  #paste = (event: ClipboardEvent): void => {
    const target = this.#overlay.at(event.target);
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!target || target.control.readOnly) return;
    const field = target.element;
    // A tab or a line end before the first number is an empty cell, and counts.
    if (target.control.inGrid && /[\t\r\n]/.test(text.trimEnd())) {
      event.preventDefault();
      this.#commit(target, text.normalize("NFC"));
    } else if (field instanceof HTMLInputElement && text.trim().split("\n").length > 2) {
      // The field would run the lines of a column together, and hide its empty cells.
      event.preventDefault();
      const { value, selectionStart, selectionEnd } = field;
      const whole = value.slice(0, selectionStart ?? 0) + text + value.slice(selectionEnd ?? value.length);
      this.#commit(target, whole.normalize("NFC"));
    }
  };

  #focusIn = (event: FocusEvent): void => {
    const target = this.#overlay.at(event.target);
    // As in a spreadsheet, typing replaces the cell.
    if (target?.control.inGrid && !target.edited) (target.element as HTMLInputElement).select();
    this.#send({ kind: "focus", id: target?.control.id ?? "" });
  };

  #focusOut = (event: FocusEvent): void => {
    const target = this.#overlay.at(event.target);
    // When only the window has lost the focus, the user will come back to finish.
    if (this.#overlay.activeElement === event.target) return;
    if (target?.edited && !this.#overlay.updating) this.#commit(target, target.value);
    if (!this.#overlay.at(event.relatedTarget)) this.#send({ kind: "focus", id: "" });
  };
}
