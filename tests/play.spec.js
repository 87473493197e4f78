import { COARSE, block, brightness, expect, hue, test } from "./support/app.js";
import { fingers } from "./support/playing.js";

test.use(COARSE);

const YARD = [
  block(1, [0, -0.5, 0], [200, 1, 200]),
  block(2, [0, 2, -6], [60, 4, 1], { material: 5 }),
  { id: 3, translation: [0, 0, 0], player_start: {} },
];
const feet = async (app) => (await app.state()).player.position;
const untilLocked = (app, locked) => app.page.waitForFunction((wanted) => Boolean(document.pointerLockElement) === wanted, locked);
const until = (app, axis, below) => app.page.waitForFunction(([part, limit]) => blockyard.state().player.position[part] < limit, [axis, below]);

test("Play walks under pointer lock, pauses when it is lost, and leaves no trace, even over a reload", async ({ app }) => {
  await app.start(YARD);
  await app.call("select", [2]);
  await app.press("PageUp", "PageUp", "Control+z");
  const kept = async () => {
    const { undo, redo, selection } = await app.state();
    return { file: await app.level(), stored: await app.stored(), undo, redo, selection, link: await app.call("shareLink") };
  };
  const before = await kept();

  await app.click("Play");
  await untilLocked(app, true);
  expect(await app.labels()).toEqual(expect.arrayContaining(["Runtime", "Read-only during Play."]));
  await app.holding(["w"], () => until(app, 2, -5.16));
  expect((await feet(app)).map((part) => Math.round(part * 10) / 10 + 0)).toEqual([0, 0, -5.2]);
  expect(hue(await app.colourAt("Viewport"))).toBe("red");
  const ahead = await app.locate([0, 1.6, -9]);
  const button = await app.locate("Stop");
  await app.page.mouse.move(button.x - 100, button.y, { steps: 2 });
  await app.page.mouse.click(button.x - 100, button.y);
  expect((await app.locate([0, 1.6, -9])).x).toBeGreaterThan(ahead.x + 40);

  await app.page.evaluate(() => document.exitPointerLock());
  await app.page.waitForFunction(() => blockyard.state().player.paused);
  const paused = await feet(app);
  await app.holding(["a"], app.idle);
  expect([await feet(app), await app.labels()]).toEqual([paused, expect.arrayContaining(["Paused"])]);
  await app.click("Viewport");
  await untilLocked(app, true);
  await app.holding(["a", "Shift"], () => until(app, 0, -2));

  for (const call of [["run", "edit.undo"], ["run", "edit.redo"], ["run", "edit.delete"], ["setProperty", 2, "name", "No"], ["setWorldProperty", "fog", 1]]) {
    await expect(app.call(...call)).rejects.toThrow("in Play");
  }
  await app.press("Escape");
  await untilLocked(app, false);
  await app.press("Escape");
  expect([(await app.state()).player, await kept()]).toEqual([null, before]);

  await app.press("p");
  await app.holding(["w"], () => until(app, 2, -1));
  await app.reload();
  expect([(await app.state()).player, await kept()]).toMatchObject([null, { file: before.file, stored: before.stored, link: before.link }]);
});

test("where the lock is refused, dragging looks around", async ({ app }) => {
  await app.page.addInitScript(() => (Element.prototype.requestPointerLock = () => Promise.reject(new DOMException("No", "NotAllowedError"))));
  await app.start(YARD);
  await app.press("p");
  const [centre, ahead] = [await app.locate("Viewport"), await app.locate([0, 1.6, -9])];
  await app.drag(centre, { x: centre.x + 60, y: centre.y });
  expect((await app.locate([0, 1.6, -9])).x).toBeLessThan(ahead.x - 60);
  await app.click("Stop");
  expect((await app.state()).player).toBeNull();
});

test.describe("by touch", () => {
  test.use({ hasTouch: true });

  test("a stick walks while a second finger looks, and buttons jump and stop", async ({ app }) => {
    await app.start(YARD);
    const { touch, tap } = await fingers(app);
    await tap("Play");
    const [stick, centre] = [await app.locate("Touch Stick"), await app.locate("Viewport")];
    const pushed = { x: stick.x, y: stick.y - 60 };
    await touch("touchStart", stick);
    await touch("touchMove", pushed);
    await until(app, 2, -5);
    await touch("touchStart", pushed, centre);
    await touch("touchMove", pushed, { x: centre.x - 80, y: centre.y });
    await until(app, 0, -1);
    await touch("touchEnd");
    await touch("touchStart", await app.locate("Touch Jump"));
    await app.page.waitForFunction(() => blockyard.state().player.position[1] > 0.3);
    await touch("touchEnd");
    expect(await app.page.evaluate(() => document.pointerLockElement)).toBeNull();
    await tap("Touch Stop");
    expect((await app.state()).player).toBeNull();
  });
});

test("Play shows hidden solids and closed rooms, and nothing of the editor", async ({ app }) => {
  await app.visitEmpty();
  const room = { id: 2, translation: [0, 1, -8], room: { size: [8, 2, 8] }, material: 7, face_materials: [0, 0, 5, 0, 0, 0], hidden: true };
  await app.open([block(1, [0, 4, 0], [1, 1, 1]), room, { id: 3, translation: [0, 4.5, 0.3], player_start: {} }]);
  await app.call("select", [2]);
  await app.call("run", "play.start");
  const roof = await app.colourAt([0.5, 2, -10.5]);
  expect([hue(roof), brightness(roof) > 80]).toEqual(["red", true]);
  expect((await app.call("widgets")).filter((widget) => widget.role === "handle")).toEqual([]);

  await app.call("run", "play.stop");
  const aloft = async (more) => {
    await app.open([block(1, [0, -0.5, 0], [2, 1, 2]), { id: 2, player_start: {} }, ...more]);
    await app.call("run", "play.start");
    return app.coloursAt([0, 3, -4]);
  };
  expect(await aloft([block(3, [0, 4, -5], [2, 2, 2], { cutter: true })])).toEqual(await aloft([]));
});

test("in a real map, Play From Here leaves the solid that the view is in", async ({ app }) => {
  const samples = process.env.BLOCKYARD_SAMPLES;
  test.skip(!samples, "BLOCKYARD_SAMPLES does not name the samples folder");
  await app.visitEmpty();
  await app.pickFile(`${samples}/levels/e2m2-boxes.blockyard`);
  const floor = (await app.entities()).find((entity) => entity.block.size[0] > 4 && entity.block.size[2] > 4);
  await app.call("setCamera", floor.translation, floor.translation.with(2, floor.translation[2] - 1));
  await app.press("Shift+P");
  const [x, y, z] = await feet(app);
  const depth = [x, y + 0.9, z].map((part, axis) => floor.block.size[axis] / 2 - Math.abs(part - floor.translation[axis]));
  expect(Math.min(...depth), "it is out of the solid that the view was in").toBeLessThan(0);
});
