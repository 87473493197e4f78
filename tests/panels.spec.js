import { COARSE, block, brightness, expect, test } from "./support/app.js";

test.use(COARSE);

const named = (id, name) => block(id, [id * 3 - 9, 1, 0], [2, 2, 2], { name });
const order = async (app) => (await app.entities()).map((entity) => entity.name).join("");

test.beforeEach(async ({ app }) => {
  await app.start([..."ABCDE"].map((name, index) => named(index + 1, name)));
});

test("a field is one entry, takes arithmetic, reverts on Escape and refuses nonsense", async ({ app }) => {
  await app.click("C");
  await app.fill("Size X", "1,5+50cm*3");
  await app.fill("Size Y", "7", "Escape");
  await app.fill("Size Z", "wide");
  expect(await app.state()).toMatchObject({ undo: ["Set Size"], selection: { ids: [3] }, message: expect.stringContaining("not a number") });
  await app.fill("Rotation Y", "180", null);
  await app.click([3, 1, 1]);
  expect(await app.entity(3)).toMatchObject({ rotation: [0, 1, 0, 0], block: { size: [3, 2, 2] } });
  expect(await app.selected()).toEqual([4]);

  const grip = await app.locate("Drag Bevel");
  await app.drag(grip, { x: grip.x + 150, y: grip.y });
  expect([(await app.entity(4)).block.bevel, (await app.state()).undo.length]).toEqual([0.9, 3]);
  await app.click("Step 1: Set Size");
  expect((await app.state()).redo).toEqual(["Set Bevel", "Set Rotation"]);

  const scrubbed = await app.locate("Drag Size X");
  await app.pull(scrubbed, { x: scrubbed.x + 50, y: scrubbed.y });
  await app.press("Escape");
  await app.release();
  expect([(await app.entity(4)).block.size, await app.selected()]).toEqual([[2, 2, 2], [4]]);
});

test("features reopen their operation, and the size row focuses the size", async ({ app }) => {
  await app.page.setViewportSize({ width: 1100, height: 800 });
  await app.call("setProperty", 3, "block.bevel", 0.2);
  await app.click("C");
  await app.click("Bevel feature");
  expect((await app.widget("Size X")).enabled).toBe(false);
  await app.fill("Amount", "0.4", null);
  await app.click("Cancel");
  await app.click("Size feature");
  await app.page.keyboard.type("5");
  await app.press("Tab", "6", "Enter");
  expect((await app.entity(3)).block).toMatchObject({ size: [5, 6, 2], bevel: 0.2 });

  await app.click("Bevel feature");
  await app.fill("Amount", "0.5", "Escape");
  expect([(await app.state()).gesture, (await app.entity(3)).block.bevel]).toEqual(["Bevel", 0.2]);
  await app.fill("Amount", "0.3", null);
  await app.click("Apply");
  expect([(await app.state()).undo.at(-1), (await app.entity(3)).block.bevel]).toEqual(["Bevel", 0.3]);
  await app.page.setViewportSize({ width: 1100, height: 1200 });
  await expect.poll(app.labels).toEqual(expect.arrayContaining(["Auto", "Object", "Face", "Box, 5 × 6 × 2 m", "Saved"]));
  expect((await app.labels()).filter((label) => /^(Edge|Vertex|Undo|Redo)$/.test(label))).toEqual([]);
  await app.click("Object");
  await app.click([0.5, 1.5, 1]);
  expect((await app.state()).selection).toMatchObject({ ids: [3], face: null });
});

test("shortcuts stay out of text fields and out of the browser", async ({ app }) => {
  await app.page.evaluate(() => {
    window.unstopped = [];
    addEventListener("keydown", (event) => event.ctrlKey && event.key.length === 1 && !event.defaultPrevented && window.unstopped.push(event.key), true);
  });
  await app.click("C");
  await app.click("Name");
  await app.press("Delete", "b", "2", "h", "Control+d", "Enter");
  expect([await order(app), (await app.state()).tool]).toEqual(["ABb2hDE", "select"]);
  await app.fill("Name", "x", "Control+z");
  expect(await app.state()).toMatchObject({ gesture: "Rename", undo: ["Rename"] });
  await app.press("Escape");
  await app.press("Control+d", "Control+g", "Control+z", "Control+y", "Control+a");
  expect((await app.state()).undo).toEqual(["Rename", "Duplicate", "Group"]);
  expect(await app.page.evaluate(() => window.unstopped)).toEqual([]);
});

