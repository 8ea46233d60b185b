// What this browser keeps of each work: its record, its files and its latest review.

const TABLES = ["works", "files", "reviews"];

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function connect() {
  const request = indexedDB.open("acronymist", 1);
  request.onupgradeneeded = () => TABLES.forEach((name) => request.result.createObjectStore(name));
  return outcome(request);
}

export class Store {
  #database = connect();
  #onFailure;

  /** A browser may be full, or keep nothing. Then `onFailure()` is called, and the page goes on. */
  constructor(onFailure) {
    this.#onFailure = onFailure;
  }

  async all(table) {
    return (await this.#use(table, "readonly", (rows) => rows.getAll())) ?? [];
  }

  get(table, id) {
    return this.#use(table, "readonly", (rows) => rows.get(id));
  }

  put(table, id, value) {
    return this.#use(table, "readwrite", (rows) => rows.put(value, id));
  }

  remove(id) {
    return Promise.all(TABLES.map((table) => this.#use(table, "readwrite", (rows) => rows.delete(id))));
  }

  clear() {
    return Promise.all(TABLES.map((table) => this.#use(table, "readwrite", (rows) => rows.clear())));
  }

  async #use(table, mode, act) {
    try {
      const transaction = (await this.#database).transaction(table, mode);
      const request = act(transaction.objectStore(table));
      // A reload that comes at once would else undo it.
      transaction.commit();
      await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
      return request.result;
    } catch {
      this.#onFailure();
      return undefined;
    }
  }
}
