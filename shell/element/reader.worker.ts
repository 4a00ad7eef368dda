// Reads and lays out one large model, away from the page's thread.

import { instantiate } from "../module.ts";
import type { WidgetModule } from "./bindings.ts";

export interface ReadRequest {
  code: WebAssembly.Module;
  bytes: Uint8Array;
  name: string;
}

self.onmessage = ({ data: { code, bytes, name } }: MessageEvent<ReadRequest>) => {
  instantiate<WidgetModule>(code)
    .then((module) => {
      const snapshot = module.prepareModel(bytes, name);
      self.postMessage(snapshot, { transfer: [snapshot.buffer] });
    })
    .catch(() => self.postMessage(null));
};
