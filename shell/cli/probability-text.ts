// How the commands write probabilities.

import type { Marginals } from "../api/index.js";

export const rounded = (value: number) => String(Number(value.toPrecision(6)));

export const findingsText = (findings: [string, string][]) =>
  findings.map(([name, state]) => `${name}=${state}`);

/** An empty condition is left out. */
export function probability(event: string, ...conditions: string[]): string {
  const given = conditions.filter(Boolean).join(", ");
  return `P(${event}${given && ` | ${given}`})`;
}

/** Gives the logarithm where the value has underflowed, or is about to and has lost digits. */
export function equation(term: string, value: number, logarithm: number, sign = "="): string {
  return value > 1e-300 ? `${term} ${sign} ${rounded(value)}` : `ln ${term} ${sign} ${rounded(logarithm)}`;
}

export function marginalLines(
  marginals: Marginals,
  conditions: string[],
  sign = "=",
  errors?: Marginals,
): string[] {
  return Object.entries(marginals).flatMap(([name, row]) =>
    Object.entries(row).map(([state, value]) => {
      const error = errors ? ` ± ${errors[name][state].toPrecision(2)}` : "";
      return `${probability(`${name}=${state}`, ...conditions)} ${sign} ${rounded(value)}${error}`;
    }),
  );
}

/** Rows of cells, in columns. */
export function tableLines(rows: string[][]): string[] {
  const widths = rows[0].map((_, column) =>
    rows.reduce((most, row) => Math.max(most, row[column].length), 0),
  );
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column]))
      .join("  ")
      .trimEnd(),
  );
}
