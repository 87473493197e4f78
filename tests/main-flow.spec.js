import { brightness, expect, test, warmth } from "./support/app.js";

test.use({ deviceScaleFactor: 0.5 });

test("@both a level is drawn, shaped, undone, reloaded, downloaded and shared", async ({ app, browser }, { project }) => {
  await app.visit("");
  expect((await app.state()).backend).toBe(project.name);
  await app.menu("File", "New");
  const files = [await app.level()];
  const step = async (label) => {
    expect((await app.state()).undo.at(-1)).toBe(label);
    files.push(await app.level());
  };
  const onFloor = [2.5, 0.25, 1.5];
  const bareGround = await app.colourAt(onFloor);

  await test.step("draw a floor and a wall", async () => {
    await app.press("b");
    await app.drag([-4, 0, -3], [4, 0, 3]);
    await app.click([4, 0, 3]);
    await step("Draw Block");
    await app.drag([-3, 0.25, -2], [1, 0.25, -1.5]);
    await app.move([1, 3.25, -1.5]);
    await app.click([1, 3.25, -1.5]);
    await step("Draw Block");
    expect(await app.entities()).toEqual([
      { id: 1, translation: [0, 0.125, 0], block: { size: [8, 0.25, 6] } },
      { id: 2, translation: [-1, 1.75, -1.75], block: { size: [4, 3, 0.5] } },
    ]);
    expect(brightness(await app.colourAt(onFloor))).toBeGreaterThan(brightness(bareGround) + 40);
  });

  await test.step("select a face and extrude it by its arrow", async () => {
    const onFace = [-2.4, 2.6, -1.5];
    await app.press("1");
    const plain = await app.colourAt(onFace);
    await app.click(onFace);
    expect((await app.state()).selection).toEqual({ ids: [2], primary: 2, face: "+z", faceId: "+z", elements: null });
    expect(warmth(await app.colourAt(onFace))).toBeGreaterThan(warmth(plain) + 25);
    await app.press("e");
    await app.dragArrow("Amount arrow", [-1, 1.75, -1.5], [0, 0, 1]);
    await step("Extrude");
    expect(await app.entity(2)).toMatchObject({ translation: [-1, 1.75, -1.25], block: { size: [4, 3, 1.5] } });
  });

  await test.step("bevel by a typed amount", async () => {
    await app.press("Control+b");
    await app.fill("Amount", "3*11cm");
    await step("Bevel");
    expect((await app.entity(2)).block).toMatchObject({ bevel: 0.33, log: ["Extrude +Z 1 m", "Bevel 0.33 m"] });
  });

  await test.step("move with the gizmo", async () => {
    await app.press("2");
    await app.dragArrow("Move X", [-1, 1.75, -1.25], [1, 0, 0]);
    await step("Move");
    expect((await app.entity(2)).translation).toEqual([0, 1.75, -1.25]);
  });

  await test.step("undo and redo every step", async () => {
    for (const file of files.toReversed().slice(1)) {
      await app.press("Control+z");
      expect(await app.level()).toBe(file);
    }
    expect(await app.colourAt(onFloor)).toEqual(bareGround);
    for (const file of files.slice(1)) {
      await app.press("Control+Shift+z");
      expect(await app.level()).toBe(file);
    }
  });

  const [finished, onWall] = [files.at(-1), [0.5, 2.6, -0.5]];
  await app.move("File");
  const [place, colour] = [await app.locate(onWall), await app.colourAt(onWall)];

  await test.step("reload", async () => {
    expect((await app.state()).saved).toBe(true);
    await app.reload();
    expect(await app.level()).toBe(finished);
    expect(await app.locate(onWall)).toEqual(place);
    expect(await app.colourAt(onWall)).toEqual(colour);
  });

  await test.step("open its link in a fresh profile", async () => {
    await app.menu("Share Link…", "Copy Link");
    const link = await app.page.evaluate(() => navigator.clipboard.readText());
    await app.press("Escape");
    const profile = await browser.newContext();
    const visitor = await (await app.newTab(profile)).visit(link);
    expect(await visitor.level()).toBe(finished.replace(/, "log": \[.*?\]/, ""));
    expect((await visitor.state()).saved).toBe(false);
    expect(Math.abs(brightness(await visitor.colourAt(onWall)) - brightness(colour))).toBeLessThan(6);
    await profile.close();
  });

  await test.step("download and reopen", async () => {
    const { name, text } = await app.download(() => app.press("Control+s"));
    expect([name, text]).toEqual(["Untitled.blockyard", finished]);
    await app.menu("File", "New");
    expect(await app.entities()).toEqual([]);
    await app.pickFile({ name, mimeType: "application/octet-stream", buffer: Buffer.from(text) });
    expect(await app.level()).toBe(finished);
  });
});
