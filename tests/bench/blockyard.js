// Blockyard's side of the benchmark. It runs in the editor's page, after `probes.js`.
import { DRAGGED, PAINTS, RUNS, VIEWPORT, blocksOf, camerasOf, finishGl, median, timed, timedPicks, turningAt } from "./common.js";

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
  const [whole, { width, height }] = [main + (await timed(finish)), widget("Viewport")];
  // Adaptive Quality must not flatter a figure.
  if (width === VIEWPORT.width && blockyard.state().stats.pixels < width * height) throw new Error("A frame was drawn with fewer pixels.");
  return { main, whole };
}

/** By the clock, from `act` until the GPU has finished the first frame of the level called `name`. */
async function untilShown(name, act) {
  await rest();
  const cost = await timed(async () => {
    act();
    while (!document.title.startsWith(name)) await window.nextFrameCost();
    await finish();
  });
  await rest();
  return cost;
}

function open(name, entities, camera) {
  const text = levelText(name, entities);
  return untilShown(name, () => (blockyard.open(text), blockyard.setCamera(...camera)));
}

function leftHalf() {
  const { x, y, width, height } = widget("Viewport");
  return [{ x: x + 10, y: y + 10 }, { x: x + width / 2, y: y + height - 10 }];
}

async function marquee() {
  const corners = leftHalf();
  blockyard.select([]);
  await rest();
  return timed(() => blockyard.selectBetween(...corners));
}

