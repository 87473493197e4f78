import { COARSE, block, expect, levelText, test } from "./support/app.js";

test.use(COARSE);

const MARKUP = `<img src=x onerror="window.ran=1">`;

test("the library lists, renames, duplicates, downloads, trashes and erases levels @both", async ({ app }) => {
  await app.visit();
  const example = await app.level();
  await app.call("open", levelText([block(1, [0, 1, 0])], MARKUP));
  await app.menu("File", "Recent Levels…");
  expect(await app.listed()).toEqual([MARKUP, "Arena"]);
  const pictures = (await app.dump()).thumbnails.map(([, url]) => url);
  expect([pictures.length, pictures[0] === pictures[1], pictures[0].length > 3000]).toEqual([2, false, true]);

  expect((await app.labels()).filter((label) => /\d+\/\d+\/\d{4}, .* entit/.test(label)).length).toBe(2);
  await app.fill("Rename Arena", "Yard");
  await app.click("Duplicate Yard");
  expect((await app.listed()).toSorted()).toEqual([MARKUP, "Yard", "Yard copy"]);
  const { name, text } = await app.download(() => app.click("Download Yard copy"));
  expect([name, text]).toEqual(["Yard copy.blockyard", example.replace("Arena", "Yard copy")]);

  await app.menu("Delete Yard", `Delete ${MARKUP}`);
  expect([await app.listed(), await app.entities()]).toEqual([["Yard copy"], []]);
  await app.click("Trash");
  await app.click("Delete Forever Yard", { clickCount: 2 });
  expect(await app.listed()).toContain("Yard");
  await app.menu("Yes, Delete Forever", `Put Back ${MARKUP}`, "Levels", MARKUP);
  expect(await app.entities()).toEqual([block(1, [0, 1, 0])]);
  const stores = await app.dump();
  const owners = new Set(Object.values(stores).flatMap((records) => records.map(([key]) => [key].flat()[0])));
  expect([owners.size, stores.levels.length, stores.trash]).toEqual([2, 2, []]);
  expect([await app.page.title(), await app.page.evaluate(() => window.ran)]).toEqual([`${MARKUP} · Blockyard`, undefined]);
});

test("a snapshot is named, downloaded, restored and deleted", async ({ app }) => {
  await app.start([block(1, [0, 1, 0])]);
  const opened = await app.level();
  await app.call("setProperty", 1, "name", "Edited");
  await app.menu("File", "Snapshots…");
  await app.fill("Snapshot name", "Second");
  expect((await app.download(() => app.click("Download On opening"))).text).toBe(opened);
  await app.menu("Delete Second", "Yes, Delete Forever", "Restore On opening");
  expect([await app.level(), (await app.dump()).snapshots.map(([, manifest]) => JSON.parse(manifest).title)]).toEqual([opened, ["On opening", "Before a restore"]]);
});

test("a second tab is read-only, follows the first, and can take over or edit a copy", async ({ app }) => {
  const names = async (tab) => (await tab.entities()).map((entity) => entity.name ?? "").join();
  await app.start([block(1, [0, 1, 0]), block(2, [3, 1, 0]), block(3, [6, 1, 0])]);
  await app.call("setProperty", 1, "name", "a");
  const other = await (await app.newTab()).visit();
  await expect(other.call("setProperty", 1, "name", "x")).rejects.toThrow("Take Over");
  await other.click([0, 2, 0]);
  await app.call("setProperty", 2, "name", "b");
  await expect.poll(() => names(other)).toBe("a,b,");
  expect(await other.state()).toMatchObject({ readOnly: true, selection: { ids: [1] } });

  await other.click("Take Over");
  expect(await other.state()).toMatchObject({ readOnly: false, undo: [] });
  await other.call("setProperty", 3, "name", "c");
  await expect.poll(() => names(app)).toBe("a,b,c");
  expect(await app.state()).toMatchObject({ readOnly: true, undo: [] });
  await app.page.bringToFront();
  await app.click("Edit a Copy");
  await app.call("setProperty", 1, "name", "d");
  await app.idle();
  await other.reload();
  expect([await names(app), await names(other), (await other.state()).readOnly]).toEqual(["d,b,c", "a,b,c", false]);
});
