// The public types of a network's questions about probabilities. docs/reference/api.md is the reference.

import type { Evidence, Marginals, Names, Question } from "./types.js";

type ByName<T> = Readonly<Record<string, T>> | ReadonlyMap<string, T>;

/** A weight for each state of some variables, by name or in order; or as text: "a=(yes: 0.8, no: 0.2)". */
export type Weights = ByName<ByName<number> | readonly number[]> | string;

export interface WeighedQuestion extends Question {
  /** Uncertain evidence: how likely what was reported is in each state of the variable. */
  likelihoods?: Weights;
}

export interface PosteriorQuestion extends WeighedQuestion {
  /** Jeffrey's rule: the belief that one variable is to end with, after all the other evidence. */
  jeffrey?: Weights;
}

export interface JointRow {
  states: Record<string, string>;
  probability: number;
}

export interface Posterior {
  /** Underflows to 0 below about 1e-308; its logarithm does not. Likelihoods multiply it, as they were given. */
  evidenceProbability: number;
  logEvidenceProbability: number;
  /** ln Z, for a Markov random field. */
  logPartition?: number;
  marginals: Marginals;
}

export interface Maximum {
  /** Given the evidence. Underflows to 0 below about 1e-308; its logarithm does not. */
  probability: number;
  logProbability: number;
  /** The logarithm of its probability together with the evidence. */
  logJoint: number;
  /** Whether another is as probable. `rival` is then one of them. */
  tied: boolean;
}

export interface MostProbable extends Maximum {
  states: Record<string, string>;
  rival?: Record<string, string>;
}

export interface MessagesQuestion extends WeighedQuestion {
  /** With loops: the most rounds to try; by default 200. */
  rounds?: number;
  /** With loops: the share of each old message that is kept, from 0 (the default) to below 1. */
  damping?: number;
}

export interface Beliefs {
  marginals: Marginals;
  /** The factor graph has no loop. Otherwise the marginals may be wrong, even if they settled. */
  exact: boolean;
  settled: boolean;
  /** 0 if `exact`: each message is then sent once. */
  rounds: number;
}

export interface EstimateQuestion extends WeighedQuestion {
  method?: "likelihood-weighting" | "rejection" | "gibbs";
  samples?: number;
  seed?: number;
}

export interface SampledMarginals {
  marginals: Marginals;
  /** Half the width of a 95% interval about each marginal. 1 says that nothing is known. */
  errors: Marginals;
  samples: number;
  /** About how many independent, unweighted samples would be as good. */
  effectiveSamples: number;
}

export interface Estimate extends Posterior, SampledMarginals {
  /** The other samples were rejected, or had weight 0. */
  kept: number;
}

/** By Gibbs sampling, which does not estimate the probability of the evidence. */
export interface ChainEstimate extends SampledMarginals {
  /** Variables that the chain may be unable to move. Whatever depends on them has errors of 1. */
  stuck: string[];
  /** Sentences about a chain that is stuck or slow. */
  warnings: string[];
}

export interface SampleQuestion {
  /** Of rows; by default 1,000. */
  count?: number;
  seed?: number;
  do?: Evidence;
  /** The columns; by default every variable that is not latent. */
  targets?: Names;
}

export interface ProbabilityQuestions {
  /** Exact. */
  posterior(question?: PosteriorQuestion): Posterior;
  /** Exact: a row for each joint state of the targets, with the last varying fastest. */
  joint(question?: PosteriorQuestion): JointRow[];
  /** Exact: the best joint state of all that is unobserved, or of the targets with the rest summed out. */
  mostProbable(question?: WeighedQuestion): MostProbable;
  /** By sum-product, or by loopy belief propagation where the factor graph has loops. */
  messages(question?: MessagesQuestion): Beliefs;
  /** By sampling, for a network that `posterior` refuses as too large. */
  estimate(question: EstimateQuestion & { method: "gibbs" }): ChainEstimate;
  estimate(question?: EstimateQuestion & { method?: "likelihood-weighting" | "rejection" }): Estimate;
  estimate(question?: EstimateQuestion): Estimate | ChainEstimate;
  /** CSV text: a row of names, and then a row for each sample. */
  sample(question?: SampleQuestion): string;
}
