// What web/bindings/api*.cpp exports. Nodes and states are indices, and pairs lie flat in one array.
import type { PrintingModule } from "../printing.js";
import type { SheetBindings } from "../sheet.js";
import type { CausalBindings } from "./causes.js";
import type { ApiData } from "./data.js";
import { BayesballError, type ErrorCode } from "./error.js";
import type { ApiExercise } from "./exercise-bindings.js";
import type { InferenceBindings } from "./inference.js";
import type { LearningBindings } from "./learning.js";
import type { SamplingBindings } from "./sampling.js";
import type { TimeBindings } from "./time.js";
import type { Bayesball, Marks, Roster, Step, ViewDescription, ViewKey } from "./types.js";

interface Failure {
  failure: { code: ErrorCode; message: string; line: number; column: number };
}
export type Result<T> = T | Failure;

export function unwrap<T>(result: Result<T>): T {
  const { failure } = result as Partial<Failure>;
  if (failure) throw new BayesballError(failure.code, failure.message, failure.line, failure.column);
  return result as T;
}

export type Params = Record<string, string>;

export interface RawVariable {
  name: string;
  states: string[];
  parents: number[];
  listed: boolean;
  latent: boolean;
  selected: boolean;
}

export interface Description {
  variables: RawVariable[];
  edges: number[];
  undirected: boolean;
  warnings: string[];
}

/** `choices` are separated by "|", and `otherNames` by spaces. */
type RawKey = Omit<ViewKey, "choices" | "otherNames"> & { choices: string; otherNames: string };
export type RawView = Omit<ViewDescription, "keys"> & { keys: RawKey[] };

export interface ApiModel {
  parse(bytes: Uint8Array, fileName: string, lang: string): Result<Description>;
  example(id: string, lang: string): Result<Description>;
  nodesIn(text: string): Result<number[]>;
  evidenceIn(text: string): Result<number[]>;
  request(size: number): Int32Array;
  reply(): Float64Array;
  address(): number;
  separated(x: number[], y: number[], given: number[]): Result<boolean>;
  blanket(node: number): Result<number[]>;
  explain(view: string, question: Params, data: ApiData | null, lang: string): Result<Step[]>;
  exportView(
    view: string,
    question: Params,
    data: ApiData | null,
    lang: string,
    format: string,
    step: number,
  ): Result<string>;
  serialize(format: string): Result<{ text: string; losses: string[] }>;
  delete(): void;
}

export interface Bindings
  extends
    PrintingModule<ApiModel>,
    CausalBindings,
    InferenceBindings,
    LearningBindings,
    SamplingBindings,
    SheetBindings,
    TimeBindings {
  ApiModel: new () => ApiModel;
  ApiExercise: new () => ApiExercise;
  apiMessage(message: { key: string; arguments: string[] }, lang: string): string;
  maxFileBytes(): number;
  apiContents(): Pick<Bayesball, "examples" | "views" | "formats">;
  apiViews(lang: string): RawView[];
  apiImpliedView(question: Params): string;
  /** Empty if none is near. */
  apiNearestName(name: string, known: readonly string[]): string;
  apiExerciseKinds(): string[];
  /** `next` gives { name, text } or { name, error }, and null after the last file. */
  apiGradeFiles(
    assignment: string,
    next: () => Params | null,
    lang: string,
  ): Result<Omit<Marks, "csv"> & { csv: Uint8Array }>;
  apiRoster(text: string, column: string, lang: string): Result<Roster>;
}
