/** Visual effects: floating text, bursts and confetti. The style sheet moves them. */

/** @import { Point } from "../session/prediction.js" */
import { box, element, namedSeat, styled } from "./elements.js";

const MAX_EFFECTS = 24;
const CONFETTI_PIECES = 48;
const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

/** A layer of short animations. Each removes itself when it ends. */
export class Effects {
  /** The layer, which covers its parent. */
  root = element("div", { class: "effects", "aria-hidden": "true" });

  /**
   * Show points or words that rise and fade, after the mark of the seat that they belong to.
   * @param {Point} at In pixels from the layer's upper left.
   * @param {string} text @param {string} className @param {number | null} seat
   */
  text(at, text, className, seat = null) {
    this.#add(box(className, seat === null ? text : namedSeat(seat, text)), at);
  }

  /**
   * Show points where they were earned, and then send them to their owner's score.
   * @param {Point} at @param {string} text @param {number} seat
   */
  award(at, text, seat) {
    const score = document.querySelector(`.match header .seat-${seat} b`)?.getBoundingClientRect();
    const { left, top } = this.root.getBoundingClientRect();
    const [x, y] = score
      ? [score.x + score.width / 2 - left, score.y + score.height / 2 - top]
      : [at.x, at.y];
    const tag = box(`float award seat-${seat}`, namedSeat(seat, text));
    this.#add(styled(tag, { across: `${x - at.x}px`, down: `${y - at.y}px` }), at);
  }

  /**
   * Show a ring that spreads from a click that missed.
   * @param {Point} at
   */
  ripple(at) {
    this.#add(box("ripple"), at);
  }

  /**
   * Show drops that fly outwards from a circle, unless motion is reduced.
   * @param {Point} at @param {number} radius @param {string} colour
   */
  burst(at, radius, colour) {
    if (REDUCED_MOTION.matches) return;
    this.#add(styled(box("burst"), { radius: `${radius}px`, colour }), at);
  }

  /** Show one fall of coloured shapes, unless motion is reduced. */
  confetti() {
    if (REDUCED_MOTION.matches) return;
    const pieces = Array.from({ length: CONFETTI_PIECES }, () =>
      styled(box("piece"), { across: Math.random(), lateness: Math.random(), spin: Math.random() }),
    );
    this.#add(box("confetti", ...pieces), { x: 0, y: 0 });
  }

  /**
   * Start an effect, unless the tab is hidden. A hidden tab would play them all when it came back.
   * @param {HTMLElement} effect @param {Point} at
   */
  #add(effect, at) {
    if (document.hidden) return;
    effect.style.left = `${at.x}px`;
    effect.style.top = `${at.y}px`;
    effect.onanimationend = (event) => event.target === effect && effect.remove();
    this.root.append(effect);
    if (this.root.children.length > MAX_EFFECTS) this.root.firstElementChild?.remove();
  }
}
