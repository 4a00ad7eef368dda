// Writing a model in the format that a command line asks for.
import type { Format, Network } from "../api/index.js";
import type { Command } from "./commands.js";
import { type Invocation, UsageError } from "./invocation.js";

export const outputOption: Command["options"] = { output: ["FILE", "write here, not to standard output"] };
export const modelOutputOptions: Command["options"] = {
  format: ["FORMAT", "bayesball, bif, xmlbif, net, xdsl, dagitty or dot; by default from --output"],
  ...outputOption,
};

export async function formatOf(invocation: Invocation): Promise<Format> {
  const { formats } = await invocation.bayesball();
  const ending = invocation.outputExtension;
  const implied = ending
    ? formats.find(({ id, extension }) => [id, extension].includes(ending))?.id
    : "bayesball";
  const format = (invocation.text("format") ?? implied) as Format | undefined;
  if (!format) throw new UsageError(`No format has the extension .${ending}. Name one with --format.`);
  return format;
}

/** `facts` are for --json. */
export async function deliverModel(
  invocation: Invocation,
  network: Network,
  format: Format,
  facts: object = {},
): Promise<void> {
  const losses = network.losses(format);
  invocation.warn(losses);
  await invocation.deliver(network.serialize(format), { ...facts, format, losses });
}
