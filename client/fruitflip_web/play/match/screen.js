/** The screen of one match, from its countdown to its result. */

/** @import { Context } from "../../main.js" */
/** @import { Result } from "./result.js" */
/** @import { Banner } from "./banners.js" */
/** @import { Prediction } from "../../session/prediction.js" */
/** @import { Aim } from "../../session/session.js" */
/** @import { MatchState } from "../../session/state.js" */
import {
  AUTHOR,
  BEFORE_PLAY,
  HURRY_SECONDS,
  MODES,
  Phase,
  RoomAction,
  SOLO,
  TICKS_PER_SECOND,
  Venue,
} from "../../generated.js";
import { now } from "../../session/connection.js";
import { dotted, tr, worded } from "../../ui/catalogue.js";
import { askFirst, isDialogOpen, showDialog } from "../../ui/dialogs.js";
import {
  announce,
  box,
  element,
  heading,
  iconButton,
  logo,
  paragraph,
  region,
  setText,
} from "../../ui/elements.js";
import { showLesson, stepsOf } from "../../ui/modes.js";
import { describe, labelOf, wholeSeconds } from "../../ui/wording.js";
import { phraseChoices, phrasesSaid } from "../people.js";
import { playerBar } from "../player.js";
import { leaveRoom, otherChoices } from "../room_actions.js";
import { bannerFor, makeBanner } from "./banners.js";
import { Board } from "./board.js";
import { Field } from "./field.js";
import { bestScore, ResultSheet, resultOf } from "./result.js";
import { isHurried, Scoreboard } from "./scoreboard.js";

const TIP_SECONDS = 5;
const WORDS_SECONDS = 0.25; // A phrase or a tip need not change on the very frame.
const HALF_TICK = 0.5;
const FIELD_SHARE = 0.42; // The most of the playing area's length that a field takes beside a board.
const PANEL_GAP_PX = 12;
const KEYS = ["match.keys-cards", "match.keys-pause", "match.keys-restart", "match.keys-menu"];
/** @type {Record<string, [across: number, down: number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Give one sentence of the lesson. They take turns, except in a mode with turns, where each would seem an order.
 * @param {Prediction} prediction
 */
function tipFor({ settings, played }) {
  const steps = stepsOf(settings);
  const step = steps[Math.floor(played / TICKS_PER_SECOND / TIP_SECONDS) % steps.length];
  return tr(MODES[settings.mode].hasTurns ? `mode-goal.${settings.mode}` : `lesson.${step}`);
}

