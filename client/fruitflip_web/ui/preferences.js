/** What the browser remembers: the guest's secret and choices, and where this tab was before a reload. */

/** @import { Join, Settings } from "../generated.js" */
/** @import { Destination } from "../session/state.js" */
import { KEY_BYTES } from "../generated.js";

const STORAGE_KEY = "fruitflip";

/**
 * Values that are kept as JSON. Where the browser forbids storage, they last until the page is closed.
 * @template {object} Values
 */
class Store {
  /** Gives the browser's storage. Even that throws where it is forbidden. */
  #storage;
  /** The values as last seen. */
  #values;

  /** @param {() => Storage} storage @param {Values} defaults */
  constructor(storage, defaults) {
    this.#storage = storage;
    this.#values = defaults;
  }

  /**
   * Give the values. They are read afresh, since another tab may have changed them.
   * @returns {Values}
   */
  read() {
    try {
      return { ...this.#values, ...JSON.parse(this.#storage().getItem(STORAGE_KEY) ?? "{}") };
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
      this.#storage().setItem(STORAGE_KEY, JSON.stringify(this.#values));
    } catch {
      // They are still in memory.
    }
  }
}

/** Open what all tabs share, and what outlasts them. */
export function openPreferences() {
  return new Store(() => localStorage, {
    /** The version of the stored format. */
    version: 1,
    /** The random bytes that the server knows this guest by. */
    secret: [...crypto.getRandomValues(new Uint8Array(KEY_BYTES))],
    /** The name last played under. */
    name: "",
    /** Whether sound is off. */
    isMuted: false,
    /** Whether other players' phrases are hidden. */
    arePhrasesMuted: false,
    /** Whether other players may challenge this guest. */
    allowsChallenges: true,
    /** When a match that is not finished began, in milliseconds since 1970; 0 if there is none. */
    unfinishedSince: 0,
    /** The mode last chosen in the lobby. */
    mode: "medley",
    /** The request for the game last started in the lobby. */
    lastGame: /** @type {Join | null} */ (null),
    /** The modes that need no lesson any more. @type {string[]} */
    explained: [],
    /** The best solo scores, by `bestKey`. @type {Record<string, number>} */
    bests: {},
  });
}

/** Open what belongs to this tab, and outlasts only a reload. */
export function openTabMemory() {
  return new Store(() => sessionStorage, {
    /** The server's password, as it was typed. */
    password: "",
    /** The code in the address when we last had a place. @type {string | null} */
    code: /** @type {string | null} */ (null),
    /** The request that leads back to that place. */
    returnRequest: /** @type {Destination | null} */ (null),
  });
}

/**
 * Note that the guest needs no lesson in a mode any more.
 * @param {Preferences} preferences @param {string} mode
 */
export function noteExplained(preferences, mode) {
  preferences.write({ explained: [...new Set([...preferences.read().explained, mode])] });
}

/**
 * Give the key of a best score. It is stored, so it holds none of the words that are shown.
 * @param {Settings} settings
 */
export function bestKey({ mode, cards, seconds, gentle }) {
  return `${mode}-${cards}-${seconds}${gentle ? "-gentle" : ""}`;
}

/** @typedef {ReturnType<typeof openPreferences>} Preferences The guest's secret and choices. */
