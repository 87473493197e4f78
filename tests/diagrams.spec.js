import { COARSE, block, expect, test } from "./support/app.js";
import { walk } from "./support/playing.js";

test.use(COARSE);

const YARD = [
  block(1, [0, -0.25, 0], [16, 0.5, 24], { name: "Ground" }),
  block(2, [0, 2, 0], [16, 4, 0.5], { name: "Wall" }),
  block(3, [0, -0.75, 0], [1.5, 2.5, 0.5], { name: "Door", parent: 2, cutter: true }),
  { id: 4, name: "Key", translation: [0, 1, -3], pickup: {} },
  { id: 5, translation: [0, 0, 4], player_start: {} },
];
const state = (id, name, parent, at) => ({ id, name, parent, state: { at } });
const ALARM = [
  { id: 1, name: "Alarm", machine: {} },
  state(2, "Armed", 1, [0, 0]),
  state(3, "Quiet", 2, [20, 50]),
  state(4, "Ringing", 1, [360, 0]),
  { id: 5, parent: 1, transition: { from: 2, to: 4, bends: [[280, 120]] } },
];

test("a recorded run passes, and fails at its row once the doorway is narrowed", async ({ app }) => {
  await app.start(YARD, [6, 8, 12], [0, 0, 0]);
  await app.click((await app.call("widgets")).find((it) => it.label === "Play"));
  await app.click("Record");
  await app.page.waitForFunction(() => Boolean(document.pointerLockElement));
  await walk(app, ["w"], "([x, y, z]) => z < -3");
  await app.call("run", "play.stop");
  await expect.poll(() => app.labels()).toContainEqual(expect.stringMatching(/^Run passes, in /));

  await app.call("select", [3]);
  await app.fill("Size X", "0.5");
  await app.call("run", "layout.problems");
  await expect.poll(() => app.labels()).toContainEqual(expect.stringContaining('Run fails at row 1, "walk to Key": there is no way'));
});

test("states are dragged once each, and undo and a reload are exact", async ({ app }) => {
  await app.start(ALARM);
  await app.call("run", "layout.logic");
  const [before, head] = [await app.level(), async (name) => (({ x, y }) => ({ x: x + 60, y: y + 14 }))(await app.widget(name, "node"))];
  const edge = async () => (({ x, y, height }) => app.coloursAt({ x, y: y + height / 2 }, 4))(await app.widget("Ringing", "node"));
  const contrast = (colours) => colours.reduce((sum, [red, green, blue]) => sum + 0.3 * red + 0.6 * green + 0.1 * blue, 0) / colours.length;
  const plain = contrast(await edge());
  for (const name of ["Armed", "Quiet", "Ringing"]) await app.click(await head(name), { keys: ["Shift"] });
  expect([await app.selected(), Math.abs(contrast(await edge()) - plain) > 10]).toEqual([[2, 3, 4], true]);

  const from = await head("Ringing");
  await app.drag(from, { x: from.x + 40, y: from.y + 20 });
  const places = (await app.entities()).slice(1).map((it) => it.state?.at ?? it.transition.bends[0]);
  expect(places).toEqual([[40, 20], [20, 50], [400, 20], [320, 140]]);
  const moved = await app.level();
  await app.press("Control+z");
  expect(await app.level()).toBe(before);
  await app.press("Control+Shift+z");
  await app.reload();
  expect(await app.level()).toBe(moved);
});
