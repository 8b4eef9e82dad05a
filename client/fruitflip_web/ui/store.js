/** Values that the browser keeps as JSON. */

import { keepInHistory } from "./history.js";

/**
 * Values that are kept as JSON. Where storage is forbidden or full, the tab's history keeps them instead.
 * @template {object} Values
 */
export class Store {
  /** Which of the browser's storages is used. Merely looking at it throws if the browser forbids storage. */
  #storage;
  /** The name that the values are kept under. */
  #key;
  /** The values as last written. */
  #values;
  /** Brings what was stored up to the present format. */
  #upgrade;
  /** Whether the last write failed, so that the storage is out of date. */
  #isUnsaved;

  /**
   * @param {"localStorage" | "sessionStorage"} storage @param {Values} defaults
   * @param {(stored: object) => object} upgrade
   */
  constructor(storage, defaults, upgrade = (stored) => stored, key = "fruitflip") {
    this.#key = key;
    this.#storage = storage;
    this.#upgrade = upgrade;
    const unsaved = history.state?.[this.#nameInHistory];
    this.#isUnsaved = Boolean(unsaved);
    this.#values = /** @type {Values} */ ({ ...defaults, ...(unsaved && upgrade(unsaved)) });
  }

  /** The name that the values have in the tab's history. */
  get #nameInHistory() {
    return `${this.#storage} ${this.#key}`;
  }

  /**
   * Give the values. They are read afresh, since another tab may have changed them.
   * @returns {Values}
   */
  read() {
    try {
      const text = this.#isUnsaved ? null : window[this.#storage].getItem(this.#key);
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
    const wasUnsaved = this.#isUnsaved;
    this.#values = { ...this.read(), ...changes };
    try {
      window[this.#storage].setItem(this.#key, JSON.stringify(this.#values));
      this.#isUnsaved = false;
    } catch {
      this.#isUnsaved = true;
    }
    if (this.#isUnsaved || wasUnsaved)
      keepInHistory({ [this.#nameInHistory]: this.#isUnsaved && this.#values });
  }
}
