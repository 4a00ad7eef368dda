// The commands that print probabilities.

import { BayesballError, type ChainEstimate, type Estimate, type Posterior } from "../api/index.js";
import type { Command } from "./commands.js";
import { Inputs } from "./files.js";
import { type Invocation, type Speaker, UsageError } from "./invocation.js";
import { equation, findingsText, marginalLines, probability, rounded } from "./probability-text.js";

const options: Command["options"] = {
  targets: ["NAMES", "the variables asked about"],
  evidence: ["FINDINGS", "what was observed: a=yes,b=no"],
  do: ["FINDINGS", "what is set by intervention: a=yes"],
};

const questionOf = (invocation: Invocation) => ({
  targets: invocation.list("targets"),
  evidence: invocation.list("evidence"),
  do: invocation.list("do"),
});

const weighedOptions: Command["options"] = {
  ...options,
  likelihoods: ["WEIGHTS", 'uncertain evidence, a weight for each state: "a=(yes: 0.8, no: 0.2)"'],
};

const methods = ["likelihood-weighting", "rejection", "gibbs"] as const;

/** A question that may have likelihoods, with its conditions as they stand after the bar in P( · | · ). */
async function weighedQuestion(invocation: Invocation) {
  const question = { ...questionOf(invocation), likelihoods: invocation.list("likelihoods") };
  const say = await invocation.speaker();
  const doing = question.do?.trim() ? `do(${question.do})` : "";
  const seeing =
    question.evidence || question.likelihoods || invocation.list("jeffrey") ? say("evidence") : "";
  return { question, say, doing, seeing };
}

/** A chain that may be stuck has no number worth printing for a variable about which it knows nothing. */
function chainLines(
  { marginals, errors, stuck }: ChainEstimate,
  conditions: string[],
  say: Speaker,
): string[] {
  return Object.entries(marginals).flatMap(([name, row]) =>
    stuck.length > 0 && Object.values(errors[name]).some((error) => error >= 1)
      ? say("unknown", probability(name, ...conditions))
      : marginalLines({ [name]: row }, conditions, "≈", errors),
  );
}

export const query: Command = {
  summary: "Give posterior probabilities; of all variables if none is named",
  model: "MODEL",
  options: {
    ...weighedOptions,
    jeffrey: ["WEIGHTS", "the belief that one variable is to end with, by Jeffrey's rule"],
    method: ["METHOD", "estimate by sampling: likelihood-weighting (default), rejection or gibbs"],
    samples: ["NUMBER", "estimate from so many samples; by default 10000 if there is a method"],
    seed: ["NUMBER", "for the samples"],
  },
  async run(invocation) {
    const jeffrey = invocation.list("jeffrey");
    const method = invocation.choice("method", methods);
    const [samples, seed] = [invocation.integer("samples"), invocation.integer("seed")];
    const isExact = method === undefined && samples === undefined;
    if (jeffrey && !isExact)
      throw new UsageError("--jeffrey is exact, and goes with neither --method nor --samples.");
    const network = await invocation.network();
    const { question, say, doing, seeing } = await weighedQuestion(invocation);
    const result: (Posterior & Partial<Estimate>) | ChainEstimate = isExact
      ? network.posterior({ ...question, jeffrey })
      : network.estimate({ ...question, method, samples, seed });
    const footing = say(
      "estimated",
      String(result.samples),
      String(Math.round(result.effectiveSamples ?? 0)),
    );
    if ("stuck" in result) {
      const lines = chainLines(result, [doing, seeing], say);
      return invocation.print(
        result,
        [...lines, ...(result.stuck.length > 0 ? [] : [footing]), ...result.warnings].join("\n"),
      );
    }

    const sign = isExact ? "=" : "≈";
    const lines = marginalLines(result.marginals, [doing, seeing], sign, result.errors);
    // Likelihoods have any scale, and a new belief is no event, so with either the evidence has no probability.
    if (question.evidence && !question.likelihoods && !jeffrey) {
      lines.push(
        equation(probability(seeing, doing), result.evidenceProbability, result.logEvidenceProbability, sign),
      );
    }
    if (method === "rejection") lines.push(say("rejected", String(result.samples), String(result.kept)));
    else if (!isExact) lines.push(footing);
    invocation.print(result, lines.join("\n"));
  },
};

