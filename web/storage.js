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
};
