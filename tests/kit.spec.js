import { COARSE, block, brightness, expect, hue, test } from "./support/app.js";

test.use(COARSE);

test("a two-storey building takes 16 gestures", async ({ app }) => {
  await app.visitEmpty();
  await app.menu("File", "New");
  let gestures = 0;
  const counted = (name) => (...values) => ((gestures += 1), app[name](...values));
  const [press, click, drag] = ["press", "click", "drag"].map(counted);
  const draw = async (from, to) => {
    await drag(from, to);
    await click(to);
  };

  await app.call("setCamera", [7, 15, 13], [0, 0, 0]);
  await press("r");
  await draw([-8, 0, -3], [0, 0, 3]);
  await draw([6, 0, 3], [0, 0, -3]);
  await press("d");
  await click([0.25, 2, 1.4]);
  await press("w");
  await click([-3.4, 2, 3]);
  await press("r");
  await draw([-0.05, 3.5, 2.95], [-8, 3.5, -3]);
  await app.call("setCamera", [-1.5, 3, 2.5], [-4, 0.5, -2]);
  await press("s");
  await draw([-2, 0.25, -1.25], [-6.5, 0.25, -2.75]);
  await click("Add Headroom");
  expect(gestures).toBe(16);

  const room = (translation, width) => ({ translation, room: { size: [width, 3.5, 6] } });
  expect(await app.entities()).toMatchObject([
    room([-4, 1.75, 0], 8),
    { name: "Window", parent: 1, cutter: true, translation: [0.625, 0.125, 2.875], block: { size: [1.25, 1.25, 0.25] } },
    room([3, 1.75, 0], 6),
    { name: "Door", parent: 2, cutter: true, translation: [-3, -0.375, 1.375], block: { size: [1.25, 2.25, 0.5] } },
    room([-4, 5.25, 0], 8),
    { translation: [-4.25, 2, -2], stairs: { size: [1.5, 3.5, 4.5] } },
    { name: "Headroom", parent: 6, cutter: true, headroom: true },
  ]);

  await app.press("1");
  const seenFrom = async (eye, target) => {
    await app.call("select", []);
    await app.call("setCamera", eye, target);
    await app.click(target);
    return (await app.selected())[0];
  };
  expect(await seenFrom([4, 1.4, 1.4], [-7.75, 1.4, 1.4]), "the far wall, through the door").toBe(1);
  expect(await seenFrom([-5, 12, -1.9], [-5, 3, -2]), "the stairs, through the floor above").toBe(6);
});

test("a door slides live as one entry, goes with its wall, and leaves no hole when it is deleted", async ({ app }) => {
  await app.visitEmpty();
  const room = { id: 1, translation: [0, 1.75, -3], room: { size: [8, 3.5, 6] }, material: 5, face_materials: [0, 0, 0, 0, 0, 9] };
  await app.open([room], [0, 1.6, 9], [0, 1.6, 0]);
  const [first, second] = [-1.4, 1.6].map((x) => [x, 1.4, 0]);
  const holes = async () => [hue(await app.colourAt(first)), hue(await app.colourAt(second))].map((seen) => seen === "blue");
  await app.click("Door");
  await app.click(first);
  await app.press("1");
  await app.pull([-1.1, 1.9, 0], [1.9, 1.9, 0]);
  expect([await holes(), (await app.state()).gesture]).toEqual([[false, true], "Move"]);
  await app.release();
  expect((await app.state()).undo).toEqual(["Add Door", "Move"]);

  await app.click([-2.5, 3, 0]);
  await app.press("e", "1", "Enter", "Escape");
  expect([(await app.entity(2)).translation, await holes()]).toEqual([[1.625, -0.375, 3.375], [false, true]]);
  await app.click([1, 1.4, 1]);
  await app.press("Delete");
  expect([await app.entities(), await holes()]).toMatchObject([[{ id: 1 }], [false, false]]);
});

test("the toolbar lists the shapes, and the inspector edits and refuses their parameters", async ({ app }) => {
  await app.start([]);
  await app.menu("Shapes", "Draw Cylinder");
  await app.drag([-1, 0, -1], [1, 0, 1]);
  await app.press("2", "Enter");
  await app.fill("Sides", "2");
  expect((await app.state()).message).toContain("between 3 and 128");
  await app.fill("Sides", "6");
  expect((await app.entity(1)).cylinder).toMatchObject({ size: [2, 2, 2], sides: 6 });
  await app.menu("Shape", "Room", "Ceiling");
  await app.fill("Wall", "1");
  expect((await app.state()).message).toContain("between 0.001 m and 0.995 m");
  expect((await app.entity(1)).room).toMatchObject({ size: [2, 2, 2], ceiling: false });
});

test("a solid that a cutter swallows whole draws nothing, and comes back", async ({ app }) => {
  await app.start([block(1, [0, 1, 0]), block(2, [0, 1, 0], [3, 3, 3])]);
  const solid = brightness(await app.colourAt([0.5, 1.5, 1]));
  await app.call("select", [2]);
  await app.press("Shift+C", "Escape");
  expect(brightness(await app.colourAt([0.5, 1.5, 1]))).toBeLessThan(solid - 40);
  await app.press("Control+z");
  expect(brightness(await app.colourAt([0.5, 1.5, 1]))).toBe(solid);
});

test("the ruler measures and makes no entry, and a phase shows its own tools", async ({ app }) => {
  await app.start([block(1, [0, 1, 0])]);
  await app.click("Ruler");
  await app.drag([1, 2, 1], [4, 0, 7]);
  expect(await app.state()).toMatchObject({ message: "Measured 7 m", undo: [] });

  const shownTools = async (phase) => (await app.call("run", phase), (await app.labels()).filter((label) => /^(Door|Sculpt)$/.test(label)).toSorted());
  expect([await shownTools("phase.land"), await shownTools("phase.structure"), await shownTools("phase.furnish")]).toEqual([["Sculpt"], ["Door"], []]);
});
