// Free-form editing with mouse and keyboard: polys, their elements, and Clip.
import { COARSE, block, expect, flag, hue, test } from "./support/app.js";
import { play, walk } from "./support/playing.js";

test.use(COARSE);

const YARD = block(80, [0, -0.25, 0], [60, 0.5, 60]);
const elements = async (app) => (await app.state()).selection.elements;
const inWorld = ({ translation = [0, 0, 0], poly }) => poly.vertices.map((vertex) => vertex.map((part, axis) => part + translation[axis]));

test("a block becomes a gabled house, which keeps its door and materials through a reload and a link", async ({ app }) => {
  const door = block(2, [1, -0.375, 0], [1.25, 2.25, 6], { parent: 1, cutter: true });
  await app.start([YARD, block(1, [0, 1.5, 0], [4, 3, 6], { face_materials: [0, 0, 3, 0, 0, 0] }), door], [5, 8, 11], [0, 2, 0]);
  await app.click([-1.2, 1.5, 3]);
  await app.press("Tab", "Shift+X");
  await app.move([0.4, 2.7, 3]);
  await app.click([0.05, 2.8, 3]);
  expect(await elements(app)).toEqual({ kind: "edge", count: 4 });
  await app.click([0.03, 3, -2]);
  await app.dragArrow("Move Y", [0, 3, 0], [0, 1.55, 0]);

  const house = await app.entity(1);
  expect(inWorld(house).filter(([, y]) => y > 3).toSorted()).toEqual([[0, 4.5, -3], [0, 4.5, 3]]);
  expect([Object.values(house.face_materials), await app.entity(2)]).toEqual([[3, 3], door]);
  await app.press("Control+z", "Control+y");
  expect([await elements(app), (await app.state()).undo]).toEqual([{ kind: "edge", count: 1 }, ["Edit Mesh", "Loop Cut", "Move"]]);

  const [entities, link] = [await app.entities(), await app.call("shareLink")];
  await app.reload();
  expect(await app.entities()).toEqual(entities);
  const shared = await (await (await app.newTab()).visit(link)).entity(1);
  expect([shared.poly.vertices, shared.poly.faces, shared.face_materials]).toEqual([house.poly.vertices, house.poly.faces, house.face_materials]);
});

test("a corner is clipped off several solids at once in a plan", { tag: "@both" }, async ({ app }) => {
  await app.start([block(1, [0, 0.5, 0], [6, 1, 6]), block(2, [0, 1.5, 0], [6, 1, 6]), block(3, [1, 2.5, 1], [4, 1, 4])]);
  await app.move("Viewport");
  await app.press("7", "Control+a", "x");
  await app.click([0.04, 0, 4.05]);
  await app.click([3.95, 0, 0.04]);
  const [red, green] = await app.colourAt([2.8, 0, 2.8]);
  expect(red - green, "what would go is red").toBeGreaterThan(40);
  await app.press("Tab", "Tab", "Tab", "Enter");
  for (const solid of await app.entities()) {
    expect([solid.poly.faces.length, Math.max(...inWorld(solid).map(([x, , z]) => x + z))]).toEqual([7, 4]);
  }
  expect((await app.state()).undo).toEqual(["Clip"]);
});

/** A brush in Quake's units, whose top slopes down from the origin. */
function brush(x, y) {
  const [a, b] = x * y > 0 ? [[64 * x, 0], [0, 64 * y]] : [[0, 64 * y], [64 * x, 0]];
  const far = [64 * x, 64 * y];
  const upright = (from, to) => [[...from, 0], [...from, 64], [...to, 0]];
  const planes = [upright([0, 0], a), upright(a, far), upright(far, b), upright(b, [0, 0]), [[0, 0, 0], [...a, 0], [...b, 0]], [[0, 0, 64], [...b, 48], [...a, 48]]];
  return `{\n${planes.map((points) => `${points.map((point) => `( ${point.join(" ")} )`).join(" ")} rock 0 0 0 1 1`).join("\n")}\n}`;
}

