// A bare client of the relay, which can also send what no editor would.
import { createHash, randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

import * as decoding from "lib0/decoding";
import * as encoding from "lib0/encoding";
import * as Y from "yjs";

export const newKey = () => randomBytes(16).toString("base64url");

export function newRoom() {
  const [owner, edit, view] = [newKey(), newKey(), newKey()];
  return { name: createHash("sha256").update(owner).digest("base64url").slice(0, 22), edit, view, owner: { key: owner, links: { edit, view, version: 1 } } };
}

export async function until(holds) {
  for (const began = Date.now(); !holds(); await sleep(5)) if (Date.now() > began + 30_000) throw new Error(`It never held: ${holds}`);
}

export class Client {
  document = new Y.Doc();
  map = this.document.getMap("level");
  stored = new Map();
  presences = new Map();

  /** Resolves once it has the room, or has been refused. `token` is a key, or all of a token. */
  static async join(address, name, token, headers = {}) {
    const client = Object.assign(new Client(), { name, socket: new WebSocket(address, { headers }) });
    const { socket, document } = client;
    socket.binaryType = "arraybuffer";
    socket.addEventListener("message", ({ data }) => client.#read(decoding.createDecoder(new Uint8Array(data))));
    socket.addEventListener("close", () => (client.isClosed = true));
    await until(() => socket.readyState === WebSocket.OPEN);
    if (token !== undefined) client.send([2, 0], Buffer.from(JSON.stringify({ format: 2, ...(token.key ? token : { key: token }) })));
    client.send([0, 0], Y.encodeStateVector(document));
    document.on("update", (update, origin) => origin === client || client.send([0, 2], update));
    if (token !== undefined) await until(() => client.isJoined || client.refusal);
    return client;
  }

  send(kinds, payload) {
    const out = encoding.createEncoder();
    encoding.writeVarString(out, this.name);
    for (const kind of kinds) encoding.writeVarUint(out, kind);
    encoding.writeVarUint8Array(out, payload);
    this.socket.send(encoding.toUint8Array(out));
  }

  show(state, client = this.document.clientID, clock = 1) {
    this.send([1], encoding.encode((out) => ([1, client, clock].forEach((it) => encoding.writeVarUint(out, it)), encoding.writeVarString(out, JSON.stringify(state)))));
  }

  /** Until the relay has all that this client wrote on its disk. */
  synced = () => until(() => this.stored.get(this.document.clientID) >= Y.getState(this.document.store, this.document.clientID));
  refused = () => until(() => this.refusal).then(() => this.refusal);

  #read(input) {
    decoding.readVarString(input);
    const kind = decoding.readVarUint(input);
    const step = kind === 0 || kind === 2 ? decoding.readVarUint(input) : undefined;
    if (kind === 0 && step > 0) {
      const update = decoding.readVarUint8Array(input);
      Y.applyUpdate(this.document, update, this);
      this.isJoined ||= step === 1;
      this.onUpdate?.(input.arr.length);
    }
    if (kind === 1) {
      const states = decoding.createDecoder(decoding.readVarUint8Array(input));
      for (let count = decoding.readVarUint(states); count > 0; count--) {
        this.presences.set(decoding.readVarUint(states), (decoding.readVarUint(states), JSON.parse(decoding.readVarString(states))));
      }
    }
    if (kind === 5) this.stored = Y.decodeStateVector(Buffer.from(decoding.readVarString(input), "base64"));
    if (kind === 7 || (kind === 2 && step === 1)) this.refusal ??= decoding.readVarString(input);
  }
}
