/** The result, beside the finished board: who won, a kind word or some stars, and a rematch. */

/** @import { Outcome, RoomState, Settings, Scorecard } from "../../generated.js" */
/** @import { Context } from "../../main.js" */
/** @import { MatchState } from "../../session/state.js" */
/** @import { Preferences } from "../../ui/preferences.js" */
import { ENDED_BY_HOST, Ended, HIGH_PING, MOST_STARS, SaveStatus, SOLO, SPECIES } from "../../generated.js";
import { Effects } from "../../ui/effects.js";
import {
  announce,
  box,
  button,
  element,
  namedSeat,
  paragraph,
  picture,
  region,
  setText,
  showDialog,
  table,
} from "../../ui/elements.js";
import { MODES, signed } from "../../ui/modes.js";
import { kindWord, starsFor } from "../../ui/praise.js";
import { bestKey, noteExplained } from "../../ui/preferences.js";
import {
  countOf,
  describe,
  describeOptions,
  explain,
  explainHandicaps,
  figureOf,
  handicapSign,
  headline,
  isPractice,
  labelOf,
  nameOf,
  scoreOf,
  secondsOf,
  tallyOf,
} from "../../ui/wording.js";
import { AFTER_PLAY, phraseChoices } from "../people.js";
import { scoreTile } from "./scoreboard.js";

/** The last move is seen before the sheet appears, and a late tap at a fruit presses no button. */
const APPEAR_MS = 800;
const UNSAVED = {
  [SaveStatus.DELAYED]: "This result is not saved yet. The server will keep trying.",
  [SaveStatus.LOST]: "The server could not save this result.",
};

/** @typedef {{again: string, evened: boolean | null, canSpeak: boolean}} Choices What the buttons offer. */

/**
 * Give this browser's best solo score with some settings, if it has one.
 * @param {Preferences} preferences @param {Settings} settings
 * @returns {number | undefined}
 */
export function bestScore(preferences, settings) {
  return preferences.read().bests[bestKey(settings)];
}

/**
 * Keep a finished solo run's score if it is the best, and tell whether it is.
 * @param {Preferences} preferences @param {Settings} settings @param {Outcome} outcome
 */
function recordBest(preferences, settings, { ended, scorecards: [{ score }] }) {
  const { scoresTime } = MODES[settings.mode];
  const best = bestScore(preferences, settings);
  const counts = ended === (scoresTime ? Ended.CLEARED : Ended.TIME);
  const isBest = counts && (best === undefined || (scoresTime ? score < best : score > best));
  if (isBest) preferences.write({ bests: { ...preferences.read().bests, [bestKey(settings)]: score } });
  return isBest;
}

/**
 * List what one seat's score came from, as labels and figures.
 * @param {Scorecard} scorecard @param {MatchState} match @param {number} played
 */
function breakdown({ pairs, mismatches, hits, bounces, collisions, clearedAt }, { started, latest }, played) {
  const { mode, prices } = started.settings;
  if (MODES[mode].scoresTime) {
    return [
      ["Pairs", String(pairs)],
      ["Seconds", secondsOf(clearedAt ?? played)],
      ["Wrong cards", signed(mismatches)],
    ];
  }
  /** @param {string} label @param {number} count @param {number} price */
  const row = (label, count, price) => [`${label} (${price ? signed(price) : "free"})`, String(count)];
  const cards = [row("Pairs", pairs, prices.pair), row("Wrong cards", mismatches, prices.mismatch)];
  const fruit = [
    ...SPECIES.map(({ name }, kind) => row(`${name}s`, hits[kind], prices.fruits[kind])),
    row("Bounces", bounces, prices.bounce),
    row("Bumps", collisions, prices.collision),
  ];
  return [...(latest.boards.length > 0 ? cards : []), ...(latest.fruits.length > 0 ? fruit : [])];
}

/**
 * Say how a rematch stands.
 * @param {RoomState} room @param {number} seat @param {string} rival
 */
function rematchStatus({ occupants }, seat, rival) {
  const other = occupants[1 - seat];
  if (!other) return `${rival} has left.`;
  if (!other.present) return `${labelOf(other.player)} has lost their connection.`;
  if (occupants[seat]?.ready) return `Waiting for ${labelOf(other.player)} to play again…`;
  return other.ready ? `${labelOf(other.player)} is ready to play again.` : "";
}

/**
 * Make the table of where the points came from.
 * @param {MatchState} match @param {Outcome} outcome
 */
