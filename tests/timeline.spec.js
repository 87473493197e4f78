import validator from "gltf-validator";

import { COARSE, block, expect, test } from "./support/app.js";
import { play } from "./support/playing.js";
import { posesWithThree } from "./support/three.js";

test.use(COARSE);

/** The player starts on the raft. */
const YARD = [
  block(1, [0, -0.25, 0], [24, 0.5, 24], { name: "Ground" }),
  block(2, [0, 0.125, 0], [3, 0.25, 3], { name: "Raft" }),
  block(3, [0, 1, -2], [2, 2, 2], { name: "Zone", trigger: {} }),
  { id: 4, translation: [0, 0.25, 0], player_start: {} },
];

/** A place on the ruler, some pixels from its left. */
const onRuler = async (app, pixels) => (({ x, y }) => ({ x: x + pixels, y: y + 12 }))(await app.widget("Time"));

test("a platform is keyed through three poses, started by a trigger and ridden, and three.js plays the same", async ({ app, context }) => {
  await app.start(YARD, [8, 9, 14], [0, 1, 0]);
  await app.click([1.2, 0.25, 1.2]);
  await app.menu("Create", "Timeline", "Sequence");
  await app.click("Key");
  for (const [pixels, arrow, origin, offset] of [[150, "Move Y", [0, 0.125, 0], [0, 2, 0]], [250, "Move X", [0, 2.125, 0], [3, 0, 0]], [350, "Move Z", [3, 2.125, 0], [0, 0, 2]]]) {
    await app.click(await onRuler(app, pixels));
    await app.dragArrow(arrow, origin, offset);
  }
  await app.click("Key");
  const clips = (await app.entities()).filter((it) => it.clip);
  expect(clips.map((it) => it.clip.translation)).toEqual([[0, 2, 0], [3, 2, 0], [3, 2, 2]]);

  await expect.poll(async () => (await app.state()).saved).toBe(true);
  const keyed = await app.level();
  await app.pull(await onRuler(app, 5), await onRuler(app, 300));
  expect([await app.level(), (await app.state()).saved]).toEqual([keyed, true]);
  await app.release();
  await app.click(await app.widget("Raft", "row"));
  expect(await app.selected()).toEqual([clips[0].parent, ...clips.map((it) => it.id)]);
  await app.press("ArrowRight");
  expect((await app.entity(clips[0].id)).clip.start).toBe(0.1);

  await app.call("select", [3]);
  await app.drag("Wire handle", await onRuler(app, 400));
  const { bytes } = await app.download(() => app.call("run", "export.glb"));
  expect((await validator.validateBytes(new Uint8Array(bytes))).issues).toMatchObject({ numErrors: 0, numWarnings: 0 });
  await play(app);
  await app.call("run", "play.pause");
  expect(await app.call("position", 2)).toEqual([0, 0.125, 0]);
  const ride = await app.page.evaluate(() => {
    while (!blockyard.state().play.events.length) blockyard.advance(1 / 120, { forward: true });
    return [1, 1, 1, 1, 3].map((seconds) => (blockyard.advance(seconds), [blockyard.position(2), blockyard.state().player.position]));
  });
  expect([ride[4][0], ride[4][1][1]]).toEqual([[3, 2.125, 2], expect.closeTo(2.25, 1)]);
  const shown = await posesWithThree(context, bytes, "Sequence", "Raft", [1, 2, 3, 4]);
  shown.forEach((place, index) => place.forEach((part, axis) => expect(part).toBeCloseTo(ride[index][0][axis], 1)));
});

test("saved views become a fly-through, which is recorded as a video and offered by the viewer", async ({ app }) => {
  await app.start([...YARD, { id: 5, translation: [0, 3, 9], camera: {} }, { id: 6, translation: [4, 3, 6], camera: {} }]);
  await app.menu("View", "Saved Views", "Make Fly-Through");
  const { bytes } = await app.download(() => app.click("Sequence as Video"));
  const video = await app.page.evaluate(async (numbers) => {
    const element = Object.assign(document.createElement("video"), { src: URL.createObjectURL(new Blob([new Uint8Array(numbers)])), muted: true });
    await Promise.all([element.play(), new Promise((resolve) => element.addEventListener("ended", resolve))]);
    return { hasPicture: element.videoWidth > 0, isWhole: element.currentTime > 1.5 };
  }, [...bytes]);
  expect(video).toEqual({ hasPicture: true, isWhole: true });

  const viewer = await app.newTab();
  await viewer.visit(await app.call("shareLink"));
  await viewer.call("setCamera", [0, 30, 30], [0, 0, 0]);
  const [before, button] = [await viewer.call("project", [0, 0, -9]), await viewer.locate("Fly-Through")];
  await Promise.all([viewer.page.waitForFunction((was) => blockyard.project([0, 0, -9])?.y !== was, before.y), viewer.page.mouse.click(button.x, button.y)]);
  await expect.poll(() => viewer.call("project", [0, 0, -9])).toEqual(before);
});
