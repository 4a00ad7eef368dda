// The questions about a model of two slices. web/bindings/api_time.cpp is the other half.
import { decode } from "../text.js";
import { type Asking, quoted } from "./asking.js";
import { type ApiModel, type Result, unwrap } from "./bindings.js";
import { NameTable } from "./names.js";
import { bytesOf } from "./reading.js";
import { seedOf } from "./sampling.js";
import type * as api from "./types.js";

/** The variables of the state, each with its node in the later slice. The other fields count joint states. */
interface WithState {
  state: { name: string; node: number }[];
}

interface RawTrack extends WithState {
  firstTime: number;
  steps: number;
  logEvidence: number;
  beliefs: Float64Array;
  lost: number[];
  path: number[];
  rival: number[];
  logJoint: number;
}

interface RawLongRun extends WithState {
  average: Float64Array;
  classes: { states: number[]; period: number; share: number; stationary: Float64Array }[];
}

export interface TimeBindings {
  apiBlankStep(model: ApiModel, slices: string | null): Result<string>;
  apiStationary(model: ApiModel, slices: string | null): Result<RawLongRun>;
  apiFollow(
    model: ApiModel,
    slices: string | null,
    sequence: string,
    goal: number,
    particles: number,
    seed: number,
  ): Result<RawTrack>;
}

/** In the order of `TimeGoal`. */
const goals = ["filter", "smooth", "mostProbablePath"] as const;
const MOST_PARTICLES = 10_000;
const MOST_MEGABYTES = 20;

/** As core/model/sequence.h writes it. */
export function sequenceText(asking: Asking, question: { sequence?: unknown; slices?: unknown }): string {
  const { context, model } = asking;
  const { sequence } = question;
  if (typeof sequence === "string" || sequence instanceof Uint8Array || sequence instanceof ArrayBuffer) {
    const bytes = bytesOf(context, sequence);
    if (bytes.length > MOST_MEGABYTES * 1e6)
      throw context.error("too-large", "api.long-sequence", String(MOST_MEGABYTES));
    const text = decode(bytes);
    // What is not Unicode is most likely the "CSV" that Excel saves in Korea.
    const isLegacy = typeof sequence !== "string" && text.includes("\uFFFD");
    return (isLegacy ? new TextDecoder("euc-kr").decode(bytes) : text).normalize();
  }
  if (!Array.isArray(sequence)) throw context.expected("sequence", "[state, …] | string");
  const blank = unwrap(context.bindings.apiBlankStep(model, slicesOf(asking, question)));
  return Array.from(sequence, (step: unknown, i) => {
    const fault = () => context.expected(`sequence[${i}]`, "state | null | [state, …] | { name: state }");
    const word = (value: unknown) => {
      if (value == null) return "?";
      if (typeof value !== "string" && typeof value !== "number" && typeof value !== "boolean") throw fault();
      return quoted(String(value).normalize());
    };
    if (step == null) return blank;
    if (typeof step !== "object") return word(step);
    if (!Array.isArray(step) && !(step instanceof Map) && Symbol.iterator in step) throw fault();
    const findings = Array.isArray(step)
      ? Array.from(step, word)
      : (step instanceof Map ? [...(step as Map<unknown, unknown>)] : Object.entries(step))
          .filter(([, state]) => state != null)
          .map(([name, state]) => `${word(name)}=${word(state)}`);
    return findings.length > 0 ? `(${findings.join(", ")})` : blank;
  }).join(", ");
}

function slicesOf(asking: Asking, { slices }: { slices?: unknown }): string | null {
  if (slices == null) return null;
  if (typeof slices === "string") return slices.normalize();
  if (!Array.isArray(slices) || !slices.every(Array.isArray))
    throw asking.context.expected("slices", "[[before, after], …]");
  return slices.map((pair) => `(${asking.list(pair, "slices")})`).join(", ");
}

/** Names the joint states of a slice, by variables that have no time in their names. */
class StateNames extends NameTable {
  constructor({ context, names }: Asking, { state }: WithState) {
    super(
      context,
      state.map(({ name, node }) => ({ ...names.variables[node], name, listed: true })),
    );
  }

  named(joint: number): Record<string, string> {
    return this.jointState(this.listed, joint);
  }

  /** Each variable's own distribution, from one over the joint states. */
  summed(distribution: Float64Array): api.Marginals {
    let stride = distribution.length;
    const sums = this.variables.flatMap(({ states }) => {
      stride /= states.length;
      const row = states.map(() => 0);
      distribution.forEach((p, joint) => (row[Math.floor(joint / stride) % states.length] += p));
      return row;
    });
    return this.marginals(this.listed, sums);
  }
}

function follow(asking: Asking, question: api.FilterQuestion, call: (typeof goals)[number]): RawTrack {
  const { context, model } = asking;
  const more = call === "filter" ? (["particles", "seed"] as const) : [];
  const { sequence, particles, seed } = context.options(question, "question", call, [
    "sequence",
    "slices",
    ...more,
  ]);
  const raw = unwrap(
    context.bindings.apiFollow(
      model,
      slicesOf(asking, question),
      sequenceText(asking, question),
      goals.indexOf(call),
      particles == null ? 0 : context.integer(particles, "particles", 1, MOST_PARTICLES),
      seedOf(context, seed),
    ),
  );
  // As text, "HHT" is three steps and Rain3=yes names its own time. An array's items are the steps.
  if (Array.isArray(sequence) && sequence.length !== raw.steps)
    throw context.error("invalid-question", "api.not-steps", String(sequence.length), String(raw.steps));
  return raw;
}

export function track(asking: Asking, question: api.FilterQuestion, call: "filter" | "smooth"): api.Track {
  const raw = follow(asking, question, call);
  const names = new StateNames(asking, raw);
  const size = raw.beliefs.length / raw.steps;
  const steps = Array.from({ length: raw.steps }, (_, step): api.TrackStep => ({
    time: raw.firstTime + step,
    marginals: names.summed(raw.beliefs.subarray(step * size, (step + 1) * size)),
  }));
  for (const step of raw.lost) steps[step].lost = true;
  return { steps, evidenceProbability: Math.exp(raw.logEvidence), logEvidenceProbability: raw.logEvidence };
}

export function mostProbablePath(asking: Asking, question: api.SequenceQuestion): api.MostProbablePath {
  const raw = follow(asking, question, "mostProbablePath");
  const names = new StateNames(asking, raw);
  const stepsOf = (path: number[]) =>
    path.map((joint, step) => ({ time: raw.firstTime + step, states: names.named(joint) }));
  const logProbability = Math.min(raw.logJoint - raw.logEvidence, 0);
  const tied = raw.rival.length > 0;
  return {
    steps: stepsOf(raw.path),
    probability: Math.exp(logProbability),
    logProbability,
    logJoint: raw.logJoint,
    tied,
    ...(tied && { rival: stepsOf(raw.rival) }),
  };
}

export function stationary(asking: Asking, question: api.TimeQuestion): api.Stationary {
  const { context, model } = asking;
  context.options(question, "question", "stationary", ["slices"]);
  const raw = unwrap(context.bindings.apiStationary(model, slicesOf(asking, question)));
  const names = new StateNames(asking, raw);
  return {
    marginals: names.summed(raw.average),
    unique: raw.classes.length === 1,
    periodic: raw.classes.some(({ period }) => period > 1),
    classes: raw.classes.map(({ states, period, share, stationary: within }) => ({
      period,
      share,
      distribution: states.map((joint) => ({ states: names.named(joint), probability: within[joint] })),
    })),
  };
}
