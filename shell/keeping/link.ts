// A link's fragment is `bb1=` and then a stored document, packed. A table stands before it, so that a link
// that is cut anywhere has a damaged document.

import { packed, unpacked } from "../element/packing.ts";

/** Browsers take addresses of at least this many characters. */
const LONGEST = 1_000_000;

/** The fragment without its "#", or null if it would be too long. `table` is a packed one. */
export async function fragmentFor(document: string, table = ""): Promise<string | null> {
  const text = await packed([document], LONGEST - table.length);
  return text && `${table && `table=${table}&`}bb1=${text}`;
}

/** Whatever follows the data, such as the full stop of the sentence that the link stood in, is ignored. */
const LINK = /[#&]bb(\d+)(?:=|%3D|$)([\w-]*)/;
const TABLE = /[#&]table(?:=|%3D)([\w-]{20,})/;

export const isLink = (hash: string) => LINK.test(hash) || TABLE.test(hash);

/** The stored document and any packed table, or the catalogue's key for why there is none. */
export async function readLink(
  hash: string,
  limit: number,
): Promise<{ document: string; table?: string } | { problem: string }> {
  const [, version = "1", text = ""] = LINK.exec(hash) ?? [];
  if (version !== "1") return { problem: "keeping.newer" };
  const data = await unpacked(text, limit);
  if (data instanceof Blob) return { document: await data.text(), table: TABLE.exec(hash)?.[1] };
  return { problem: data === "damaged" ? "keeping.link-cut" : "keeping.document-too-large" };
}
