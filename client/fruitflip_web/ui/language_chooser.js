/** Choosing a language. Each has its own script, so the page is loaded again. */

import { language, tr } from "./catalogue.js";
import { closeDialog, showDialog } from "./dialogs.js";
import { box, button, iconButton } from "./elements.js";
import { setAddress } from "./history.js";
import { rememberLanguage } from "./language_memory.js";

/** @type {(() => unknown)[]} Each keeps something that a reload would lose. */
const keepers = [];

/**
 * Have something done before the page is loaded in another language. It may give a promise.
 * @param {() => unknown} keep
 */
export function beforeLanguageChange(keep) {
  keepers.push(keep);
}

/**
 * Load the page again in a language, unless it is in that language already.
 * @param {string} code
 */
async function choose(code) {
  closeDialog();
  rememberLanguage(code);
  if (code === language.code) return;
  await Promise.all(keepers.map((keep) => keep()));
  setAddress(location.href);
  location.reload();
}

/** List the languages, each by its own name. */
export function showLanguages() {
  const buttons = language.offered.map(([code, name]) => {
    const made = Object.assign(
      button(name, () => choose(code)),
      { lang: code, translate: false },
    );
    made.setAttribute("aria-current", String(code === language.code));
    return made;
  });
  showDialog(tr("language.title"), box("buttons languages", ...buttons), [{ label: tr("button.close") }]);
}

/** Make the button with a globe, which can be found without reading. */
export function languageButton() {
  return iconButton(tr("language.title"), showLanguages, "globe");
}
