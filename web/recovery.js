// The page that takes the editor's place when it cannot go on. It reads IndexedDB itself, without the WebAssembly module.
{
  const EXPLANATIONS = {
    crash: ["Blockyard has crashed", "Everything that was shown as Saved is still in this browser."],
    device: ["The graphics device was lost", "Everything that was shown as Saved is still in this browser. Reloading usually brings the device back."],
    load: ["Blockyard could not be loaded", "Check your connection and reload."],
    graphics: [
      "Blockyard cannot draw here",
      "It draws with WebGPU or WebGL2, and this browser offers neither. Turn on hardware acceleration, or try a current Chrome, Edge, Firefox or Safari.",
    ],
  };
  const ASSET = "asset:";
  const PARTS = "parts:";
  /** These rows hold a live level's keys, which must be in no download. */
  const LIVE = "live";
  const NOTHING_SAVED = "No level is saved in this browser.";

  /** @param {string} id */
  const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  const { resultOf, recordsIn, rangeOf, orNothing } = window.storage;

  /** This tab's level, or else the one last changed. @returns {Promise<import("./internal").StoredRecords>} */
  const readLastSaved = async () => {
    const opening = indexedDB.open("blockyard");
    // An empty database would have none of the stores that the editor expects.
    opening.addEventListener("upgradeneeded", () => opening.transaction?.abort());
    const database = await resultOf(opening).catch(() => Promise.reject(new Error(NOTHING_SAVED)));
    const transaction = database.transaction(["levels", "chunks", "trash"]);
    database.close();
    const [levels, chunks] = [transaction.objectStore("levels"), transaction.objectStore("chunks")];
    const [allIds, allHeaders, trash] = await Promise.all([
      resultOf(levels.getAllKeys()),
      resultOf(levels.getAll()),
      resultOf(transaction.objectStore("trash").getAllKeys()),
    ]);
    const [ids, headers] = [allIds, allHeaders].map((list) => list.filter((_, place) => !trash.includes(allIds[place])));
    if (ids.length === 0) throw new Error(NOTHING_SAVED);
    const own = ids.indexOf(orNothing(() => JSON.parse(sessionStorage["blockyard.level"])));
    const times = headers.map((header) => Number(orNothing(() => JSON.parse(header).modified)) || 0);
    const place = own >= 0 ? own : times.indexOf(Math.max(...times));
    const records = await recordsIn(chunks, rangeOf(ids[place]));
    /** @type {[name: string, text: string][]} */
    const named = records.map(([key, text]) => [/** @type {string[]} */ (key)[1], text]);
    return { header: headers[place], chunks: named.filter(([name]) => !name.startsWith(LIVE)) };
  };

  /** @param {import("./internal").StoredRecords} records @returns {[name: string, text: string]} */
  const asLevelFile = ({ header, chunks }) => {
    const { version, name } = JSON.parse(header);
    const isEntities = (/** @type {string} */ key) => /^\d+$/.test(key);
    /** @type {[order: number, entity: { id: number }][]} */
    const rows = chunks.flatMap(([key, text]) => (isEntities(key) ? JSON.parse(text) : []));
    rows.sort((a, b) => a[0] - b[0] || a[1].id - b[1].id);
    const assets = chunks.filter(([key]) => key.startsWith(ASSET)).map(([key, url]) => [key.slice(ASSET.length), url]);
    /** @param {{ id: number, entities: unknown[] }} prefab */
    const withParts = (prefab) => {
      /** @type {[order: number, entity: unknown][]} */
      const parts = chunks.flatMap(([key, text]) => (key.startsWith(`${PARTS}${prefab.id}:`) ? JSON.parse(text) : []));
      parts.sort((a, b) => a[0] - b[0]);
      return { ...prefab, entities: [...prefab.entities, ...parts.map(([, part]) => part)] };
    };
    const lists = chunks.filter(([key]) => !isEntities(key) && !key.startsWith(ASSET) && !key.startsWith(PARTS));
    const others = lists.map(([key, text]) => [key, key === "prefabs" ? JSON.stringify(JSON.parse(text).map(withParts)) : text]);
    const members = [
      `"format": "blockyard", "version": ${Number(version)}, "name": ${JSON.stringify(name)}`,
      ...others.map(([key, text]) => `${JSON.stringify(key)}: ${text}`),
      `"entities": [\n${rows.map(([, entity]) => JSON.stringify(entity)).join(",\n")}\n]`,
      `"assets": ${JSON.stringify(Object.fromEntries(assets))}`,
    ];
    return [`${name.slice(0, 60).replaceAll(/[^\p{L}\p{N} _-]/gu, "_").trim() || "level"}.blockyard`, `{${members.join(",\n")}}\n`];
  };

  /** @param {() => Promise<[name: string, text: string]>} prepare */
  const download = async (prepare) => {
    try {
      const [name, text] = await prepare();
      const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      element("recovery-status").textContent = `Downloaded ${name}`;
    } catch (error) {
      element("recovery-status").textContent = error instanceof Error ? error.message : String(error);
    }
  };

  /** Records that make no level file are given as they are. */
  const downloadLastSaved = () =>
    download(async () => {
      const records = await readLastSaved();
      return orNothing(() => asLevelFile(records)) ?? ["stored-level.json", JSON.stringify(records)];
    });

  const startEmpty = () => {
    orNothing(() => sessionStorage.setItem("blockyard.empty-start", "true"));
    history.replaceState(null, "", location.pathname);
    window.reloadIntoLatestBuild();
  };

  /** A lost device leaves the module running, with any edits that storage has refused. */
  const offerUnsaved = async () => {
    element("recovery-unsaved").hidden = (await window.blockyard.state()).saved;
    element("recovery-unsaved").addEventListener("click", () => download(async () => ["unsaved.blockyard", await window.blockyard.level()]));
  };

  window.showRecovery = (kind, detail) => {
    if (!element("recovery").hidden) return;
    [element("recovery-title").textContent, element("recovery-advice").textContent] = EXPLANATIONS[kind];
    element("recovery-detail").textContent = detail;
    element("recovery-empty").hidden = kind !== "crash" && kind !== "device";
    for (const id of ["editor", "loading", "recovery"]) element(id).hidden = id !== "recovery";
    element("recovery-reload").addEventListener("click", window.reloadIntoLatestBuild);
    element("recovery-download").addEventListener("click", downloadLastSaved);
    element("recovery-empty").addEventListener("click", startEmpty);
    // The module may be the caller, and cannot be called back until it has returned.
    setTimeout(() => {
      document.exitPointerLock?.();
      element("recovery-reload").focus();
      if (kind === "device") offerUnsaved().catch(() => {});
    });
    dispatchEvent(new CustomEvent("blockyard-stopped", { detail: `${EXPLANATIONS[kind].join(". ")} ${detail}` }));
  };

  // Running out of memory or of stack stops the module without a panic.
  window.recoverFrom = (error) => {
    const isOverflow = error instanceof RangeError && /wasm/.test(error.stack ?? "");
    if (error instanceof WebAssembly.RuntimeError || isOverflow) window.showRecovery("crash", String(error));
  };
  addEventListener("error", (event) => window.recoverFrom(event.error));
  addEventListener("unhandledrejection", (event) => window.recoverFrom(event.reason));
  addEventListener("webglcontextlost", () => window.showRecovery("device", "The WebGL context was lost."), true);
}
