// GPU memory, counted as what has been created and not destroyed.
import { COARSE, block, brightness, expect, flag, test } from "./support/app.js";

function countMemory() {
  window.live = new Map();
  for (const [create, Kind] of [["createTexture", GPUTexture], ["createBuffer", GPUBuffer]]) {
    const [make, { destroy }] = [GPUDevice.prototype[create], Kind.prototype];
    GPUDevice.prototype[create] = function (descriptor) {
      const made = make.call(this, descriptor);
      const texels = made.width * made.height * made.depthOrArrayLayers * made.sampleCount * (made.mipLevelCount > 1 ? 4 / 3 : 1);
      window.live.set(made, made.size ?? 4 * texels);
      return made;
    };
    Kind.prototype.destroy = function () {
      window.live.delete(this);
      return destroy.call(this);
    };
  }
}

const usage = (app) =>
  app.page.evaluate(async () => {
    await blockyard.idle();
    // The panels' own buffers only ever grow, by doubling.
    const own = [...window.live].filter(([made]) => !made.label.startsWith("egui"));
    return { count: own.length, megabytes: own.reduce((sum, [, bytes]) => sum + bytes, 0) / 1e6 };
  });

test.describe(() => {
  test.use(COARSE);

  test("resizing, editing and opening leave no texture or buffer behind, and many textures take bounded memory", async ({ app }) => {
    await app.page.addInitScript(countMemory);
    const room = [{ id: 1, room: { size: [4, 3, 4] } }];
    await app.start(room);
    const before = await usage(app);
    for (const width of [1000, 900, 1100]) await app.page.setViewportSize({ width, height: 720 }).then(app.idle);
    for (const side of [5, 6]) await app.call("setProperty", 1, "size.x", side);

    const widths = Array.from({ length: 129 }, (_, index) => index + 2);
    const assets = Object.fromEntries(widths.map((width) => [width, `data:image/png;base64,${flag(width, 2).toString("base64")}`]));
    const materials = widths.map((width) => ({ id: 32 + width, texture: String(width) }));
    await app.call("open", JSON.stringify({ format: "blockyard", version: 1, materials, assets }));
    expect((await usage(app)).megabytes - before.megabytes).toBeLessThan(110);
    await app.open(room);
    expect(await usage(app)).toEqual(before);
  });
});

test.describe(() => {
  test.use({ viewport: { width: 240, height: 400 }, hasTouch: true, isMobile: true, deviceScaleFactor: 3 });

  test("a phone starts at Fast quality, and draws two pixels to the point", async ({ app }) => {
    await app.page.addInitScript(countMemory);
    await app.visitEmpty("");
    await app.open([block(1, [0, 1, 0])]);
    await app.page.evaluate(async () => (location.hash = new URL(await blockyard.shareLink()).hash));
    await expect.poll(app.labels).toContain("Edit a Copy");
    const targets = await app.page.evaluate(() => [...window.live.keys()].filter((it) => it.height > it.width && !it.label).map((it) => [it.width, it.sampleCount]));
    expect(new Set(targets.map(String))).toEqual(new Set(["480,1"]));
    expect(brightness(await app.colourAt([0, 1, 1]))).toBeGreaterThan(60);
  });
});
