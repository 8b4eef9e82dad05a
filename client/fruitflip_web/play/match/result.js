/** The result, beside the finished board: who won, a kind word or some stars, and a rematch. */

/** @import { Finished, Settings, Started } from "../../generated.js" */
/** @import { Context } from "../../main.js" */
/** @import { MatchState } from "../../session/state.js" */
/** @import { Preferences } from "../../ui/preferences.js" */
import { AFTER_PLAY, MODES, MOST_STARS, REMATCH_ACTIONS, RoomAction, SOLO } from "../../generated.js";
import { tr, worded } from "../../ui/catalogue.js";
import { showDialog } from "../../ui/dialogs.js";
import { Effects } from "../../ui/effects.js";
import {
  announce,
  box,
  button,
  buttonRegion,
  element,
  namedSeat,
  paragraph,
  picture,
  setText,
  table,
} from "../../ui/elements.js";
import { bestKey, noteExplained } from "../../ui/preferences.js";
import { waitForTappingToStop } from "../../ui/stray_touches.js";
import { describe, explain, nameOf, scoreOf } from "../../ui/wording.js";
import { phraseChoices } from "../people.js";
import { scoreTile } from "./scoreboard.js";

/** The last move is seen before the sheet appears. */
const APPEAR_MS = 800;

/**
 * Give this player's best solo score with some settings, if they have one.
 * @param {Preferences} preferences @param {Settings} settings
 * @returns {number | undefined}
 */
export function bestScore(preferences, settings) {
  return preferences.read().bests[bestKey(settings)];
}

/**
 * Keep a solo run's score if it is the best, and tell whether it is.
 * @param {Preferences} preferences @param {Settings} settings @param {number} score
 */
function recordBest(preferences, settings, score) {
  const best = bestScore(preferences, settings);
  const isBest = best === undefined || (MODES[settings.mode].scoresTime ? score < best : score > best);
  if (isBest) preferences.write({ bests: { ...preferences.read().bests, [bestKey(settings)]: score } });
  return isBest;
}

/**
 * Make the table of where the points came from.
 * @param {Started} started @param {Finished} finished
 */
function detailsTable(started, { outcome: { scorecards }, conclusion, pingsMs }) {
  const rows = conclusion.breakdown.map(({ label, times, points }) => [
    worded(label),
    ...points.map((figure, seat) => (times[seat] ? `${figure} (${times[seat]})` : figure)),
  ]);
  rows.push([tr("breakdown.score"), ...scorecards.map(({ score }) => scoreOf(score, started.settings))]);
  if (scorecards.length > SOLO)
    rows.push([tr("breakdown.pings"), ...pingsMs.map((ms) => tr("scoreboard.ping", { ms }))]);
  const names = scorecards.map((_, seat) => namedSeat(seat, nameOf(started, seat)));
  return box("breakdown", table([tr("breakdown.counted"), ...names], rows));
}

/**
 * Give each seat's score; or after an unfinished race, the count that decided it.
 * @param {Started} started @param {Finished} finished
 */
function figuresOf({ settings }, { outcome, conclusion: { raceCounts } }) {
  if (raceCounts.length > 0) return raceCounts.map((count) => worded(count));
  return outcome.scorecards.map(({ score }) => scoreOf(score, settings));
}

/**
 * Make each seat's avatar and score. The winner's has a crown.
 * @param {Started} started @param {Finished} finished
 */
function scoreTiles(started, finished) {
  const tiles = figuresOf(started, finished).map((figure, seat) => {
    const isWinner = seat === finished.outcome.winner;
    const crown = isWinner && picture("symbols/crown", "square crown");
    return scoreTile(started, seat, isWinner, crown, element("b", {}, figure));
  });
  return box(finished.conclusion.raceCounts.length > 0 ? "scores race-counts" : "scores", ...tiles);
}

/**
 * Make a row of stars, of which so many are lit.
 * @param {number} count
 */
function starRow(count) {
  const stars = Array.from({ length: MOST_STARS }, (_, star) =>
    picture("symbols/star", star < count ? "square lit" : "square"),
  );
  const label = tr("praise.stars", { stars: count, most: MOST_STARS });
  return element("div", { class: "stars", role: "img", "aria-label": label }, ...stars);
}

