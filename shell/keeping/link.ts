// A link's fragment is `bb1=` and then a stored document, deflated (RFC 1950) and in base64url. The checksum of
// that format is what tells a link that was cut short.

import { fromBase64 } from "../module.ts";

/** Browsers take addresses of at least this many characters. */
const LONGEST = 1_000_000;

/** The fragment without its "#", or null if it would be too long. */
export async function fragmentFor(document: string): Promise<string | null> {
  const stream = new Blob([document]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  if ((bytes.length * 4) / 3 > LONGEST) return null;
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return "bb1=" + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Whatever follows the data, such as the full stop of the sentence that the link stood in, is ignored. */
const LINK = /[#&]bb(\d+)(?:=|%3D|$)([\w-]*)/;

export const isLink = (hash: string) => LINK.test(hash);

/** The stored document, or the catalogue's key for why there is none. */
export async function readLink(
  hash: string,
  limit: number,
): Promise<{ document: string } | { problem: string }> {
  const [, version, data] = LINK.exec(hash) ?? [];
  if (version !== "1") return { problem: "keeping.newer" };
  try {
    const bytes = fromBase64(data.replaceAll("-", "+").replaceAll("_", "/"));
    // Fed in slices, because a browser expands each piece whole before it hands any of it on.
    const slices = new ReadableStream<BufferSource>({
      start(controller) {
        for (let at = 0; at < bytes.length; at += 4096) controller.enqueue(bytes.slice(at, at + 4096));
        controller.close();
      },
    });
    const reader = slices.pipeThrough(new DecompressionStream("deflate")).getReader();
    const chunks: BlobPart[] = [];
    let size = 0;
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      chunks.push(read.value);
      size += read.value.length;
      if (size > limit) {
        await reader.cancel();
        return { problem: "keeping.document-too-large" };
      }
    }
    return { document: await new Blob(chunks).text() };
  } catch {
    return { problem: "keeping.link-cut" };
  }
}
