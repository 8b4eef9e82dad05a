/** The result, beside the finished board: who won, by how much and why, and one main button. */

/** @import { Conclusion, Finished, RoomState, Settings, Started } from "../../generated.js" */
/** @import { Context } from "../../main.js" */
/** @import { MatchState } from "../../session/state.js" */
/** @import { Preferences } from "../../ui/preferences.js" */
import { AFTER_PLAY, MODES, MOST_STARS, RoomAction, SOLO } from "../../generated.js";
import { figure, tr, worded } from "../../ui/catalogue.js";
import { isDialogOpen, showDialog } from "../../ui/dialogs.js";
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
  region,
  setText,
  table,
} from "../../ui/elements.js";
import { bestKey, noteExplained } from "../../ui/preferences.js";
import { waitForTappingToStop } from "../../ui/stray_touches.js";
import { describe, explain, nameOf, scoreOf } from "../../ui/wording.js";
import { phraseChoices } from "../people.js";
import { leaveRoom, mainButtonsOf, otherChoices } from "../room_actions.js";
import { scoreTile } from "./scoreboard.js";

/** @typedef {{conclusion: Conclusion, winner: number | null, scores: number[]}} Result How a match has ended. */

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
    ...points.map((each, seat) => (times[seat] ? `${figure(each)} (${figure(times[seat])})` : figure(each))),
  ]);
  rows.push([tr("breakdown.score"), ...scorecards.map(({ score }) => scoreOf(score, started.settings))]);
  if (scorecards.length > SOLO)
    rows.push([tr("breakdown.pings"), ...pingsMs.map((ms) => tr("scoreboard.ping", { ms }))]);
  const names = scorecards.map((_, seat) => namedSeat(seat, nameOf(started, seat)));
  return box("breakdown", table([tr("breakdown.counted"), ...names], rows));
}

/**
 * Give each seat's score; or after an unfinished race, the count that decided it.
 * @param {Started} started @param {Result} result
 */
function figuresOf({ settings }, { scores, conclusion: { raceCounts } }) {
  return raceCounts.length > 0
    ? raceCounts.map((count) => worded(count))
    : scores.map((score) => scoreOf(score, settings));
}

/**
 * Make each seat's avatar and score. The winner's has a crown.
 * @param {Started} started @param {Result} result
 */
function scoreTiles(started, result) {
  const tiles = figuresOf(started, result).map((figure, seat) => {
    const crown = seat === result.winner && picture("symbols/crown", "square crown");
    return scoreTile(started, seat, seat === result.winner, crown, element("b", {}, figure));
  });
  return box(result.conclusion.raceCounts.length > 0 ? "scores race-counts" : "scores", ...tiles);
}

/**
 * Give a match's result, if it has one. The winner of a race has theirs while the other player still plays.
 * @param {MatchState} match @param {RoomState | null} room
 * @returns {Result | null}
 */
