import type { Params } from "./bindings.ts";

/** Attributes that any element may have, and that say nothing about the question. */
const GLOBAL =
  /^(id|class|style|title|role|slot|part|dir|hidden|inert|tabindex|markdown|translate|aria-.*|data-(?!(src|table)$).*|_.*)$/;

/** The text as it was typed, also where a Markdown processor or an editor has made paragraphs and breaks of it. */
function typedText(element: Element): string {
  let text = "";
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node instanceof Text) text += node.data;
    else if (/^(BR|P|DIV|PRE)$/.test(node.nodeName) && !/\n[ \t]*$/.test(text.slice(-200))) text += "\n";
  }
  return text;
}

/** Without the blank lines around it and the page's indentation, so that an error's line and column are as seen. */
function dedent(text: string): string {
  const lines = text.replaceAll("\u00a0", " ").trimEnd().split("\n");
  const first = lines.findIndex((line) => line.trim() !== "");
  if (first < 0) return "";
  const indent = lines.reduce(
    (least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least),
    Infinity,
  );
  return lines
    .slice(first)
    .map((line) => line.slice(indent))
    .join("\n");
}

/** The language of the nearest ancestor that states one, looking out of shadow roots too. */
function inheritedLanguage(element: Element): string {
  const root = element.getRootNode();
  const stated = element.closest("[lang]")?.getAttribute("lang");
  return stated ?? (root instanceof ShadowRoot ? inheritedLanguage(root.host) : "en");
}

/** What the page asks of the widget. `defaults` stand in for attributes that are absent. */
export function readAttributes(element: Element, defaults: Params): Params {
  const lang = element.hasAttribute("full") ? navigator.language : inheritedLanguage(element);
  const attributes: Params = { lang, ...defaults };
  for (const { name, value } of element.attributes) {
    const isHandler = name.startsWith("on") && name in element;
    if (!GLOBAL.test(name) && !isHandler) attributes[name] = value.normalize("NFC");
  }
  const model = dedent(typedText(element));
  if (model) attributes["model"] = model.normalize("NFC");
  return attributes;
}
