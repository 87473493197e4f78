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

test("snapshots are named or automatic, share what is the same, keep to 20, and restore as one undo entry", async ({ app }) => {
  await app.page.addInitScript(() => {
    const { setTimeout } = window;
    window.setTimeout = (run, delay) => (delay === 300_000 && (window.passFiveMinutes = run), setTimeout(run, delay));
  });
  const titles = async () => (await app.dump()).snapshots.map(([, manifest]) => JSON.parse(manifest)).filter((it) => it.header.name === "Test").map((it) => it.title);
  await app.start(Array.from({ length: 600 }, (_, index) => block(index + 1, [index * 3, 1, -500])));
  await app.idle();
  await app.reload();
  const [opened, pieces] = [await app.level(), (await app.dump()).pieces.length];
  await app.menu("File", "Snapshots…");
  await app.fill("Snapshot name", "First");
  await app.press("Escape");
  expect(await titles()).toEqual(["On opening", "First"]);
  await app.menu("File", "Snapshots…");
  expect((await app.download(() => app.click("Download On opening"))).text).toBe(opened);
  await app.menu("Delete On opening", "Yes, Delete Forever");
  await app.press("Escape");
  expect(await titles()).toEqual(["First"]);

  await app.page.evaluate(async () => {
    for (let round = 0; round < 21; round++) {
      blockyard.setProperty(1, "name", `Round ${round}`);
      window.passFiveMinutes();
      await blockyard.idle();
    }
  });
  expect(await titles()).toEqual(["First", ...Array(20).fill("While editing")]);
  expect((await app.dump()).pieces.length).toBe(pieces + 20);

  await app.call("select", [2]);
  await app.call("run", "edit.delete");
  const edited = await app.level();
  await app.menu("File", "Snapshots…");
  const field = await app.locate("Snapshot name");
  await app.move({ x: field.x, y: field.y + 80 });
  await app.page.mouse.wheel(0, 900);
  await expect.poll(app.labels).toContain("Restore First");
  await app.click("Restore First");
  expect([await app.level(), (await app.state()).undo.at(-1), (await titles()).at(-1)]).toEqual([opened, "Restore Snapshot", "Before a restore"]);
  await app.press("Control+z");
  await app.reload();
  expect(await app.level()).toBe(edited);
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
  await app.menu("File", "Recent Levels…", "Delete Test");
  expect((await app.state()).message).toContain("being edited in another tab");
  await app.press("Escape");

  await app.click("Edit a Copy");
  await app.call("setProperty", 1, "name", "d");
  await app.idle();
  await other.reload();
  expect([await names(app), await names(other), (await other.state()).readOnly]).toEqual(["d,b,c", "a,b,c", false]);
});

test("two tabs that edit, focus and take over in every order lose nothing that was shown as Saved", async ({ app }) => {
  await app.start([block(1, [0, 1, 0])]);
  const [tabs, saved] = [[app, await (await app.newTab()).visit()], []];
  await Promise.all(tabs.map((tab) => tab.page.setViewportSize({ width: 400, height: 300 })));
  // The six moves are to focus, take over and edit, in either tab. Every pair of them occurs in a row.
  for (const [step, move] of Array.from("0010203040511213141522324253343544550", Number).entries()) {
    const tab = tabs[move % 2];
    if (move < 2) await tab.page.bringToFront().then(() => tab.page.evaluate(() => dispatchEvent(new Event("focus"))));
    else if (move < 4) await tab.call("run", "file.take_over").catch((error) => expect(error.message).toContain("No other tab"));
    else if (await tab.call("setProperty", 1, `properties.step${step}`, "").then(() => true, () => false)) {
      expect((await tab.state()).saved).toBe(true);
      saved.push(`step${step}`);
    }
    await tab.idle();
  }
  await app.reload();
  expect(saved.length).toBeGreaterThan(3);
  expect(Object.keys((await app.entity(1)).properties).toSorted()).toEqual(saved.toSorted());
});

test("a list that another tab has outdated erases nothing live, and full storage can still be cleared", async ({ app }) => {
  await app.visit();
  await app.menu("File", "Recent Levels…", "Delete Arena", "Trash");
  const other = await app.newTab();
  await other.visit();
  await other.menu("File", "Recent Levels…", "Trash", "Put Back Arena");
  await other.page.close();
  await app.menu("Delete Forever Arena", "Yes, Delete Forever");
  expect((await app.state()).message).toContain("no longer in the trash");

  await app.refuseWrites();
  await app.menu("Levels", "Delete Arena", "Trash");
  await app.menu("Delete Forever Arena", "Yes, Delete Forever");
  expect((await app.dump()).levels.length).toBe(1);
});
