// Editing together, in real browsers and through a real relay. The relay's own guards are tested beside it.
import { COARSE, block, clipboardOf, expect, test as base } from "./support/app.js";
import { launchKillable } from "./support/killable.js";
import { startRelay } from "./support/relay.js";

const test = base.extend({
  relay: async ({ app }, use) => {
    const relay = await startRelay();
    await use(relay);
    await relay.stop();
    // The browser logs each attempt to reach a relay that is down.
    app.problems.splice(0, Infinity, ...app.problems.filter((it) => !it.startsWith("WebSocket connection to")));
  },
  /** Opens a link in a profile of its own. */
  guest: async ({ app, browser }, use) => {
    const contexts = [];
    await use(async (link) => {
      contexts.push(await browser.newContext());
      return (await app.newTab(contexts.at(-1))).visit(fast(link));
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});
test.use(COARSE);

const FLOOR = block(1, [0, -0.25, 0], [30, 0.5, 30], { locked: true });
const LEVEL = [FLOOR, block(2, [-3, 1, 0]), block(3, [3, 1, 0])];
const EYE = [6, 8, 12];

const fast = (link) => link.replace("#", "?quality=fast#");
const shown = async (app) => (await app.labels()).join("\n");
const liveOf = (app) => expect.poll(async () => (await app.state()).live);
const heightOf = async (app, id) => (await app.entity(id)).translation[1];

async function raise(app, id) {
  await app.call("select", [id]);
  await app.call("run", "nudge.up");
}

async function agree(...apps) {
  for (const app of apps) await liveOf(app).toMatchObject({ connected: true, synced: true });
  await expect.poll(async () => new Set(await Promise.all(apps.map((app) => app.level()))).size).toBe(1);
}

test("two people draw, drag, undo and play, see each other, and end with the same bytes", async ({ app, relay, guest }) => {
  await app.start(LEVEL);
  await app.click("Share Link…");
  await app.click("Relay address");
  await app.press("Control+a");
  await app.page.keyboard.type(relay.address);
  await app.click("Go Live");
  await expect.poll(app.labels).toContain("Copy Edit Link");
  await app.fill("Your name", "<b>Owner</b>");
  await app.click("Copy Edit Link");
  const other = await guest(await clipboardOf(app));
  await app.press("Escape");
  await other.call("setCamera", EYE, [0, 0, 0]);
  for (const each of [app, other]) await liveOf(each).toEqual({ connected: true, synced: true, peers: 1 });

  for (const [each, z] of [[app, 4], [other, -5]]) {
    await each.press("b");
    await each.drag([-1, 0, z], [1, 0, z + 1]);
    await each.click([1, 0, z + 1]);
    await each.call("run", "tool.move");
  }
  await agree(app, other);
  expect((await app.entities()).length).toBe(5);

  // The other's edit comes in the middle of a drag, which goes on.
  await app.call("select", [2]);
  const arrow = await app.locate("Move Y");
  await app.pull(arrow, { x: arrow.x, y: arrow.y - 60 });
  await raise(other, 3);
  await expect.poll(() => heightOf(app, 3)).toBe(1.25);
  expect([(await app.state()).gesture, await heightOf(other, 2)]).toEqual(["Move", 1]);
  await app.release();
  await agree(app, other);
  expect(await heightOf(other, 2)).toBeGreaterThan(1.5);
  await app.press("Control+z");
  await agree(app, other);
  expect([await heightOf(other, 2), await heightOf(other, 3), await other.selected()]).toEqual([1, 1.25, [3]]);

  await app.call("setCamera", [-9, 6, 2], [0, 0, 0]);
  await other.click("Follow <b>Owner</b>");
  const spot = async (each) => Math.round((await each.call("project", [3, 1, 4])).x);
  await expect.poll(() => spot(other)).toBe(await spot(app));

  await other.call("run", "play.start");
  await raise(app, 2);
  await liveOf(app).toMatchObject({ synced: true });
  await other.call("run", "play.stop");
  await agree(app, other);
  expect([await heightOf(other, 2), (await other.state()).undo.length]).toEqual([1.25, 2]);
});

test("a view link follows the level and cannot change it, and replaced links and an ended room say so", async ({ app, relay, guest }) => {
  await app.start(LEVEL);
  const { edit, view } = await app.call("goLive", relay.address);
  await liveOf(app).toMatchObject({ synced: true });
  const [viewer, other] = [await guest(view), await guest(edit)];
  await raise(other, 2);
  await expect.poll(() => heightOf(viewer, 2)).toBe(1.25);
  await expect(viewer.call("setProperty", 2, "size.x", 9)).rejects.toThrow();
  expect((await viewer.dump()).levels).toEqual([]);

  await app.menu("Share Link…", "Replace Links", "Replace Links");
  await expect.poll(() => shown(other)).toMatch(/replaced.*Your copy is kept/);
  await raise(other, 3);
  await app.click("Copy Edit Link");
  await other.visit(fast(await clipboardOf(app)));
  await agree(app, other);
  expect([await heightOf(app, 3), await heightOf(viewer, 3)]).toEqual([1.25, 1]);

  await app.menu("End Room", "End Room");
  await liveOf(app).toBe(null);
  await expect.poll(() => shown(other)).toContain("The owner has ended this room.");
  await other.click("Go On Alone");
  await liveOf(other).toBe(null);
  await other.reload();
  expect([await other.level(), (await other.state()).live]).toEqual([await app.level(), null]);
});

test("nothing that was Saved is lost to a killed relay, a reload while offline or a killed browser", async ({ app, relay, baseURL }, info) => {
  const launch = () => launchKillable(info.outputPath("profile"), app.problems, { baseURL });
  await app.start(LEVEL);
  const { edit } = await app.call("goLive", relay.address);
  let { app: other, kill } = await launch();
  await other.visit(fast(edit));
  await raise(app, 2);
  await agree(app, other);

  await relay.kill();
  await expect.poll(() => shown(other)).toContain("Your edits are saved in this browser");
  await raise(other, 3);
  await other.reload();
  await liveOf(other).toEqual({ connected: false, synced: false, peers: 0 });
  await raise(other, 3);
  expect((await other.state()).saved).toBe(true);
  await kill();
  await raise(app, 2);

  await relay.restart();
  ({ app: other, kill } = await launch());
  await other.visit(fast(edit));
  await agree(app, other);
  expect([await heightOf(app, 2), await heightOf(app, 3)]).toEqual([1.5, 1.5]);
  await kill();
});

test("whoever loses an edit that was made offline is told, a viewer waits for the relay, and an owner can do without it", async ({ app, relay, guest }) => {
  await app.start(LEVEL);
  const { edit, view } = await app.call("goLive", relay.address);
  await liveOf(app).toMatchObject({ synced: true });
  const other = await guest(edit);
  const ownName = async () => (await other.labels()).find((it) => it.endsWith("(you)"));
  await liveOf(other).toMatchObject({ peers: 1 });
  await relay.kill();
  await liveOf(other).toMatchObject({ connected: false });
  await other.reload();
  const name = await ownName();
  await other.call("setProperty", 2, "size.x", 5);
  await other.reload();
  expect(await ownName()).toBe(name);
  await app.call("setProperty", 2, "size.x", 7);
  const viewer = await guest(view);
  expect(await shown(viewer)).toContain("The relay is out of reach.");

  // Whose value wins is the engine's choice.
  const told = [app, other].map((each) => each.page.waitForFunction(() => blockyard.state().message.includes("changed Block 2 too")).then(() => each));
  await relay.restart();
  const loser = await Promise.any(told);
  await agree(app, other, viewer);
  expect((await app.entity(2)).block.size[0]).toBe(loser === app ? 5 : 7);
  expect(await shown(viewer)).not.toContain("out of reach");

  await relay.kill();
  await liveOf(app).toMatchObject({ connected: false });
  await app.menu("Share Link…", "Go On Alone", "Go On Alone");
  await liveOf(app).toBe(null);
});

test("a guest leaves the room with their copy", async ({ app, relay, guest }) => {
  await app.start(LEVEL);
  const { edit } = await app.call("goLive", relay.address);
  await liveOf(app).toMatchObject({ synced: true });
  const other = await guest(edit);
  await other.menu("Share Link…", "Leave Room", "Leave Room");
  await liveOf(app).toMatchObject({ peers: 0 });
  await raise(app, 2);
  await other.reload();
  expect([await heightOf(other, 2), (await other.state()).live]).toEqual([1, null]);
});

test("until Go Live is pressed, nothing is asked of anybody but the site", async ({ app, relay, baseURL }) => {
  const asked = [];
  app.page.on("request", (request) => asked.push(request.url())).on("websocket", (socket) => asked.push(socket.url()));
  await app.start(LEVEL);
  await raise(app, 2);
  await app.click("Share Link…");
  await app.fill("Relay address", relay.address, null);
  await app.reload();
  const outside = () => asked.filter((url) => !url.startsWith(baseURL) && !/^(blob|data):/.test(url));
  expect([outside(), (await app.state()).live]).toEqual([[], null]);
  await app.call("goLive", relay.address);
  expect(outside().map((url) => new URL(url).host)).toEqual([new URL(relay.address).host]);
});
