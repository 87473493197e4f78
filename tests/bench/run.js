// Runs both sides in one Chromium, and prints the medians and ratios as a table.
import { readFileSync } from "node:fs";
import { cpus } from "node:os";

import { chromium } from "@playwright/test";

import { launchOptions } from "../support/chromium.js";
import { downloads } from "../support/downloads.js";
import { serveSite } from "../support/site.js";
import { measure as measureTogether } from "./together.js";

const COUNTS = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1000, 10_000, 100_000];
const BACKEND = process.env.BLOCKYARD_BACKEND ?? "webgl2";
const ONLY = process.env.BLOCKYARD_ROWS ?? "";
const IMPORTS = {
  three: "/node_modules/three/build/three.module.js",
  "three/addons/": "/node_modules/three/examples/jsm/",
  "@three.ez/instanced-mesh": "/node_modules/@three.ez/instanced-mesh/build/index.js",
  "bvh.js": "/node_modules/bvh.js/build/index.js",
};
/** Each is a key, a label, and perhaps a baseline and the target ratios to it, by size. */
const ROWS = [
  ["orbit", "Main thread, a frame of orbiting", "plain", { 100_000: 50 }],
  ["outside", "Whole frame, everything in view", "peer", { 1000: 1, 100_000: 5 }],
  ["inside", "Whole frame, standing inside", "peer", { 1000: 1, 100_000: 3 }],
  ["pick", "Pick", "peer", { 1000: 1, 100_000: 1 }],
  ["marquee", "Marquee over half the level", "plain", { 100_000: 5 }],
  ["marqueeShown", "The same, with its highlights and the panels"],
  ["drag", "Main thread, a frame of dragging up to 10,000", "plain", { 100_000: 10 }],
  ["stretch", "Main thread, a frame of stretching up to 2,025"],
  ["save", "One edit until it is saved", "plain", { 100_000: 50 }],
  ["undoAndSave", "One edit, its undo and its save"],
  ["openFile", "Opening a file", "plain", { 1000: 1, 100_000: 3 }],
  ["openStored", "Opening from IndexedDB", "plain", { 1000: 1, 100_000: 3 }],
  ["play", "Starting Play"],
  ["drawCalls", "Draw calls (a count)"],
  ["idleFrames", "Frames in two idle seconds (a count)"],
  ["idleViews", "The same with four views"],
  ["sliceUploads", "Meshes made or sent while the slice moves (a count)"],
  ["bytesPerBlock", "WebAssembly memory (bytes a block)"],
  ["growth", "Its growth over 10,000 edits (bytes)"],
];

const [site, browser] = [await serveSite(), await chromium.launch(launchOptions("webgpu"))];

const FAST = `quality=fast&backend=${BACKEND}`;
const newProfile = () => browser.newContext({ viewport: { width: 1280, height: 708 }, colorScheme: "dark", serviceWorkers: "block" });

async function visit(fragment = "") {
  const page = await (await newProfile()).newPage();
  await page.goto(`${site.url}?${FAST}${fragment}`);
  await page.evaluate(() => blockyard.ready);
  return page;
}

/** Calls a function of one of this folder's modules, in a new profile. */
async function inPage(module, name, values, query = FAST) {
  const context = await newProfile();
  const page = await context.newPage();
  await page.route(/\/(node_modules|tests)\//, (route) => route.fulfill({ path: `.${new URL(route.request().url()).pathname}` }));
  await page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: `<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script><body style="margin: 0">` }));
  if (module === "blockyard") await page.addInitScript({ path: "tests/bench/probes.js" });
  await page.goto(site.url + (module === "blockyard" ? `?${query}` : "blank"));
  await page.evaluate(() => window.blockyard?.idle());
  const result = await page.evaluate(async ([path, key, given]) => (await import(path))[key](...given), [`/tests/bench/${module}.js`, name, values]);
  await context.close();
  return result;
}

