import { fileURLToPath } from "node:url";

import type { ExportQuestion, Network, ViewQuestion } from "../api/index.js";
import { adjust, identify } from "./causal-commands.js";
import { grade, worksheet } from "./class-commands.js";
import { columnOptions, readData } from "./data-files.js";
import { type Invocation, UsageError } from "./invocation.js";
import { fit, learn } from "./learning-commands.js";
import { deliverModel, formatOf, modelOutputOptions, outputOption } from "./model-output.js";
import { counterfactual, messages, mostProbable, query, sample } from "./probability-commands.js";
import { DEFAULT_PORT, serve } from "./serve.js";
import { time } from "./time-command.js";
import { flaggedKeys } from "./view-keys.js";

export interface Command {
  summary: string;
  /** How the usage line shows the model; absent if the command takes none. */
  model?: string;
  /** The same for a command that takes any number of other files. */
  operands?: string;
  /** By name: the value's placeholder, and what it means. */
  options: Record<string, [string, string]>;
  /** Said after an unknown option: where to find what this command does not do. */
  elsewhere?: string;
  /** Whether each key of each view is an option too. */
  takesViewKeys?: true;
  run(invocation: Invocation): Promise<void>;
}

const separationOptions: Command["options"] = {
  from: ["NAMES", "the first set"],
  to: ["NAMES", "the second set"],
  given: ["NAMES", "the observed set"],
};

function settingsOf(invocation: Invocation): Record<string, string> {
  return Object.fromEntries(
    invocation.all("set").map((setting) => {
      const at = setting.indexOf("=");
      if (at < 1) throw new UsageError(`--set takes KEY=VALUE, not "${setting}".`);
      return [setting.slice(0, at), setting.slice(at + 1)];
    }),
  );
}

/** Puts the table that --data names into the question. Without a model, the one that the table suggests is open. */
async function networkWithData(invocation: Invocation, question: ViewQuestion): Promise<Network> {
  const file = invocation.text("data");
  if (file === undefined) return invocation.network();
  const data = await readData(invocation, file);
  question.data = data;
  return invocation.hasModel ? invocation.network() : (await invocation.bayesball()).learn(data).network;
}

export const commands: Record<string, Command> = {
  serve: {
    summary: "Serve the app to this computer",
    options: { port: ["NUMBER", `by default $PORT, or ${DEFAULT_PORT}, or any free one if that is taken`] },
    async run(invocation) {
      const port = invocation.integer("port", 65535) ?? (Number(process.env.PORT) || undefined);
      const url = await serve(fileURLToPath(new URL(".", import.meta.url)), port);
      invocation.print({ url }, `Bayesball is at ${url} (Ctrl+C stops it)`);
    },
  },

  query,
  "most-probable": mostProbable,
  messages,
  sample,
  time,

  dsep: {
    summary: "Say whether the graph guarantees an independence",
    model: "MODEL",
    options: separationOptions,
    async run(invocation) {
      const [x, y, given] = ["from", "to", "given"].map((name) => invocation.list(name));
      if (x === undefined || y === undefined) throw new UsageError("Both --from and --to are needed.");
      const separated = (await invocation.network()).dSeparated({ x, y, given });
      invocation.print({ separated }, separated ? "independent" : "not guaranteed");
    },
  },

  adjust,
  identify,
  counterfactual,
  fit,
  learn,

  explain: {
    summary: "Work a question step by step",
    model: "MODEL",
    options: {
      view: ["VIEW", "by default the one that the question implies"],
      set: ["KEY=VALUE", "the same as --KEY VALUE, for a key of the view"],
      format: ["FORMAT", "text (default); latex or markdown for a handout; svg or tikz for the graph"],
      step: ["NUMBER", "whose marks svg and tikz show, from 0; by default the last"],
      data: ["FILE", "the table of data, for the views fit, structure and data"],
      ...columnOptions,
      ...outputOption,
    },
    takesViewKeys: true,
    async run(invocation) {
      const bayesball = await invocation.bayesball();
      const views = bayesball.describeViews();
      const flags = flaggedKeys(invocation, views);
      const question: ViewQuestion = {
        ...flags,
        ...settingsOf(invocation),
        view: invocation.text("view") ?? bayesball.impliedView(Object.keys(flags)),
      };
      const byExtension: Partial<Record<string, string>> = {
        tex: "latex",
        md: "markdown",
        svg: "svg",
        tikz: "tikz",
      };
      const format =
        invocation.text("format")?.toLowerCase() ?? byExtension[invocation.outputExtension] ?? "text";
      const step = invocation.integer("step");
      const { readsTable } = views.find(({ id }) => id === question.view) ?? {};
      const network = await (readsTable ? networkWithData(invocation, question) : invocation.network());
      if (question.data === undefined || !readsTable) {
        const stray = Object.keys(columnOptions).find((name) => invocation.text(name) !== undefined);
        if (stray) throw new UsageError(`--${stray} goes with the table that --data names.`);
      }
      if (format !== "text") {
        const text = network.export({ ...question, format: format as ExportQuestion["format"], step });
        return invocation.deliver(text, { format });
      }
      const steps = network.explain(question);
      const lines = steps.map(({ text, latex }, i) => `${i + 1}. ${text}\n${latex && `   ${latex}\n`}`);
      if (invocation.text("output") === undefined) invocation.print(steps, lines.join(""));
      else await invocation.deliver(lines.join(""), { format });
    },
  },

  convert: {
    summary: "Write a model in another format",
    model: "MODEL",
    options: modelOutputOptions,
    async run(invocation) {
      const format = await formatOf(invocation);
      await deliverModel(invocation, await invocation.network(), format);
    },
  },

  worksheet,
  grade,
};