/** The sheet that shows a match's result, a moment after its end. */
export class ResultSheet {
  /** The session, the preferences and the sounds. */
  #context;
  /** Who played what. */
  #started;
  /** The result, with the server's conclusion. */
  #finished;
  /** What comes next. */
  #status = element("p", { class: "muted", role: "status" });
  /** The rating, or why the result is not saved. */
  #rating = element("p", { class: "rating", role: "status" });
  /** What was lately said. The match's screen writes it. */
  said = element("p", { class: "said", role: "status" });
  /** The buttons. */
  #buttons = buttonRegion("next", (/** @type {string[]} */ actions) => this.#makeButtons(actions));
  /** Who won. */
  #title = element("h2", { tabindex: "-1" });
  /** The whole sheet. */
  root = element("section", { class: "result", hidden: "" });
  /** Where confetti falls, over the whole screen. */
  effects = new Effects();

  /** @param {Context} context @param {MatchState} match @param {Finished} finished @param {() => void} onAppear */
  constructor(context, { started }, finished, onAppear) {
    const [{ preferences, sounds }, { conclusion, outcome }] = [context, finished];
    this.#context = context;
    this.#started = started;
    this.#finished = finished;
    const isBest =
      conclusion.countsAsBest &&
      !context.session.state.room?.practiceLink &&
      recordBest(preferences, started.settings, outcome.scorecards[0].score);
    const isWin = isBest || conclusion.isWin;
    if (started.seat !== null) noteExplained(preferences, started.settings.mode);
    this.#fill(isBest ? tr("headline.new-best") : worded(conclusion.headline));
    this.root.classList.toggle("win", isWin);
    sounds.play((isBest && "best") || (isWin ? "win" : "end"));
    if (started.seat !== null) waitForTappingToStop();
    setTimeout(() => {
      this.root.hidden = false;
      onAppear();
      this.#title.focus();
      if (isWin) this.effects.confetti();
    }, APPEAR_MS);
  }

  /**
   * Put the result on the sheet, and announce it.
   * @param {string} title
   */
  #fill(title) {
    const [started, finished] = [this.#started, this.#finished];
    const { stars, praise } = finished.conclusion;
    this.#title.textContent = title;
    this.root.append(
      this.#title,
      stars === null ? "" : starRow(stars),
      scoreTiles(started, finished),
      paragraph("kind", worded(praise)),
      box("news", this.#rating, this.said, this.#status),
      this.#buttons.root,
    );
    const scores = figuresOf(started, finished).map((score, seat) =>
      tr("result.spoken-score", { name: nameOf(started, seat), score }),
    );
    announce([title, ...scores, worded(praise)].join(" "));
  }

  /** Show where the points came from. */
  #showDetails() {
    const back = { label: tr("button.back"), isPrimary: true };
    showDialog(describe(this.#started.settings), detailsTable(this.#started, this.#finished), [back]);
  }

  /** Offer the preset phrases. */
  #showPhrases() {
    const choices = [...phraseChoices(this.#context, AFTER_PLAY), { label: tr("button.back") }];
    showDialog(tr("result.say-something"), null, choices);
  }

  /** Show what comes next, the rating, and what can be done now. */
  update() {
    const { error, state } = this.#context.session;
    const room = state.online ? state.room : null;
    const next = room ? worded(...room.notice) : tr("result.reconnecting");
    setText(this.#status, error ? explain(error) : next);
    setText(this.#rating, worded(state.match?.saved?.note));
    this.#buttons.show(room?.actions ?? []);
  }

  /**
   * Make the buttons for another match, over the lesser ones.
   * @param {string[]} actions
   */
  #makeButtons(actions) {
    const { session, go } = this.#context;
    const { party, room } = session.state;
    /** @param {string} name @param {() => void} act */
    const offer = (name, act, className = "") =>
      actions.includes(name) && button(tr(`action.${name}`), act, className);
    const matches = [
      offer(RoomAction.EVEN_UP, () => session.evenUp(true), "even"),
      offer(RoomAction.NO_HANDICAP, () => session.evenUp(false)),
      ...REMATCH_ACTIONS.map((name) => offer(name, () => session.requestRematch(), party ? "" : "primary")),
      party &&
        button(
          tr(room?.leadsToCheck ? "check.start" : "button.standings"),
          () => go({ type: "Join", code: party.code }),
          "primary",
        ),
    ];
    const lesser = [
      !party && button(tr("button.leave"), () => go({ type: "Browse" })),
      button(tr("button.details"), () => this.#showDetails()),
      actions.includes(RoomAction.SAY) && button(tr("result.talk"), () => this.#showPhrases()),
    ];
    return [box("buttons optional", ...matches), box("buttons lesser", ...lesser)];
  }
}
