import { PNG } from "pngjs";

import { COARSE, block, expect, levelText, test } from "./support/app.js";
import { fingers } from "./support/playing.js";

test.use(COARSE);

const area = (id, name, x, z) => block(id, [x, 1.5, z], [4, 3, 4], { name, area: {} });

/** Three lanes along Z, between two bases. The loose wall lies in the west lane's wall. */
const LANES = [
  block(1, [0, -0.25, 0], [30, 0.5, 48], { name: "Ground" }),
  block(2, [-5, 1.5, 0], [1, 3, 28]),
  block(3, [5, 1.5, 0], [1, 3, 28]),
  block(4, [-10, 1.5, 8], [10, 3, 1], { name: "Loose wall" }),
  { id: 5, translation: [0, 0, 20], player_start: { team: "Red" } },
  { id: 6, translation: [0, 0, -20], player_start: { team: "Blue" } },
  area(7, "Mid", 0, 0),
  area(8, "=West", -10, 0),
  area(9, "East", 10, 0),
  area(10, "Red base", 0, 20),
  area(11, "Blue base", 0, -20),
];
const ABOVE = [[16, 42, 30], [0, 0, 2]];

const row = async (app, name) => (await app.labels()).find((it) => it.startsWith(`${name} | `));

test("the table of travel times takes two gestures, follows a dragged wall, and is copied as text @both", async ({ app }) => {
  await app.start(LANES, ...ABOVE);
  const bare = await app.colourAt([10, 0, 12]);
  await app.menu("Ask About the Level", "Travel Time");
  await expect.poll(() => row(app, "Mid")).toBe("Mid | 3.6 | 3.6");
  expect([await row(app, "Seconds walking"), await app.colourAt([10, 0, 12])]).toEqual(["Seconds walking | Red | Blue", expect.not.arrayContaining(bare)]);

  await app.call("select", [4]);
  await app.press("2");
  const [handle, from, to] = await Promise.all(["Move X", [-10, 1.5, 8], [0, 1.5, 8]].map((it) => app.locate(it)));
  await app.pull(handle, { x: handle.x + to.x - from.x, y: handle.y + to.y - from.y });
  await expect.poll(() => row(app, "Mid")).toMatch(/^Mid \| \d\d\.\d \| 3\.6$/);
  await app.release();
  await app.click("Copy Table");
  const copied = await app.page.evaluate(() => navigator.clipboard.readText());
  expect(copied.split("\n").map((line) => line.split("\t")[0])).toEqual(["Seconds walking", "Mid", "'=West", "East", "Red base", "Blue base", ""]);
});

test("a route by two clicks is the script's, and a problem is mended from its panel", async ({ app }) => {
  await app.start([...LANES, block(12, [0, 1, 20], [2, 2, 2], { name: "Crate" })], ...ABOVE);
  await app.press("y");
  await app.click([10, 0, 10]);
  await app.click([10, 0, -10]);
  await expect.poll(() => app.labels()).toContainEqual(expect.stringMatching(/^(19.9|20|20.1) m · 4.0 s walking/));
  expect(await app.call("route", [10, 0, 10], [10, 0, -10])).toMatchObject({ metres: 20, walk_seconds: 4, run_seconds: 2.5 });
  expect(await app.call("route", [10, 0, 10], [5, 3, 0])).toBe(null);

  await app.call("run", "layout.problems");
  await expect.poll(() => app.labels()).toContainEqual(expect.stringMatching(/^1 error/));
  await app.click((await app.labels()).find((it) => it.startsWith("Move to Floor")));
  await expect.poll(() => app.labels()).toContain("No problems");
});

test("a note from a phone comes back by link into the sender's level, once", async ({ app, browser }) => {
  await app.start(LANES, ...ABOVE);
  const link = (await app.call("shareLink")).replace("#", "?quality=fast#");
  const profile = await browser.newContext({ viewport: { width: 372, height: 664 }, hasTouch: true, isMobile: true, ...COARSE });
  await profile.grantPermissions(["clipboard-read", "clipboard-write"]);
  const phone = await (await app.newTab(profile)).visit(link);
  const [{ tap }, text] = [await fingers(phone), "<b>Too open</b> =1+1"];
  await tap("Note");
  await tap([0, 0, 5]);
  await tap("Note text");
  await phone.page.keyboard.type(text);
  await tap("Add Note");
  await phone.reload();
  await tap("Send Notes…");
  await tap("Copy Link");
  const back = await phone.page.evaluate(() => navigator.clipboard.readText());
  await profile.close();
  expect(back.length).toBeLessThan(400);

  await app.call("open", levelText([block(1, [0, 1, 0])], "Another"));
  const notes = async () => (await app.entities()).filter((it) => it.note).map((it) => [it.note.text, it.note.on]);
  for (const news of ["Added 1 note.", "The level has these notes already."]) {
    await app.page.goto("about:blank");
    await app.visit(back.replace("#", "?quality=fast#"));
    await expect.poll(async () => (await app.state()).message).toBe(news);
    expect(await notes()).toEqual([[text, 1]]);
  }
  await app.page.evaluate((hash) => (location.hash = hash), back.slice(back.indexOf("#"), -20));
  await expect.poll(() => app.labels()).toContainEqual(expect.stringContaining("The notes link was cut short."));
  expect(await notes()).toHaveLength(1);
});

test("the view and a plan are saved as pictures, and a change is taken from a file @both", async ({ app }) => {
  await app.start(LANES, ...ABOVE);
  const picture = PNG.sync.read((await app.download(() => app.call("run", "export.png"))).bytes);
  expect(new Set(picture.data).size).toBeGreaterThan(50);
  const { text } = await app.download(() => app.call("run", "export.plan"));
  const labels = await app.page.evaluate((svg) => [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("text")].map((it) => it.textContent), text);
  expect(labels).toEqual(expect.arrayContaining(["Red start", "=West"]));

  await app.call("run", "layout.compare");
  const other = levelText([...LANES.slice(0, 3), ...LANES.slice(4), block(20, [0, 1, 8], [2, 2, 2], { name: "Cover" })]);
  await app.pickFile({ name: "theirs.blockyard", mimeType: "application/json", buffer: Buffer.from(other) }, ["A File…"]);
  await expect.poll(() => app.labels()).toEqual(expect.arrayContaining(["Added: Loose wall", "Removed: Cover"]));
  await app.menu("Take Cover", "Take Changes");
  expect([(await app.entities()).length, (await app.state()).undo]).toEqual([12, ["Take Changes"]]);
});
