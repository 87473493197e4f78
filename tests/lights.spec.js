import { block, brightness, expect, levelText, test } from "./support/app.js";

const FLOOR = block(1, [0, -0.25, 0], [24, 0.5, 12]);
const WALL = block(2, [0, 1.5, 0], [0.1, 3, 12]);
const lamp = (id, translation, more = {}) => ({ id, translation, light: { intensity: 20, range: 10, ...more } });

async function openAtNight(app, entities, eye = [0, 9, 7]) {
  await app.call("open", JSON.stringify({ ...JSON.parse(levelText(entities)), world: { sun: { strength: 0 }, sky: { strength: 0.02 } } }));
  await app.call("setCamera", eye, [0, 0, 0]);
}

const shade = async (app, place) => brightness(await app.colourAt(place));
const [DARK, LIT] = [45, 90];

test.use({ viewport: { width: 1000, height: 600 } });

test("@both a lamp does not shine through a thin wall of any kind, even from on its surface", async ({ app }) => {
  await app.visitEmpty("");
  const bevelled = { ...WALL, block: { ...WALL.block, bevel: 0.01 } };
  const towardWall = { rotation: [0, -Math.SQRT1_2, 0, Math.SQRT1_2] };
  const cases = [
    [WALL, lamp(3, [-2, 1.5, 0])],
    [bevelled, lamp(3, [-2, 1.5, 0])],
    [WALL, lamp(3, [-0.05, 1.5, 0])],
    [bevelled, lamp(3, [-0.05, 1.5, 0])],
    [WALL, { ...lamp(3, [-3, 1, 0], { kind: "spot", angle: 120 }), ...towardWall }],
  ];
  for (const [wall, light] of cases) {
    await openAtNight(app, [FLOOR, wall, light]);
    expect(await shade(app, [-1.5, 0, 1.5]), JSON.stringify([wall, light])).toBeGreaterThan(LIT);
    for (const x of [0.5, 1.5]) expect(await shade(app, [x, 0, 1.5]), JSON.stringify([wall, light])).toBeLessThan(DARK);
  }
});

test("@both a lamp shines out of its own lantern, and its shadow follows the wall and nothing else", async ({ app }) => {
  await app.visitEmpty("");
  await openAtNight(app, [FLOOR, WALL, { ...lamp(3, [-2, 1.5, 0]), block: { size: [0.4, 0.4, 0.4] } }, block(4, [40, 1, 0])]);
  expect(await shade(app, [-1.5, 0, 1.5])).toBeGreaterThan(LIT);
  const { lampShadows } = (await app.state()).stats;
  await app.call("select", [1, 2, 3]);
  await app.call("select", []);
  await app.call("setProperty", 4, "translation.x", 41);
  await app.call("setCamera", [1, 9, 7], [0, 0, 0]);
  expect((await app.state()).stats.lampShadows).toBe(lampShadows);
  await app.call("setProperty", 2, "translation.x", 30);
  expect(await shade(app, [0.5, 0, 1.5])).toBeGreaterThan(LIT);
  await app.call("run", "edit.undo");
  expect(await shade(app, [0.5, 0, 1.5])).toBeLessThan(DARK);
});

test("@both each of 600 lamps in view lights its own place, and has its shadow", async ({ app }) => {
  const places = Array.from({ length: 600 }, (_, index) => [(index % 30) * 4 - 58, 1, Math.floor(index / 30) * 4 - 38]);
  const lamps = places.map((place, index) => lamp(index + 10, place, { intensity: 4, range: 1.9 }));
  await app.visitEmpty("");
  await openAtNight(app, [block(1, [0, -0.25, 0], [130, 0.5, 90]), ...lamps], [0, 190, 1]);
  expect((await app.state()).stats.lampShadows).toBeGreaterThanOrEqual(600);
  const [{ data, width }, points] = [await app.screenshot(), await app.page.evaluate((all) => all.map(([x, , z]) => blockyard.project([x, 0, z])), places)];
  const dark = points.filter(({ x, y }) => data[4 * (Math.round(y) * width + Math.round(x))] < LIT);
  expect(dark).toEqual([]);
});
