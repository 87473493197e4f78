// What goes to other people, and what the clipboard is said to hold.
import { COARSE, block, clipboardOf, expect, flag, hue, levelText, test } from "./support/app.js";
import { SIGN } from "./support/models.js";
import { listen } from "./support/site.js";
import { readWithThree } from "./support/three.js";

test.use(COARSE);

const SECRET = "Taken at 51.5N 0.12W";

/** The flag as a camera saves it: on its side, with a tag that says so, and with where it was taken. */
async function photo(app) {
  const plain = await app.page.evaluate(async (png) => {
    const [picture, canvas] = [await createImageBitmap(new Blob([Uint8Array.from(png)])), new OffscreenCanvas(32, 64)];
    const context = canvas.getContext("2d");
    context.setTransform(0, -1, 1, 0, 0, 64);
    context.drawImage(picture, 0, 0);
    return Array.from(new Uint8Array(await (await canvas.convertToBlob({ type: "image/jpeg" })).arrayBuffer()));
  }, Array.from(flag()));
  const exif = Buffer.from(`Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0${SECRET}`, "latin1");
  return Buffer.concat([Buffer.from([0xff, 0xd8, 0xff, 0xe1, 0, exif.length + 2]), exif, Buffer.from(plain.slice(2))]);
}

const assetsOf = (text) => Object.values(JSON.parse(text).assets ?? {}).map((url) => Buffer.from(url.split(",")[1], "base64"));

/** From now on the browser allows a copy only during the user's own copy or cut event, as Safari does. */
const refuseLateCopies = (app) =>
  app.page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new DOMException("Refused", "NotAllowedError"));
    document.execCommand = () => false;
  });

test("a photo loses its metadata and stays upright, in the editor and in an export", async ({ app, context }) => {
  await app.start([block(1, [2, 1, 0], [4, 2, 1])], [2, 1, 8], [2, 1, 0]);
  await app.dropFile("Photo.jpg", await photo(app), "Search assets");
  await app.call("setMaterialProperty", 32, "tile", 2);
  await app.call("setProperty", 1, "material", 32);
  const [spots, seen] = [[[0.5, 1.25], [1.5, 1.75], [1.5, 1.25]], []];
  for (const [x, y] of spots) seen.push(hue(await app.colourAt([x, y, 0.5])));
  const { bytes } = await app.download(() => app.call("run", "export.glb"));
  const { colours } = await readWithThree(context, { "a.glb": bytes }, "a.glb", spots);
  expect([seen, colours.map(hue)]).toEqual([["red", "green", "blue"], ["red", "green", "blue"]]);
  expect([...assetsOf(await app.level()), bytes].map((file) => file.includes(SECRET))).toEqual([false, false]);
});

test("a link and the file beside it hold only what the level uses, the dialog says so, and the owner keeps the rest", async ({ app }) => {
  await app.start([block(1, [0, 1, 0]), block(2, [4, 1, 0], [2, 2, 2], { hidden: true })]);
  const bare = await app.call("shareLink");
  await app.dropFiles(SIGN, [0, 0, 3]);
  await app.click("Share Link…");
  expect((await app.labels()).join()).toMatch(/2 solids, 1 mesh, 1 texture.*1 hidden object.*The texture of Flag/);
  await app.press("Escape", "Delete");
  await app.dropFile("plan.png", flag(16), [0, 0, 3]);
  await app.call("run", "edit.hide");
  expect(await app.call("shareLink")).toBe(bare);

  await app.click("Share Link…");
  expect(await app.labels()).toContain("Left out: 1 unused mesh, 1 unused material, 1 hidden reference image.");
  expect(assetsOf((await app.download(() => app.click("Download the File"))).text)).toHaveLength(0);
  await app.press("Escape");
  expect(assetsOf((await app.download(() => app.press("Control+s"))).text)).toHaveLength(3);
  await app.click("Remove Unused Assets");
  expect(assetsOf(await app.level())).toHaveLength(1);

  await app.page.evaluate((link) => (location.hash = new URL(link).hash), bare);
  await app.menu("More", "Show Hidden Objects");
  await app.click([4, 1, 1]);
  expect(await app.selected()).toEqual([2]);
});

test("the clipboard does not get a texture that is painted over, and a paste in the same tab does", async ({ app }) => {
  await app.start([block(1, [0, 1, 0])]);
  await app.dropFiles(SIGN, [0, 0, 3]);
  const [id] = await app.selected();
  await app.call("setProperty", id, "material", 2);
  await app.press("Control+c");
  expect(assetsOf(await clipboardOf(app))).toHaveLength(1);
  await app.press("Control+v");
  const [copy] = await app.selected();
  expect([copy === id, (await app.entity(copy)).mesh]).toEqual([false, (await app.entity(id)).mesh]);
});

test("where the browser refuses to copy, nothing says Copied and nothing is cut, and the keys still work", async ({ app }) => {
  await app.start([block(1, [0, 1, 0]), block(2, [4, 1, 0])]);
  await refuseLateCopies(app);
  await app.call("select", [2]);
  await app.menu("Edit", "Cut");
  expect(await app.state()).toMatchObject({ undo: [], message: expect.stringContaining("did not allow copying") });
  await expect(app.call("run", "edit.cut")).rejects.toThrow("did not allow copying");
  await app.press("Control+x");
  expect([await app.entities(), JSON.parse(await clipboardOf(app)).entities]).toEqual([[block(1, [0, 1, 0])], [block(2, [4, 1, 0])]]);

  await app.menu("Share Link…", "Copy Link");
  expect((await app.labels()).join()).toMatch(/did not allow copying.*Copy Link/);
  await app.press("Control+c");
  expect([await clipboardOf(app), await app.labels()]).toEqual([await app.call("shareLink"), expect.arrayContaining(["Copied"])]);
});

test("Copy Link works in another site's frame, which has no leave to use the clipboard", async ({ app, baseURL }) => {
  const host = await listen((request, response) => {
    const page = `<!doctype html><iframe width="800" height="600" src="${baseURL}?quality=fast&src=${host.origin}/level"></iframe>`;
    response.writeHead(200, { "access-control-allow-origin": "*" }).end(request.url === "/" ? page : levelText([block(1, [0, 1, 0])]));
  });
  await app.page.goto(host.origin);
  const frame = app.page.frames()[1];
  const widgets = () => frame.evaluate(() => blockyard.idle().then(blockyard.widgets));
  await frame.evaluate(() => blockyard.run("file.share"));
  const { x, y } = (await widgets()).find((widget) => widget.label === "Copy Link");
  await frame.locator("canvas").click({ position: { x: x + 9, y: y + 9 } });
  expect((await widgets()).map((widget) => widget.label)).toContain("Copied");
  expect(await clipboardOf(app)).toBe(await frame.evaluate(() => blockyard.shareLink()));
  expect(app.problems.splice(0)).toEqual([expect.stringContaining("Permissions policy violation")]);
  host.stop();
});

test("a ?src= host that never answers, or stops half way, is given up on", async ({ app }) => {
  await app.page.addInitScript(() => {
    const { setTimeout } = window;
    window.setTimeout = (run, delay) => setTimeout(run, delay === 15_000 ? 300 : delay);
  });
  const host = await listen((request, response) => request.url === "/half" && response.writeHead(200, { "access-control-allow-origin": "*" }).write("{"));
  for (const path of ["/silent", "/half"]) {
    await app.visit(`?quality=fast&src=${host.origin}${path}`);
    expect((await app.state()).message).toContain("sent nothing for 15 seconds");
  }
  host.stop();
});
