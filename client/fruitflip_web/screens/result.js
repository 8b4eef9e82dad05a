/** The result, over the finished match: who won, the rating, where the points came from, and a rematch. */

/** @import { Outcome, RoomState, Settings, Standing } from "../generated.js" */
/** @import { Context } from "../main.js" */
/** @import { MatchState } from "../session/state.js" */
/** @import { Preferences } from "../ui/preferences.js" */
import { Ended, SaveStatus, SOLO, SPECIES } from "../generated.js";
import { Effects } from "../ui/effects.js";
import { announce, box, button, element, namedSeat, region, setText, table } from "../ui/elements.js";
import { MODES, signed } from "../ui/modes.js";
import {
  describe,
  explain,
  figureOf,
  headline,
  labelOf,
  nameOf,
  scoreOf,
  secondsOf,
  tallyOf,
} from "../ui/wording.js";
import { AFTER_PLAY, phraseChoices } from "./people.js";

/** The last move is seen before the sheet covers it, and a late tap at a fruit presses no button. */
const APPEAR_MS = 800;
const UNSAVED = {
  [SaveStatus.DELAYED]: "This result is not saved yet. The server will keep trying.",
  [SaveStatus.LOST]: "The server could not save this result.",
};

/**
 * Give this browser's best solo score with some settings, if it has one.
 * @param {Preferences} preferences @param {Settings} settings
 * @returns {number | undefined}
 */
export function bestScore(preferences, settings) {
  return preferences.read().bests[describe(settings)];
}

/**
 * Keep a finished solo run's score if it is the best, and tell whether it is.
 * @param {Preferences} preferences @param {Settings} settings @param {Outcome} outcome
 */
function recordBest(preferences, settings, { ended, standings }) {
  const [{ scoresTime }, [{ score }], best] = [
    MODES[settings.mode],
    standings,
    bestScore(preferences, settings),
  ];
  const counts = settings.players === SOLO && ended === (scoresTime ? Ended.CLEARED : Ended.TIME);
  const isBest = counts && (best === undefined || (scoresTime ? score < best : score > best));
  if (isBest) preferences.write({ bests: { ...preferences.read().bests, [describe(settings)]: score } });
  return isBest;
}

/**
 * List what one seat's score came from, as labels and figures.
 * @param {Standing} standing @param {MatchState} match @param {number} played
 */
