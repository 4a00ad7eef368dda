// From a question as a task gives it to the notation of core/model/question.h.
import type { Params } from "./bindings.js";
import type { Context } from "./context.js";

/** The core says which keys a kind takes, so a key of any name is passed on. */
export function questionKeys(context: Context, question: unknown): Params {
  const quoted = (name: unknown, argument: string) =>
    `"${context.text(name, argument).replaceAll('"', '""')}"`;
  const list = (value: unknown, argument: string, shape: string, item: (each: unknown) => string) => {
    if (!Array.isArray(value)) throw context.expected(argument, shape);
    return Array.from(value, item).join(", ");
  };
  const findings = (value: unknown, argument: string) =>
    (value instanceof Map
      ? [...(value as Map<unknown, unknown>)]
      : Object.entries(context.record(value as object, argument, "{ name: state }"))
    )
      .map(([name, state]) => `${quoted(name, argument)}=${quoted(String(state), argument)}`)
      .join(", ");
  const written = (key: string, value: unknown): string => {
    const argument = `question.${key}`;
    if (key === "value" || key === "stage") return context.text(value, argument);
    if (key === "prior") return typeof value === "number" ? String(value) : context.text(value, argument);
    if (key === "node" || ((key === "exposure" || key === "outcome") && typeof value === "string"))
      return quoted(value, argument);
    if (key === "joint") return list(value, argument, "number[]", String);
    if (key === "edges") {
      const shape = "[[parent, child], …]";
      return list(value, argument, shape, (edge) => {
        if (!Array.isArray(edge) || edge.length !== 2) throw context.expected(argument, shape);
        return edge.map((name) => quoted(name, argument)).join(" -> ");
      });
    }
    if (key === "event" || key === "evidence" || key === "do") return findings(value, argument);
    if (key === "counts") {
      const shape = "[{ states, count }, …]";
      return list(value, argument, shape, (row) => {
        const { states, count } = context.record(row as Record<string, unknown>, argument, shape);
        if (typeof count !== "number") throw context.expected(argument, shape);
        return `${count} (${findings(states, argument)})`;
      });
    }
    return list(value, argument, "string[]", (name) => quoted(name, argument));
  };
  return Object.fromEntries(
    Object.entries(context.record(question as object, "question", "{ key: value }"))
      .filter(([, value]) => value != null)
      .map(([key, value]) => [key, written(key, value)]),
  );
}
