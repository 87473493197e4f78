// Who may read a room, write it, make it, replace its links and end it. Only the hashes of keys are kept.
import { createHash } from "node:crypto";

import { MOST_PEOPLE, refusal } from "./limits.js";

/** @typedef {{ edit: string, view: string, version: number, secret?: string }} Links */
/** As in `crates/sync/src/invitation.rs`. @typedef {{ key: string, format: number, links?: Links, end?: boolean }} Token */
/** @typedef {{ secret: string, sites: string[], host: string, mostRooms: number, mostBytes: number }} Rules */

const ENDED = "The owner has ended this room.";
const WRONG_KEY = "This link has been replaced, or is not whole. Ask the room's owner for a new one.";

/** @param {string} text */
const hash = (text) => createHash("sha256").update(text).digest("base64url");
/** @param {unknown} key */
const isKey = (key) => typeof key === "string" && /^[\w-]{22,64}$/.test(key);
/** @param {string} host */
const isLoopback = (host) => /^(localhost|127(\.\d+){3}|\[?::1\]?)$/.test(host);

/** @param {string} text @returns {Token} */
function readToken(text) {
  try {
    const { key, format, links, end } = JSON.parse(text);
    const areLinks = links && isKey(links.edit) && isKey(links.view) && links.edit !== links.view && Number.isSafeInteger(links.version);
    if (isKey(key) && Number.isSafeInteger(format)) return { key, format, links: areLinks ? links : undefined, end: end === true };
  } catch {
    // It is refused as one with no key is.
  }
  throw refusal(WRONG_KEY);
}

/** @param {import("./storage.js").Storage} storage @param {Rules} rules @param {Links} links @param {string | null} origin */
function checkMayMakeRoom(storage, rules, links, origin) {
  if (rules.secret && hash(String(links.secret)) !== hash(rules.secret)) {
    throw refusal("This relay makes rooms only for those who know its secret. Put that after a # at the end of its address.");
  }
  // Any page that is open in the browser can reach a relay on loopback.
  const isOpenToAll = rules.secret || (rules.sites.length === 0 && !isLoopback(rules.host));
  if (origin && !isOpenToAll && !rules.sites.includes(origin) && !(rules.sites.length === 0 && isLoopback(URL.parse(origin)?.hostname ?? ""))) {
    throw refusal("This relay makes no rooms for this site. Its host can allow that with --site.");
  }
  const { rooms, bytes } = storage.usage();
  if (rooms >= rules.mostRooms || bytes >= rules.mostBytes) throw refusal("This relay has no space for another room.", false);
}

/** @param {import("./storage.js").Storage} storage @param {Rules} rules @returns {import("@hocuspocus/server").Extension} */
export function keys(storage, rules) {
  /** @param {import("@hocuspocus/server").Connection} connection @param {import("./storage.js").Room | undefined} room */
  const closeIfShutOut = (connection, room) => {
    const { keyHash, isOwner } = connection.context;
    if (room?.isEnded) connection.close(refusal(ENDED));
    else if (!isOwner && keyHash !== (connection.readOnly ? room?.view : room?.edit)) connection.close(refusal(WRONG_KEY));
  };

  return {
    async onConfigure({ instance }) {
      storage.onChange((name, room) => instance.documents.get(name)?.getConnections().forEach((it) => closeIfShutOut(it, room)));
    },

    async onAuthenticate({ token, documentName: name, connectionConfig, requestHeaders }) {
      const [{ key, format, links, end }, room] = [readToken(token), await storage.room(name)];
      const [keyHash, isOwner] = [hash(key), hash(key).slice(0, 22) === name];
      if (isOwner && end) await storage.setRoom(name, { edit: "", view: "", version: Number.MAX_SAFE_INTEGER, format, isEnded: true });
      if (room?.isEnded || (isOwner && end)) throw refusal(ENDED);
      if (!isOwner && !room) throw refusal("This relay does not have the room. It comes back when its owner opens the level.", false);
      if (!isOwner && keyHash !== room?.edit && keyHash !== room?.view) throw refusal(WRONG_KEY);
      if (room && format !== room.format) {
        throw refusal(format > room.format ? "This room was made with an older Blockyard, and takes no newer format. Go live anew." : "This room needs a newer Blockyard. Reload the page.");
      }
      if (isOwner && links && links.version > (room?.version ?? 0)) {
        if (!room) checkMayMakeRoom(storage, rules, links, requestHeaders.get("origin"));
        await storage.setRoom(name, { edit: hash(links.edit), view: hash(links.view), version: links.version, format, isEnded: false });
      } else if (!room) {
        throw refusal(WRONG_KEY);
      }
      connectionConfig.readOnly = !isOwner && keyHash !== room?.edit;
      return { keyHash, isOwner };
    },

    // The links may have been replaced, or the room have filled, while it was loading.
    async connected({ connection, documentName }) {
      const { document } = connection;
      const here = new Set(document.getConnections().flatMap((it) => [...document.getClients(it)]));
      const elsewhere = [...document.awareness.getStates().keys()].filter((client) => !here.has(client));
      // The owner can always come in, to replace the links.
      if (!connection.context.isOwner && document.getConnectionsCount() + elsewhere.length > MOST_PEOPLE) {
        connection.close(refusal(`This room is full, with ${MOST_PEOPLE} people.`, false));
      }
      closeIfShutOut(connection, await storage.room(documentName));
    },
  };
}
