import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import * as Y from "yjs";

import { startRedis, startRelay } from "../../tests/support/relay.js";
import { Client, newKey, newRoom, until } from "./client.js";

/** A relay with a room that holds one key, and its owner. */
async function setUp(t, ...options) {
  const [relay, room] = [await startRelay(...options), newRoom()];
  t.after(relay.stop);
  const join = (token, headers) => Client.join(relay.address, room.name, token, headers);
  const owner = await join(room.owner);
  owner.map.set("first", "precious");
  await owner.synced();
  /** That the room has only what its owner wrote, and still serves them. */
  const assertUnharmed = async () => {
    owner.map.set("first", "still precious");
    await owner.synced();
    const reader = await join(room.view);
    assert.deepEqual([reader.map.toJSON(), reader.document.store.pendingStructs, owner.refusal], [{ first: "still precious" }, null, undefined]);
  };
  return { relay, room, join, owner, assertUnharmed };
}

test("an edit key writes, and a view key reads and cannot write", async (t) => {
  const { room, join, owner, assertUnharmed } = await setUp(t);
  const [editor, viewer] = [await join(room.edit), await join(room.view)];
  editor.map.set("first", "edited");
  await until(() => viewer.map.get("first") === "edited" && owner.map.get("first") === "edited");
  viewer.map.set("second", "no");
  assert.match(await viewer.refused(), /view link cannot change/);
  (await join(room.view)).map.delete("first");
  assert.equal((await join(room.view)).map.get("first"), "edited");
  const usurper = await join({ key: room.view, links: { edit: room.view, view: newKey(), version: 9 }, end: true });
  usurper.map.set("third", "no");
  await usurper.refused();
  await assertUnharmed();
});

test("no key, a wrong one and a replaced one read nothing, and an ended room is erased for good", async (t) => {
  const { relay, room, join, owner } = await setUp(t);
  const [keyless, editor] = [await join(), await join(room.edit)];
  for (const token of ["", newKey(), room.name, newRoom().owner]) assert.match((await join(token)).refusal, /^Final: This link/);
  const links = { edit: newKey(), view: newKey(), version: 2 };
  await join({ ...room.owner, links });
  assert.match(await editor.refused(), /replaced/);
  owner.map.set("first", "secret");
  await owner.synced();
  // The owner's other tab still has the old links.
  await join(room.owner);
  for (const key of [room.edit, room.view]) assert.match((await join(key)).refusal, /replaced/);
  const viewer = await join(links.view);
  assert.deepEqual([keyless, editor, viewer].map((it) => it.map.get("first")), [undefined, "precious", "secret"]);
  const disk = () => readFileSync(`${relay.folder}/rooms.sqlite`, "latin1");
  assert.deepEqual(["secret", links.edit, links.view, room.owner.key].map((text) => disk().includes(text)), [true, false, false, false]);

  await join({ ...room.owner, end: true });
  for (const client of [viewer, owner, await join(room.owner), await join(links.edit)]) assert.match(await client.refused(), /ended/);
  assert.ok(!disk().includes("secret"));
});

test("an update that is malformed, too large, too frequent or of a newer format is refused with its cause, and harms nobody", async (t) => {
  const { room, join, assertUnharmed } = await setUp(t);
  const updatesOf = (...edits) => {
    const [document, updates] = [new Y.Doc(), []];
    document.on("update", (update) => updates.push(update));
    for (const edit of edits) edit(document.getMap("level"), document);
    return updates;
  };
  const [whole, later] = updatesOf((map) => map.set("second", "a"), (map) => map.set("second", "b"));
  const cases = [
    [Uint8Array.of(9, 200, 255, 255, 1), /malformed/],
    [whole.subarray(0, -4), /malformed/],
    [updatesOf((map) => map.set("second", new Y.Map()))[0], /malformed/],
    [updatesOf((_, document) => document.getText("words").insert(0, "no"))[0], /malformed/],
    [later, /lacks edits/],
    [updatesOf((map) => map.set("second", new Uint8Array(17 * 2 ** 20)))[0], /too large/],
  ];
  for (const [update, cause] of cases) {
    const client = await join(room.edit);
    client.send([0, 2], update);
    assert.match(await client.refused(), cause);
  }
  const [hasty, vast] = [await join(room.edit), await join(room.edit)];
  for (let count = 0; count < 900; count++) hasty.send([0, 2], Uint8Array.of(0, 0));
  assert.match(await hasty.refused(), /too frequent/);
  vast.send([0, 2], new Uint8Array(40 * 2 ** 20));
  await until(() => vast.isClosed);
  assert.match((await join({ key: room.edit, format: 3 })).refusal, /no newer format/);
  await assertUnharmed();
});

