import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";

import { COARSE, block, expect, levelText, test } from "./support/app.js";

test.use(COARSE);

test("where the browser has no locks or channels, two tabs on one level still never overwrite each other", async ({ app, context }) => {
  await context.addInitScript(() => {
    Object.defineProperty(navigator, "locks", { value: undefined });
    window.BroadcastChannel = undefined;
    addEventListener("focus", (event) => event.target === window && event.stopImmediatePropagation(), true);
  });
  await app.start([block(1, [0, 1, 0])]);
  const other = await (await app.newTab()).visit();
  await other.call("setProperty", 1, "name", "From the other tab");
  await other.idle();
  await app.page.bringToFront();
  await app.call("setProperty", 1, "block.bevel", 0.1);
  expect(await app.state()).toMatchObject({ saved: true, message: expect.stringContaining("changed in another tab") });
  await app.reload();
  expect((await app.entity(1)).block.bevel).toBe(0.1);
  await other.page.bringToFront();
  await other.reload();
  expect(await other.entity(1)).toEqual({ ...block(1, [0, 1, 0]), name: "From the other tab" });
});

test("a stored level that cannot be read is left as it is, and downloads raw", async ({ app }) => {
  await app.visit();
  const [[id]] = await app.stored();
  await app.inDatabase((_, chunks, level) => [chunks.put('[[0, {"id": 1, "parent": 77}]]', [level, "0"])], id);
  const damaged = await app.stored();
  await app.reload();
  expect((await app.state()).message).toContain("its parent 77 is missing");
  expect((await app.download(() => app.click("Download It Raw"))).text).toContain("77");
  expect(await app.stored()).toEqual(damaged);
  await app.call("run", "create.block");
  await app.idle();
  expect((await app.stored())[3]).toContain(damaged[3][0]);
});

test("with the real quota used up, editing and Download go on, closing asks first, and saving resumes", async ({ app, context, baseURL }) => {
  const [session, origin] = [await context.newCDPSession(app.page), new URL(baseURL).origin];
  await app.page.addInitScript(() => (navigator.storage.persist = async () => (window.askedToPersist = true)));
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 300_000 });
  await app.start([block(1, [0, 1, 0])]);
  const name = randomBytes(500_000).toString("base64");
  await app.call("setProperty", 1, "properties.notes", name);
  expect((await app.labels()).join()).toContain("storage is full");
  expect(await app.page.evaluate(() => [window.askedToPersist, dispatchEvent(new Event("beforeunload", { cancelable: true }))])).toEqual([true, false]);
  expect((await app.download(() => app.click("Download"))).text).toContain(name);
  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await app.page.waitForFunction(() => blockyard.state().saved);
  await app.reload();
  expect(await app.level()).toContain(name);
});

for (const version of [1, 2]) {
  test(`the database, the file and the link of version ${version} all open whole`, async ({ app, baseURL }) => {
    const fixture = (extension) => readFileSync(`crates/formats/tests/fixtures/v${version}.${extension}`, "utf8");
    const file = fixture("blockyard").replace(/"version": \d+/, '"version": 2');
    await app.page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="data:,">' }));
    await app.page.goto("blank");
    await app.page.evaluate(async (stores) => {
      const opening = indexedDB.open("blockyard", 1);
      opening.addEventListener("upgradeneeded", () => {
        for (const [name, records] of Object.entries(stores)) {
          const store = opening.result.createObjectStore(name);
          for (const [key, value] of records) store.put(value, key);
        }
      });
      await new Promise((resolve) => opening.addEventListener("success", () => resolve(opening.result.close())));
    }, JSON.parse(fixture("database.json")));
    await app.visit();
    expect(await app.level()).toBe(file);
    await app.menu("File", "Snapshots…", "Restore Emptied");
    expect(await app.entities()).toEqual([]);
    await app.menu("Prefabs", "Gate (library)", "File", "Recent Levels…", "Trash", "Put Back Old");
    await app.visit(`${baseURL}?quality=fast#${fixture("link").trim().split("#")[1]}`);
    expect(await app.level()).toBe(file.replaceAll(/, "log": \[.*?\]/g, ""));
  });
}

