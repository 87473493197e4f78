// The main flow in a released Firefox, which Playwright cannot drive: scripts/test-firefox runs this.
import { launch } from "puppeteer-core";

import { App, brightness, expect } from "../support/app.js";

const [executablePath, site] = process.argv.slice(2);
const problems = [];
const browser = await launch({
  browser: "firefox",
  executablePath,
  headless: false,
  defaultViewport: { width: 1280, height: 720 },
  extraPrefsFirefox: { "webgl.force-enabled": true },
});

async function visit(address, profile = browser) {
  const page = await profile.newPage();
  const screenshot = page.screenshot.bind(page);
  page.screenshot = async (options) => Buffer.from(await screenshot(options));
  return new App(page, problems).visit(address);
}

try {
  const app = await visit(site);
  expect([await app.page.title(), await app.labels()]).toEqual(["Arena · Blockyard", expect.arrayContaining(["Welcome to Blockyard"])]);
  await app.menu("File", "New");
  const onFloor = [3, 0.25, 2.5];
  const bareGround = await app.colourAt(onFloor);

  await app.press("b");
  await app.drag([-4, 0, -3], [4, 0, 3]);
  await app.click([4, 0, 3]);
  await app.press("r");
  await app.drag([-3, 0.25, -2], [1, 0.25, 1]);
  await app.click([1, 0.25, 1]);
  await app.press("d");
  await app.click([-1, 1.5, 1]);
  await app.click("Add Sliding Door");
  expect((await app.state()).undo).toEqual(["Draw Block", "Draw Room", "Add Door", "Add Sliding Door"]);
  expect(brightness(await app.colourAt(onFloor))).toBeGreaterThan(brightness(bareGround) + 30);

  await app.call("select", [2]);
  await app.fill("Name", "Hut");
  const finished = await app.level();
  await app.holding(["Control"], () => app.press("z"));
  expect((await app.entity(2)).name).toBeUndefined();
  await app.holding(["Control"], () => app.press("y"));
  await app.reload();
  expect(await app.level()).toBe(finished);

  const visitor = await visit(await app.call("shareLink"), await browser.createBrowserContext());
  expect(await visitor.level()).toBe(finished);
  await visitor.click("Play");
  const before = (await visitor.state()).player.position;
  await visitor.holding(["w"], () =>
    visitor.page.waitForFunction(([x, , z]) => Math.hypot(blockyard.state().player.position[0] - x, blockyard.state().player.position[2] - z) > 0.3, {}, before),
  );
  expect(problems).toEqual([]);
  console.log(`${await browser.version()} passes, drawing with ${(await app.state()).backend}.`);
} finally {
  await browser.close();
}
