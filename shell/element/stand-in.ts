import {
  type Control,
  isContainer,
  isField,
  isScroller,
  overflowsX,
  overflowsY,
  type Rect,
} from "./controls.ts";
import { create, px, setAttribute } from "./dom.ts";

function elementFor({ role, wraps }: Control): HTMLElement {
  const typed = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false" };
  switch (role) {
    case "button":
    case "toggle":
    case "menu-button":
      return create("button", { type: "button" });
    case "menu-item":
      return create("button", { type: "button", role: "menuitem", tabindex: "-1" });
    case "slider":
      return create("input", { type: "range", class: "slider" });
    case "field":
      return wraps
        ? create("textarea", { class: "field wraps", ...typed })
        : create("input", { type: "text", class: "field", ...typed });
    case "text-area":
      return create("textarea", { class: "text-area", wrap: "off", ...typed });
    case "pane":
      return create("div", { role: "group", class: "scroller" });
    case "surface":
      return create("div", { role: "group", class: "surface", tabindex: "-1" });
    case "menu":
      return create("div", { role: "menu", class: "scroller modal" });
    case "dialog":
      return create("div", { role: "dialog", "aria-modal": "true", class: "scroller modal" });
  }
}

/** Whether two records differ in nothing but their place, which is all that changes while a graph is panned. */
function sameState(a: Control, b: Control): boolean {
  return (
    a.label === b.label &&
    a.selected === b.selected &&
    a.disabled === b.disabled &&
    a.draggable === b.draggable &&
    !isScroller(a) &&
    !isField(a) &&
    a.role !== "slider"
  );
}

/** The DOM element that stands for one control. In a `plain` widget there is no picture, and it shows itself. */
export class StandIn {
  readonly element: HTMLElement;
  /** What goes into the container: the element, or a visible label around it. */
  readonly box: HTMLElement;
  /** What makes a pane as large as its content. */
  readonly extent: HTMLElement | undefined;
  control: Control;
  /** A field holds text that was typed and not yet committed, which the app must not overwrite. */
  edited = false;
  /** The scroll offsets that the app and the element last agreed on. */
  scrolled = { x: 0, y: 0 };
  readonly #caption: Text | undefined;
  #place: Rect | undefined;

  constructor(control: Control, plain: boolean) {
    this.control = control;
    this.element = this.box = elementFor(control);
    this.element.dataset["id"] = control.id;
    if (isScroller(control)) this.extent = this.element.appendChild(create("div", { class: "extent" }));
    if (plain && !isContainer(control)) {
      this.#caption = new Text();
      if (this.element instanceof HTMLButtonElement) {
        this.element.append(this.#caption);
      } else {
        this.box = create("label");
        this.box.append(this.#caption, this.element);
      }
    }
    this.#describe();
  }

  get value(): string {
    const typed = (this.element as HTMLInputElement).value.normalize("NFC");
    return this.control.wraps ? typed.replaceAll("\n", " ") : typed;
  }

  update(control: Control): void {
    const same = sameState(this.control, control);
    this.control = control;
    if (!same) this.#describe();
  }

  /** Lays the element over its control, inside `container`. */
  place(container: Control | undefined): void {
    const { width, height } = this.control;
    const x = this.control.x + (container ? container.scrollX - container.x : 0);
    const y = this.control.y + (container ? container.scrollY - container.y : 0);
    const { style } = this.element;
    if (x !== this.#place?.x) style.left = px(x);
    if (y !== this.#place?.y) style.top = px(y);
    if (width !== this.#place?.width) style.width = px(width);
    if (height !== this.#place?.height) style.height = px(height);
    this.#place = { x, y, width, height };
  }

  /** Follows the app where it has scrolled a pane itself. Echoing the user's own scrolling would stop its glide. */
  followScroll(): void {
    const { scrollX: x, scrollY: y } = this.control;
    if (Math.abs(x - this.scrolled.x) < 1 && Math.abs(y - this.scrolled.y) < 1) return;
    this.scrolled = { x, y };
    this.element.scrollTo(x, y);
  }

  /** A field's text lies above the picture, so the part under a menu or a dialog has to be cut away. */
  cover(modal: Control | undefined): void {
    this.element.classList.toggle("dimmed", modal?.role === "dialog");
    if (!modal) {
      this.element.style.clipPath = "";
      return;
    }
    const [left, top] = [modal.x - this.control.x, modal.y - this.control.y];
    const [right, bottom] = [left + modal.width, top + modal.height];
    const corner = (x: number, y: number) => `${px(x)} ${px(y)}`;
    const hole = [
      corner(left, top),
      corner(right, top),
      corner(right, bottom),
      corner(left, bottom),
      corner(left, top),
    ];
    this.element.style.clipPath = `polygon(evenodd, 0 0, 100% 0, 100% 100%, 0 100%, 0 0, ${hole.join()})`;
  }

  /** Shows the app's value again, unless the user is in the middle of changing it. */
  showValue(): void {
    const field = this.element as HTMLInputElement;
    const { value } = this.control;
    // An <input> would drop a line end, and join the words on either side.
    const shown = field instanceof HTMLInputElement ? value.replaceAll(/\r?\n/g, " ") : value;
    if (!this.edited && field.value !== shown) field.value = shown;
  }

  #describe(): void {
    const { element, control } = this;
    if (this.#caption) this.#caption.data = control.label;
    else setAttribute(element, "aria-label", control.label || null);
    // Not `disabled`, which would drop the focus when Next reaches the last step.
    setAttribute(element, "aria-disabled", control.disabled ? "true" : null);
    element.classList.toggle("draggable", control.draggable);
    if (control.role === "toggle") setAttribute(element, "aria-pressed", String(control.selected));
    else if (control.role === "menu-button") this.#describeMenuButton();
    else if (control.role === "slider") this.#describeSlider();
    else if (isField(control)) this.#describeField();
    else if (this.extent) this.#describeScroller(this.extent);
    else setAttribute(element, "aria-current", control.selected ? "true" : null);
  }

  #describeMenuButton(): void {
    setAttribute(this.element, "aria-haspopup", "true");
    setAttribute(this.element, "aria-expanded", String(this.control.selected));
  }

  #describeSlider(): void {
    const { low, high, step, number, value, disabled } = this.control;
    const slider = this.element as HTMLInputElement;
    setAttribute(slider, "min", String(low));
    setAttribute(slider, "max", String(high));
    setAttribute(slider, "step", step > 0 ? String(step) : "any");
    setAttribute(slider, "aria-valuetext", value || null);
    slider.disabled = disabled;
    if (slider.valueAsNumber !== number) slider.value = String(number);
  }

  #describeField(): void {
    const { readOnly, disabled, alignRight, inGrid, fontSize } = this.control;
    this.element.toggleAttribute("readonly", readOnly || disabled);
    this.element.classList.toggle("right", alignRight);
    this.element.classList.toggle("cell", inGrid);
    this.element.style.fontSize = fontSize > 0 ? px(fontSize) : "";
    this.showValue();
  }

  #describeScroller(extent: HTMLElement): void {
    const { element, control } = this;
    const [wide, tall] = [overflowsX(control), overflowsY(control)];
    element.classList.toggle("wide", wide);
    element.classList.toggle("tall", tall);
    extent.style.width = px(wide ? control.contentWidth : 1);
    extent.style.height = px(tall ? control.contentHeight : 1);
    // A pane that scrolls is a tab stop, so that the keyboard can scroll it.
    setAttribute(element, "tabindex", wide || tall ? "0" : "-1");
  }
}
