import { PNG } from "pngjs";

import { App, COARSE, block, brightness, expect, test } from "./support/app.js";

const stats = async (app) => (await app.state()).stats;

test("@both a stroke across chunks is one entry with no seam, and Escape restores every height", async ({ app }) => {
  await app.start([], [0, 14, 14]);
  await app.menu("Create", "Land", "Create Terrain");
  await app.press("Escape");
  await app.click("Sculpt");
  const flat = await app.level();
  await app.pull([-8, 0, -1], [8, 0, -1]);
  expect(await app.level()).not.toBe(flat);
  await app.press("Escape");
  await app.release();
  expect(await app.level()).toBe(flat);

  await app.drag([-8, 0, -1], [8, 0, -1]);
  expect((await app.state()).undo).toEqual(["Create Terrain", "Raise Terrain"]);
  await app.call("setMaterialProperty", 7, "grid", false);
  await app.move("File");
  // The ridge's far flank runs across the border of two chunks at x = 0.
  const [level, flank] = [await app.coloursAt([0, 0, 5], 4), await app.coloursAt([0, 0.3, -3], 4)].map((square) => square.slice(36, 45).map(brightness));
  expect(Math.max(...flank) - Math.min(...flank)).toBeLessThan(4);
  expect(Math.abs(flank[4] - level[4])).toBeGreaterThan(2);
});

test.describe(() => {
  test.use(COARSE);

  test("on a large terrain a stroke remeshes only its tile, and distant tiles have fewer triangles", async ({ app }) => {
    await app.start([{ id: 1, terrain: { size: [2048, 256, 2048], samples: [2049, 2049] } }], [64, 30, 100], [64, 0, 64]);
    await app.press("t");
    const before = await stats(app);
    await app.click([64, 0, 64]);
    expect((await stats(app)).terrainMeshes - before.terrainMeshes).toBe(1);
    await app.call("setCamera", [0, 3000, 1], [0, 0, 0]);
    expect((await stats(app)).triangles).toBeLessThan((2 * 2048 * 2048) / 100);

    const slider = await app.widget("Radius", "slider");
    await app.click({ x: slider.x + slider.width - 25, y: slider.y + slider.height / 2 });
    await app.page.keyboard.type("2*3");
    await app.press("Enter");
    expect([(await app.state()).tool, await app.page.evaluate(() => JSON.parse(localStorage["blockyard.preferences"]).brush.radius)]).toEqual(["sculpt", 6]);
  });

  test("an oblong 8-bit heightmap comes in, and goes out as 16 bits", async ({ app }) => {
    const image = new PNG({ width: 9, height: 5 });
    image.data.forEach((_, at) => (image.data[at] = at % 4 === 3 ? 255 : (at >> 2) * 5));
    await app.visitEmpty();
    await app.pickFile({ name: "dunes.png", mimeType: "image/png", buffer: PNG.sync.write(image) }, ["Create", "Land", "Import Heights…"]);
    const out = PNG.sync.read((await app.download(() => app.click("Export Heights"))).bytes, { skipRescale: true });
    expect([out.width, out.height, out.depth, out.data[4 * 44]]).toEqual([9, 5, 16, 220 * 257]);
  });

  test("a prefab is made, edited, kept in the library, placed in another level and opened in a fresh profile", async ({ app, browser, baseURL }) => {
    await app.start([block(1, [-1.5, 1, 0], [1, 2, 1], { name: "Gate" }), block(2, [1.5, 1, 0], [1, 2, 1])]);
    await app.call("select", [2, 1]);
    await app.click("Make Prefab");
    expect(await app.labels()).toEqual(expect.arrayContaining(["Door", "Crate", "Cover"]));
    await app.drag(await app.widget("Gate", "listItem"), [0, 0, 4]);
    await app.click([1.5, 1.5, 4.5], { clickCount: 2 });
    await app.press("PageUp");
    expect((await app.state()).message).toContain("Edit Prefab");
    await app.click("Edit Prefab");
    await app.press("PageUp");
    await app.click("Done");
    expect((await app.state()).undo).toEqual(["Make Prefab", "Place Prefab", "Nudge"]);
    await app.click("Save to Library");

    await app.open([]);
    await app.reload();
    await app.click("Prefabs");
    await app.drag("Gate (library)", [0, 0, 0]);
    const level = await app.level();
    expect(JSON.parse(level).prefabs[0].entities.map((part) => part.translation[1])).toEqual([1, 1.25]);
    const visitor = new App(await (await browser.newContext({ baseURL, ...COARSE })).newPage(), app.problems);
    await visitor.visit((await app.call("shareLink")).replace("#", "?quality=fast#"));
    expect(await visitor.level()).toBe(level);
    await visitor.page.context().close();
  });
});
