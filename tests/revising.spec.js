// Seeing inside a level, and stretching it. The headless editor's tests hold the rules.
import { COARSE, block, brightness, expect, hue, test } from "./support/app.js";

const YARD = block(9, [0, -0.25, 0], [24, 0.5, 24], { material: 1 });
const HOUSE = [
  { id: 1, translation: [0, 1.75, 0], room: { size: [8, 3.5, 6], wall: 0.5 }, material: 1 },
  block(2, [0, -0.125, 2.75], [1.5, 2.25, 0.5], { parent: 1, cutter: true }),
];
const UPSTAIRS = { id: 3, translation: [0, 5.25, 0], room: { size: [8, 3.5, 6], wall: 0.5 }, material: 9 };

test("@both a slice is a floor plan with dark walls and open doorways, and what it cuts away casts no shadow", async ({ app }) => {
  await app.visitEmpty("");
  await app.open([...HOUSE, UPSTAIRS, YARD, block(4, [-2, 2, 0], [1, 3, 1]), block(5, [2, 6, 6], [8, 0.5, 4])]);
  await app.move("Viewport");
  await app.press("7", "k");
  const [wall, pillar, doorway, floor, yard, underCanopy] = [[-3.75, 0, 0], [-2, 0, 0], [0, 0, 2.75], [2, 0, -1], [-7, 0, 6], [7, 0, 2]];
  const light = async (place) => brightness(await app.colourAt(place));
  for (const place of [wall, pillar]) expect(await light(place)).toBeLessThan(45);
  for (const place of [doorway, floor]) expect(await light(place)).toBeGreaterThan(100);
  expect(Math.abs((await light(underCanopy)) - (await light(yard)))).toBeLessThan(12);

  const { stats } = await app.state();
  await app.press("PageUp");
  expect([hue(await app.colourAt(floor)), (await light(doorway)) < 45]).toEqual(["blue", true]);
  await app.fill("Slice height", "2");
  expect(await app.state()).toMatchObject({ slice: 2, elevation: 0.5, undo: [], stats: { uploads: stats.uploads, cuts: stats.cuts } });
});

test("@both wireframe shows the edges behind a wall", async ({ app }) => {
  await app.start([block(1, [0, 2, -4]), block(2, [0, 2, 0], [12, 8, 0.5], { material: 3 })], [0, 2, 10], [0, 2, 0]);
  const brightest = async () => Math.max(...(await app.coloursAt([0.3, 3, -3])).map(brightness));
  const hidden = await brightest();
  await app.menu("View", "Wireframe");
  expect(await brightest()).toBeGreaterThan(hidden + 40);
});

test("the viewport takes most of the first layout, beside a toolbar that has all its labels", async ({ app }) => {
  await app.page.setViewportSize({ width: 1280, height: 720 });
  await app.visitEmpty();
  const { width, height } = await app.widget("Viewport");
  expect((width * height) / (1280 * 720)).toBeGreaterThanOrEqual(0.55);
  const [stretch, units, slice] = await Promise.all(["Stretch", "Units", "Slice"].map((label) => app.widget(label)));
  expect([stretch.width > 60, slice.width > 50, units.x + units.width <= slice.x]).toEqual([true, true, true]);
});

test.describe(() => {
  test.use(COARSE);

  test("a second storey is traced in a plan beside the perspective view, and a view draws only when it changes", async ({ app }) => {
    await app.start(HOUSE);
    await app.menu("Views", "Two Views");
    const { x, y, width } = await app.widget("Viewport");
    await app.click({ x: x + width * 0.6, y: y + 100 });
    await app.press("r");
    await app.move([-3.8, 0, 0]);
    await app.press("Shift+E");
    await app.drag([-4.05, 0, -2.95], [3.95, 0, 3.05]);
    await app.click([3.95, 0, 3.05]);
    expect((await app.entities()).at(-1)).toMatchObject({ translation: [0, 5.25, 0], room: { size: [8, 3.5, 6] } });

    await app.press("Escape", "Escape", "Shift+4");
    await app.move("File");
    const { frames } = (await app.state()).stats;
    await app.call("setCamera", [9, 9, 9], [0, 0, 0]);
    expect((await app.state()).stats.frames).toBe(frames + 1);
  });

  test("a script stretches, slices and sets the elevation", async ({ app }) => {
    await app.start(HOUSE);
    await app.call("stretch", [5, 4, 4], [1, -1, -4], [2, 0, 0]);
    await app.call("setSlice", 1.5);
    await app.call("setElevation", 3);
    expect([(await app.entity(1)).room.size, await app.state()]).toMatchObject([[10, 3.5, 6], { slice: 1.5, elevation: 3, undo: ["Stretch"] }]);
    await expect(app.call("stretch", [50, 0, 0], [60, 1, 1], [1, 0, 0])).rejects.toThrow("Nothing in the box");
    await expect(app.call("setElevation", "high")).rejects.toThrow();
    await app.call("setSlice", null);
    expect((await app.state()).slice).toBeNull();
  });

  test("a real map opens at its start in its own units, and its first room is made 64 units wider in five gestures", async ({ app }) => {
    const samples = process.env.BLOCKYARD_SAMPLES;
    test.skip(!samples, "BLOCKYARD_SAMPLES does not name the samples folder");
    await app.visitEmpty();
    await app.pickFile(`${samples}/map/e2m2.map`);
    await expect.poll(() => app.page.title()).toContain("e2m2");
    const before = await app.entities();
    await app.move("Viewport");
    await app.press("k", "7", "q");
    await app.drag([4.9, 0, -22.7], [13.3, 0, -4.6]);
    await app.press("6", "4", "Enter");
    expect((await app.state()).undo).toEqual(["Stretch"]);
    const shifts = (await app.entities()).map((entity, index) => (entity.translation?.[0] ?? 0) - (before[index].translation?.[0] ?? 0));
    expect(Math.max(...shifts)).toBeCloseTo(2, 5);
  });
});
