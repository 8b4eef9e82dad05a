/** Where a board's cards lie, and how large they are. The grid is chosen for the screen and for the deck's words. */

/** @import { Faces } from "./faces.js" */
import { WINDOW_COLUMNS } from "../../generated.js";
import { emsOf, longestWordEms } from "../../ui/words.js";

const PICTURE_ASPECT = 1.5; // A card's height over its width.
const MIXED_ASPECT = 0.8; // The flattest that cards may be, if some have words and others have pictures.
const WORDS_ASPECT = 0.4; // The flattest that they may be, if all have words.
const GAP_SHARE = 0.1; // Of a card's shorter side.
const FEWEST_IN_LINE = 4; // A longer, thinner grid is harder to remember.
const FEWEST_WORDS_IN_LINE = 3;
const LEAST_SIDE_PX = 36; // A finger needs this much, if any grid can give it.
const TEXT_PER_AREA = 2.2; // Text needs about this many times its own area, for its margins and ragged lines.
const LINE_PER_HEIGHT = 0.4; // A single line takes at most this share of a card's height.
const LEAST_GAIN = 1.1; // The window's grid is kept unless another is this much better.

/** @typedef {{width: number, height: number, gap: number}} CardSize A card's size and the gap beside it, in pixels. */

/** The grid of one board. It stays the same when a phone is turned, since the cards' places must be remembered. */
export class Grid {
  /** How many cards there are in a row; 0 until the board is first laid out. */
  columns = 0;
  /** The size of each card. @type {CardSize} */
  size = { width: 0, height: 0, gap: 0 };
  /** How many cards there are. */
  #count;
  /** Whether two players share the board. */
  #isShared;
  /** The flattest that a card may be. */
  #leastAspect;
  /** For each card with words, the width of its longest word and of them all, in multiples of the type's size. */
  #texts;

  /** @param {number} count @param {boolean} isShared @param {Pick<Faces, "texts" | "hasPictures">} faces */
  constructor(count, isShared, { texts, hasPictures }) {
    this.#count = count;
    this.#isShared = isShared;
    this.#texts = texts.map((text) => ({ longest: longestWordEms(text), whole: Math.max(1, emsOf(text)) }));
    this.#leastAspect = texts.length === 0 ? PICTURE_ASPECT : hasPictures ? MIXED_ASPECT : WORDS_ASPECT;
  }

  /** How many rows there are. */
  get rows() {
    return this.#count / this.columns;
  }

  /** Whether a shared board lies on its side. Its cards then have the same neighbours as on the other player's. */
  get isSideways() {
    return this.#isShared && this.columns !== WINDOW_COLUMNS[this.#count];
  }

  /**
   * Fill an area. The first call chooses the grid.
   * @param {number} width @param {number} height
   */
  fit(width, height) {
    const usual = WINDOW_COLUMNS[this.#count];
    /** @param {number} columns */
    const merit = (columns) =>
      this.#meritOf(this.#sizeWith(columns, width, height)) * (columns === usual ? LEAST_GAIN : 1);
    const others = this.#isShared ? [this.#count / usual] : this.#compactGrids();
    this.columns ||= others.reduce((best, columns) => (merit(columns) > merit(best) ? columns : best), usual);
    this.size = this.#sizeWith(this.columns, width, height);
  }

  /** List the numbers of columns that give a full grid which is not long and thin. */
  #compactGrids() {
    const count = this.#count;
    const fewest = Math.min(
      this.#texts.length ? FEWEST_WORDS_IN_LINE : FEWEST_IN_LINE,
      Math.floor(Math.sqrt(count)),
    );
    const all = Array.from({ length: count }, (_, index) => index + 1);
    return all.filter((columns) => count % columns === 0 && Math.min(columns, count / columns) >= fewest);
  }

  /**
   * Give the largest cards with which a grid fits an area.
   * @param {number} columns @param {number} areaWidth @param {number} areaHeight
   * @returns {CardSize}
   */
  #sizeWith(columns, areaWidth, areaHeight) {
    const rows = this.#count / columns;
    const gap = GAP_SHARE * Math.min(areaWidth / columns, areaHeight / rows / Math.max(1, this.#leastAspect));
    const [across, down] = [(areaWidth + gap) / columns - gap, (areaHeight + gap) / rows - gap];
    const width = Math.max(1, Math.floor(Math.min(across, down / this.#leastAspect)));
    return { width, height: Math.min(down, width * PICTURE_ASPECT), gap };
  }

  /**
   * Judge a size of card: by its width, or with words by the usual size of their type. Small targets count against it.
   * @param {CardSize} size
   */
  #meritOf({ width, height }) {
    if (this.#texts.length === 0) return width;
    const smallness = this.#texts.map(({ longest, whole }) =>
      Math.max(
        longest / width,
        Math.sqrt((whole * TEXT_PER_AREA) / (width * height)),
        1 / (height * LINE_PER_HEIGHT),
      ),
    );
    const type = smallness.length / smallness.reduce((sum, each) => sum + each);
    return type * Math.min(1, width / LEAST_SIDE_PX, height / LEAST_SIDE_PX) ** 2;
  }

  /**
   * Give a card's column and row.
   * @param {number} card
   */
  placeOf(card) {
    const length = this.isSideways ? this.rows : this.columns;
    const [along, line] = [card % length, Math.floor(card / length)];
    return this.isSideways ? { column: line, row: along } : { column: along, row: line };
  }

  /**
   * Give the card that lies some steps from another. At the board's edge, that is the same card.
   * @param {number} card @param {number} across @param {number} down
   */
  neighbourOf(card, across, down) {
    const from = this.placeOf(card);
    const [column, row] = [from.column + across, from.row + down];
    if (column < 0 || column >= this.columns || row < 0 || row >= this.rows) return card;
    return this.isSideways ? column * this.rows + row : row * this.columns + column;
  }

  /**
   * Give a point on a card's middle line, from the board's upper left. `down` is a share of the card's height.
   * @param {number} card @param {number} down
   */
  pointOn(card, down) {
    const [{ column, row }, { width, height, gap }] = [this.placeOf(card), this.size];
    return { x: column * (width + gap) + width / 2, y: row * (height + gap) + height * down };
  }
}
