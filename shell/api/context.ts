import type { Bindings } from "./bindings.js";
import { BayesballError, type ErrorCode } from "./error.js";

function isRecord(value: unknown): value is object {
  return typeof value === "object" && value !== null && !(Symbol.iterator in value);
}

/** One instance of the module, and the checks that keep a wrong argument from reaching it. */
export class Context {
  constructor(
    readonly bindings: Bindings,
    readonly lang: string,
  ) {}

  /** One of the catalogue's sentences. */
  say(key: string, ...words: string[]): string {
    return this.bindings.apiMessage({ key, arguments: words }, this.lang);
  }

  error(code: ErrorCode, key: string, ...words: string[]): BayesballError {
    return new BayesballError(code, this.say(key, ...words));
  }

  expected(argument: string, form: string, code: ErrorCode = "invalid-question"): BayesballError {
    return this.error(code, "api.expected", argument, form);
  }

  /** Refuses what does not hold its values under names, as an object does. */
  record<T extends object>(value: T, argument: string, form: string): T {
    if (!isRecord(value)) throw this.expected(argument, form);
    return value;
  }

  /** Refuses any option of `call` but the `known` ones. One that is null or undefined is absent. */
  options<T extends object>(
    value: T,
    argument: string,
    call: string,
    known: readonly (keyof T & string)[],
  ): T {
    if (!isRecord(value)) throw this.expected(argument, `{ ${known.join(", ")} }`);
    for (const name in value) {
      if (known.includes(name) || value[name] == null) continue;
      const nearest = this.bindings.apiNearestName(name, known);
      const key = nearest ? "api.misnamed-option" : "api.unknown-option";
      throw this.error("invalid-question", key, name, call, known.join(", "), nearest);
    }
    return value;
  }

  /** Refuses options after the last argument of `call`, but not the index and array that `map` passes. */
  nothingMore(call: string, more: readonly unknown[]): void {
    for (const value of more) {
      const name = isRecord(value) ? Object.keys(value).at(0) : undefined;
      if (name !== undefined) throw this.error("invalid-question", "api.misplaced-option", name, call);
    }
  }

  text(value: unknown, argument: string): string {
    if (typeof value !== "string") throw this.expected(argument, "string");
    return value.normalize();
  }

  flag(value: unknown, argument: string): boolean {
    if (typeof value !== "boolean") throw this.expected(argument, "true | false");
    return value;
  }

  integer(value: unknown, argument: string, least: number, most = 2 ** 31 - 1): number {
    if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) return value;
    throw this.expected(argument, `${least}, ${least + 1}, …${most < Infinity ? `, ${most}` : ""}`);
  }

  oneOf<T extends string>(value: unknown, argument: string, choices: readonly T[]): T {
    if (choices.includes(value as T)) return value as T;
    throw this.expected(argument, choices.map((choice) => `"${choice}"`).join(" | "));
  }

  language(lang: unknown): string {
    return this.text(lang ?? this.lang, "lang");
  }
}