export const mostProbable: Command = {
  summary: "Give the most probable joint state of what is not observed, or of the targets",
  model: "MODEL",
  options: { ...weighedOptions, targets: ["NAMES", "maximise over these only, and sum the others out"] },
  async run(invocation) {
    const network = await invocation.network();
    const { question, say, doing, seeing } = await weighedQuestion(invocation);
    const result = network.mostProbable(question);
    const states = Object.entries(result.states);
    if (states.length === 0) return invocation.print(result, say("nothing-open"));
    const lines = findingsText(states);
    const these = say("these-states");
    lines.push(equation(probability(these, doing, seeing), result.probability, result.logProbability));
    if (seeing && !question.likelihoods)
      lines.push(`ln ${probability(`${these}, ${seeing}`, doing)} = ${rounded(result.logJoint)}`);
    if (result.rival) {
      const changes = Object.entries(result.rival).filter(([name, state]) => result.states[name] !== state);
      lines.push(say("tie", findingsText(changes).join(", ")));
    }
    invocation.print(result, lines.join("\n"));
  },
};

export const messages: Command = {
  summary: "Give beliefs by passing messages: sum-product, or loopy propagation",
  model: "MODEL",
  options: {
    ...weighedOptions,
    rounds: ["NUMBER", "with loops, the most rounds to try; by default 200"],
    damping: ["NUMBER", "with loops, the share of each old message that is kept; by default 0"],
  },
  async run(invocation) {
    const [rounds, damping] = [invocation.integer("rounds"), invocation.decimal("damping")];
    const network = await invocation.network();
    const { question, say, doing, seeing } = await weighedQuestion(invocation);
    const result = network.messages({ ...question, rounds, damping });
    const lines = marginalLines(result.marginals, [doing, seeing], result.exact ? "=" : "≈");
    lines.push(
      say(result.exact ? "no-loops" : result.settled ? "settled" : "unsettled", String(result.rounds)),
    );
    invocation.print(result, lines.join("\n"));
  },
};

export const sample: Command = {
  summary: "Draw rows of data from the model, as CSV",
  model: "MODEL",
  options: {
    count: ["NUMBER", "of rows; by default 1000"],
    seed: ["NUMBER", "the same seed gives the same rows; by default 1"],
    do: options.do,
    targets: ["NAMES", "the columns; by default every variable that is not latent"],
    output: ["FILE", "write here, not to standard output"],
  },
  elsewhere: 'To estimate by sampling, with --evidence or without, use "bayesball query --method METHOD".',
  async run(invocation) {
    const [count, seed] = [invocation.integer("count"), invocation.integer("seed")];
    const output = invocation.text("output") ?? "-";
    if (output !== "-" && new Inputs(...invocation.files).wouldLose(output))
      throw new UsageError(
        `"${output}" is the model, an assignment or a file of answers, and is not overwritten.`,
      );
    const network = await invocation.network();
    if (network.undirected)
      throw new BayesballError("invalid-model", (await invocation.speaker())("rows-need-arrows"));
    const text = network.sample({ ...questionOf(invocation), count, seed });
    // Excel needs the mark to read UTF-8, but some other programs take it for a part of the first name.
    const mark = output !== "-" && /\P{ASCII}/u.test(text) ? "\uFEFF" : "";
    await invocation.deliver(mark + text, { format: "csv" });
  },
};

export const counterfactual: Command = {
  summary: "Say what would have been under --do, given the evidence about what was",
  model: "MODEL",
  options,
  async run(invocation) {
    const question = questionOf(invocation);
    if (!question.do?.trim()) throw new UsageError("--do is needed: what would have been different.");
    const result = (await invocation.network()).counterfactual(question);
    const say = await invocation.speaker();
    // The star marks a variable of the other world, as the view's twin network does.
    const starred = Object.fromEntries(
      Object.entries(result.marginals).map(([name, row]) => [`${name}*`, row]),
    );
    const lines = marginalLines(starred, [question.evidence ? say("evidence") : ""]);
    invocation.print(result, [say("had-it-been", question.do), ...lines].join("\n"));
  },
};
