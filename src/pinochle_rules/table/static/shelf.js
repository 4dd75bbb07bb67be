// A published site's tables in IndexedDB. Each row has a table's `id`, its `text`, and a `serial`.
//
// The serial rises with each write, so a tab finds what the others have written. If the database
// fails, the tables go on in memory, and what is unsaved is tried again with each job.

const [VERSION, TABLES] = [1, "tables"];

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Shelf {
  #serial = 0;
  #unsaved = new Map();
  /** Tables that another tab wrote while this one had changes unsaved. Neither undoes the other. */
  #apart = new Set();
  #database;
  #channel;
  #busy = Promise.resolve();

  /** `heard` has `written()` for another tab's write, and `trouble(name)`, which may be null. */
  constructor(name, heard) {
    Object.assign(this, { name, heard });
    this.#channel = new BroadcastChannel(name);
    this.#channel.onmessage = heard.written;
  }

  /** See `Shelf` in browser/host.py. */
  transact(job) {
    const done = this.#busy.then(() => this.#transact(job));
    this.#busy = done.catch(() => {});
    return done;
  }

  async #transact(job) {
    let isDone = false;
    const work = (rows) => {
      isDone = true;
      for (const { id } of rows) if (this.#unsaved.delete(id)) this.#apart.add(id);
      const taken = rows.filter(({ id }) => !this.#apart.has(id));
      const written = Object.fromEntries(taken.map(({ id, text }) => [id, text]));
      for (const [id, text] of Object.entries(JSON.parse(job(JSON.stringify(written)))))
        if (!this.#apart.has(id)) this.#unsaved.set(id, text);
    };
    try {
      await this.#onDisk(work);
      this.heard.trouble(this.#apart.size ? "Apart" : null);
    } catch (error) {
      this.#database?.close(); // Some browsers lose a connection, and only a new one works.
      this.#database = undefined;
      if (!isDone) work([]);
      this.heard.trouble(error?.name ?? "AbortError");
    }
  }

  async #onDisk(work) {
    this.#database ??= await this.#open();
    const transaction = this.#database.transaction(TABLES, "readwrite", { durability: "strict" });
    const ended = new Promise(
      (resolve) => (transaction.oncomplete = transaction.onabort = resolve),
    );
    const tables = transaction.objectStore(TABLES);
    const newer = IDBKeyRange.lowerBound(this.#serial, true);
    const rows = await result(tables.index("serial").getAll(newer));
    this.#serial = rows.at(-1)?.serial ?? this.#serial;
    work(rows);
    if (!this.#unsaved.size) return;
    // By the clock, so that serials go on rising even if the database has been cleared.
    const serial = Math.max(this.#serial + 1, Date.now());
    for (const [id, text] of this.#unsaved) tables.put({ id, text, serial });
    if ((await ended).type === "abort") throw transaction.error;
    this.#serial = serial;
    this.#unsaved.clear();
    this.#channel.postMessage(null);
  }

  async #open() {
    const request = indexedDB.open(this.name, VERSION);
    request.onupgradeneeded = () =>
      request.result.createObjectStore(TABLES, { keyPath: "id" }).createIndex("serial", "serial");
    const database = await result(request);
    // A newer build must not wait for this tab.
    database.onversionchange = () => database.close();
    return database;
  }
}