/** The match's screen. It sends touches and keys to the session, and draws the match. */
export class MatchScreen {
  /** The session, the preferences and the sounds. */
  #context;
  /** The match. */
  #match;
  /** The match as last drawn, which is what a click hits. */
  #prediction;
  /** When it was drawn. */
  #drawnAt = now();
  /** When the notice and the tip were last brought up to date. */
  #wordedAt = 0;
  /** The clock and the scores. */
  #scoreboard;
  /** The boards. A player has one at most. */
  #boards;
  /** The field, if the mode has one. */
  #field;
  /** The playing area. */
  #arena = element("fieldset", { class: "arena" });
  /** The most urgent notice. */
  #notice = element("p", { class: "notice", role: "status" });
  /** One sentence of the lesson, while there is no notice. */
  #tip = paragraph("tip");
  /** Whether the guest came here without the mode's lesson. */
  #isNew;
  /** The button that pauses. */
  #pause = iconButton(tr("match.pause"), () => this.#context.session.holdPause(!this.#hasPaused), "pause");
  /** Why play stands still. */
  #banners = region("banners", (/** @type {Banner | null} */ banner) => [
    banner && makeBanner(banner, () => this.#context.session.holdPause(false)),
  ]);
  /** The last second that was sounded, and the phase at that time. */
  #lastSounded = { second: "", phase: Phase.OVER };
  /** Whether P is down, and no other key has been pressed since. */
  #holdsPause = false;
  /** Whether the match was paused because a dialog was opened. */
  #pausesForDialog = false;
  /** The result, once there is one. @type {ResultSheet | null} */
  #result = null;

  /** @param {Context} context */
  constructor(context) {
    const { session, sounds, preferences } = context;
    this.#context = context;
    this.#match = /** @type {MatchState} */ (session.state.match);
    const { started, latest } = this.#match;
    const send = (/** @type {Aim} */ aim) => this.#click(aim);
    this.#prediction = this.#match.prediction(now());
    this.#isNew = started.seat !== null && !preferences.read().explained.includes(started.settings.mode);
    this.#scoreboard = new Scoreboard(
      started,
      started.seat === null || session.state.room?.practiceLink
        ? undefined
        : bestScore(preferences, started.settings),
    );
    this.#boards = latest.boards.map((_, index) => new Board(started, index, sounds, send, session.pictures));
    this.#field = latest.fruits.length > 0 ? new Field(started, sounds, send) : null;
    this.#arena.append(...this.#panels.map((panel) => panel.root), this.#banners.root);
    this.#arena.oncontextmenu = (event) => event.preventDefault();
    new ResizeObserver(([{ contentRect }]) => this.#layOut(contentRect)).observe(this.#arena);
    /** The match's id. Each new connection makes the screen again, as when a phone has shown its file picker. */
    this.subject = started.matchId;
    /** All of it. */
    this.root = box("match", this.#makeHeader(), this.#scoreboard.strip, this.#arena, this.#makeFooter());
  }

  /** The boards and the field. */
  get #panels() {
    return this.#field ? [...this.#boards, this.#field] : this.#boards;
  }

  /** Whether the match is paused, and by us. */
  get #hasPaused() {
    return this.#match.isOurs && this.#match.latest.pauser === this.#match.started.seat;
  }

  /** Make the bar of buttons and figures. */
  #makeHeader() {
    const { settings, players } = this.#match.started;
    const [first, second] = players.map((player) => labelOf(player));
    const about = `: ${describe(settings)}, ${second ? tr("players.versus", { first, second }) : first}`;
    const title = heading(logo(), element("span", { class: "unseen" }, about));
    const menu = iconButton(tr("button.menu"), () => this.#showMenu(), "menu");
    return element("header", {}, title, menu, ...this.#scoreboard.tiles, this.#pause);
  }

  /**
   * Send a click, and give its serial if it was sent. One that is out of turn is answered in words.
   * @param {Aim} aim
   */
  #click(aim) {
    if (this.#match.isOurs && !this.#match.hasTurn) announce(tr("match.not-your-turn"));
    return this.#context.session.click(aim, this.#prediction);
  }

  /** Make the line under the playing area. */
  #makeFooter() {
    const keys = paragraph(
      "keys",
      this.#match.started.seat === null ? "" : dotted(KEYS.map((key) => tr(key))),
    );
    return element(
      "footer",
      {},
      this.#notice,
      this.#tip,
      keys,
      element("small", { class: "author" }, AUTHOR),
    );
  }

  /**
   * Share the playing area out along its longer side.
   * @param {DOMRectReadOnly} area
   */
  #layOut({ width, height }) {
    const isTall = height > width;
    const share = this.#boards.length > 0 ? FIELD_SHARE : 1;
    const field = isTall ? this.#field?.fit(width, height * share) : this.#field?.fit(width * share, height);
    const taken = (isTall ? field?.height : field?.width) ?? 0;
    const length =
      ((isTall ? height : width) - taken - PANEL_GAP_PX * (this.#panels.length - 1)) / this.#boards.length;
    for (const board of this.#boards) board.fit(isTall ? width : length, isTall ? length : height);
    this.#arena.classList.toggle("tall", isTall);
  }

  /** Take in what the server has sent. */
  update() {
    const [match, { online }] = [this.#match, this.#context.session.state];
    for (const news of match.takeNews()) {
      if (news.type === "Beaten") this.#field?.beaten(news);
      else for (const panel of this.#panels) panel.receive(news);
    }
    for (const board of this.#boards) board.label(match.isCovered);
    this.#scoreboard.update(match, this.#context.session.state.room);
    this.root.classList.toggle("stopped", match.isCovered);
    this.#showNotice();
    const { pausesLeft } = match.latest.seats[match.started.seat ?? 0];
    this.#pause.disabled = !(online && match.isOurs && (pausesLeft > 0 || this.#hasPaused));
    this.#pause.setAttribute("aria-pressed", String(this.#hasPaused));
    this.#soundClock(match.prediction(now()));
    const result = resultOf(match, this.#context.session.state.room);
    if (result) (this.#result ?? this.#showResult(result)).update(result);
  }

  /**
   * Put the result beside the board, which takes no more touches.
   * @param {Result} result
   */
  #showResult(result) {
    this.#result = new ResultSheet(this.#context, this.#match, result, () => this.root.classList.add("over"));
    this.root.append(playerBar(this.#context), this.#result.root, this.#result.effects.root);
    this.#arena.disabled = true;
    this.#arena.setAttribute("aria-hidden", "true");
    return this.#result;
  }

  /** Show the most urgent notice, or else what was said. */
  #showNotice() {
    const [match, said] = [this.#match, phrasesSaid(this.#context)];
    setText(
      this.#notice,
      match.isLive ? worded(...(this.#context.session.state.room?.notice ?? [])) || said : "",
    );
    if (this.#result) setText(this.#result.said, said);
  }

  /**
   * Draw one frame.
   * @param {number} time
   */
  frame(time) {
    const [match, seconds] = [this.#match, Math.max(0, time - this.#drawnAt)];
    const prediction = match.prediction(time);
    const between = Math.min(Math.max(match.clock.read(time) - prediction.tick, 0), 1) - HALF_TICK;
    [this.#prediction, this.#drawnAt] = [prediction, time];
    this.#field?.draw(prediction, prediction.playing && match.frozenAt === null ? between : 0);
    for (const board of this.#boards) board.draw(seconds, prediction.played, match.isCovered);
    this.#scoreboard.draw(match, prediction);
    this.#banners.show(bannerFor(match, prediction, this.#context.session.state.room));
    this.#pauseForDialog();
    this.#soundClock(prediction);
    if (time < this.#wordedAt + WORDS_SECONDS) return;
    this.#wordedAt = time;
    this.#showNotice();
    setText(this.#tip, this.#isNew && match.isLive ? tipFor(prediction) : "");
  }

  /**
   * Sound and announce the countdown, the start, each stop and the last seconds, once each.
   * @param {Prediction} prediction
   */
  #soundClock(prediction) {
    const [{ sounds }, { phase }, before] = [this.#context, this.#match.latest, this.#lastSounded];
    const banner = bannerFor(this.#match, prediction);
    const hurry = isHurried(prediction) ? String(wholeSeconds(prediction.left)) : "";
    const second = banner?.isCount ? banner.word : hurry;
    this.#lastSounded = { second, phase };
    if (phase !== before.phase && this.#match.isLive && phase !== Phase.CLOSING) {
      announce(phase === Phase.PLAYING ? tr("match.go") : banner?.detail || tr("match.get-ready"));
    }
    if (before.phase === Phase.COUNTDOWN && phase === Phase.PLAYING) sounds.play("go");
    else if (second !== "" && second !== before.second) sounds.play(hurry ? "hurry" : "count");
    if (hurry === String(HURRY_SECONDS) && second !== before.second)
      announce(tr("match.seconds-left", { count: HURRY_SECONDS }));
  }

  /**
   * P pauses while it is held. Any other key ends the pause, and then does its own job.
   * @param {KeyboardEvent} event
   */
  key(event) {
    const letter = event.key.toLowerCase();
    if (event.type === "keyup" && letter === "p") this.blur();
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (event.type === "keyup" || isShortcut || isDialogOpen()) return;
    if (event.key in ARROWS) this.#boards[0]?.moveFocus(...ARROWS[event.key]);
    if (event.repeat) return;
    this.#holdPause(letter === "p");
    if (letter === "r" || letter === "s") this.#context.session.requestRematch();
    if (event.key === "Escape") this.#showMenu();
  }

  /** Pause while a dialog is open, if that keeps nobody waiting. */
  #pauseForDialog() {
    const { players, venue } = this.#match.started.settings;
    const isWanted = isDialogOpen() && this.#match.isOurs && (players === SOLO || venue !== Venue.NETWORK);
    if (isWanted === this.#pausesForDialog || (isWanted && this.#hasPaused)) return;
    this.#pausesForDialog = isWanted;
    this.#context.session.holdPause(isWanted);
  }

  /** End a held pause on losing the keyboard, since no release would come. */
  blur() {
    this.#holdPause(false);
  }

  /**
   * Tell the server if P has gone down or come up.
   * @param {boolean} held
   */
  #holdPause(held) {
    if (held !== this.#holdsPause) this.#context.session.holdPause(held);
    this.#holdsPause = held;
  }

  /** Offer what is needed less often than play. */
  #showMenu() {
    const [{ session, sounds }, { started }] = [this.#context, this.#match];
    const sample = started.pairs.filter((pair) => pair !== null);
    const deck = { sample, pictures: session.pictures.received };
    const { room } = session.state;
    showDialog(describe(started.settings), null, [
      ...(room ? otherChoices(this.#context, room, null) : []),
      ...phraseChoices(this.#context, BEFORE_PLAY),
      { label: tr("button.how-to-play"), action: () => showLesson(started.settings, undefined, deck) },
      { label: tr(sounds.isMuted ? "match.sound-on" : "match.sound-off"), action: () => sounds.toggle() },
      { label: tr("button.leave"), action: () => this.#leave() },
      { label: tr("match.resume"), isPrimary: true },
    ]);
  }

  /** Leave. Back is easily pressed by mistake, so ask first if that would end our match or leave a friend. */
  back() {
    const { room, party } = this.#context.session.state;
    if (this.#result && !party && this.#context.player)
      leaveRoom(this.#context, room?.actions.includes(RoomAction.SAY));
    else this.#leave(this.#match.isOurs);
  }

  /** Go to the party or the lobby. Ask first if that would forfeit, or if `asksFirst`. */
  #leave(asksFirst = false) {
    const { session, go } = this.#context;
    const { party, room, hosting, online } = session.state;
    const action = () => {
      if (hosting || !online) return go({ type: "Browse" });
      if (party) return session.say({ type: "LeaveMatch" });
      if (this.#match.isOurs) session.say({ type: "Leave" });
      go({ type: "Browse" });
    };
    const isTogether = this.#match.started.settings.venue === Venue.TOGETHER;
    const consequence = tr(
      isTogether ? "match.leave-ends" : room?.leavingForfeits ? "match.leave-loses" : "match.leave-stops",
    );
    if (asksFirst || room?.leavingForfeits)
      askFirst(tr("match.leave-question"), consequence, tr("button.leave"), action);
    else action();
  }
}
