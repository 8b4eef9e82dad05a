/** The screen of one match, from its countdown to its result. */

/** @import { RoomState, Started } from "../generated.js" */
/** @import { Context } from "../main.js" */
/** @import { Prediction } from "../session/prediction.js" */
/** @import { Aim } from "../session/session.js" */
/** @import { MatchState } from "../session/state.js" */
import { AUTHOR, DUEL, Phase, Phrase, SOLO, TICKS_PER_SECOND } from "../generated.js";
import { now } from "../session/connection.js";
import { raceScore } from "../session/prediction.js";
import { Board } from "../ui/board.js";
import { styled } from "../ui/effects.js";
import {
  announce,
  avatar,
  box,
  button,
  element,
  iconButton,
  logo,
  namedSeat,
  paragraph,
  region,
  setText,
  showDialog,
} from "../ui/elements.js";
import { Field } from "../ui/field.js";
import { lesson, MODES, stepsOf } from "../ui/modes.js";
import { avatarsOf } from "../ui/praise.js";
import {
  describe,
  describeOptions,
  figureOf,
  handicapSign,
  labelOf,
  nameOf,
  noticeFor,
  scoreOf,
  secondsOf,
  whoseTurn,
} from "../ui/wording.js";
import { phraseChoices, phrasesSaid } from "./people.js";
import { bestScore, ResultSheet } from "./result.js";

const HURRY_SECONDS = 10;
const TIP_SECONDS = 5;
const HALF_TICK = 0.5;
const FIELD_SHARE = 0.42; // The most of the playing area's length that a field takes beside a board.
const LEAST_SHARE = 0.06; // Of the lead bar, however far behind a player is.
const PANEL_GAP_PX = 12;
const KEYS = "Arrows and Space: cards · Hold P: pause · R: restart · Esc: menu";
/** @type {Record<string, [across: number, down: number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @typedef {{word: string, detail: string, isCount?: boolean, isOwnPause?: boolean}} Banner Why play stands still. */

/**
 * Give what a countdown shows with so many ticks left.
 * @param {number} ticks
 */
function wholeSeconds(ticks) {
  return Math.ceil(ticks / TICKS_PER_SECOND);
}

/**
 * Tell whether these are the last seconds of a timed match.
 * @param {Prediction} prediction
 */
function isHurried({ settings, playing, left }) {
  return settings.seconds > 0 && playing && wholeSeconds(left) <= HURRY_SECONDS;
}

/**
 * Say why play stands still, if it does. Only the server can end a wait, so none is counted down to zero.
 * @param {MatchState} match @param {Prediction} prediction
 * @returns {Banner | null}
 */
