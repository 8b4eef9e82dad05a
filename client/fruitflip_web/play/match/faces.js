/** What a match's cards show, and are called: the game's own pictures, or the host's words and pictures. */

/** @import { CardUp, Started } from "../../generated.js" */
/** @import { Pictures } from "../../session/pictures.js" */
import { CARDS_PER_FACE, MAX_CARD_LETTERS, PICTURES } from "../../generated.js";
import { cardsOf } from "../../session/pictures.js";
import { canvasOf } from "../../ui/cards.js";
import { tr } from "../../ui/catalogue.js";
import { element, picture, showPicture } from "../../ui/elements.js";
import { fittedWords } from "../../ui/words.js";

/**
 * Give a card's "look": one number that stands for its face and its side together.
 * @param {CardUp} up
 */
export function lookOf({ face, side }) {
  return face * CARDS_PER_FACE + (side ?? 0);
}

/**
 * Give the classes that colour a card with words. A pair's two cards have different colours.
 * @param {number} look
 */
export function paperOf(look) {
  return `paper side-${look % CARDS_PER_FACE}`;
}

/** The faces of one board. Each card that is up is known by its `lookOf`, and one that is down by null. */
export class Faces {
  /** The players and the settings of the match. */
  #started;
  /** The host's pictures that have arrived so far. */
  #pictures;
  /** Each look's picture, once it has come; null if it was damaged. @type {Map<number, HTMLElement | null>} */
  #canvases = new Map();

  /** @param {Started} started @param {Pictures} pictures */
  constructor(started, pictures) {
    this.#started = started;
    this.#pictures = pictures;
    /** Whether any card is the host's. */
    this.usesHostsDeck = started.pairs.length > 0;
    const sides = cardsOf(started.pairs);
    /** The words of each card that has words. */
    this.texts = sides.filter(({ picture }) => !picture).map(({ text }) => text);
    /** Whether any card shows a picture. */
    this.hasPictures = this.texts.length < started.settings.cards;
  }

  /** Decode the pictures that have come since the last call, so that no flip waits for one. */
  prepare() {
    for (let look = 0; look < this.#started.pairs.length * CARDS_PER_FACE; look += 1) {
      const file = this.#pictures.received.get(this.#sideOf(look)?.picture ?? "");
      if (!file || this.#canvases.has(look)) continue;
      this.#canvases.set(
        look,
        canvasOf(file, () => this.#canvases.set(look, null)),
      );
    }
  }

  /**
   * Tell whether a card has a picture of the host's to show.
   * @param {number | null} look
   */
  hasPicture(look) {
    return look !== null && Boolean(this.#canvases.get(look));
  }

  /**
   * Show a card in an element. If its picture has not arrived, the picture's name is shown instead.
   * @param {HTMLElement} card @param {number | null} look
   */
  show(card, look) {
    if (!this.usesHostsDeck) showPicture(card, this.#usual(look));
    else if (look === null || !this.#sideOf(look))
      card.replaceChildren(picture(this.#usual(look), look === null ? "back" : ""));
    else if (this.hasPicture(look)) card.replaceChildren(this.#canvases.get(look) ?? "");
    else card.replaceChildren(element("span", { class: paperOf(look) }, fittedWords(this.wordsOf(look))));
  }

  /**
   * Give the words that a card shows, with their language if it is known.
   * @param {number} look
   */
  wordsOf(look) {
    return { text: this.nameOf(look), language: this.#sideOf(look)?.language ?? "" };
  }

  /**
   * Name a card in words. A host's picture is named after its twin's words, or else by a number.
   * @param {number} look
   * @returns {string}
   */
  nameOf(look) {
    const [side, twin] = [this.#sideOf(look), this.#sideOf(twinOf(look))];
    if (!(side && twin)) return tr(`face.${this.#usual(look).replace("faces/", "")}`);
    if (!side.picture) return side.text.slice(0, MAX_CARD_LETTERS);
    if (twin.picture) return tr("card.numbered-picture", { number: faceOf(look) + 1 });
    return tr("card.picture-of", { words: this.nameOf(twinOf(look)) });
  }

  /**
   * Name both cards of a pair. If they are alike, give the name once.
   * @param {number} look
   */
  nameOfPair(look) {
    const first = faceOf(look) * CARDS_PER_FACE;
    const [front, back] = [this.nameOf(first), this.nameOf(twinOf(first))];
    return front === back ? front : tr("card.two-sides", { front, back });
  }

  /**
   * Give the host's words or picture for a card, unless it shows one of the game's own pictures.
   * @param {number} look
   */
  #sideOf(look) {
    return this.#started.pairs[faceOf(look)]?.[look % CARDS_PER_FACE ? "back" : "front"];
  }

  /**
   * Give the name of the game's own picture for a card, or for a card's back.
   * @param {number | null} look
   */
  #usual(look) {
    return look === null ? "back" : PICTURES[this.#started.faces[faceOf(look)]];
  }
}

/**
 * Give the look of the other card of a pair.
 * @param {number} look
 */
function twinOf(look) {
  return look % CARDS_PER_FACE ? look - 1 : look + 1;
}

/**
 * Give the face that a look belongs to.
 * @param {number} look
 */
function faceOf(look) {
  return Math.floor(look / CARDS_PER_FACE);
}