test("the backup of version 2 restores whole", async ({ app }) => {
  const fixture = (extension) => readFileSync(`crates/formats/tests/fixtures/v2.${extension}`, "utf8");
  await app.visitEmpty();
  await app.dropFile("all.blockyard-library", fixture("blockyard-library"), "Viewport");
  expect([(await app.state()).message, await app.dump()]).toEqual(["Restored 3 levels and 1 prefab.", JSON.parse(fixture("database.json"))]);
  await app.click((await app.call("widgets")).find(({ label, role }) => role === "listItem" && label.startsWith("Dock")));
  expect(await app.level()).toBe(fixture("blockyard"));
});

test("a write that IndexedDB refuses halfway leaves nothing of itself", async ({ app }) => {
  await app.start([block(1, [0, 1, 0])]);
  await app.idle();
  await app.refuseWrites("levels");
  await app.call("setProperty", 1, "name", "Half");
  expect([(await app.state()).saved, (await app.stored())[3].join()]).toEqual([false, expect.not.stringContaining("Half")]);
});

test("edits that fail to save after their level was closed can still be downloaded", async ({ app }) => {
  await app.visit();
  await app.idle();
  await app.refuseWrites();
  await app.page.evaluate(() => {
    blockyard.setProperty(1, "name", "Last edit");
    blockyard.run("file.new");
  });
  expect((await app.download(() => app.click("Download That Level"))).text).toContain("Last edit");
});

test("without IndexedDB, editing and Download still work", async ({ app }) => {
  await app.page.addInitScript(() => Object.defineProperty(window, "indexedDB", { value: undefined }));
  await app.visit();
  await app.call("setProperty", 1, "name", "Still here");
  expect((await app.download(() => app.click("Download"))).text).toContain("Still here");
});

test("a dropped file opens as a new level, and the old one stays in the library", async ({ app }) => {
  await app.visit();
  const example = await app.level();
  const name = "<b>Dropped</b> 倉庫";
  await app.dropFile("dropped.txt", Buffer.from(levelText([block(1, [0, 1, 0])], name)), "Viewport");
  expect(JSON.parse(await app.level()).name).toBe(name);
  expect((await app.download(() => app.press("Control+s"))).name).toBe("_b_Dropped__b_ 倉庫.blockyard");
  await app.menu("File", "Close Level");
  expect(await app.labels()).toEqual(expect.arrayContaining([name, "Arena"]));
  await app.click("Arena");
  expect(await app.level()).toBe(example);
});

test("a malformed file or a cut-off link names the cause and leaves the open level untouched", async ({ app }) => {
  await app.visit();
  await app.call("setProperty", 1, "name", "Edited");
  const [before, link] = [await app.level(), await app.call("shareLink")];
  const expectRefusal = async (cause) => {
    expect((await app.state()).message).toContain(cause);
    expect((await app.labels()).join()).toContain(cause);
    expect(await app.level()).toBe(before);
  };
  const text = levelText([block(1, [0, 0, 0]), { id: 2, parent: 9 }]).replaceAll("{", "\n{");
  await app.pickFile({ name: "bad.blockyard", mimeType: "application/json", buffer: Buffer.from(text) });
  await expectRefusal("bad.blockyard could not be opened. Line 5, entity 2: its parent 9 is missing.");
  await app.page.evaluate((address) => (location.hash = new URL(address).hash), link.slice(0, -40));
  await expectRefusal("The link was cut short");
  expect((await app.state()).undo).toEqual(["Rename"]);
  await app.page.goto("about:blank");
  await app.visit(link.slice(0, -40));
  await expectRefusal("The link was cut short");
});
