import type { RawVariable } from "./bindings.js";
import type { Context } from "./context.js";
import type { JointRow, Marginals } from "./types.js";

/** Assignment, but a variable or a state may be named `__proto__`. */
function put<T>(object: Record<string, T>, key: string, value: T): void {
  if (key !== "__proto__") object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

export function pairsOf<T>(flat: readonly T[]): [T, T][] {
  return Array.from({ length: flat.length / 2 }, (_, i) => [flat[2 * i], flat[2 * i + 1]]);
}

/** With more names than this, an answer is a hash table, and has no layout to prepare. */
const MOST_LAID_OUT = 128;

/**
 * The same text, as the one copy that a JavaScript engine keeps of each key. Any other copy has to be traced
 * to that one whenever it is used as a key, which doubles the time that an answer takes to write.
 */
const asKey = (text: string) => Object.keys({ __proto__: null, [text]: 0 })[0];

const blankRow = (states: readonly string[]) => Object.fromEntries(states.map((state) => [state, NaN]));

/** Turns a network's names into the indices that the module takes, and back. */
export class NameTable {
  private readonly nodeByName = new Map<string, number>();
  /** All nodes but the unnamed causes behind `a <-> b`. */
  readonly listed: number[] = [];
  /**
   * An answer about all of them, without its numbers. A JavaScript engine lays out an object by its keys, and
   * a layout lasts only while some object has it. This one is never read: it keeps the layouts alive.
   */
  readonly blank?: Marginals;

  constructor(
    private readonly context: Context,
    readonly variables: readonly RawVariable[],
  ) {
    variables.forEach(({ name, listed }, node) => {
      if (!listed) return;
      this.listed.push(node);
      this.nodeByName.set(name, node);
      if (!this.nodeByName.has(name.normalize())) this.nodeByName.set(name.normalize(), node);
    });
    if (this.listed.length > MOST_LAID_OUT) return;
    this.variables = variables.map((variable) => ({
      ...variable,
      name: asKey(variable.name),
      states: variable.states.map(asKey),
    }));
    this.blank = Object.fromEntries(
      this.listed.map((node) => [this.variables[node].name, blankRow(this.variables[node].states)]),
    );
  }

  find(name: string): number | undefined {
    return this.nodeByName.get(name) ?? this.nodeByName.get(name.normalize());
  }

  node(name: unknown, argument: string): number {
    if (typeof name !== "string") throw this.context.expected(argument, "string");
    const node = this.find(name);
    if (node === undefined) throw this.context.error("unknown-name", "question.unknown-variable", name);
    return node;
  }

  /** In the order given, repeats and all. */
  sequence(names: unknown, argument: string): number[] {
    if (!Array.isArray(names)) throw this.context.expected(argument, "string[]");
    const nodes: number[] = [];
    for (const name of names) {
      nodes.push(this.nodeByName.get(name as string) ?? this.node(name, `${argument}[${nodes.length}]`));
    }
    return nodes;
  }

  nodes(names: unknown, argument: string): number[] {
    return [...new Set(this.sequence(names, argument))];
  }

  state(node: number, value: unknown, argument: string): number {
    const { name, states } = this.variables[node];
    if (typeof value !== "string" && typeof value !== "number" && typeof value !== "boolean") {
      throw this.context.expected(argument, "string");
    }
    const text = String(value);
    let state = states.indexOf(text);
    if (state < 0) state = states.findIndex((other) => other.normalize() === text.normalize());
    if (state >= 0) return state;
    if (states.length === 0) throw this.context.error("unknown-name", "question.no-states", name, text);
    throw this.context.error("unknown-name", "question.unknown-state", name, text, states.join(", "));
  }

  /** The pairs of an object or a `Map`. */
  entries(value: unknown, argument: string, form: string): Iterable<[unknown, unknown]> {
    if (value instanceof Map) return value as Map<unknown, unknown>;
    return Object.entries(this.context.record(value as object, argument, form));
  }

  /** Variable and state by turns. */
  findings(evidence: unknown, argument = "evidence"): number[] {
    const findings: number[] = [];
    if (evidence instanceof Map) {
      for (const [name, state] of evidence) this.addFinding(findings, name, state, argument);
    } else {
      // Object.entries would take longer than all the rest.
      const states = this.context.record(evidence as Record<string, unknown>, argument, "{ name: state }");
      for (const name of Object.keys(states)) this.addFinding(findings, name, states[name], argument);
    }
    return findings;
  }

  private addFinding(findings: number[], name: unknown, value: unknown, argument: string): void {
    const node = this.node(name, argument);
    const variable = this.variables[node];
    const state = variable.states.indexOf(value as string);
    findings.push(node, state >= 0 ? state : this.state(node, value, `${argument}.${variable.name}`));
  }

  /** By state, from an object, a `Map`, or an array in the order of the states. */
  weights(node: number, row: unknown, argument: string): number[] {
    const { name, states } = this.variables[node];
    const fault = (key: string, state = "") =>
      this.context.error("invalid-question", `likelihoods.${key}`, name, state);
    if (states.length === 0) throw fault("no-states");
    const weights: unknown[] = Array.isArray(row) ? row : [];
    if (!Array.isArray(row)) {
      for (const [key, weight] of this.entries(row, argument, "{ state: weight }")) {
        const state = this.state(node, key, argument);
        if (state in weights) throw fault("state-twice", states[state]);
        weights[state] = weight;
      }
    } else if (row.length !== states.length) {
      throw fault("count");
    }
    return states.map((state, i) => {
      const weight = weights[i];
      if (weight == null) throw fault("left-out", state);
      if (typeof weight === "number" && weight >= 0 && weight < Infinity) return weight;
      throw fault("not-a-weight", state);
    });
  }

  names(nodes: readonly number[]): string[] {
    return nodes.map((node) => this.variables[node].name);
  }

  /** From variable and state by turns, between `start` and `end`. */
  evidence(findings: ArrayLike<number>, start = 0, end = findings.length): Record<string, string> {
    const evidence: Record<string, string> = {};
    for (let i = start; i < end; i += 2) {
      const { name, states } = this.variables[findings[i]];
      put(evidence, name, states[findings[i + 1]]);
    }
    return evidence;
  }

  /** One of the joint states of `targets`, which count from 0 with the last varying fastest. */
  jointState(targets: readonly number[], index: number): Record<string, string> {
    const findings = new Array<number>(2 * targets.length);
    for (let i = targets.length - 1; i >= 0; i--) {
      const count = this.variables[targets[i]].states.length;
      findings[2 * i] = targets[i];
      findings[2 * i + 1] = index % count;
      index = Math.floor(index / count);
    }
    return this.evidence(findings);
  }

  /** A row for each number: the joint states of `targets`, in order. */
  rows(targets: readonly number[], numbers: Float64Array): JointRow[] {
    return Array.from(numbers, (probability, row) => ({
      states: this.jointState(targets, row),
      probability,
    }));
  }

  /** Reads one number for each state of each target from `numbers`, starting at `start`. */
  marginals(targets: readonly number[], numbers: ArrayLike<number>, start = 0): Marginals {
    const marginals: Marginals = {};
    for (const node of targets) {
      const { name, states } = this.variables[node];
      const row: Record<string, number> = {};
      for (const state of states) put(row, state, numbers[start++]);
      put(marginals, name, row);
    }
    return marginals;
  }
}
