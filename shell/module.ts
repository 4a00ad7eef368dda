import createModule from "bayesball:glue";
import deflatedWasm from "bayesball:wasm";

export function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

let compiled: Promise<WebAssembly.Module> | undefined;

/** Compiles the WebAssembly that this script carries, once. The result can be posted to a worker. */
export function compileModule(): Promise<WebAssembly.Module> {
  compiled ??= new Response(
    new Response(fromBase64(deflatedWasm)).body?.pipeThrough(new DecompressionStream("deflate")),
  )
    .arrayBuffer()
    .then((bytes) => WebAssembly.compile(bytes));
  return compiled;
}

/** A new instance with its own memory. `Bindings` is the part of web/bindings that the caller uses. */
export async function instantiate<Bindings>(module?: WebAssembly.Module): Promise<Bindings> {
  const code = module ?? (await compileModule());
  return new Promise((resolve, reject) => {
    createModule({
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(code, imports)
          .then((instance) => receive(instance, code))
          .catch(reject);
      },
    }).then((bindings) => resolve(bindings as Bindings), reject);
  });
}
