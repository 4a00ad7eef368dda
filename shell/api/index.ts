import { instantiate } from "../module.js";
import type { Bindings } from "./bindings.js";
import { Context } from "./context.js";
import { Network } from "./network.js";
import { exercise, grade, solution, worksheet } from "./practice.js";
import { readExample, readSource } from "./reading.js";
import type { Bayesball, Language } from "./types.js";

export { BayesballError, type ErrorCode } from "./error.js";
export type * from "./types.js";

/** Starts an instance with its own memory. `lang` is the language of its errors, and its default for the rest. */
export async function load({ lang = "en" }: { lang?: Language } = {}): Promise<Bayesball> {
  const bindings = await instantiate<Bindings>();
  const context = new Context(bindings, new Context(bindings, "en").language(lang));
  return {
    ...bindings.apiContents(),
    exerciseKinds: bindings.apiExerciseKinds(),
    parse(source, options = {}) {
      const { fileName } = context.options(options, "options", "{ fileName }");
      return new Network(context, ...readSource(context, source, fileName));
    },
    example: (id) => new Network(context, ...readExample(context, id)),
    exercise: (options) => exercise(context, options),
    grade: (task, answer) => grade(context, task, answer),
    solution: (task) => solution(context, task),
    worksheet: (options = {}) => worksheet(context, options),
  };
}