test("several entities share the inspector", async ({ app }) => {
  await app.click("A");
  await app.click("C", { keys: ["Shift"] });
  await app.fill("Position Y", "4");
  await app.fill("Primary's name", "Z");
  await app.page.mouse.wheel(0, 600);
  await expect.poll(app.labels).toContain("Collides");
  await app.page.waitForTimeout(500);
  await app.click("Collides");
  const changed = (await app.entities()).filter((entity) => entity.translation[1] === 4 && entity.collides === false);
  expect(changed.map((entity) => entity.name)).toEqual(["A", "B", "Z"]);
});

test("outliner rows reorder as a block, reparent, rename, hide and are searched", async ({ app }) => {
  await app.click("E");
  await app.click("C", { keys: ["Control"] });
  const { x, y, width } = await app.widget("A");
  await app.drag("C", { x: x + width / 2, y: y + 2 });
  expect(await order(app)).toBe("CEABD");
  await app.drag("B", "D");
  expect(await app.entity(2)).toMatchObject({ parent: 4, translation: [-6, 0, 0] });
  await app.press("ArrowUp", "F2", "Q", "Enter");
  await app.click("A", { clickCount: 2 });
  await app.press("R", "Enter");
  expect(await order(app)).toBe("CERQB");
  await app.click("Hide E");
  expect((await app.state()).undo).toEqual(["Reorder", "Reparent", "Rename", "Rename", "Hide"]);
  await app.fill("Search", "b");
  const rows = (await app.call("widgets")).filter((widget) => widget.role === "treeItem");
  expect(rows.map((row) => row.label)).toEqual(["B"]);

  await app.click("Lock B");
  expect((await app.entity(2)).locked).toBe(true);
});

test("the palette runs any action, and a rebound key is remembered", async ({ app }) => {
  await app.press("Control+k", ..."select all", "Enter");
  expect(await app.selected()).toEqual([1, 2, 3, 4, 5]);
  await app.menu("Help", "Shortcuts…");
  await app.fill("Filter", "export", null);
  expect(await app.labels()).toContain("Keys for Level as GLB");
  await app.press("Control+a");
  await app.page.keyboard.type("create block");
  await app.click("Keys for Create Block");
  await app.press("Control+d");
  expect((await app.state()).message).toContain("already runs Duplicate");
  await app.click("Keys for Create Block");
  await app.press("n");
  await app.reload();
  await app.press("n");
  expect((await app.state()).undo).toEqual(["Create Block"]);
});

test("a button takes a click however long it is held", async ({ app }) => {
  await app.click("Ruler", { delay: 1500 });
  expect((await app.state()).tool).toBe("ruler");
});

test("menus work from the keyboard", async ({ app }) => {
  await app.press("Tab", "Tab", "Tab", "Enter");
  for (let row = 0; row < 4; row++) await app.press("ArrowDown");
  await app.press("Enter");
  expect((await app.state()).undo).toEqual(["Create Block"]);
  await app.press("b");
  expect((await app.state()).tool).toBe("draw");
});

test("panels close, dock, resize and maximize, are remembered, and make no entries", async ({ app }) => {
  const width = async () => (await app.widget("Viewport")).width;
  const [first, viewport] = [await width(), await app.widget("Viewport")];
  const splitter = { x: viewport.x - 0.5, y: viewport.y + 200 };
  await app.drag(splitter, { ...splitter, x: splitter.x + 40 });
  expect(await width()).toBeLessThan(first - 30);
  const inspector = await app.widget("Inspector");
  await app.drag("History", { x: inspector.x + 160, y: inspector.y + 14 });
  await app.menu("View", "Panels", "Outliner");
  await app.menu("View", "Light Theme");
  const arranged = await width();
  await app.reload();
  expect([await width(), (await app.widget("History")).y]).toEqual([arranged, inspector.y]);
  expect(await app.labels()).not.toContain("Search");
  expect(brightness(await app.colourAt({ x: 700, y: 55 }))).toBeGreaterThan(200);
  await app.click("Maximize Viewport");
  expect(await width()).toBe(1100);
  await app.menu("View", "Panels", "Reset Layout");
  expect([await width(), (await app.state()).undo]).toEqual([first, []]);
});

test("the outliner scrolls to a primary that is deep in a folded group", async ({ app }) => {
  await app.open([...Array.from({ length: 20 }, (_, n) => named(n + 1, "Loose")), { id: 50, group: {} }, ...Array.from({ length: 9 }, (_, n) => ({ id: 51 + n, parent: 50 }))]);
  await app.call("select", [59]);
  await app.move("Snap");
  expect((await app.widget("Entity 59", "treeItem")).y).toBeLessThan((await app.widget("History")).y);
});
