import { readFile } from "node:fs/promises";

import { COARSE, block, expect, test } from "./support/app.js";

test.use(COARSE);

test("it exists at the load event, and calls made before it is ready wait", async ({ app }) => {
  await app.page.addInitScript(() => addEventListener("load", () => (window.early = blockyard.level())));
  await app.visit();
  expect(await app.page.evaluate(() => window.early)).toBe(await readFile("web/levels/arena.blockyard", "utf8"));
});

test("refusals throw their reason and change nothing", async ({ app }) => {
  await app.start([block(1, [0, 1, 0])]);
  const before = await app.level();
  for (const [reason, ...call] of [
    ["between 0 m and 0.9 m", "setProperty", 1, "block.bevel", 5],
    ["finite", "setProperty", 1, "translation", [0, Number.NaN, 0]],
    ["must be an array", "setProperty", 1, "name", {}],
    ["no entity with id 9", "select", [1, 9]],
    ["positive integer", "select", ["1"]],
    ['no action "nope"', "run", "nope"],
    ["must be a string", "run", undefined],
    ["Select something first", "run", "edit.delete"],
    ["three finite numbers", "project", [1, 2]],
    ["two different", "setCamera", [1, 1, 1], [1, 1, 1]],
    ["from a newer Blockyard", "open", '{"format": "blockyard", "version": 99}'],
    ["on() takes one of", "on", "nope", null],
  ]) {
    await expect(app.call(...call)).rejects.toThrow(reason);
  }
  expect([await app.level(), (await app.state()).undo]).toEqual([before, []]);
  expect(await app.call("project", [12, 16, 24])).toBeNull();
});

test("listeners hear of changes, can refuse a selection, and can call back in", async ({ app }) => {
  await app.start([block(1, [-2, 1, 0]), block(2, [2, 1, 0])]);
  await app.page.evaluate(() => {
    window.heard = [];
    blockyard.on("beforeselectionchange", ({ to }) => {
      window.asked = blockyard.state();
      return to.primary !== 2;
    });
    blockyard.on("selectionchange", ({ from, to }) => window.heard.push([from.ids, to.ids, blockyard.state().selection.face]));
    blockyard.on("change", ({ ids }) => window.heard.push(ids));
  });
  await app.click([-2, 1, 1]);
  await app.click([2, 1, 1]);
  await expect(app.call("select", [2])).rejects.toThrow("refused");
  await app.call("run", "edit.delete");
  expect(await app.page.evaluate(() => window.heard)).toEqual([[[], [1], "+z"], [[1], [], null], [1]]);
  expect(await app.page.evaluate(async () => (await window.asked).tool)).toBe("select");
});

test("a browser with neither back end gets a plain explanation", async ({ page }) => {
  await page.addInitScript(() => {
    delete Navigator.prototype.gpu;
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await page.goto("");
  await expect(page.getByRole("alert")).toContainText("WebGPU or WebGL2");
});

test("pick names what a click would select, and selectBetween selects what a marquee would", async ({ app }) => {
  await app.start([{ id: 1, group: {} }, block(2, [0, 1, 0], [2, 2, 2], { parent: 1 })]);
  const { x, y } = await app.locate([0, 1, 1]);
  expect([await app.call("pick", x, y), await app.call("pick", x + 200, y), await app.selected()]).toEqual([1, null, []]);
  await expect(app.call("pick", "left")).rejects.toThrow("two finite numbers");

  await app.call("selectBetween", { x, y }, { x: x + 200, y: y + 200 });
  expect(await app.selected()).toEqual([]);
  await app.call("selectBetween", { x: x + 200, y: y + 200 }, { x, y });
  expect(await app.selected()).toEqual([1]);
  await expect(app.call("selectBetween", { x }, null)).rejects.toThrow("finite x and y");
});
