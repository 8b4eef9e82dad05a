/** Looking a sentence up by its key, and writing figures. The server writes each language's script. */

/** @import { Sentence } from "../generated.js" */
import { OWN_BOT } from "../generated.js";

/** One gap, or several that make one figure, as in "2–0". */
const GAPS = /\{\w+\}(?:[–/]\{\w+\})*/g;
const GAP = /\{(\w+)\}/g;
const PLAIN_NUMBER = /^[\d.,]*$/;
const RIGHT_TO_LEFT_LETTER = /[\u0590-\u08ff]/;
/** The invisible marks between which a text has its own direction. */
const [ISOLATE, END_ISOLATE] = ["\u2068", "\u2069"];
/** It gives a text whose every part is isolated a direction of its own. */
const RIGHT_TO_LEFT_MARK = "\u200f";
const MARKS = /[\u200f\u2068\u2069]/g;

/** The page's language, which its script sets before the game starts. */
export const language = {
  /** Such as "de" or "pt-BR". */
  code: "",
  /** Whether it is written from right to left. */
  isRightToLeft: false,
  /** What stands between a whole number and its tenths. */
  decimalMark: ".",
  /** A percentage, with # in the place of its number. */
  percentPattern: "#%",
  /** Each language that can be chosen: its code, and its name in that language. */
  offered: /** @type {[string, string][]} */ ([]),
  /** By key: the sentence, or each of its plural forms. */
  forms: /** @type {Record<string, string[]>} */ ({}),
  /** Gives the number of the form for a count. */
  pluralForm: /** @type {(count: number) => number | boolean} */ (() => 0),
};

/**
 * Take the sentences of the page's language.
 * @param {typeof language} given
 */
export function setLanguage(given) {
  Object.assign(language, given);
}

/**
 * Tell whether the catalogue has a sentence.
 * @param {string} key
 */
export function hasSentence(key) {
  return Array.isArray(language.forms[key]);
}

/**
 * Tell whether a text has a letter of a script that runs from right to left.
 * @param {string} text
 */
export function hasRightToLeft(text) {
  return RIGHT_TO_LEFT_LETTER.test(text);
}

/**
 * Keep a name, a code or a figure in its own direction, wherever the words around it may run the other way.
 * @param {string} text
 */
export function isolated(text) {
  const mayMix = language.isRightToLeft ? !PLAIN_NUMBER.test(text) : hasRightToLeft(text);
  return mayMix ? ISOLATE + text + END_ISOLATE : text;
}

/**
 * Take the marks of direction out of a text that is to be measured, or sent as a name.
 * @param {string} text
 */
export function unmarked(text) {
  return text.replace(MARKS, "");
}

/**
 * Write a number, or a figure as English writes it, in the page's language: 12.0 may become 12,0.
 * @param {number | string} english
 */
export function figure(english) {
  const text = String(english).replace(".", language.decimalMark).replace("-", "−");
  return isolated(text.endsWith("%") ? language.percentPattern.replace("#", text.slice(0, -1)) : text);
}

/**
 * Give a sentence with its gaps filled. If it has plural forms, the gap `count` chooses one.
 * @param {string} key @param {Record<string, string | number>} gaps
 */
export function tr(key, gaps = {}) {
  if (!hasSentence(key)) throw new RangeError(`The catalogue has no sentence ${key}.`);
  const forms = language.forms[key];
  const chosen = forms.length > 1 ? Number(language.pluralForm(Number(gaps.count))) : 0;
  /** @param {string} _ @param {string} gap */
  const filled = (_, gap) => {
    if (gaps[gap] === undefined) throw new RangeError(`The sentence ${key} needs the gap ${gap}.`);
    return String(gaps[gap]);
  };
  return forms[chosen].replace(GAPS, (run) => isolated(run.replace(GAP, filled)));
}

/**
 * Give a bot's name in the page's language. A name that someone has chosen for their bot stays as it is.
 * @param {string} name
 */
export function botName(name) {
  const [, level, number = ""] = name.match(new RegExp(`^${OWN_BOT}$`)) ?? [];
  const key = `bot-name.${level?.toLowerCase()}`;
  return hasSentence(key) ? tr(key) + number : name;
}

/**
 * Word one sentence from the server. An unknown one is left in English.
 * @param {Sentence} sentence
 */
function inPageLanguage({ english, key, gaps, figures, bots }) {
  const written = Object.fromEntries(gaps);
  for (const name of figures) written[name] = figure(written[name]);
  for (const name of bots) written[name] = botName(written[name]);
  return hasSentence(key) ? tr(key, written) : english;
}

/**
 * Word some sentences from the server, one after another.
 * @param {(Sentence | null | undefined)[]} sentences
 */
export function worded(...sentences) {
  return sentences
    .filter((each) => each !== null && each !== undefined)
    .map(inPageLanguage)
    .join(" ");
}

/**
 * Put some details in one line, with dots between them. Blank ones are left out.
 * @param {(string | false | 0 | null | undefined)[]} details
 */
export function dotted(details) {
  const dot = language.isRightToLeft ? ` ${RIGHT_TO_LEFT_MARK}· ` : " · ";
  const shown = details.flatMap((each) => each || []);
  return shown.length === 1 ? shown[0] : shown.map(isolated).join(dot);
}
