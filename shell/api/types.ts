// The API's public types. docs/reference/api.md is the reference.

import type { CausalQuestions, EffectQuestion } from "./causal-types.js";
import type { Content, GradeFilesOptions, Marks, Roster } from "./class-types.js";
import type { Answer, ExerciseOptions, Grade, Task } from "./exercise-types.js";
import type {
  Data,
  DataOptions,
  DataSource,
  Learned,
  LearningQuestions,
  LearnOptions,
} from "./learning-types.js";
import type { ProbabilityQuestions, WeighedQuestion } from "./probability-types.js";
import type { TimeQuestions } from "./time-types.js";

export type * from "./causal-types.js";
export type * from "./class-types.js";
export type * from "./exercise-types.js";
export type * from "./learning-types.js";
export type * from "./probability-types.js";
export type * from "./time-types.js";

/** A language tag. Korean ("ko", "ko-KR") gives Korean, and any other gives English. */
export type Language = string;

export type Format = "bayesball" | "bif" | "xmlbif" | "net" | "xdsl" | "dagitty" | "dot";

/** An array of names, or a list as the element's attributes write it: "a, b". */
export type Names = readonly string[] | string;

/** Each observed variable's state, or a list as the element's attributes write it: "a=yes, b=no". */
export type Evidence = Readonly<Record<string, State>> | ReadonlyMap<string, State> | string;

/** A number or a boolean stands for the state of that name. */
export type State = string | number | boolean;

export interface Variable {
  name: string;
  /** Empty in a model that is only a graph. */
  states: string[];
  parents: string[];
  /** Present on a node that is never observed. */
  latent?: true;
  /** Present on a node that the sample is selected on. Questions about the graph take it as given. */
  selected?: true;
}

export interface Question {
  /** None means all. */
  targets?: Names;
  evidence?: Evidence;
  /** The variables that are set by intervention, with their states. */
  do?: Evidence;
}

/** By variable, then by state. */
export type Marginals = Record<string, Record<string, number>>;

export interface SeparationQuestion {
  x: Names;
  y: Names;
  given?: Names;
  /** Variables that cannot be observed, as an exercise's question lists them. `given` may name none of them. */
  hidden?: Names;
}

export interface ViewQuestion
  extends Partial<Omit<SeparationQuestion, "hidden">>, WeighedQuestion, EffectQuestion {
  view: string;
  lang?: Language;
  /** An inner array is a group that is summed out in one step. */
  order?: readonly (string | readonly string[])[] | string;
  node?: string;
  /** Any other setting of the view, as the element's attribute of that name takes it. Any other key is refused. */
  [setting: string]: unknown;
}

/** One key of a view's question. */
export interface ViewKey {
  name: string;
  type: "text" | "number" | "choice" | "nodes" | "groups" | "findings" | "weights";
  /** Empty unless the type is "choice". */
  choices: string[];
  /** By which `explain` and `export` take it too. */
  otherNames: string[];
  /** In a few words; may be empty. */
  meaning: string;
}

export interface ViewDescription {
  id: string;
  name: string;
  /** Its name; empty for a view that serves all chapters. */
  chapter: string;
  /** From 1, in the order of a course; 0 for such a view. */
  chapterNumber: number;
  /** Whether `explain` and `export` take a table from `parseData` as its `data`. */
  readsTable: boolean;
  keys: ViewKey[];
}

export interface Step {
  text: string;
  /** For maths mode, without delimiters. Empty for a step without a formula. */
  latex: string;
}

export interface ExportQuestion extends ViewQuestion {
  /** The whole worked solution ("latex", "markdown"), or the graph with one step's marks ("svg", "tikz"). */
  format: "latex" | "markdown" | "svg" | "tikz";
  /** From 0; by default the last. */
  step?: number;
}

export interface Network extends ProbabilityQuestions, TimeQuestions, CausalQuestions, LearningQuestions {
  readonly variables: Variable[];
  /** [parent, child], or the two ends if `undirected`. */
  readonly edges: [string, string][];
  readonly undirected: boolean;
  readonly warnings: string[];

  /** Whether the graph guarantees that x and y are independent given `given`. */
  dSeparated(question: SeparationQuestion): boolean;
  markovBlanket(name: string): string[];
  explain(question: ViewQuestion): Step[];
  export(question: ExportQuestion): string;
  serialize(format?: Format): string;
  /** What `serialize` would leave out, because the format cannot hold it. */
  losses(format: Format): string[];
  /** Frees the network's memory now, not when it is collected as garbage. */
  dispose(): void;
}

export interface WorksheetOptions {
  /** An assignment's file. It goes with `students` or `variants`, and with no option of a generated set. */
  assignment?: Content;
  /** A sheet for each of these IDs. */
  students?: readonly string[];
  /** Of a generated set. */
  name?: string;
  kinds?: readonly string[] | string;
  /** From 1 to 3; by default it rises through the sheet. */
  level?: number;
  count?: number;
  seed?: number | string;
  generator?: number;
  variants?: number;
  format?: "html" | "latex";
  part?: "both" | "problems" | "key";
  lang?: Language;
  /** The text of a model to pose the problems on. */
  source?: string;
}

export interface Bayesball {
  readonly examples: string[];
  readonly views: string[];
  readonly exerciseKinds: string[];
  /** Those that `serialize` writes. */
  readonly formats: { id: Format; name: string; extension: string }[];

  /** Reads any supported format, gzipped or not. The content decides; `fileName` is a hint. */
  parse(source: string | Uint8Array | ArrayBuffer, options?: { fileName?: string }): Network;
  example(id: string): Network;
  /** Reads a table of data: CSV or TSV in UTF-8, gzipped or not. */
  parseData(source: DataSource, options?: DataOptions): Data;
  /** Finds a graph in the data, and fits its tables. */
  learn(data: Data, options?: LearnOptions): Learned;
  /** What each of `views` declares, in the instance's language. */
  describeViews(): ViewDescription[];
  /** The id of the view that a question with these keys is about. */
  impliedView(keys: readonly string[]): string;
  exercise(options: ExerciseOptions): Task;
  grade(task: Task, answer: Answer): Grade;
  /** A right answer. Some kinds have others. */
  solution(task: Task): Answer;
  worksheet(options?: WorksheetOptions): string;
  /** The IDs in a list or a course system's table. `column` is a heading, or a number from 1. */
  roster(source: Content, options?: { column?: string | number }): Roster;
  /** Marks students' files of answers afresh. A file that cannot be marked is reported, and stops nothing. */
  gradeFiles(options: GradeFilesOptions): Marks;
}
