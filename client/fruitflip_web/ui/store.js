/** Values that the browser keeps as JSON. */

/**
 * Values that are kept as JSON. Where storage is forbidden or full, they last until the page is closed.
 * @template {object} Values
 */
export class Store {
  /** Gives the browser's storage. It throws if the browser forbids storage. */
  #storage;
  /** The name that the values are kept under. */
  #key;
  /** The values as last written. */
  #values;
  /** Brings what was stored up to the present format. */
  #upgrade;
  /** Whether the last write failed, so that the storage is out of date. */
  #isUnsaved = false;

  /** @param {() => Storage} storage @param {Values} defaults @param {(stored: object) => object} upgrade */
  constructor(storage, defaults, upgrade = (stored) => stored, key = "fruitflip") {
    this.#key = key;
    this.#storage = storage;
    this.#values = defaults;
    this.#upgrade = upgrade;
  }

  /**
   * Give the values. They are read afresh, since another tab may have changed them.
   * @returns {Values}
   */
  read() {
    try {
      const text = this.#isUnsaved ? null : this.#storage().getItem(this.#key);
      return text === null ? this.#values : { ...this.#values, ...this.#upgrade(JSON.parse(text)) };
    } catch {
      return this.#values;
    }
  }

  /**
   * Change some of the values.
   * @param {Partial<Values>} changes
   */
  write(changes) {
    this.#values = { ...this.read(), ...changes };
    try {
      this.#storage().setItem(this.#key, JSON.stringify(this.#values));
      this.#isUnsaved = false;
    } catch {
      this.#isUnsaved = true;
    }
  }
}
