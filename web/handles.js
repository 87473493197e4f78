// The files on the user's disk that a level is written to: the one that was opened, and that of Live Export.
// Neither is replaced unasked once something else has changed it.
{
  const records = window.storage.smallDatabase("blockyard-files");
  /** @typedef {{ handle: import("./internal").KeptFile, modified: number, size: number }} Kept */

  /** Of the latest files that were picked or dropped. @type {Promise<FileSystemHandle | null>[]} */
  let brought = [];
  window.addEventListener(
    "drop",
    (event) => {
      brought = [...(event.dataTransfer?.items ?? [])].map((item) => window.storage.orNothing(() => item.getAsFileSystemHandle?.().catch(() => null)));
    },
    { capture: true },
  );

  /** @param {string} level @param {string} role @param {FileSystemFileHandle} handle @param {File} file */
  const remember = (level, role, handle, file) => records.put([level, role], { handle, modified: file.lastModified, size: file.size });

  /** A person takes longer to close a picker than a browser does to refuse one. */
  const LEAST_PICKING_MS = 250;

  window.keptFiles = {
    isSupported: () => Boolean(window.showOpenFilePicker && window.showSaveFilePicker) && window.top === window,

    async open() {
      const began = performance.now();
      const handles = await window.showOpenFilePicker?.({ id: "open", multiple: true }).catch(() => undefined);
      if (!handles) return performance.now() - began < LEAST_PICKING_MS ? undefined : [];
      brought = handles.map((handle) => Promise.resolve(handle));
      return Promise.all(handles.map((handle) => handle.getFile()));
    },

    async adopt(level, file) {
      const handles = (await Promise.all(brought)).filter((it) => it instanceof FileSystemFileHandle).filter((it) => it.name === file.name);
      const now = handles.length === 1 ? await handles[0].getFile() : undefined;
      if (now?.lastModified === file.lastModified && now.size === file.size) await remember(level, "source", handles[0], file);
    },

    async choose(level, suggestedName) {
      const picked = window.showSaveFilePicker?.({ id: "export", suggestedName });
      const handle = await picked?.catch((error) => (error.name === "AbortError" ? undefined : Promise.reject(error)));
      if (handle) await remember(level, "live", handle, await handle.getFile());
      return Boolean(handle);
    },

    nameOf: async (level, role) => (await records.get([level, role]))?.handle.name,

    write: (level, role, bytes, overwrites) =>
      navigator.locks.request("blockyard-files", async () => {
        /** @type {Kept} */
        const { handle, modified, size } = await records.get([level, role]);
        const access = /** @type {const} */ ({ mode: "readwrite" });
        if ((await handle.queryPermission(access)) !== "granted" && (await handle.requestPermission(access)) !== "granted") {
          throw new Error("The browser was not allowed to write to it.");
        }
        const now = await handle.getFile().catch(() => undefined);
        if (!overwrites && (now?.lastModified !== modified || now.size !== size)) return false;
        // The old contents stay until the new are whole.
        await new Blob([bytes]).stream().pipeTo(await handle.createWritable());
        const written = await handle.getFile();
        await remember(level, role, handle, written);
        // Both may be one file.
        const otherRole = role === "live" ? "source" : "live";
        /** @type {Kept | undefined} */
        const other = await records.get([level, otherRole]);
        if (other && (await other.handle.isSameEntry(handle))) await remember(level, otherRole, handle, written);
        return true;
      }),
  };
}
