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

/** Real touches. Each point is a finger, in the order that they came down. */
export async function fingers(app) {
  const session = await app.page.context().newCDPSession(app.page);
  const touch = async (type, ...points) => {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((point, id) => ({ ...point, id })) });
    await app.idle();
  };
  return { touch, tap: async (place) => (await touch("touchStart", await app.locate(place)), touch("touchEnd")) };
}
