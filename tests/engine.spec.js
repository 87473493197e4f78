// Maps, game entities and textures, and the files that a level is written back to.
import { readFileSync } from "node:fs";
import { COARSE, block, expect, hue, levelText, test } from "./support/app.js";
import { wad } from "./support/wad.js";

test.use(COARSE);

const FGD = readFileSync("crates/formats/tests/cases/game.fgd");
const FLOOR = block(80, [0, -0.25, 0], [20, 0.5, 20]);

/** One brush of 128 units a side, whose south face has these numbers. */
const mapOf = (south) => `{
"classname" "worldspawn"
{
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) wall 0 0 0 1 1
( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) wall ${south}
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) wall 0 0 0 1 1
( 0 0 128 ) ( 0 1 128 ) ( 1 0 128 ) wall 0 0 0 1 1
( 0 128 0 ) ( 1 128 0 ) ( 0 128 1 ) wall 0 0 0 1 1
( 128 0 0 ) ( 128 0 1 ) ( 128 1 0 ) wall 0 0 0 1 1
}
}
`;

test("a monster from an FGD is placed, and its flags and target are set with the mouse", async ({ app }) => {
  await app.start([FLOOR, block(1, [3, 1, 0], [0.5, 2, 2])], [0, 5, 9], [0, 0.5, 0]);
  await app.dropFile("game.fgd", FGD, "Viewport");
  await app.drag("func_door", [2.75, 0.5, 0.6]);
  await app.drag("monster_army", [-2, 0, 0]);
  await app.click("Ambush");
  await app.click("Pick Target");
  await app.click([2.75, 0.5, 0.6]);
  const { text } = await app.download(() => app.menu("File", "Export", "Level as Map"));
  expect(text).toMatch(/"classname" "monster_army"\n"origin" "-?\d+ -?\d+ 24"\n"spawnflags" "3"\n"target" "door1"/);
  expect(text).toContain('"classname" "func_door"\n"targetname" "door1"\n// brush 0');
  await app.reload();
  expect(JSON.parse(await app.level()).classes).toHaveLength(3);
});

test("a WAD textures a map as its numbers say, and a drag slides the picture", { tag: "@both" }, async ({ app }) => {
  await app.visitEmpty();
  await app.dropFiles({ "a.map": mapOf("16 0 90 2 1"), "a.wad": wad(["WALL", "spare"]) }, "Viewport");
  await app.call("select", []);
  await app.call("setCamera", [2, 2, 7], [2, 2, 0]);
  // Turned by 90°, across the picture is Z / 2 + 16 and down it is X, in units.
  const hues = async () => {
    await app.move([5.5, 2, 0]);
    return [hue(await app.colourAt([0.5, 0.5, 0])), hue(await app.colourAt([0.5, 2, 0])), hue(await app.colourAt([1.5, 0.5, 0]))];
  };
  expect(await hues()).toEqual(["red", "green", "blue"]);
  await app.press("Shift+T");
  await app.drag([2.5, 3, 0], [1.5, 3, 0]);
  await app.call("select", []);
  expect((await hues())[0]).toBe("blue");
});

/** The page's private folder stands in for the user's disk. */
async function withDisk(app, name, text) {
  await app.page.addInitScript((own) => {
    const handle = async (file) => (await navigator.storage.getDirectory()).getFileHandle(file, { create: true });
    window.disk = {
      read: async (file) => (await (await handle(file)).getFile()).text(),
      write: async (file, contents) => new Blob([contents]).stream().pipeTo(await (await handle(file)).createWritable()),
    };
    window.showOpenFilePicker = async () => [await handle(own)];
    window.showSaveFilePicker = () => handle(own);
  }, name);
  await app.start([FLOOR]);
  const write = (contents) => app.page.evaluate(([file, all]) => window.disk.write(file, all), [name, contents]);
  await write(text);
  return { write, read: () => app.page.evaluate((file) => window.disk.read(file).catch(() => ""), name) };
}

test("Ctrl+S writes back to the map that was opened, but not unasked over another's change", async ({ app }) => {
  const disk = await withDisk(app, "a.map", mapOf("0 0 0 1 1"));
  await app.menu("File", "Open…");
  await expect.poll(async () => JSON.parse(await app.level()).name).toBe("a");
  await app.call("setProperty", 2, "translation.y", 3);
  await app.press("Control+s");
  await expect.poll(disk.read).toContain("( 128 128 160 )");
  await disk.write("theirs");
  await app.press("Control+s");
  await app.widget("Overwrite");
  expect(await disk.read()).toBe("theirs");
  await app.click("Overwrite");
  await expect.poll(disk.read).toContain("( 128 128 160 )");
});

test("Ctrl+S writes back to the level file that was opened", async ({ app }) => {
  const disk = await withDisk(app, "a.blockyard", levelText([block(1, [0, 1, 0])], "Mine"));
  await app.menu("File", "Open…");
  await expect.poll(async () => JSON.parse(await app.level()).name).toBe("Mine");
  await app.call("setProperty", 1, "name", "Edited");
  await app.press("Control+s");
  await expect.poll(disk.read).toContain("Edited");
  expect(await disk.read()).toBe(await app.level());
});

test("Save leaves a map alone while it would lose a group that is not exported", async ({ app }) => {
  const disk = await withDisk(app, "a.map", mapOf("0 0 0 1 1"));
  await app.menu("File", "Open…");
  await expect.poll(async () => JSON.parse(await app.level()).name).toBe("a");
  for (const action of ["create.block", "group.make"]) await app.call("run", action);
  const [group] = await app.selected();
  await app.call("setProperty", group, "name", "Sketch");
  await app.call("setProperty", group, "group.exported", false);
  await app.press("Control+s");
  expect([(await app.state()).message, await disk.read()]).toEqual([expect.stringContaining("a.map was not saved, because it would lose Sketch"), mapOf("0 0 0 1 1")]);
  await app.call("setProperty", group, "group.exported", true);
  await app.press("Control+s");
  await expect.poll(disk.read).toContain("Sketch");
});

test("Live Export as GLB rewrites its file after each edit, until it is chosen again", async ({ app }) => {
  const disk = await withDisk(app, "live.glb", "");
  await app.menu("File", "Export", "Live Export as GLB…");
  await expect.poll(disk.read).toMatch(/^glTF.*"Block 80"/s);
  await app.call("setProperty", 80, "name", "Quay");
  await expect.poll(disk.read).toMatch(/^glTF.*"Quay"/s);
  await app.menu("File", "Export", "Live Export as GLB…");
  expect((await app.state()).message).toBe("Live Export has stopped");
});

test("Live Export rewrites a file after each edit, and waits when something else has changed it", async ({ app }) => {
  const disk = await withDisk(app, "live.map", "");
  await app.menu("File", "Export", "Live Export as Map…");
  await expect.poll(disk.read).toContain(" -16 )");
  await app.call("setProperty", 80, "translation.y", -2.25);
  await expect.poll(disk.read).toContain(" -80 )");
  await disk.write("theirs");
  await app.press("Control+z");
  await expect.poll(async () => (await app.call("widgets")).some(({ label }) => label === "Overwrite")).toBe(true);
  expect(await disk.read()).toBe("theirs");
  await app.click("Overwrite");
  await expect.poll(disk.read).toContain(" -16 )");
});