/** The release of a real drag, with the highlighting of all that it took and the panels. */
async function marqueeShown() {
  const [from, to] = leftHalf();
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

/** The tops of a square of 2,025 blocks are boxed in the front view and pulled up, so that each is resized. */
async function stretch(count) {
  const side = Math.ceil(Math.sqrt(count));
  const near = (place) => Math.abs(place - (side >> 1)) <= 22;
  blockyard.select(Array.from({ length: count }, (_, index) => index + 1).filter((id) => near((id - 1) % side) && near(Math.floor((id - 1) / side))));
  blockyard.setCamera([0, 10, 130], [0, 10, 0]);
  for (const action of ["view.front", "tool.stretch"]) blockyard.run(action);
  await rest();
  const [from, to, grip] = [[-72, 0.5, 0], [72, 30, 0], [-30, 20, 0]].map((point) => blockyard.project(point));
  const steps = [["mousemove", from], ["pointerdown", from], ["mousemove", to], ["pointerup", to], ["mousemove", grip], ["pointerdown", grip]];
  for (const [type, at] of steps) await (send(type, at), rest());
  const cost = await median(RUNS, async (run) => (await frame(() => send("mousemove", { x: grip.x, y: grip.y - 10 * (run + 1) }))).main);
  send("pointerup", { x: grip.x, y: grip.y - 10 });
  await rest();
  if (!blockyard.state().undo.includes("Stretch")) throw new Error("Nothing was stretched.");
  blockyard.run("edit.undo");
  blockyard.run("tool.select");
  blockyard.setCamera(...camerasOf(count).outside(0));
  return cost;
}

async function sliceUploads() {
  await rest();
  const before = blockyard.state().stats;
  for (const height of [0.5, 1, 1.5, 2, null]) await frame(() => blockyard.setSlice(height));
  const { uploads, cuts, terrainMeshes } = blockyard.state().stats;
  return uploads - before.uploads + cuts - before.cuts + terrainMeshes - before.terrainMeshes;
}

async function idleFrames(layout) {
  blockyard.run(layout);
  await rest();
  const { frames } = blockyard.state().stats;
  await new Promise((resolve) => setTimeout(resolve, 2000));
  const drawn = blockyard.state().stats.frames - frames;
  blockyard.run("layout.views_one");
  return drawn;
}

async function editAndSave(run, undoes, id = 1) {
  await rest();
  return timed(() => {
    blockyard.setProperty(id, "translation.y", 10 + run + Number(undoes) / 2);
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
  return untilShown(name, () => ["pointerdown", "pointerup"].forEach((type) => send(type, at)));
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

const entitiesOf = (count) => blocksOf(count).map(({ size, at }, index) => ({ id: index + 1, translation: at, block: { size }, material: 1 + (index % PAINTS) }));
const memory = () => window.wasmMemory.buffer.byteLength;

/** What 10,000 edits add to the memory, once the history is full. Each hundred is drawn and saved. */
async function growth(count) {
  const edit = async (edits) => {
    for (let done = 0; done < edits; done++) {
      blockyard.setProperty(((done * 7919) % count) + 1, "translation.y", 2 + Math.random());
      if (done % 100 === 99) await rest();
    }
  };
  blockyard.setCamera([0, 50, 0], [0, 100, 1]);
  await edit(1000);
  const before = memory();
  await edit(10_000);
  return memory() - before;
}

/** Runs `act` with the panels out of the way. */
async function alone(act) {
  blockyard.run("layout.maximize");
  await rest();
  const { width, height } = widget("Viewport");
  if (width !== VIEWPORT.width || height !== VIEWPORT.height) throw new Error(`The viewport is ${width} × ${height}.`);
  return act().finally(() => blockyard.run("layout.maximize"));
}

/** `only` is a pattern for the rows to measure. */
export async function measure(count, only) {
  const [cameras, entities, results] = [camerasOf(count), entitiesOf(count), {}];
  const turn = (from, part) => median(RUNS, async (run) => (await frame(() => blockyard.setCamera(...cameras[from](run + 1))))[part]);
  const maximized = (act) => alone(act).finally(() => blockyard.setCamera(...cameras.outside(0)));
  const empty = memory();
  await open("Grid 0", entities, cameras.outside(0));
  const rows = {
    bytesPerBlock: () => (memory() - empty) / count,
    orbit: () => turn("outside", "main"),
    drawCalls: () => blockyard.state().stats.drawCalls,
    pick: () => maximized(() => median(RUNS, () => timedPicks(widget("Viewport"), blockyard.pick))),
    marquee: () => median(RUNS, marquee),
    marqueeShown: () => median(3, marqueeShown),
    drag: () => drag(count),
    stretch: () => stretch(count),
    save: () => median(RUNS, (run) => editAndSave(run, false)),
    undoAndSave: () => median(RUNS, (run) => editAndSave(run, true)),
    inside: () => maximized(() => turn("inside", "whole")),
    outside: () => maximized(() => turn("outside", "whole")),
    play: () => playStart(),
    idleFrames: () => idleFrames("layout.views_one"),
    idleViews: () => idleFrames("layout.views_four"),
    sliceUploads,
    growth: () => growth(count),
    openStored: () => (blockyard.setCamera(...cameras.outside(0)), median(3, () => reopen("Grid 0"))),
    openFile: () => median(3, (run) => open(`Grid ${run + 1}`, entities, cameras.outside(0))),
  };
  for (const [key, row] of Object.entries(rows)) {
    if (!new RegExp(only).test(key)) continue;
    blockyard.select([]);
    results[key] = await row();
  }
  return results;
}

/** Solids that are all different: a third each are convex, bevelled, and cut by a cutter of their own. */
export async function distinct(count) {
  const entities = blocksOf(count).flatMap(({ size: [x, y, z], at: translation }, index) => {
    const [id, size, slant] = [2 * index + 1, [x + index / 1e5, y, z], 0.1 + index / 1e5];
    const corners = [-0.5, 0.5].flatMap((a) => [-0.5, 0.5].flatMap((b) => [[a, -0.5, b], [a * slant, 0.5, b]]));
    return [
      [{ id, translation, convex: { size, points: corners } }],
      [{ id, translation, block: { size, bevel: slant } }],
      [{ id, translation, block: { size } }, { id: id + 1, parent: id, block: { size: [slant, 0.5, 2.5] }, cutter: true }],
    ][index % 3];
  });
  const opening = await open("Distinct", entities, camerasOf(count).outside(0));
  await frame(() => blockyard.setCamera(...camerasOf(count).outside(1)));
  const { drawCalls, triangles, cuts } = blockyard.state().stats;
  return { opening, drawCalls, triangles, cuts };
}

/** Opens a very large level, then picks a block in it and moves that. */
export async function huge(count) {
  const opening = await open("Huge", entitiesOf(count), camerasOf(count).inside(0));
  const pick = await median(RUNS, () => timedPicks(widget("Viewport"), blockyard.pick));
  const { x, y } = middle(widget("Viewport"));
  const id = blockyard.pick(x, y);
  blockyard.select([id]);
  const save = await median(3, (run) => editAndSave(run, false, id));
  if (blockyard.pick(x, y) === id) throw new Error("The block did not move.");
  return { opening, pick, save, memory: memory() };
}

/** Drags a corner of a round plan with 200 corners, and a door in every fifth side. */
export async function planCorner() {
  const outline = Array.from({ length: 200 }, (_, index) => [Math.cos, Math.sin].map((part) => 80 * part((index * Math.PI) / 100)));
  const doors = Array.from({ length: 40 }, (_, index) => {
    const [angle, radius] = [((5 * index + 0.5) * Math.PI) / 100, 80 * Math.cos(Math.PI / 200) - 0.125];
    const [translation, turn] = [[radius * Math.cos(angle), 1.375, radius * Math.sin(angle)], (Math.PI / 2 - angle) / 2];
    return { id: index + 2, parent: 1, translation, rotation: [0, Math.sin(turn), 0, Math.cos(turn)], block: { size: [1.25, 2.25, 0.25] }, cutter: true };
  });
  await open("Plan", [{ id: 1, plan: { outline, height: 3.5, wall: 0.25 } }, ...doors], [[92, 16, 0], [80, 0, 0]]);
  blockyard.select([1]);
  await rest();
  const from = middle(widget("Point 1"));
  for (const type of ["mousemove", "pointerdown"]) await (send(type, from), rest());
  const cost = await median(RUNS, async (run) => (await frame(() => send("mousemove", { x: from.x, y: from.y + 12 * (1 + (run % 8)) }))).main);
  send("pointerup", { x: from.x, y: from.y + 24 });
  await rest();
  if (!blockyard.state().undo.includes("Move Points")) throw new Error("No corner moved.");
  return cost;
}

/** A slab whose top is a hilly grid of 10,000 quads. */
function hills() {
  const [side, vertices, faces] = [100, [], []];
  const at = (x, z) => z * (side + 1) + x;
  for (let z = 0; z <= side; z++) for (let x = 0; x <= side; x++) vertices.push([x - 50, 4 + (x % 4) / 4 + (z % 5) / 4, z - 50]);
  for (let z = 0; z < side; z++) for (let x = 0; x < side; x++) faces.push([at(x, z), at(x, z + 1), at(x + 1, z + 1), at(x + 1, z)]);
  const corners = [[0, 0], [side, 0], [side, side], [0, side]];
  const feet = corners.map(([x, z]) => vertices.push([x - 50, 0, z - 50]) - 1);
  for (const [index, [x, z]] of corners.entries()) {
    const [next, [toX, toZ]] = [(index + 1) % 4, corners[(index + 1) % 4]];
    faces.push([...Array.from({ length: side + 1 }, (_, step) => at(x + ((toX - x) * step) / side, z + ((toZ - z) * step) / side)), feet[next], feet[index]]);
  }
  return { vertices, faces: [...faces, feet] };
}

/** Lifts the vertices within `pixels` of the middle of the view. */
export async function polyVertices(pixels) {
  await open("Poly", [{ id: 1, poly: hills() }], [[0, 70, 70], [0, 4, 0]]);
  blockyard.select([1]);
  blockyard.run("select.mode_vertex");
  await rest();
  const { x, y } = blockyard.project([0, 4.5, 0]);
  blockyard.selectBetween({ x: x - pixels, y: y - pixels }, { x: x + pixels, y: y + pixels });
  await rest();
  const [from, { count }] = [middle(widget("Move Y")), blockyard.state().selection.elements];
  for (const type of ["mousemove", "pointerdown"]) await (send(type, from), rest());
  const cost = await median(RUNS, async (run) => (await frame(() => send("mousemove", { x: from.x, y: from.y - 6 * (run + 1) }))).main);
  const release = await timed(() => send("pointerup", { x: from.x, y: from.y - 60 }));
  await rest();
  if (blockyard.state().undo.join() !== "Move") throw new Error("The drag was not one undo entry.");
  return { cost, count, release };
}

/** Frustums that are all different, as polys or as convex solids. */
export async function frustums(count, asPolys) {
  const faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3]];
  const entities = blocksOf(count).map(({ at: translation }, index) => {
    const points = [-0.5, 0.5].flatMap((a) => [-0.5, 0.5].flatMap((b) => [[a, -0.5, b], [a * (0.1 + index / 1e5), 0.5, b]]));
    return { id: index + 1, translation, ...(asPolys ? { poly: { vertices: points, faces } } : { convex: { size: [1, 1, 1], points } }) };
  });
  const opening = await open("Frustums", entities, camerasOf(count).outside(0));
  await frame(() => blockyard.setCamera(...camerasOf(count).outside(1)));
  return { opening, drawCalls: blockyard.state().stats.drawCalls };
}

async function openMap(text) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "e2m2.map"));
  blockyard.run("file.new");
  await rest();
  canvas.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true, clientX: 600, clientY: 300 }));
  while (JSON.parse(blockyard.level()).entities.length < 1000) await rest();
}

