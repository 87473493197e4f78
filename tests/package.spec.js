import { expect, test } from "@playwright/test";

test("the package holds the licences of Blockyard, its fonts and its crates", async ({ request }) => {
  const text = async (name) => (await request.get(name)).text();
  expect(await text("LICENSE-MIT")).toContain("The Blockyard contributors");
  const others = await text("THIRD-PARTY-LICENCES.txt");
  for (const part of [/^wgpu v[\d.]+: MIT OR Apache-2.0/m, /^rapier3d-f64 v/m, /SIL OPEN FONT LICENSE/, /END OF TERMS AND CONDITIONS/]) expect(others).toMatch(part);
});
