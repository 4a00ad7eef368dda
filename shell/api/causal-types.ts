// The API's types for questions about causes.

import type { Evidence, Marginals, Names, Question, State } from "./types.js";

/** A role that is left out is the one that the model's file marks. */
export interface EffectQuestion {
  exposure?: Names;
  outcome?: Names;
}

export type EffectKind = "total" | "direct";

export interface AdjustmentSetsQuestion extends EffectQuestion {
  effect?: EffectKind;
  /** The most sets to list, from 1 to 10,000; by default 100. */
  limit?: number;
}

/** `[]` means that none exists, and `[[]]` to adjust for nothing. */
export type AdjustmentSets = string[][] & {
  /** False if the search stopped at the limit. It is not enumerable. */
  readonly complete: boolean;
};

export interface AdjustmentQuestion extends EffectQuestion {
  /** By default none; but the file's adjusted nodes, if the exposure and the outcome are the file's too. */
  given?: Names;
  effect?: EffectKind;
}

export interface AdjustmentVerdict {
  exposure: string[];
  outcome: string[];
  given: string[];
  valid: boolean;
  /** A sentence. */
  reason: string;
}

export interface Instrument {
  name: string;
  given: string[];
}

export interface Identification {
  identifiable: boolean;
  /** The right-hand side of P(outcome | do(exposure)) = …. Null if there is none, or it is too long to write. */
  latex: string | null;
}

/** The exposure at `exposed` in place of `baseline`, as a cause of the outcome's `state`. */
export interface ContrastQuestion extends EffectQuestion {
  /** By default the state that means yes, or else the last. */
  exposed?: State;
  /** By default the first other state. */
  baseline?: State;
  /** By default the state that means yes, or else the last. */
  state?: State;
}

export interface Contrast {
  exposed: string;
  baseline: string;
  state: string;
}

/** A probability whose condition never happens is null. */
export interface Causation extends Contrast {
  necessity: number | null;
  sufficiency: number | null;
  both: number;
}

export interface MediationQuestion extends ContrastQuestion {
  /** By default every node between the exposure and the outcome. */
  mediators?: Names;
}

/** Differences in the probability of `state`. `total` is `direct` less `reverseIndirect`. */
export interface Mediation extends Contrast {
  mediators: string[];
  total: number;
  direct: number;
  indirect: number;
  reverseIndirect: number;
}

export interface CausalQuestions {
  /** The minimal sets, smaller first. */
  adjustmentSets(question?: AdjustmentSetsQuestion): AdjustmentSets;
  isAdjustmentSet(question?: AdjustmentQuestion): boolean;
  /** The same verdict, with its reason. */
  judgeAdjustment(question?: AdjustmentQuestion): AdjustmentVerdict;
  /** The valid set with the least variance for the total effect; null where none is known to have it. */
  optimalAdjustmentSet(question?: EffectQuestion): string[] | null;
  instruments(question?: EffectQuestion): Instrument[];
  identify(question?: EffectQuestion): Identification;
  /** By the identified formula, from the joint of the variables that are not latent. */
  effect(question: { targets?: Names; do: Evidence }): { marginals: Marginals };
  /** What the targets would have been under `do`, given the evidence about what was. */
  counterfactual(question: Question): { marginals: Marginals };
  necessity(question?: ContrastQuestion): Causation;
  /** The natural direct and indirect effects. */
  mediation(question?: MediationQuestion): Mediation;
}
