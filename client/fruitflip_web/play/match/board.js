/** A board of cards on screen: showing and announcing what happens on it. */

/** @import { BoardView, CardUp, Snapshot, Started } from "../../generated.js" */
/** @import { Pictures } from "../../session/pictures.js" */
/** @import { Aim } from "../../session/session.js" */
/** @import { Sounds } from "../../ui/sounds.js" */
import { DUEL, MODES, SHIELD_TICKS, Venue } from "../../generated.js";
import { earnedBy } from "../../session/prediction.js";
import { tr } from "../../ui/catalogue.js";
import { Effects } from "../../ui/effects.js";
import { announce, element, styled } from "../../ui/elements.js";
import { signed } from "../../ui/modes.js";
import { addressedSeat, labelOf } from "../../ui/wording.js";
import { Card } from "./card.js";
import { Faces, lookOf } from "./faces.js";
import { Grid } from "./grid.js";
import { Magnifier } from "./magnifier.js";

/** A pair's words stay enlarged for this long. */
const PAIR_READING_SECONDS = 1.5;

/** One board on screen. */
export class Board {
  /** Where pairs and mismatches are shown. */
  #effects = new Effects();
  /** The board in the latest snapshot. @type {BoardView | null} */
  #view = null;
  /** The cards of the last turn's mismatch, while they stay in view. @type {number[]} */
  #mismatched = [];
  /** The cards of the latest pair, and the seconds for which they are still enlarged. */
  #latestPair = { cards: /** @type {number[]} */ ([]), seconds: 0 };
  /** Where the cards lie. */
  #grid;
  /** Enlarges small words. */
  #magnifier;
  /** What the cards show. */
  #faces;
  /** The players and the settings of the match. */
  #started;
  /** This board's index among a snapshot's boards. */
  #index;
  /** Plays the sounds. */
  #sounds;
  /** Sends a click, and gives its serial if it was sent. */
  #send;
  /** The cards, in board order. */
  #cards;
  /** Whether two players share the board. */
  #isShared;

