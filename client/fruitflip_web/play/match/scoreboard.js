/** The figures above a match: its clock, its scores, who leads, and whose turn it is. */

/** @import { RoomState, Scorecard, Settings, Started } from "../../generated.js" */
/** @import { Prediction } from "../../session/prediction.js" */
/** @import { MatchState } from "../../session/state.js" */
/** @import { Child } from "../../ui/elements.js" */
import { CARDS_PER_FACE, DUEL, HURRY_SECONDS, LEAST_SHARE, MODES, SOLO, Venue } from "../../generated.js";
import { raceScore } from "../../session/prediction.js";
import { dotted, tr, unmarked } from "../../ui/catalogue.js";
import { avatar, box, element, namedSeat, paragraph, setText, styled } from "../../ui/elements.js";
import {
  addressedSeat,
  describeOptions,
  figureOf,
  handicapSign,
  nameOf,
  scoreOf,
  secondsOf,
  wholeSeconds,
} from "../../ui/wording.js";

/** On a phone, a score that has once been longer than this takes the avatar's room. */
const SHORT_SCORE_LETTERS = 3;

/**
 * Tell whether these are the last seconds of a timed match.
 * @param {Prediction} prediction
 */
export function isHurried({ settings, playing, left }) {
  return settings.seconds > 0 && playing && wholeSeconds(left) <= HURRY_SECONDS;
}

/**
 * Give the first seat's part of the lead bar: over half if it leads. A race is measured in pairs.
 * @param {Settings} settings @param {{pairs: number, score: number}[]} scorecards @param {number | null} decided
 */
export function firstSeatsShare(settings, scorecards, decided) {
  const isRace = MODES[settings.mode].scoresTime;
  if (isRace && decided !== null) return decided ? LEAST_SHARE : 1 - LEAST_SHARE;
  const [first, second] = scorecards.map(({ pairs, score }) => (isRace ? pairs : score));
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
  const hasPing =
    settings.venue === Venue.NETWORK && players.length === DUEL && !(players[seat].isBot && pingMs === 0);
  const sign = handicapSign(settings.handicaps[seat], settings);
  return dotted([sign, rating && figureOf(rating), hasPing && tr("scoreboard.ping", { ms: pingMs })]);
}

/**
 * Say how far a player has got in a race: their pairs, and their mismatches.
 * @param {Scorecard} scorecard @param {Settings} settings
 */
function raceProgress({ pairs, mismatches }, { cards }) {
  return [
    tr("scoreboard.race-pairs", { pairs, count: cards / CARDS_PER_FACE }),
    tr("scoreboard.race-mismatches", { count: mismatches }),
  ];
}

/**
 * Make a seat's tile: its avatar and its name, with some figures.
 * @param {Started} started @param {number} seat @param {boolean} isOutlined @param {Child[]} figures
 */
export function scoreTile(started, seat, isOutlined, ...figures) {
  return box(
    `tile score seat-${seat} ${isOutlined ? "own" : ""}`,
    avatar(started.players, seat),
    namedSeat(seat, nameOf(started, seat)),
    ...figures,
  );
}

/** The clock and the scores, and the strip under them that shows how the match stands. */
export class Scoreboard {
  /** The seconds on the clock. */
  #time = element("b", { translate: "no" });
  /** The clock. */
  #clock;
  /** Each seat's score, the small print under it, and its progress in a race. */
  #seats;
  /** The bar that shows who leads, if there are two. */
  #lead = box("lead");
  /** The bar that runs down in the last seconds. */
  #lastSeconds = box("last-seconds");
  /** Whose turn it is. A screen reader says it whenever it changes. */
  #whoseTurn = element("bdi", { role: "status" });
  /** The seconds that are left of the turn. */
  #turnSeconds = element("small", {});
  /** The sign that shows the turn, if the mode has turns. */
  #turn = box("turn", this.#whoseTurn, this.#turnSeconds);

