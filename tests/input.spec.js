// What the browser adds to the pointer and the keys. The panels and gestures themselves are tested natively.
import { COARSE, block, brightness, expect, test } from "./support/app.js";

test.use(COARSE);

const THREE = [block(1, [-4, 1, 0]), block(2, [0, 1, 0]), block(3, [4, 1, 0])];
const [LEFT, MIDDLE, RIGHT] = [-4.5, -0.5, 3.5].map((x) => [x, 0.5, 1]);

test.beforeEach(async ({ app }) => {
  await app.start(THREE, [4, 8, 14]);
});

test("shortcuts stay out of the browser", async ({ app }) => {
  await app.page.evaluate(() => {
    window.unstopped = [];
    addEventListener("keydown", (event) => event.ctrlKey && event.key.length === 1 && !event.defaultPrevented && window.unstopped.push(event.key), true);
  });
  await app.call("select", [2]);
  await app.fill("Name", "x", "Control+d");
  await app.press("Enter", "Control+d", "Control+g", "Control+z", "Control+y", "Control+a");
  expect([(await app.state()).undo, await app.page.evaluate(() => window.unstopped)]).toEqual([["Rename", "Duplicate", "Group"], []]);
});

test("a rebound key, the layout and the theme are remembered", async ({ app }) => {
  await app.call("run", "help.shortcuts");
  await app.fill("Filter", "create block", null);
  await app.click("Keys for Create Block");
  await app.press("Shift+J", "Escape", "Escape");
  for (const action of ["layout.outliner", "layout.assets", "layout.history", "view.light_theme"]) await app.call("run", action);
  const viewport = await app.widget("Viewport");
  await app.reload();
  await app.press("Shift+J");
  expect([(await app.state()).undo, await app.widget("Viewport"), viewport.x]).toEqual([["Create Block"], viewport, 0]);
  expect(brightness(await app.colourAt({ x: 700, y: 55 }))).toBeGreaterThan(200);
});

test("a drag is taken back when the window loses the focus or is hidden", async ({ app }) => {
  await app.call("select", [2]);
  for (const interrupt of [() => app.page.evaluate(() => dispatchEvent(new Event("blur"))), () => app.hide()]) {
    await app.pull(MIDDLE, [5, 0, 3]);
    expect((await app.state()).gesture).toBe("Move");
    await interrupt();
    await app.release();
    expect([await app.entities(), (await app.state()).undo]).toEqual([THREE, []]);
  }
});

test("a double-click opens a group and dims the rest, a right click opens the menu, and Ctrl with the wheel zooms", async ({ app }) => {
  await app.call("select", [1, 2]);
  await app.press("Control+g", "Escape");
  const outside = brightness(await app.colourAt(RIGHT));
  await app.click(LEFT, { clickCount: 2 });
  expect(await app.selected()).toEqual([1]);
  expect(Math.abs(brightness(await app.colourAt(RIGHT)) - outside)).toBeGreaterThan(15);
  await app.click(MIDDLE, { button: "right" });
  await app.click("Delete");
  expect(await app.entity(2)).toBeUndefined();

  const before = await app.locate(RIGHT);
  await app.move(LEFT);
  await app.holding(["Control"], () => app.page.mouse.wheel(0, 20));
  expect(await app.locate(RIGHT)).not.toEqual(before);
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

test("shortcuts and typed sums work on Cyrillic and German layouts", async ({ app }) => {
  const type = (...strokes) =>
    app.page.evaluate((all) => {
      const send = (type, init) => document.activeElement.dispatchEvent(new KeyboardEvent(type, { ...init, bubbles: true, cancelable: true }));
      return all.map((init) => [send("keydown", init), send("keyup", init)][0]);
    }, strokes);
  await app.call("select", [2]);
  await app.press("e", "3", "Shift+Digit8", ".", "5", "Enter");
  expect((await app.entity(2)).block.size[0]).toBe(3.5);
  const reachedBrowser = await type({ key: "в", code: "KeyD", ctrlKey: true }, { key: "п", code: "KeyG", ctrlKey: true });
  await type({ key: "/", code: "Digit7", shiftKey: true }, { key: "]", code: "Digit9", ctrlKey: true, altKey: true });
  expect([reachedBrowser, (await app.state()).undo]).toEqual([[false, false], ["Extrude", "Duplicate", "Group"]]);
  expect([await app.labels(), (await app.state()).message]).toEqual([expect.arrayContaining(["Leave Isolate"]), "Grid 0.5 m"]);
});
