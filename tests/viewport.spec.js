import { block, brightness, expect, test, warmth } from "./support/app.js";

const FLOOR = block(1, [0, -0.25, 0], [20, 0.5, 20]);

test("@both the sun casts shadows, which Fast quality leaves out", async ({ app }) => {
  await app.visitEmpty("");
  await app.open([FLOOR, block(2, [0, 2, 0], [2, 4, 2])], [10, 10, 4]);
  const contrast = async () => brightness(await app.colourAt([3.5, 0, 3.5])) - brightness(await app.colourAt([2.5, 0, -1.5]));
  expect(await contrast()).toBeGreaterThan(35);
  await app.menu("View", "Fast Rendering");
  expect(Math.abs(await contrast())).toBeLessThan(8);
});

test("@both corners are darkened by ambient occlusion, which Fast quality leaves out, and a closed room stays readable", async ({ app }) => {
  await app.visitEmpty("");
  await app.open([{ id: 1, translation: [0, 3, 0], room: { size: [8.5, 6.5, 8.5] } }], [0, 2, 2], [-2, 1, -4]);
  const [open, corner] = [[-1.5, 2.5, -4], [-3.85, 0.2, -4]];
  const shade = async () => brightness(await app.colourAt(open)) - brightness(await app.colourAt(corner));
  expect(await shade()).toBeGreaterThan(15);
  expect(brightness(await app.colourAt(open))).toBeGreaterThan(110);
  await app.menu("View", "Fast Rendering");
  expect(Math.abs(await shade())).toBeLessThan(8);
});

test("@both a selection is outlined through walls, and its primary has a white core", async ({ app }) => {
  await app.start([block(1, [-2, 1, -4]), block(2, [2, 1, -4]), block(3, [0, 1, 0], [12, 6, 0.5])], [0, 1, 10], [0, 1, 0]);
  const edge = async (x) => {
    const colours = await app.coloursAt([x, 2, -3], 4);
    return { orange: colours.some((colour) => warmth(colour) > 150), white: colours.some((colour) => brightness(colour) > 245) };
  };
  expect(await edge(-1.5)).toEqual({ orange: false, white: false });
  await app.call("select", [1, 2]);
  expect([await edge(-1.5), await edge(1.5)]).toEqual([
    { orange: true, white: false },
    { orange: true, white: true },
  ]);
});

test("@both solids show edge lines and a one-metre grid, also 900 km from the origin", async ({ app }) => {
  await app.visitEmpty();
  for (const x of [0, 900_000]) {
    await app.open([block(1, [x, 2, 0], [4, 4, 1])], [x, 2, 6], [x, 2, 0]);
    const darkest = async (offset) => Math.min(...(await app.coloursAt([x + offset, 2.5, 0.5], 2)).map(brightness));
    const [plain, gridLine] = [await darkest(0.5), await darkest(1)];
    expect(gridLine).toBeLessThan(plain - 5);
  }
});

test("@both among thousands of blocks, each is drawn where it is after a move, a deletion and an undo", async ({ app }) => {
  await app.visitEmpty();
  const far = Array.from({ length: 3000 }, (_, index) => block(index + 1, [(index % 60) * 3 - 90, 1, -20 - Math.floor(index / 60) * 3], [1, 1, 1]));
  await app.open(far, [0, 4, 12], [0, 0, 0]);
  expect((await app.state()).stats.drawCalls).toBeLessThan(5);
  const ground = brightness(await app.colourAt([0.2, 0.7, 0.5]));
  const isThere = async () => Math.abs(brightness(await app.colourAt([0.2, 0.7, 0.5])) - ground) > 25;
  await app.call("setProperty", 2900, "translation", [0, 0.5, 0]);
  expect(await isThere()).toBe(true);
  await app.call("select", [2900]);
  await app.call("run", "edit.delete");
  expect(await isThere()).toBe(false);
  await app.call("run", "edit.undo");
  expect(await isThere()).toBe(true);
});