test("nobody can pass for another, and a viewer is marked as one", async (t) => {
  const { room, join, owner } = await setUp(t);
  const viewer = await join(room.view);
  owner.show({ name: "Owner" });
  await until(() => viewer.presences.size === 1);
  viewer.show({ name: "Not the owner" }, owner.document.clientID, 5);
  viewer.show({ name: "Viewer", is_viewer: false });
  await until(() => owner.presences.size === 2);
  assert.deepEqual([...owner.presences.values()], [{ name: "Owner", is_viewer: false }, { name: "Viewer", is_viewer: true }]);
});

test("a room holds 50 people and 64 MB", async (t) => {
  const { room, join, owner } = await setUp(t);
  const others = await Promise.all(Array.from({ length: 49 }, () => join(room.view)));
  assert.match(await (await join(room.edit)).refused(), /full, with 50/);
  assert.ok(others.every((it) => !it.refusal));
  for (const other of others) other.socket.close();
  for (const key of "abcde") owner.map.set(key, new Uint8Array(15 * 2 ** 20));
  assert.match(await owner.refused(), /at most 64 MB/);
});

test("making a room can take a secret, and stops at the relay's limits and at other sites", async (t) => {
  const [guarded, small] = [await startRelay([], { BLOCKYARD_RELAY_SECRET: "hush" }), await setUp(t, ["--max-rooms", "2", "--max-disk", "1"])];
  t.after(guarded.stop);
  const make = async ({ address }, secret, origin) => {
    const { name, owner } = newRoom();
    return (await Client.join(address, name, { ...owner, links: { ...owner.links, secret } }, origin && { origin })).refusal ?? "made";
  };
  assert.match(await make(guarded, "guess"), /know its secret/);
  assert.equal(await make(guarded, "hush", "https://example.com"), "made");
  assert.match(await make(small.relay, "", "https://example.com"), /no rooms for this site/);
  assert.equal(await make(small.relay, "", "http://localhost:8080"), "made");
  assert.match(await make(small.relay), /no space for another room/);
  small.owner.map.set("second", new Uint8Array(2 ** 20));
  assert.match(await small.owner.refused(), /disk is full/);
});

test("what was synced outlasts a kill, whether it was stored whole or in pieces", async (t) => {
  const { relay, room, join, owner } = await setUp(t);
  for (const [key, length] of [["large", 9000], ["slight", 9], ["larger", 9000], ["slight", 8], ["last", 7]]) {
    owner.map.set(key, "x".repeat(length));
    await owner.synced();
  }
  await relay.kill();
  await relay.restart();
  assert.deepEqual((await join(room.view)).map.toJSON(), owner.map.toJSON());
});

test("two relays on one Redis serve one room, with its keys, also when either is gone", { skip: !process.env.BLOCKYARD_REDIS && "there is no redis-server" }, async (t) => {
  const redis = await startRedis();
  const [{ relay, room, join, owner }, other] = [await setUp(t, ["--redis", redis.url]), await startRelay(["--redis", redis.url])];
  t.after(other.stop);
  t.after(redis.stop);
  const editor = await Client.join(other.address, room.name, room.edit);
  assert.equal(editor.map.get("first"), "precious");
  editor.map.set("second", "from afar ".repeat(900));
  owner.map.set("third", "from here");
  editor.show({ name: "Far" });
  await Promise.all([editor.synced(), owner.synced(), until(() => owner.map.has("second") && editor.map.has("third") && owner.presences.size === 1)]);

  const links = { edit: newKey(), view: newKey(), version: 2 };
  await join({ ...room.owner, links });
  assert.match(await editor.refused(), /replaced/);
  owner.map.set("fourth", "last");
  await owner.synced();
  await Promise.all([relay.kill(), other.kill()]);
  await other.restart();
  assert.deepEqual([...(await Client.join(other.address, room.name, links.view)).map.keys()].toSorted(), ["first", "fourth", "second", "third"]);
});
