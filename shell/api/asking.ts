import { type ApiModel, unwrap } from "./bindings.js";
import type { Context } from "./context.js";
import { Exchange } from "./exchange.js";
import type { NameTable } from "./names.js";
import type { PosteriorQuestion } from "./types.js";

/** As a question writes a name that could hold any character. */
export const quoted = (name: string) => `"${name.replaceAll('"', '""')}"`;

const NONE: readonly number[] = [];

/** Reads the arguments of a call on one network, in any of the forms that they may take. */
export class Asking {
  readonly exchange: Exchange;

  constructor(
    readonly context: Context,
    readonly names: NameTable,
    readonly model: ApiModel,
  ) {
    this.exchange = new Exchange(model, names.variables.length);
  }

  nodes(names: unknown, argument: string): number[] {
    if (typeof names !== "string") return this.names.nodes(names, argument);
    const node = this.names.find(names);
    return node === undefined ? unwrap(this.model.nodesIn(names.normalize())) : [node];
  }

  /** The same as core/model/question.h writes them. */
  list(names: unknown, argument: string): string {
    return this.names.names(this.nodes(names, argument)).map(quoted).join(", ");
  }

  findings(evidence: unknown, argument: string): number[] {
    if (typeof evidence === "string") return unwrap(this.model.evidenceIn(evidence.normalize()));
    return this.names.findings(evidence, argument);
  }

  /** As core/formats/likelihood_notation.h writes them. */
  likelihoods(likelihoods: unknown, argument: string): string {
    if (likelihoods == null) return "";
    if (typeof likelihoods === "string") return likelihoods.normalize();
    const entries = this.names.entries(likelihoods, argument, "{ name: { state: weight } }");
    return Array.from(entries, ([key, row]) => {
      const node = this.names.node(key, argument);
      const { name } = this.names.variables[node];
      return `${quoted(name)}=(${this.names.weights(node, row, `${argument}.${name}`).join(", ")})`;
    }).join(", ");
  }

  /** Hands the query to the module, and gives its targets. `otherwise` are those of one that names none. */
  request(question: PosteriorQuestion, otherwise: readonly number[] = this.names.listed): readonly number[] {
    const named = question.targets == null ? NONE : this.nodes(question.targets, "targets");
    const targets = named.length > 0 ? named : otherwise;
    const settings = question.do == null ? NONE : this.findings(question.do, "do");
    const evidence = question.evidence == null ? NONE : this.findings(question.evidence, "evidence");
    let isWeighed = false;
    if (question.likelihoods != null || question.jeffrey != null) {
      const likelihoods = this.likelihoods(question.likelihoods, "likelihoods");
      const jeffrey = this.likelihoods(question.jeffrey, "jeffrey");
      this.context.bindings.apiWeigh(this.model, likelihoods, jeffrey);
      isWeighed = likelihoods !== "" || jeffrey !== "";
    }
    this.exchange.write(targets, settings, evidence, isWeighed);
    return targets;
  }
}
