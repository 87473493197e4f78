// Refuses a message that is malformed, too large or too frequent, before it reaches a room.
import * as Y from "yjs";

import { BYTE_RATE, MESSAGE_RATE, MOST_MESSAGE_BYTES, MOST_PRESENCE_BYTES, MOST_ROOM_BYTES, refusal } from "./limits.js";

/** What a request for the whole room counts as, in bytes. */
const REQUEST_BYTES = 8 * 2 ** 20;
const STEP_1 = 0;

/** Says whether so much more is within a rate. @param {{ each: number, burst: number }} rate */
function allowance({ each, burst }) {
  let [left, then] = [burst, performance.now()];
  /** @param {number} amount */
  return (amount) => {
    const now = performance.now();
    [left, then] = [Math.min(burst, left + ((now - then) / 1000) * each) - amount, now];
    return left >= 0;
  };
}

/** @param {Uint8Array} update */
function decode(update) {
  try {
    return Y.decodeUpdate(update);
  } catch {
    throw refusal("The relay refused an update that is malformed.");
  }
}

/** A room is one map of texts and bytes. Yjs would keep an update that builds on what is missing, and hand it to everybody.
 * @param {Y.Doc} document @param {Uint8Array} update */
function checkUpdate(document, update) {
  const [{ structs, ds }, clocks] = [decode(update), new Map()];
  /** @param {number} client @returns {number} */
  const clockOf = (client) => clocks.get(client) ?? Y.getState(document.store, client);
  /** @param {unknown} value */
  const isPlain = (value) => typeof value === "string" || value instanceof Uint8Array;
  let isWhole = true;
  for (const struct of structs.filter((it) => !(it instanceof Y.Skip))) {
    if (struct instanceof Y.Item) {
      const { content, origin, rightOrigin, parent, parentSub, id } = struct;
      const isValue = content instanceof Y.ContentDeleted || content instanceof Y.ContentBinary || (content instanceof Y.ContentAny && content.arr.every(isPlain));
      const isInMap = origin || rightOrigin || (typeof parent === "string" && typeof parentSub === "string");
      const precedes = [origin, rightOrigin].every((it) => it?.client !== id.client || it.clock < id.clock);
      if (!isValue || !isInMap || !precedes || struct.length < 1) throw refusal("The relay refused an update that is malformed: a room holds only a map of texts and bytes.");
    }
    isWhole &&= struct.id.clock <= clockOf(struct.id.client);
    clocks.set(struct.id.client, Math.max(clockOf(struct.id.client), struct.id.clock + struct.length));
  }
  const origins = structs.flatMap((it) => (it instanceof Y.Item ? [it.origin, it.rightOrigin] : []));
  isWhole &&= origins.every((it) => !it || it.clock < clockOf(it.client));
  isWhole &&= [...ds.clients].every(([client, runs]) => runs.every(({ clock, len }) => clock + len <= clockOf(client)));
  if (!isWhole) throw refusal("The relay lacks edits that an update builds on.", false);
  return structs.length + ds.clients.size > 0;
}

/** @param {import("./storage.js").Storage} storage @param {number} mostBytes @returns {import("@hocuspocus/server").Extension} */
export function guards(storage, mostBytes) {
  /** @type {WeakMap<object, { messages: (amount: number) => boolean, bytes: (amount: number) => boolean, client?: number }>} */
  const visits = new WeakMap();
  /** @param {object} connection */
  const visitOf = (connection) => {
    const visit = visits.get(connection) ?? { messages: allowance(MESSAGE_RATE), bytes: allowance(BYTE_RATE) };
    return visits.set(connection, visit), visit;
  };
  const tooFrequent = refusal(`The relay refused updates that were too frequent: it takes ${MESSAGE_RATE.each} messages and 8 MB a second.`, false);

  return {
    async beforeHandleMessage({ connection, document, update: message }) {
      // Hocuspocus goes on with the messages that a connection had sent before it was closed.
      if (!document.hasConnection(connection)) throw refusal("The connection is closed.", false);
      if (message.length > MOST_MESSAGE_BYTES) throw refusal("The relay refused an update that is too large: one takes at most 16 MB.");
      if (!visitOf(connection).messages(1) || !visitOf(connection).bytes(message.length)) throw tooFrequent;
    },

    async beforeSync({ connection, document, type, payload }) {
      if (type === STEP_1) {
        if (!visitOf(connection).bytes(REQUEST_BYTES)) throw tooFrequent;
      } else if (connection.readOnly) {
        if (decode(payload).structs.length > 0) throw refusal("A view link cannot change the level.");
      } else if (checkUpdate(document, payload)) {
        if (storage.sizeOf(document) + payload.length > MOST_ROOM_BYTES) throw refusal("This room is full: it holds at most 64 MB, with all that has been deleted in it.");
        if (storage.usage().bytes + payload.length > mostBytes) throw refusal("This relay's disk is full.", false);
        storage.noteGrowth(document, payload.length);
      }
    },

    // A connection speaks for one person, and never for one who is somebody else's.
    async beforeHandleAwareness({ connection, awareness, states }) {
      if (!connection) return;
      const visit = visitOf(connection);
      for (const [client, state] of states) {
        const isClaim = typeof state === "object" && Object.keys(state).length > 0;
        if (isClaim && !awareness.getStates().has(client)) visit.client ??= client;
        if (client !== visit.client || !isClaim) states.delete(client);
        else if (JSON.stringify(state).length > MOST_PRESENCE_BYTES) throw refusal("The relay refused a presence that is too large.", false);
        else state.is_viewer = connection.readOnly;
      }
    },
  };
}
