/** Holds keys in Play until the player's feet are as `arrived` wants, and gives where they were just then. */
export async function walk(app, keys, arrived) {
  let feet;
  await app.holding(keys, async () => {
    const found = await app.page.waitForFunction(`[blockyard.state().player.position].find(${arrived})`, null, { timeout: 30_000 });
    feet = await found.jsonValue();
  });
  return feet;
}

export async function play(app) {
  await app.click("Play");
  await app.page.waitForFunction(() => Boolean(document.pointerLockElement));
}
