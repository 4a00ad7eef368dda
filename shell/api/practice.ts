import { type ApiModel, type Params, unwrap } from "./bindings.js";
import type { Context } from "./context.js";
import type { ApiExercise, Posed, RawAnswer, RawQuestion } from "./exercise-bindings.js";
import { questionKeys } from "./exercise-question.js";
import { NameTable, pairsOf } from "./names.js";
import { readSource } from "./reading.js";
import type { Answer, ExerciseOptions, Grade, Task, WorksheetOptions } from "./types.js";

/** In the order of `AnswerForm` in core/practice/kit/exercise.h. */
const forms = [
  "yes-no",
  "nodes",
  "nodes-or-none",
  "sequence",
  "factors",
  "edges",
  "number",
  "elimination",
  "statement",
  "table",
  "choice",
  "states",
] as const;

const exerciseOptions = [
  "kind",
  "seed",
  "level",
  "generator",
  "lang",
  "source",
  "question",
  "wording",
  "tolerance",
] as const;
const taskFields = [...exerciseOptions, "model", "prompt", "own", "rows", "options"] as const;

/** The keys that an exercise and a worksheet share. */
export function recipeKeys(context: Context, options: WorksheetOptions): Params {
  const { seed, lang } = options;
  const keys: Params = { lang: context.language(lang) };
  if (typeof seed === "number") keys.seed = String(seed);
  else keys.seed = context.text(seed ?? "1", "seed");
  for (const key of ["level", "generator", "count", "variants"] as const) {
    if (options[key] != null) keys[key] = String(context.integer(options[key], key, key === "level" ? 0 : 1));
  }
  return keys;
}

export function withModel<T>(context: Context, source: unknown, use: (model: ApiModel | null) => T): T {
  const model = source == null ? null : readSource(context, source)[0];
  try {
    return use(model);
  } finally {
    model?.delete();
  }
}

/** Options with only a `prompt` are no task: their question must not be taken for a generated one. */
function isTask(options: ExerciseOptions): boolean {
  return "prompt" in options && ("model" in options || "seed" in options);
}

/** The question of a generated task follows from its seed, and is only there to be read. */
function isOwn(options: ExerciseOptions): boolean {
  return isTask(options) || "model" in options ? (options as Task).own === true : options.question != null;
}

/** An exercise is a function of its options, so grading a task makes it again. */
function withExercise<T>(
  context: Context,
  options: ExerciseOptions,
  use: (exercise: ApiExercise, posed: Posed, names: NameTable) => T,
): T {
  const { kind, source, wording, tolerance } = options;
  const keys: Params = { ...recipeKeys(context, options), kind: context.text(kind, "kind") };
  if (wording != null) keys.wording = context.text(wording, "wording");
  if (tolerance != null)
    keys.tolerance = typeof tolerance === "number" ? String(tolerance) : context.text(tolerance, "tolerance");
  const question = isOwn(options) ? questionKeys(context, options.question) : null;
  const exercise = new context.bindings.ApiExercise();
  try {
    const posed = withModel(context, source, (model) => unwrap(exercise.pose(keys, model, question)));
    return use(exercise, posed, new NameTable(context, posed.variables));
  } finally {
    exercise.delete();
  }
}

function questionPart(question: RawQuestion, key: keyof RawQuestion, names: NameTable): unknown {
  if (key === "node") return names.variables[question.node].name;
  if (key === "event" || key === "evidence" || key === "do") return names.evidence(question[key]);
  if (key === "edges") return pairsOf(names.names(question.edges));
  if (key === "counts")
    return question.counts.map(({ states, count }) => ({ states: names.evidence(states), count }));
  if (key === "joint" || key === "value" || key === "prior" || key === "stage") return question[key];
  return names.names(question[key]);
}

export function exercise(context: Context, options: ExerciseOptions): Task {
  // A whole task, perhaps with another language or seed, is also a recipe for one.
  const whole = isTask(context.record(options, "options", "{ kind, seed, … }"));
  context.options(options as Task, "options", "exercise", whole ? taskFields : exerciseOptions);
  const own = isOwn(options);
  return withExercise(context, options, (_, posed, names) => ({
    kind: options.kind,
    level: posed.level,
    seed: posed.seed,
    generator: posed.generator,
    lang: context.language(options.lang),
    ...(options.source != null && { source: options.source }),
    model: posed.model,
    question: {
      ...Object.fromEntries(posed.questionKeys.map((key) => [key, questionPart(posed.question, key, names)])),
      // The graph that a filter is asked about is not in its source.
      ...(own && options.question?.edges && { edges: pairsOf(names.names(posed.question.edges)) }),
    },
    prompt: posed.prompt,
    ...(own && { own }),
    ...(options.wording != null && { wording: options.wording }),
    ...(options.tolerance != null && { tolerance: options.tolerance }),
    ...(posed.rows.length > 0 && { rows: posed.rows }),
    ...(posed.options.length > 0 && { options: posed.options }),
  }));
}

