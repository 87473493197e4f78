// Starts real relays and Redis servers on loopback, each with a folder of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const RELAY = fileURLToPath(new URL("../../scripts/relay", import.meta.url));

/** Resolves with the first match of `ready` in what it prints. */
async function launch(command, values, ready, env) {
  const child = spawn(command, values, { env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "inherit"] });
  let printed = "";
  const match = await new Promise((resolve, reject) => {
    child.stdout.on("data", (text) => ready.test((printed += text)) && resolve(printed.match(ready)[0]));
    child.on("error", reject).on("exit", () => reject(new Error(`${command} stopped: ${printed}`)));
  });
  return { match, pid: child.pid, kill: async () => child.kill("SIGKILL") && (await once(child, "exit")) };
}

export async function startRelay(values = [], env = {}) {
  const folder = mkdtempSync(join(tmpdir(), "blockyard-relay-"));
  const run = (port) => launch(RELAY, ["--port", port, "--data", folder, ...values], /ws:\S+(?=\n)/, env);
  let running = await run("0");
  const address = running.match;
  return {
    address,
    folder,
    pid: () => running.pid,
    kill: () => running.kill(),
    restart: async () => void (running = await run(new URL(address).port)),
    stop: async () => (await running.kill(), rmSync(folder, { recursive: true, force: true })),
  };
}

export async function startRedis() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const { kill } = await launch(process.env.BLOCKYARD_REDIS, ["--port", port, "--bind", "127.0.0.1", "--save", ""], /Ready to accept/);
  return { url: `redis://127.0.0.1:${port}`, stop: kill };
}