  /** @param {Started} started @param {number | undefined} best */
  constructor(started, best) {
    const { players, settings } = started;
    const caption = settings.seconds ? tr("scoreboard.time-left") : tr("scoreboard.time");
    this.#clock = box("tile clock", element("span", {}, caption), this.#time);
    this.#clock.hidden = players.length === DUEL && !settings.seconds;
    this.#seats = players.map(() => ({
      score: element("b", { translate: "no" }),
      note: element("small", {}),
      progress: [element("span", {}), element("span", {})],
    }));
    const scores = this.#seats.map(({ score, note }, seat) =>
      scoreTile(started, seat, seat === addressedSeat(started), score, note),
    );
    const toBeat = element("b", {}, best === undefined ? "–" : scoreOf(best, settings));
    if (players.length === SOLO) scores.push(box("tile", element("span", {}, tr("scoreboard.best")), toBeat));
    /** The clock and the scores, in the order in which they are shown. */
    this.tiles = [this.#clock, ...scores];
    const counts = this.#seats.map(({ progress }, seat) =>
      box(`progress seat-${seat}`, progress[0], " ", progress[1]),
    );
    /** The strip: who leads, how far each player has got in a race, whose turn it is, and any options. */
    this.strip = box(
      "strip",
      this.#lastSeconds,
      players.length === DUEL && this.#lead,
      MODES[settings.mode].scoresTime && box("race", ...counts),
      MODES[settings.mode].hasTurns && this.#turn,
      paragraph("rules optional", describeOptions(settings)),
    );
  }

  /**
   * Show the figures that change from frame to frame.
   * @param {MatchState} match @param {Prediction} prediction
   */
  draw(match, prediction) {
    const [{ settings, played }, { seats, decided }] = [prediction, match.latest];
    const shown = seats.map(({ scorecard }, seat) => ({
      pairs: scorecard.pairs,
      score: shownScore(scorecard, seat, prediction),
    }));
    const changes = shown.map(({ score }, seat) => this.#showScore(seat, scoreOf(score, settings)));
    if (seats.length === DUEL && changes.includes(true))
      styled(this.#lead, { share: firstSeatsShare(settings, shown, decided).toFixed(2) });
    this.#drawClock(prediction);
    this.#drawTurn(match, played);
  }

  /**
   * Show a seat's score, and tell whether it has changed.
   * @param {number} seat @param {string} figure
   */
  #showScore(seat, figure) {
    const { score } = this.#seats[seat];
    const isNew = setText(score, figure);
    if (isNew && unmarked(figure).length > SHORT_SCORE_LETTERS)
      score.parentElement?.classList.add("long-score");
    return isNew;
  }

  /**
   * Show the figures that change only with a message. While play is stopped, the pings stand still.
   * @param {MatchState} match @param {RoomState | null} room
   */
  update(match, room) {
    const { settings } = match.started;
    for (const [seat, { scorecard }] of match.latest.seats.entries()) {
      const { note, progress } = this.#seats[seat];
      if (!(match.isCovered && note.textContent)) setText(note, seatNote(match, seat, room));
      const counts = MODES[settings.mode].scoresTime ? raceProgress(scorecard, settings) : [];
      for (const [index, count] of counts.entries()) setText(progress[index], count);
    }
  }

  /**
   * Show the time, and the bar of the last seconds.
   * @param {Prediction} prediction
   */
  #drawClock(prediction) {
    const [{ settings, left, played }, isLate] = [prediction, isHurried(prediction)];
    const isNew = setText(this.#time, settings.seconds ? String(wholeSeconds(left)) : secondsOf(played));
    this.#clock.classList.toggle("hurried", isLate);
    this.#lastSeconds.toggleAttribute("hidden", !isLate);
    if (isNew && isLate) styled(this.#lastSeconds, { share: wholeSeconds(left) / HURRY_SECONDS });
  }

  /**
   * Show whose turn it is, and for how much longer.
   * @param {MatchState} match @param {number} played
   */
  #drawTurn({ started, latest: { turn }, isLive }, played) {
    if (turn === null) return;
    const [isOwn, name] = [turn.seat === addressedSeat(started), nameOf(started, turn.seat)];
    this.#turn.classList.toggle("own", isOwn);
    this.#turn.classList.toggle("together", started.settings.venue === Venue.TOGETHER);
    for (const seat of started.players.keys())
      this.#turn.classList.toggle(`seat-${seat}`, seat === turn.seat);
    setText(this.#whoseTurn, isLive ? tr(isOwn ? "match.your-turn" : "match.their-turn", { name }) : "");
    const seconds = wholeSeconds(Math.max(0, (turn.until ?? 0) - played));
    setText(this.#turnSeconds, isLive && turn.until ? tr("settings.seconds", { seconds }) : "");
  }
}
