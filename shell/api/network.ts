import { type ApiModel, type Description, type Params, unwrap } from "./bindings.js";
import type { Context } from "./context.js";
import { NameTable, pairsOf } from "./names.js";
import type * as api from "./types.js";

const undisposed = new FinalizationRegistry<ApiModel>((model) => model.delete());

/** How many numbers stand before the marginals in the module's reply. */
const HEADER = 3;

/** As a question writes a name that could hold any character. */
const quoted = (name: string) => `"${name.replaceAll('"', '""')}"`;

export class Network implements api.Network {
  readonly variables: api.Variable[];
  readonly edges: [string, string][];
  readonly undirected: boolean;
  readonly warnings: string[];
  readonly #context: Context;
  readonly #names: NameTable;
  #handle: ApiModel | undefined;

  constructor(context: Context, model: ApiModel, { variables, edges, undirected, warnings }: Description) {
    const names = new NameTable(context, variables);
    const listed = (node: number) => variables[node].listed;
    this.variables = names.listed.map((node) => {
      const { name, states, parents } = variables[node];
      return { name, states: [...states], parents: names.names(parents.filter(listed)) };
    });
    this.edges = pairsOf(
      names.names(
        pairsOf(edges)
          .filter((ends) => ends.every(listed))
          .flat(),
      ),
    );
    this.undirected = undirected;
    this.warnings = warnings;
    this.#context = context;
    this.#names = names;
    this.#handle = model;
    undisposed.register(this, model, this);
  }

  get #model(): ApiModel {
    if (!this.#handle) throw this.#context.error("invalid-model", "api.disposed");
    return this.#handle;
  }

  #nodes(names: unknown, argument: string): number[] {
    if (typeof names !== "string") return this.#names.nodes(names, argument);
    const node = this.#names.find(names);
    return node === undefined ? unwrap(this.#model.nodesIn(names.normalize())) : [node];
  }

  #findings(evidence: unknown): number[] {
    if (typeof evidence === "string") return unwrap(this.#model.evidenceIn(evidence.normalize()));
    return this.#names.findings(evidence);
  }

  /** Writes the query into the module's memory, and returns its targets. */
  #request(question: api.PosteriorQuestion): number[] {
    const { targets, evidence } = this.#context.options(question, "question", "{ targets, evidence }");
    const named = targets == null ? [] : this.#nodes(targets, "targets");
    const nodes = named.length > 0 ? named : this.#names.listed;
    const findings = evidence == null ? [] : this.#findings(evidence);
    const request = this.#model.request(nodes.length + findings.length);
    request.set(nodes);
    request.set(findings, nodes.length);
    return nodes;
  }

  posterior(question: api.PosteriorQuestion = {}): api.Posterior {
    const targets = this.#request(question);
    const reply = unwrap(this.#model.solve(targets.length));
    const posterior: api.Posterior = {
      evidenceProbability: reply[0],
      logEvidenceProbability: reply[1],
      marginals: this.#names.marginals(targets, reply, HEADER),
    };
    if (this.undirected) posterior.logPartition = reply[2];
    return posterior;
  }

  estimate(question: api.EstimateQuestion = {}): api.Estimate {
    const targets = this.#request(question);
    const samples = this.#context.integer(question.samples ?? 10_000, "samples", 1);
    const seed = this.#context.integer(question.seed ?? 1, "seed", 0, 2 ** 32 - 1);
    const reply = unwrap(this.#model.estimate(targets.length, samples, seed));
    return {
      evidenceProbability: reply[0],
      logEvidenceProbability: reply[1],
      marginals: this.#names.marginals(targets, reply, HEADER),
      errors: this.#names.marginals(targets, reply, (HEADER + reply.length) / 2),
      samples,
      effectiveSamples: reply[2],
    };
  }

  dSeparated(question: api.SeparationQuestion): boolean {
    const { x, y, given } = this.#context.options(question, "question", "{ x, y, given }");
    return unwrap(
      this.#model.separated(this.#nodes(x, "x"), this.#nodes(y, "y"), this.#nodes(given ?? [], "given")),
    );
  }

  markovBlanket(name: string): string[] {
    return this.#names.names(unwrap(this.#model.blanket(this.#names.node(name, "name"))));
  }

  #list(names: unknown, argument: string): string {
    return this.#names.names(this.#nodes(names, argument)).map(quoted).join(", ");
  }

  /** One key of a question, as core/explain/question.h writes it. */
  #setting(key: string, value: unknown): string {
    if (key === "evidence") {
      const findings = Object.entries(this.#names.evidence(this.#findings(value)));
      return findings.map((finding) => finding.map(quoted).join("=")).join(", ");
    }
    if (key === "order" && Array.isArray(value)) {
      return value.map((group) => `(${this.#list([group].flat(), key)})`).join(", ");
    }
    if (["x", "y", "from", "to", "given", "targets", "node", "without"].includes(key))
      return this.#list(value, key);
    if (typeof value === "boolean") return value ? "on" : "off";
    if (typeof value === "number") return String(value);
    if (Array.isArray(value)) return value.map((item) => this.#setting(key, item)).join(", ");
    return this.#context.text(value, key);
  }

  #view(question: api.ViewQuestion): [view: string, question: Params, lang: string] {
    const { view, lang, ...settings } = this.#context.options(question, "question", "{ view, … }");
    const { x, y, ...params }: Params = Object.fromEntries(
      Object.entries(settings)
        .filter(([, value]) => value != null)
        .map(([key, value]) => [key, this.#setting(key, value)]),
    );
    if (x !== undefined) params.from = x;
    if (y !== undefined) params.to = y;
    // A view about one node would otherwise answer about a node of its own choice.
    const named = params.targets ?? params.from;
    if (named && ["blanket", "local-markov"].includes(view)) params.node ??= named;
    return [this.#context.text(view, "view"), params, this.#context.language(lang)];
  }

  explain(question: api.ViewQuestion): api.Step[] {
    return unwrap(this.#model.explain(...this.#view(question)));
  }

  export(question: api.ExportQuestion): string {
    const { format, step, ...rest } = this.#context.options(question, "question", "{ format, view, … }");
    return unwrap(
      this.#model.exportView(
        ...this.#view(rest),
        this.#context.oneOf(format, "format", ["latex", "markdown", "svg", "tikz"]),
        step == null ? -1 : this.#context.integer(step, "step", 0),
      ),
    );
  }

  #write(format: api.Format) {
    return unwrap(this.#model.serialize(this.#context.text(format, "format").toLowerCase()));
  }

  serialize(format: api.Format = "bayesball"): string {
    return this.#write(format).text;
  }

  losses(format: api.Format): string[] {
    return this.#write(format).losses;
  }

  dispose(): void {
    undisposed.unregister(this);
    this.#handle?.delete();
    this.#handle = undefined;
  }
}
