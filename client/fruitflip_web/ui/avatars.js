/** The animal that stands for each player. */

/** @import { Player } from "../generated.js" */
import { AVATARS, BOT_AVATAR } from "../generated.js";

/**
 * Choose avatars by the sum of each name's code points. If an earlier player has that animal, take the next.
 * @param {Player[]} players
 */
export function avatarsOf(players) {
  /** @type {string[]} */
  const chosen = [];
  for (const { name, isBot } of players) {
    const sum = [...name].reduce((total, letter) => total + (letter.codePointAt(0) ?? 0), 0);
    const isTaken = chosen.includes(AVATARS[sum % AVATARS.length]);
    chosen.push(isBot ? BOT_AVATAR : AVATARS[(sum + Number(isTaken)) % AVATARS.length]);
  }
  return chosen;
}
