import { COARSE, block, brightness, expect, hue, test } from "./support/app.js";

test.use({ ...COARSE, viewport: { width: 1100, height: 860 } });

const FLOOR = block(1, [0, -0.5, 0], [60, 1, 60], { material: 1 });
const goDark = async (app) => {
  await app.call("setWorldProperty", "sun.strength", 0);
  await app.call("setWorldProperty", "sky.strength", 0.02);
};

test.beforeEach(({ app }) => app.visitEmpty());

test("@both World Settings changes the light and the air, one entry at a time", async ({ app }) => {
  await app.open([FLOOR]);
  const spot = [0.5, 0, 0.5];
  const day = brightness(await app.colourAt(spot));
  await app.click("World Settings");
  await app.fill("Exposure", "-3");
  expect(brightness(await app.colourAt(spot))).toBeLessThan(day - 60);
  await app.fill("Sunlight", "#0f0");
  expect(hue(await app.colourAt(spot))).toBe("green");
  await app.fill("Horizon", "#f00");
  await app.fill("Fog", "1");
  expect(hue(await app.colourAt(spot))).toBe("red");
  await app.press("Delete");
  expect(await app.state()).toMatchObject({ undo: ["Set Exposure", "Set Sunlight", "Set Horizon", "Set Fog"], message: expect.stringContaining("cannot be deleted") });
  const file = await app.level();
  await app.reload();
  expect(await app.level()).toBe(file);
});

test("@both each of 100 point and spot lights in view lights its own patch", async ({ app }) => {
  const places = Array.from({ length: 100 }, (_, n) => [(n % 10) * 4 - 17.5, Math.floor(n / 10) * 4 - 17.5]);
  const colours = ["#ff2020", "#20ff20", "#2020ff"];
  const light = ([x, z], n) => ({
    id: n + 2,
    translation: [x, 1.2, z],
    rotation: [-1, 0, 0, 1],
    light: { kind: n % 2 ? "spot" : "point", colour: colours[n % 3], intensity: 6, range: 2.2, angle: 120 },
  });
  await app.open([FLOOR, ...places.map(light)], [0, 36, 1]);
  await goDark(app);
  // However slow the machine, the player has hardly begun to fall.
  await app.call("setWorldProperty", "player.gravity", 1);
  await app.press("Shift+P", "Escape");
  const { data, width } = await app.screenshot();
  const onScreen = await app.page.evaluate((all) => all.map(([x, z]) => [0, 2].map((aside) => blockyard.project([x + aside, 0, z + aside]))), places);
  const colourOf = ({ x, y }) => Array.from(data.subarray((Math.floor((y * width) / 1100) * width + Math.floor((x * width) / 1100)) * 4).subarray(0, 3));
  const card = await app.widget("Click to go on, or press Escape to stop.", "label");
  const isClear = ({ x, y }) => Math.abs(x - card.x - card.width / 2) > card.width / 2 + 30 || Math.abs(y - card.y + 6) > 55;
  const seen = onScreen.map(([under, between], n) => ({ n, under, between })).filter(({ under, between }) => isClear(under) && isClear(between));
  expect(seen.length).toBeGreaterThanOrEqual(64);
  for (const { n, under, between } of seen) {
    expect([hue(colourOf(under)), brightness(colourOf(under)) > brightness(colourOf(between)) + 30], `light ${n}`).toEqual([["red", "green", "blue"][n % 3], true]);
  }
});

