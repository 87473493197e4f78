import { readFile } from "node:fs/promises";

import { PNG } from "pngjs";

import { COARSE, block, brightness, expect, flag, hue, test, warmth } from "./support/app.js";

test.use(COARSE);

const [FRONT, TOP] = [[0.5, 1.5, 2], [0.5, 4, 0.5]];
const materials = async (app) => JSON.parse(await app.level()).materials;

test.beforeEach(async ({ app }) => {
  await app.start([block(1, [0, 2, 0], [4, 4, 4])], [2, 8, 10], [0, 2, 0]);
});

test("a dragged material previews, lands on a solid or with Shift on a face, and can be dropped nowhere", async ({ app }) => {
  await app.pull("Green", FRONT);
  expect([hue(await app.colourAt(TOP)), (await app.state()).undo]).toEqual(["green", []]);
  await app.release();
  await app.drag("Brick", TOP, { keys: ["Shift"] });
  expect([hue(await app.colourAt(FRONT)), hue(await app.colourAt(TOP))]).toEqual(["green", "red"]);
  for (const giveUp of [() => app.move("Search assets"), () => app.press("Escape")]) {
    await app.pull("Orange", FRONT);
    await giveUp();
    await app.release();
  }
  expect(await app.entity(1)).toMatchObject({ material: 7, face_materials: [0, 0, 5, 0, 0, 0] });
  expect(await app.state()).toMatchObject({ gesture: null, undo: ["Apply Material", "Apply Material"] });

  await app.open([block(1, [0, 2, 0], [4, 4, 1], { material: 7, rendered: false }), block(2, [0, 2, -3], [9, 9, 1], { material: 5 })], [0, 2, 9], [0, 2, 0]);
  expect(hue(await app.colourAt([0.5, 2.5, 0.5]))).toBe("red");
});

test("a material is picked, edited and searched for in the panels", async ({ app }) => {
  await app.page.setViewportSize({ width: 1100, height: 900 });
  await app.click("New Material");
  await app.fill("Name", "Moss");
  await app.fill("Colour", "#2a2");
  await app.click(FRONT, { clickCount: 2 });
  await app.click("Solid material");
  await app.click(await app.widget("Moss", "button"));
  expect(hue(await app.colourAt(FRONT))).toBe("green");

  await app.click("Edit the material");
  await app.click("Pick a colour");
  const { x, y, width } = await app.widget("Hue");
  await app.drag("Hue", { x: x + width * 0.67, y: y + 8 });
  await app.press("Escape");
  const unlit = await app.colourAt(FRONT);
  expect(hue(unlit)).toBe("blue");
  await app.fill("Glow", "4");
  expect(brightness(await app.colourAt(FRONT))).toBeGreaterThan(brightness(unlit) + 20);
  expect((await app.state()).undo).toEqual(["New Material", "Rename Material", "Set Colour", "Apply Material", "Set Colour", "Set Glow"]);
  await app.fill("Search assets", "mo");
  expect((await app.call("widgets")).filter((widget) => widget.role === "listItem").map((tile) => tile.label)).toEqual(["Moss"]);
  expect(hue(await app.colourAt(await app.widget("Moss", "listItem")))).toBe("blue");
});

test("@both textures stand upright in metres, also after a reload and in a link", async ({ app, browser }) => {
  for (const width of [8, 16]) await app.dropFile(`other ${width}.png`, flag(width), "Search assets");
  await app.click("New Material");
  await app.pickFile({ name: "flag.png", mimeType: "image/png", buffer: flag(64, 64) }, ["Choose Image…"]);
  await app.fill("Tile size", "2");
  await app.drag("Material", FRONT);
  const hues = async (tab) => {
    const seen = [];
    for (const place of [[0.5, 1.5, 2], [1.5, 1.5, 2], [1.5, 0.5, 2], [-0.5, 3.5, 2]]) seen.push(hue(await tab.colourAt(place)));
    return seen;
  };
  const expected = ["red", "green", "blue", "green"];
  expect([await hues(app), (await materials(app)).length]).toEqual([expected, 3]);
  const file = await app.level();
  await app.reload();
  expect([await hues(app), await app.level()]).toEqual([expected, file]);
  const profile = await browser.newContext();
  const visitor = await (await app.newTab(profile)).visit((await app.call("shareLink")).replace("#", "?quality=fast#"));
  await app.call("run", "assets.remove_unused");
  expect([await hues(visitor), await visitor.level()]).toEqual([expected, await app.level()]);
  await profile.close();
});

