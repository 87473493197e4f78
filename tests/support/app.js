// Every test drives the editor through this one helper: real mouse and keyboard in, the script API out.
import { readFile } from "node:fs/promises";

import { test as base, expect } from "@playwright/test";
import { PNG } from "pngjs";

export { expect };

export class App {
  constructor(page, problems = []) {
    this.page = page;
    this.problems = problems;
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    // The browser reports a rejected GPU command as a warning.
    page.on("console", (message) => /invalid|GL_INVALID/i.test(message.text()) && problems.push(message.text()));
    page.on("pageerror", (error) => problems.push(String(error)));
  }

  async visit(address = "?quality=fast") {
    await this.page.goto(address);
    await this.page.evaluate(() => blockyard.ready);
    return this;
  }

  /** A first visit without the example, which is slow to draw in software. */
  async visitEmpty(address) {
    await this.page.addInitScript(() => {
      if (location.protocol !== "http:" || sessionStorage.visited) return;
      sessionStorage.visited = sessionStorage["blockyard.empty-start"] = "true";
    });
    return this.visit(address);
  }

  /** Such a visit, and then `open`. */
  async start(...values) {
    await this.visitEmpty();
    await this.open(...values);
  }

  /** Tells the page that its tab is hidden, for one event. */
  hide() {
    return this.page.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
      delete document.hidden;
    });
  }

  async reload() {
    await this.page.reload();
    await this.page.evaluate(() => blockyard.ready);
  }

  /** Another tab, in this profile or in the given one. */
  async newTab(context = this.page.context()) {
    return new App(await context.newPage(), this.problems);
  }

  /** Calls the script API once earlier input has been handled. */
  call(method, ...values) {
    return this.page.evaluate(
      async ([name, given]) => {
        await blockyard.idle();
        return blockyard[name](...given);
      },
      [method, values],
    );
  }

  idle = () => this.page.evaluate(() => blockyard.idle());
  state = () => this.call("state");
  level = () => this.call("level");
  entities = async () => JSON.parse(await this.level()).entities;
  entity = async (id) => (await this.entities()).find((entity) => entity.id === id);
  selected = async () => (await this.state()).selection.ids;
  labels = async () => (await this.call("widgets")).map((widget) => widget.label);

  /** Opens a level of these entities, and looks at it. */
  async open(entities, eye = [6, 8, 12], target = [0, 0, 0]) {
    await this.call("open", levelText(entities));
    await this.call("setCamera", eye, target);
  }

  async widget(label, role) {
    const widgets = await this.call("widgets");
    const named = widgets.filter((widget) => widget.label === label);
    const found = named.filter((widget) => (role ? widget.role === role : widget.role !== "label"));
    expect(found.length, `"${label}" among ${widgets.map((widget) => widget.label).join(", ")}`).toBeGreaterThan(0);
    return found.at(-1);
  }

  /** A place is a point in the world, the label of a control, or `{x, y}` on the page. */
  async locate(place) {
    if (Array.isArray(place)) return this.call("project", place);
    const { x, y, width = 0, height = 0 } = typeof place === "string" ? await this.widget(place) : place;
    return { x: x + width / 2, y: y + height / 2 };
  }

  async move(place) {
    const { x, y } = await this.locate(place);
    await this.page.mouse.move(x, y, { steps: 2 });
  }

  async holding(keys, act) {
    for (const key of keys) await this.page.keyboard.down(key);
    await act();
    for (const key of keys) await this.page.keyboard.up(key);
    await this.idle();
  }

  async click(place, { keys = [], ...options } = {}) {
    const { x, y } = await this.locate(place);
    await this.holding(keys, () => this.page.mouse.click(x, y, options));
  }

  /** With time between the clicks for the first to take effect, as on a fast machine. */
  async doubleClick(place) {
    await this.move(place);
    for (const clickCount of [1, 2]) {
      await this.page.mouse.down({ clickCount });
      await this.page.mouse.up({ clickCount });
      await this.idle();
    }
  }

  /** Presses and moves, and leaves the button down. */
  async pull(from, to, button = "left") {
    const end = await this.locate(to);
    await this.move(from);
    await this.page.mouse.down({ button });
    await this.move(end);
    await this.idle();
  }

  async release(button = "left") {
    await this.page.mouse.up({ button });
    await this.idle();
  }

  drag(from, to, { keys = [], button = "left" } = {}) {
    return this.holding(keys, async () => {
      await this.pull(from, to, button);
      await this.release(button);
    });
  }

  /** Drags an arrow that starts at the world point `origin` by `offset`, which lies along it. */
  async dragArrow(label, origin, offset) {
    const handle = await this.locate(label);
    const end = await this.page.evaluate(
      ([grabbed, from, by]) => {
        const along = (share) => blockyard.project(from.map((part, axis) => part + by[axis] * share));
        const gap = (share) => Math.hypot(along(share).x - grabbed.x, along(share).y - grabbed.y);
        const shares = Array.from({ length: 500 }, (_, step) => step / 100);
        return along(shares.reduce((best, share) => (gap(share) < gap(best) ? share : best)) + 1);
      },
      [handle, origin, offset],
    );
    await this.drag(handle, end);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.idle();
  }

  async fill(label, text, finish = "Enter") {
    await this.click(label);
    await this.page.keyboard.type(text);
    await this.press(...(finish ? [finish] : []));
  }

  async menu(...labels) {
    for (const label of labels) await this.click(label);
  }

  async pickFile(file, labels = ["File", "Open…"]) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.menu(...labels);
    await (await chooser).setFiles(file);
    await this.idle();
  }

  dropFile = (name, buffer, place) => this.dropFiles({ [name]: buffer }, place);

  /** `files` maps names to contents. */
  async dropFiles(files, place) {
    const { x, y } = await this.locate(place);
    const encoded = Object.entries(files).map(([name, contents]) => [name, Buffer.from(contents).toString("base64")]);
    const dataTransfer = await this.page.evaluateHandle((all) => {
      const transfer = new DataTransfer();
      for (const [name, digits] of all) transfer.items.add(new File([Uint8Array.from(atob(digits), (it) => it.charCodeAt(0))], name));
      return transfer;
    }, encoded);
    await this.page.dispatchEvent("canvas", "drop", { dataTransfer, clientX: x, clientY: y });
    await this.idle();
  }

  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    const bytes = await readFile(await download.path());
    return { name: download.suggestedFilename(), bytes, text: bytes.toString() };
  }

  /** Runs `body(levels, chunks, argument)` in a transaction on the editor's database. */
  inDatabase(body, argument) {
    return this.page.evaluate(
      async ([source, given]) => {
        const opening = indexedDB.open("blockyard");
        await new Promise((resolve) => opening.addEventListener("success", resolve));
        const transaction = opening.result.transaction(["levels", "chunks"], "readwrite");
        const requests = new Function(`return ${source}`)()(transaction.objectStore("levels"), transaction.objectStore("chunks"), given);
        await new Promise((resolve) => transaction.addEventListener("complete", resolve));
        opening.result.close();
        return requests.map((request) => request.result);
      },
      [String(body), argument],
    );
  }

  /** From now on, IndexedDB or one of its stores acts as if it were full. */
  refuseWrites(only) {
    return this.page.evaluate((store) => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (...values) {
        if ((store ?? this.name) === this.name) throw new DOMException("Full", "QuotaExceededError");
        return put.apply(this, values);
      };
    }, only);
  }

  stored = () => this.inDatabase((levels, chunks) => [levels.getAllKeys(), levels.getAll(), chunks.getAllKeys(), chunks.getAll()]);

  /** Every record of the editor's database, as `{ store: [[key, value]] }`. */
  dump() {
    return this.page.evaluate(async () => {
      await blockyard.idle();
      const done = (request) => new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const [database, stores] = [await done(indexedDB.open("blockyard")), {}];
      for (const name of database.objectStoreNames) {
        const store = database.transaction(name).objectStore(name);
        const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
        stores[name] = keys.map((key, index) => [key, values[index]]);
      }
      database.close();
      return stores;
    });
  }

  /** The names of the levels in the library's list. */
  listed = async () => (await this.call("widgets")).filter((it) => it.role === "listItem" && it.height > 60 && it.width > 300).map((it) => it.label);

  async screenshot() {
    await this.idle();
    return PNG.sync.read(await this.page.screenshot());
  }

  /** The colours in a small square around a place, each as [r, g, b]. */
  async coloursAt(place, radius = 3) {
    const { x, y } = await this.locate(place);
    const clip = { x: Math.round(x) - radius, y: Math.round(y) - radius, width: 2 * radius + 1, height: 2 * radius + 1 };
    await this.idle();
    const { data } = PNG.sync.read(await this.page.screenshot({ clip }));
    return Array.from({ length: data.length / 4 }, (_, pixel) => Array.from(data.subarray(pixel * 4, pixel * 4 + 3)));
  }

  /** The median colour around a place, which a grid line does not sway. */
  async colourAt(place) {
    const colours = (await this.coloursAt(place)).toSorted((a, b) => brightness(a) - brightness(b));
    return colours[colours.length >> 1];
  }
}