test("@both a probe reflects what is behind the camera, when its policy says", async ({ app }) => {
  const wall = (id, translation, size, material) => block(id, translation, size, { material });
  await app.open([wall(1, [0, 2, 0], [4, 4, 0.2], 11), wall(2, [-6, 2, 9], [12, 30, 1], 7), wall(3, [6, 2, 9], [12, 30, 1], 5)], [0, 2, 5], [0, 2, 0]);
  await app.call("setMaterialProperty", 11, "roughness", 0);
  await app.call("setWorldProperty", "sun.azimuth", 0);
  await app.call("setWorldProperty", "sky.horizon", "#c0c0c8");
  const mirrored = async () => [hue(await app.colourAt([-1.4, 2.5, 0.1])), hue(await app.colourAt([1.4, 2.5, 0.1]))];
  expect(await mirrored()).toEqual(["blue", "blue"]);
  await app.menu("Create", "Furnish", "Reflection Probe");
  expect(await mirrored()).toEqual(["green", "red"]);

  const captures = async (change) => {
    const before = (await app.state()).stats.probeCaptures;
    await change();
    return (await app.state()).stats.probeCaptures - before;
  };
  let eye = 5;
  const look = () => app.call("setCamera", [0, 2, (eye += 0.1)], [0, 2, 0]);
  const paint = (material) => () => app.call("setProperty", 2, "material", material);
  expect([await captures(look), await captures(paint(9)), await mirrored()]).toEqual([0, 1, ["blue", "red"]]);
  await app.menu("Update", "Once");
  expect([await captures(look), await captures(paint(7)), await mirrored()]).toEqual([0, 0, ["blue", "red"]]);
  await app.menu("Update", "Every frame");
  expect([await captures(look), await mirrored()]).toEqual([1, ["green", "red"]]);
});

test("components are added, edited and removed in the inspector", async ({ app }) => {
  await app.open([FLOOR, { id: 2, name: "Thing", translation: [0, 1, 0] }]);
  await goDark(app);
  const dark = brightness(await app.colourAt([1.5, 0, 1.5]));
  await app.menu("Thing", "Add Component", "Light");
  expect(brightness(await app.colourAt([1.5, 0, 1.5]))).toBeGreaterThan(dark + 60);
  await app.menu("Add Component", "Properties");
  await app.fill("New key", "team");
  await app.page.keyboard.type("red");
  await app.press("Enter");
  await app.click("Remove Light");
  await app.call("setProperty", 2, "properties.health", "5");
  expect(await app.entity(2)).toEqual({ id: 2, name: "Thing", translation: [0, 1, 0], properties: { health: "5", team: "red" } });
  await app.press("Escape");
  await app.click("Properties of Thing");
  expect(await app.selected()).toEqual([2]);
});

test("colours that differ leave their field empty, and the primary's can be given to all", async ({ app }) => {
  await app.open(["#ff0000", "#00ff00"].map((colour, index) => ({ id: index + 1, light: { colour } })));
  await app.call("select", [1, 2]);
  await app.click("Colour");
  await app.press("End", ..."#00ff00", "Enter");
  expect((await app.entities()).map((entity) => entity.light.colour)).toEqual(["#00ff00", "#00ff00"]);
});

test("deleting the startup camera asks first, and a Mannequin is posed by a joint", async ({ app }) => {
  await app.open([FLOOR, { id: 2, name: "Lookout", translation: [0, 3, -4], camera: {} }], [2, 2, 3], [0, 0, 0]);
  await app.menu("World Settings", "Startup camera");
  await app.click(await app.widget("Lookout", "button"));
  const before = await app.level();
  await app.click(await app.widget("Lookout", "treeItem"));
  await app.press("Delete");
  expect((await app.labels()).join()).toContain("Lookout is the startup camera");
  await app.click("Cancel");
  expect(await app.level()).toBe(before);
  await app.press("Delete");
  await app.click("Delete");
  expect(await app.level()).not.toContain("camera");
  await app.press("Control+z");
  expect(await app.level()).toBe(before);

  await app.menu("Create", "Furnish", "Mannequin", "Joint of Left upper arm");
  const ring = await app.locate("Rotate Z");
  await app.drag(ring, { x: ring.x + 70, y: ring.y + 70 });
  const arm = await app.entity((await app.selected())[0]);
  expect([arm.name, Math.abs(arm.rotation[2]) > 0.1, (await app.state()).undo.at(-1)]).toEqual(["Left upper arm", true, "Rotate"]);
});
