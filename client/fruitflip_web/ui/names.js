/** Names as people type them. */

import { MAX_NAME_LETTERS } from "../generated.js";

/** The characters that the server refuses in a name: controls, direction marks and line breaks. */
const UNSAFE_IN_NAMES = /(?!\p{Join_Control})[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;
const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}\p{M}\u2800\u{1d159}]/u;

/**
 * Tidy a typed name so that the server accepts it. If it would look blank, give a blank.
 * @param {string} typed
 */
export function cleanName(typed) {
  const tidy = typed.replace(UNSAFE_IN_NAMES, "").trim().replace(/\s+/g, " ");
  const name = [...tidy].slice(0, MAX_NAME_LETTERS).join("");
  return VISIBLE.test(name) ? name : "";
}