test("@both a dropped plan is scaled by two points and a distance, and traced", async ({ app }) => {
  await app.open([], [0, 12, 4]);
  await app.dropFile("plan.png", flag(), [0, 0, 0]);
  const [width] = (await app.entity(1)).reference.size;
  await app.drag([0, 0, 0], [width / 2, 0, 0]);
  await app.page.keyboard.type("10");
  await app.press("Enter");
  expect((await app.entity(1)).reference.size[0]).toBeCloseTo(20, 0);
  await app.press("Escape");
  const seen = [];
  for (const place of [[-5, 0, 2], [5, 0, -2.5], [5, 0, 2.5]]) seen.push(hue(await app.colourAt(place)));
  expect(seen).toEqual(["red", "green", "blue"]);
  await app.press("r");
  await app.drag([-8, 0, -4], [0, 0, 4]);
  await app.press("Enter");
  expect(await app.entity(2)).toMatchObject({ translation: [-4, 1.75, 0], room: { size: [8, 3.5, 8] } });
  expect((await app.state()).undo).toEqual(["Add Reference Image", "Scale Reference Image", "Draw Room"]);
});

test("a bad image is refused by name, and one that arrives during a drag waits for it", async ({ app }) => {
  const before = await app.level();
  for (const [buffer, cause] of [[flag().subarray(0, 40), "cannot decode it"], [flag(8200, 1), "at most 8,192 pixels"]]) {
    await app.dropFile("bad.png", buffer, FRONT);
    expect((await app.state()).message).toMatch(new RegExp(`^bad.png could not be added: .*${cause}`));
  }
  expect(await app.level()).toBe(before);
  await app.click(FRONT);
  await app.pull([1, 0.5, 2], [2, 0.5, 2]);
  await app.dropFile("late.png", flag(), "Search assets");
  expect(await materials(app)).toBeUndefined();
  await app.release();
  expect((await app.state()).undo).toEqual(["Move", "New Material"]);
});

test("@both one flat of a cylinder is selected, painted, kept and set by a script", async ({ app }) => {
  const [diagonal, front] = [[1.3, 0.6, 1.5], [0.3, 0.6, 2]];
  await app.start([{ id: 1, translation: [0, 2, 0], cylinder: { size: [4, 4, 4], sides: 8 } }], [3, 4, 9], [0, 1, 0]);
  const isOrange = async (place) => warmth(await app.colourAt(place)) > 60;
  await app.drag("Orange", diagonal, { keys: ["Shift"] });
  await app.reload();
  expect([await isOrange(diagonal), await isOrange(front)]).toEqual([true, false]);
  await app.click(diagonal);
  expect((await app.state()).selection.faceId).toBe("7");
  const orange = (await app.entity(1)).face_materials[7];
  await app.call("setProperty", 1, "face_materials.6", orange);
  await app.call("setProperty", 1, "face_materials.7", 0);
  expect((await app.entity(1)).face_materials).toEqual({ 6: orange });
});

test("@both cut-outs, square pixels, glow pictures and a picture's own numbers are drawn as glTF says", async ({ app }) => {
  await app.open([block(1, [0, 0, -3], [40, 20, 1], { material: 7 })], [0.4, 0.4, 2], [0.4, 0.4, 0]);
  const coloursOf = async (name, places) => {
    await app.dropFile(name, await readFile(`crates/formats/tests/cases/${name}`), "Viewport");
    await app.call("setProperty", (await app.selected())[0], "translation", [0, 0, 0]);
    await app.call("setCamera", [0.4, 0.4, 2], [0.4, 0.4, 0]);
    await app.call("select", []);
    const colours = [];
    for (const [x, y] of places) colours.push(await app.colourAt([x, y, 0]));
    await app.call("run", "edit.undo");
    await app.call("run", "edit.undo");
    return colours;
  };
  expect((await coloursOf("cutout.gltf", [[0.06, 0.06], [0.18, 0.06], [0.56, 0.06]])).map(hue)).toEqual(["green", "red", "red"]);
  const [blue, red] = await coloursOf("pixel-art.gltf", [[0.225, 0.1], [0.275, 0.1]]);
  expect(Math.min(blue[2] - blue[0], red[0] - red[2])).toBeGreaterThan(150);
  expect((await coloursOf("emission-only.gltf", [[0.25, 0.1], [0.75, 0.1]])).map(hue)).toEqual(["red", "blue"]);
  expect((await coloursOf("zero-alpha.gltf", [[0.3, 0.3]]))[0][0]).toBeGreaterThan(150);
  const pixelOf = (bytes) => app.page.evaluate(async (all) => [...(await readRawPixels(new Blob([new Uint8Array(all)]), 8)).data], [...bytes]);
  for (const [name, pixel] of [["gamma", [128, 128, 128, 255]], ["zero-alpha", [200, 60, 20, 0]]]) {
    const { images } = JSON.parse(await readFile(`crates/formats/tests/cases/${name}.gltf`, "utf8"));
    expect(await pixelOf(Buffer.from(images[0].uri.split(",")[1], "base64"))).toEqual(pixel);
  }
});

