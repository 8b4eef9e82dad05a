/** The page's entries in the browser's history: its address, and what the Back button does. */

import { inChosenLanguage } from "./language_memory.js";

/** @typedef {(() => void) | null} StepBack What Back does now. Null means that it leaves the page. */

/**
 * Change the page's address, without adding an entry.
 * @param {string} address
 */
export function setAddress(address) {
  keepInHistory({}, inChosenLanguage(address));
}

/**
 * Keep some values in the page's entry, where they survive a reload.
 * @param {object} values
 */
export function keepInHistory(values, address = location.href) {
  try {
    history.replaceState({ ...history.state, ...values }, "", address);
  } catch {
    // Safari refuses more than 100 changes in a few seconds. The game can go on without this one.
  }
}

/**
 * Lets Back act inside the page, which has two entries for that: a lower and an upper one.
 *
 * The page lives in the upper entry. Back moves to the lower entry, and the page then moves forward again and takes
 * its own step back. So no entry is ever added without a touch, which would make Chrome skip the page.
 */
export class BackButton {
  /** Whether the page is in its upper entry. */
  #isUp = history.state?.entry === "upper";
  /** Whether the page is on its way back to the upper entry. */
  #isReturning = false;
  /** Says what Back does now. */
  #stepBack;
  /** Is called when a link to this page is opened in its own tab, which loads nothing. */
  #onLink;
  /** Whether the address may hold a secret, which must not stay behind in the lower entry. */
  #hasSecret;

  /** @param {() => StepBack} stepBack @param {() => void} onLink */
  constructor(stepBack, onLink, hasSecret = false) {
    this.#stepBack = stepBack;
    this.#onLink = onLink;
    this.#hasSecret = hasSecret;
    for (const type of ["click", "submit", "keydown"]) addEventListener(type, () => this.#addEntry(), true);
    addEventListener("popstate", () => this.#follow());
  }

  /** Add the upper entry, unless the page has it. */
  #addEntry() {
    if (this.#isUp || this.#isReturning) return;
    const address = location.href;
    keepInHistory({ entry: "lower" }, this.#hasSecret ? location.pathname : address);
    history.pushState({ ...history.state, entry: "upper" }, "", address);
    this.#isUp = true;
  }

  /** Act on a move to another entry. */
  #follow() {
    const [wasBack, hasReturned] = [this.#isUp && history.state?.entry === "lower", this.#isReturning];
    this.#isUp = history.state?.entry === "upper";
    this.#isReturning = wasBack && this.#stepBack() !== null;
    if (this.#isReturning) history.forward();
    else if (hasReturned && this.#isUp) this.#stepBack()?.();
    else this.#onLink();
    if (wasBack && !this.#isReturning) history.back();
  }
}
