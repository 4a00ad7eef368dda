import type { App, Markup } from "./bindings.ts";
import { create } from "./dom.ts";

const HTML = "http://www.w3.org/1999/xhtml";
const NAMESPACES: Record<string, string> = {
  math: "http://www.w3.org/1998/Math/MathML",
  svg: "http://www.w3.org/2000/svg",
};

/** How long the text version may lag, in milliseconds: a drag or a slider changes the scene with every frame. */
const LAG = 150;

function build(markup: Markup, inherited: string): Node {
  if (typeof markup === "string") return new Text(markup);
  const namespace = NAMESPACES[markup.tag] ?? inherited;
  const children = markup.children.map((child) => build(child, namespace));
  const node = markup.tag ? document.createElementNS(namespace, markup.tag) : new DocumentFragment();
  if (node instanceof Element) {
    for (const [name, value] of Object.entries(markup.attributes)) node.setAttribute(name, value);
  }
  for (const child of children) node.append(child);
  return node;
}

/** The scene in words, for assistive technology, and for everyone where there is no WebGL. */
export class TextVersion {
  readonly sentence = create("p", { class: "spoken sentence", role: "status", "aria-live": "polite" });
  readonly scene = create("div", { class: "spoken scene" });
  #version: number | undefined;
  #timer: number | undefined;

  update(app: App, visible: boolean): void {
    const version = app.sceneVersion();
    if (version === this.#version) return;
    const first = this.#version === undefined;
    this.#version = version;
    const sentence = app.announcement();
    if (sentence !== this.sentence.textContent) this.sentence.textContent = sentence;
    window.clearTimeout(this.#timer);
    this.scene.setAttribute("aria-busy", "true");
    const rebuild = () => {
      this.scene.replaceChildren(build(app.textVersion(), HTML));
      this.scene.removeAttribute("aria-busy");
    };
    if (first || visible) rebuild();
    else this.#timer = window.setTimeout(rebuild, LAG);
  }
}
