/** Failures, matches, players and figures, in words. */

/** @import { Player, Rating, Settings, Started } from "../generated.js" */
/** @import { Problem } from "../session/session.js" */
import {
  ARGUMENT_NAMES,
  BOT_MARK,
  MODES,
  NO_HANDICAP,
  SAYS_BOT,
  TENTHS_PER_SECOND,
  TICKS_PER_SECOND,
  Venue,
} from "../generated.js";
import { tenthsIn } from "../session/prediction.js";
import { botName, dotted, figure, hasSentence, isolated, tr } from "./catalogue.js";

/**
 * Give a failure's cause and next step. For an unknown code, that is the server's own sentence.
 * @param {Problem} problem
 */
export function explain({ code, reason = "", arguments: gaps = [] }) {
  const named = (ARGUMENT_NAMES[code] ?? []).map((name, index) => [name, gaps[index] ?? ""]);
  return hasSentence(`error.${code}`) ? tr(`error.${code}`, Object.fromEntries(named)) : reason;
}

/**
 * Name a mode with its settings.
 * @param {Settings} settings
 */
export function describe(settings) {
  const { mode, cards, seconds } = settings;
  const size = cards > 0 && tr("settings.cards", { count: cards });
  const length = seconds > 0 && tr("settings.seconds", { seconds });
  return dotted([tr(`mode.${mode}`), size, length, describeOptions(settings)]);
}

/**
 * Name gentle play and the handicaps, if a match has them.
 * @param {Settings} settings
 */
export function describeOptions(settings) {
  const signs = settings.handicaps.map((handicap) => handicapSign(handicap, settings)).filter(Boolean);
  const handicaps = signs.map((sign) => tr("settings.handicap", { sign }));
  if (settings.autoHandicap && signs.length === 0) handicaps.push(tr("settings.auto-handicap"));
  return dotted([settings.gentle && tr("settings.gentle"), ...handicaps]);
}

/**
 * Write what a handicap does to a score: it divides a race's, and multiplies any other. None is blank.
 * @param {number} handicap @param {{mode: string}} settings
 */
export function handicapSign(handicap, { mode }) {
  return handicap === NO_HANDICAP
    ? ""
    : figure(`${MODES[mode]?.scoresTime ? "÷" : "×"}${handicap / NO_HANDICAP}`);
}

/**
 * Give a name for showing, which says whether it is a bot's.
 * @param {Player} player
 */
export function labelOf({ name, isBot }) {
  if (!isBot) return name;
  return new RegExp(`^${SAYS_BOT}`).test(name) ? botName(name) : `${BOT_MARK} ${name}`;
}

/**
 * Write a rating, with a question mark while it is provisional.
 * @param {{value: number, isProvisional: boolean}} rating
 */
export function figureOf({ value, isProvisional }) {
  return figure(isProvisional ? `${value}?` : value);
}

/**
 * Name a player, with their rating if it is known.
 * @param {Player} player @param {Rating | null} rating
 */
export function withRating(player, rating) {
  return rating ? `${isolated(labelOf(player))} (${figureOf(rating)})` : labelOf(player);
}

/**
 * Name a mode with its settings, and say whether the match is rated.
 * @param {{settings: Settings, isRated: boolean}} match
 */
export function describeStakes({ settings, isRated }) {
  return dotted([describe(settings), tr(isRated ? "rating.rated" : "rating.not-rated")]);
}

/**
 * Give the seat that this screen calls "you". Two people who share one device are both called by name.
 * @param {Started} started
 */
export function addressedSeat({ settings, seat }) {
  return settings.venue === Venue.TOGETHER ? null : seat;
}

/**
 * Name a seat's player to this viewer.
 * @param {Started} started @param {number} seat
 */
export function nameOf(started, seat) {
  return seat === addressedSeat(started) ? tr("players.you") : labelOf(started.players[seat]);
}

/**
 * Give what a countdown shows with so many ticks left.
 * @param {number} ticks
 */
export function wholeSeconds(ticks) {
  return Math.ceil(ticks / TICKS_PER_SECOND);
}

/**
 * Write a play time, to a tenth of a second.
 * @param {number} ticks
 */
export function secondsOf(ticks) {
  return figure((tenthsIn(ticks) / TENTHS_PER_SECOND).toFixed(1));
}

/**
 * Write a score: a race's to a tenth, and points whole.
 * @param {number} score @param {{mode: string}} settings
 */
export function scoreOf(score, settings) {
  return figure(MODES[settings.mode].scoresTime ? (score / TENTHS_PER_SECOND).toFixed(1) : score);
}
