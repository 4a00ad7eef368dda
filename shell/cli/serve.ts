import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, sep } from "node:path";

export const DEFAULT_PORT = 8080;
const LOOPBACK = "127.0.0.1";

const types: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".mjs": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
  ".png": "image/png",
};

/** The file that a request names, if it is inside `folder`. */
async function requestedFile(folder: string, { url = "/" }: IncomingMessage) {
  try {
    const path = decodeURIComponent(url.split("?")[0]);
    const file = join(folder, path, path.endsWith("/") ? "index.html" : "");
    if (!file.startsWith(join(folder, sep))) return undefined;
    return { type: types[extname(file)] ?? "text/plain; charset=utf-8", body: await readFile(file) };
  } catch {
    return undefined;
  }
}

async function respond(folder: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
  if (request.method !== "GET" && request.method !== "HEAD") {
    response.writeHead(405, { Allow: "GET, HEAD" }).end();
    return;
  }
  const file = await requestedFile(folder, request);
  response.writeHead(file ? 200 : 404, {
    "Content-Type": file?.type ?? "text/plain",
    "Cache-Control": "no-cache",
    "X-Content-Type-Options": "nosniff",
  });
  response.end(file?.body ?? "Not found\n");
}

/** Serves a folder to this computer only, and returns its URL. Unless a port is asked for, any free one will do. */
export async function serve(folder: string, port?: number): Promise<string> {
  const server = createServer((request, response) => void respond(folder, request, response));
  const listen = (on: number) => once(server.listen(on, LOOPBACK), "listening");
  await (port === undefined ? listen(DEFAULT_PORT).catch(() => listen(0)) : listen(port));
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
}
