/** What this browser keeps, so that a reload loses nothing. */

/** With storage off or full, values last as long as the page. @type {Map<string, string>} */
const unsaved = new Map();

export class Store {
  /**
   * @param {string} prefix Of every name in it.
   * @param {"localStorage" | "sessionStorage"} [area] The second is one tab's own.
   */
  constructor(prefix, area = "localStorage") {
    this.prefix = prefix;
    this.area = area;
  }

  /**
   * @param {string} name
   * @returns {any} null if there is none.
   */
  get(name) {
    const key = this.prefix + name;
    try {
      return JSON.parse(unsaved.get(key) ?? window[this.area].getItem(key) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {string} name
   * @param {unknown} value null forgets it.
   */
  set(name, value) {
    const key = this.prefix + name;
    try {
      if (value === null) window[this.area].removeItem(key);
      else window[this.area].setItem(key, JSON.stringify(value));
      unsaved.delete(key);
    } catch {
      unsaved.set(key, JSON.stringify(value));
    }
  }
}

/** Files, which are too large for a `Store`. Every tab sees them. */
export class FileStore {
  /** With IndexedDB off or full, they last as long as the page. @type {Map<string, ArrayBuffer>} */
  #unsaved = new Map();

  /**
   * @param {string} name
   * @param {ArrayBuffer} bytes Not a Blob, which Safari refuses to store in a private window.
   */
  async set(name, bytes) {
    await inFiles("readwrite", (files) => files.put(bytes, name)).catch(() =>
      this.#unsaved.set(name, bytes),
    );
  }

  /**
   * @param {string} name
   * @returns {Promise<ArrayBuffer | undefined>}
   */
  async get(name) {
    return (
      this.#unsaved.get(name) ?? inFiles("readonly", (files) => files.get(name)).catch(() => {})
    );
  }

  /** @param {string} name */
  async delete(name) {
    this.#unsaved.delete(name);
    await inFiles("readwrite", (files) => files.delete(name)).catch(() => {});
  }

  /** Whether it would outlast the page. @param {string} name */
  lasts(name) {
    return !this.#unsaved.has(name);
  }
}

/**
 * One transaction, on a connection of its own: a phone drops those of a page in the background.
 * @param {IDBTransactionMode} mode
 * @param {(files: IDBObjectStore) => IDBRequest} act
 * @returns {Promise<any>}
 */
async function inFiles(mode, act) {
  /** @type {IDBDatabase} */
  const database = await new Promise((resolve, reject) => {
    const opening = indexedDB.open("runewars");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  return new Promise((resolve, reject) => {
    const transaction = database.transaction("files", mode, { durability: "strict" });
    const request = act(transaction.objectStore("files"));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
}
