// The public types of the questions about a model of two slices. docs/reference/api.md is the reference.

import type { Content, JointRow, Marginals, Maximum, State } from "./types.js";

export interface TimeQuestion {
  /** Each variable in the earlier slice and in the later one. By default the model's, or as the names suggest. */
  slices?: readonly (readonly string[])[] | string;
}

/** What is seen at one time: a sensor's state, one for each sensor, or states by name. `null` is nothing. */
export type Observation =
  | State
  | null
  | readonly (State | null)[]
  | Readonly<Record<string, State | null>>
  | ReadonlyMap<string, State | null>;

export interface SequenceQuestion extends TimeQuestion {
  /** A step an item; or as text, "yes, yes, ?, no"; or a file's bytes. */
  sequence: readonly Observation[] | Content;
}

export interface FilterQuestion extends SequenceQuestion {
  /** Estimates the beliefs by a particle filter with so many. */
  particles?: number;
  seed?: number;
}

export interface TrackStep {
  time: number;
  /** By the names of the state's variables, without their time. */
  marginals: Marginals;
  /** Present where no particle agreed with the findings, so that all were drawn afresh. */
  lost?: true;
}

export interface Track {
  steps: TrackStep[];
  /** Of the whole sequence, and always exact. It soon underflows to 0; its logarithm does not. */
  evidenceProbability: number;
  logEvidenceProbability: number;
}

export interface PathStep {
  time: number;
  states: Record<string, string>;
}

export interface MostProbablePath extends Maximum {
  steps: PathStep[];
  rival?: PathStep[];
}

/** States that all lead to one another, and to no other. */
export interface ClosedClass {
  period: number;
  /** The probability that the chain ends up here, from the model's prior. */
  share: number;
  /** The one stationary distribution on these states. */
  distribution: JointRow[];
}

export interface Stationary {
  /** The share of time in each state in the long run, from the model's prior. It is always stationary. */
  marginals: Marginals;
  /** Whether it is the only stationary distribution, so that the prior makes no difference. */
  unique: boolean;
  /** Whether the chain can cycle for ever. Otherwise its distribution tends to `marginals`. */
  periodic: boolean;
  classes: ClosedClass[];
}

export interface TimeQuestions {
  /** The belief at each time, given the findings up to then. */
  filter(question: FilterQuestion): Track;
  /** The belief at each time, given all the findings. */
  smooth(question: SequenceQuestion): Track;
  /** By Viterbi's algorithm. */
  mostProbablePath(question: SequenceQuestion): MostProbablePath;
  stationary(question?: TimeQuestion): Stationary;
}
