// Whole jobs, with mouse and keyboard.
import { COARSE, clipboardOf, expect, test } from "./support/app.js";
import { counting } from "./support/hands.js";
import { fingers, walk } from "./support/playing.js";

test.use({ ...COARSE, viewport: { width: 1280, height: 720 } });
test.slow();

const FLOOR = 0.25;
const on = (x, z) => [x, FLOOR, z];
const named = async (app, name) => (await app.entities()).find((it) => it.name === name);
/** The table of travel times, row by row. */
const times = async (app) => (await app.labels()).flatMap((it) => it.match(/\| ([\d.]+) \| ([\d.]+)$/)?.slice(1).map(Number) ?? []);

async function addHere(hands, app, place, kind) {
  await hands.click(place, { button: "right" });
  await hands.click("Add Here");
  await hands.click(await app.widget(kind, "button"));
}

async function clickEach(hands, places) {
  for (const place of places) await hands.click(place);
}

async function buildLanes(app, hands) {
  await hands.press("b");
  await hands.drag([-24, 0, -15], [24, 0, 15]);
  await hands.click([24, 0, 15]);

  await hands.press("n");
  await clickEach(hands, [on(-15, 6), on(11, 6), on(15, 10)]);
  await hands.press("Enter");

  await hands.press("o");
  await clickEach(hands, [on(-14, -7), on(-2, -7), on(-2, -3), on(-9, -3), on(-9, 0), on(-14, 0), on(-14, -7), on(-14, -7)]);
  await hands.click("Add Roof");

  await app.move("Viewport");
  await hands.press("Shift+N");
  await clickEach(hands, [on(20, -4), on(20, -12), on(8, -12)]);
  await hands.press("Enter");
  await hands.fill("Rounding", "6");
  await hands.fill("Rise", "3");
  await hands.click([8, 3.5, -12]);
  await hands.press("l");
  await hands.click([-10, 3.5, -12]);
  await hands.press("Enter");
  await hands.click("Add Railing");

  await app.move("Viewport");
  await hands.press("c");
  await hands.drag(on(1, -5), on(2, -4));
  await hands.type("3");
  await hands.press("Shift+A");
  await hands.type("10", null);
  await hands.click(on(3, -4.5));

  for (const place of [on(-4, 2), on(6, 1)]) await hands.drag("Cover", place);
  for (const [team, x] of [["Red", -21], ["Blue", 21]]) {
    await addHere(hands, app, on(x, 2), "Player Start");
    await hands.fill("Team", team);
  }

  await clickEach(hands, ["Shapes", "Draw Area"]);
  for (const [name, near, far] of [["North", -14, -9], ["Mid", -1.5, 3], ["South", 9, 14]]) {
    await hands.drag(on(-2, near), on(4, far));
    await hands.click(on(4, far));
    await hands.type(name);
  }
}

test("a three-lane map takes at most 70 gestures, and its timings and sightlines are read as a lane is widened", async ({ app }) => {
  await app.visitEmpty();
  await app.call("setCamera", [0, 42, 34], [0, 0, 2]);
  await app.move("Viewport");
  const hands = counting(app);
  await buildLanes(app, hands);
  expect(hands.gestures).toBe(61);
  const sweeps = (await app.entities()).filter((it) => it.sweep).map((it) => it.sweep.profile ?? "wall");
  expect(sweeps).toEqual(["wall", "floor", "floor", "railing", "railing"]);
  expect((await app.call("route", on(21, 2), [-9, 3.5, -12])).metres, "up the ramp and along the catwalk").toBeGreaterThan(35);

  await app.menu("Ask About the Level", "Longest Sightlines");
  await expect.poll(app.labels).toContain("North – Mid");
  await app.menu("Ask About the Level", "Travel Time");
  await expect.poll(() => times(app)).toHaveLength(6);
  const before = await times(app);

  await app.move("Viewport");
  await app.press("Escape", "q");
  await app.drag(on(27, 17), on(-27, 4.5));
  await app.press("z", "3", "Enter");
  expect((await named(app, "South")).translation[2]).toBe(14.5);
  await expect.poll(async () => (await times(app))[4], "Red takes longer to the south").toBeGreaterThan(before[4]);
});