test("nothing is drawn while nothing changes", async ({ app }) => {
  await app.visitEmpty();
  const { frames } = (await app.state()).stats;
  await app.move("File");
  await app.move("Snap");
  expect((await app.state()).stats.frames).toBe(frames);
  await app.call("setCamera", [1, 2, 3], [0, 0, 0]);
  expect((await app.state()).stats.frames).toBe(frames + 1);
});

test.describe("at twice the pixel density", () => {
  test.use({ deviceScaleFactor: 2 });

  test("@both the canvas is sharp and clicks land where they look", async ({ app }) => {
    await app.start([block(1, [3, 1, 0])]);
    await app.click([3, 1, 1]);
    expect([await app.selected(), await app.page.locator("canvas").getAttribute("width")]).toEqual([[1], "2200"]);
  });
});

test("WebGPU is used where it works, unless the address forces WebGL2", async ({ app }) => {
  await app.visitEmpty();
  const usual = (await app.state()).backend;
  await app.visit("?backend=webgl2&quality=fast");
  expect([usual, (await app.state()).backend]).toEqual(["webgpu", "webgl2"]);
});

test("a real map opens from the picker, draws in few calls, and can be picked and edited", async ({ app }) => {
  const samples = process.env.BLOCKYARD_SAMPLES;
  test.skip(!samples, "BLOCKYARD_SAMPLES does not name the samples folder");
  await app.visitEmpty("");
  await app.pickFile(`${samples}/levels/e2m2-boxes.blockyard`);
  const entities = await app.entities();
  expect(entities).toHaveLength(1130);
  const { drawCalls, triangles } = (await app.state()).stats;
  expect(drawCalls).toBeLessThanOrEqual(50);
  expect(triangles).toBeGreaterThanOrEqual(1130 * 6);

  const top = (entity) => entity.translation[1] + entity.block.size[1] / 2;
  const highest = entities.reduce((best, entity) => (top(entity) >= top(best) ? entity : best));
  const roof = highest.translation.with(1, top(highest));
  await app.call("setCamera", roof.with(1, roof[1] + 12).with(2, roof[2] + 6), roof);
  await app.click(roof);
  expect((await app.state()).selection).toMatchObject({ primary: highest.id, face: "+y" });
  await app.press("e", "2", "Enter");
  expect((await app.entity(highest.id)).block.size[1]).toBe(highest.block.size[1] + 2);
});

test("@both a solid that has hundreds of copies looks the same as when it is alone", async ({ app }) => {
  const turned = [0, 0.6, 0, 0.8];
  const pair = (n, at) => [
    { id: 4 * n + 1, translation: at, room: { size: [3, 2.5, 3] }, face_materials: [0, 0, 0, 0, 5, 0] },
    block(4 * n + 2, [0, 0, 1.5], [1, 1, 1], { parent: 4 * n + 1, cutter: true }),
    { id: 4 * n + 3, translation: at.with(0, at[0] + 4), rotation: turned, ramp: { size: [2, 2, 3] } },
  ];
  const picture = async (copies) => {
    const far = Array.from({ length: copies }, (_, n) => pair(n + 1, [n * 9, 1, 9000]));
    await app.open([...pair(0, [-1.7, 1.25, 0.3]), ...far.flat()], [1, 5, 7], [0, 1, 0]);
    return (await app.coloursAt([0, 1, 0], 160)).map(brightness);
  };
  await app.visitEmpty();
  const [few, many] = [await picture(20), await picture(600)];
  expect(few.filter((shade, pixel) => Math.abs(shade - many[pixel]) > 6).length).toBeLessThan(few.length / 200);
});

test("names in Chinese, Japanese and Korean are drawn, whatever fonts the machine has", async ({ app }) => {
  const names = ["仓库", "倉庫", "そうこ", "창고"];
  await app.start(names.map((name, index) => block(index + 1, [0, 1, 0], [2, 2, 2], { name })));
  await app.idle();
  const rows = [];
  for (const name of names) {
    const { x, y } = await app.widget(name);
    rows.push(String(await app.coloursAt({ x: x + 52, y: y + 12 }, 10)));
  }
  expect(new Set(rows).size).toBe(names.length);
});

