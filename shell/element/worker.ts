import workerSource from "script:./model.worker.ts";

import { compileModule } from "../module.ts";
import type { AnyJob, Reply } from "./model.worker.ts";

/** Null where the page's Content Security Policy allows no worker, or the work was called off. */
export async function inWorker<Job extends AnyJob>(
  job: Job,
  signal?: AbortSignal,
  report?: (share: number) => void,
): Promise<Reply<Job>> {
  const request = { code: await compileModule(), ...job };
  // A page opened from a file can start a worker from a blob, but not from another file.
  const url = URL.createObjectURL(
    new Blob([String(bayesballGlue), workerSource], { type: "text/javascript" }),
  );
  let worker: Worker | undefined;
  try {
    return await new Promise((resolve, reject) => {
      worker = new Worker(url);
      worker.onmessage = ({ data }: MessageEvent<Reply<Job> | number>) =>
        typeof data === "number" ? report?.(data) : resolve(data);
      worker.onerror = reject;
      if (signal?.aborted) resolve(null);
      signal?.addEventListener("abort", reject);
      worker.postMessage(request);
    });
  } catch {
    return null;
  } finally {
    worker?.terminate();
    URL.revokeObjectURL(url);
  }
}
