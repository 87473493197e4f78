// A Hocuspocus server with Blockyard's keys and limits. It knows nothing of levels.
import { parseArgs } from "node:util";

import { Redis as Sharing } from "@hocuspocus/extension-redis";
import { Server } from "@hocuspocus/server";
import { Redis } from "ioredis";

import { guards } from "./guards.js";
import { keys } from "./keys.js";
import { MOST_MESSAGE_BYTES } from "./limits.js";
import { Storage } from "./storage.js";

const USAGE = `Usage: scripts/relay [--port N] [--data DIR] [--redis URL] [--host ADDRESS] [--site URL] [--max-rooms N] [--max-disk MB]
With BLOCKYARD_RELAY_SECRET set, only those who know it can make rooms.`;

/** @param {unknown} cause @returns {never} */
function giveUp(cause) {
  console.error(cause instanceof Error ? cause.message : cause);
  process.exit(1);
}

function readOptions() {
  const { values } = parseArgs({
    options: {
      port: { type: "string", default: "8081" },
      host: { type: "string", default: "127.0.0.1" },
      data: { type: "string", default: process.env.BLOCKYARD_RELAY_DATA ?? "relay-data" },
      redis: { type: "string" },
      site: { type: "string", multiple: true, default: [] },
      "max-rooms": { type: "string", default: "1000" },
      "max-disk": { type: "string", default: "4096" },
      help: { type: "boolean" },
    },
  });
  /** @param {"port" | "max-rooms" | "max-disk"} name */
  const number = (name) => (/^\d+$/.test(values[name]) ? Number(values[name]) : giveUp(`--${name} takes a whole number, and not "${values[name]}".`));
  return { ...values, port: number("port"), mostRooms: number("max-rooms"), mostBytes: number("max-disk") * 2 ** 20, sites: values.site.map((url) => new URL(url).origin) };
}

async function start() {
  const options = readOptions();
  if (options.help) return console.log(USAGE);
  const redis = options.redis ? new Redis(options.redis, { lazyConnect: true }).on("error", (error) => console.error(`Redis: ${error.message}`)) : undefined;
  await redis?.connect().catch(() => giveUp("Redis could not be reached at that address."));
  const storage = new Storage(options.data, redis, `${options.host}:${options.port}`);
  const server = new Server({
    address: options.host,
    port: options.port,
    quiet: true,
    debounce: 300,
    maxDebounce: 2000,
    // A message that is a little too large is read, so that its sender can be told why it is refused.
    websocketOptions: { maxPayload: 2 * MOST_MESSAGE_BYTES },
    maxPendingDocuments: 1,
    extensions: [
      keys(storage, { ...options, secret: process.env.BLOCKYARD_RELAY_SECRET ?? "" }),
      guards(storage, options.mostBytes),
      storage.extension(),
      ...(redis ? [new Sharing({ createClient: () => redis.duplicate({ lazyConnect: false }).on("error", () => {}) })] : []),
    ],
  });
  server.httpServer.on("error", giveUp);
  await server.listen();
  console.log(`The relay is ready at ws://${options.host.includes(":") ? `[${options.host}]` : options.host}:${server.address.port}`);
}

// Hocuspocus logs each refusal with its stack, which anybody could fill a disk with.
const { error: log } = console;
console.error = (...values) => values.some((it) => it?.reason) || log(...values);
// A room whose Redis is out of reach must not take the others with it.
process.on("unhandledRejection", (cause) => console.error(cause));
await start().catch((cause) => giveUp(`${cause.message}\n${USAGE}`));