async function buildMission(app) {
  await app.call("setCamera", [9, 22, 16], [0, 0, -3]);
  await app.move("Viewport");
  await app.press("r");
  await app.drag([-4, 0, 0], [4, 0, 10]);
  await app.click([4, 0, 10]);
  await app.drag([-4, 0, -16], [4, 0, 0]);
  await app.press("7", "Enter");

  await app.call("setCamera", [1, 9, 11], [0, 1, 2]);
  await app.press("d");
  await clickEach(app, [[0, 1.2, 0.25], "Add Sliding Door", "Lock With Key"]);
  await addHere(app, app, on(0, 6), "Player Start");

  await app.call("setCamera", [0.5, 19, -2], [0, 1, -9]);
  await app.move("Viewport");
  await app.press("b");
  await app.drag(on(-3.75, -8), on(3.75, -15.75));
  await app.press("3", "Enter");
  await app.drag(on(-1, -6), on(1, -8));
  await app.press(..."0.25", "Enter");
  await app.click("Make Lift");
  await app.press("1");
  await addHere(app, app, [0, 3.25, -14.5], "Enemy");
  await addHere(app, app, [0, 3.25, -10], "Trigger");
  await app.drag("Wire handle", [0, 4.6, -14.5]);
}

async function command(app, words) {
  await app.press("Control+k");
  await app.page.keyboard.type(words);
  await app.press("Enter");
}

const happened = (app, event) => app.page.waitForFunction((name) => blockyard.state().play.events.some((it) => it.event === name), event, { timeout: 60_000 });

test("a mission with an alarm, objectives and a fly-through is recorded and shared, and a note comes back from a phone", async ({ app, browser }) => {
  await app.visitEmpty();
  await buildMission(app);
  await command(app, "alarm");
  await app.click("Trigger of Trigger 14");
  await app.drag("Wire handle", await app.widget("Active", "node"));
  await command(app, "objectives");
  await app.click("Enemy of Enemy 13");
  await app.drag("Wire handle", await app.widget("Then", "node"));
  await app.call("setCamera", [1, 9, 11], [0, 1, 2]);
  await app.click("Pickup of Key");
  await app.drag("Wire handle", await app.widget("First", "node"));
  await command(app, "save view");
  await app.call("setCamera", [3, 5, -2], [0, 4, -14]);
  await command(app, "save view");
  await command(app, "fly-through");

  await app.click((await app.call("widgets")).find((it) => it.label === "Play"));
  await app.click("Record");
  await app.page.waitForFunction(() => Boolean(document.pointerLockElement));
  await walk(app, ["w"], "([, , z]) => z < -6.6");
  await app.page.waitForFunction(() => blockyard.state().player.position[1] > 3.24, null, { timeout: 60_000 });
  await walk(app, ["w"], "([, , z]) => z < -10");
  await happened(app, "spot");
  await app.page.mouse.down();
  await app.page.mouse.up();
  await happened(app, "die");
  const { active, events } = (await app.state()).play;
  expect([active, events.at(-1)]).toMatchObject([[(await named(app, "Active")).id], { event: "done", source: (await named(app, "Flow")).id }]);
  await app.press("p");
  await expect.poll(app.labels).toContain("1 run passes");
  await app.click("Share Link…");
  await app.click("Copy Link");
  const link = (await clipboardOf(app)).replace("#", "?quality=fast#");

  const profile = await browser.newContext({ viewport: { width: 372, height: 664 }, hasTouch: true, isMobile: true, permissions: ["clipboard-read", "clipboard-write"], ...COARSE });
  const phone = await (await app.newTab(profile)).visit(link);
  const { tap } = await fingers(phone);
  await tap("Note");
  await tap({ x: 180, y: 330 });
  await phone.page.keyboard.type("Too dark");
  await tap("Add Note");
  expect(await phone.labels()).toContain("Fly-Through");
  await tap("Send Notes…");
  await tap("Copy Link");
  const back = await clipboardOf(phone);
  await profile.close();

  await app.visit(back.replace("#", "?quality=fast#"));
  await expect.poll(async () => (await app.entities()).find((it) => it.note)?.note.text).toBe("Too dark");
});
