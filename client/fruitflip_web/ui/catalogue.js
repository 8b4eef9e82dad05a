/** Looking a sentence up by its key. The server writes each language's script from the one catalogue. */

/** @import { Sentence } from "../generated.js" */

/** The page's language, which its script sets before the game starts. */
const language = {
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
 * Give a sentence with its gaps filled. If it has plural forms, the gap `count` chooses one.
 * @param {string} key @param {Record<string, string | number>} gaps
 */
export function tr(key, gaps = {}) {
  if (!hasSentence(key)) throw new RangeError(`The catalogue has no sentence ${key}.`);
  const forms = language.forms[key];
  const chosen = forms.length > 1 ? Number(language.pluralForm(Number(gaps.count))) : 0;
  return forms[chosen].replace(/\{(\w+)\}/g, (_, gap) => {
    if (gaps[gap] === undefined) throw new RangeError(`The sentence ${key} needs the gap ${gap}.`);
    return String(gaps[gap]);
  });
}

/**
 * Word some sentences from the server, one after another. An unknown one is left in English.
 * @param {(Sentence | null | undefined)[]} sentences
 */
export function worded(...sentences) {
  const given = sentences.filter((each) => each !== null && each !== undefined);
  return given
    .map(({ english, key, gaps }) => (hasSentence(key) ? tr(key, Object.fromEntries(gaps)) : english))
    .join(" ");
}
