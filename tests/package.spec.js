import { COARSE, expect, test } from "./support/app.js";
import { downloads, partOf } from "./support/downloads.js";
import { startRelay } from "./support/relay.js";

test.use(COARSE);

test("the package opens the example, takes an edit, keeps it over a reload, and exports and shares it", async ({ app }) => {
  await app.visit();
  await app.press("Control+a", "Control+d");
  const edited = await app.level();
  expect(await app.state()).toMatchObject({ undo: ["Duplicate"], saved: true });
  await app.reload();
  expect(await app.level()).toBe(edited);
  const { name, bytes } = await app.download(() => app.menu("File", "Export", "Level as GLB"));
  expect([name, bytes.subarray(0, 4).toString()]).toEqual(["Arena.glb", "glTF"]);
  const visitor = await (await app.newTab()).visit((await app.call("shareLink")).replace("#", "?quality=fast#"));
  expect((await visitor.entities()).length).toBe(JSON.parse(edited).entities.length);
});

/** The parts of the program that the page fetches from now on. */
function partsFetchedBy(app) {
  const parts = new Set();
  app.page.on("request", (request) => parts.add(partOf(request.url())));
  return () => [...parts].filter(Boolean).toSorted();
}

test("a first visit takes at most 3.5 MB, and a link's viewer fetches no part that it does not use", async ({ app, browser }) => {
  const [fetched, sizes] = [partsFetchedBy(app), downloads(process.env.BLOCKYARD_SITE)];
  await app.visit("?quality=fast&backend=webgl2");
  await app.idle();
  expect(fetched()).toEqual(["editing", "webgl"]);
  expect(sizes.core + sizes.editing + sizes.webgl).toBeLessThanOrEqual(3.5e6);

  const viewer = await app.newTab(await browser.newContext());
  const viewed = partsFetchedBy(viewer);
  await viewer.visit((await app.call("shareLink")).replace("#", "?quality=fast#"));
  await viewer.drag({ x: 500, y: 400 }, { x: 600, y: 420 });
  expect(viewed()).toEqual([]);
  // Nothing has fetched this part ahead, so the first call into it must.
  await viewer.call("run", "play.start");
  await viewer.call("run", "play.pause");
  await viewer.call("advance", 0.5, { forward: true });
  expect([viewed(), (await viewer.state()).play.walked > 0]).toEqual([["play"], true]);
});

test("the package fetches what editing together needs only then", async ({ app, browser }) => {
  const [relay, fetched] = [await startRelay(), partsFetchedBy(app)];
  try {
    await app.visit();
    await app.click("Share Link…");
    expect(fetched()).not.toContain("live");
    const { edit } = await app.call("goLive", relay.address);
    const other = await (await app.newTab(await browser.newContext())).visit(edit.replace("#", "?quality=fast#"));
    await other.press("Control+a", "Control+d");
    await expect.poll(app.level).toBe(await other.level());
    await Promise.all([app, other].map((each) => each.page.close()));
  } finally {
    await relay.stop();
  }
});

test("the package holds the licences of Blockyard, its fonts and its crates", async ({ request }) => {
  const text = async (name) => (await request.get(name)).text();
  expect(await text("LICENSE-MIT")).toContain("The Blockyard contributors");
  const others = await text("THIRD-PARTY-LICENCES.txt");
  for (const part of [/^wgpu v[\d.]+: MIT OR Apache-2.0/m, /^rapier3d-f64 v/m, /SIL OPEN FONT LICENSE/, /END OF TERMS AND CONDITIONS/]) expect(others).toMatch(part);
});

test("the page links a manifest by which it can be installed", async ({ app, baseURL }) => {
  await app.visitEmpty();
  const manifest = await app.page.evaluate(async () => {
    const { href } = document.querySelector("link[rel=manifest]");
    const { name, display, start_url: start, icons } = await (await fetch(href)).json();
    const measured = async ({ src, sizes }) => {
      const { width, height } = await createImageBitmap(await (await fetch(new URL(src, href))).blob());
      return [sizes, `${width}x${height}`];
    };
    return { name, display, start: new URL(start, href).href, icons: await Promise.all(icons.map(measured)) };
  });
  expect(manifest).toEqual({ name: "Blockyard", display: "standalone", start: baseURL, icons: [["192x192", "192x192"], ["512x512", "512x512"]] });
});