function bannerFor({ started, latest, frozenAt, isLive }, prediction) {
  const secondsLeft = (/** @type {number} */ wait) =>
    wholeSeconds(Math.max(1, wait - Math.max(0, prediction.tick - latest.tick)));
  if (isLive && frozenAt !== null) return { word: "Reconnecting…", detail: "The match waits for you." };
  // A snapshot that comes early waits for its tick, and until then a click would not count.
  const isAboutToStart = latest.phase === Phase.PLAYING && prediction.snapshot.phase === Phase.COUNT;
  if (latest.phase === Phase.COUNT || isAboutToStart)
    return { word: String(secondsLeft(latest.wait)), detail: "", isCount: true };
  if (latest.phase === Phase.WAITING) {
    const seat = Math.max(
      0,
      latest.seats.findIndex((view) => view.absenceLeft !== null),
    );
    const detail = `${labelOf(started.players[seat])} has lost their connection. The match waits for them.`;
    return { word: `${secondsLeft(latest.seats[seat].absenceLeft ?? 0)} s`, detail };
  }
  if (latest.phase !== Phase.PAUSED || latest.pauser === null) return null;
  const limit = latest.wait > 0 ? ` ${secondsLeft(latest.wait)} s left.` : "";
  return {
    word: "PAUSE",
    detail: `${nameOf(started, latest.pauser)} paused.${limit}`,
    isOwnPause: latest.pauser === started.seat,
  };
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
class Scoreboard {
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

/** The sign that says whose turn it is, and for how much longer. */
class TurnSign {
  /** Whose turn it is. A screen reader says it whenever it changes. */
  #whose = element("bdi", { role: "status" });
  /** The seconds that are left of the turn. */
  #seconds = element("small", {});
  /** All of it. */
  root = box("turn", this.#whose, this.#seconds);

  /**
   * Show the turn of one frame.
   * @param {MatchState} match @param {Prediction} prediction
   */
  draw({ started, latest: { turn }, isLive }, { played }) {
    if (turn === null) return;
    this.root.classList.toggle("own", turn.seat === started.seat);
    setText(this.#whose, isLive ? whoseTurn(started, turn.seat) : "");
    setText(this.#seconds, isLive && turn.until ? `${wholeSeconds(Math.max(0, turn.until - played))} s` : "");
  }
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
  /** The clock and the scores. */
  #scoreboard;
  /** The boards. A player has one at most. */
  #boards;
  /** The field, if the mode has one. */
  #field;
  /** Whose turn it is, if the mode has turns. */
  #turnSign = new TurnSign();
  /** The playing area. */
  #arena = box("arena");
  /** The most urgent notice. */
  #notice = element("p", { class: "notice", role: "status" });
  /** One sentence of the lesson, while there is no notice. */
  #tip = paragraph("tip");
  /** Whether the guest came here without the mode's lesson. */
  #isNew;
  /** The button that pauses. */
  #pause = iconButton("Pause", () => this.#context.session.holdPause(!this.#hasPaused), "pause");
  /** The banner's sentence. It changes apart from the rest, lest the button be replaced under a finger. */
  #bannerDetail = paragraph("");
  /** Why play stands still. */
  #banner = region("banners", (/** @type {Banner | null} */ banner) => [banner && this.#makeBanner(banner)]);
  /** The last second that was sounded, and the phase at that time. */
  #cue = { second: "", phase: Phase.OVER };
  /** Whether P is down, and no other key has been pressed since. */
  #holdsPause = false;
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
      started.seat === null ? undefined : bestScore(preferences, started.settings),
    );
    this.#boards = latest.boards.map((_, index) => new Board(started, index, sounds, send));
    this.#field = latest.fruits.length > 0 ? new Field(started, sounds, send) : null;
    this.#arena.append(...this.#panels.map((panel) => panel.root), this.#banner.root);
    this.#arena.oncontextmenu = (event) => event.preventDefault();
    new ResizeObserver(([{ contentRect }]) => this.#layOut(contentRect)).observe(this.#arena);
    /** All of it. */
    this.root = box("match", this.#makeHeader(), this.#makeStrip(), this.#arena, this.#makeFooter());
  }

  /** The boards and the field. */
  get #panels() {
    return this.#field ? [...this.#boards, this.#field] : this.#boards;
  }

  /** Whether the match is paused, and by us. */
  get #hasPaused() {
    return this.#match.isOurs && this.#match.latest.pauser === this.#match.started.seat;
  }

  /** Whether the other player has won the race, though we may still finish. */
  get #hasLost() {
    return ![null, this.#match.started.seat].includes(this.#match.latest.decided);
  }

  /** Make the bar of buttons and figures. */
  #makeHeader() {
    const { settings, players } = this.#match.started;
    const about = `: ${describe(settings)}, ${players.map((player) => labelOf(player)).join(" against ")}`;
    const heading = element("h1", { tabindex: "-1" }, logo(), element("span", { class: "unseen" }, about));
    const menu = iconButton("Menu", () => this.#showMenu(), "menu");
    return element("header", {}, heading, menu, ...this.#scoreboard.tiles, this.#pause);
  }

  /** Make the strip under that bar: how the match stands, whose turn it is, and any options. */
  #makeStrip() {
    const { settings } = this.#match.started;
    const turn = MODES[settings.mode].hasTurns && this.#turnSign.root;
    return box(
      "strip",
      this.#scoreboard.lead,
      this.#scoreboard.race,
      turn,
      paragraph("rules optional", describeOptions(settings)),
    );
  }

  /**
   * Send a click, and give its serial if it was sent. One that is out of turn is answered in words.
   * @param {Aim} aim
   */
  #click(aim) {
    if (this.#match.isOurs && !this.#match.hasTurn) announce("Wait for your turn.");
    return this.#context.session.click(aim, this.#prediction);
  }

  /** Make the line under the playing area. */
  #makeFooter() {
    const keys = paragraph("keys", this.#match.started.seat === null ? "" : KEYS);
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
   * Make a banner.
   * @param {Banner} banner
   */
  #makeBanner({ word, isCount, isOwnPause }) {
    if (isCount) return box("count", word);
    const resume = button("Play on", () => this.#context.session.holdPause(false), "primary");
    return box("banner", element("b", {}, word), this.#bannerDetail, Boolean(isOwnPause) && resume);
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
    this.#showNotice();
    const { pausesLeft } = match.latest.seats[match.started.seat ?? 0];
    this.#pause.disabled = !(online && match.isOurs && (pausesLeft > 0 || this.#hasPaused));
    this.#pause.setAttribute("aria-pressed", String(this.#hasPaused));
    this.#soundClock(match.prediction(now()));
    if (match.finished && this.#result === null) {
      this.#result = new ResultSheet(this.#context, match, match.finished.outcome, () =>
        this.root.classList.add("over"),
      );
      this.root.append(this.#result.root, this.#result.effects.root);
      this.#arena.inert = true;
    }
    this.#result?.update();
  }

  /** Show the most urgent notice, or else what was said. */
  #showNotice() {
    const [match, said] = [this.#match, phrasesSaid(this.#context)];
    setText(this.#notice, match.isLive ? noticeFor(match, this.#context.session.state.room) || said : "");
    this.#result?.quote(said);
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
    this.#scoreboard.draw(match, prediction, this.#context.session.state.room);
    this.#turnSign.draw(match, prediction);
    this.#showNotice();
    const banner = bannerFor(match, prediction);
    this.#banner.show(banner && { ...banner, detail: "" });
    setText(this.#bannerDetail, banner?.detail ?? "");
    this.#soundClock(prediction);
    const steps = stepsOf(prediction.settings);
    const step = Math.floor(prediction.tick / TICKS_PER_SECOND / TIP_SECONDS) % steps.length;
    setText(this.#tip, this.#isNew && match.isLive ? steps[step].caption : "");
  }

  /**
   * Sound and announce the countdown, the start, each stop and the last seconds, once each.
   * @param {Prediction} prediction
   */
  #soundClock(prediction) {
    const [{ sounds }, { phase }, before] = [this.#context, this.#match.latest, this.#cue];
    const banner = bannerFor(this.#match, prediction);
    const hurry = isHurried(prediction) ? String(wholeSeconds(prediction.left)) : "";
    const second = banner?.isCount ? banner.word : hurry;
    this.#cue = { second, phase };
    if (phase !== before.phase && this.#match.isLive && phase !== Phase.CLOSING) {
      announce(phase === Phase.PLAYING ? "Go!" : banner?.detail || "Get ready.");
    }
    if (before.phase === Phase.COUNT && phase === Phase.PLAYING) sounds.play("go");
    else if (second !== "" && second !== before.second) sounds.play(hurry ? "hurry" : "count");
    if (hurry === String(HURRY_SECONDS) && second !== before.second) announce(`${hurry} seconds left.`);
  }

  /**
   * P pauses while it is held. Any other key ends the pause, and then does its own job.
   * @param {KeyboardEvent} event
   */
  key(event) {
    const letter = event.key.toLowerCase();
    if (event.type === "keyup" && letter === "p") this.blur();
    const isOurs = !(
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      document.querySelector("dialog[open]")
    );
    if (event.type === "keyup" || !isOurs) return;
    if (event.key in ARROWS) this.#boards[0]?.moveFocus(...ARROWS[event.key]);
    if (event.repeat) return;
    this.#holdPause(letter === "p");
    if (letter === "r" || letter === "s") this.#context.session.requestRematch();
    if (event.key === "Escape") {
      event.preventDefault(); // The same press would close the menu again.
      this.#showMenu();
    }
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
    const [{ session, sounds }, { started, isOurs }] = [this.#context, this.#match];
    const { mode } = started.settings;
    const teach = () =>
      showDialog(`How to play ${MODES[mode].title}`, lesson(started.settings), [
        { label: "Got it", isPrimary: true },
      ]);
    const restart = { label: this.#restartLabel(), action: () => session.requestRematch() };
    showDialog(describe(started.settings), null, [
      ...(isOurs && (session.state.party === null || this.#hasLost) ? [restart] : []),
      ...phraseChoices(this.#context, [Phrase.GOOD_LUCK]),
      { label: "How to play", action: teach },
      { label: sounds.isMuted ? "Turn sound on" : "Turn sound off", action: () => sounds.toggle() },
      { label: "Leave", action: () => this.#leave() },
      { label: "Play on", isPrimary: true },
    ]);
  }

  /** Name what asking for a restart would do now. */
  #restartLabel() {
    const { room } = this.#context.session.state;
    if (this.#hasLost) return "Give up";
    return room?.occupants[room.seat ?? 0]?.ready ? "Do not restart" : "Restart";
  }

  /** Go to the party or the lobby, asking first if that would forfeit. */
  #leave() {
    const [{ session, go }, { started, latest, isOurs }] = [this.#context, this.#match];
    const { party, room } = session.state;
    const action = () => go(party && !isOurs ? { type: "Join", code: party.code } : { type: "Browse" });
    const isFree = !(this.#match.hasBegun || party);
    if (isFree || !isOurs || started.players.length === SOLO || room?.hasStandIn || latest.decided !== null)
      return action();
    const choices = [
      { label: "Leave", action },
      { label: "Stay", isPrimary: true },
    ];
    showDialog("Leave the match?", paragraph("", "If you leave now, you lose."), choices);
  }
}
