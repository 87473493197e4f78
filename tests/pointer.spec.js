import { COARSE, block, brightness, expect, levelText, test } from "./support/app.js";

test.use(COARSE);

const THREE = [block(1, [-4, 1, 0]), block(2, [0, 1, 0]), block(3, [4, 1, 0])];
const [LEFT, MIDDLE, RIGHT] = [-4.5, -0.5, 3.5].map((x) => [x, 0.5, 1]);

test.beforeEach(async ({ app }) => {
  await app.start(THREE, [4, 8, 14]);
});

test("clicks, modifiers, a double-click and the context menu select by the rules", async ({ app }) => {
  await app.click(MIDDLE, { clickCount: 2 });
  expect((await app.state()).selection).toEqual({ ids: [2], primary: 2, face: null });
  await app.click(LEFT, { keys: ["Shift"] });
  await app.click(MIDDLE, { keys: ["Control"] });
  await app.click(RIGHT, { keys: ["Control"] });
  expect(await app.selected()).toEqual([1, 3]);
  expect(await app.labels()).toContain("2 selected · 3 solids");
  await app.click(LEFT, { button: "right" });
  await app.press("Delete", "Escape");
  expect([await app.selected(), (await app.state()).undo]).toEqual([[1, 3], []]);
  await app.click(MIDDLE, { button: "right" });
  await app.click("Delete");
  expect((await app.entities()).map((entity) => entity.id)).toEqual([1, 3]);
  await app.click([0, 0, 3], { button: "right" });
  await app.menu("Add Here", "Player Start");
  expect((await app.entities()).at(-1)).toMatchObject({ translation: [0, 0, 3], player_start: {} });
});

test("the marquee encloses one way and crosses the other, from the fifth pixel", async ({ app }) => {
  const entities = [block(1, [0, 0, -10]), block(2, [0, 0, 10]), block(3, [0, -1, 0], [0.5, 0.5, 8])];
  await app.open(entities, [0, 0, 0], [0, 0, -1]);
  const { x, y, width, height } = await app.widget("Viewport");
  const [topLeft, bottomRight] = [
    { x: Math.round(x) + 12, y: Math.round(y) + 12 },
    { x: x + width - 12, y: y + height - 12 },
  ];
  await app.pull(topLeft, { x: topLeft.x + 4, y: topLeft.y });
  expect((await app.state()).gesture).toBeNull();
  await app.move({ x: topLeft.x + 5, y: topLeft.y });
  expect((await app.state()).gesture).toBe("Marquee");
  await app.move(bottomRight);
  await app.release();
  expect(await app.selected()).toEqual([1]);
  await app.drag(bottomRight, topLeft);
  expect(await app.selected()).toEqual([1, 3]);
});

test("a turned parent, its child and another block each move once, by drag and by key", async ({ app }) => {
  const child = block(4, [0, 2, 0], [1, 1, 1], { parent: 2 });
  await app.open([{ ...THREE[1], rotation: [0, 0.6, 0, 0.8] }, child, THREE[2]], [4, 8, 14]);
  await app.call("select", [4, 2, 3]);
  await app.drag(RIGHT, [3.5, 0.5, 3]);
  await app.press("ArrowLeft");
  expect((await app.entities()).map((entity) => entity.translation)).toEqual([
    [-0.25, 1, 2],
    [0, 2, 0],
    [3.75, 1, 2],
  ]);
  expect((await app.state()).undo).toEqual(["Move", "Nudge"]);
});

test("Shift with a press on a grip or the gizmo moves nothing and keeps the selection", async ({ app }) => {
  await app.call("select", [2]);
  for (const [tool, handle] of [["1", "Grip +X"], ["2", "Move Y"], ["3", "Rotate Y"]]) {
    await app.press(tool);
    await app.drag(handle, RIGHT, { keys: ["Shift"] });
    expect([await app.entities(), await app.selected()]).toEqual([THREE, [2]]);
  }

  await app.press("1");
  await app.pull(MIDDLE, [5, 0, 3]);
  await app.hide();
  await app.release();
  expect([await app.entities(), (await app.state()).undo]).toEqual([THREE, []]);
});

