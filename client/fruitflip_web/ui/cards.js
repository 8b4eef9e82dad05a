/** Cards of a host's deck that lie still: in a lesson, and in a preview. */

/** @import { CardSide } from "../generated.js" */
import { element, styled } from "./elements.js";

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
 * Make a card. Its words are sized by their longest word, and by how many letters they have.
 * @param {CardSide} side @param {number} number 0 for a front, and 1 for a back. @param {Map<string, Blob>} pictures
 */
export function stillCard({ text, picture }, number, pictures) {
  const file = pictures.get(picture ?? "");
  if (picture) return element("span", { class: "still pictured" }, file ? canvasOf(file) : null);
  const longest = Math.max(...text.split(" ").map((word) => [...word].length));
  const card = element("span", { class: `still side-${number}`, dir: "auto", translate: "no" }, text);
  return styled(card, { letters: Math.max(longest, 2 * Math.sqrt(text.length)) });
}
