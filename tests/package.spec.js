import { COARSE, expect, test } from "./support/app.js";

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

test("the package holds the licences of Blockyard, its fonts and its crates", async ({ request }) => {
  const text = async (name) => (await request.get(name)).text();
  expect(await text("LICENSE-MIT")).toContain("The Blockyard contributors");
  const others = await text("THIRD-PARTY-LICENCES.txt");
  for (const part of [/^wgpu v[\d.]+: MIT OR Apache-2.0/m, /^rapier3d-f64 v/m, /SIL OPEN FONT LICENSE/, /END OF TERMS AND CONDITIONS/]) expect(others).toMatch(part);
});
