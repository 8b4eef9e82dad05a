/** A board of cards on screen: its grid, and showing and announcing what happens on it. */

/** @import { BoardView, CardUp, Snapshot, Started } from "../../generated.js" */
/** @import { Pictures } from "../../session/pictures.js" */
/** @import { Aim } from "../../session/session.js" */
/** @import { Sounds } from "../../ui/sounds.js" */
import { DUEL, MODES, SHIELD_TICKS, WINDOW_COLUMNS } from "../../generated.js";
import { earnedBy } from "../../session/prediction.js";
import { tr } from "../../ui/catalogue.js";
import { Effects } from "../../ui/effects.js";
import { announce, element, styled } from "../../ui/elements.js";
import { signed } from "../../ui/modes.js";
import { labelOf } from "../../ui/wording.js";
import { Card } from "./card.js";
import { Faces, lookOf } from "./faces.js";

const CARD_ASPECT = 1.5; // Height over width.
const WIDEST_ASPECT = 0.8; // The lowest height over width that a card with words may have.
const FEWEST_IN_LINE = 4; // A longer, thinner grid is harder to remember.
const GAP_PER_WIDTH = 0.11;

/**
 * Give the length of a row or a column of cards with its gaps, in card widths.
 * @param {number} count @param {number} cardLength
 */
function lineLength(count, cardLength) {
  return count * (cardLength + GAP_PER_WIDTH) - GAP_PER_WIDTH;
}

/**
 * List the numbers of columns that give a full grid of `count` cards that is not long and thin.
 * @param {number} count
 */
function compactGrids(count) {
  const fewest = Math.min(FEWEST_IN_LINE, Math.floor(Math.sqrt(count)));
  const all = Array.from({ length: count }, (_, index) => index + 1);
  return all.filter((columns) => count % columns === 0 && Math.min(columns, count / columns) >= fewest);
}

/** One board on screen. */
export class Board {
  /** Where pairs and mismatches are shown. */
  #effects = new Effects();
  /** The board in the latest snapshot. @type {BoardView | null} */
  #view = null;
  /** The cards of the last turn's mismatch, while they stay in view. @type {number[]} */
  #mismatched = [];
  /** How many cards there are in a row; 0 until the board is first laid out. */
  #columns = 0;
  /** A card's width, in pixels. */
  #cardWidth = 0;
  /** A card's height over its width. */
  #aspect = CARD_ASPECT;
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
    };
    /** The grid. */
    this.root = element("div", attributes, ...this.#cards.map((card) => card.root), this.#effects.root);
    this.root.classList.toggle("hosts", this.#faces.usesHostsDeck);
    this.root.classList.toggle("worded", this.#faces.hasWords);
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
    const column = (from % this.#columns) + across;
    const canMove = this.root.contains(document.activeElement) && column >= 0 && column < this.#columns;
    this.#cards[canMove ? from + across + down * this.#columns : from]?.root.focus();
  }

  /**
   * Fill an area with the largest cards. A shared board has the window's grid, so both players see the same.
   * No grid changes when a phone is turned, since the places of the cards must be remembered.
   * @param {number} width @param {number} height
   */
  fit(width, height) {
    const [count, leastAspect] = [this.#cards.length, this.#faces.hasWords ? WIDEST_ASPECT : CARD_ASPECT];
    /** @param {number} columns */
    const widthWith = (columns) =>
      Math.min(width / lineLength(columns, 1), height / lineLength(count / columns, leastAspect));
    const grids = [WINDOW_COLUMNS[count], ...(this.#isShared ? [] : compactGrids(count))];
    this.#columns ||= grids.reduce((best, columns) =>
      widthWith(columns) > widthWith(best) ? columns : best,
    );
    this.#cardWidth = Math.floor(widthWith(this.#columns));
    const gap = this.#cardWidth * GAP_PER_WIDTH;
    const rowHeight = (height + gap) / (count / this.#columns) - gap;
    this.#aspect = Math.min(CARD_ASPECT, rowHeight / this.#cardWidth);
    styled(this.root, {
      columns: this.#columns,
      card: `${this.#cardWidth}px`,
      gap: `${gap}px`,
      aspect: this.#aspect,
    });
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
    if (seat === this.#started.seat) return tr(`${key}.you`, gaps);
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
    const [{ card }, { settings, seat: viewer }] = [up, this.#started];
    this.#effects.burst(this.#pointOn(card, this.#aspect / 2), this.#cardWidth / 2, `var(--seat-${seat})`);
    if (!isSecond) return;
    this.#sounds.play(viewer === null || viewer === seat ? "pair" : "rival");
    announce(this.#about(seat, "board.pair", { pair: this.#faces.nameOfPair(lookOf(up)) }));
    const points = earnedBy(settings.prices.pair, settings, seat);
    if (!MODES[settings.mode].scoresTime) this.#float(card, signed(points), "gain", seat);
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
    announce(isMismatch ? `${turned} ${tr("board.no-match")}` : turned);
    if (!isMismatch) return;
    if (seat === viewer) this.#sounds.play("mismatch");
    const cost = MODES[settings.mode].scoresTime ? 1 : settings.prices.mismatch;
    if (cost !== 0) this.#float(card, signed(cost), "cost", seat);
  }

  /**
   * Show points rising from a card's upper edge, where they do not hide the face.
   * @param {number} card @param {string} text @param {string} className @param {number} seat
   */
  #float(card, text, className, seat) {
    this.#effects.text(this.#pointOn(card, 0), text, `float ${className}`, this.#isShared ? seat : null);
  }

  /**
   * Give a point on a card's middle line. `down` is its distance from the upper edge, in card widths.
   * @param {number} card @param {number} down
   */
  #pointOn(card, down) {
    const [column, row] = [card % this.#columns, Math.floor(card / this.#columns)];
    return {
      x: (column * (1 + GAP_PER_WIDTH) + 1 / 2) * this.#cardWidth,
      y: (row * (this.#aspect + GAP_PER_WIDTH) + down) * this.#cardWidth,
    };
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
      card.draw(this.#faces, this.#cardWidth, isCovered, shield);
    }
  }
}
