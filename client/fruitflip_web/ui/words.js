/** The words on a card: as large as fit, whole if they can be, and otherwise broken with a hyphen. */

/** @import { CardSide } from "../generated.js" */
import { element } from "./elements.js";
import { remPx } from "./text_size.js";

/** Smaller type than this share of ordinary text is hard to read. It is 14 px unless the owner wants larger text. */
export const READABLE_REMS = 0.875;
/** What a line never breaks: a word, or one sign of a script that has no spaces. */
const UNBROKEN = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]|[^\s\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]+/gu;
/** A word that is long enough to be broken, in a script that uses hyphens. */
const LONG_WORD = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}]{8,}/gu;
const VOWELS = "aeiouyæøıаеєиіоуыэюяαεηιουω";
/** A syllable usually begins with one consonant, or with a few that make one sound, before a vowel. */
const SYLLABLE = new RegExp(`^(?:sch.?|[cpst]h|[bcdfgpt]r|[^${VOWELS}])[${VOWELS}]`, "i");
/** Letters that make one sound, and so stay together. */
const SPLITS_SOUND = /^(?:[cpst]h|sch|h[lmnrw]|[bcdfgpt]r|ck)/i;
const LEAST_PART = 3; // Letters on each side of a break.
const BREAK = "\u00ad";
const MEASURED_PX = 100;
const SMALLEST_PX = 3;
const LARGEST_PER_WIDTH = 0.42;
const LARGEST_PER_HEIGHT = 0.56;
const WANTED_PER_WIDTH = 0.11; // On a large card, hyphens are better than type that is smaller than this.
const LEAST_GAIN = 1.3; // A word is broken only if that makes its type this much larger.
const FIT_STEPS = 7;

/** @typedef {{area: HTMLElement, words: HTMLElement, width: number, height: number, size: number}} Fit One card's fitting. */

/** Measures text, once any has had to be measured. @type {CanvasRenderingContext2D | undefined} */
let ruler;
/** Fits the words of each card whose size has changed. @type {ResizeObserver | undefined} */
let observer;
/** @type {WeakMap<Element, string>} The text of each area that is fitted. */
const texts = new WeakMap();

/**
 * Measure some bold text, in multiples of its type's size.
 * @param {string} text
 */
export function emsOf(text) {
  if (ruler === undefined) {
    ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
    ruler.font = `700 ${MEASURED_PX}px ${getComputedStyle(document.documentElement).fontFamily}`;
  }
  return ruler.measureText(text).width / MEASURED_PX;
}

/**
 * Measure the longest word of a text, in multiples of its type's size.
 * @param {string} text
 */
export function longestWordEms(text) {
  return Math.max(1, ...(text.match(UNBROKEN) ?? []).map(emsOf));
}

/**
 * Make a card's words, with their language. They are never translated, or both cards of a pair would be the same.
 * @param {Pick<CardSide, "text" | "language">} side @param {number} lineEms A longer word may be broken.
 */
export function plainWords({ text, language }, lineEms = Number.POSITIVE_INFINITY) {
  const attributes = { dir: "auto", translate: "no", ...(language && { lang: language }) };
  return element("span", attributes, ...withBreaks(text, lineEms));
}

/**
 * Make words that fill their parent. The area gets the class `small` if they are too small to read.
 * @param {Pick<CardSide, "text" | "language">} side
 */
export function fittedWords(side) {
  const area = element("span", { class: "words" }, plainWords(side));
  texts.set(area, side.text);
  observer ??= new ResizeObserver(fitAll);
  observer.observe(area);
  return area;
}

/**
 * Fit the words of some cards. Each step is taken for them all, so that the browser lays the page out only a few times.
 * @param {ResizeObserverEntry[]} entries
 */