function breakdown({ pairs, mismatches, hits, bounces, collisions, clearedAt }, { started, latest }, played) {
  const { mode, prices } = started.settings;
  if (MODES[mode].scoresTime) {
    return [
      ["Pairs", String(pairs)],
      ["Seconds", secondsOf(clearedAt ?? played)],
      ["Mismatches", signed(mismatches)],
    ];
  }
  /** @param {string} label @param {number} count @param {number} price */
  const row = (label, count, price) => [`${label} (${signed(price)})`, String(count)];
  const cards = [row("Pairs", pairs, prices.pair), row("Mismatches", mismatches, prices.mismatch)];
  const fruit = [
    ...SPECIES.map(({ name }, kind) => row(`${name}s`, hits[kind], prices.fruits[kind])),
    row("Bounces", bounces, prices.bounce),
    row("Collisions", collisions, prices.collision),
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
  if (occupants[seat]?.ready) return `Waiting for ${labelOf(other.player)} to accept…`;
  return other.ready ? `${labelOf(other.player)} is ready to play again.` : "Play again?";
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
  /** The buttons for phrases, by their labels. */
  #phrases = region("buttons phrases optional", () =>
    this.#phraseChoices().map(({ label, action }) => button(label, action)),
  );
  /** The way out, and the button for another match. */
  #buttons = region("buttons", (/** @type {string} */ again) => this.#makeButtons(again));

  /** @param {Context} context @param {MatchState} match @param {Outcome} outcome */
  constructor(context, match, outcome) {
    const [{ preferences, sounds }, { started }] = [context, match];
    this.#context = context;
    this.#match = match;
    const isBest = started.seat !== null && recordBest(preferences, started.settings, outcome);
    const isWin = isBest || (started.seat !== null && outcome.winner === started.seat);
    const title = element("h2", { tabindex: "-1" }, isBest ? "New best score!" : headline(started, outcome));
    const parts = [
      this.#makeScores(outcome),
      this.#rating,
      this.#makeDetails(outcome),
      this.#said,
      this.#phrases.root,
      this.#status,
      this.#buttons.root,
    ];
    const effects = new Effects();
    /** All of it. */
    this.root = box(
      `result ${isWin ? "win" : ""}`,
      element("section", { class: "sheet" }, title, ...parts),
      effects.root,
    );
    this.root.hidden = true;
    setTimeout(() => {
      this.root.hidden = false;
      title.focus();
      if (isWin) effects.confetti();
    }, APPEAR_MS);
    sounds.play((isBest && "best") || (isWin ? "win" : "end"));
    const scores = outcome.standings.map(
      ({ score }, seat) => `${nameOf(started, seat)}: ${scoreOf(score, started.settings)}.`,
    );
    announce([title.textContent, ...scores].join(" "));
    if (started.seat !== null) {
      preferences.write({
        explained: [...new Set([...preferences.read().explained, started.settings.mode])],
      });
    }
  }

  /** Show how a rematch and the rating stand. */
  update() {
    setText(this.#status, this.#statusText());
    setText(this.#rating, this.#ratingText());
    this.#buttons.show(this.#rematchLabel());
    this.#phrases.show(this.#phraseChoices().map(({ label }) => label));
  }

  /**
   * Show what was lately said.
   * @param {string} said
   */
  quote(said) {
    setText(this.#said, said);
  }

  /** List what can be said. */
  #phraseChoices() {
    return phraseChoices(this.#context, AFTER_PLAY, () => this.update());
  }

  /**
   * Make each seat's score.
   * @param {Outcome} outcome
   */
  #makeScores({ standings, winner }) {
    const { started } = this.#match;
    const tiles = standings.map(({ score }, seat) =>
      box(
        `tile score seat-${seat} ${seat === winner ? "own" : ""}`,
        namedSeat(seat, nameOf(started, seat)),
        element("b", {}, scoreOf(score, started.settings)),
      ),
    );
    return box("scores", ...tiles);
  }

  /**
   * Make the table of where the points came from, folded away.
   * @param {Outcome} outcome
   */
  #makeDetails({ standings, played }) {
    const { started, finished } = this.#match;
    const columns = standings.map((standing) => breakdown(standing, this.#match, played));
    const rows = columns[0].map(([label], row) => [label, ...columns.map((column) => column[row][1])]);
    if (standings.length > SOLO && finished) rows.push(["Ping", ...finished.pingsMs.map((ms) => `${ms} ms`)]);
    const heads = ["Count", ...standings.map((_, seat) => namedSeat(seat, nameOf(started, seat)))];
    return element("details", {}, element("summary", {}, "Details"), table(heads, rows));
  }

  /**
   * Make the way out, and the button for another match if it has a label.
   * @param {string} again
   */
  #makeButtons(again) {
    const { session, go } = this.#context;
    const { party } = session.state;
    if (party) return [button("Standings", () => go({ type: "Join", code: party.code }), "primary")];
    const leave = button("Leave", () => go({ type: "Browse" }));
    return [leave, again !== "" && button(again, () => session.requestRematch(), "primary")];
  }

  /** Say what comes next. */
  #statusText() {
    const { error, state } = this.#context.session;
    const { room } = state;
    if (error) return explain(error);
    if (!state.online || room === null) return "The connection was lost. Reconnecting…";
    if (room.inParty) return "Back to the standings in a moment…";
    if (room.seat === null) return "You will see the rematch, if there is one.";
    if (room.occupants.length === SOLO) return "";
    const rival = labelOf(this.#match.started.players[1 - room.seat]);
    return `${tallyOf(room)} ${rematchStatus(room, room.seat, rival)}`.trim();
  }

  /** Say what the match did to our rating, or why it is not saved. */
  #ratingText() {
    const { saved, started } = this.#match;
    const rated = started.seat === null ? undefined : saved?.ratings[started.seat];
    if (rated) return `Your rating: ${figureOf({ ...rated, value: rated.rating })} (${signed(rated.change)})`;
    return (saved && UNSAVED[saved.keeping]) ?? "";
  }

  /** Name the button that asks for another match, if this guest can. */
  #rematchLabel() {
    const { online, room } = this.#context.session.state;
    if (!online || room === null || room.seat === null) return "";
    if (room.occupants.includes(null)) return "Wait for another";
    return room.occupants.length === SOLO ? "Play again" : "Rematch";
  }
}
