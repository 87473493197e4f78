import { readFile } from "node:fs/promises";

import validator from "gltf-validator";

import { COARSE, block, expect, test } from "./support/app.js";
import { fingers, play, walk } from "./support/playing.js";
import { posesWithThree } from "./support/three.js";

test.use(COARSE);

/** A hall, and through its doorway a taller room with a ledge at the far end. */
const ROOMS = [
  { id: 1, name: "Hall", translation: [0, 1.75, 5], room: { size: [8, 3.5, 10] } },
  { id: 2, name: "Vault", translation: [0, 3.5, -8], room: { size: [8, 7, 16] } },
  block(3, [0, -0.375, -5], [1.25, 2.25, 0.5], { name: "Door", parent: 1, cutter: true }),
  block(4, [0, 1.75, -11.875], [7.5, 3, 7.75], { name: "Ledge" }),
  { id: 5, translation: [0, 0.25, 8.5], player_start: {} },
];

/** Builds a key, a locked door, a lift and an ambush, and says how many gestures that took. */
async function buildBeat(app) {
  let gestures = 0;
  const counted = (name) => (...values) => ((gestures += 1), app[name](...values));
  const [press, click, drag] = ["press", "click", "drag"].map(counted);
  const addHere = async (place, kind) => {
    await click(place, { button: "right" });
    await click("Add Here");
    await click(await app.widget(kind, "button"));
  };
  await click([-0.62, 1.5, 0.25]);
  await click("Add Sliding Door");
  await click("Lock With Key");

  await app.call("setCamera", [2.5, 12, -1], [0, 1, -9]);
  await press("b");
  await drag([-1, 0.25, -6], [1, 0.25, -8]);
  gestures += 1;
  await app.press(..."0.25", "Enter");
  await click("Make Lift");

  await press("1");
  await addHere([0, 3.25, -14.5], "Enemy");
  await addHere([0, 3.25, -10], "Trigger");
  await drag("Wire handle", [0, 4.6, -14.5]);
  return gestures;
}

const happened = (app, event) => app.page.waitForFunction((name) => blockyard.state().play.events.some((it) => it.event === name), event, { timeout: 60_000 });
const lifted = (app) => app.page.waitForFunction(() => blockyard.state().player.position[1] > 3.24, null, { timeout: 60_000 });
const story = async (app) => [...new Set((await app.state()).play.events.map((it) => it.event))].filter((it) => !["closed", "leave"].includes(it));

test("a key, a locked door, a lift and an ambush take 20 gestures, and play from a link, by touch too", async ({ app, browser }) => {
  await app.visitEmpty();
  await app.open(ROOMS, [1.5, 2.2, 8], [0, 1.3, 0]);
  expect(await buildBeat(app)).toBeLessThanOrEqual(20);
  expect((await app.state()).undo).toEqual(["Add Sliding Door", "Lock With Key", "Draw Block", "Make Lift", "Create Enemy", "Create Trigger", "Add Wire"]);
  const link = (await app.call("shareLink")).replace("#", "?quality=fast#");
  const whole = ["take", "change", "opened", "enter", "spot", "die"];

  const visitor = await (await app.newTab()).visit(link);
  await play(visitor);
  await walk(visitor, ["w"], "([, , z]) => z < -7");
  await lifted(visitor);
  await walk(visitor, ["w"], "([, , z]) => z < -10");
  await happened(visitor, "spot");
  await visitor.page.mouse.down();
  await visitor.page.mouse.up();
  await happened(visitor, "die");
  expect(await story(visitor)).toEqual(whole);
  await visitor.page.close();

  const profile = await browser.newContext({ viewport: { width: 372, height: 664 }, hasTouch: true, isMobile: true, ...COARSE });
  const phone = await (await app.newTab(profile)).visit(link);
  const { touch, tap } = await fingers(phone);
  await tap("Play");
  const stick = await phone.locate("Touch Stick");
  const goUntil = async (z) => {
    await touch("touchStart", { x: stick.x, y: stick.y - 40 });
    await phone.page.waitForFunction((limit) => blockyard.state().player.position[2] < limit, z, { timeout: 60_000 });
    await touch("touchEnd");
  };
  await goUntil(-7);
  await lifted(phone);
  await goUntil(-10);
  await happened(phone, "spot");
  await tap([0, 4.6, -14.5]);
  await happened(phone, "die");
  expect(await story(phone)).toEqual(whole);
  await profile.close();
});

test("the same inputs give the run that the native test recorded, to the last bit", async ({ app }) => {
  const [level, legs] = await Promise.all(["blockyard", "json"].map((kind) => readFile(`crates/play/tests/course.${kind}`, "utf8")));
  await app.visitEmpty();
  await app.call("open", level);
  const before = await app.level();
  const run = await app.page.evaluate((all) => {
    blockyard.run("play.start");
    blockyard.run("play.pause");
    return all.map(({ seconds, inputs }) => (blockyard.advance(seconds, inputs), { seconds, inputs, feet: blockyard.state().player.position }));
  }, JSON.parse(legs));
  expect([run, (await app.state()).play.variables]).toEqual([JSON.parse(legs), { 20: 1111 }]);
  await app.click("Stop Here");
  expect([(await app.state()).play, await app.level()]).toEqual([null, before]);
});

const GATE = [
  block(1, [0, -0.25, 0], [20, 0.5, 20]),
  block(2, [0, 1.5, -4], [2, 3, 0.25], { name: "Gate", mover: { translation: [0, 3, 0], turn: 90, pivot: [1, 0, 0], duration: 2 } }),
  block(3, [0.25, 1.25, -1], [0.25, 0.25, 0.25], { name: "Bell", button: {} }),
  { id: 4, parent: 3, wire: { on: "use", target: 2, do: "open", if: { variable: 5, is: ">=", value: 1 } } },
  { id: 5, name: "Keys", variable: {} },
  { id: 6, player_start: {} },
];

test("the Play panel sets a variable and fires an action in the copy, and an event leads to its wire", async ({ app }) => {
  await app.start(GATE);
  const before = await app.level();
  await play(app);
  expect(await app.labels()).toContain("Press E to use Bell");
  await app.press("Escape");
  await app.click("Logic");
  await app.fill("Value of Keys", "2");
  await app.call("advance", 2.5, { use: true });
  expect([(await app.state()).play.variables, (await app.call("position", 2))[1]]).toEqual([{ 5: 2 }, 4.5]);
  await app.menu("Fire an Action", "close Gate");
  await app.call("advance", 2.5);
  await app.click("Bell use → open Gate");
  expect([await app.selected(), await app.call("position", 2), await app.level()]).toEqual([[4], [0, 1.5, -4], before]);
});

test("three.js plays a mover's animation to the poses of Play", async ({ app, context }) => {
  await app.start(GATE.with(1, { ...GATE[1], mover: { ...GATE[1].mover, opens: "always" } }));
  const { bytes } = await app.download(() => app.call("run", "export.glb"));
  expect((await validator.validateBytes(new Uint8Array(bytes))).issues).toMatchObject({ numErrors: 0, numWarnings: 0 });
  const played = await app.page.evaluate(() => {
    blockyard.run("play.start");
    blockyard.run("play.pause");
    return [0.5, 0.5, 0.5].map((seconds) => (blockyard.advance(seconds), blockyard.position(2)));
  });
  const shown = await posesWithThree(context, bytes, "Gate open", "Gate", [0.5, 1, 1.5]);
  shown.flat().forEach((part, place) => expect(part).toBeCloseTo(played.flat()[place], 1));
  expect(played[2][1]).toBeGreaterThan(3.5);
});
