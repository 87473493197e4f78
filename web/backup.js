// The whole library as one file of JSON lines: a header, each stored record as `[store, key, value]`, and a count.
// It is written and read a level at a time. A restore only ever adds.
{
  const { resultOf, recordsIn, rangeOf, endOf, orNothing } = window.storage;
  const FORMAT = "blockyard-library";
  const VERSION = 1;
  /** A level has at most one record in these, and any number in the next. */
  const SINGLE = ["levels", "thumbnails", "trash"];
  const MANY = ["chunks", "snapshots", "pieces"];
  const OF_LEVELS = [...SINGLE, ...MANY];
  const MARK = " (from backup)";

  /** @typedef {[store: string, key: string | string[], value: string]} Row */

  /** @param {IDBDatabase} database @param {string[]} stores @param {(store: string) => IDBKeyRange | undefined} range */
  const rowsIn = async (database, stores, range) => {
    const transaction = database.transaction(stores);
    const lists = await Promise.all(stores.map((store) => recordsIn(transaction.objectStore(store), range(store))));
    return lists.flatMap((records, index) => records.map(([key, value]) => /** @type {Row} */ ([stores[index], key, value])));
  };

  /** @param {IDBDatabase} database @param {string} id */
  const rowsOfLevel = (database, id) => rowsIn(database, OF_LEVELS, (store) => (MANY.includes(store) ? rangeOf(id) : IDBKeyRange.only(id)));

  /** @param {Blob} file */
  async function* linesOf(file) {
    const reader = file.stream().pipeThrough(new TextDecoderStream()).getReader();
    let open = "";
    for (let part; !(part = await reader.read()).done; ) {
      const lines = part.value.split("\n");
      lines[0] = open + lines[0];
      open = lines.pop() ?? "";
      yield* lines;
    }
    yield open;
  }

  /** @param {any} row @returns {row is Row} */
  const isRow = (row) => {
    const [store, key] = Array.isArray(row) && row.length === 3 ? row : [];
    if (MANY.includes(store)) return Array.isArray(key) && key.length === 2 && key.every((part) => typeof part === "string");
    return [...SINGLE, "prefabs"].includes(store) && typeof key === "string";
  };

  /** The rows of each level, and each prefab's. It throws where the file is not a whole backup. @param {Blob} file */
  async function* groupsOf(file) {
    if (!(await window.libraryBackup.recognises(file))) throw new Error("It is not a backup of a Blockyard library.");
    /** @type {Row[]} */
    let group = [];
    let [number, records] = [0, 0];
    for await (const line of linesOf(file)) {
      if (++number > 1 && line.trim() === "") continue;
      const row = orNothing(() => JSON.parse(line));
      if (number === 1 && row?.version > VERSION) throw new Error("It is from a newer Blockyard. Reload to update.");
      if (number === 1 && row?.version === VERSION) continue;
      if (row?.records === records) return yield* group.length > 0 ? [group] : [];
      if (!isRow(row)) throw new Error(`Line ${number} is damaged, or the file was cut short there.`);
      const begins = row[0] === "levels" || row[0] === "prefabs";
      if (!begins && (group[0]?.[0] !== "levels" || [row[1]].flat()[0] !== group[0][1])) throw new Error(`Line ${number} belongs to no level.`);
      if (begins && group.length > 0) yield group.splice(0);
      group.push(row);
      records++;
    }
    throw new Error("It was cut short.");
  }

  /** @param {string} json */
  const nameIn = (json) => orNothing(() => JSON.parse(json).name);

  /** @param {string} json @param {string} name */
  const renamed = (json, name) => orNothing(() => JSON.stringify({ ...JSON.parse(json), name })) ?? json;

  /** @param {Row[]} one @param {Row[]} other */
  const haveSameChunks = (one, other) => {
    const [own, others] = [one, other].map((rows) => rows.filter(([store]) => store === "chunks"));
    return own.length === others.length && own.every(([, key, text], index) => key[1] === others[index][1][1] && text === others[index][2]);
  };

  /** `add` fails where another tab has just made the record, so nothing is ever replaced.
   * @param {IDBDatabase} database @param {Row[]} added @param {string[]} [untrashed] */
  const store = (database, added, untrashed = []) => {
    const transaction = database.transaction([...OF_LEVELS, "prefabs"], "readwrite", { durability: "strict" });
    for (const [name, key, value] of added) transaction.objectStore(name).add(value, key);
    for (const id of untrashed) transaction.objectStore("trash").delete(id);
    return endOf(transaction);
  };

  /** A level that has changed since comes back beside the present one. Says whether it added one.
   * @param {IDBDatabase} database @param {Row[]} rows */
  const restoreLevel = async (database, rows) => {
    const [[, original, header]] = rows;
    for (let copy = 0; ; copy++) {
      const id = copy === 0 ? String(original) : `${original}-${copy}`;
      const [present, name] = [await rowsOfLevel(database, id), nameIn(header) + (copy === 0 ? "" : MARK)];
      const isNew = !present.some(([kind]) => kind === "levels");
      if (!isNew && !haveSameChunks(present, rows)) continue;
      const held = new Set(present.map(([kind, key]) => `${kind} ${key}`));
      const moved = rows.map(([kind, key, value]) => /** @type {Row} */ ([kind, Array.isArray(key) ? [id, key[1]] : id, kind === "levels" && copy > 0 ? renamed(value, name) : value]));
      const isBack = held.has(`trash ${id}`) && !rows.some(([kind]) => kind === "trash");
      // The folder may hold a later revision of a level that was erased.
      if (isNew) await window.levelFolder.disown(id);
      await store(database, moved.filter(([kind, key]) => !held.has(`${kind} ${key}`) && (isNew || kind !== "trash")), isBack ? [id] : []);
      return isNew || isBack;
    }
  };

  /** @param {IDBDatabase} database @param {Row} row */
  const restorePrefab = async (database, [, key, text]) => {
    for (let name = String(key); ; name += MARK) {
      const own = name === key ? text : renamed(text, name);
      const present = await resultOf(database.transaction("prefabs").objectStore("prefabs").get(name));
      if (present === undefined) await store(database, [["prefabs", name, own]]);
      if (present === undefined || present === own) return present === undefined;
    }
  };

  /** @param {number} number @param {string} noun */
  const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

  window.libraryBackup = {
    recognises: async (file) => new RegExp(`^\\{"format":\\s*"${FORMAT}"`).test(await file.slice(0, 64).text()),

    async write(database) {
      const parts = [new Blob([`${JSON.stringify({ format: FORMAT, version: VERSION })}\n`])];
      let records = 0;
      /** @param {Row[]} rows */
      const append = (rows) => {
        parts.push(new Blob(rows.map((row) => `${JSON.stringify(row)}\n`)));
        records += rows.length;
      };
      for (const id of await resultOf(database.transaction("levels").objectStore("levels").getAllKeys())) {
        const rows = await rowsOfLevel(database, String(id));
        // Another tab may have erased it meanwhile.
        if (rows[0]?.[0] === "levels") append(rows);
      }
      append(await rowsIn(database, ["prefabs"], () => undefined));
      return new Blob([...parts, `${JSON.stringify({ records })}\n`], { type: "application/octet-stream" });
    },

    async restore(database, file) {
      // It is read through once first, so that a damaged file changes nothing.
      for await (const group of groupsOf(file)) group.length = 0;
      let [levels, prefabs, known] = [0, 0, 0];
      for await (const group of groupsOf(file)) {
        if (group[0][0] === "prefabs") prefabs += Number(await restorePrefab(database, group[0]));
        else if (await restoreLevel(database, group)) levels++;
        else known++;
      }
      const added = counted(levels, "level") + (prefabs > 0 ? ` and ${counted(prefabs, "prefab")}` : "");
      return `Restored ${added}.${known > 0 ? ` ${counted(known, "level")} ${known === 1 ? "was" : "were"} already here.` : ""}`;
    },
  };
}
