// Fitting, scoring and finding a graph. web/bindings/api_learning.cpp is the other half.
import type { Asking } from "./asking.js";
import { type ApiModel, type Description, type RawVariable, type Result, unwrap } from "./bindings.js";
import type { Context } from "./context.js";
import { type ApiData, Data } from "./data.js";
import { pairsOf } from "./names.js";
import { makeModel } from "./reading.js";
import { seedOf } from "./sampling.js";
import type * as api from "./types.js";

/** `emptyRows` has the rows without data of each node's table. */
type RawFit = Description & { logLikelihood: number; iterations: number; emptyRows: number[][] };
type RawLearned = Description & { arrows: number[]; lines: number[] };

export interface LearningBindings {
  ApiData: new () => ApiData;
  apiFit(
    fitted: ApiModel,
    model: ApiModel,
    data: ApiData,
    prior: number,
    seed: number,
    iterations: number,
  ): Result<RawFit>;
  apiScore(
    model: ApiModel,
    data: ApiData,
    kind: number,
    prior: number,
    completeOnly: boolean,
  ): Result<number>;
  apiLearn(learned: ApiModel, data: ApiData, method: number, level: number): Result<RawLearned>;
}

type MakeNetwork = (model: ApiModel, description: Description) => api.Network;

/** In the orders of `ScoreKind` and `LearnMethod`. */
const scores = ["log-likelihood", "bic", "bdeu"] as const;
const methods = ["hill-climbing", "pc", "chow-liu"] as const;

/** The module refuses one that is out of range, and says why. */
function numberOf(context: Context, value: unknown, argument: string): number {
  if (typeof value !== "number") throw context.expected(argument, "number");
  return value;
}

/** The parents' states in a row of a table, in which the last parent varies fastest. */
function parentsInRow(variables: RawVariable[], node: number, row: number): Record<string, string> {
  const given: [string, string][] = [];
  for (const parent of [...variables[node].parents].reverse()) {
    const { name, states } = variables[parent];
    given.unshift([name, states[row % states.length]]);
    row = Math.floor(row / states.length);
  }
  return Object.fromEntries(given);
}

export function fit(
  { context, model }: Asking,
  data: api.Data,
  options: api.FitOptions,
  make: MakeNetwork,
): api.FittedNetwork {
  const table = Data.tableOf(context, data);
  context.options(options, "options", "fit", ["prior", "seed", "iterations"]);
  const prior = numberOf(context, options.prior ?? 0, "prior");
  const seed = seedOf(context, options.seed);
  const most = context.integer(options.iterations ?? 1000, "iterations", 1, 100_000);
  const [fitted, raw] = makeModel(context, (into) =>
    unwrap(context.bindings.apiFit(into, model, table, prior, seed, most)),
  );
  const { logLikelihood, iterations, emptyRows, variables } = raw;
  let listed: api.FittedNetwork["rowsWithoutData"] | undefined;
  // There may be millions, so they are spelt out only when they are asked for.
  const get = () =>
    (listed ??= emptyRows.flatMap((rows, node) =>
      rows.map((row) => ({ variable: variables[node].name, given: parentsInRow(variables, node, row) })),
    ));
  const network = Object.assign(make(fitted, raw), { logLikelihood, iterations });
  return Object.defineProperty(network, "rowsWithoutData", { get, enumerable: true }) as api.FittedNetwork;
}

export function score({ context, model }: Asking, data: api.Data, options: api.ScoreOptions): number {
  const table = Data.tableOf(context, data);
  context.options(options, "options", "score", ["score", "prior", "completeRows"]);
  const kind = context.oneOf(options.score ?? "bic", "score", scores);
  if (options.prior != null && kind !== "bdeu")
    throw context.error("invalid-question", "api.option-only-with", "prior", 'score: "bdeu"');
  const prior = numberOf(context, options.prior ?? 1, "prior");
  if (!(prior > 0 && prior <= 1e9)) throw context.expected("prior", "0 < prior ≤ 1e9");
  const completeOnly = context.flag(options.completeRows ?? false, "completeRows");
  return unwrap(context.bindings.apiScore(model, table, scores.indexOf(kind), prior, completeOnly));
}

export function learn(
  context: Context,
  data: api.Data,
  options: api.LearnOptions,
  make: MakeNetwork,
): api.Learned {
  const table = Data.tableOf(context, data);
  context.options(options, "options", "learn", ["method", "level"]);
  const method = context.oneOf(options.method ?? "hill-climbing", "method", methods);
  if (options.level != null && method !== "pc")
    throw context.error("invalid-question", "api.option-only-with", "level", 'method: "pc"');
  const level = numberOf(context, options.level ?? 0.05, "level");
  const [model, raw] = makeModel(context, (into) =>
    unwrap(context.bindings.apiLearn(into, table, methods.indexOf(method), level)),
  );
  const named = (ends: number[]) => pairsOf(ends.map((node) => raw.variables[node].name));
  return { network: make(model, raw), arrows: named(raw.arrows), lines: named(raw.lines) };
}