function detailsTable(match, { scorecards, played }) {
  const { started, finished } = match;
  const columns = scorecards.map((scorecard) => breakdown(scorecard, match, played));
  const rows = columns[0].map(([label], row) => [label, ...columns.map((column) => column[row][1])]);
  const signs = started.settings.handicaps.map((handicap) => handicapSign(handicap, started.settings));
  if (signs.some(Boolean)) rows.push(["Handicap", ...signs.map((sign) => sign || "none")]);
  rows.push(["Score", ...scorecards.map(({ score }) => scoreOf(score, started.settings))]);
  if (scorecards.length > SOLO && finished) rows.push(["Ping", ...finished.pingsMs.map((ms) => `${ms} ms`)]);
  const heads = ["Count", ...scorecards.map((_, seat) => namedSeat(seat, nameOf(started, seat)))];
  return box("breakdown", table(heads, rows));
}

/**
 * Make each seat's avatar and score. The winner's has a crown.
 * @param {MatchState} match @param {Outcome} outcome
 */
function scoreTiles(match, outcome) {
  const tiles = outcome.scorecards.map((_, seat) => {
    const isWinner = seat === outcome.winner;
    const crown = isWinner && picture("symbols/crown", "square crown");
    const figure = element("b", {}, figureFor(match, outcome, seat));
    return scoreTile(match.started, seat, isWinner, crown, figure);
  });
  return box(match.finished?.raceCounts ? "scores race-counts" : "scores", ...tiles);
}

/**
 * Give a seat's score; or after an unfinished race, the count that decided it.
 * @param {MatchState} match @param {Outcome} outcome @param {number} seat
 */
function figureFor({ started, finished }, { scorecards }, seat) {
  const counts = finished?.raceCounts;
  return counts ? countOf(counts, seat) : scoreOf(scorecards[seat].score, started.settings);
}

/**
 * Make a row of stars, of which so many are lit.
 * @param {number} count
 */
function starRow(count) {
  const stars = Array.from({ length: MOST_STARS }, (_, star) =>
    picture("symbols/star", star < count ? "square lit" : "square"),
  );
  return element(
    "div",
    { class: "stars", role: "img", "aria-label": `${count} of ${MOST_STARS} stars` },
    ...stars,
  );
}

/**
 * Give a kind word for a guest who has lost, or who has earned no star.
 * @param {MatchState} match @param {Outcome} outcome @param {number | null} stars
 */
function encouragement({ started: { seat, players }, finished }, outcome, stars) {
  if (seat === null || seat === outcome.winner) return "";
  return stars === 0
    ? "Have another go!"
    : kindWord(outcome, players[seat].name, Boolean(finished?.raceCounts));
}

/** The sheet that shows a match's result, a moment after its end. */
export class ResultSheet {
  /** The session, the preferences and the sounds. */
  #context;
  /** The match. */
  #match;
  /** What comes next. */
  #status = element("p", { class: "muted", role: "status" });
  /** The rating, or why the result is not saved. */
  #rating = element("p", { class: "rating", role: "status" });
  /** What was lately said. */
  #said = element("p", { class: "said", role: "status" });
  /** The buttons. */
  #buttons = region("next", (/** @type {Choices} */ choices) => this.#makeButtons(choices));
  /** How the match ended. */
  #outcome;
  /** Who won. */
  #title = element("h2", { tabindex: "-1" });
  /** All of it. */
  root = element("section", { class: "result", hidden: "" });
  /** Where confetti falls, over the whole screen. */
  effects = new Effects();

