/** The figures above a match: its clock, its scores, and who leads. */

/** @import { RoomState, Scorecard, Started } from "../../generated.js" */
/** @import { Prediction } from "../../session/prediction.js" */
/** @import { MatchState } from "../../session/state.js" */
/** @import { Child } from "../../ui/elements.js" */
import { CARDS_PER_FACE, DUEL, SOLO } from "../../generated.js";
import { raceScore } from "../../session/prediction.js";
import { avatar, box, element, namedSeat, setText, styled } from "../../ui/elements.js";
import { MODES } from "../../ui/modes.js";
import { avatarsOf } from "../../ui/praise.js";
import { figureOf, handicapSign, nameOf, scoreOf, secondsOf, wholeSeconds } from "../../ui/wording.js";

export const HURRY_SECONDS = 10;
const LEAST_SHARE = 0.06; // Of the lead bar, however far behind a player is.

/**
 * Tell whether these are the last seconds of a timed match.
 * @param {Prediction} prediction
 */
export function isHurried({ settings, playing, left }) {
  return settings.seconds > 0 && playing && wholeSeconds(left) <= HURRY_SECONDS;
}

/**
 * Give the first seat's part of the lead bar: over half if it leads. A race is measured in pairs.
 * @param {MatchState} match @param {Prediction} prediction
 */
function firstSeatsShare({ started: { settings }, latest: { seats, decided } }, prediction) {
  const isRace = MODES[settings.mode].scoresTime;
  if (isRace && decided !== null) return decided ? LEAST_SHARE : 1 - LEAST_SHARE;
  const [first, second] = seats.map(({ scorecard }) =>
    isRace ? scorecard.pairs : prediction.scoreWithPenalties(scorecard),
  );
  const scale = Math.max(Math.abs(first), Math.abs(second)) + (isRace ? 1 : settings.prices.pair);
  return Math.min(Math.max((1 + (first - second) / scale) / 2, LEAST_SHARE), 1 - LEAST_SHARE);
}

/**
 * Give the score that a seat has on screen: with the penalties so far, or in a race with the time so far.
 * @param {Scorecard} scorecard @param {number} seat @param {Prediction} prediction
 */
function shownScore(scorecard, seat, prediction) {
  const { mode, handicaps } = prediction.settings;
  if (!MODES[mode].scoresTime) return prediction.scoreWithPenalties(scorecard);
  if (scorecard.clearedAt !== null) return scorecard.score;
  return Math.max(scorecard.score, raceScore(prediction.played, scorecard.mismatches, handicaps[seat]));
}

/**
 * Write the small print under a seat's score: its handicap, its rating and its ping, where it has them.
 * @param {MatchState} match @param {number} seat @param {RoomState | null} room
 */
function seatNote({ started: { settings, players }, latest }, seat, room) {
  const { pingMs } = latest.seats[seat];
  const rating = room?.isRated && room.occupants[seat]?.rating;
  const hasPing = players.length === DUEL && !(players[seat].isBot && pingMs === 0);
  const sign = handicapSign(settings.handicaps[seat], settings);
  return [sign, rating && figureOf(rating), hasPing && `${pingMs} ms`].filter(Boolean).join(" · ");
}

/**
 * Make a seat's tile: its avatar and its name, with some figures.
 * @param {Started} started @param {number} seat @param {boolean} isOutlined @param {Child[]} figures
 */
export function scoreTile(started, seat, isOutlined, ...figures) {
  return box(
    `tile score seat-${seat} ${isOutlined ? "own" : ""}`,
    avatar(avatarsOf(started.players)[seat]),
    namedSeat(seat, nameOf(started, seat)),
    ...figures,
  );
}

/** The clock, the scores, and the bar that shows who leads. */
export class Scoreboard {
  /** The clock's figure. */
  #time = element("b", {});
  /** The clock. */
  #clock;
  /** Each seat's score, the small print under it, and its progress in a race. */
  #seats;

  /** @param {Started} started @param {number | undefined} best */
  constructor(started, best) {
    const { players, settings } = started;
    this.#clock = box("tile clock", element("span", {}, "Time"), this.#time);
    this.#seats = players.map(() => ({
      score: element("b", {}),
      note: element("small", {}),
      progress: box("progress"),
    }));
    const scores = this.#seats.map(({ score, note }, seat) =>
      scoreTile(started, seat, seat === started.seat, score, note),
    );
    const toBeat = element("b", {}, best === undefined ? "–" : scoreOf(best, settings));
    if (players.length === SOLO) scores.push(box("tile", element("span", {}, "Best"), toBeat));
    /** The tiles. */
    this.tiles = [this.#clock, ...scores];
    /** The bar that shows who leads, if there are two. */
    this.lead = players.length === DUEL && box("lead");
    const counts = this.#seats.map(({ progress }, seat) => box(`seat-${seat}`, progress));
    /** How far each player has got, in a race. */
    this.race = MODES[settings.mode].scoresTime && box("race", ...counts);
  }

  /**
   * Show the figures of one frame. While play is stopped, the pings stand still too.
   * @param {MatchState} match @param {Prediction} prediction @param {RoomState | null} room
   */
  draw(match, prediction, room) {
    const { settings, left, played } = prediction;
    if (this.lead) styled(this.lead, { share: firstSeatsShare(match, prediction).toFixed(2) });
    setText(this.#time, settings.seconds ? String(wholeSeconds(left)) : secondsOf(played));
    this.#clock.classList.toggle("hurried", isHurried(prediction));
    for (const [seat, { scorecard }] of match.latest.seats.entries()) {
      const { score, note, progress } = this.#seats[seat];
      setText(score, scoreOf(shownScore(scorecard, seat, prediction), settings));
      if (!(match.isCovered && note.textContent)) setText(note, seatNote(match, seat, room));
      const pairs = `${scorecard.pairs}/${settings.cards / CARDS_PER_FACE}`;
      if (this.race) setText(progress, `${pairs} pairs · ${scorecard.mismatches} wrong`);
    }
  }
}
