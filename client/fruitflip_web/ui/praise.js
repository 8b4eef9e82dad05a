/** How players are shown and encouraged: their avatars, stars for solo play, and a kind word after a loss. */

/** @import { Outcome, Player, Settings } from "../generated.js" */
import {
  AVATARS,
  BOT_AVATAR,
  CLOSE_SHARE,
  CLOSE_WORD,
  Ended,
  KIND_WORDS,
  MINUTE_TICKS,
  POINT_STARS,
  RACE_STARS,
  SOLO,
  TENTHS_PER_SECOND,
} from "../generated.js";
import { MODES } from "./modes.js";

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

/**
 * Rate a solo match. The first star is for a cleared board, or in other modes for any pair or fruit.
 * @param {Settings} settings @param {Outcome} outcome
 */
export function starsFor({ mode, cards, prices }, { ended, played, scorecards: [{ score, pairs, hits }] }) {
  if (MODES[mode].scoresTime) {
    const perCard = score / TENTHS_PER_SECOND / cards;
    return ended === Ended.CLEARED ? 1 + RACE_STARS.filter((most) => perCard <= most).length : 0;
  }
  const earned = hits.reduce(
    (total, count, kind) => total + count * prices.fruits[kind],
    pairs * prices.pair,
  );
  return earned ? 1 + POINT_STARS.filter((least) => earned * MINUTE_TICKS >= least * played).length : 0;
}

/**
 * Give a sentence for the loser of a match that was played to its end; otherwise nothing.
 * @param {Outcome} outcome @param {string} name @param {boolean} isUnfinishedRace
 */
export function kindWord({ winner, ended, played, scorecards }, name, isUnfinishedRace = false) {
  if (winner === null || ended === Ended.FORFEIT || scorecards.length === SOLO) return "";
  const figure = isUnfinishedRace ? "pairs" : "score";
  const [won, lost] = [scorecards[winner][figure], scorecards[1 - winner][figure]];
  const isClose = Math.abs(won - lost) <= CLOSE_SHARE * Math.abs(won);
  return (isClose ? CLOSE_WORD : KIND_WORDS[played % KIND_WORDS.length]).replace("{name}", () => name);
}