/** A whole frame from the map's player start, with its lights and without. With where that is, and the map as a GLB in Base64. */
export async function standingInMap(text) {
  await openMap(text);
  const level = JSON.parse(blockyard.level());
  const [x, y, z] = blockyard.position(level.entities.find((it) => it.player_start).id);
  const eye = [x, y + 1.4, z];
  const costOf = (entities) => {
    blockyard.open(JSON.stringify({ ...level, entities }));
    return alone(() => median(RUNS, async (run) => (await frame(() => blockyard.setCamera(...turningAt(eye, run + 1)))).whole));
  };
  const [lit, unlit] = [await costOf(level.entities), await costOf(level.entities.map((it) => ({ ...it, light: undefined })))];
  const exported = new Promise((resolve) => (URL.createObjectURL = (blob) => (resolve(blob), "#")));
  HTMLAnchorElement.prototype.click = () => {};
  await blockyard.run("export.glb");
  return { lit, unlit, eye, glb: (await (await exported).bytes()).toBase64() };
}

/** On a map that has just been opened. A stall is the longest that a task or a frame kept the page. */
export async function answers(text) {
  await openMap(text);
  blockyard.setCamera([0, 500, 0], [0, 600, 1]);
  await rest();
  const entities = JSON.parse(blockyard.level()).entities;
  const places = entities.filter((it) => it.enemy || it.player_start).map((it) => blockyard.position(it.id));
  const found = () => blockyard.route(places[0], places[0]);
  let [isReady, stall, last] = [false, 0, performance.now()];
  const watching = until(() => ((stall = Math.max(stall, performance.now() - last)), (last = performance.now()), isReady));
  const first = await timed(found);
  isReady = true;
  await watching;
  const route = await median(99, (run) => timed(() => blockyard.route(places[run % places.length], places[(run * 7 + 11) % places.length])));
  const brushes = entities.filter((it) => it.block && it.translation);
  const edit = await median(25, async (run) => {
    const { id, translation } = brushes[(run * 7919) % brushes.length];
    await rest();
    return timed(() => (blockyard.setProperty(id, "translation.x", translation[0] + 0.5), found()));
  });
  return { first, stall, route, edit };
}

