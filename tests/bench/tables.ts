// A network's numbers outside the module: to check an explanation by, and to hand to toulbar2.
import assert from "node:assert/strict";

import type { Query } from "./corpus.js";
import type { Evidence, Explanation, Network } from "./measure.js";

/** By variable. A table's scope is the parents and then the variable, which varies fastest. */
export type Tables = { name: string; states: string[]; scope: number[]; values: number[] }[];

export function tablesOf(network: Network): Tables {
  const { variables } = network;
  const indexOf = new Map(variables.map(({ name }, index) => [name, index]));
  const definitions = network.serialize("xmlbif").split("<DEFINITION>").slice(1);
  return variables.map(({ name, states }, index) => {
    const parents = [...definitions[index].matchAll(/<GIVEN>(.*?)</g)].map((match) => indexOf.get(match[1])!);
    const values = /<TABLE>([^<]*)/.exec(definitions[index])![1].trim().split(/\s+/).map(Number);
    return { name, states, scope: [...parents, index], values };
  });
}

/** That the two probabilities are those of the states. Whether these are the best is for a peer to say. */
export function checkExplanation(result: Explanation, query: Query, tables: Tables): number {
  const states = tables.map(({ name, states }) =>
    states.indexOf(query.evidence[name] ?? result.states[name]),
  );
  let logJoint = 0;
  for (const { scope, values } of tables)
    logJoint += Math.log(values[scope.reduce((cell, i) => cell * tables[i].states.length + states[i], 0)]);
  const error = Math.max(
    Math.abs(result.logJoint - logJoint),
    Math.abs(result.logProbability - (logJoint - Math.log(query.p_evidence))),
  );
  assert(error <= 1e-9, `An explanation is off by ${error}.`);
  return error;
}

const counted = (items: (number | string)[]) => `${items.length} ${items.join(" ")}\n`;

export const uaiOf = (tables: Tables): string =>
  [
    "BAYES\n",
    counted(tables.map(({ states }) => states.length)),
    `${tables.length}\n`,
    ...tables.map(({ scope }) => counted(scope)),
    ...tables.map(({ values }) => counted(values)),
  ].join("");

/** The evidence by numbers: of each variable, and of its state. */
export const findingsOf = (tables: Tables, evidence: Evidence): number[][] =>
  tables.flatMap(({ name, states }, i) =>
    Object.hasOwn(evidence, name) ? [[i, states.indexOf(evidence[name])]] : [],
  );

export const uaiEvidence = (tables: Tables, evidence: Evidence): string =>
  counted(findingsOf(tables, evidence).map((finding) => finding.join(" ")));