function fitAll(entries) {
  const readable = READABLE_REMS * remPx();
  const fits = entries.filter(({ contentRect }) => contentRect.width > 0).map(wholeWordsOf);
  search(fits);
  const wanted = (/** @type {Fit} */ { width }) => Math.max(readable, width * WANTED_PER_WIDTH);
  const tight = new Map(
    fits.filter((fit) => fit.size * LEAST_GAIN < wanted(fit)).map((fit) => [fit, fit.size]),
  );
  for (const fit of tight.keys()) allowHyphens(fit, fit.width / wanted(fit));
  search([...tight.keys()], wanted);
  for (const [fit, wholeSize] of tight) {
    if (fit.size >= wholeSize * LEAST_GAIN) continue;
    allowHyphens(fit, Number.POSITIVE_INFINITY);
    setSize(fit, wholeSize);
  }
  for (const { area, size } of fits) area.classList.toggle("small", size < readable);
}

/**
 * Begin a card's fitting, with every word whole.
 * @param {ResizeObserverEntry} entry
 * @returns {Fit}
 */
function wholeWordsOf({ target, contentRect: { width, height } }) {
  const [area, words] = /** @type {HTMLElement[]} */ ([target, target.firstElementChild]);
  words.textContent = texts.get(area) ?? "";
  return { area, words, width, height, size: 0 };
}

/**
 * Give each card the largest type that fits it, up to a limit.
 * @param {Fit[]} fits @param {(fit: Fit) => number} largest
 */
function search(
  fits,
  largest = ({ width, height }) => Math.min(width * LARGEST_PER_WIDTH, height * LARGEST_PER_HEIGHT),
) {
  const ranges = fits.map((fit) => ({ fit, low: SMALLEST_PX, high: largest(fit) }));
  for (let step = 0; step <= FIT_STEPS; step += 1) {
    for (const { fit, low, high } of ranges) setSize(fit, step === 0 ? high : (low + high) / 2);
    for (const range of ranges) range[isInside(range.fit) ? "low" : "high"] = range.fit.size;
  }
  for (const { fit, low } of ranges) setSize(fit, low);
}

/**
 * Set the size of a card's type.
 * @param {Fit} fit @param {number} size
 */
function setSize(fit, size) {
  fit.size = size;
  fit.words.style.fontSize = `${size}px`;
}

/**
 * Tell whether a card's words are all inside it.
 * @param {Fit} fit
 */
function isInside({ words, height }) {
  return words.scrollWidth <= words.clientWidth && words.offsetHeight <= height;
}

/**
 * Let those of a card's words be broken that are longer than a line.
 * @param {Fit} fit @param {number} lineEms
 */
function allowHyphens({ area, words }, lineEms) {
  words.replaceChildren(...withBreaks(texts.get(area) ?? "", lineEms));
}

/**
 * Split a text where its long words may be broken, and put an empty element at each of those places.
 * The style sheet draws the hyphens, so that the text stays the same as the card's accessible name.
 * @param {string} text @param {number} lineEms
 */
function withBreaks(text, lineEms) {
  const marked = text.replace(LONG_WORD, (word) => (emsOf(word) > lineEms ? breakable(word) : word));
  return marked
    .split(BREAK)
    .flatMap((part) => [element("span", { class: "may-break" }), part])
    .slice(1);
}

/**
 * Mark where a word may be broken: where a syllable is likely to begin, but not near the word's ends.
 * The browser's own hyphenation would need the deck's language, and a dictionary that it may not have.
 * @param {string} word
 */
function breakable(word) {
  const letters = word.match(/\P{M}\p{M}*/gu) ?? [word];
  const plain = letters.map((letter) => letter.normalize("NFD")[0]).join("");
  const canFollowBreak = (/** @type {number} */ at) =>
    at >= LEAST_PART &&
    at <= letters.length - LEAST_PART &&
    SYLLABLE.test(plain.slice(at)) &&
    !SPLITS_SOUND.test(plain.slice(at - 1));
  return letters.map((letter, at) => (canFollowBreak(at) ? BREAK + letter : letter)).join("");
}
