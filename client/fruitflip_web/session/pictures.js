/** Fetching the pictures of the host's deck, and checking each before anything decodes it. */

/** @import { CardPair, CardSide, ClientMessage, PartyState, Picture, RoomState, Started } from "../generated.js" */
import {
  KEPT_PICTURES,
  MAX_PICTURE_BYTES,
  MAX_PICTURE_HEIGHT,
  MAX_PICTURE_WIDTH,
  PICTURES_IN_FLIGHT,
} from "../generated.js";

/** Where the header of a WebP in the extended format has its parts. A size is stored in 24 bits, minus one. */
const WEBP = { signature: /^RIFF.{4}WEBPVP8X/s, flags: 20, width: 24, height: 27, end: 30 };
const ANIMATION_FLAG = 2;
const BYTE_VALUES = 256;
const SIZE_BYTES = 3;

/**
 * List the cards of some pairs.
 * @param {(CardPair | null)[]} pairs
 */
export function cardsOf(pairs) {
  return pairs.flatMap((pair) => (pair ? [pair.front, pair.back] : []));
}

/**
 * List the ids of the pictures on some cards, once each.
 * @param {CardSide[]} cards
 */
function picturesOn(cards) {
  return [...new Set(cards.map(({ picture }) => picture).filter((id) => id !== null))];
}

/**
 * List the cards that are shown outside a match: those of a check, a lesson and a deck's sample.
 * @param {PartyState | RoomState} place
 */
function cardsIn(place) {
  const [question, lesson] = [place.check?.question, place.type === "PartyState" ? place.lesson : null];
  const pairs = [...(lesson?.study ?? []), ...(lesson?.recap ?? []), ...place.sample];
  return [...(question ? [question.card, ...question.choices] : []), ...cardsOf(pairs)];
}

/**
 * Tell from its header whether a file is a still WebP that fits a card.
 * @param {Uint8Array} data
 */
export function isCardPicture(data) {
  const sizeAt = (/** @type {number} */ start) =>
    1 + data.subarray(start, start + SIZE_BYTES).reduceRight((size, byte) => size * BYTE_VALUES + byte, 0);
  return (
    data.length > WEBP.end &&
    data.length <= MAX_PICTURE_BYTES &&
    WEBP.signature.test(String.fromCharCode(...data.subarray(0, WEBP.flags))) &&
    (data[WEBP.flags] & ANIMATION_FLAG) === 0 &&
    sizeAt(WEBP.width) <= MAX_PICTURE_WIDTH &&
    sizeAt(WEBP.height) <= MAX_PICTURE_HEIGHT
  );
}

/** The host's pictures that have arrived, and the pictures that the latest match still needs. */
export class Pictures {
  /** The checked pictures by id, the most recently used last. @type {Map<string, Blob>} */
  received = new Map();
  /** The ids that were asked for on this connection, and not yet answered. @type {Set<string>} */
  asked = new Set();
  /** The ids that the latest match still needs. @type {string[]} */
  #wanted = [];
  /** The number of the match that waits for our pictures. @type {number | null} */
  #waitingMatch = null;

  /**
   * Start fetching a match's pictures, and give the messages to send.
   * @param {Started} started
   */
  start(started) {
    const needed = picturesOn(cardsOf(started.pairs));
    for (const id of needed) {
      const known = this.received.get(id);
      if (known && this.received.delete(id)) this.received.set(id, known);
    }
    this.#wanted = needed.filter((id) => !this.received.has(id));
    this.#waitingMatch = needed.length > 0 && started.seat !== null ? started.match : null;
    return this.#nextMessages();
  }

  /**
   * Start fetching the pictures of a party or a room, unless a match waits for its own. Give the messages to send.
   * @param {PartyState | RoomState} place
   */
  want(place) {
    if (this.#waitingMatch !== null) return [];
    const missing = picturesOn(cardsIn(place)).filter((id) => !this.received.has(id));
    this.#wanted = [...new Set([...this.#wanted, ...missing])];
    return this.#nextMessages();
  }

  /**
   * Keep a picture if we asked for it, and give the messages to send.
   * @param {Picture} message
   */
  receive({ picture, data }) {
    if (this.asked.delete(picture) && isCardPicture(data))
      this.received.set(picture, new Blob([data.slice()], { type: "image/webp" }));
    if (this.received.size > KEPT_PICTURES) this.received.delete([...this.received.keys()][0]);
    this.#wanted = this.#wanted.filter((id) => id !== picture);
    return this.#nextMessages();
  }

  /** Expect no more answers. A new connection is sent its match again. */
  goOffline() {
    [this.asked, this.#wanted, this.#waitingMatch] = [new Set(), [], null];
  }

  /**
   * Ask for the next few pictures, or tell the server that all have arrived.
   * @returns {ClientMessage[]}
   */
  #nextMessages() {
    const match = this.#waitingMatch;
    if (this.#wanted.length === 0 && match !== null) {
      this.#waitingMatch = null;
      return [{ type: "PicturesLoaded", match }];
    }
    const ids = this.#wanted
      .filter((id) => !this.asked.has(id))
      .slice(0, PICTURES_IN_FLIGHT - this.asked.size);
    for (const id of ids) this.asked.add(id);
    return ids.map((picture) => ({ type: "AskPicture", picture }));
  }
}
