/** The figures above a match: its clock, its scores, and who leads. */

/** @import { RoomState, Started } from "../generated.js" */
/** @import { Prediction } from "../session/prediction.js" */
/** @import { MatchState } from "../session/state.js" */
import { DUEL, SOLO } from "../generated.js";
import { raceScore } from "../session/prediction.js";
import { styled } from "./effects.js";
import { avatar, box, element, namedSeat, setText } from "./elements.js";
import { MODES } from "./modes.js";
import { avatarsOf } from "./praise.js";
import { figureOf, handicapSign, nameOf, scoreOf, secondsOf, wholeSeconds } from "./wording.js";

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
  const [first, second] = seats.map(({ standing }) =>
    isRace ? standing.pairs : prediction.scoreWithPenalties(standing),
  );
  const scale = Math.max(Math.abs(first), Math.abs(second)) + (isRace ? 1 : settings.prices.pair);
  return Math.min(Math.max((1 + (first - second) / scale) / 2, LEAST_SHARE), 1 - LEAST_SHARE);
}

/** The clock, the scores, and the bar that shows who leads. */
export class Scoreboard {
  /** The clock's figure. */
  #time = element("b", {});
  /** The clock. */
  #clock;
  /** Each seat's score, ping, and progress in a race. */
  #seats;
  /** Who plays what. */
  #started;

  /** @param {Started} started @param {number | undefined} best */
  constructor(started, best) {
    const { players, settings } = started;
    this.#started = started;
    this.#clock = box("tile clock", element("span", {}, "Time"), this.#time);
    this.#seats = players.map(() => ({
      score: element("b", {}),
      ping: element("small", {}),
      progress: box("progress"),
    }));
    const avatars = avatarsOf(players);
    const scores = this.#seats.map(({ score, ping }, seat) =>
      box(
        `tile score seat-${seat} ${seat === started.seat ? "own" : ""}`,
        avatar(avatars[seat]),
        namedSeat(seat, nameOf(started, seat)),
        score,
        ping,
      ),
    );
    const toBeat = element("b", {}, best === undefined ? "–" : scoreOf(best, settings));
    if (players.length === SOLO) scores.push(box("tile best", element("span", {}, "Best"), toBeat));
    /** The tiles. */
    this.tiles = [this.#clock, ...scores];
    /** The bar that shows who leads, if there are two. */
    this.lead = players.length === DUEL && box("lead");
    const counts = this.#seats.map(({ progress }, seat) => box(`seat-${seat}`, progress));
    /** How far each player has got, in a race. */
    this.race = MODES[settings.mode].scoresTime && box("race", ...counts);
  }

  /**
   * Show the figures of one frame.
   * @param {MatchState} match @param {Prediction} prediction @param {RoomState | null} room
   */
  draw(match, prediction, room) {
    const [{ latest }, { settings, players }] = [match, this.#started];
    if (this.lead) styled(this.lead, { share: firstSeatsShare(match, prediction).toFixed(2) });
    setText(
      this.#time,
      settings.seconds ? String(wholeSeconds(prediction.left)) : secondsOf(prediction.played),
    );
    this.#clock.classList.toggle("hurried", isHurried(prediction));
    for (const [seat, { standing, pingMs }] of latest.seats.entries()) {
      const { score, ping, progress } = this.#seats[seat];
      const isRunning = this.race && standing.clearedAt === null;
      const running = isRunning
        ? raceScore(prediction.played, standing.mismatches, settings.handicaps[seat])
        : standing.score;
      setText(
        score,
        scoreOf(
          this.race ? Math.max(running, standing.score) : prediction.scoreWithPenalties(standing),
          settings,
        ),
      );
      const rating = room?.isRated && room.occupants[seat]?.rating;
      const hasPing = players.length === DUEL && !(players[seat].isBot && pingMs === 0);
      const sign = handicapSign(settings.handicaps[seat], settings);
      setText(
        ping,
        [sign, rating && figureOf(rating), hasPing && `${pingMs} ms`].filter(Boolean).join(" · "),
      );
      if (!this.race) continue;
      setText(progress, `${standing.pairs}/${settings.cards / 2} pairs · ${standing.mismatches} wrong`);
    }
  }
}
