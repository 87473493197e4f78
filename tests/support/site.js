// Serves the built site on loopback, under a sub-path.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const SITE = process.env.BLOCKYARD_SITE ?? "dist";
const PATH = "/some/sub-path/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm", ".svg": "image/svg+xml", ".png": "image/png" };

/** Starts a server on loopback. Port zero is any free one. */
export async function listen(answer, port = 0) {
  const server = createServer(answer);
  await new Promise((resolve) => server.listen(port, "127.0.0.1", resolve));
  const stop = () => void server.close().closeAllConnections();
  return { origin: `http://127.0.0.1:${server.address().port}`, stop };
}

/** `alter(name, body)` can stand in for another deployment. */
export async function serveSite({ port, alter = (_, body) => body } = {}) {
  const { origin, stop } = await listen(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname;
    const name = path.startsWith(PATH) && (path.slice(PATH.length) || "index.html");
    const body = name && (await readFile(join(SITE, name)).catch(() => null));
    response.writeHead(body ? 200 : 404, { "content-type": (body && TYPES[extname(name)]) || "text/plain" });
    response.end(body ? alter(name, body) : "Not found");
  }, port);
  return { url: origin + PATH, stop };
}
