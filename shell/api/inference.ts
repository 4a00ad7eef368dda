// A network's posteriors, maxima and messages. web/bindings/api_inference.cpp is the other half.
import type { Asking } from "./asking.js";
import { type ApiModel, type Result, unwrap } from "./bindings.js";
import type * as api from "./types.js";

export interface InferenceBindings {
  /** These two write the model's reply. Where they give 0, `apiLastFailure` says why there is none. */
  _apiPosterior(address: number): number;
  _apiMostProbable(address: number): number;
  apiLastFailure(model: ApiModel): Result<never>;
  apiWeigh(model: ApiModel, likelihoods: string, jeffrey: string): void;
  apiJoint(model: ApiModel): Result<Float64Array>;
  apiMessages(
    model: ApiModel,
    mostRounds: number,
    damping: number,
  ): Result<Omit<api.Beliefs, "marginals"> & { marginals: Float64Array }>;
}

export const weighedOptions = ["targets", "evidence", "do", "likelihoods"] as const;
const posteriorOptions = [...weighedOptions, "jeffrey"] as const;

const USUAL_ROUNDS = 200;
const MOST_ROUNDS = 10_000;

function replyOf({ context, model, exchange }: Asking, answered: number): Float64Array {
  if (!answered) unwrap(context.bindings.apiLastFailure(model));
  return exchange.read();
}

export function posterior(
  asking: Asking,
  question: api.PosteriorQuestion,
  undirected: boolean,
): api.Posterior {
  const { context, exchange, names } = asking;
  const targets = asking.request(context.options(question, "question", "posterior", posteriorOptions));
  const reply = replyOf(asking, context.bindings._apiPosterior(exchange.address));
  const result: api.Posterior = {
    evidenceProbability: reply[0],
    logEvidenceProbability: reply[1],
    marginals: names.marginals(targets, reply, 3),
  };
  if (undirected) result.logPartition = reply[2];
  return result;
}

export function joint(asking: Asking, question: api.PosteriorQuestion): api.JointRow[] {
  const { context, model, names } = asking;
  const targets = asking.request(context.options(question, "question", "joint", posteriorOptions));
  return names.rows(targets, unwrap(context.bindings.apiJoint(model)));
}

export function mostProbable(asking: Asking, question: api.WeighedQuestion): api.MostProbable {
  const { context, exchange, names } = asking;
  asking.request(context.options(question, "question", "mostProbable", weighedOptions), []);
  const reply = replyOf(asking, context.bindings._apiMostProbable(exchange.address));
  const start = 5;
  const length = 2 * reply[3];
  const result: api.MostProbable = {
    states: names.evidence(reply, start, start + length),
    probability: reply[0],
    logProbability: reply[1],
    logJoint: reply[2],
    tied: reply[4] > 0,
  };
  if (result.tied) result.rival = names.evidence(reply, start + length, start + 2 * length);
  return result;
}

export function messages(asking: Asking, question: api.MessagesQuestion): api.Beliefs {
  const { context, model, names } = asking;
  context.options(question, "question", "messages", [...weighedOptions, "rounds", "damping"]);
  const rounds = context.integer(question.rounds ?? USUAL_ROUNDS, "rounds", 1, MOST_ROUNDS);
  const damping: unknown = question.damping ?? 0;
  if (typeof damping !== "number" || !(damping >= 0 && damping < 1))
    throw context.expected("damping", "0 ≤ number < 1");
  const targets = asking.request(question);
  const result = unwrap(context.bindings.apiMessages(model, rounds, damping));
  return { ...result, marginals: names.marginals(targets, result.marginals) };
}
