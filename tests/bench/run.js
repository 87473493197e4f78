// Runs both sides in one Chromium, and prints the medians and ratios as a table.
import { readFileSync, readdirSync } from "node:fs";
import { cpus } from "node:os";
import { brotliCompressSync } from "node:zlib";

import { chromium } from "@playwright/test";

import { launchOptions } from "../support/chromium.js";
import { serveSite } from "../support/site.js";

const COUNTS = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1000, 10_000, 100_000];
const BACKEND = process.env.BLOCKYARD_BACKEND ?? "webgl2";
const IMPORTS = { three: "/node_modules/three/build/three.module.js", "three/": "/node_modules/three/" };
const ROWS = [
  ["orbit", "Main thread, a frame of orbiting", "plain"],
  ["outside", "Whole frame, everything in view", "tuned"],
  ["inside", "Whole frame, standing inside", "tuned"],
  ["pick", "Pick", "plain"],
  ["marquee", "Marquee over half the level", "plain"],
  ["drag", "Main thread, a frame of dragging up to 10,000", "plain"],
  ["save", "One edit until it is saved", "plain"],
  ["undoAndSave", "One edit, its undo and its save"],
  ["openFile", "Opening a file", "plain"],
  ["openStored", "Opening from IndexedDB", "plain"],
  ["play", "Starting Play"],
  ["drawCalls", "Draw calls (a count)"],
  ["idleFrames", "Frames in two idle seconds (a count)"],
  ["bytesPerBlock", "WebAssembly memory (bytes a block)"],
];

const [site, browser] = [await serveSite(), await chromium.launch(launchOptions("webgpu"))];

/** Calls a function of one of this folder's modules, in a new profile. */
async function inPage(module, name, ...values) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, serviceWorkers: "block" });
  const page = await context.newPage();
  await page.route(/\/(node_modules|tests)\//, (route) => route.fulfill({ path: `.${new URL(route.request().url()).pathname}` }));
  await page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: `<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script><body style="margin: 0">` }));
  if (module === "blockyard") await page.addInitScript({ path: "tests/bench/probes.js" });
  await page.goto(site.url + (module === "blockyard" ? `?quality=fast&backend=${BACKEND}` : "blank"));
  await page.evaluate(() => window.blockyard?.idle());
  const result = await page.evaluate(async ([path, key, given]) => (await import(path))[key](...given), [`/tests/bench/${module}.js`, name, values]);
  await context.close();
  return result;
}

const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: value < 1 ? 2 : 3 });
const results = [];
for (const count of COUNTS) {
  results.push({ own: await inPage("blockyard", "measure", count), plain: await inPage("three", "measure", count, false), tuned: await inPage("three", "measure", count, true) });
}
console.log(`Chromium ${browser.version()}, ${BACKEND}, ${cpus().length} × ${cpus()[0].model}\n`);
console.log(`| Milliseconds | ${COUNTS.map(figure).join(" | ")} | three.js at ${figure(COUNTS.at(-1))} | Times as fast |\n|${" --- |".repeat(COUNTS.length + 3)}`);
for (const [key, label, baseline] of ROWS) {
  const [own, other] = [results.at(-1).own[key], results.at(-1)[baseline]?.[key]];
  const comparison = baseline ? `${figure(other)} (${baseline}) | ${figure(other / own)}` : " | ";
  console.log(`| ${label} | ${results.map((result) => figure(result.own[key])).join(" | ")} | ${comparison} |`);
}
if (process.env.BLOCKYARD_SAMPLES) {
  const text = readFileSync(`${process.env.BLOCKYARD_SAMPLES}/levels/e2m2-boxes.blockyard`, "utf8");
  console.log(`\nStarting Play in e2m2-boxes: ${figure(await inPage("blockyard", "playStart", text))} ms`);
}
const folder = process.env.BLOCKYARD_SITE ?? "dist";
const fetched = readdirSync(folder).filter((name) => /\.(html|js|wasm|svg)$/.test(name));
console.log(`Download with Brotli: ${figure(fetched.reduce((sum, name) => sum + brotliCompressSync(readFileSync(`${folder}/${name}`)).length, 0) / 1e6)} MB`);
await browser.close();
site.stop();