function readAnswer(
  context: Context,
  { form, rows, columns, options, question }: Posed,
  names: NameTable,
  answer: unknown,
): Partial<RawAnswer> {
  const number = (value: unknown, argument: string) => {
    if (typeof value !== "number" && typeof value !== "string")
      throw context.expected(argument, "number | string");
    return String(value);
  };
  const groups = (shape: string, fits: (length: number) => boolean) => {
    if (!Array.isArray(answer) || !answer.every((group) => Array.isArray(group) && fits(group.length))) {
      throw context.expected("answer", shape);
    }
    return { groups: answer.map((group, i) => names.sequence(group, `answer[${i}]`)) };
  };
  switch (forms[form]) {
    case "yes-no":
      if (typeof answer !== "boolean") throw context.expected("answer", "true | false");
      return { yes: answer };
    case "nodes-or-none":
      return answer === null ? { none: true } : { nodes: names.nodes(answer, "answer") };
    case "nodes":
      return { nodes: names.nodes(answer, "answer") };
    case "sequence":
      return { nodes: names.sequence(answer, "answer") };
    case "factors":
      return groups("[[variable, ...conditions], …]", (length) => length > 0);
    case "edges":
      return groups("[[parent, child], …]", (length) => length === 2);
    case "number":
      return { number: number(answer, "answer") };
    case "elimination": {
      const parts = context.options(answer as Record<string, unknown>, "answer", "grade", [
        "factors",
        "scope",
        "cell",
      ]);
      return {
        factors: names.nodes(parts.factors, "factors"),
        nodes: names.nodes(parts.scope, "scope"),
        number: number(parts.cell, "cell"),
      };
    }
    case "table": {
      const lengths = Array.isArray(answer) ? answer.map((row) => (Array.isArray(row) ? row.length : 0)) : [];
      if (lengths.length !== rows.length || lengths.some((length) => length !== columns)) {
        throw context.expected("answer", `[[cell × ${columns}] × ${rows.length}]`);
      }
      return { cells: (answer as unknown[]).flat().map((cell) => number(cell ?? "", "answer")) };
    }
    case "statement": {
      const parts = context.options(answer as Record<string, unknown>, "answer", "grade", [
        "independent",
        "given",
      ]);
      return {
        nodes: names.nodes(parts.independent, "independent"),
        factors: names.nodes(parts.given ?? [], "given"),
      };
    }
    case "choice":
      if (typeof answer !== "number" || !(answer in options))
        throw context.expected("answer", [...options.keys()].join(" | "));
      return { choice: answer };
    case "states": {
      const findings = names.findings(answer, "answer");
      const cells = Array.from(question.targets, () => "");
      for (let i = 0; i < findings.length; i += 2) {
        const place = question.targets.indexOf(findings[i]);
        if (place < 0) throw context.expected("answer", `{ ${names.names(question.targets).join(", ")} }`);
        cells[place] = String(findings[i + 1]);
      }
      return { cells };
    }
  }
}

export function grade(context: Context, task: Task, answer: Answer): Grade {
  context.options(task, "task", "grade", taskFields);
  return withExercise(context, task, (exercise, posed, names) => {
    const blank: RawAnswer = {
      yes: false,
      none: false,
      nodes: [],
      factors: [],
      groups: [],
      number: "",
      cells: [],
      choice: -1,
    };
    const given = { ...blank, ...readAnswer(context, posed, names, answer) };
    return unwrap(exercise.grade(given, context.language(task.lang)));
  });
}

export function solution(context: Context, task: Task): Answer {
  context.options(task, "task", "solution", taskFields);
  return withExercise(context, task, (exercise, { form, rows, columns, question }, names) => {
    const key = exercise.key();
    switch (forms[form]) {
      case "yes-no":
        return key.yes;
      case "nodes":
      case "nodes-or-none":
      case "sequence":
        return key.none ? null : names.names(key.nodes);
      case "factors":
      case "edges":
        return key.groups.map((group) => names.names(group));
      case "number":
        return key.number;
      case "elimination":
        return { factors: names.names(key.factors), scope: names.names(key.nodes), cell: key.number };
      case "table":
        return rows.map((_, row) => key.cells.slice(row * columns, (row + 1) * columns));
      case "statement":
        return { independent: names.names(key.nodes), given: names.names(key.factors) };
      case "choice":
        return key.choice;
      case "states":
        return names.evidence(question.targets.flatMap((node, i) => [node, Number(key.cells[i])]));
    }
  });
}
