// A real editor in a room with one more, and with bare clients of the relay for the rest of twenty.
import { execFileSync } from "node:child_process";

import { Client, until } from "../../relay/test/client.js";
import { startRelay } from "../support/relay.js";
import { blocksOf, median } from "./common.js";

const OTHERS = 20;

const memoryOf = (relay) => 1024 * Number(execFileSync("ps", ["-o", "rss=", "-p", relay.pid()]));

/** `visit(fragment)` gives the editor's page in a new profile. */
export async function measure(count, visit) {
  const [relay, owner] = [await startRelay(), await visit()];
  const empty = memoryOf(relay);
  const entities = blocksOf(count).map(({ at, size }, index) => ({ id: index + 1, translation: at, block: { size } }));
  const text = JSON.stringify({ format: "blockyard", version: 2, name: "Live", entities });
  // Looking away leaves out the drawing, which has rows of its own.
  const lookAway = (page) => page.evaluate(() => (blockyard.setCamera([0, 900, 0], [0, 901, 1]), blockyard.idle()));
  await owner.evaluate((given) => blockyard.open(given), text);
  await lookAway(owner);
  const { edit } = await owner.evaluate((address) => blockyard.goLive(address), relay.address);
  await owner.waitForFunction(() => blockyard.state().live.synced, null, { polling: 100, timeout: 0 });
  const began = Date.now();
  const guest = await visit(edit.slice(edit.indexOf("#")));
  const joining = Date.now() - began;
  await lookAway(guest);
  await guest.evaluate(() => void blockyard.on("change", () => window.arrive?.(Date.now())));
  const [[room, key], clients] = [edit.split("#live=")[1].split("."), []];
  while (clients.length < OTHERS - 1) clients.push(await Client.join(relay.address, room, key));

  let bytes = 0;
  const reach = await median(31, async (run) => {
    await new Promise((resolve) => setTimeout(resolve, 300));
    const arrivals = new Map();
    for (const client of clients) client.onUpdate = (size) => (arrivals.set(client, Date.now()), (bytes = Math.max(bytes, size)));
    await guest.evaluate(() => void (window.arrival = new Promise((resolve) => (window.arrive = resolve))));
    const sent = await owner.evaluate((size) => ((now) => (blockyard.setProperty(1, "size.y", size), now))(Date.now()), 5 + run);
    await until(() => arrivals.size === clients.length);
    return Math.max(...arrivals.values(), await guest.evaluate(() => window.arrival)) - sent;
  });
  const memory = memoryOf(relay) - empty;
  for (const client of clients) client.socket.close();
  await Promise.all([owner, guest].map((page) => page.context().close()));
  await relay.stop();
  return { reach, bytes, joining, memory };
}
