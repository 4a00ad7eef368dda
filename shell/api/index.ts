import { instantiate } from "../instance.js";
import { compileModule } from "../module.js";
import type { Bindings } from "./bindings.js";
import { Context } from "./context.js";
import { Data } from "./data.js";
import { BayesballError } from "./error.js";
import { learn } from "./learning.js";
import { gradeFiles, roster } from "./marks.js";
import { Network } from "./network.js";
import { exercise, grade, solution } from "./practice.js";
import { readExample, readSource } from "./reading.js";
import type { Bayesball, Language } from "./types.js";
import { describeViews, impliedView } from "./views.js";
import { worksheet } from "./worksheet.js";

export { BayesballError, type ErrorCode } from "./error.js";
export type * from "./types.js";

const contexts = new WeakMap<Bayesball, Context>();

/** @internal For the command: one of the catalogue's sentences for it, in the instance's language. */
export function commandText(bayesball: Bayesball, id: string, ...words: string[]): string {
  return contexts.get(bayesball)?.say(`command.${id}`, ...words) ?? "";
}

/** Starts an instance with its own memory. `lang` is the language of its errors, and its default for the rest. */
export async function load(settings: { lang?: Language } = {}): Promise<Bayesball> {
  let noMemory = "";
  const bindings = await instantiate<Bindings>(
    () => new BayesballError("too-large", noMemory),
    await compileModule(),
  );
  const english = new Context(bindings, "en");
  const { lang } = english.record(settings, "options", "{ lang }");
  const context = new Context(bindings, english.language(lang));
  context.options(settings, "options", "load", ["lang"]);
  noMemory = context.error("too-large", "api.out-of-memory").message;
  const bayesball: Bayesball = {
    ...bindings.apiContents(),
    exerciseKinds: bindings.apiExerciseKinds(),
    parse(source, options = {}, ...more) {
      const { fileName } = context.options(options, "options", "parse", ["fileName"]);
      context.nothingMore("parse", more);
      return new Network(context, ...readSource(context, source, fileName));
    },
    example(id, ...more) {
      context.nothingMore("example", more);
      return new Network(context, ...readExample(context, id));
    },
    parseData(source, options = {}, ...more) {
      context.nothingMore("parseData", more);
      return new Data(context, source, options);
    },
    learn(data, options = {}, ...more) {
      context.nothingMore("learn", more);
      return learn(context, data, options, (...made) => new Network(context, ...made));
    },
    describeViews(...more) {
      context.nothingMore("describeViews", more);
      return describeViews(context);
    },
    impliedView(keys, ...more) {
      context.nothingMore("impliedView", more);
      return impliedView(context, keys);
    },
    exercise(options, ...more) {
      context.nothingMore("exercise", more);
      return exercise(context, options);
    },
    grade(task, answer, ...more) {
      context.nothingMore("grade", more);
      return grade(context, task, answer);
    },
    solution(task, ...more) {
      context.nothingMore("solution", more);
      return solution(context, task);
    },
    worksheet(options = {}, ...more) {
      context.nothingMore("worksheet", more);
      return worksheet(context, options);
    },
    roster(source, options = {}, ...more) {
      context.nothingMore("roster", more);
      return roster(context, source, options);
    },
    gradeFiles(options, ...more) {
      context.nothingMore("gradeFiles", more);
      return gradeFiles(context, options);
    },
  };
  contexts.set(bayesball, context);
  return bayesball;
}
