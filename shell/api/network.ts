import { Asking, quoted } from "./asking.js";
import { type ApiModel, type Description, type Params, unwrap } from "./bindings.js";
import * as causes from "./causes.js";
import type { Context } from "./context.js";
import { type ApiData, Data } from "./data.js";
import * as inference from "./inference.js";
import * as learning from "./learning.js";
import { NameTable, pairsOf } from "./names.js";
import * as sampling from "./sampling.js";
import * as time from "./time.js";
import type * as api from "./types.js";
import { declaredViews, optionsOfView } from "./views.js";

const undisposed = new FinalizationRegistry<ApiModel>((model) => model.delete());

export class Network implements api.Network {
  readonly variables: api.Variable[];
  readonly edges: [string, string][];
  readonly undirected: boolean;
  readonly warnings: string[];
  readonly #context: Context;
  readonly #names: NameTable;
  #handle: Asking | undefined;

  constructor(context: Context, model: ApiModel, { variables, edges, undirected, warnings }: Description) {
    const names = new NameTable(context, variables);
    const listed = (node: number) => variables[node].listed;
    this.variables = names.listed.map((node) => {
      const { name, states, parents, latent, selected } = variables[node];
      const marks = { ...(latent && { latent }), ...(selected && { selected }) };
      return { name, states: [...states], parents: names.names(parents.filter(listed)), ...marks };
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
    this.#handle = new Asking(context, names, model);
    undisposed.register(this, model, this);
  }

  get #model(): ApiModel {
    return this.#asking.model;
  }

  get #asking(): Asking {
    if (!this.#handle) throw this.#context.error("invalid-model", "api.disposed");
    return this.#handle;
  }

  /** The same, for a call that has `more` after its question. */
  #call(name: string, more: unknown[]): Asking {
    this.#context.nothingMore(name, more);
    return this.#asking;
  }

