/** Cards of a host's deck that are on no board: in a lesson, a check or a preview. */

/** @import { CardPair, CardSide } from "../generated.js" */
import { cardsOf } from "../session/pictures.js";
import { element, styled } from "./elements.js";
import { fittedWords } from "./words.js";

/**
 * Make a canvas that will show a picture. Unlike an image it needs no URL, which the page's policy forbids.
 * @param {Blob} file @param {() => void} onDamaged
 */
export function canvasOf(file, onDamaged = () => null) {
  const canvas = element("canvas", {});
  createImageBitmap(file).then((bitmap) => {
    [canvas.width, canvas.height] = [bitmap.width, bitmap.height];
    canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
    bitmap.close();
  }, onDamaged);
  return canvas;
}

/**
 * Make a card.
 * @param {CardSide} side @param {number} number 0 for a front, and 1 for a back. @param {Map<string, Blob>} pictures
 */
export function stillCard(side, number, pictures) {
  const file = pictures.get(side.picture ?? "");
  if (side.picture) return element("span", { class: "still pictured" }, file ? canvasOf(file) : null);
  return element("span", { class: `still side-${number}` }, fittedWords(side));
}

/**
 * Count those of some cards whose pictures have arrived, so that the cards are drawn again when another does.
 * @param {CardSide[]} cards @param {Map<string, Blob>} pictures
 */
export function arrivedOf(cards, pictures) {
  return cards.filter(({ picture }) => pictures.has(picture ?? "")).length;
}

/**
 * Make a list that shows some pairs face up, each with its two cards side by side.
 * @param {Map<string, Blob>} pictures
 */
export function pairList(pictures) {
  const root = element("ul", { class: "face-up" });
  /** The element of each pair, by what it shows. @type {Map<string, HTMLElement>} */
  let items = new Map();
  /** @param {CardPair} pair @param {number} turn */
  const make = (pair, turn) =>
    styled(element("li", {}, ...cardsOf([pair]).map((card, side) => stillCard(card, side, pictures))), {
      turn,
    });
  /** @param {CardPair[]} pairs */
  const show = (pairs) => {
    const keys = pairs.map((pair) => JSON.stringify([pair, arrivedOf(cardsOf([pair]), pictures)]));
    const known = items;
    items = new Map(keys.map((key, turn) => [key, known.get(key) ?? make(pairs[turn], turn)]));
    for (const [key, item] of known) if (!items.has(key)) item.remove();
    for (const [turn, item] of [...items.values()].entries())
      if (root.children[turn] !== item) root.insertBefore(item, root.children[turn] ?? null);
    styled(root, { count: Math.max(1, pairs.length) });
    root.classList.toggle(
      "has-pictures",
      cardsOf(pairs).some(({ picture }) => picture),
    );
  };
  return { root, show };
}
