import type { Language } from "./types.js";

export interface ExerciseOptions {
  kind: string;
  /** A whole number below 2³², or any text. */
  seed?: number | string;
  /** From 1 to 3. */
  level?: number;
  lang?: Language;
  /** The generator's version; by default the newest. */
  generator?: number;
  /** The text of a model to pose the problem on. */
  source?: string;
  /** Asked of the whole of `source`, in the place of a generated question. */
  question?: ExerciseQuestion;
  /** Plain text, in the place of the kind's own words. */
  wording?: string;
  /** How far a number may be off: `0.005`, or `"2%"` of the true value. */
  tolerance?: number | string;
}

export interface ExerciseQuestion {
  x?: string[];
  y?: string[];
  given?: string[];
  hidden?: string[];
  eliminate?: string[];
  node?: string;
  event?: Record<string, string>;
  evidence?: Record<string, string>;
  do?: Record<string, string>;
  /** A task always gives these two as arrays. */
  exposure?: string | string[];
  outcome?: string | string[];
  edges?: [string, string][];
  joint?: number[];
  targets?: string[];
  /** An expression of the lessons' language. */
  value?: string;
  /** Rows of data, each with its number of cases. A variable that a row does not name is missing from it. */
  counts?: { states: Record<string, string>; count: number }[];
  /** The count that is added to each cell. */
  prior?: number;
  /** How far PC has come. */
  stage?: "tests" | "v-structures" | "rules";
}

/** Plain data: a task can be stored as JSON and graded later. */
export interface Task extends ExerciseOptions {
  seed: number;
  level: number;
  lang: Language;
  generator: number;
  /** What the problem is posed on, in Bayesball's text format. */
  model: string;
  question: ExerciseQuestion;
  prompt: string;
  /** The question is the caller's own, and was not generated. */
  own?: true;
  /** Of the kind `table`: the states that name each row of the answer. */
  rows?: string[][];
  /** Of the kind `pc-step`: the answer is a place in this list, from 0. */
  options?: string[];
}

/** Its form depends on the kind. */
export type Answer =
  | boolean
  | number
  | string
  | null
  | readonly (number | string | null)[]
  | readonly (readonly (number | string | null)[])[]
  | { factors: readonly string[]; scope: readonly string[]; cell: number | string }
  | { independent: readonly string[]; given?: readonly string[] }
  | Readonly<Record<string, string>>;

export interface Grade {
  correct: boolean;
  /** The share of the points that the answer earns, from 0 to 1. */
  credit: number;
  feedback: string;
  /** The known wrong rules that lead to this very answer, likeliest first. */
  mistakes: string[];
}
