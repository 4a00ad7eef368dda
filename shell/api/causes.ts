// A network's questions about causes. web/bindings/api_causes.cpp is the other half.
import type { Asking } from "./asking.js";
import { type ApiModel, type Params, type Result, unwrap } from "./bindings.js";
import type * as api from "./types.js";

type Roles = Record<"exposure" | "outcome" | "given", number[]>;
type Numbers<T> = Omit<T, keyof api.Contrast | "mediators">;

export interface CausalBindings {
  apiRoles(model: ApiModel, question: Params): Result<Roles>;
  apiJudge(model: ApiModel, roles: Roles, direct: boolean): Result<{ valid: boolean; reason: string }>;
  apiMinimalSets(
    model: ApiModel,
    roles: Roles,
    direct: boolean,
    most: number,
  ): Result<number[][] & { complete: boolean }>;
  apiOptimalSet(model: ApiModel, roles: Roles): Result<number[][]>;
  apiInstruments(model: ApiModel, roles: Roles): Result<number[][]>;
  apiIdentify(model: ApiModel, roles: Roles): Result<api.Identification>;
  apiEffect(model: ApiModel): Result<number[][]>;
  apiCounterfactual(model: ApiModel): Result<number[][]>;
  apiUsualState(model: ApiModel, node: number): number;
  apiCausation(model: ApiModel, contrast: number[]): Result<Numbers<api.Causation>>;
  apiMediation(
    model: ApiModel,
    contrast: number[],
    mediators: number[] | null,
  ): Result<Numbers<api.Mediation> & { mediators: number[] }>;
}

const USUAL_LIMIT = 100;
const HIGHEST_LIMIT = 10_000;

const effectOptions = ["exposure", "outcome"] as const;
const contrastOptions = [...effectOptions, "exposed", "baseline", "state"] as const;

/** Checks the options of `call`, and completes its roles from the model's own. */
function rolesOf<T extends api.AdjustmentQuestion>(
  asking: Asking,
  call: string,
  question: T,
  known: readonly (keyof T & string)[],
): Roles {
  asking.context.options(question, "question", call, known);
  const keys: Params = {};
  for (const key of [...effectOptions, "given"] as const) {
    if (question[key] != null) keys[key] = asking.list(question[key], key);
  }
  return unwrap(asking.context.bindings.apiRoles(asking.model, keys));
}

const isDirect = ({ context }: Asking, effect: unknown) =>
  context.oneOf(effect ?? "total", "effect", ["total", "direct"]) === "direct";

export function adjustmentSets(asking: Asking, question: api.AdjustmentSetsQuestion): api.AdjustmentSets {
  const { context, model, names } = asking;
  const roles = rolesOf(asking, "adjustmentSets", question, [...effectOptions, "effect", "limit"]);
  const limit = context.integer(question.limit ?? USUAL_LIMIT, "limit", 1, HIGHEST_LIMIT);
  const found = unwrap(
    context.bindings.apiMinimalSets(model, roles, isDirect(asking, question.effect), limit),
  );
  const sets = found.map((set) => names.names(set));
  return Object.defineProperty(sets, "complete", { value: found.complete }) as api.AdjustmentSets;
}

export function judgeAdjustment(
  asking: Asking,
  question: api.AdjustmentQuestion,
  call: string,
): api.AdjustmentVerdict {
  const { context, model, names } = asking;
  const roles = rolesOf(asking, call, question, [...effectOptions, "given", "effect"]);
  return {
    exposure: names.names(roles.exposure),
    outcome: names.names(roles.outcome),
    given: names.names(roles.given),
    ...unwrap(context.bindings.apiJudge(model, roles, isDirect(asking, question.effect))),
  };
}

export function optimalAdjustmentSet(asking: Asking, question: api.EffectQuestion): string[] | null {
  const roles = rolesOf(asking, "optimalAdjustmentSet", question, effectOptions);
  const set = unwrap(asking.context.bindings.apiOptimalSet(asking.model, roles)).at(0);
  return set ? asking.names.names(set) : null;
}

export function instruments(asking: Asking, question: api.EffectQuestion): api.Instrument[] {
  const roles = rolesOf(asking, "instruments", question, effectOptions);
  return unwrap(asking.context.bindings.apiInstruments(asking.model, roles)).map((nodes) => {
    const [name, ...given] = asking.names.names(nodes);
    return { name, given };
  });
}

export function identify(asking: Asking, question: api.EffectQuestion): api.Identification {
  const roles = rolesOf(asking, "identify", question, effectOptions);
  return unwrap(asking.context.bindings.apiIdentify(asking.model, roles));
}

/** For `effect` and `counterfactual`. Where no targets are named, the module chooses them. */
export function marginalsOf(asking: Asking, question: api.Question, call: "effect" | "counterfactual") {
  const { context, model, names } = asking;
  context.options(
    question,
    "question",
    call,
    call === "effect" ? ["targets", "do"] : ["targets", "evidence", "do"],
  );
  const targets = asking.request(question, []);
  const rows = unwrap(context.bindings[call === "effect" ? "apiEffect" : "apiCounterfactual"](model));
  const answered = targets.length > 0 ? targets : names.listed.filter((node) => rows[node].length > 0);
  return {
    marginals: names.marginals(
      answered,
      answered.flatMap((node) => rows[node]),
      0,
    ),
  };
}

/** The contrast as the module takes it, and by the names of its states. */
function contrastOf(
  asking: Asking,
  call: string,
  roles: Roles,
  question: api.ContrastQuestion,
): [number[], api.Contrast] {
  const { context, model, names } = asking;
  if (roles.exposure.length > 1 || roles.outcome.length > 1)
    throw context.error("invalid-question", "api.one-pair", call);
  const [[cause], [effect]] = [roles.exposure, roles.outcome];
  const stateOf = (node: number, option: keyof api.Contrast) => {
    const { name, states } = names.variables[node];
    if (states.length === 0) throw context.error("invalid-model", "elimination.no-table", name);
    return question[option] == null ? undefined : names.state(node, question[option], option);
  };
  const otherThan = (state: number) =>
    state === 0 ? Math.min(1, names.variables[cause].states.length - 1) : 0;
  const named = stateOf(cause, "baseline");
  const usual = context.bindings.apiUsualState(model, cause);
  const exposed = stateOf(cause, "exposed") ?? (usual === named ? otherThan(usual) : usual);
  const baseline = named ?? otherThan(exposed);
  const state = stateOf(effect, "state") ?? context.bindings.apiUsualState(model, effect);
  const { states } = names.variables[cause];
  return [
    [cause, exposed, baseline, effect, state],
    { exposed: states[exposed], baseline: states[baseline], state: names.variables[effect].states[state] },
  ];
}

export function necessity(asking: Asking, question: api.ContrastQuestion): api.Causation {
  const roles = rolesOf(asking, "necessity", question, contrastOptions);
  const [contrast, states] = contrastOf(asking, "necessity", roles, question);
  return { ...states, ...unwrap(asking.context.bindings.apiCausation(asking.model, contrast)) };
}

export function mediation(asking: Asking, question: api.MediationQuestion): api.Mediation {
  const roles = rolesOf(asking, "mediation", question, [...contrastOptions, "mediators"]);
  const [contrast, states] = contrastOf(asking, "mediation", roles, question);
  const named = question.mediators == null ? null : asking.nodes(question.mediators, "mediators");
  const found = unwrap(asking.context.bindings.apiMediation(asking.model, contrast, named));
  return { ...states, ...found, mediators: asking.names.names(found.mediators) };
}
