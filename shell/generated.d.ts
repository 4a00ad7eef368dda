// Imports that tools/bundle.ts supplies.

/** The WebAssembly module, packed with xz, in base64. */
declare module "bayesball:wasm" {
  const base64: string;
  export default base64;
}

/** Emscripten's JavaScript half of the module. */
declare module "bayesball:glue" {
  export default function createModule(options: {
    instantiateWasm(
      imports: WebAssembly.Imports,
      receive: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
    ): void;
    onAbort(reason: unknown): void;
  }): Promise<{ stackSave(): number; stackRestore(pointer: number): void }>;
}

/** WOFF2 subsets in base64, in the order of `Face` in web/ui/fonts.h. */
declare module "bayesball:fonts" {
  const faces: readonly string[];
  export default faces;
}

/** `script:./worker.ts` is that entry point bundled as one classic script, to be run after the source of `bayesballGlue`. */
declare module "script:*" {
  const source: string;
  export default source;
}

declare module "*.css" {
  const text: string;
  export default text;
}

/** In dist/bayesball.js: returns the default exports of "bayesball:glue" and "papaparse", and refers to nothing outside itself. */
declare function bayesballGlue(): unknown;

/** The whole of dist/bayesball.js is `(function bayesballScript() { … })();`. */
declare function bayesballScript(): void;
