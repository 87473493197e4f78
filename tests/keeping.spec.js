// That Saved is true, and the ways that a library outlasts its browser.
import { COARSE, block, expect, levelText, test } from "./support/app.js";

test.use(COARSE);

const CUBE = block(1, [0, 1, 0]);
const names = async (app) => (await app.dump()).levels.map(([, header]) => JSON.parse(header).name).toSorted();

test("what is typed and not entered is not shown as Saved, and outlasts a hidden tab and a reload", async ({ app }) => {
  await app.start([CUBE]);
  await app.page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...values) {
      (window.durabilities ??= new Set()).add(this.transaction.durability);
      return put.apply(this, values);
    };
  });
  await app.fill("Level name", "Typed", null);
  expect([(await app.state()).saved, (await app.labels()).includes("Saved")]).toEqual([false, false]);
  await app.hide();
  expect([await names(app), await app.page.evaluate(() => [...window.durabilities])]).toEqual([["Typed"], ["strict"]]);

  await app.call("select", [1]);
  await app.fill("Size X", "25", null);
  expect([(await app.state()).saved, (await app.labels()).includes("Saved")]).toEqual([false, false]);
  const questions = [];
  app.page.on("dialog", (dialog) => (questions.push(dialog.type()), dialog.dismiss()));
  await app.page.evaluate(() => location.reload());
  await expect.poll(() => questions).toEqual(["beforeunload"]);
  await app.idle();
  await app.reload();
  expect((await app.entity(1)).block.size).toEqual([25, 2, 2]);
});

test("a Take Over keeps what the other tab was typing, is offered beside a note, and is not needed once that tab has closed", async ({ app }) => {
  await app.start([CUBE]);
  await app.dropFile("a.obj", "mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3", "Viewport");
  await app.call("select", [1]);
  await app.fill("Size X", "25", null);
  const other = await (await app.newTab()).visit();
  await other.call("run", "file.take_over");
  await expect.poll(async () => (await other.entity(1)).block.size).toEqual([25, 2, 2]);
  expect(await app.labels()).toEqual(expect.arrayContaining(["Take Over", "Details"]));

  await other.reload();
  await expect.poll(async () => [(await app.state()).readOnly, (await other.state()).readOnly]).toEqual([true, false]);
  await other.page.close();
  await expect.poll(async () => (await app.state()).readOnly).toBe(false);
  expect([await app.labels(), await names(app)]).toEqual([expect.not.arrayContaining(["Take Over"]), ["Test"]]);
});

test("copies get names of their own, and a double-click in a dialog acts once", async ({ app }) => {
  await app.start([CUBE]);
  await app.call("run", "file.edit_copy");
  await app.call("run", "file.snapshots");
  await app.doubleClick("Take Snapshot");
  expect((await app.labels()).filter((label) => label === "Restore Snapshot")).toHaveLength(1);
  await app.press("Escape");
  await app.call("run", "file.recent");
  await app.doubleClick("Duplicate Test");
  expect(await names(app)).toEqual(["Test", "Test copy", "Test copy 2"]);
  await app.doubleClick(`Delete ${(await app.listed())[1]}`);
  expect((await app.dump()).trash).toHaveLength(1);
});

test("one file backs up the library, and restoring it adds what is missing and replaces nothing", async ({ app, browser }) => {
  await app.start([CUBE]);
  await app.call("select", [1]);
  for (const action of ["prefab.make", "prefab.keep", "file.edit_copy", "file.recent"]) await app.call("run", action);
  await app.click("Delete Test");
  expect((await app.labels()).join()).toContain("This browser may erase your levels");
  const { name, text } = await app.download(() => app.click("Back Up All"));
  const stored = await app.dump();
  await app.press("Escape");

  await app.call("setProperty", 2, "name", "Later");
  for (const [file, report] of [
    [text.slice(0, -30), "cut short"],
    [text.replace('"version":1', '"version":2'), "newer Blockyard"],
    [`\uFEFF${text.replaceAll("\n", "\r\n")}`, "Restored 1 level. 1 level was already here."],
    [text, "Restored 0 levels. 2 levels were already here."],
  ]) {
    await app.dropFile(name, file, "Viewport");
    expect((await app.state()).message).toContain(report);
  }
  expect([await names(app), (await app.entity(2)).name]).toEqual([["Test", "Test copy", "Test copy (from backup)"], "Later"]);

  const profile = await browser.newContext();
  const fresh = await (await app.newTab(profile)).visitEmpty();
  await fresh.call("run", "file.recent");
  await fresh.pickFile({ name, mimeType: "text/plain", buffer: Buffer.from(text) }, ["Restore a Backup…"]);
  expect(await fresh.dump()).toEqual(stored);
  await profile.close();
});

