// Serves the built site on loopback, under a sub-path.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const SITE = process.env.BLOCKYARD_SITE ?? "dist";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm", ".svg": "image/svg+xml" };

createServer(async (request, response) => {
  const path = new URL(request.url, "http://localhost").pathname;
  const name = path.startsWith("/some/sub-path/") && (path.slice("/some/sub-path/".length) || "index.html");
  const body = name && (await readFile(join(SITE, name)).catch(() => null));
  response.writeHead(body ? 200 : 404, { "content-type": (body && TYPES[extname(name)]) || "text/plain" });
  response.end(body || "Not found");
}).listen(Number(process.argv[2]), "127.0.0.1");
