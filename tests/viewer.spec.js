import { COARSE, block, expect, levelText, test } from "./support/app.js";
import { fingers } from "./support/playing.js";
import { listen } from "./support/site.js";

test.use(COARSE);

const MARKUP = `<script>window.ran=1</script>`;
const tier = (id, kind, name, parent) => ({ id, name, parent, group: { kind } });
const HOUSE = [
  tier(1, "building", MARKUP),
  tier(2, "storey", "Ground", 1),
  tier(3, "zone", "Hall", 2),
  block(4, [0, 1, 0], [2, 2, 2], { parent: 3 }),
  block(5, [3, 1, 0], [2, 2, 2], { parent: 3 }),
  tier(6, "storey", "Upper", 1),
  block(7, [0, 3, 0], [2, 2, 2], { parent: 6 }),
  block(8, [0, -0.5, 0], [40, 1, 40]),
];

async function linkToHouse(app) {
  await app.visitEmpty();
  await app.call("open", levelText(HOUSE, MARKUP));
  await app.call("setCamera", [2, 7, 14], [1.5, 1, 0]);
  return (await app.call("shareLink")).replace("#", "?quality=fast#");
}

test("a link opens read-only at the sender's camera, drills down, plays, and writes nothing until Edit a Copy", async ({ app }) => {
  const link = await linkToHouse(app);
  const [level, stored, settings] = [await app.level(), await app.dump(), await app.page.evaluate(() => ({ ...localStorage }))];
  const visitor = await (await app.newTab()).visit(`${link}).`);
  const [view, middle] = [await visitor.locate("Viewport"), await visitor.locate([1.5, 1, 0])];
  expect(Math.hypot(view.x - middle.x, view.y - middle.y)).toBeLessThan(1);
  await expect(visitor.call("run", "create.block")).rejects.toThrow("Edit a Copy");

  const after = async (place, options) => (await visitor.click(place, options), visitor.selected());
  for (const id of [1, 2, 3, 4]) expect(await after([0, 1, 1])).toEqual([id]);
  expect(await after([3, 1, 1], { keys: ["Shift"] })).toEqual([4, 5]);
  expect(await after([-5, 0, 3])).toEqual([3]);
  await visitor.menu("Choose instead of Ground", "Upper");
  await visitor.press("Delete", "Control+d");
  expect([await visitor.selected(), await visitor.level()]).toEqual([[6], level]);
  expect(await visitor.labels()).toEqual(expect.arrayContaining([MARKUP, `Choose instead of ${MARKUP.slice(0, 29)}`]));
  await visitor.click("Play");
  expect((await visitor.state()).player).not.toBeNull();
  await visitor.press("p");
  expect([(await visitor.dump()).levels, await visitor.page.evaluate(() => [{ ...localStorage }, window.ran])]).toEqual([stored.levels, [settings, undefined]]);

  await visitor.click("Edit a Copy");
  await visitor.call("setProperty", 4, "name", "Mine");
  await visitor.idle();
  await visitor.reload();
  expect([(await visitor.entity(4)).name, (await visitor.state()).readOnly]).toEqual(["Mine", false]);
  expect((await visitor.dump()).chunks).toEqual(expect.arrayContaining(stored.chunks));
});

test("on a phone, a tap selects, a finger turns, two zoom, and the stick walks", async ({ app, browser }) => {
  const link = await linkToHouse(app);
  const profile = await browser.newContext({ viewport: { width: 372, height: 664 }, hasTouch: true, isMobile: true, deviceScaleFactor: 1 });
  const phone = await (await app.newTab(profile)).visit(link);
  const { touch, tap } = await fingers(phone);
  const width = async () => (await phone.locate([1, 1, 0])).x - (await phone.locate([-1, 1, 0])).x;
  await tap([0, 1, 1]);
  expect(await phone.selected()).toEqual([1]);
  expect((await phone.call("widgets")).filter(({ x, width: across }) => x < 0 || x + across > 372)).toEqual([]);

  const before = await width();
  await touch("touchStart", { x: 150, y: 400 }, { x: 210, y: 400 });
  await touch("touchMove", { x: 120, y: 400 }, { x: 240, y: 400 });
  await touch("touchEnd");
  const [zoomed, axis] = [await width(), await phone.locate("Side View")];
  await touch("touchStart", { x: 80, y: 450 });
  await touch("touchMove", { x: 330, y: 450 });
  await touch("touchEnd");
  expect([zoomed / before > 1.4, (await phone.locate("Side View")).x < axis.x - 8, await phone.selected()]).toEqual([true, true, [1]]);

  await tap("Play");
  expect((await phone.labels()).filter((label) => label.endsWith("Stop"))).toEqual(["Touch Stop"]);
  const [start, stick] = [(await phone.state()).player.position, await phone.locate("Touch Stick")];
  await touch("touchStart", { x: stick.x, y: stick.y - 50 });
  await phone.page.waitForFunction(([x, , z]) => Math.hypot(blockyard.state().player.position[0] - x, blockyard.state().player.position[2] - z) > 0.5, start);
  await touch("touchEnd");
  expect(await phone.page.evaluate(() => indexedDB.databases())).toEqual([]);
  await profile.close();
});

