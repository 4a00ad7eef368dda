// How time and memory grow with the network.
import assert from "node:assert/strict";

import { announce } from "../../tools/process.js";
import { largeNetworks, sample, usualNetworks } from "./corpus.js";
import { coldMs, figure, loadMs, printTable, printTarget, ratio } from "./measure.js";
import { inOwnProcess, pyAgrumLoadMs } from "./peers.js";

export function large(): void {
  const rows = largeNetworks.map((name) => {
    announce(`Every query on ${name}`);
    return { name, ...inOwnProcess(name, "posterior") };
  });
  printTable(
    "Large networks",
    [
      "Network",
      "Query 1, ms",
      "Query 2, ms",
      "Query 3, ms",
      "Largest error",
      "Peak memory of the process, MB",
    ],
    rows.map(({ name, times, error, megabytes }) => [
      name,
      ...times.map(figure),
      error.toExponential(0),
      figure(megabytes),
    ]),
  );
  printTarget(
    "exact answers within 2 GB",
    rows.every(({ megabytes }) => megabytes < 2000),
  );
}

/** Ten disjoint copies of a BIF network. */
function tenCopies(bif: string): string {
  const start = bif.search(/^variable/m);
  const copies = Array.from({ length: 10 }, (_, copy) =>
    bif
      .slice(start)
      .replace(
        /^(variable|probability)([^{]*)/gm,
        (_, word: string, names: string) => word + names.replace(/\w+/g, `$&_${copy}`),
      ),
  );
  const blocks = (word: string) =>
    copies.flatMap((copy) =>
      copy.split(/^(?=variable|probability)/m).filter((block) => block.startsWith(word)),
    );
  return [bif.slice(0, start), ...blocks("variable"), ...blocks("probability")].join("");
}

export async function loading(): Promise<void> {
  const files = [...usualNetworks, ...largeNetworks].map(sample).map(({ name, bytes }) => ({ name, bytes }));
  files.push({ name: "pigs, ten copies", bytes: Buffer.from(tenCopies(sample("pigs").bytes.toString())) });
  const rows = [];
  for (const { name, bytes } of files) {
    announce(`Loading ${name}`);
    rows.push({ name, size: bytes.length, ours: loadMs(bytes), agrum: await pyAgrumLoadMs(bytes) });
  }
  printTable(
    "Loading a BIF file",
    ["Network", "kB", "Bayesball, ms", "pyAgrum, ms", "Speed-up"],
    rows.map(({ name, size, ours, agrum }) => [
      name,
      figure(size / 1000),
      figure(ours),
      figure(agrum),
      ratio(agrum / ours),
    ]),
  );
  if (rows[0].agrum > 0)
    printTarget(
      "no slower than pyAgrum",
      rows.every(({ ours, agrum }) => !(ours > agrum)),
    );
}

/** Binary variables x0, x1, …, each but the first with one parent, whose state it keeps 9 times in 10. */
function tree(size: number, parentOf: (node: number) => number): string {
  const nodes = Array.from({ length: size }, (_, node) => node);
  const tableOf = (node: number) =>
    node === 0
      ? "probability ( x0 ) { table 0.5, 0.5; }"
      : `probability ( x${node} | x${parentOf(node)} ) { (yes) 0.9, 0.1; (no) 0.1, 0.9; }`;
  return [
    "network tree { }",
    ...nodes.map((node) => `variable x${node} { type discrete [ 2 ] { yes, no }; }`),
    ...nodes.map(tableOf),
  ].join("\n");
}

const chain = (size: number) => tree(size, (node) => node - 1);
const star = (size: number) => tree(size, () => 0);

function posteriorMs(bif: string, observed: number[], expected: number): number {
  const evidence = Object.fromEntries(observed.map((node) => [`x${node}`, "yes"]));
  return coldMs(
    bif,
    (network) => network.posterior({ evidence }),
    ({ marginals }) => assert(Math.abs(marginals.x0.yes - expected) < 1e-9),
  );
}

export function scaling(): void {
  const jobs: [string, (size: number) => number][] = [
    [
      "Bayes ball from end to end of a chain",
      (size) =>
        coldMs(
          chain(size),
          (network) => network.dSeparated({ x: ["x0"], y: [`x${size - 1}`], given: [] }),
          (separated) => assert(!separated),
        ),
    ],
    ["Every posterior on a chain, its end observed", (size) => posteriorMs(chain(size), [size - 1], 0.5)],
    ["Every posterior on a star, one child observed", (size) => posteriorMs(star(size), [1], 0.9)],
    [
      "Every posterior on a star, all children observed",
      (size) =>
        posteriorMs(
          star(size),
          Array.from({ length: size - 1 }, (_, i) => i + 1),
          1,
        ),
    ],
    ["Loading a chain", (size) => loadMs(chain(size))],
  ];
  announce("Chains and stars");
  const rows = jobs.map(([job, run]) => ({ job, small: run(1000), big: run(10_000) }));
  printTable(
    "Ten times the nodes",
    ["Job", "1,000 nodes, ms", "10,000 nodes, ms", "Growth"],
    rows.map(({ job, small, big }) => [job, figure(small), figure(big), ratio(big / small)]),
  );
  printTarget(
    "linear growth, taken as under 20× (quadratic would be 100×)",
    rows.every(({ small, big }) => big / small < 20),
  );
}
