// Bytes as text for a link or an attribute: deflated (RFC 1950) and in base64url. The checksum of that format is
// what tells a text that was cut short.

import { fromBase64 } from "../module.ts";

/** Null if it would be longer than `longest`. */
export async function packed(parts: BlobPart[], longest: number): Promise<string | null> {
  const stream = new Blob(parts).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  if ((bytes.length * 4) / 3 > longest) return null;
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Stops once more than `limit` bytes have come out, or at a fault, and then `whole` is false. */
export async function expanded(
  bytes: Uint8Array,
  format: CompressionFormat,
  limit: number,
): Promise<{ data: Blob; whole: boolean }> {
  // Fed in slices, because a browser expands each piece whole before it hands any of it on.
  const slices = new ReadableStream<BufferSource>({
    start(controller) {
      for (let at = 0; at < bytes.length; at += 4096) controller.enqueue(bytes.slice(at, at + 4096));
      controller.close();
    },
  });
  const reader = slices.pipeThrough(new DecompressionStream(format)).getReader();
  const chunks: BlobPart[] = [];
  try {
    for (let size = 0; size <= limit;) {
      const read = await reader.read();
      if (read.done) return { data: new Blob(chunks), whole: true };
      chunks.push(read.value);
      size += read.value.length;
    }
    await reader.cancel();
  } catch {
    // What came out before the fault is all that there is.
  }
  return { data: new Blob(chunks), whole: false };
}

export async function unpacked(text: string, limit: number): Promise<Blob | "too-large" | "damaged"> {
  try {
    const bytes = fromBase64(text.replaceAll("-", "+").replaceAll("_", "/"));
    const { data, whole } = await expanded(bytes, "deflate", limit);
    return whole ? data : data.size > limit ? "too-large" : "damaged";
  } catch {
    return "damaged";
  }
}
