/** The modes that the page can play. The server's mode_facts.py puts their facts into the page's script. */

/** @import { Prices } from "../generated.js" */
import { FEATURES, MODES } from "../generated.js";

/**
 * What the page knows about one mode. The Python's `Mode` describes the first seven.
 * @typedef {object} ModeFacts
 * @property {number[]} players
 * @property {boolean} hasBoard
 * @property {boolean} hasField
 * @property {boolean} hasPrivateBoards
 * @property {boolean} hasTurns
 * @property {boolean} scoresTime
 * @property {Prices} prices
 * @property {string[]} emblemCards The pictures of the cards in its emblem.
 * @property {{usual: string[], gentle: string[]}} steps The steps of its lesson.
 * @property {string[]} features What a client must declare to play it.
 */

/**
 * Make some modes known to every screen, and declare them when logging in.
 * @param {Record<string, ModeFacts>} modes
 */
export function addModes(modes) {
  Object.assign(MODES, modes);
  for (const { features } of Object.values(modes)) FEATURES.push(...features);
}