const DRAGS = {
  slide: { tool: "1", from: MIDDLE },
  grip: { tool: "1", from: "Grip +X" },
  gizmo: { tool: "2", from: "Move X" },
  ring: { tool: "3", from: "Rotate Y" },
  arrow: { tool: "e", from: "Amount arrow" },
  footprint: { tool: "b", from: [0, 0, 4] },
  ruler: { tool: "u", from: [0, 0, 4] },
  material: { tool: "1", from: "Orange" },
  marquee: { tool: "1", from: [-5, 0, 4] },
};
const INTERRUPTIONS = {
  Escape: (app) => app.press("Escape"),
  blur: (app) => app.page.evaluate(() => dispatchEvent(new Event("blur"))),
  resize: (app) => app.page.setViewportSize({ width: 1100, height: 1430 - app.page.viewportSize().height }),
  undo: (app) => app.press("Control+z"),
  dialog: (app) => app.press("Control+k", "Escape"),
  opening: (app) => app.call("open", levelText(THREE)),
};

for (const [kind, { tool, from }] of Object.entries(DRAGS)) {
  test(`whatever interrupts the ${kind} drag, nothing is left of it`, async ({ app }) => {
    await app.call("setProperty", 1, "locked", true);
    await app.call("setProperty", 1, "locked", false);
    const before = await app.level();
    for (const [name, interrupt] of Object.entries(INTERRUPTIONS)) {
      await app.call("run", "tool.select");
      await app.call("select", [2]);
      await app.press(tool);
      await app.pull(from, [5, 0, 3]);
      expect((await app.state()).gesture, name).not.toBeNull();
      await interrupt(app);
      await app.move([4, 0, 4]);
      await app.release();
      expect(await app.level(), name).toBe(before);
      const expected = name === "opening" ? { undo: [] } : { undo: ["Lock", "Unlock"], selection: { ids: [2] } };
      expect(await app.state(), name).toMatchObject(expected);
    }
  });
}

test("a double-click opens a group, and the breadcrumb leads out", async ({ app }) => {
  await app.call("select", [1, 2]);
  await app.press("Control+g", "Escape");
  await app.click(LEFT);
  expect(await app.selected()).toEqual([4]);
  await app.click(LEFT, { clickCount: 2 });
  expect(await app.selected()).toEqual([1]);
  await app.click("Go to Level");
  expect(await app.selected()).toEqual([4]);

  await app.move("File");
  const outside = brightness(await app.colourAt(RIGHT));
  await app.click(LEFT, { clickCount: 2 });
  expect(Math.abs(brightness(await app.colourAt(RIGHT)) - outside)).toBeGreaterThan(15);
});

test("the camera looks, flies, orbits, pans and zooms, and the axis widget gives a top view", async ({ app }) => {
  const centre = await app.locate("Viewport");
  const beside = { x: centre.x + 60, y: centre.y };
  const moves = [
    () => app.drag(centre, beside, { button: "right" }),
    () => app.drag(centre, beside, { button: "middle" }),
    () => app.drag(centre, beside, { keys: ["Alt"] }),
    () => app.page.mouse.wheel(0, -200),
    () => app.holding(["Control"], () => app.page.mouse.wheel(0, 20)),
    () => app.press("Shift+F").then(() => app.holding(["s"], app.idle)),
  ];
  for (const move of moves) {
    const before = await app.locate(RIGHT);
    await move();
    expect(await app.locate(RIGHT), String(move)).not.toEqual(before);
  }
  expect(await app.state()).toMatchObject({ undo: [], selection: { ids: [] } });
  await app.click("Top View");
  const [low, high] = [await app.locate([4, 0, 0]), await app.locate([4, 50, 0])];
  expect(Math.hypot(low.x - high.x, low.y - high.y)).toBeLessThan(0.001);
});

test("objects copied in one tab paste into another level in a second tab", async ({ app }) => {
  await app.call("setProperty", 2, "name", "Traveller");
  await app.call("select", [2, 3]);
  await app.press("Control+c");
  const other = await (await app.newTab()).visit();
  await other.open([block(1, [0, 0.5, 0], [20, 1, 20])]);
  await other.move([0, 1, 2]);
  await other.press("Control+v");
  expect((await other.entities()).slice(1)).toEqual([{ ...block(2, [-2, 2, 2]), name: "Traveller" }, block(3, [2, 2, 2])]);
  await other.menu("Edit", "Cut", "Edit", "Paste");
  expect((await other.state()).undo).toEqual(["Paste", "Cut", "Paste"]);
});