test("a vertex that three imported brushes share is moved, and leaves no crack", async ({ app }) => {
  await app.visitEmpty();
  const map = `{\n"classname" "worldspawn"\n${[brush(1, 1), brush(-1, 1), brush(-1, -1)].join("\n")}\n}\n`;
  await app.pickFile({ name: "hill.map", mimeType: "text/plain", buffer: Buffer.from(map) });
  await expect.poll(async () => (await app.entities()).filter((it) => it.convex).length).toBe(3);
  await app.call("setCamera", [3, 7, 6], [0, 1, 0]);
  await app.click([1, 1.5, -1]);
  for (const place of [[-1, 1.5, -1], [-1, 1.5, 1]]) await app.click(place, { keys: ["Shift"] });
  await app.press("Tab");
  await app.click([0.03, 2, 0.02]);
  await app.drag([0, 2, 0], [0.52, 2, 0.24]);
  await app.press("PageUp");
  const polys = (await app.entities()).filter((it) => it.poly);
  expect(polys.map((it) => inWorld(it).filter(([, y]) => y > 1.9))).toEqual(Array.from({ length: 3 }, () => [[0.5, 2.25, 0.25]]));
  // A ray that slipped between two brushes would find nothing, as there is no floor.
  await app.press("Tab", "7");
  const seams = [0.1, 0.3, 0.5, 0.7, 0.9].flatMap((share) => [[0, -2], [-2, 0]].map(([x, z]) => [0.5 + (x - 0.5) * share, 0, 0.25 + (z - 0.25) * share]));
  const found = await app.page.evaluate((points) => points.map(blockyard.project).flatMap(({ x, y }) => [-1, 0, 1].map((by) => blockyard.pick(x + by, y + by))), seams);
  expect(found).not.toContain(null);
});

test("a tunnel is bridged between two rooms, and walked", async ({ app }) => {
  const room = (id, z) => ({ id, translation: [0, 1.75, z], room: { size: [4, 3.5, 4] } });
  await app.start([room(1, 5), room(2, -5), { id: 3, translation: [0, 0.25, 5], player_start: {} }], [14, 3, 0], [0, 1.5, 0]);
  await app.click([2, 1, 5.5]);
  await app.click([2, 1, -5.5], { keys: ["Shift"] });
  await app.press("Tab");
  await app.click("Face");
  await app.click([0.5, 1.5, 3]);
  await app.click([0.5, 1.5, -3], { keys: ["Shift"] });
  await app.menu("Mesh", "Bridge");
  expect((await app.entities()).map((it) => it.id)).toEqual([1, 3]);
  await play(app);
  const [, y] = await walk(app, ["w"], (feet) => feet[2] < -5);
  expect(y).toBeCloseTo(0.25, 1);
});

test("a face's texture is turned and shifted by its alignment", { tag: "@both" }, async ({ app }) => {
  await app.start([block(1, [1, 1, -1])], [1, 1, 4], [1, 1, 0]);
  await app.dropFile("flag.png", flag(64, 64), "Search assets");
  await app.click([0.4, 0.4, 0]);
  const [{ id }] = JSON.parse(await app.level()).materials;
  await app.call("setProperty", 1, "material", id);
  await app.move("Viewport");
  await app.press("Tab");
  await app.click("Face");
  await app.click([0.4, 0.4, 0]);
  const hues = async () => (await app.press("Escape"), [hue(await app.colourAt([0.25, 0.75, 0])), hue(await app.colourAt([0.75, 0.75, 0]))]);
  expect(await hues()).toEqual(["red", "green"]);
  await app.click([0.4, 0.4, 0]);
  
  await app.fill("Texture turn", "180");
  await app.move([2.5, 1, 0]);
  expect(await hues()).toEqual(["blue", "red"]);
});

test("a solid keeps its parameters if the page is reloaded in Edit Mesh with nothing edited", async ({ app }) => {
  await app.start([{ id: 1, translation: [0, 1.75, 0], room: { size: [6, 3.5, 4] } }]);
  const before = await app.level();
  await app.call("select", [1]);
  await app.call("run", "model.edit_mesh");
  expect((await app.entity(1)).poly).toBeDefined();
  // As after any edit, the browser asks for as long as the write is under way.
  const asked = app.page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
  await app.page.evaluate(() => location.reload());
  await asked;
  await app.idle();
  await app.reload();
  expect(await app.level()).toBe(before);
});
