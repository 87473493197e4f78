// Checks at sizes that are too slow for every run of the tests.
import { writeFile } from "node:fs/promises";

import { COARSE, block, expect, test } from "../support/app.js";
import { hills } from "../support/models.js";

test.use(COARSE);

test("a million triangles import with progress, can be cancelled, and are not written again", async ({ app }, { outputDir }) => {
  const path = `${outputDir}-hills.glb`;
  await writeFile(path, hills(708));
  await app.start([block(1, [0, 1, 0])], [0, 25, 25], [0, 0, 0]);
  const cancelButton = async () => {
    const found = await app.page.waitForFunction(() => {
      const widgets = blockyard.widgets();
      return widgets.some((it) => it.role === "progressIndicator") && widgets.find((it) => it.label === "Cancel" && it.enabled);
    });
    return found.jsonValue();
  };
  const begin = async () => {
    const chooser = app.page.waitForEvent("filechooser");
    await app.menu("File", "Import…");
    await (await chooser).setFiles(path);
    return cancelButton();
  };
  const slowed = await app.page.context().newCDPSession(app.page);
  await slowed.send("Emulation.setCPUThrottlingRate", { rate: 6 });
  const cancel = await begin();
  await app.page.mouse.click(cancel.x + 9, cancel.y + 9);
  await slowed.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  expect(await app.state()).toMatchObject({ undo: [], message: "Cancelled" });

  await begin();
  expect(await app.state()).toMatchObject({ undo: ["Import"], saved: true });
  await app.call("setCamera", [0, 25, 25], [0, 50, 50]);
  await app.page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    window.written = 0;
    IDBObjectStore.prototype.put = function (value, key) {
      window.written += value.length;
      return put.call(this, value, key);
    };
  });
  await app.call("select", [1]);
  await app.press("PageUp");
  expect(await app.page.evaluate(() => Math.ceil(window.written / 2000))).toBe(1);

  await slowed.send("Emulation.setCPUThrottlingRate", { rate: 6 });
  await app.page.evaluate(() => void blockyard.run("export.obj"));
  const stop = await cancelButton();
  await app.page.mouse.click(stop.x + 9, stop.y + 9);
  expect((await app.state()).message).toBe("Cancelled");
});

test("with 100,000 blocks the outliner lays out only what shows, and everything can be deleted and restored", async ({ app }) => {
  await app.visitEmpty();
  await app.page.evaluate(() => {
    const entities = Array.from({ length: 100_000 }, (_, n) => ({ translation: [(n % 316) * 3, 1, Math.floor(n / 316) * 3], block: { size: [2, 2, 2] } }));
    blockyard.open(JSON.stringify({ format: "blockyard", version: 1, entities }));
    blockyard.setCamera([-500, 5, -500], [-600, 0, -600]);
  });
  const rows = async () => (await app.call("widgets")).filter((widget) => widget.role === "treeItem").map((row) => row.label);
  await app.call("select", [99_999]);
  expect(await rows()).toContain("Block 99999");
  expect((await rows()).length).toBeLessThan(30);
  await app.fill("Search", "block 7654");
  expect(await rows()).toHaveLength(11);
  await app.press("Control+a");
  expect(await app.labels()).toContain("100,000 selected · 100,000 solids");
  await app.press("Delete");
  expect(await app.labels()).toContain("0 solids");
  await app.press("Control+z");
  await app.reload();
  expect(await app.labels()).toContain("100,000 solids");
});