const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: value < 1 ? 2 : 3 });
const isWanted = (key) => new RegExp(ONLY).test(key);
const [own, three] = [[], { plain: [], peer: [] }];
for (const count of ROWS.some(([key]) => isWanted(key)) ? COUNTS : []) {
  own.push(await inPage("blockyard", "measure", [count, ONLY]));
  for (const side of Object.keys(three).filter((it) => ROWS.some(([key, , baseline]) => isWanted(key) && baseline === it))) {
    three[side].push(await inPage(side, "measure", [count]));
  }
}
console.log(`Chromium ${browser.version()}, ${BACKEND}, ${cpus().length} × ${cpus()[0].model}\n`);
console.log(`| Milliseconds | ${COUNTS.map(figure).join(" | ")} | three.js at ${figure(COUNTS.at(-1))} | Times as fast, by size | Target |\n|${" --- |".repeat(COUNTS.length + 4)}`);
for (const [key, label, baseline, targets = {}] of ROWS.filter(([it]) => isWanted(it))) {
  const others = (three[baseline] ?? []).map((result) => result[key]);
  const ratios = others.map((other, size) => other / own[size][key]);
  const cells = [label, ...own.map((result) => figure(result[key])), baseline && `${figure(others.at(-1))} (${baseline})`, ratios.map(figure).join(" / ")];
  const verdicts = COUNTS.map((count, size) => (count in targets ? `${targets[count]}${ratios[size] < targets[count] ? ", missed" : ""}` : "–"));
  console.log(`| ${[...cells, baseline && verdicts.join(" / ")].join(" | ")} |`);
}
console.log();
for (const query of isWanted("distinct") ? ["webgl2", "webgpu"].flatMap((it) => [`backend=${it}&quality=fast`, `backend=${it}`]) : []) {
  const { opening, drawCalls, triangles, cuts } = await inPage("blockyard", "distinct", [20_000], query);
  console.log(`20,000 distinct solids, ${figure(cuts)} of them cut (${query}): ${drawCalls} calls, ${figure(triangles)} triangles, open in ${figure(opening)} ms`);
}
if (isWanted("corner")) console.log(`Main thread, a frame of dragging a corner of a plan with 200 corners and 40 doors: ${figure(await inPage("blockyard", "planCorner", []))} ms`);
for (const pixels of isWanted("poly") ? [6, 60, 160] : []) {
  const { cost, count, release } = await inPage("blockyard", "polyVertices", [pixels]);
  console.log(`Main thread, a frame of dragging ${figure(count)} vertices of a poly with 10,000 faces: ${figure(cost)} ms, and the release ${figure(release)} ms`);
}
for (const kind of isWanted("poly") ? ["polys", "convex solids"] : []) {
  const { opening, drawCalls } = await inPage("blockyard", "frustums", [20_000, kind === "polys"]);
  console.log(`20,000 ${kind}: ${drawCalls} calls, open in ${figure(opening)} ms`);
}
if (isWanted("million")) {
  const { opening, pick, save, memory } = await inPage("blockyard", "huge", [1e6]);
  console.log(`A million blocks: open in ${figure(opening)} ms, pick in ${figure(pick)} ms, edit and save in ${figure(save)} ms, ${figure(memory / 1e6)} MB`);
}
if (isWanted("play") && process.env.BLOCKYARD_SAMPLES) {
  const text = readFileSync(`${process.env.BLOCKYARD_SAMPLES}/levels/e2m2-boxes.blockyard`, "utf8");
  console.log(`Starting Play in e2m2-boxes: ${figure(await inPage("blockyard", "playStart", [text]))} ms`);
}
if (isWanted("map") && process.env.BLOCKYARD_SAMPLES) {
  const { lit, unlit, eye, glb } = await inPage("blockyard", "standingInMap", [readFileSync(`${process.env.BLOCKYARD_SAMPLES}/map/e2m2.map`, "utf8")]);
  const other = await inPage("peer", "standingInMap", [glb, eye]);
  console.log(`Whole frame, standing in e2m2: ${figure(unlit)} ms, ${figure(other / unlit)} times as fast as the peer's ${figure(other)}. With its lights, ${figure(lit)} ms`);
}
if (isWanted("answers") && process.env.BLOCKYARD_SAMPLES) {
  const { first, stall, route, edit } = await inPage("blockyard", "answers", [readFileSync(`${process.env.BLOCKYARD_SAMPLES}/map/e2m2.map`, "utf8")]);
  console.log(`The walkable area of e2m2: ${figure(first)} ms with a stall of at most ${figure(stall)} ms, after an edit ${figure(edit)} ms, and a route ${figure(route)} ms`);
}
if (isWanted("states")) console.log(`Main thread, a frame of dragging 1,000 states: ${figure(await inPage("blockyard", "states", [1000]))} ms`);
if (isWanted("clips")) {
  const { scroll, drag: dragging } = await inPage("blockyard", "clips", [200]);
  console.log(`Main thread, a frame of scrolling 200 tracks with 5,000 clips: ${figure(scroll)} ms, and of dragging them all ${figure(dragging)} ms`);
}
for (const count of isWanted("together") ? COUNTS : []) {
  const { reach, bytes, joining, memory } = await measureTogether(count, visit);
  console.log(`A live level of ${figure(count)}: an edit of ${bytes} bytes reaches 20 others in ${reach} ms, joining takes ${figure(joining)} ms, and the relay ${figure(memory / 1e6)} MB`);
}
for (const [name, bytes] of isWanted("download") ? Object.entries(downloads(process.env.BLOCKYARD_SITE ?? "dist")) : []) {
  console.log(`Download with Brotli, ${name}: ${figure(bytes / 1e6)} MB`);
}
await browser.close();
site.stop();
