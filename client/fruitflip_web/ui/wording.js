/** Failures, matches and results, in words for a guest. */

/** @import { Outcome, Player, RaceCounts, Rating, RoomState, Settings, Started } from "../generated.js" */
/** @import { Problem } from "../session/session.js" */
/** @import { MatchState } from "../session/state.js" */
import {
  ARGUMENT_NAMES,
  BOT_MARK,
  COUNT_WORDS,
  Ended,
  HIGH_PING,
  MAX_DELAY_MS,
  NO_HANDICAP,
  SAYS_BOT,
  SOLO,
  TENTHS_PER_SECOND,
  TICKS_PER_SECOND,
} from "../generated.js";
import { tenthsIn } from "../session/prediction.js";
import { ConnectionError } from "../session/session.js";
import { hasSentence, tr } from "./catalogue.js";
import { MODES } from "./modes.js";

/** Each failure's cause and next step. `{0}` is the first of its arguments. */
const SENTENCES = {
  [ConnectionError.UNREACHABLE]:
    "The game cannot be reached. Check that you are on the host's network, and try again.",
  [ConnectionError.LOST]: "The connection was lost for too long. Check your network, and try again.",
  [ConnectionError.PARTY_CLOSED]: "The party {0} has closed. A new party needs a new invite.",
  [ConnectionError.PARTY_REPLACED]:
    "Your party has closed, and a new one has its code. Say who is joining it.",
  [ConnectionError.UNREADABLE]: "The server sent something that this page cannot read. Reload the page.",
};

/**
 * Give a failure's cause and next step. For an unknown code, that is the server's own sentence.
 * @param {Problem} problem
 */
export function explain({ code, reason = "", arguments: gaps = [] }) {
  const named = (ARGUMENT_NAMES[code] ?? []).map((name, index) => [name, gaps[index] ?? ""]);
  if (hasSentence(`error.${code}`)) return tr(`error.${code}`, Object.fromEntries(named));
  if (!Object.keys(SENTENCES).includes(code)) return reason;
  return SENTENCES[code].replace(/\{(\d)\}/g, (_, index) => gaps[index] ?? "");
}

/**
 * Name a mode with its settings.
 * @param {Settings} settings
 */
export function describe(settings) {
  const { mode, cards, seconds } = settings;
  const usual = [MODES[mode]?.title ?? mode, cards && `${cards} cards`, seconds && `${seconds} s`];
  return [...usual, describeOptions(settings)].filter(Boolean).join(" · ");
}

/**
 * Name gentle play and the handicaps, if a match has them.
 * @param {Settings} settings
 */
export function describeOptions(settings) {
  const signs = settings.handicaps.map((handicap) => handicapSign(handicap, settings)).filter(Boolean);
  const handicap = signs.join(" and ") || (settings.autoHandicap && "auto");
  return [settings.gentle && "Gentle", handicap && `Handicap ${handicap}`].filter(Boolean).join(" · ");
}

/**
 * Write what a handicap does to a score: it divides a race's, and multiplies any other. None is blank.
 * @param {number} handicap @param {{mode: string}} settings
 */
export function handicapSign(handicap, { mode }) {
  return handicap === NO_HANDICAP ? "" : `${MODES[mode]?.scoresTime ? "÷" : "×"}${handicap / NO_HANDICAP}`;
}

/**
 * Say whom the handicaps of some settings help, and who must rest, in a match between these players.
 * @param {Settings} settings @param {MatchState} match
 */
export function explainHandicaps(settings, { started, latest }) {
  const { handicaps, restTicks } = settings;
  const sentences = handicaps.map((handicap, seat) => {
    const sign = handicapSign(handicap, settings);
    return sign && `${sentenceAbout(started, seat, "get")} help (${sign}).`;
  });
  if (restTicks > 0 && latest.fruits.length > 0) {
    const stronger = handicaps.indexOf(Math.min(...handicaps));
    sentences.push(`${sentenceAbout(started, stronger, "rest")} after each fruit.`);
  }
  return sentences.filter(Boolean).join(" ");
}

/**
 * Begin a sentence with a seat's player, and a verb that agrees.
 * @param {Started} started @param {number} seat @param {string} verb
 */
function sentenceAbout(started, seat, verb) {
  return `${nameOf(started, seat)} ${verb}${seat === started.seat ? "" : "s"}`;
}

/**
 * Give a name for showing, which says whether it is a bot's.
 * @param {Player} player
 */
export function labelOf({ name, isBot }) {
  return isBot && !new RegExp(`^${SAYS_BOT}`).test(name) ? `${BOT_MARK} ${name}` : name;
}

/**
 * Write a rating, with a question mark while it is provisional.
 * @param {{value: number, isProvisional: boolean}} rating
 */
export function figureOf({ value, isProvisional }) {
  return isProvisional ? `${value}?` : String(value);
}

/**
 * Name a player, with their rating if it is known.
 * @param {Player} player @param {Rating | null} rating
 */
export function withRating(player, rating) {
  return rating ? `${labelOf(player)} (${figureOf(rating)})` : labelOf(player);
}

/**
 * Name a mode with its settings, and say whether the match is rated.
 * @param {{settings: Settings, isRated: boolean | null}} match
 */
export function describeStakes({ settings, isRated }) {
  return `${describe(settings)} · ${isRated ? "Rated" : "Not rated"}`;
}

/**
 * Give the tally of a room's rematches, with our own wins first, or nothing if there is none.
 * @param {RoomState | null} room
 */
export function tallyOf(room) {
  if (!room?.series) return "";
  const [{ wins, draws }, seat] = [room.series, room.seat ?? 0];
  return `Wins so far: ${wins[seat]} to ${wins[1 - seat]}${draws > 0 ? `, ${draws} drawn` : ""}.`;
}

