// The folder that keeps a copy of every level. Its handle, and what was written to it, are in a database of their own.
// Only a file that is still as Blockyard left it is ever replaced or removed.
{
  const DATABASE = "blockyard-folder";
  const HANDLE = "folder";
  const { inStore, get } = window.storage.smallDatabase(DATABASE);

  /** @typedef {{ wanted: string, name: string, revision: number, modified: number }} Written */

  /** @returns {Promise<import("./internal").Folder | undefined>} */
  const chosen = () => get(HANDLE);

  /** @param {FileSystemDirectoryHandle} folder @param {string} name */
  const fileIn = (folder, name) =>
    folder.getFileHandle(name).then(
      (handle) => handle.getFile(),
      (error) => (error.name === "NotFoundError" ? undefined : Promise.reject(error)),
    );

  /** The level's copy, unless it is gone or someone has changed it. @param {FileSystemDirectoryHandle} folder @param {string} level */
  const ownCopy = async (folder, level) => {
    /** @type {Written | undefined} */
    const written = await inStore("readonly", (store) => store.get([level]));
    return written && (await fileIn(folder, written.name))?.lastModified === written.modified ? written : undefined;
  };

  /** A name that is free, or whose file is the same and no other level's.
   * @param {FileSystemDirectoryHandle} folder @param {string} wanted @param {Blob} contents */
  const freeName = async (folder, wanted, contents) => {
    /** @type {Written[]} */
    const all = await inStore("readonly", (store) => store.getAll(IDBKeyRange.lowerBound([])));
    for (let copy = 1; ; copy++) {
      const name = copy === 1 ? wanted : wanted.replace(/\.\w+$/, ` ${copy}$&`);
      const file = await fileIn(folder, name);
      const isSpare = file?.size === contents.size && all.every((other) => other.name.toLowerCase() !== name.toLowerCase());
      if (!file || (isSpare && (await file.text()) === (await contents.text()))) return name;
    }
  };

  window.levelFolder = {
    async status() {
      if (!window.showDirectoryPicker || window.top !== window) return [];
      const folder = await chosen();
      return folder ? [await folder.queryPermission({ mode: "readwrite" }), folder.name] : ["none"];
    },

    async choose() {
      const picked = window.showDirectoryPicker?.({ id: "levels", mode: "readwrite" });
      const folder = await picked?.catch((error) => (error.name === "AbortError" ? undefined : Promise.reject(error)));
      if (folder) await inStore("readwrite", (store) => (store.clear(), store.put(folder, HANDLE)));
    },

    resume: async () => void (await (await chosen())?.requestPermission({ mode: "readwrite" })),

    forget: () => inStore("readwrite", (store) => store.clear()),

    async disown(level) {
      if (await chosen()) await inStore("readwrite", (store) => store.delete([level]));
    },

    async holds(level, revision) {
      const folder = await chosen();
      return !folder || ((await ownCopy(folder, level))?.revision ?? 0) >= revision;
    },

    keep: (level, revision, wanted, text) =>
      navigator.locks.request(DATABASE, async () => {
        const folder = await chosen();
        const old = folder && (await ownCopy(folder, level));
        if (!folder || (old && old.revision >= revision)) return;
        // Chromium refuses names that Windows keeps for devices, and some invisible letters.
        const allowed = wanted.replaceAll(/[\p{Cf}~]/gu, "_").replace(/^(con|prn|aux|nul|clock\$|com\d|lpt\d)\./i, "_$&");
        const contents = new Blob([text]);
        const name = old?.wanted === wanted ? old.name : await freeName(folder, allowed, contents);
        const handle = await folder.getFileHandle(name, { create: true });
        // The old contents stay until the new are whole.
        await contents.stream().pipeTo(await handle.createWritable());
        const written = { wanted, name, revision, modified: (await handle.getFile()).lastModified };
        await inStore("readwrite", (store) => store.put(written, [level]));
        if (old && old.name !== name) await folder.removeEntry(old.name);
      }),
  };
}