  /**
   * @param {Started} started @param {number} index @param {Sounds} sounds
   * @param {(aim: Aim) => number | null} send @param {Pictures} pictures
   */
  constructor(started, index, sounds, send, pictures) {
    const { mode, players, cards } = started.settings;
    this.#started = started;
    this.#faces = new Faces(started, pictures);
    this.#index = index;
    this.#sounds = sounds;
    this.#send = send;
    this.#isShared = players === DUEL && !MODES[mode].hasPrivateBoards;
    this.#grid = new Grid(cards, this.#isShared, this.#faces);
    this.#magnifier = new Magnifier(this.#faces, this.#grid);
    this.#cards = Array.from({ length: cards }, (_, card) => this.#makeCard(card));
    this.#cards[0].root.tabIndex = 0;
    const isNamed = started.seat === null && !this.#isShared;
    const label = isNamed
      ? tr("board.label-with-owner", { name: labelOf(started.players[index]) })
      : tr("board.label");
    const attributes = {
      class: `board ${isNamed ? `owned seat-${index}` : ""}`,
      role: "group",
      "aria-label": label,
      translate: "no",
    };
    /** The grid. */
    this.root = element("div", attributes, ...this.#cards.map((card) => card.root));
    this.root.append(this.#magnifier.root, this.#effects.root);
    this.root.classList.toggle("hosts", this.#faces.usesHostsDeck);
    this.root.classList.toggle("worded", this.#faces.texts.length > 0);
  }

  /**
   * Make a card. Only the one that last had the focus is a stop for the Tab key.
   * @param {number} index
   */
  #makeCard(index) {
    const card = new Card(() => this.#click(index));
    card.root.onfocus = () => {
      for (const other of this.#cards) other.root.tabIndex = other === card ? 0 : -1;
    };
    return card;
  }

  /**
   * Send a click, and start the flip before the server has answered.
   * @param {number} card
   */
  #click(card) {
    const serial = this.#view && this.#send({ deal: this.#view.deal, card });
    if (serial === null) return;
    const { flip } = this.#cards[card];
    if (flip.serverFace === null) this.#sounds.play("flip");
    flip.click = serial;
  }

  /**
   * Move the focus as an arrow key says. The first press only brings the focus to the board.
   * @param {number} across @param {number} down
   */
  moveFocus(across, down) {
    const from = this.#cards.findIndex((card) => card.root.tabIndex === 0);
    const hasFocus = this.root.contains(document.activeElement);
    this.#cards[hasFocus ? this.#grid.neighbourOf(from, across, down) : from].root.focus();
  }

  /**
   * Fill an area with the largest cards.
   * @param {number} areaWidth @param {number} areaHeight
   */
  fit(areaWidth, areaHeight) {
    this.#grid.fit(areaWidth, areaHeight);
    const { columns, rows, isSideways, size } = this.#grid;
    styled(this.root, {
      columns,
      rows,
      card: `${size.width}px`,
      tall: `${size.height}px`,
      gap: `${size.gap}px`,
    });
    this.root.classList.toggle("on-its-side", isSideways);
    this.#magnifier.show([]);
  }

  /**
   * Take in a snapshot, and show what is new in it.
   * @param {Snapshot} snapshot
   */
  receive(snapshot) {
    const [before, view] = [this.#view, snapshot.boards[this.#index]];
    const { answered } = snapshot.seats[this.#started.seat ?? 0];
    this.#view = view;
    for (const [index, card] of this.#cards.entries()) {
      const up = view.up.find((each) => each.card === index);
      card.flip.receive(up ? lookOf(up) : null, answered);
    }
    if (before?.deal === view.deal) this.#showChanges(before, view);
    else if (before) announce(tr("board.new-deal"));
    this.#showMismatch(snapshot);
  }

  /**
   * Announce the second card of a turn that has just ended in a mismatch.
   * @param {Snapshot} snapshot
   */
  #showMismatch({ turn }) {
    const before = this.#mismatched;
    this.#mismatched = turn?.mismatched ?? [];
    const second = this.#view?.up.find(({ card }) => card === this.#mismatched[this.#mismatched.length - 1]);
    if (turn && second && String(before) !== String(this.#mismatched))
      this.#showTurn(second, 1 - turn.seat, true);
  }

  /**
   * Name each card for a screen reader, and mark who holds or took it.
   * @param {boolean} isCovered
   */
  label(isCovered) {
    for (const [index, card] of this.#cards.entries()) {
      const up = isCovered ? undefined : this.#view?.up.find((each) => each.card === index);
      const seats = up ? this.#ownersOf(up) : [];
      const name = up ? this.#describe(up, seats) : tr("card.down", { number: index + 1 });
      card.label(name, up, seats, this.#isShared);
    }
  }

  /**
   * Give the seat that took a card, or the seats that hold it.
   * @param {CardUp} up
   */
  #ownersOf({ card, taker }) {
    const open = this.#view?.open ?? [];
    return taker === null ? [...open.keys()].filter((seat) => open[seat] === card) : [taker];
  }

  /**
   * Say what a card shows, and whose it is.
   * @param {CardUp} up @param {number[]} seats
   */
  #describe(up, seats) {
    const gaps = { number: up.card + 1, face: this.#faces.nameOf(lookOf(up)) };
    if (seats.length === 0) return tr("card.mismatched", gaps);
    if (seats.length === DUEL) return tr("card.held-by-both", gaps);
    return this.#about(seats[0], up.taker === null ? "card.held" : "card.matched", gaps);
  }

  /**
   * Give a sentence about a seat's player. For this page's own seat, the key ends in `.you`.
   * @param {number} seat @param {string} key @param {Record<string, string | number>} gaps
   */
  #about(seat, key, gaps) {
    if (seat === addressedSeat(this.#started)) return tr(`${key}.you`, gaps);
    return tr(key, { ...gaps, name: labelOf(this.#started.players[seat]) });
  }

  /**
   * Show and announce the pairs that were taken and the cards that were turned.
   * @param {BoardView} before @param {BoardView} view
   */
  #showChanges(before, view) {
    for (const up of view.up) {
      const wasTaken = before.up.some(({ card, taker }) => card === up.card && taker !== null);
      if (up.taker !== null && !wasTaken) this.#showPair(up, up.taker, up.card !== before.open[up.taker]);
      for (const [seat, held] of before.open.entries()) {
        if (view.open[seat] === up.card && held !== up.card) this.#showTurn(up, seat, held !== null);
      }
    }
  }

  /**
   * Draw sparkles round a matched card. For the second card, also announce the pair and show its points.
   * @param {CardUp} up @param {number} seat @param {boolean} isSecond
   */
  #showPair(up, seat, isSecond) {
    const [{ card }, { settings }, viewer] = [up, this.#started, addressedSeat(this.#started)];
    this.#effects.burst(this.#grid.pointOn(card, 1 / 2), this.#grid.size.width / 2, `var(--seat-${seat})`);
    if (!isSecond) return;
    const both = this.#view?.up.filter(({ face }) => face === up.face) ?? [];
    this.#latestPair = { cards: both.map((each) => each.card), seconds: PAIR_READING_SECONDS };
    this.#sounds.play(viewer === null || viewer === seat ? "pair" : "rival");
    announce(this.#about(seat, "board.pair", { pair: this.#faces.nameOfPair(lookOf(up)) }));
    const points = earnedBy(settings.prices.pair, settings, seat);
    if (!MODES[settings.mode].scoresTime)
      this.#effects.award(this.#grid.pointOn(card, 0), signed(points), seat);
  }

  /**
   * Announce a card that was turned. If it was a mismatch, show its cost.
   * @param {CardUp} up @param {number} seat @param {boolean} isMismatch
   */
  #showTurn(up, seat, isMismatch) {
    const [{ card }, { settings, seat: viewer }] = [up, this.#started];
    const turned = this.#about(seat, "board.turned", {
      number: card + 1,
      face: this.#faces.nameOf(lookOf(up)),
    });
    const isOwn = seat === viewer || settings.venue === Venue.TOGETHER;
    if (isOwn) this.#latestPair.seconds = 0;
    announce(isMismatch ? `${turned} ${tr("board.no-match")}` : turned);
    if (!isMismatch) return;
    if (isOwn) this.#sounds.play("mismatch");
    const cost = MODES[settings.mode].scoresTime ? 1 : settings.prices.mismatch;
    if (cost !== 0)
      this.#effects.text(
        this.#grid.pointOn(card, 0),
        signed(cost),
        "float cost",
        this.#isShared ? seat : null,
      );
  }

  /**
   * Move every flip and shield on by one frame.
   * @param {number} seconds @param {number} played @param {boolean} isCovered
   */
  draw(seconds, played, isCovered) {
    this.#faces.prepare();
    for (const [index, card] of this.#cards.entries()) {
      card.flip.advance(seconds);
      const until = this.#view?.shields.find((shield) => shield.card === index)?.until ?? 0;
      const shield = Math.min(Math.max((until - played) / SHIELD_TICKS, 0), 1);
      card.draw(this.#faces, isCovered, shield);
    }
    this.#latestPair.seconds -= seconds;
    if (this.#faces.usesHostsDeck) this.#magnifier.show(this.#toEnlarge());
  }

  /** List the cards that have just been turned up, and whose words are too small. */
  #toEnlarge() {
    const { cards, seconds } = this.#latestPair;
    const fresh = this.#view?.up.filter(
      ({ card, taker }) => taker === null || (seconds > 0 && cards.includes(card)),
    );
    return (fresh ?? [])
      .filter(({ card }) => this.#cards[card].showsSmallWords)
      .map((up) => ({ card: up.card, look: lookOf(up) }));
  }
}
