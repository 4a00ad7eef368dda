import type { Bindings } from "./bindings.js";
import { BayesballError, type ErrorCode } from "./error.js";

/** One instance of the module, and the checks that keep a wrong argument from reaching it. */
export class Context {
  constructor(
    readonly bindings: Bindings,
    readonly lang: string,
  ) {}

  /** An error whose sentence is in the catalogue. */
  error(code: ErrorCode, key: string, ...words: string[]): BayesballError {
    return new BayesballError(code, this.bindings.apiMessage({ key, arguments: words }, this.lang));
  }

  expected(argument: string, form: string, code: ErrorCode = "invalid-question"): BayesballError {
    return this.error(code, "api.expected", argument, form);
  }

  /** Refuses what is no set of named options. */
  options<T extends object>(value: T, argument: string, form: string): T {
    if (typeof value !== "object" || value === null || Array.isArray(value))
      throw this.expected(argument, form);
    return value;
  }

  text(value: unknown, argument: string): string {
    if (typeof value !== "string") throw this.expected(argument, "string");
    return value.normalize();
  }

  integer(value: unknown, argument: string, least: number, most = 2 ** 31 - 1): number {
    if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) return value;
    throw this.expected(argument, `${least}, ${least + 1}, …, ${most}`);
  }

  oneOf<T extends string>(value: unknown, argument: string, choices: readonly T[]): T {
    if (choices.includes(value as T)) return value as T;
    throw this.expected(argument, choices.map((choice) => `"${choice}"`).join(" | "));
  }

  language(lang: unknown): string {
    return this.text(lang ?? this.lang, "lang");
  }
}
