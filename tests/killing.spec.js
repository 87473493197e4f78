// Kills the browser that it starts. `scripts/kill-test` runs it with many more kills.
import { block, expect, levelText, test } from "./support/app.js";
import { launchKillable } from "./support/killable.js";

const KILLS = Number(process.env.BLOCKYARD_KILLS ?? 3);
const BLOCKS = 1500;

function seeded(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

/** Each edit moves every block up a step, so a level with two heights in it was torn. */
async function editForEver() {
  for (let height = JSON.parse(blockyard.level()).entities[0].translation[1]; ; ) {
    if (blockyard.state().saved) window.tellSaved(height);
    blockyard.run("nudge.up");
    height += 0.25;
    await new Promise((resolve) => setTimeout(resolve, (height * 52) % 90));
  }
}

test("a browser that is killed while it loads or saves reopens a whole level, no older than the last Saved", async ({ baseURL }, info) => {
  test.setTimeout((KILLS + 2) * 60_000);
  const [random, problems] = [seeded(Number(process.env.BLOCKYARD_SEED ?? 20_260_101)), []];
  const launch = () => launchKillable(info.outputPath("profile"), problems, { baseURL, viewport: { width: 800, height: 500 } });
  const pause = (most) => new Promise((resolve) => setTimeout(resolve, random() * most));

  let [{ app, kill }, saved] = [await launch(), 1];
  await app.visit();
  await app.call("open", levelText(Array.from({ length: BLOCKS }, (_, index) => block(index + 1, [index * 3, 1, -900]))));
  await app.call("setCamera", [0, 5, 0], [0, 5, 9]);
  for (let round = 0; round < KILLS; round++) {
    await app.idle();
    await app.page.exposeFunction("tellSaved", (height) => (saved = Math.max(saved, height)));
    // One edit is sure to be saved, however slow the machine.
    await app.page.evaluate(() => (blockyard.run("select.all"), blockyard.run("nudge.up"), blockyard.idle()));
    saved = (await app.entity(1)).translation[1];
    app.page.evaluate(editForEver).catch(() => {});
    await pause(2500);
    await kill();
    if (round % 3 === 0) {
      ({ app, kill } = await launch());
      await app.page.goto("?quality=fast", { waitUntil: "commit" });
      await pause(2500);
      await kill();
    }
    ({ app, kill } = await launch());
    const heights = (await (await app.visit()).entities()).map((entity) => entity.translation[1]);
    expect([heights.length, new Set(heights).size, (await app.state()).readOnly]).toEqual([BLOCKS, 1, false]);
    expect(heights[0]).toBeGreaterThanOrEqual(saved);
  }
  await app.page.context().close();
  console.log(`${KILLS} kills while editing, and ${(saved - 1) * 4} edits shown as Saved`);
  expect(problems).toEqual([]);
});
