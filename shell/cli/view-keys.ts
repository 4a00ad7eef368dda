// The options that the views declare.
import type { ViewDescription, ViewKey } from "../api/index.js";
import type { Invocation } from "./invocation.js";

const placeholders = {
  text: "TEXT",
  number: "NUMBER",
  nodes: "NAMES",
  groups: "NAMES",
  findings: "FINDINGS",
  weights: "WEIGHTS",
};

const usageOf = ({ name, type, choices }: ViewKey) =>
  `--${name} ${type === "choice" ? choices.join("|") : placeholders[type]}`;

const LINE_WIDTH = 80;

function wrapped(items: string[]): string[] {
  const lines = [""];
  for (const item of items) {
    if (lines[lines.length - 1].length + item.length > LINE_WIDTH) lines.push("");
    lines[lines.length - 1] += `${item}  `;
  }
  return lines;
}

/** Each key of any view, once. */
export function allKeys(views: ViewDescription[]): ViewKey[] {
  return [...new Map(views.flatMap(({ keys }) => keys.map((key) => [key.name, key]))).values()];
}

/** The keys that the command line sets. A list may come in parts; of anything else, the last counts. */
export function flaggedKeys(invocation: Invocation, views: ViewDescription[]): Record<string, string> {
  const question: Record<string, string> = {};
  for (const { name, type } of allKeys(views)) {
    const value = ["nodes", "groups", "findings", "weights"].includes(type)
      ? invocation.list(name)
      : invocation.text(name);
    if (value !== undefined) question[name] = value;
  }
  return question;
}

/** Rows for the help: the keys that come with an explanation. */
export function keyRows(views: ViewDescription[]): string[][] {
  return allKeys(views)
    .filter(({ meaning }) => meaning)
    .map((key) => [usageOf(key), key.meaning]);
}

/** Rows for the help: under each chapter, its views with their keys, except those that every view has. */
export function viewRows(views: ViewDescription[]): string[][] {
  const rank = ({ chapterNumber }: ViewDescription) => chapterNumber || views.length;
  const inOrder = [...views].sort((a, b) => rank(a) - rank(b));
  const isOwn = (key: ViewKey) => !views.every(({ keys }) => keys.some(({ name }) => name === key.name));
  return inOrder.flatMap(({ id, chapter, keys }, i) => [
    ...(chapter === inOrder[i - 1]?.chapter ? [] : [[`${chapter || "All chapters"}:`, ""]]),
    ...wrapped(keys.filter(isOwn).map(usageOf)).map((line, row) => [row === 0 ? `  ${id}` : "", line]),
  ]);
}
