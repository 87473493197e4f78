import { readFile } from "node:fs/promises";

import validator from "gltf-validator";

import { COARSE, block, expect, flag, hue, test } from "./support/app.js";
import { SIGN, hills } from "./support/models.js";
import { readWithThree, unzip } from "./support/three.js";

test.use(COARSE);

const exported = (app, item) => app.download(() => app.menu("File", "Export", item));

async function complaintsAbout(bytes) {
  const { issues } = await validator.validateBytes(new Uint8Array(bytes));
  return issues.messages.filter((message) => message.severity < 2);
}

test("@both a dropped model is textured, one entry, scaled by its gizmo, and there after a reload", async ({ app }) => {
  await app.start([], [0, 3, 9], [0, 0, 0]);
  await app.dropFiles(SIGN, [0, 0, 0]);
  expect((await app.state()).undo).toEqual(["Import"]);
  await app.click("Scale");
  const lever = await app.locate("Scale Y");
  await app.drag(lever, { x: lever.x, y: lever.y - 90 });
  expect((await app.entity(1)).mesh.scale).toEqual([1, 2, 1]);
  await app.reload();
  const hues = [];
  for (const place of [[-1, 2, 0], [1, 3, 0], [1, 1, 0]]) hues.push(hue(await app.colourAt(place)));
  expect(hues).toEqual(["red", "green", "blue"]);
});

test("exports pass the validator, and three.js reads them back with upright textures", async ({ app, context }) => {
  await app.visitEmpty();
  await app.call("open", await readFile("crates/formats/tests/fixtures/v1.blockyard", "utf8"));
  await app.menu("File", "Export", "Prepare GLB for Godot");
  expect(await complaintsAbout((await exported(app, "Level as GLB")).bytes)).toEqual([]);
  await app.call("run", "export.godot");

  const entities = [
    block(1, [6, 1, 0], [4, 2, 1], { name: "Old wall", material: 32 }),
    block(2, [1.5, -0.75, 0], [0.5, 0.5, 1], { parent: 1, cutter: true }),
    { id: 3, translation: [0, 9, 0], light: { kind: "spot" } },
  ];
  const level = { format: "blockyard", version: 1, name: "Yard", entities, materials: [{ id: 32, texture: "flag", tile: 2 }] };
  await app.call("open", JSON.stringify({ ...level, assets: { flag: `data:image/png;base64,${flag(64, 64).toString("base64")}` } }));
  await app.call("setCamera", [0, 3, 9], [0, 0, 0]);
  await app.dropFiles(SIGN, [0, 0, 0]);
  const glb = await exported(app, "Level as GLB");
  expect(await complaintsAbout(glb.bytes)).toEqual([]);
  const files = { [glb.name]: glb.bytes, ...unzip((await exported(app, "Level as OBJ")).bytes) };
  const spots = [[-1, 1], [1, 1.5], [1, 0.5], [4.5, 1], [5.5, 1.5], [5.5, 0.5]];
  for (const main of ["Yard.glb", "Yard.obj"]) {
    const read = await readWithThree(context, files, main, spots);
    expect(read).toMatchObject({ triangles: 30, bounds: [-2, 0, -0.5, 8, 2, 0.5], lights: main.endsWith("glb") ? ["SpotLight"] : [] });
    expect(read.names).toEqual(expect.arrayContaining(["Old wall", "Sign"]));
    expect(read.colours.map(hue)).toEqual(["red", "green", "blue", "red", "green", "blue"]);
  }
  const selection = await exported(app, "Selection as GLB");
  expect((await readWithThree(context, { "a.glb": selection.bytes }, "a.glb")).triangles).toBe(2);
});

test("what is missing or broken is named, nothing is fetched, and a refusal changes nothing", async ({ app }) => {
  await app.visitEmpty();
  const [before, requests] = [await app.level(), []];
  app.page.on("request", (request) => request.url().endsWith(".wasm") || requests.push(request.url()));
  const remote = { asset: { version: "2.0" }, buffers: [{ uri: new URL("a.bin", app.page.url()).href, byteLength: 4 }] };
  await app.dropFiles({ "far.gltf": JSON.stringify(remote), "cut.glb": hills(2).subarray(0, 99) }, "Viewport");
  expect((await app.state()).message).toMatch(/far.gltf.*never fetched.*cut.glb.*cut short/);
  expect([await app.level(), requests]).toEqual([before, []]);
  await app.dropFile("Sign.obj", SIGN["Sign.OBJ"], "Viewport");
  await app.click("Details");
  expect(await app.labels()).toContain('Its materials were left out: "sign.mtl" is missing.');
});

