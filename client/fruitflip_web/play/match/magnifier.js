/** Enlarged copies of the cards that have just been turned up, where their own words are too small to read. */

/** @import { Faces } from "./faces.js" */
/** @import { Grid } from "./grid.js" */
import { element, styled } from "../../ui/elements.js";
import { remPx } from "../../ui/text_size.js";
import { plainWords } from "../../ui/words.js";
import { paperOf } from "./faces.js";

/** @typedef {{card: number, look: number}} Turned A card that is to be enlarged, and what it shows. */
/** @typedef {{left: number, top: number, width: number, height: number}} Area A rectangle on the board, in pixels. */

const WIDEST_REMS = 14;
const FRAME_PX = 18; // The padding and the border of a copy, on both sides together.
const SPACE_PX = 4; // Between a copy and its card, or another copy.

/**
 * Tell whether two rectangles overlap.
 * @param {Area} one @param {Area} other
 */
function overlap(one, other) {
  const isBeside = one.left + one.width <= other.left || other.left + other.width <= one.left;
  return !(isBeside || one.top + one.height <= other.top || other.top + other.height <= one.top);
}

/** The layer over a board that holds the copies. Touches pass through it. */
export class Magnifier {
  /** The layer. A screen reader has the cards themselves. */
  root = element("div", { class: "magnifier", "aria-hidden": "true" });
  /** The copy of each card that is enlarged, and where it lies. @type {Map<number, {copy: HTMLElement, area: Area}>} */
  #copies = new Map();
  /** Has the cards' words. */
  #faces;
  /** Has the cards' places. */
  #grid;

  /** @param {Faces} faces @param {Grid} grid */
  constructor(faces, grid) {
    this.#faces = faces;
    this.#grid = grid;
  }

  /**
   * Enlarge some cards, and no others. A copy that is showing stays where it is.
   * @param {Turned[]} turned
   */
  show(turned) {
    for (const [card, { copy }] of this.#copies) {
      if (!turned.some((each) => each.card === card) && this.#copies.delete(card)) copy.remove();
    }
    for (const each of turned) if (!this.#copies.has(each.card)) this.#add(each);
  }

  /**
   * Add a copy of a card.
   * @param {Turned} turned
   */
  #add({ card, look }) {
    const widest = Math.min(this.root.clientWidth, WIDEST_REMS * remPx());
    const words = plainWords(this.#faces.wordsOf(look), (widest - FRAME_PX) / remPx());
    const copy = styled(element("span", { class: `enlarged ${paperOf(look)}` }, words), {
      widest: `${widest}px`,
    });
    this.root.append(copy);
    const [area, middle] = [
      this.#freeArea(card, copy.offsetWidth, copy.offsetHeight),
      this.#grid.pointOn(card, 1 / 2),
    ];
    styled(copy, { left: `${area.left}px`, top: `${area.top}px`, pointer: `${middle.x - area.left}px` });
    copy.classList.toggle("below", area.top > middle.y);
    this.#copies.set(card, { copy, area });
  }

  /**
   * Find a place for a copy. Above its card is best, where no finger hides it. It should hide no other copy.
   * @param {number} card @param {number} width @param {number} height
   * @returns {Area}
   */
  #freeArea(card, width, height) {
    const [upper, lower, { clientWidth, clientHeight }] = [
      this.#grid.pointOn(card, 0),
      this.#grid.pointOn(card, 1),
      this.root,
    ];
    const left = Math.max(0, Math.min(upper.x - width / 2, clientWidth - width));
    const taken = [...this.#copies.values()].map(({ area }) => area);
    const edges = [[upper.y, lower.y], ...taken.map((area) => [area.top, area.top + area.height])];
    const inside = edges
      .flatMap(([top, bottom]) => [top - height - SPACE_PX, bottom + SPACE_PX])
      .filter((top) => top >= 0 && top + height <= clientHeight)
      .map((top) => ({ left, top, width, height }));
    const free = inside.find((area) => !taken.some((other) => overlap(area, other)));
    return free ?? inside[0] ?? { left, top: 0, width, height };
  }
}
