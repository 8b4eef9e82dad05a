/** One card on screen, and the animation of its flip. */

/** @import { CardUp } from "../../generated.js" */
/** @import { Faces } from "./faces.js" */
import { FLIP_SECONDS } from "../../generated.js";
import { box, element, picture, styled } from "../../ui/elements.js";

const DOWN = 0;
const EDGE = 0.5;
const UP = 1;

/** The animation of one card's flip. It starts on the click, and needs its face only at halfway. */
export class Flip {
  /** How far the card has turned: from DOWN, through EDGE, to UP. */
  turn = DOWN;
  /** The face that the card shows once it has turned past its edge. @type {number | null} */
  face = null;
  /** The face that the server shows now, or null if it has the card down. @type {number | null} */
  serverFace = null;
  /** A face that was sent and not yet fully shown, even if the card has gone down since. @type {number | null} */
  pendingFace = null;
  /** The serial number of a click on the card that is not answered yet. @type {number | null} */
  click = null;

  /**
   * Take in what a snapshot says. A click that was answered with no face was refused, and turns back.
   * @param {number | null} face @param {number} answered
   */
  receive(face, answered) {
    if (face !== null && face !== this.serverFace) this.pendingFace = face;
    this.serverFace = face;
    if (this.click !== null && this.click <= answered) this.click = null;
  }

  /**
   * Turn towards where the card should be.
   * @param {number} seconds
   */
  advance(seconds) {
    const wanted = this.pendingFace ?? this.serverFace;
    if (this.turn <= EDGE) this.face = wanted;
    let goal = wanted === this.face ? UP : EDGE;
    if (wanted === null) goal = this.click === null ? DOWN : EDGE;
    const reach = seconds / FLIP_SECONDS;
    this.turn = Math.min(Math.max(goal, this.turn - reach), this.turn + reach);
    if (this.turn === UP && this.face === this.pendingFace) this.pendingFace = null;
  }
}

/**
 * Name a card's state, for the style sheet.
 * @param {CardUp | undefined} up @param {number[]} seats The seat that took the card, or the seats that hold it.
 */
function stateOf(up, seats) {
  if (up === undefined) return "down";
  if (seats.length === 0) return "mismatched";
  return up.taker === null ? "held" : "taken";
}

/** One card on screen. */
export class Card {
  /** How far the card has turned. */
  flip = new Flip();
  /** The side that is showing. */
  #side = picture("back");
  /** The marks of whoever holds or took it, and the ring of its shield. */
  #marks = element("span", {});
  /** The button. */
  root = element("button", { type: "button", class: "card", tabindex: "-1" }, this.#side, this.#marks);
  /** What the card last showed. It is drawn again when this changes. */
  #shown = "";
  /** The card's last angle and shield. Its style is set again when these change. */
  #pose = "";

  /**
   * Make a card that acts as soon as it is touched. A click with no pointer is a key's, or a screen reader's.
   * @param {() => void} onPress
   */
  constructor(onPress) {
    let wasTouched = false;
    this.root.onpointerdown = (event) => {
      wasTouched = true;
      if (event.button === 0) onPress();
    };
    this.root.onclick = (event) => {
      if (!wasTouched || event.detail === 0) onPress();
      wasTouched = false;
    };
  }

  /** Whether the card shows words that are too small to read. */
  get showsSmallWords() {
    return this.#side.querySelector(".small") !== null;
  }

  /**
   * Name the card for a screen reader, and mark it with the seats that hold it or took it.
   * @param {string} name @param {CardUp | undefined} up @param {number[]} seats @param {boolean} hasBadges
   */
  label(name, up, seats, hasBadges) {
    if (this.root.getAttribute("aria-label") === name) return;
    this.root.setAttribute("aria-label", name);
    this.root.dataset.state = stateOf(up, seats);
    this.root.dataset.seats = seats.join(" ");
    this.#marks.replaceChildren(...(hasBadges ? seats : []).map((seat) => box(`badge seat-${seat}`)));
  }

  /**
   * Draw the card, if it has changed.
   * @param {Faces} faces @param {boolean} isCovered @param {number} shield The share of its shield that is left.
   */
  draw(faces, isCovered, shield) {
    const turn = isCovered ? DOWN : this.flip.turn;
    const look = turn > EDGE ? this.flip.face : null;
    const [shown, pose] = [`${look} ${faces.hasPicture(look)}`, `${turn} ${shield}`];
    if (shown !== this.#shown) faces.show(this.#side, look);
    this.#shown = shown;
    if (pose === this.#pose) return;
    this.#pose = pose;
    styled(this.root, {
      angle: `${(turn > EDGE ? turn - UP : turn) / 2}turn`,
      lift: Math.sin(Math.PI * turn),
      shield,
    });
    this.root.classList.toggle("up", turn === UP);
    this.root.classList.toggle("shielded", shield > 0);
  }
}
