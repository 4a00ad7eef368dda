// The public types of tables of data, and of learning from them.

import type { Network } from "./types.js";

/** What is left out stays as it was proposed. */
export interface ColumnChoice {
  /** "intervals" if there are `cuts`. One column may be the "weight": how many cases each row stands for. */
  use?: "states" | "intervals" | "weight" | "left-out";
  /** Rising. An interval holds its lower end. */
  cuts?: readonly number[];
  /** Of its variable, in place of the file's. */
  name?: string;
  /** Whether `Yes` and `yes`, or 22 and 22.0, stay two states. */
  keepSpellings?: boolean;
  /** Whether 1,234 is a little more than one. */
  decimalComma?: boolean;
  /** States to read as others, or with null as missing. */
  read?: Readonly<Record<string, string | null>>;
}

export interface DataOptions {
  /** The table's name in explanations. The content decides how it is read. */
  fileName?: string;
  /** By their names in the file. A `use` may stand for the whole choice. */
  columns?: Readonly<Record<string, ColumnChoice | ColumnChoice["use"]>>;
}

/** A CSV or TSV file as text, as bytes, or as the pieces of its bytes in order. */
export type DataSource = string | Uint8Array | ArrayBuffer | Iterable<Uint8Array>;

export interface Data {
  /** Those that are used as states or as intervals. */
  readonly columns: { name: string; states: string[] }[];
  readonly rowCount: number;
  /** What was passed over, and what was decided without asking. */
  readonly warnings: string[];
  /** Frees the table's memory now, not when it is collected as garbage. */
  dispose(): void;
}

export interface FitOptions {
  /** The count that is added to each cell; by default 0. */
  prior?: number;
  /** Of EM's start, where that is random. */
  seed?: number;
  /** The most that EM makes; by default 1000. */
  iterations?: number;
}

export interface FittedNetwork extends Network {
  /** Of the cells that the data give, under the new tables. */
  readonly logLikelihood: number;
  /** Of EM; 0 where counting was enough. */
  readonly iterations: number;
  /** The rows of tables whose parents' states the data never show. Each is uniform. */
  readonly rowsWithoutData: { variable: string; given: Record<string, string> }[];
}

export interface ScoreOptions {
  /** By default "bic". */
  score?: "log-likelihood" | "bic" | "bdeu";
  /** BDeu's equivalent sample size; by default 1. */
  prior?: number;
  /** Passes over the rows with missing cells, as `learn` does when it compares graphs. */
  completeRows?: boolean;
}

export interface LearningQuestions {
  /** A new network with the same graph, and tables from the data. */
  fit(data: Data, options?: FitOptions): FittedNetwork;
  /** Of the graph, with the tables that suit the data best. Higher is better. */
  score(data: Data, options?: ScoreOptions): number;
}

export interface LearnOptions {
  /** By default "hill-climbing". */
  method?: "hill-climbing" | "chow-liu" | "pc";
  /** Of PC's tests; by default 0.05. */
  level?: number;
}

export interface Learned {
  /** One member of the class, with fitted tables. Its `warnings` are those of the search too. */
  network: Network;
  /** [from, to]: the edges that point the same way in every member. */
  arrows: [string, string][];
  /** The other edges, each once. */
  lines: [string, string][];
}
