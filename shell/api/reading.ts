import { type ApiModel, type Description, unwrap } from "./bindings.js";
import type { Context } from "./context.js";

/** A new model of the module, filled by `fill`. The caller deletes it. */
export function makeModel<T extends Description>(
  context: Context,
  fill: (model: ApiModel) => T,
): [ApiModel, T] {
  const model = new context.bindings.ApiModel();
  try {
    return [model, fill(model)];
  } catch (error) {
    model.delete();
    throw error;
  }
}

export function bytesOf(context: Context, source: unknown, argument = "source"): Uint8Array {
  if (typeof source === "string") return new TextEncoder().encode(source.normalize());
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  throw context.expected(argument, "string | Uint8Array", "invalid-model");
}

export function readSource(
  context: Context,
  source: unknown,
  fileName: unknown = "",
): [ApiModel, Description] {
  // One byte past the limit is enough for the model to be refused.
  const bytes = bytesOf(context, source).subarray(0, context.bindings.maxFileBytes() + 1);
  const hint = context.text(fileName, "fileName");
  return makeModel(context, (model) => unwrap(model.parse(bytes, hint, context.lang)));
}

export function readExample(context: Context, id: unknown): [ApiModel, Description] {
  return makeModel(context, (model) => unwrap(model.example(context.text(id, "id"), context.lang)));
}