test("a chosen folder keeps a current copy of every level, and never replaces a file that is not its own", async ({ app }) => {
  // The page's private folder stands in for one that the user picks.
  await app.page.addInitScript(() => {
    window.showDirectoryPicker = () => navigator.storage.getDirectory();
    FileSystemHandle.prototype.queryPermission = async () => sessionStorage.permission ?? "granted";
    FileSystemHandle.prototype.requestPermission = async () => (sessionStorage.permission = "granted");
  });
  const files = () =>
    app.page.evaluate(async () => {
      const handles = await Array.fromAsync((await navigator.storage.getDirectory()).values());
      const read = (handle) => handle.getFile().then((file) => file.text()).catch(() => "");
      return Object.fromEntries(await Promise.all(handles.map(async (handle) => [handle.name, await read(handle)])));
    });
  await app.start([CUBE]);
  await app.page.evaluate(async () => {
    const handle = await (await navigator.storage.getDirectory()).getFileHandle("Test.blockyard", { create: true });
    await new Blob(["mine"]).stream().pipeTo(await handle.createWritable());
  });
  await app.call("run", "file.recent");
  await app.click("Keep Copies in a Folder…");
  expect(await files()).toEqual({ "Test.blockyard": "mine", "Test 2.blockyard": await app.level() });
  await app.press("Escape");
  await app.fill("Level name", "Yard");
  await expect.poll(files).toEqual({ "Test.blockyard": "mine", "Yard.blockyard": await app.level() });

  const backup = await app.page.evaluate(async () => (await libraryBackup.write(await storage.resultOf(indexedDB.open("blockyard")))).text());
  await app.page.evaluate(() => (sessionStorage.permission = "prompt"));
  await app.reload();
  await app.call("setProperty", 1, "name", "While paused");
  await expect.poll(app.labels).toContain("Resume Copying");
  await app.click("Resume Copying");
  expect([(await files())["Yard.blockyard"], await app.labels()]).toEqual([await app.level(), expect.not.arrayContaining(["Resume Copying"])]);

  // A level that comes back from an older backup is copied again, beside the later copy.
  await app.call("run", "file.new");
  await app.idle();
  await app.page.evaluate(async (text) => {
    const database = await storage.resultOf(indexedDB.open("blockyard"));
    const transaction = database.transaction(["levels", "chunks"], "readwrite");
    const id = JSON.parse(text.split("\n")[1])[1];
    transaction.objectStore("levels").delete(id);
    transaction.objectStore("chunks").delete(storage.rangeOf(id));
    await storage.endOf(transaction);
  }, backup);
  await app.dropFile("all.blockyard-library", backup, "Viewport");
  await expect.poll(async () => Object.entries(await files()).map(([name, text]) => [name, text.includes("While paused")])).toEqual(expect.arrayContaining([["Yard.blockyard", true], ["Yard 2.blockyard", false]]));
});

test("a level whose last opening never finished is offered, and not opened", async ({ app }) => {
  await app.start([CUBE]);
  await app.idle();
  // This visit began a minute ago, and its storage never answers.
  await app.page.addInitScript(() => {
    if (!location.search.includes("stuck")) return;
    const { now } = Date;
    Date.now = () => now() - 60_000;
    navigator.locks.request = () => ((window.isStuck = true), new Promise(() => {}));
  });
  await app.page.goto("?quality=fast&stuck");
  await app.page.waitForFunction(() => window.isStuck);
  await app.visit();
  expect([await app.entities(), (await app.labels()).join()]).toEqual([[], expect.stringContaining("Test did not finish opening")]);
  await app.click("Open It");
  expect([await app.entities(), await app.page.evaluate(() => localStorage["blockyard.opening"])]).toEqual([[CUBE], undefined]);
});

test("long cutting shows progress and can be cancelled, and a level past the limit is refused", async ({ app }) => {
  const windows = Array.from({ length: 3000 }, (_, n) => block(n + 2, [n * 3 - 4498, 1.5, 0], [1, 1, 1], { cutter: true }));
  const wall = levelText([block(1, [0, 1.5, 0], [9000, 3, 0.25]), ...windows]);
  await app.start([CUBE]);
  // With no timers, the cutting stays under way for as long as the test looks at it.
  await app.page.evaluate((text) => {
    const [{ setTimeout }, held] = [window, []];
    window.setTimeout = (run, delay) => (delay ? setTimeout(run, delay) : held.push(run));
    window.letGo = () => ((window.setTimeout = setTimeout), held.forEach((run) => run()));
    blockyard.open(text);
    blockyard.setCamera([2, 1.5, 5], [2, 1.5, 0]);
  }, wall);
  await app.page.waitForFunction(() => blockyard.widgets().some((it) => it.role === "progressIndicator" && it.enabled));
  const { x, y } = await app.page.evaluate(() => blockyard.widgets().find((it) => it.label === "Cancel"));
  await app.page.mouse.click(x + 9, y + 9);
  await app.page.waitForFunction(() => blockyard.state().message === "Cancelled");
  await app.page.evaluate(() => window.letGo());
  const middle = await app.locate([2, 1.5, 0]);
  expect(await app.call("pick", middle.x, middle.y)).toBe(1);
  await app.click("Resume Cutting");
  expect(await app.call("pick", middle.x, middle.y)).toBeNull();

  const slabs = Array.from({ length: 4001 }, (_, n) => block(n + 1, [0, n, 0], [5000, 0.5, 2]));
  const shafts = Array.from({ length: 2000 }, (_, n) => block(n + 5000, [n, 2000, 0], [0.5, 5000, 0.5], { cutter: true }));
  await expect(app.call("open", levelText([...slabs, ...shafts]))).rejects.toThrow("at most 8,000,000 times");
  expect(await app.labels()).toContain("3,001 solids");
});
