import type { ApiModel } from "./bindings.js";

/** How many numbers stand before a request's lists. */
const HEADER = 4;

/**
 * A model's request and reply, as typed arrays over the module's memory, so that a query crosses with no call
 * but its own. When that memory grows, every such array becomes empty, and is fetched again.
 */
export class Exchange {
  /** Of the model, for the module's plain exports. */
  readonly address: number;
  #request: Int32Array;
  #reply: Float64Array;

  constructor(
    private readonly model: ApiModel,
    nodeCount: number,
  ) {
    this.address = model.address();
    // Enough to ask about every variable, and to observe each.
    this.#request = model.request(HEADER + 3 * nodeCount);
    this.#reply = model.reply();
  }

  /** Writes the `Request` of web/bindings/api.h. */
  write(
    targets: readonly number[],
    settings: readonly number[],
    evidence: readonly number[],
    isWeighed: boolean,
  ) {
    const size = HEADER + targets.length + settings.length + evidence.length;
    if (this.#request.length < size) this.#request = this.model.request(size);
    const request = this.#request;
    request[0] = targets.length;
    request[1] = settings.length / 2;
    request[2] = evidence.length / 2;
    request[3] = isWeighed ? 1 : 0;
    let next = HEADER;
    for (const node of targets) request[next++] = node;
    for (const number of settings) request[next++] = number;
    for (const number of evidence) request[next++] = number;
  }

  /** Valid until the next call of the module. */
  read(): Float64Array {
    if (this.#reply.length === 0) this.#reply = this.model.reply();
    return this.#reply;
  }

  /** Deletes the model. A query that is still reading its arguments then fails, and writes nowhere. */
  close(): void {
    this.#request = new Int32Array();
    this.model.delete();
  }
}
