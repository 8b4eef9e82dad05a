/** Failures, matches and results, in words for a guest. */

/** @import { Outcome, Player, RaceCounts, Rating, RoomState, Settings, Started } from "../generated.js" */
/** @import { Problem } from "../session/session.js" */
/** @import { MatchState } from "../session/state.js" */
import {
  BOT_MARK,
  COUNT_WORDS,
  Ended,
  ErrorCode,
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
import { MODES } from "./modes.js";

/** Each failure's cause and next step. `{0}` is the first of its arguments. */
const SENTENCES = {
  [ErrorCode.UNKNOWN_MODE]: "This server does not have that game. Choose another.",
  [ErrorCode.NEEDS_OPPONENT]: "That game is for two. Play it against a friend or a bot.",
  [ErrorCode.BAD_LENGTH]: "A match cannot last that long here. Choose another length.",
  [ErrorCode.BAD_BOARD_SIZE]: "A board cannot have {0} cards here. Choose {1}.",
  [ErrorCode.NOTHING_TO_JOIN]: "Choose a game, or type the code of a room.",
  [ErrorCode.NO_SUCH_ROOM]: "There is no room {0} now. Ask your friend for a new link, or start a game here.",
  [ErrorCode.HOST_LEFT]: "Whoever opened room {0} has left. Ask them for a new link, or start a game here.",
  [ErrorCode.ROOM_FULL]: "Room {0} already has its players. You can watch them, or start a game of your own.",
  [ErrorCode.TOO_MANY_SPECTATORS]: "Too many people are watching room {0}. Try again later.",
  [ErrorCode.PLAYERS_LEFT]: "The players have left. Watch another match, or start your own.",
  [ErrorCode.SEAT_EXPIRED]: "You were away for too long, and your seat was given up. Start another game.",
  [ErrorCode.PARTY_NEEDS_TWO_SEATS]: "A party's matches are for two players. Choose a game for two.",
  [ErrorCode.PARTY_FULL]: "The party {0} is full. Start another.",
  [ErrorCode.PARTY_HAS_NO_PLAYERS]: "Everyone here is only watching. Wait for a player, or play yourself.",
  [ErrorCode.PARTY_LOCKED]: "The host has locked the party {0}. Ask them to let you in.",
  [ErrorCode.PARTY_HAS_DECK]: "A party with your own deck cannot be listed. Give your players its link.",
  [ErrorCode.PARTY_PAUSED]: "The host has paused the party. Try again when it goes on.",
  [ErrorCode.NOT_THE_HOST]: "Only the party's host can do that. Ask them.",
  [ErrorCode.NO_SUCH_MEMBER]: "No other player here has that name. Choose one from the standings.",
  [ErrorCode.NAME_TAKEN]: "Someone here has that name already. Choose another.",
  [ErrorCode.REMOVED]: "The host has removed you from the party. Ask them if you may use another name.",
  [ErrorCode.TOO_MANY_ROOMS]: "This server has no space for another match. Try again in a few minutes.",
  [ErrorCode.TOO_MANY_REQUESTS]: "Your network is asking for too many rooms. Try again in a moment.",
  [ErrorCode.TOO_MANY_WRONG_CODES]:
    "Too many wrong codes have come from your network. Try again in a moment.",
  [ErrorCode.UPDATE_NEEDED]:
    "This page cannot play that game. Reload it, or ask your friend for another game.",
  [ErrorCode.NO_RECORDS]: "This server keeps no ratings. You can still play.",
  [ErrorCode.REPLAY_PRUNED]: "The server no longer has that replay.",
  [ErrorCode.RECORD_NOT_READ]: "The server could not read its records. Try again in a moment.",
  [ErrorCode.LOOKUP_FAILED]: "The server cannot look that room up just now. Try again in a moment.",
  [ErrorCode.STOPPED]: "The host has stopped the game. Ask them to start it again.",
  [ErrorCode.RESTARTING]: "The server is restarting. Try again in a moment.",
  [ErrorCode.ROOM_MOVED]: "Your room has moved to another server. Try again to follow it.",
  [ErrorCode.REDIRECTED]: "That room is on another server. Try again to go there.",
  [ErrorCode.MALFORMED]: "The server could not read what this page sent. Reload the page.",
  [ErrorCode.TOO_MANY_MESSAGES]: "This page sent too much at once. Try again, with slower taps.",
  [ErrorCode.SERVER_FAULT]: "The server made a mistake, and had to end your match. Try again.",
  [ErrorCode.SERVER_FULL]: "This server is full. Try again in a few minutes.",
  [ErrorCode.ADDRESS_FULL]: "Too many players are here from your network. Ask the host to allow more.",
  [ErrorCode.REPLACED]: "You are playing in another tab. Carry on there, or choose your name to play here.",
  [ErrorCode.SILENT]: "The server stopped hearing from you. Check your network, and try again.",
  [ErrorCode.WRONG_PASSWORD]: "That is not the password. Ask the host for it, and try again.",
  [ErrorCode.WRONG_ADDRESS]: "This server is not known by that address. Use the link that the host sent.",
  [ErrorCode.KICKED]: "The host has removed you from this server. Ask them before you come back.",
  [ErrorCode.BANNED]: "You are banned from this server. Ask its host.",
  [ErrorCode.NEEDS_TURNS]: "Two people cannot share one screen in that game. Choose another.",
  [ErrorCode.NEEDS_OWN_ROOM]: "Two people at one screen play each other. Start again with no bot or code.",
  [ErrorCode.HANDICAP_NEEDS_TWO]: "A handicap is for two players, outside a party. Play without one.",
  [ErrorCode.OPPONENT_LACKS_HANDICAP]:
    "The other player is away, or cannot use a handicap. Play without one.",
  [ErrorCode.SERVER_UPDATE_NEEDED]: "This server cannot play that yet. Ask its host, or choose another game.",
  [ErrorCode.PLAYER_NOT_HERE]: "{0} is not here now. Send them a room's link instead.",
  [ErrorCode.PLAYER_BUSY]: "{0} is busy. Try again when they are free.",
  [ErrorCode.PLAYER_NEEDS_UPDATE]: "{0} cannot be challenged. Send them a room's link instead.",
  [ErrorCode.NO_CHALLENGES]: "{0} is not taking challenges. Try a quick match.",
  [ErrorCode.BAD_CHALLENGE]: "Challenge someone else, from the lobby, to a game for two.",
  [ErrorCode.CHALLENGE_PENDING]: "You have challenged {0} already. Wait for their answer, or cancel it.",
  [ErrorCode.CHALLENGE_TOO_SOON]: "You can challenge {0} again in {1} seconds.",
  [ErrorCode.CHALLENGE_DECLINED]: "{0} declined your challenge. Try someone else, or a quick match.",
  [ErrorCode.CHALLENGE_EXPIRED]: "{0} did not answer your challenge. Try someone else, or a quick match.",
  [ErrorCode.CHALLENGE_GONE]: "That challenge is no longer open. Start a game of your own.",
  [ErrorCode.BLANK_NAME]: "Your name looks blank. Type one that can be seen.",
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
  if (!Object.hasOwn(SENTENCES, code)) return reason;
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
  return latest.seats[seat].standing.clearedAt === null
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