export function resultOf({ finished, latest }, room) {
  const conclusion = finished?.conclusion ?? room?.earlyResult;
  const scorecards = finished?.outcome.scorecards ?? latest.seats.map(({ scorecard }) => scorecard);
  const winner = finished ? finished.outcome.winner : latest.decided;
  return conclusion ? { conclusion, winner, scores: scorecards.map(({ score }) => score) } : null;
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

/** The sheet that shows a match's result, a moment after it is known. */
export class ResultSheet {
  /** The session, the preferences and the sounds. */
  #context;
  /** The match. */
  #match;
  /** Whether the match was the player's best. */
  #isBest;
  /** Who won the series, or else the match. */
  #title = element("h2", { tabindex: "-1" });
  /** The scores, and what made the difference. */
  #figures = region("figures", (/** @type {Result} */ result) => this.#makeFigures(result));
  /** How the series or the tally stands. */
  #standing = paragraph("standing");
  /** The players' record against each other, and the rating or why the result is not saved. */
  #rating = element("p", { class: "muted", role: "status" });
  /** What was lately said. The match's screen writes it. */
  said = element("p", { class: "said", role: "status" });
  /** What comes next. */
  #status = element("p", { class: "upcoming", role: "status" });
  /** The buttons. */
  #buttons = buttonRegion("", () => this.#makeButtons());
  /** The whole sheet. */
  root = element(
    "section",
    { class: "result", hidden: "" },
    this.#title,
    this.#figures.root,
    box("news", this.#standing, this.#rating),
    box("next", this.said, this.#status, this.#buttons.root),
  );
  /** Where confetti falls, over the whole screen. */
  effects = new Effects();

  /** @param {Context} context @param {MatchState} match @param {Result} result @param {() => void} onAppear */
  constructor(context, match, result, onAppear) {
    const [{ preferences, sounds }, { started }, { conclusion, scores }] = [context, match, result];
    this.#context = context;
    this.#match = match;
    const isKept = conclusion.countsAsBest && recordBest(preferences, started.settings, scores[0]);
    this.#isBest = isKept && Boolean(conclusion.stars); // A first score for doing nothing is not celebrated.
    const isWin = this.#isBest || conclusion.isWin;
    if (started.seat !== null) noteExplained(preferences, started.settings.mode);
    if (started.seat !== null) waitForTappingToStop();
    this.root.classList.toggle("win", isWin);
    sounds.play(isWin ? (this.#isBest || conclusion.seriesHeadline ? "best" : "win") : "end");
    this.#announce(result);
    setTimeout(() => {
      this.root.hidden = false;
      onAppear();
      if (!isDialogOpen()) this.#title.focus();
      if (isWin) this.effects.confetti();
    }, APPEAR_MS);
  }

  /**
   * Give the line that says who won.
   * @param {Conclusion} conclusion
   */
  #titleOf({ seriesHeadline, headline }) {
    return this.#isBest ? tr("headline.new-best") : worded(seriesHeadline ?? headline);
  }

  /**
   * Have a screen reader say the result.
   * @param {Result} result
   */
  #announce(result) {
    const [{ started }, { conclusion }] = [this.#match, result];
    const scores = figuresOf(started, result).map((score, seat) =>
      tr("result.spoken-score", { name: nameOf(started, seat), score }),
    );
    announce([this.#titleOf(conclusion), ...scores, worded(conclusion.reason, conclusion.praise)].join(" "));
  }

  /**
   * Make the stars or the scores, and the words about them.
   * @param {Result} result
   */
  #makeFigures(result) {
    const { stars, praise, reason, seriesHeadline, headline } = result.conclusion;
    return [
      seriesHeadline && paragraph("last-match", worded(headline)),
      stars !== null && starRow(stars),
      scoreTiles(this.#match.started, result),
      reason && paragraph("", worded(reason)),
      praise && paragraph("kind", worded(praise)),
    ];
  }

  /**
   * Show the result, what comes next, and what can be done now.
   * @param {Result} result
   */
  update(result) {
    const { error, state } = this.#context.session;
    const room = state.online ? state.room : null;
    const proposed = room?.proposal ? room.terms : [];
    const next = room ? worded(...room.notice, ...proposed) : tr("result.reconnecting");
    setText(this.#title, this.#titleOf(result.conclusion));
    this.root.classList.toggle("ends-series", result.conclusion.seriesHeadline !== null);
    this.root.classList.toggle("has-proposal", Boolean(room?.proposal));
    this.#figures.show(result);
    setText(this.#standing, worded(...(state.room?.standing ?? [])));
    setText(this.#rating, worded(state.room?.record, this.#match.saved?.note));
    setText(this.#status, error ? explain(error) : next);
    this.#buttons.show([room?.actions, room?.mainAction, room?.stage]);
  }

  /** Make the main button, and the one that leads to everything else. */
  #makeButtons() {
    const { session, go } = this.#context;
    const { party, room, online } = session.state;
    const onward = () => go({ type: "Join", code: party?.code });
    const main = party
      ? [button(tr(room?.leadsToCheck ? "check.start" : "button.standings"), onward, "primary large")]
      : room && online
        ? mainButtonsOf(this.#context, room)
        : [];
    return [
      box(
        "buttons",
        ...main,
        button(tr("room.more"), () => this.#showMore(), "more"),
      ),
    ];
  }

  /** Offer everything else. */
  #showMore() {
    const [{ session }, { started, finished }] = [this.#context, this.#match];
    const { party, room, online } = session.state;
    const back = { label: tr("button.back") };
    const details = () =>
      finished && showDialog(describe(started.settings), detailsTable(started, finished), [back]);
    const phrases = () =>
      showDialog(tr("result.say-something"), null, [...phraseChoices(this.#context, AFTER_PLAY), back]);
    const choices = [
      ...(room && online ? otherChoices(this.#context, room, party ? null : room.mainAction) : []),
      finished && { label: tr("button.details"), action: details },
      room?.actions.includes(RoomAction.SAY) && { label: tr("result.talk"), action: phrases },
      !party && { label: tr("button.leave"), action: () => leaveRoom(this.#context) },
    ];
    showDialog(describe(started.settings), null, [...choices.filter((choice) => !!choice), back]);
  }
}
