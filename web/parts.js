// The release module is a core and its parts, so that a visit fetches only what it uses. See `scripts/split-module`.
{
  /** Empty in a build that is not split. */
  const STEM = document.querySelector("meta[name=parts]")?.getAttribute("content");
  /** @param {string} name */
  const addressOf = (name) => `${STEM}-${name}.wasm`;

  /** @type {WebAssembly.Exports} */
  let primary = {};
  const started = new Promise((resolve) => {
    addEventListener("TrunkApplicationStarted", (event) => resolve((primary = /** @type {CustomEvent} */ (event).detail.wasm)));
  });

  /** @type {Map<string, Promise<void>>} */
  const loads = new Map();
  /** @type {(value: void) => void} */
  let beginEditing;
  /** @type {Promise<void>} */
  const editing = new Promise((resolve) => (beginEditing = resolve));

  /** A part puts its functions in the core's table as it starts. @param {string} name */
  const fetchAndStart = async (name) => {
    if (!STEM) return;
    const module = await WebAssembly.compile(await (await fetch(addressOf(name))).arrayBuffer());
    await started;
    await WebAssembly.instantiate(module, { primary });
    // The service worker keeps this part only once it has seen it asked for.
    if (name === "live") navigator.serviceWorker?.addEventListener("controllerchange", () => void fetch(addressOf(name)).catch(() => {}));
  };

  /** @param {string} name @param {Promise<void>} loading */
  const keep = (name, loading) => {
    loads.set(name, loading);
    loading.then(() => name === "editing" && beginEditing()).catch(() => loads.delete(name));
    return loading;
  };

  /** @param {string} name */
  const load = (name) => loads.get(name) ?? keep(name, fetchAndStart(name));

  /** For a call that cannot wait. Only a request that blocks can serve it, and that gives bytes only as text. @param {string} name */
  const loadNow = (name) => {
    const request = new XMLHttpRequest();
    request.open("GET", addressOf(name), false);
    request.overrideMimeType("text/plain; charset=x-user-defined");
    request.send();
    const bytes = Uint8Array.from(request.responseText, (letter) => letter.charCodeAt(0));
    void new WebAssembly.Instance(new WebAssembly.Module(bytes), { primary });
    void keep(name, Promise.resolve());
  };

  /** Each of the core's imports from a part is named by its place in a table. @param {string} name */
  const standIn = (name) => {
    /** @param {string} place @param {unknown[]} values */
    const call = (place, values) => {
      try {
        loadNow(name);
      } catch (error) {
        window.showRecovery("load", String(error));
        throw error;
      }
      // The first part's split also exports the core's own table, before the part's.
      const table = /** @type {WebAssembly.Table} */ (Object.entries(primary).reverse().find(([key, it]) => key.startsWith(`${name}.`) && it instanceof WebAssembly.Table)?.[1]);
      return table.get(Number(place))(...values);
    };
    return new Proxy({}, { get: (_, place) => (/** @type {unknown[]} */ ...values) => call(String(place), values) });
  };

  const hasWebGpu = async () => new URLSearchParams(location.search).get("backend") !== "webgl2" && Boolean(await navigator.gpu?.requestAdapter().catch(() => null));
  const isViewing = /^#(level|live)=/.test(location.hash) || new URLSearchParams(location.search).has("src");

  window.moduleParts = {
    standIns: Object.fromEntries(["webgl", "editing", "tasks", "play", "live"].map((name) => [`part.${name}`, standIn(name)])),
    load,
    editing,
    first: Promise.all([STEM && hasWebGpu().then((has) => (has ? undefined : load("webgl"))), isViewing || load("editing")]),
  };
  window.moduleParts.first.catch(() => {});

  /** Whoever has begun to edit will soon want the rest. */
  const loadTheRest = () => ["tasks", "play"].forEach((name) => void load(name).catch(() => {}));
  void editing.then(() => ["pointerdown", "keydown", "dragenter"].forEach((type) => addEventListener(type, loadTheRest, { capture: true, once: true })));
}
