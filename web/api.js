// Defines `window.blockyard` before the WebAssembly module arrives, and starts the editor when it has.
{
  /** @type {Map<string, Set<Function>>} */
  const listeners = new Map(["beforeselectionchange", "selectionchange", "change"].map((name) => [name, new Set()]));
  /** Set once the first frame is drawn. @type {import("./internal").Core | undefined} */
  let core;
  /** The editor is in the middle of a change, and cannot be called until it returns. */
  let deciding = false;

  /** @type {import("./internal").Listeners} */
  const announcer = {
    has: (event) => Boolean(listeners.get(event)?.size),
    emit(event, detail) {
      deciding = event === "beforeselectionchange";
      const answers = Array.from(listeners.get(event) ?? []).map((listener) => {
        try {
          return listener(detail);
        } catch (error) {
          return reportError(error);
        }
      });
      deciding = false;
      return !answers.includes(false);
    },
  };

  /** A hidden tab gets no animation frames. @returns {Promise<void>} */
  const nextFrame = () =>
    new Promise((resolve) => {
      const finish = () => resolve(clearInterval(watch));
      const watch = setInterval(() => document.hidden && finish(), 50);
      requestAnimationFrame(finish);
    });

  /** Why the editor has stopped for good. @type {Error | undefined} */
  let stopped;
  /** @type {Promise<never>} */
  const stopping = new Promise((_, reject) => {
    addEventListener("blockyard-stopped", (event) => reject((stopped = new Error(/** @type {CustomEvent} */ (event).detail))));
  });

  /** @param {import("./internal").Core} editor @param {boolean} withBackground */
  const settle = async (editor, withBackground) => {
    // The editor draws only when it has to, so two frames without a pass mean that it is done.
    // While the camera flies the passes never stop, and a few of them are enough.
    for (let quiet = 0, frames = 0; quiet < 2 && frames < 8; ) {
      const passes = editor.passes();
      await nextFrame();
      if (stopped) throw stopped;
      const busy = editor.isBusy(document.hidden) || (withBackground && editor.hasBackgroundWork());
      quiet = !busy && editor.passes() === passes ? quiet + 1 : 0;
      frames = busy ? 0 : frames + 1;
    }
  };

  /** @param {import("./internal").Failure} kind @returns {(cause: unknown) => Promise<never>} */
  const failAs = (kind) => (cause) => {
    window.recoverFrom(cause);
    window.showRecovery(kind, cause instanceof Error ? cause.message : String(cause));
    return stopping;
  };

  const start = async () => {
    await new Promise((resolve, reject) => {
      addEventListener("TrunkApplicationStarted", () => resolve(window.moduleParts.first));
      addEventListener("blockyard-failed", (event) => reject(/** @type {CustomEvent} */ (event).detail));
    }).catch(failAs("load"));
    const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("editor"));
    const editor = await window.wasmBindings.startEditor(canvas, announcer).catch(failAs("graphics"));
    await settle(editor, false);
    document.getElementById("loading")?.toggleAttribute("hidden", true);
    core = editor;
    // A viewer fetches nothing more, where an editor will want all of Blockyard offline.
    if (window.top === window) window.moduleParts.editing.then(() => window.keepOffline((reload) => editor.offerUpdate(reload))).catch(() => {});
    return editor;
  };
  const started = Promise.race([start(), stopping]);

  /** What these do can depend on the cut shapes, which may still be in the making. */
  const NEED_CUTS = ["run", "pick", "selectBetween", "stretch"];

  /** @param {import("./internal").Core} editor */
  const afterCutting = async (editor) => {
    while (editor.isCutting()) await Promise.race([nextFrame(), stopping]);
    return editor;
  };

  /**
   * @template {import("./internal").Direct} Name
   * @param {Name} name
   * @returns {import("./blockyard").Blockyard[Name]}
   */
  const direct = (name) => {
    /** @param {unknown[]} values */
    const method = (...values) => {
      /** @param {import("./internal").Core} editor @returns {any} */
      const call = (editor) => {
        if (NEED_CUTS.includes(name) && editor.isCutting()) return afterCutting(editor).then(call);
        if (name === "route" && !editor.prepareRoutes()) return Promise.race([nextFrame(), stopping]).then(() => call(editor));
        try {
          const result = Reflect.apply(editor[name], editor, values);
          const promised = name === "run" || name === "answer" ? editor.takePromised() : undefined;
          return promised?.then((refusal) => refusal && Promise.reject(new Error(refusal))) ?? result;
        } catch (error) {
          window.recoverFrom(error);
          throw error;
        }
      };
      return core && !deciding ? call(core) : started.then(call);
    };
    return method;
  };

  window.blockyard = {
    ready: started.then(() => {}),
    idle: () => started.then((editor) => settle(editor, true)),
    level: direct("level"),
    open: direct("open"),
    run: direct("run"),
    select: direct("select"),
    setProperty: direct("setProperty"),
    setWorldProperty: direct("setWorldProperty"),
    setMaterialProperty: direct("setMaterialProperty"),
    answer: direct("answer"),
    reparentSelection: direct("reparentSelection"),
    setCamera: direct("setCamera"),
    stretch: direct("stretch"),
    setSlice: direct("setSlice"),
    setElevation: direct("setElevation"),
    advance: direct("advance"),
    position: direct("position"),
    route: direct("route"),
    project: direct("project"),
    pick: direct("pick"),
    selectBetween: direct("selectBetween"),
    widgets: direct("widgets"),
    shareLink: direct("shareLink"),
    goLive: direct("goLive"),
    state: direct("state"),
    on(event, listener) {
      const known = listeners.get(event);
      if (!known || typeof listener !== "function") {
        throw new Error(`on() takes one of ${Array.from(listeners.keys()).join(", ")}, and a function.`);
      }
      known.add(listener);
      return () => void known.delete(listener);
    },
  };
  // The page already explains a failure to start.
  window.blockyard.ready.catch(() => {});
}
