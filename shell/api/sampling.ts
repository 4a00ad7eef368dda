// A network's estimates and samples. web/bindings/api_sampling.cpp is the other half.
import type { Asking } from "./asking.js";
import { type ApiModel, type Result, unwrap } from "./bindings.js";
import type { Context } from "./context.js";
import { weighedOptions } from "./inference.js";
import type * as api from "./types.js";

interface RawEstimate {
  /** P(e), ln P(e), the likelihoods' ln scale, the effective samples and the kept ones. */
  numbers: Float64Array;
  marginals: Float64Array;
  errors: Float64Array;
  stuck: number[];
  slow: number[];
  whyStuck?: string;
}

export interface SamplingBindings {
  apiEstimate(model: ApiModel, method: number, samples: number, seed: number): Result<RawEstimate>;
  apiSample(model: ApiModel, count: number, seed: number): Result<Uint8Array>;
}

/** In the order of `SamplingMethod`, from 1. */
const methods = ["rejection", "likelihood-weighting", "gibbs"] as const;
const estimateOptions = [...weighedOptions, "method", "samples", "seed"] as const;

export const seedOf = (context: Context, seed: unknown) => context.integer(seed ?? 1, "seed", 0, 2 ** 32 - 1);

export function estimate(asking: Asking, question: api.EstimateQuestion): api.Estimate | api.ChainEstimate {
  const { context, model, names } = asking;
  context.options(question, "question", "estimate", estimateOptions);
  const method = context.oneOf(question.method ?? "likelihood-weighting", "method", methods);
  const samples = context.integer(question.samples ?? 10_000, "samples", 1);
  const seed = seedOf(context, question.seed);
  const targets = asking.request(question);
  const raw = unwrap(context.bindings.apiEstimate(model, methods.indexOf(method) + 1, samples, seed));
  const [probability, logProbability, logScale, effectiveSamples, kept] = raw.numbers;
  const common = {
    marginals: names.marginals(targets, raw.marginals),
    errors: names.marginals(targets, raw.errors),
    samples,
    effectiveSamples,
  };
  if (method !== "gibbs") {
    return {
      evidenceProbability: logScale === 0 ? probability : Math.exp(logProbability + logScale),
      logEvidenceProbability: logProbability + logScale,
      ...common,
      kept,
    };
  }
  const slow = names.names(raw.slow);
  const warnings = raw.whyStuck === undefined ? [] : [raw.whyStuck];
  if (slow.length > 0) warnings.push(context.say("api.slow-chain", slow.join(", ")));
  return { ...common, stuck: names.names(raw.stuck), warnings };
}

export function sample(asking: Asking, question: api.SampleQuestion): string {
  const { context, model, names } = asking;
  context.options(question, "question", "sample", ["count", "seed", "do", "targets"]);
  // The module knows how many rows are too many for this model, and says so.
  const count = context.integer(question.count ?? 1000, "count", 1, Infinity);
  const seed = seedOf(context, question.seed);
  const observable = names.listed.filter((node) => !names.variables[node].latent);
  if (asking.request(question, observable).length === 0)
    throw context.error("invalid-question", "api.no-columns");
  return new TextDecoder().decode(unwrap(context.bindings.apiSample(model, count, seed)));
}
