// Rooms on this machine's disk, in SQLite. With Redis they are there too, so that every machine has them.
import { mkdirSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";

import * as Y from "yjs";

import { MOST_ROOM_BYTES } from "./limits.js";

/** `edit` and `view` are hashes of keys. Of two records, that of the higher `version` counts.
 * @typedef {{ edit: string, view: string, version: number, format: number, isEnded: boolean }} Room */

/** A room in memory. It is stored `whole`, in so many bytes, and then as `pieces` of what has been `added`. `stored` is their state vector.
 * @typedef {{ bytes: number, stored: string, whole: number, added: number, pieces: number, unstored: Uint8Array[] }} Loaded */

const SCHEMA = `
  PRAGMA busy_timeout = 5000; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;
  CREATE TABLE IF NOT EXISTS rooms (name TEXT PRIMARY KEY, record TEXT NOT NULL, is_ended INTEGER NOT NULL);
  CREATE TABLE IF NOT EXISTS documents (name TEXT NOT NULL, piece INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (name, piece));`;
const MOST_PIECES = 2000;
const CHANGES = "blockyard:changes";
/** Milliseconds. A relay that missed word of a change learns of it within this. */
const RECHECK = 10_000;

export class Storage {
  #database;
  #redis;
  #self;
  /** @type {(name: string, room: Room | undefined) => void} */
  #tell = () => {};
  /** @type {WeakMap<Y.Doc, Loaded>} */
  #loaded = new WeakMap();
  /** @type {{ rooms: number, bytes: number } | undefined} */
  #usage;

  /** @param {string} folder @param {import("ioredis").Redis | undefined} redis @param {string} address */
  constructor(folder, redis, address) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    this.#database = new DatabaseSync(join(folder, "rooms.sqlite"));
    this.#redis = redis;
    this.#self = `${hostname()} ${address}`;
    this.#database.exec(SCHEMA);
    const listener = redis?.duplicate({ lazyConnect: false }).on("error", () => {});
    void listener?.on("message", (_, name) => void this.#recheck(name)).subscribe(CHANGES);
  }

  /** @param {(name: string, room: Room | undefined) => void} tell */
  onChange(tell) {
    this.#tell = tell;
  }

  usage() {
    const query = "SELECT (SELECT count(*) FROM rooms WHERE NOT is_ended) AS rooms, (SELECT total(length(data)) FROM documents) AS bytes";
    return (this.#usage ??= /** @type {{ rooms: number, bytes: number }} */ (this.#database.prepare(query).get()));
  }

  /** @param {Y.Doc} document */
  sizeOf(document) {
    return this.#loaded.get(document)?.bytes ?? 0;
  }

  /** @param {Y.Doc} document @param {number} bytes */
  noteGrowth(document, bytes) {
    const loaded = this.#loaded.get(document);
    if (loaded) loaded.bytes += bytes;
  }

  /** @param {string} name @returns {Promise<Room | undefined>} */
  async room(name) {
    const shared = JSON.parse((await this.#redis?.get(`blockyard:room:${name}`)) ?? "null");
    const own = this.#ownRoom(name);
    if (shared?.version > (own?.version ?? 0)) return this.#keep(name, shared), shared;
    if (own && own.version > (shared?.version ?? 0)) await this.#share(name, own);
    return own;
  }

  /** @param {string} name @param {Room} room */
  async setRoom(name, room) {
    // A room that never was needs no tombstone.
    if (room.isEnded && !this.#ownRoom(name)) return;
    this.#keep(name, room);
    this.#tell(name, room);
    await this.#share(name, room);
  }

  /** @returns {import("@hocuspocus/server").Extension} */
  extension() {
    return {
      // Before that for Redis, which lets only one machine store at a time. Each must, or it could not vouch for its own people's edits.
      priority: 2000,
      onConfigure: async ({ instance }) => {
        if (this.#redis) setInterval(() => instance.documents.forEach((_, name) => void this.#recheck(name)), RECHECK).unref();
      },
      onLoadDocument: async ({ document, documentName: name }) => {
        const rows = this.#database.prepare("SELECT data FROM documents WHERE name = ? ORDER BY piece").all(name);
        const copies = [...rows.map((row) => /** @type {Uint8Array} */ (row.data)), ...((await this.#redis?.hvalsBuffer(`blockyard:document:${name}`)) ?? [])];
        for (const copy of copies) Y.applyUpdate(document, copy);
        /** @type {Loaded} */
        const loaded = { bytes: copies.reduce((most, it) => Math.max(most, it.length), 0), stored: stateOf(document), whole: 0, added: 0, pieces: 0, unstored: [] };
        document.on("update", (update) => loaded.unstored.push(update));
        this.#loaded.set(document, loaded);
      },
      onStoreDocument: async ({ document, documentName: name }) => {
        const loaded = this.#loaded.get(document);
        if (!loaded || this.#ownRoom(name)?.isEnded) return;
        await this.#store(name, document, loaded);
        document.broadcastStateless(loaded.stored);
      },
      connected: async ({ connection, instance }) => {
        const { document } = connection;
        const stored = this.#loaded.get(document)?.stored ?? "";
        if (!document.hasConnection(connection)) return;
        connection.sendStateless(stored);
        // What came from another machine, or failed to be stored, would otherwise wait for the next edit.
        const payload = { instance, document, documentName: document.name, clientsCount: document.getConnectionsCount(), lastContext: {}, lastTransactionOrigin: null };
        if (stored !== stateOf(document)) void instance.storeDocumentHooks(document, payload);
      },
    };
  }

  /** Encoding a large room holds up everybody's edits, so mostly only what is new is written.
   * @param {string} name @param {Y.Doc} document @param {Loaded} loaded */
  async #store(name, document, loaded) {
    const [updates, stored, { whole, pieces }] = [loaded.unstored.splice(0), stateOf(document), loaded];
    const added = updates.reduce((sum, it) => sum + it.length, loaded.added);
    // Near its limit, a room's size must be known exactly.
    const piece = added < whole / 4 && pieces < MOST_PIECES && whole < MOST_ROOM_BYTES / 2 ? pieces + 1 : 0;
    const data = piece ? Y.mergeUpdates(updates) : Y.encodeStateAsUpdate(document);
    // If this fails, the next is whole.
    loaded.whole = 0;
    this.#database.prepare("INSERT OR REPLACE INTO documents VALUES (?, ?, ?)").run(name, piece, data);
    if (!piece) this.#database.prepare("DELETE FROM documents WHERE name = ? AND piece > 0").run(name);
    this.#usage = undefined;
    const [key, fieldOf] = [`blockyard:document:${name}`, (/** @type {number} */ number) => `${this.#self} ${number}`];
    await this.#redis?.hset(key, fieldOf(piece), Buffer.from(data));
    if (!piece && pieces) await this.#redis?.hdel(key, ...Array.from({ length: pieces }, (_, place) => fieldOf(place + 1)));
    Object.assign(loaded, piece ? { whole, added } : { whole: data.length, added: 0 }, { stored, pieces: piece });
    loaded.bytes = loaded.unstored.reduce((sum, it) => sum + it.length, loaded.whole + loaded.added);
  }

  /** @param {string} name @returns {Room | undefined} */
  #ownRoom(name) {
    const row = this.#database.prepare("SELECT record FROM rooms WHERE name = ?").get(name);
    return row && JSON.parse(String(row.record));
  }

  /** @param {string} name @param {Room} room */
  #keep(name, room) {
    this.#database.prepare("INSERT OR REPLACE INTO rooms VALUES (?, ?, ?)").run(name, JSON.stringify(room), Number(room.isEnded));
    if (room.isEnded) this.#database.prepare("DELETE FROM documents WHERE name = ?").run(name);
    this.#usage = undefined;
  }

  /** @param {string} name @param {Room} room */
  async #share(name, room) {
    await this.#redis?.set(`blockyard:room:${name}`, JSON.stringify(room));
    if (room.isEnded) await this.#redis?.del(`blockyard:document:${name}`);
    await this.#redis?.publish(CHANGES, name);
  }

  /** @param {string} name */
  async #recheck(name) {
    if (this.#ownRoom(name)) this.#tell(name, await this.room(name));
  }
}

/** @param {Y.Doc} document */
const stateOf = (document) => Buffer.from(Y.encodeStateVector(document)).toString("base64");
