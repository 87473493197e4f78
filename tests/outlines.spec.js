// Shapes from points, and arrays. Each job is counted in key presses, drags and clicks, and then walked.
import { COARSE, block, expect, test } from "./support/app.js";
import { counting } from "./support/hands.js";
import { play, walk } from "./support/playing.js";

test.use(COARSE);

const YARD = block(80, [0, -0.25, 0], [60, 0.5, 60]);
const start = (translation) => ({ id: 90, translation, player_start: {} });

/** Where the player is after pushing on for a while. */
async function pushOn(app) {
  await app.holding(["w"], () => app.page.waitForTimeout(1000));
  return (await app.state()).player.position;
}

test("an L-shaped building with a door and a hip roof takes 12 gestures", async ({ app }) => {
  await app.start([YARD, start([1.5, 0, 9])], [7, 14, 16], [3, 0, 3]);
  const hands = counting(app);
  await app.move("Viewport");
  await hands.press("o");
  for (const [x, z] of [[0, 0], [6, 0], [6, 3], [3, 3], [3, 6], [0, 6], [0, 0], [0, 0]]) await hands.click([x + 0.04, 0, z - 0.05]);
  await hands.click("Add Roof");
  await app.move([1.5, 1, 6]);
  await hands.press("d");
  await hands.click([1.5, 1, 6]);
  expect(hands.gestures).toBe(12);
  expect((await app.entities()).slice(2)).toMatchObject([{ plan: { height: 3.5, wall: 0.25 } }, { roof: { kind: "hip" } }, { name: "Door" }]);

  await play(app);
  await walk(app, ["w"], (feet) => feet[2] < 0.62);
  const [, y, z] = await pushOn(app);
  expect([y > 0.2, z > 0.5]).toEqual([true, true]);
});

test("a curved ramp takes 9 gestures", async ({ app }) => {
  await app.start([YARD, start([0.4, 0, 10])], [6, 20, 20], [1, 0, 1]);
  const hands = counting(app);
  await app.move("Viewport");
  await hands.press("Shift+N");
  for (const [x, z] of [[0, 8], [2, 0], [0, -8]]) await hands.click([x - 0.05, 0, z + 0.04]);
  await hands.press("Enter");
  await hands.fill("Rounding", "30");
  await hands.fill("Rise", "2");
  expect(hands.gestures).toBe(9);

  await play(app);
  const [, y] = await walk(app, ["w"], (feet) => feet[2] < -5);
  expect(y).toBeGreaterThan(1.7);
});

test("a catwalk with both railings takes 5 gestures", async ({ app }) => {
  await app.start([block(1, [0, 1.5, 7], [4, 3, 4]), block(2, [0, 1.5, -15], [4, 3, 20]), start([0, 3, 7])], [14, 16, 6], [0, 3, 0]);
  const hands = counting(app);
  await app.move("Viewport");
  await hands.press("Shift+N");
  for (const z of [5.5, -5.5]) await hands.click([0.04, 3, z]);
  await hands.press("Enter");
  await hands.click("Add Railing");
  expect(hands.gestures).toBe(5);
  expect((await app.entities()).filter((it) => it.sweep?.profile === "railing")).toHaveLength(2);

  await play(app);
  await walk(app, ["w"], (feet) => feet[2] < 4.5);
  await app.holding(["d"], () => app.page.waitForTimeout(1000));
  const [x, y] = await walk(app, ["w"], (feet) => feet[2] < -4);
  expect([x > 0.4 && x < 1, y > 2.9], "it has leant on the railing").toEqual([true, true]);
});

test("ten pillars take 6 gestures", async ({ app }) => {
  await app.start([YARD, start([18.5, 0, 4])], [3, 9, 10], [3, 0, 0]);
  const hands = counting(app);
  await app.move("Viewport");
  await hands.press("c");
  await hands.drag([0, 0, 0], [1, 0, 1]);
  await hands.click([1, 0, 1]);
  await hands.press("Shift+A");
  await hands.press("1", "0");
  await hands.click([2.5, 0, 0.55]);
  expect(hands.gestures).toBe(6);
  expect(JSON.parse(await app.level()).prefabs.at(-1).array).toEqual({ count: 10, step: [2, 0, 0] });

  await app.fill("Count", "11");
  expect((await app.state()).undo.slice(-2)).toEqual(["Array", "Edit Array"]);
  await play(app);
  await walk(app, ["w"], (feet) => feet[2] < 1.4);
  expect((await pushOn(app))[2], "the tenth is in the way").toBeGreaterThan(1.2);
});
