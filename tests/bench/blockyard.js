// Blockyard's side of the benchmark. It runs in the editor's page, after `probes.js`.
import { DRAGGED, blocksOf, camerasOf, finishGl, median, timed, timedPicks } from "./common.js";

const RUNS = 9;
const canvas = document.querySelector("canvas");
const finish = () => canvas.getContext("webgpu")?.getConfiguration().device.queue.onSubmittedWorkDone() ?? finishGl(canvas.getContext("webgl2"));
const rest = () => blockyard.idle().then(finish);
const widget = (label) => blockyard.widgets().find((it) => it.label === label);
const middle = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });
const levelText = (name, entities) => JSON.stringify({ format: "blockyard", version: 1, name, entities });

function send(type, { x, y }) {
  canvas.dispatchEvent(new PointerEvent(type, { clientX: x, clientY: y, button: 0, bubbles: true, pointerType: "mouse" }));
}

async function until(holds) {
  const { port1, port2 } = new MessageChannel();
  port1.start();
  while (!holds()) await new Promise((resolve) => (port1.addEventListener("message", resolve, { once: true }), port2.postMessage(0)));
}

/** The main thread's time for `act` and the frame that shows it, and that with the wait for the GPU. */
async function frame(act) {
  await rest();
  const [before, acting] = [blockyard.state().stats.frames, await timed(act)];
  let main = acting;
  while (blockyard.state().stats.frames === before) main += await window.nextFrameCost();
  return { main, whole: main + (await timed(finish)) };
}

async function open(text, camera) {
  const { whole } = await frame(() => (blockyard.open(text), blockyard.setCamera(...camera)));
  await rest();
  return whole;
}

async function marquee() {
  const { x, y, width, height } = widget("Viewport");
  const [from, to] = [{ x: x + 10, y: y + 10 }, { x: x + width / 2, y: y + height - 10 }];
  blockyard.select([]);
  for (const [type, at] of [["mousemove", from], ["pointerdown", from], ["mousemove", to]]) await (send(type, at), rest());
  return timed(() => send("pointerup", to));
}

async function drag(count) {
  // The gizmo stands on the last, which is in the middle of the view.
  const side = Math.ceil(Math.sqrt(count));
  blockyard.select([...Array.from({ length: Math.min(count, DRAGGED) - 1 }, (_, index) => index + 1), (side >> 1) * (side + 1) + 1]);
  blockyard.run("tool.move");
  await rest();
  const from = middle(widget("Move X"));
  for (const type of ["mousemove", "pointerdown"]) await (send(type, from), rest());
  const cost = await median(RUNS, async (run) => (await frame(() => send("mousemove", { x: from.x + 10 * (run + 1), y: from.y }))).main);
  blockyard.run("edit.undo");
  send("pointerup", from);
  await rest();
  blockyard.run("tool.select");
  blockyard.select([]);
  return cost;
}

async function editAndSave(run, undoes) {
  await rest();
  return timed(() => {
    blockyard.setProperty(1, "translation.y", 10 + run + Number(undoes) / 2);
    if (undoes) blockyard.run("edit.undo");
    return until(() => blockyard.state().saved);
  });
}

/** From the click on its row in the library. */
async function reopen(name) {
  blockyard.run("file.close");
  await rest();
  const at = middle(widget(name));
  send("mousemove", at);
  await rest();
  return timed(async () => {
    for (const type of ["pointerdown", "pointerup"]) send(type, at);
    while (!document.title.startsWith(name)) await window.nextFrameCost();
    await finish();
  });
}

export async function playStart(text) {
  if (text) blockyard.open(text);
  return median(3, async () => {
    await rest();
    const cost = await timed(() => blockyard.run("play.start"));
    blockyard.run("play.stop");
    return cost;
  });
}

export async function measure(count) {
  const [cameras, entities] = [camerasOf(count), blocksOf(count).map(({ size, at }, index) => ({ id: index + 1, translation: at, block: { size } }))];
  const turn = (from, part) => median(RUNS, async (run) => (await frame(() => blockyard.setCamera(...cameras[from](run + 1))))[part]);
  const empty = window.wasmMemory.buffer.byteLength;
  await open(levelText("Grid 0", entities), cameras.outside(0));
  const results = { bytesPerBlock: (window.wasmMemory.buffer.byteLength - empty) / count };
  results.orbit = await turn("outside", "main");
  results.drawCalls = blockyard.state().stats.drawCalls;
  results.pick = await median(RUNS, () => timedPicks(widget("Viewport"), blockyard.pick));
  results.marquee = await median(3, marquee);
  results.drag = await drag(count);
  results.save = await median(RUNS, (run) => editAndSave(run, false));
  results.undoAndSave = await median(RUNS, (run) => editAndSave(run, true));
  blockyard.run("layout.maximize");
  results.inside = await turn("inside", "whole");
  results.outside = await turn("outside", "whole");
  blockyard.run("layout.maximize");
  results.play = await playStart();
  await rest();
  const { frames } = blockyard.state().stats;
  await new Promise((resolve) => setTimeout(resolve, 2000));
  results.idleFrames = blockyard.state().stats.frames - frames;
  results.openStored = await median(3, () => reopen("Grid 0"));
  results.openFile = await median(3, (run) => open(levelText(`Grid ${run + 1}`, entities), cameras.outside(0)));
  return results;
}
