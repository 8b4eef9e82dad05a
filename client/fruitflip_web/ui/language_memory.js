/**
 * Remembering the language that was chosen. The server must know it before it sends the page, so it is a cookie.
 * It stays out of the address, so that a copied link does not carry it, unless the browser refuses cookies.
 */

const QUERY_NAME = "lang";
const COOKIE = "fruitflip-lang";
/** A year. */
const KEPT_SECONDS = 31_536_000;

/** The chosen language, if the browser has refused to keep it. */
let unsaved = "";

/**
 * Ask for a language from now on.
 * @param {string} code
 */
export function rememberLanguage(code) {
  const cookie = `${COOKIE}=${code}`;
  // biome-ignore lint/suspicious/noDocumentCookie: a plain http:// page has no other way.
  document.cookie = `${cookie}; path=/; max-age=${KEPT_SECONDS}; samesite=lax`;
  unsaved = document.cookie.split("; ").includes(cookie) ? "" : code;
}

/** Give the query of the page's address, without its language. */
export function ownQuery() {
  const query = new URLSearchParams(location.search);
  query.delete(QUERY_NAME);
  return query;
}

/**
 * Give an address of one of our pages, which names a language only if nothing else remembers it.
 * @param {string} address
 */
export function inChosenLanguage(address) {
  const url = new URL(address, location.href);
  if (unsaved) url.searchParams.set(QUERY_NAME, unsaved);
  else if (url.searchParams.has(QUERY_NAME)) url.searchParams.delete(QUERY_NAME);
  return url.href;
}

/** Count a language that the page's address names as chosen. */
export function takeLanguageFromAddress() {
  if (new URLSearchParams(location.search).has(QUERY_NAME)) rememberLanguage(document.documentElement.lang);
}