/** For tests that look at no fine pixels: a sixteenth of them is much quicker to draw in software. */
export const COARSE = { deviceScaleFactor: 0.25 };

/** A PNG whose left half, top right and bottom right are red, green and blue. */
export function flag(width = 64, height = 32) {
  const png = new PNG({ width, height });
  for (let pixel = 0; pixel < width * height; pixel++) {
    const part = pixel % width < width / 2 ? 0 : 1 + Number(pixel >= (width * height) / 2);
    png.data.set([20, 20, 20, 255].with(part, 230), pixel * 4);
  }
  return PNG.sync.write(png);
}

export const clipboardOf = (app) => app.page.evaluate(() => navigator.clipboard.readText());
export const hue = (colour) => ["red", "green", "blue"][colour.indexOf(Math.max(...colour))];
export const brightness = ([red, green, blue]) => (red + green + blue) / 3;
export const warmth = ([red, , blue]) => red - blue;
export const block = (id, translation, size = [2, 2, 2], rest = {}) => ({ id, translation, block: { size }, ...rest });
export const levelText = (entities, name = "Test") => JSON.stringify({ format: "blockyard", version: 2, name, entities });

/** Gives each test an `app`, and fails it on any console error. */
export const test = base.extend({
  app: async ({ page }, use) => {
    const app = new App(page);
    await use(app);
    expect(app.problems).toEqual([]);
  },
});
