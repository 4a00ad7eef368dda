// What the parts of the benchmark share: the shipped module, timing, and Markdown.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { dist } from "../../tools/paths.js";

export type Evidence = Record<string, string>;
export type Marginals = Record<string, Record<string, number>>;

export interface Posterior {
  evidenceProbability: number;
  marginals: Marginals;
}

export interface Explanation {
  states: Evidence;
  logJoint: number;
  logProbability: number;
}

export interface Data {
  columns: { name: string }[];
  rowCount: number;
  dispose(): void;
}

/** As much of the public API as is measured. */
export interface Network {
  variables: { name: string; states: string[] }[];
  edges: [string, string][];
  posterior(question: { targets?: string[]; evidence: Evidence }): Posterior;
  estimate(question: {
    method: string;
    evidence: Evidence;
    samples: number;
  }): Posterior & { errors: Marginals };
  mostProbable(question: { evidence: Evidence }): Explanation;
  sample(question: { count: number; seed: number }): string;
  fit(data: Data): Network;
  score(data: Data, options: { score: string }): number;
  serialize(format: string): string;
  dSeparated(question: { x: string[]; y: string[]; given: string[] }): boolean;
  isAdjustmentSet(question: { exposure: string; outcome: string; given: string[] }): boolean;
  adjustmentSets(question: { exposure: string; outcome: string; limit: number }): string[][];
  dispose(): void;
}

interface Api {
  load: () => Promise<{
    parse(source: string | Uint8Array): Network;
    parseData(source: Uint8Array): Data;
    learn(data: Data, options?: { method: string }): { network: Network };
  }>;
}

const { load } = (await import(pathToFileURL(join(dist, "bayesball.mjs")).href)) as Api;
export const bayesball = await load();

const fewestRuns = 5;
const mostRuns = 5001;
const enoughMs = 1000;

export function timed<T>(action: () => T): [ms: number, result: T] {
  const start = performance.now();
  const result = action();
  return [performance.now() - start, result];
}

export const middle = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

/** `run` returns the milliseconds of the part that counts. */
export function median(run: () => number): number {
  const times: number[] = [];
  const start = performance.now();
  while (times.length < fewestRuns || (times.length < mostRuns && performance.now() - start < enoughMs))
    times.push(run());
  return middle(times);
}

/**
 * Times `job` on a network that has not been used before, and has `check` look at every result. `copies`
 * networks are parsed at a time, so that only one run in so many comes straight after the parser.
 */
export function coldMs<T>(
  source: string | Uint8Array,
  job: (network: Network) => T,
  check: (result: T) => void,
  copies = 1,
): number {
  const unused: Network[] = [];
  const typical = median(() => {
    if (unused.length === 0) while (unused.length < copies) unused.push(bayesball.parse(source));
    const network = unused.pop()!;
    const [ms, result] = timed(() => job(network));
    network.dispose();
    check(result);
    return ms;
  });
  for (const network of unused) network.dispose();
  return typical;
}

/** Times the making of a network, which is then freed. */
export function madeMs(make: () => Network): number {
  return median(() => {
    const [ms, network] = timed(make);
    network.dispose();
    return ms;
  });
}

/** Until the variables can be listed, in case the API would make them lazily. */
export function loadMs(source: string | Uint8Array): number {
  return median(() => {
    const start = performance.now();
    const network = bayesball.parse(source);
    const ms = network.variables.length > 0 ? performance.now() - start : NaN;
    network.dispose();
    return ms;
  });
}

export const geometricMean = (values: number[]): number =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/** To three digits; a dash for what was not measured. */
export const figure = (value: number | null | undefined): string =>
  value == null || Number.isNaN(value) ? "–" : value.toLocaleString("en", { maximumSignificantDigits: 3 });

export const ratio = (value: number): string => (Number.isNaN(value) ? "–" : `${figure(value)}×`);

export function printTable(title: string, header: string[], rows: string[][]): void {
  const line = (cells: string[]) => `| ${cells.join(" | ")} |`;
  const rule = header.map((_, column) => (column === 0 ? "---" : "---:"));
  console.log(`\n### ${title}\n\n${[header, rule, ...rows].map(line).join("\n")}`);
}

export const verdict = (budget: string, met: boolean): string => `${budget}, ${met ? "met" : "**not met**"}`;

export function printTarget(target: string, met: boolean): void {
  console.log(`\nTarget: ${target}. ${met ? "Met" : "**Not met**"}.`);
}