test("@both glass shows what is behind it, as does any material once its opacity is lowered", async ({ app }) => {
  await app.open([block(1, [0, 1, -3], [9, 9, 1], { material: 5 }), block(2, [0, 1, 0], [3, 3, 0.2], { material: 9 })], [0, 1, 5], [0, 1, 0]);
  const seen = async () => hue(await app.colourAt([0.5, 1.3, 0]));
  expect(await seen()).toBe("blue");
  await app.call("setMaterialProperty", 9, "opacity", 0.1);
  expect(await seen()).toBe("red");
  await app.press("Control+z");
  expect(await seen()).toBe("blue");
  await app.call("setProperty", 2, "material", 13);
  expect(await seen()).toBe("red");
});

test("@both of two panes the nearer tints the other, from either side and among many more", async ({ app }) => {
  const many = Array.from({ length: 200 }, (_, place) => block(9 + place, [30, place / 100, -90], [1, 1, 1], { material: 5 }));
  for (const far of [block(2, [0, 1, -1], [3, 3, 0.2]), { id: 2, translation: [0, 1, -1], block: { size: [3, 3, 0.2], bevel: 0.05 } }]) {
    await app.open([block(1, [0, 1, 1], [3, 3, 0.2], { material: 9 }), { ...far, material: 5 }, ...many]);
    for (const material of [5, 9]) await app.call("setMaterialProperty", material, "opacity", 0.9);
    for (const [side, colour] of [[5, "blue"], [-5, "red"]]) {
      await app.call("setCamera", [0, 1, side], [0, 1, 0]);
      expect(hue(await app.colourAt([0.4, 1.3, 0]))).toBe(colour);
    }
  }
});

test("@both a large texture keeps its finest pixels, and a photograph that was taken sideways stands upright", async ({ app }) => {
  const stripes = new PNG({ width: 2048, height: 64 });
  for (let pixel = 0; pixel < 2048 * 64; pixel++) stripes.data.set(pixel % 2 ? [0, 0, 255, 255] : [255, 0, 0, 255], pixel * 4);
  const sideways = await app.page.evaluate(async (bytes) => {
    const canvas = new OffscreenCanvas(4096, 2048);
    canvas.getContext("2d").drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0, 4096, 2048);
    return [...new Uint8Array(await (await canvas.convertToBlob({ type: "image/jpeg", quality: 0.3 })).arrayBuffer())];
  }, [...flag()]);
  const turn = Buffer.from("\xff\xd8\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0", "latin1");
  const url = (bytes) => `data:image/png;base64,${bytes.toString("base64")}`;
  await app.call("open", JSON.stringify({
    format: "blockyard",
    version: 2,
    entities: [block(1, [0, 0, -0.5], [8, 8, 1], { material: 32 }), block(2, [21, -2, -0.5], [2, 4, 1], { material: 33 })],
    materials: [{ id: 32, texture: "a", tile: 1024 * 0.5, grid: false }, { id: 33, texture: "b", tile: 2, grid: false }],
    assets: { a: url(PNG.sync.write(stripes)), b: url(Buffer.concat([turn, Buffer.from(sideways.slice(2))])) },
  }));
  const hues = [];
  for (const [x, y] of [[0.125, 0.5], [0.375, 0.5], [21, -1], [20.5, -3], [21.5, -3]]) {
    await app.call("setCamera", [x, y, 2], [x, y, 0]);
    hues.push(hue(await app.colourAt([x, y, 0])));
  }
  expect(hues).toEqual(["red", "blue", "red", "blue", "green"]);
});