  /** @param {Context} context @param {MatchState} match @param {Outcome} outcome @param {() => void} onAppear */
  constructor(context, match, outcome, onAppear) {
    const [{ preferences, sounds }, { started }] = [context, match];
    this.#context = context;
    this.#match = match;
    this.#outcome = outcome;
    const stars = started.players.length === SOLO ? starsFor(started.settings, outcome) : null;
    const isPlayer = started.seat !== null;
    // A score that earned no star took no play, and is not worth keeping.
    const isBest = isPlayer && Boolean(stars) && recordBest(preferences, started.settings, outcome);
    const isWin = isBest || (isPlayer && outcome.winner === started.seat);
    if (isPlayer) noteExplained(preferences, started.settings.mode);
    this.#fill(
      isBest ? "New best score!" : headline(started, outcome, match.finished?.raceCounts ?? null),
      stars,
    );
    this.root.classList.toggle("win", isWin);
    sounds.play((isBest && "best") || (isWin ? "win" : "end"));
    setTimeout(() => {
      this.root.hidden = false;
      onAppear();
      this.#title.focus();
      if (isWin) this.effects.confetti();
    }, APPEAR_MS);
  }

  /**
   * Put the result on the sheet, and announce it.
   * @param {string} title @param {number | null} stars
   */
  #fill(title, stars) {
    const [match, outcome] = [this.#match, this.#outcome];
    const word = encouragement(match, outcome, stars);
    this.#title.textContent = title;
    this.root.append(
      this.#title,
      stars === null ? "" : starRow(stars),
      scoreTiles(match, outcome),
      paragraph("kind", word),
      box("news", this.#rating, this.#said, this.#status),
      this.#buttons.root,
    );
    const scores = outcome.scorecards.map(
      (_, seat) => `${nameOf(match.started, seat)}: ${figureFor(match, outcome, seat)}.`,
    );
    announce([this.#title.textContent, ...scores, word].join(" "));
  }

  /** Show where the points came from. */
  #showDetails() {
    const title = describe(this.#match.started.settings);
    showDialog(title, detailsTable(this.#match, this.#outcome), [{ label: "Back", isPrimary: true }]);
  }

  /** Show how a rematch and the rating stand. */
  update() {
    setText(this.#status, this.#statusText());
    setText(this.#rating, this.#ratingText());
    const again = this.#rematchLabel();
    const canSpeak = phraseChoices(this.#context, AFTER_PLAY).length > 0;
    this.#buttons.show({ again, evened: again ? this.#evened() : null, canSpeak });
  }

  /**
   * Show what was lately said.
   * @param {string} said
   */
  quote(said) {
    setText(this.#said, said);
  }

  /** Tell whether to offer a rematch with handicaps, one with none, or neither. Automatic ones renew themselves. */
  #evened() {
    const [{ room }, { settings }] = [this.#context.session.state, this.#match.started];
    if (room === null || room.inParty || room.occupants.includes(null)) return null;
    if (room.evened && !settings.autoHandicap) return true;
    return settings.autoHandicap || settings.handicaps[0] !== settings.handicaps[1] ? false : null;
  }

  /**
   * Make the buttons for another match, over the lesser ones.
   * @param {Choices} choices
   */
  #makeButtons({ again, evened, canSpeak }) {
    const { session, go } = this.#context;
    const { party } = session.state;
    const speak = () =>
      showDialog("Say something", null, [...phraseChoices(this.#context, AFTER_PLAY), { label: "Back" }]);
    const main = party
      ? button("Standings", () => go({ type: "Join", code: party.code }), "primary")
      : again !== "" && button(again, () => session.requestRematch(), "primary");
    const even =
      evened !== null &&
      button(evened ? "Even it up" : "No handicap", () => session.evenUp(evened), evened ? "even" : "");
    const practise = isPractice(session.state.room) && button("Play again", () => session.requestRematch());
    const leave = !party && button("Leave", () => go({ type: "Browse" }));
    const details = button("Details", () => this.#showDetails());
    return [
      box("buttons optional", even, practise, main),
      box("buttons lesser", leave, details, canSpeak && button("Talk", speak)),
    ];
  }

  /** Whether a party's host ended the match. One that had not yet begun is void, and is not marked so. */
  get #wasEndedByHost() {
    const { byHost, ended } = this.#outcome;
    return byHost || (ended === Ended.VOID && Boolean(this.#context.session.state.party?.isCutShort));
  }

  /** Say what comes next. */
  #statusText() {
    const { error, state } = this.#context.session;
    const { room } = state;
    if (error) return explain(error);
    if (!state.online || room === null) return "The connection was lost. Reconnecting…";
    if (isPractice(room)) return "That was practice. Your real match starts with the next round.";
    if (this.#wasEndedByHost) return ENDED_BY_HOST;
    if (room.inParty) return "Back to the standings in a moment…";
    if (room.seat === null) return "You will see the rematch, if there is one.";
    if (room.occupants.length === SOLO) return "";
    const rival = labelOf(this.#match.started.players[1 - room.seat]);
    return `${rematchStatus(room, room.seat, rival)} ${this.#nextHandicaps(room) || tallyOf(room)}`.trim();
  }

  /**
   * Say how the handicaps of the next match will differ from this one's, if someone has asked for that.
   * @param {RoomState} room
   */
  #nextHandicaps({ settings }) {
    if (describeOptions(settings) === describeOptions(this.#match.started.settings)) return "";
    return `Next match: ${explainHandicaps(settings, this.#match) || "no handicap."}`;
  }

  /** Say what the match did to our rating, or why it is not saved. */
  #ratingText() {
    const { saved, started } = this.#match;
    const rated = started.seat === null ? undefined : saved?.ratings[started.seat];
    if (rated) return `Your rating: ${figureOf({ ...rated, value: rated.rating })} (${signed(rated.change)})`;
    return (
      (saved && UNSAVED[saved.saveStatus]) ?? (this.#context.session.state.room?.hasHighPing ? HIGH_PING : "")
    );
  }

  /** Name the button that asks for another match, if this guest can. */
  #rematchLabel() {
    const { online, room } = this.#context.session.state;
    if (!online || room === null || room.seat === null) return "";
    if (room.occupants.includes(null)) return "Wait for another";
    return room.occupants.length === SOLO ? "Play again" : "Rematch";
  }
}