/** As `frame`, for what may change only a panel, and so draw no scene. */
async function panelFrame(act) {
  await rest();
  return (await timed(act)) + (await window.nextFrameCost());
}

/** The main thread's time for a frame of dragging all that is selected, by a symbol or a bar in a panel. */
async function dragInPanel(role) {
  await rest();
  const all = blockyard.widgets().filter((it) => it.role === role);
  const from = middle(all[all.length >> 1]);
  for (const type of ["mousemove", "pointerdown"]) await (send(type, from), rest());
  const [before, cost] = [blockyard.level(), await median(25, (run) => panelFrame(() => send("mousemove", { x: from.x + 8 + 4 * run, y: from.y })))];
  await (send("pointerup", { x: from.x + 110, y: from.y }), rest());
  if (blockyard.level() === before) throw new Error("The drag moved nothing.");
  return cost;
}

/** A chain of states, all in view. */
export async function states(count) {
  const ids = Array.from({ length: count }, (_, index) => index + 2);
  const nodes = ids.map((id, index) => ({ id, name: `State ${id}`, parent: 1, state: { at: [(index % 50) * 240, Math.floor(index / 50) * 100] } }));
  const arrows = ids.slice(1).map((id) => ({ parent: 1, transition: { from: id - 1, to: id } }));
  await blockyard.open(JSON.stringify({ format: "blockyard", version: 2, entities: [{ id: 1, machine: {} }, ...nodes, ...arrows] }));
  blockyard.run("layout.logic");
  blockyard.select(ids);
  return dragInPanel("node");
}

/** Scrolling through tracks of 25 clips each, and dragging all the clips. */
export async function clips(tracks) {
  const ids = Array.from({ length: tracks }, (_, index) => 100 * (index + 1));
  const entities = ids.flatMap((id) => [
    { id: id + 50, translation: [id / 50, 0, 0], block: { size: [1, 1, 1] } },
    { id, parent: 1, track: { target: id + 50 } },
    ...Array.from({ length: 25 }, (_, place) => ({ id: id + 1 + place, parent: id, clip: { start: 2 * place, duration: 1.8, translation: [0, place % 3, 0] } })),
  ]);
  await blockyard.open(JSON.stringify({ format: "blockyard", version: 2, entities: [{ id: 1, sequence: {} }, ...entities] }));
  blockyard.run("layout.timeline");
  await rest();
  const at = middle(widget("Tracks"));
  await (send("mousemove", at), rest());
  const turnWheel = () => canvas.dispatchEvent(new WheelEvent("wheel", { clientX: at.x, clientY: at.y, deltaY: 100, bubbles: true, cancelable: true }));
  const scroll = await median(25, () => panelFrame(turnWheel));
  blockyard.select(entities.filter((it) => it.clip).map((it) => it.id));
  return { scroll, drag: await dragInPanel("bar") };
}
