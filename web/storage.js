// What the page's other scripts share for reading storage.
window.storage = {
  resultOf: (request) =>
    new Promise((resolve, reject) => {
      request.addEventListener("success", () => resolve(request.result));
      request.addEventListener("error", () => reject(request.error));
    }),

  async recordsIn(store, range) {
    const [keys, values] = await Promise.all([window.storage.resultOf(store.getAllKeys(range)), window.storage.resultOf(store.getAll(range))]);
    return keys.map((key, index) => [key, values[index]]);
  },

  // Arrays sort after every string.
  rangeOf: (level) => IDBKeyRange.bound([level], [level, []]),

  orNothing(read) {
    try {
      return read();
    } catch {
      return undefined;
    }
  },

  endOf: (transaction) =>
    new Promise((resolve, reject) => {
      transaction.addEventListener("complete", () => resolve());
      transaction.addEventListener("abort", () => reject(new Error("The browser's storage is full, or refused the write.")));
    }),

  smallDatabase(name) {
    const STORE = "records";
    /** @type {import("./internal").SmallDatabase["inStore"]} */
    const inStore = async (mode, ask) => {
      const opening = indexedDB.open(name);
      opening.addEventListener("upgradeneeded", () => opening.result.createObjectStore(STORE));
      const transaction = (await window.storage.resultOf(opening)).transaction(STORE, mode);
      const request = ask(transaction.objectStore(STORE));
      opening.result.close();
      await window.storage.endOf(transaction);
      return request.result;
    };
    const exists = async () => (await indexedDB.databases()).some((database) => database.name === name);
    return {
      inStore,
      get: async (key) => ((await exists()) ? inStore("readonly", (store) => store.get(key)) : undefined),
      put: (key, value) => inStore("readwrite", (store) => store.put(value, key)),
    };
  },
};