test("@both a panel 2 cm proud of a wall 500 m away does not flicker, with another wall at the camera's side", async ({ app }) => {
  await app.visitEmpty();
  const near = [block(1, [0, -0.25, -250], [200, 0.5, 520]), block(2, [0.55, 1.5, 2], [0.5, 3, 3])];
  await app.open([...near, block(3, [0, 40, -500], [100, 80, 1], { material: 5 }), block(4, [0, 40, -500.48], [160, 120, 1.92], { material: 9 })]);
  for (const x of [0, 0.013, 0.031]) {
    await app.call("setCamera", [x, 1.7, x], [-40 - 500 * x, 40, -500]);
    expect(Math.min(...(await app.coloursAt([0, 40, -499.5], 20)).map(warmth))).toBeGreaterThan(10);
  }
});

test("@both glass that runs from near to far is blended once all along", async ({ app }) => {
  await app.start([block(1, [0, -1, -200], [400, 0.5, 420], { material: 3 }), block(2, [0, 0, -100], [8, 0.1, 220], { material: 13 })], [0.5, 9, 0], [0.5, 0, -16]);
  const [{ data, width }, from, to] = [await app.screenshot(), await app.locate([0.5, 0, -40]), await app.locate([0.5, 0, -9])];
  const column = Array.from({ length: to.y - from.y }, (_, row) => data[4 * (Math.round(from.y + row) * width + Math.round(from.x)) + 2]);
  expect(Math.max(...column.slice(1).map((blue, row) => blue - column[row]))).toBeLessThan(14);
});

test("blocks behind a wall are left out, and come back when the view or the wall moves", async ({ app }) => {
  const far = Array.from({ length: 6000 }, (_, index) => block(index + 2, [(index % 60) * 3 - 90, 1, -20 - Math.floor(index / 60) * 3], [1, 2, 1]));
  const drawn = async () => (await app.state()).stats.triangles / 6;
  await app.start([block(1, [0, 2, -3], [30, 10, 1]), ...far], [0, 2, 0], [0, 2, -10]);
  expect(await drawn()).toBeLessThan(300);
  await app.call("setProperty", 1, "translation.y", -12);
  expect(await drawn()).toBeGreaterThan(500);
  await app.call("run", "edit.undo");
  await app.call("setCamera", [0, 9, 0], [0, 2, -60]);
  expect(await drawn()).toBeGreaterThan(3000);
});

test("@both on a slow device a moving view has fewer pixels, and all of them again when it rests", async ({ app }) => {
  await app.page.addInitScript(() => {
    const ask = requestAnimationFrame;
    window.fewest = Infinity;
    const slowly = (draw) => (time) => {
      for (const until = performance.now() + (window.isSlow ? 50 : 0); performance.now() < until; );
      draw(time);
      if (window.isSlow) window.fewest = Math.min(window.fewest, blockyard.state().stats.pixels);
    };
    window.requestAnimationFrame = (draw) => ask(slowly(draw));
  });
  await app.start([block(1, [0, 1, 0])]);
  const [{ pixels }, from] = [(await app.state()).stats, await app.locate("Viewport")];
  const fewestInPan = async () => {
    await app.page.evaluate(() => Object.assign(window, { isSlow: true, fewest: Infinity }));
    await app.page.mouse.move(from.x, from.y);
    await app.page.mouse.down({ button: "middle" });
    await app.page.mouse.move(from.x + 120, from.y, { steps: 12 });
    expect((await app.state()).stats.pixels).toBe(pixels);
    await app.release("middle");
    return app.page.evaluate(() => ((window.isSlow = false), window.fewest));
  };
  expect(await fewestInPan()).toBeLessThan(pixels * 0.6);
  await app.menu("View", "Adaptive Quality");
  expect(await fewestInPan()).toBe(pixels);
});