  posterior(question: api.PosteriorQuestion = {}, ...more: unknown[]): api.Posterior {
    return inference.posterior(this.#call("posterior", more), question, this.undirected);
  }

  joint(question: api.PosteriorQuestion = {}, ...more: unknown[]): api.JointRow[] {
    return inference.joint(this.#call("joint", more), question);
  }

  mostProbable(question: api.WeighedQuestion = {}, ...more: unknown[]): api.MostProbable {
    return inference.mostProbable(this.#call("mostProbable", more), question);
  }

  messages(question: api.MessagesQuestion = {}, ...more: unknown[]): api.Beliefs {
    return inference.messages(this.#call("messages", more), question);
  }

  estimate(question: api.EstimateQuestion = {}, ...more: unknown[]): api.Estimate & api.ChainEstimate {
    return sampling.estimate(this.#call("estimate", more), question) as api.Estimate & api.ChainEstimate;
  }

  sample(question: api.SampleQuestion = {}, ...more: unknown[]): string {
    return sampling.sample(this.#call("sample", more), question);
  }

  filter(question: api.FilterQuestion, ...more: unknown[]): api.Track {
    return time.track(this.#call("filter", more), question, "filter");
  }

  smooth(question: api.SequenceQuestion, ...more: unknown[]): api.Track {
    return time.track(this.#call("smooth", more), question, "smooth");
  }

  mostProbablePath(question: api.SequenceQuestion, ...more: unknown[]): api.MostProbablePath {
    return time.mostProbablePath(this.#call("mostProbablePath", more), question);
  }

  stationary(question: api.TimeQuestion = {}, ...more: unknown[]): api.Stationary {
    return time.stationary(this.#call("stationary", more), question);
  }

  dSeparated(question: api.SeparationQuestion, ...more: unknown[]): boolean {
    this.#context.nothingMore("dSeparated", more);
    const { x, y, given, hidden } = this.#context.options(question, "question", "dSeparated", [
      "x",
      "y",
      "given",
      "hidden",
    ]);
    const observed = this.#asking.nodes(given ?? [], "given");
    const unobservable = new Set(this.#asking.nodes(hidden ?? [], "hidden"));
    const both = observed.filter((node) => unobservable.has(node));
    if (both.length > 0)
      throw this.#context.error("invalid-question", "api.hidden-given", this.#names.names(both).join(", "));
    return unwrap(this.#model.separated(this.#asking.nodes(x, "x"), this.#asking.nodes(y, "y"), observed));
  }

  markovBlanket(name: string, ...more: unknown[]): string[] {
    this.#context.nothingMore("markovBlanket", more);
    return this.#names.names(unwrap(this.#model.blanket(this.#names.node(name, "name"))));
  }

  adjustmentSets(question: api.AdjustmentSetsQuestion = {}, ...more: unknown[]): api.AdjustmentSets {
    return causes.adjustmentSets(this.#call("adjustmentSets", more), question);
  }

  isAdjustmentSet(question: api.AdjustmentQuestion = {}, ...more: unknown[]): boolean {
    return causes.judgeAdjustment(this.#call("isAdjustmentSet", more), question, "isAdjustmentSet").valid;
  }

  judgeAdjustment(question: api.AdjustmentQuestion = {}, ...more: unknown[]): api.AdjustmentVerdict {
    return causes.judgeAdjustment(this.#call("judgeAdjustment", more), question, "judgeAdjustment");
  }

  optimalAdjustmentSet(question: api.EffectQuestion = {}, ...more: unknown[]): string[] | null {
    return causes.optimalAdjustmentSet(this.#call("optimalAdjustmentSet", more), question);
  }

  instruments(question: api.EffectQuestion = {}, ...more: unknown[]): api.Instrument[] {
    return causes.instruments(this.#call("instruments", more), question);
  }

  identify(question: api.EffectQuestion = {}, ...more: unknown[]): api.Identification {
    return causes.identify(this.#call("identify", more), question);
  }

  effect(question: api.Question, ...more: unknown[]): { marginals: api.Marginals } {
    return causes.marginalsOf(this.#call("effect", more), question, "effect");
  }

  counterfactual(question: api.Question, ...more: unknown[]): { marginals: api.Marginals } {
    return causes.marginalsOf(this.#call("counterfactual", more), question, "counterfactual");
  }

  necessity(question: api.ContrastQuestion = {}, ...more: unknown[]): api.Causation {
    return causes.necessity(this.#call("necessity", more), question);
  }

  mediation(question: api.MediationQuestion = {}, ...more: unknown[]): api.Mediation {
    return causes.mediation(this.#call("mediation", more), question);
  }

  fit(data: api.Data, options: api.FitOptions = {}, ...more: unknown[]): api.FittedNetwork {
    return learning.fit(
      this.#call("fit", more),
      data,
      options,
      (...made) => new Network(this.#context, ...made),
    );
  }

  score(data: api.Data, options: api.ScoreOptions = {}, ...more: unknown[]): number {
    return learning.score(this.#call("score", more), data, options);
  }

  /** One key of a question, as core/model/question.h writes it. */
  #setting(type: api.ViewKey["type"], name: string, value: unknown): string {
    if (type === "findings") {
      const findings = Object.entries(this.#names.evidence(this.#asking.findings(value, name)));
      return findings.map((finding) => finding.map(quoted).join("=")).join(", ");
    }
    if (type === "weights") return this.#asking.likelihoods(value, name);
    if (type === "groups" && Array.isArray(value)) {
      return value.map((group) => `(${this.#asking.list([group].flat(), name)})`).join(", ");
    }
    if (type === "nodes") return this.#asking.list(value, name);
    if (typeof value === "boolean") return value ? "on" : "off";
    if (typeof value === "number") return String(value);
    if (Array.isArray(value)) return value.map((item) => this.#setting(type, name, item)).join(", ");
    return this.#context.text(value, name);
  }

  /** `own` are the options of `call` that are no part of the view's question. */
  #view(
    call: string,
    question: api.ViewQuestion,
    own: string[],
  ): [view: string, question: Params, data: ApiData | null, lang: string] {
    const context = this.#context;
    const views = declaredViews(context);
    if (context.record(question, "question", "{ view, … }").view == null) {
      const anyKey = views.flatMap((each) => [...optionsOfView(each).keys()]);
      context.options(question, "question", call, [...new Set([...own, ...anyKey])]);
    }
    const view = context.text(question.view, "view");
    const lang = context.language(question.lang);
    const declared = views.find(({ id }) => id === view);
    if (!declared) return [view, {}, null, lang]; // Which the module refuses, naming the views.

    const options = optionsOfView(declared);
    context.options(question, "question", `${call}({ view: "${view}" })`, [
      ...options.keys(),
      ...own,
      ...(declared.readsTable ? ["data"] : []),
    ]);
    const data = declared.readsTable && question.data != null ? Data.tableOf(context, question.data) : null;
    const params: Params = {};
    for (const [name, { name: key, type }] of options) {
      if (question[name] == null) continue;
      // A sequence has the forms that `filter` takes, so that the same question can be explained.
      const value =
        name === "sequence"
          ? time.sequenceText(this.#asking, { sequence: question.sequence, slices: question.slices })
          : this.#setting(type, name, question[name]);
      if (key in params && params[key] !== value)
        throw context.error("invalid-question", "api.option-twice", name, key);
      params[key] = value;
    }
    return [view, params, data, lang];
  }

  explain(question: api.ViewQuestion, ...more: unknown[]): api.Step[] {
    this.#context.nothingMore("explain", more);
    return unwrap(this.#model.explain(...this.#view("explain", question, ["view", "lang"])));
  }

  export(question: api.ExportQuestion, ...more: unknown[]): string {
    this.#context.nothingMore("export", more);
    const view = this.#view("export", question, ["view", "lang", "format", "step"]);
    const { format, step } = question;
    return unwrap(
      this.#model.exportView(
        ...view,
        this.#context.oneOf(format, "format", ["latex", "markdown", "svg", "tikz"]),
        step == null ? -1 : this.#context.integer(step, "step", 0),
      ),
    );
  }

  #write(format: api.Format) {
    return unwrap(this.#model.serialize(this.#context.text(format, "format").toLowerCase()));
  }

  serialize(format: api.Format = "bayesball", ...more: unknown[]): string {
    this.#context.nothingMore("serialize", more);
    return this.#write(format).text;
  }

  losses(format: api.Format, ...more: unknown[]): string[] {
    this.#context.nothingMore("losses", more);
    return this.#write(format).losses;
  }

  dispose(): void {
    undisposed.unregister(this);
    this.#handle?.exchange.close();
    this.#handle = undefined;
  }
}
