// The commands that make a model of a table of data.
import type { Command } from "./commands.js";
import { columnOptions, readData } from "./data-files.js";
import { Inputs } from "./files.js";
import { type Invocation, UsageError } from "./invocation.js";
import { deliverModel, formatOf, modelOutputOptions } from "./model-output.js";

const dataOption: Command["options"] = { data: ["FILE", "the table, in place of DATA"] };

/** The table is --data, or else the last of the files. It leaves `invocation.files` with the others. */
function takeDataFile(invocation: Invocation, others: number): string {
  const { files } = invocation;
  const file = invocation.text("data") ?? (files.length > others ? files.pop() : undefined);
  if (file === undefined) throw new UsageError("Name a table of data: a file, or - for standard input.");
  if (files.length > others) throw new UsageError(`"${files[others]}" was not expected.`);
  const output = invocation.text("output") ?? "-";
  if (output !== "-" && new Inputs(file, ...files).wouldLose(output))
    throw new UsageError(
      `"${output}" is an input, an assignment or a file of answers, and is not overwritten.`,
    );
  return file;
}

export const fit: Command = {
  summary: "Fit a model's tables to a table of data",
  model: "MODEL",
  operands: "DATA",
  options: {
    ...dataOption,
    prior: ["NUMBER", "the count that is added to each cell; by default 0"],
    iterations: ["NUMBER", "the most that EM makes, where cells or variables are missing; by default 1000"],
    seed: ["NUMBER", "of EM's start; by default 1"],
    ...columnOptions,
    ...modelOutputOptions,
  },
  async run(invocation) {
    const file = takeDataFile(invocation, invocation.text("example") === undefined ? 1 : 0);
    const options = {
      prior: invocation.decimal("prior"),
      iterations: invocation.integer("iterations"),
      seed: invocation.integer("seed"),
    };
    const format = await formatOf(invocation);
    const data = await readData(invocation, file);
    const fitted = (await invocation.network()).fit(data, options);
    invocation.warn(fitted.warnings);
    const { logLikelihood, iterations } = fitted;
    const warnings = [...data.warnings, ...fitted.warnings];
    await deliverModel(invocation, fitted, format, {
      rowCount: data.rowCount,
      logLikelihood,
      iterations,
      warnings,
    });
  },
};

export const learn: Command = {
  summary: "Find a graph in a table of data, and fit its tables",
  operands: "DATA",
  options: {
    ...dataOption,
    method: ["METHOD", "hill-climbing (default), chow-liu or pc"],
    level: ["NUMBER", "of the tests of pc; by default 0.05"],
    ...columnOptions,
    ...modelOutputOptions,
    lang: ["LANG", "en or ko"],
  },
  elsewhere: 'To fit the tables of a graph that you have, use "bayesball fit".',
  async run(invocation) {
    const file = takeDataFile(invocation, 0);
    const method = invocation.choice("method", ["hill-climbing", "chow-liu", "pc"]);
    const level = invocation.decimal("level");
    const format = await formatOf(invocation);
    const data = await readData(invocation, file);
    const { network, arrows, lines } = (await invocation.bayesball()).learn(data, { method, level });
    const warnings = [...network.warnings];
    // A model's file has only arrows, and would pass these off as findings.
    if (lines.length > 0) {
      const listed = lines.map((ends) => ends.join(" — ")).join(", ");
      warnings.push((await invocation.speaker())("lines-drawn", listed));
    }
    invocation.warn(warnings);
    await deliverModel(invocation, network, format, {
      rowCount: data.rowCount,
      arrows,
      lines,
      warnings: [...data.warnings, ...warnings],
    });
  },
};
