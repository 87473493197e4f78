import { readFileSync } from "node:fs";

import { COARSE, block, expect, test } from "./support/app.js";
import { serveSite } from "./support/site.js";

test.use(COARSE);

function loseDevice() {
  const canvas = document.querySelector("canvas");
  canvas.getContext("webgpu")?.getConfiguration().device.destroy();
  canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context").loseContext();
}

/** Breaks the editor, and takes the last saved level back in through the recovery page. */
async function recover(app, title, wreck) {
  await app.visitEmpty();
  await app.call("open", readFileSync("crates/formats/tests/fixtures/v1.blockyard", "utf8"));
  await app.call("run", "create.block");
  const level = await app.level();
  await app.page.evaluate(wreck);
  await expect(app.page.getByRole("heading", { name: title })).toBeVisible();
  await expect(app.idle()).rejects.toThrow(title);
  const { text } = await app.download(() => app.page.getByText("Download the Last Saved Level").click());
  app.problems.length = 0;
  return { level, text };
}

test("after a panic the recovery page downloads the last saved level, and can start without it", async ({ app }) => {
  const { level, text } = await recover(app, "Blockyard has crashed", () => {
    // eframe panics when it finds no clock.
    Object.defineProperty(window, "performance", { value: undefined });
    setTimeout(() => blockyard.select([]));
  });
  await expect(app.page.locator("pre")).toContainText("panicked");
  await Promise.all([app.page.waitForEvent("load"), app.page.getByText("Start with an Empty Level").click()]);
  expect(await app.entities()).toEqual([]);
  await app.call("open", text);
  expect(await app.level()).toBe(level);
});

test("after a lost device the recovery page downloads the last saved level, and reloads into it @both", async ({ app }) => {
  const { level, text } = await recover(app, "The graphics device was lost", loseDevice);
  await expect(app.page.locator("#recovery-unsaved")).toBeHidden();
  await Promise.all([app.page.waitForEvent("load"), app.page.getByRole("button", { name: "Reload" }).click()]);
  expect(await app.level()).toBe(level);
  await app.call("open", text);
  expect(await app.level()).toBe(level);
});

test("after a lost device, edits that storage refused can still be downloaded", async ({ app }) => {
  await app.start([block(1, [0, 1, 0])]);
  await app.idle();
  await app.refuseWrites();
  await app.call("setProperty", 1, "name", "Never stored");
  await app.idle();
  await app.page.evaluate(loseDevice);
  const { text } = await app.download(() => app.page.locator("#recovery-unsaved").click());
  expect(JSON.parse(text).entities[0].name).toBe("Never stored");
  app.problems.length = 0;
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("a new deployment is offered and not forced, and with the server stopped the app reloads, edits and saves", async ({ app }) => {
    let suffix = "";
    const alter = (name, body) => (/^(index.html|service-worker.js)$/.test(name) ? String(body).replace(/build-[\d-]+/, `$&${suffix}`) : body);
    const site = await serveSite({ alter });
    const build = () => app.page.locator("meta[name=build]").getAttribute("content");
    await app.visit(`${site.url}?quality=fast`);
    await app.page.waitForFunction(() => navigator.serviceWorker.controller);
    const { errors, data } = await (await app.page.context().newCDPSession(app.page)).send("Page.getAppManifest");
    expect([errors, JSON.parse(data).display]).toEqual([[], "standalone"]);
    const first = await build();
    const other = await (await app.newTab()).visit(`${site.url}?quality=fast`);
    await other.page.evaluate(() => (window.wasNotReloaded = true));
    await other.call("run", "file.new");
    await app.page.bringToFront();

    suffix = "-next";
    // The browser joins a check to one that is under way, which may have seen the old build.
    const comeBack = () => app.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange"))).then(app.labels);
    await expect.poll(comeBack).toContain("Reload to Update");
    await app.reload();
    await app.call("setProperty", 1, "name", "Before");
    expect(await build()).toBe(first);
    const { x, y } = await app.locate("Reload to Update");
    await Promise.all([app.page.waitForEvent("load"), app.page.mouse.click(x, y)]);
    expect([await build(), (await app.entity(1)).name]).toEqual([`${first}-next`, "Before"]);
    await other.call("run", "create.block");
    expect([(await other.state()).saved, await other.page.evaluate(() => window.wasNotReloaded)]).toEqual([true, true]);
    await other.page.close();

    site.stop();
    await app.reload();
    await app.call("setProperty", 1, "name", "Offline");
    expect((await app.state()).saved).toBe(true);
    await app.reload();
    expect((await app.entity(1)).name).toBe("Offline");
  });
});