test("a real Quake map opens, and is walked from its own start", async ({ app }) => {
  test.skip(!process.env.BLOCKYARD_SAMPLES, "BLOCKYARD_SAMPLES does not name the samples folder");
  await app.visitEmpty();
  await app.pickFile(`${process.env.BLOCKYARD_SAMPLES}/map/e2m2.map`);
  const start = (await app.entities()).find((entity) => entity.player_start).translation;
  const gap = async () => Math.hypot(...(await app.state()).player.position.map((part, axis) => part - start[axis]));
  await app.press("p");
  expect(await gap()).toBeLessThan(0.6);
  await app.holding(["w"], () => expect.poll(gap, { timeout: 60_000 }).toBeGreaterThan(2));
  expect(Math.abs((await app.state()).player.position[1] - start[1])).toBeLessThan(1.5);
});

test("the decoders are fetched only for a file that needs them, and an exported zip opens again", async ({ app }) => {
  const [requests, caseOf] = [[], (name) => readFile(`crates/formats/tests/cases/${name}`)];
  app.page.context().on("request", (request) => request.url().includes("decoders") && requests.push(request.url()));
  await app.visitEmpty();
  await app.dropFile("meshopt.glb", await caseOf("meshopt.glb"), "Viewport");
  expect(requests).toEqual([]);
  const draco = await caseOf("draco.glb");
  await app.dropFile("draco.glb", draco, "Viewport");
  expect((await app.entities()).map((entity) => entity.name)).toEqual(["meshopt", "draco"]);
  await app.dropFile("bad.glb", Buffer.from(draco).fill(0xff, draco.indexOf("DRACO") + 11), "Viewport");
  expect((await app.state()).message).toMatch(/bad.glb.*Draco data is damaged/);

  await app.call("open", String(await caseOf("webp.blockyard")));
  expect(await complaintsAbout((await exported(app, "Level as GLB")).bytes)).toEqual([]);
  const { name, bytes } = await exported(app, "Level as OBJ");
  await app.call("open", JSON.stringify({ format: "blockyard", version: 2, entities: [] }));
  await app.dropFile(name, bytes, "Viewport");
  expect([(await app.entities()).length, await app.level()]).toEqual([1, expect.stringContaining("data:image/png")]);
});

test("an import and an export that are cancelled leave nothing, and work the next time", async ({ app, context }) => {
  await app.visitEmpty();
  await app.call("open", await readFile("crates/formats/tests/cases/webp.blockyard", "utf8"));
  const [before, draco, downloads] = [await app.level(), await readFile("crates/formats/tests/cases/draco.glb"), []];
  app.page.on("download", (download) => downloads.push(download));
  // Both need a decoder, and so last for as long as that gives no answer.
  await context.route("**/decoders-worker.js*", (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
  const card = (task) => blockyard.widgets().some(({ label }) => label === task) && blockyard.widgets().find(({ label }) => label === "Cancel");
  for (const [task, start] of [["Importing draco.glb", () => app.dropFile("draco.glb", draco, "Viewport")], ["Exporting", () => app.call("run", "export.glb")]]) {
    const started = start();
    const { x, y } = await app.locate(await (await app.page.waitForFunction(card, task)).jsonValue());
    await app.page.mouse.click(x, y);
    await started;
    expect([await app.state(), await app.level(), await app.labels()]).toEqual([expect.objectContaining({ message: "Cancelled", undo: [] }), before, expect.not.arrayContaining([task])]);
  }
  await context.unrouteAll();
  await app.dropFile("draco.glb", draco, "Viewport");
  await exported(app, "Level as GLB");
  expect([(await app.state()).undo, downloads.length]).toEqual([["Import"], 1]);
});