/**
 * Name a seat's player to this viewer.
 * @param {Started} started @param {number} seat
 */
export function nameOf(started, seat) {
  return seat === started.seat ? "You" : labelOf(started.players[seat]);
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
  return (tenthsIn(ticks) / TENTHS_PER_SECOND).toFixed(1);
}

/**
 * Write a score: a race's to a tenth, and points whole.
 * @param {number} score @param {Settings} settings
 */
export function scoreOf(score, settings) {
  return MODES[settings.mode].scoresTime
    ? (score / TENTHS_PER_SECOND).toFixed(1)
    : String(score).replace("-", "−");
}

/**
 * Say how a match ended.
 * @param {Started} started @param {Outcome} outcome @param {RaceCounts | null} counts
 */
export function headline(started, { ended, winner }, counts) {
  if (ended === Ended.VOID) return "No result";
  if (started.players.length === SOLO) return ended === Ended.CLEARED ? "Board cleared!" : "Time is up!";
  const first = winner ?? 0;
  const ending = counts ? `, with ${countOf(counts, first)} to ${counts.figures[1 - first]}.` : "!";
  if (winner === null) return `It is a draw${ending}`;
  const who = sentenceAbout(started, winner, "win");
  return ended === Ended.FORFEIT ? `${who} by forfeit` : `${who}${ending}`;
}

/**
 * Give one seat's count in an unfinished race, as in "8 pairs".
 * @param {RaceCounts} counts @param {number} seat
 */
export function countOf({ counted, figures }, seat) {
  const [one, many] = COUNT_WORDS[/** @type {keyof typeof COUNT_WORDS} */ (counted)];
  return figures[seat] === 1 ? one : many.replace("{count}", String(figures[seat]));
}

/**
 * Say whose turn it is.
 * @param {Started} started @param {number} seat
 */
export function whoseTurn(started, seat) {
  return seat === started.seat ? "Your turn" : `${labelOf(started.players[seat])}'s turn`;
}

/**
 * Give the most urgent notice about a live match, or nothing.
 * @param {MatchState} match @param {RoomState | null} room
 */
export function noticeFor(match, room) {
  const { seat, players } = match.started;
  const { decided } = match.latest;
  const pace = match.latest.boards.length > SOLO ? " Both boards go at the slower player's pace." : "";
  const help = match.hasBegun ? "" : explainHandicaps(match.started.settings, match);
  if (help) return help;
  if (seat === null)
    return decided === null ? `You are watching.${pace}` : `${labelOf(players[decided])} has won.`;
  if (players.length === SOLO) return "";
  if (isPractice(room)) return "This is practice. Your real match starts with the next round.";
  if (room?.hasStandIn) return `Room ${room.code} is still open. Your real match starts when someone comes.`;
  return (
    raceNotice(match, seat) ||
    (room && (offerNotice(room, seat) || openingNotice(match, room, seat))) ||
    pingNotice(match)
  );
}

/**
 * Tell whether a room is one in which a party's member plays a bot while waiting.
 * @param {RoomState | null} room
 */
export function isPractice(room) {
  return Boolean(room?.inParty && room.hasStandIn);
}

/**
 * Say how a race stands, once someone has cleared their board.
 * @param {MatchState} match @param {number} seat
 */
function raceNotice({ started, latest }, seat) {
  const rival = labelOf(started.players[1 - seat]);
  if (latest.decided === seat) return `You have won! ${rival} may still finish.`;
  if (latest.decided !== null) return `${rival} has won. Finish your board, or give up in the menu.`;
  return latest.seats[seat].scorecard.clearedAt === null
    ? ""
    : `Cleared! ${rival} could still beat your score.`;
}

/**
 * Say who has offered a restart. The server's bot always has, so it is left out.
 * @param {RoomState} room @param {number} seat
 */
function offerNotice({ occupants }, seat) {
  const other = occupants[1 - seat];
  if (!other || other.player.isBot) return "";
  if (occupants[seat]?.ready)
    return `You offered a restart. It happens when ${labelOf(other.player)} agrees.`;
  return other.ready ? `${labelOf(other.player)} offers a restart. Press Restart in the menu.` : "";
}

/**
 * Before play between two people, say whether it is rated; and if it is, give both pings and the way out.
 * @param {MatchState} match @param {RoomState} room @param {number} seat
 */
function openingNotice({ started, latest, hasBegun }, { isRated, inParty, hasHighPing }, seat) {
  if (hasBegun || started.players[1 - seat].isBot) return "";
  if (!isRated) return hasHighPing ? HIGH_PING : "This match is not rated.";
  const [own, other] = [seat, 1 - seat].map((each) => latest.seats[each].pingMs);
  const wayOut = inParty ? "" : " You can leave at no cost until play starts.";
  const isMeasured = latest.tick >= TICKS_PER_SECOND; // By then each has sent a heartbeat.
  const pings = isMeasured ? `Your ping is ${own} ms, and theirs ${other} ms.` : "Measuring both pings…";
  return `A rated match. ${pings}${wayOut}`;
}

/**
 * Warn of a ping that is too high for lag compensation.
 * @param {MatchState} match
 */
function pingNotice({ started, latest }) {
  const seat = latest.seats.findIndex(({ pingMs }) => pingMs > MAX_DELAY_MS);
  if (seat < 0) return "";
  const whose = seat === started.seat ? "Your" : `${labelOf(started.players[seat])}'s`;
  return `${whose} connection is slow: the ping is over ${MAX_DELAY_MS} ms.`;
}
