// What web/bindings/api_practice.cpp exports.
import type { ApiModel, Params, RawVariable, Result } from "./bindings.js";
import type { Grade } from "./types.js";

export type RawQuestion = {
  node: number;
  value: string;
  counts: { states: number[]; count: number }[];
  prior: number;
  stage: string;
} & Record<
  | "x"
  | "y"
  | "given"
  | "hidden"
  | "eliminate"
  | "event"
  | "evidence"
  | "edges"
  | "joint"
  | "targets"
  | "exposure"
  | "outcome"
  | "do",
  number[]
>;

export interface Posed {
  level: number;
  seed: number;
  generator: number;
  model: string;
  prompt: string;
  variables: RawVariable[];
  question: RawQuestion;
  /** Of a table that is to be filled in: the states that name each row. */
  rows: string[][];
  columns: number;
  options: string[];
  questionKeys: (keyof RawQuestion)[];
  /** `AnswerForm` of core/practice/kit/exercise.h. */
  form: number;
}

export interface RawAnswer {
  yes: boolean;
  none: boolean;
  nodes: number[];
  factors: number[];
  groups: number[][];
  number: string;
  cells: string[];
  choice: number;
}

export interface ApiExercise {
  pose(keys: Params, model: ApiModel | null, question: Params | null): Result<Posed>;
  key(): RawAnswer;
  grade(answer: RawAnswer, lang: string): Result<Grade>;
  delete(): void;
}
