import { COARSE, expect, test } from "./support/app.js";

test.use(COARSE);

// The whole routes are walked by `crates/play/tests/play/examples.rs`.
test("the arena greets a first visit, and each example opens from File and is walked from its start", async ({ app }) => {
  await app.visit();
  expect([await app.page.title(), await app.labels()]).toEqual(["Arena · Blockyard", expect.arrayContaining(["Welcome to Blockyard"])]);
  await app.press("t");
  expect(await app.labels()).not.toContain("Welcome to Blockyard");
  for (const name of ["The Heist", "Lighthouse Island", "Gym", "Arena"]) {
    await app.menu("File", "Examples", name);
    expect(JSON.parse(await app.level()).name).toBe(name);
    await app.press("p");
    const [, height, depth] = (await app.state()).player.position;
    await app.holding(["w"], () => app.page.waitForFunction((goal) => blockyard.state().player.position[2] < goal, depth - 1.5));
    expect((await app.state()).player.position[1]).toBeGreaterThan(height - 3);
    await app.press("p");
  }
  await app.menu("File", "Examples", "Three Lanes");
  await app.menu("Ask About the Level", "Travel Time");
  await expect.poll(app.labels, { timeout: 30_000 }).toEqual(expect.arrayContaining(["Seconds walking | Red | Blue", "Plaza | 4.4 | 4.4"]));
  // Its note asks for this.
  await app.call("stretch", [-40, -10, 8], [40, 30, 30], [0, 0, 3]);
  expect((await app.entities()).find((it) => it.name === "Market").translation).toEqual([0, 1.5, 15]);
});