test("?src= fetches without credentials into the viewer, also in another site's sandboxed frame, and names what goes wrong", async ({ app, baseURL }) => {
  const cookies = [];
  const host = await listen((request, response) => {
    const headers = { "access-control-allow-origin": "*", "set-cookie": "secret=1" };
    if (request.url === "/") return response.writeHead(200, headers).end(`<!doctype html><iframe sandbox="allow-scripts allow-same-origin" width="700" height="500" src="${at("/house")}"></iframe>`);
    if (request.url === "/huge") return response.writeHead(200, { ...headers, "content-length": 3e8 }).write("{");
    if (request.url === "/house") cookies.push(request.headers.cookie);
    response.writeHead(200, headers).end(request.url === "/house" ? levelText(HOUSE) : "<html>");
  });
  const at = (path) => `${baseURL}?quality=fast&src=${encodeURIComponent(host.origin + path)}`;
  await app.page.goto(host.origin);
  const frame = app.page.frames()[1];
  const { x, y } = await frame.evaluate(() => blockyard.project([3, 2, 0]));
  await frame.locator("canvas").click({ position: { x, y } });
  expect(await frame.evaluate(() => blockyard.idle().then(blockyard.state))).toMatchObject({ readOnly: true, selection: { ids: [1] } });
  expect(cookies).toEqual([undefined]);

  for (const [address, cause] of [[at("/huge"), "at most 256 MB"], [at("/page"), "not a Blockyard level"], ["?src=javascript:alert(1)", "not an http or https address"]]) {
    await app.visit(address);
    expect((await app.state()).message).toContain(cause);
  }
  expect([await app.page.evaluate(() => indexedDB.databases()), app.page.url()]).toEqual([[], expect.stringContaining("src=")]);
  host.stop();
});

test("a level that is too large for a link offers the file and a ?src= link", async ({ app, baseURL }) => {
  await app.visit();
  await app.click("Share Link…");
  const length = (await app.call("shareLink")).length.toLocaleString("en");
  expect(await app.labels()).toEqual(expect.arrayContaining([`${length} characters`, expect.stringContaining("chat apps cut")]));
  await app.press("Escape");
  await app.open([block(1, [0, 1, 0])]);
  await app.page.evaluate(() => blockyard.setProperty(1, "properties.noise", Array.from({ length: 200_000 }, Math.random).join("")));
  await app.click("Share Link…");
  expect((await app.labels()).join()).toMatch(/too large for a link.*Download/s);
  await app.fill("File address", "https://example.com/a b.blockyard?v=1&w=2");
  expect(await app.page.evaluate(() => navigator.clipboard.readText())).toBe(`${baseURL}?src=${encodeURIComponent("https://example.com/a%20b.blockyard?v=1&w=2")}`);
});

test("a phone's first visit is to the viewer, and its own levels are offered there", async ({ app }) => {
  await app.page.setViewportSize({ width: 372, height: 664 });
  await app.visit();
  expect([(await app.state()).readOnly, await app.page.evaluate(() => blockyard.level().includes("Arena"))]).toEqual([true, true]);
  await app.open([block(1, [0, 1, 0])]);
  await app.click("Open in the Viewer");
  expect([(await app.state()).readOnly, (await app.entities()).length]).toEqual([true, 1]);
});

test("the viewer's tour goes from one saved view to the next, round again, and to one from its list", async ({ app }) => {
  const views = { Gate: -6, Yard: 0, Keep: 9 };
  await app.start(Object.entries(views).map(([name, x]) => ({ name, translation: [x, 2, 10], camera: {} })));
  const visitor = await (await app.newTab()).visit((await app.call("shareLink")).replace("#", "?quality=fast#"));
  const middle = await visitor.locate("Viewport");
  const expectAt = async (name) => {
    const { x, y } = await visitor.locate([views[name], 2, 0]);
    expect([Math.hypot(x - middle.x, y - middle.y) < 1, (await visitor.state()).message]).toEqual([true, name]);
  };
  for (const name of ["Gate", "Yard", "Keep", "Gate"]) {
    await visitor.click("Next Saved View");
    await expectAt(name);
  }
  await visitor.menu("Saved Views", "Keep");
  await expectAt("Keep");
  await visitor.press(",");
  await expectAt("Yard");
});
