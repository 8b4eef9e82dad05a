/** The parts of forms that screens share. */

import { showDialog } from "./dialogs.js";
/** @import { Choice } from "./dialogs.js" */
import { box, element } from "./elements.js";

/**
 * Make a box for one line of text.
 * @param {string} value @param {number} maxLength
 */
export function textBox(value, maxLength) {
  return element("input", {
    type: "text",
    value,
    maxlength: String(maxLength),
    autocomplete: "off",
    dir: "auto",
  });
}

/**
 * Put a control under its label.
 * @param {string} label @param {HTMLElement} control
 */
export function labelled(label, control) {
  return element("label", { class: "labelled" }, element("span", {}, label), control);
}

/**
 * Make a drop-down list under its label.
 * @param {string} label @param {[string, string][]} options Each option's value and words.
 * @param {string} chosen @param {(value: string) => void} onChoose
 */
export function dropDown(label, options, chosen, onChoose) {
  const made = element("select", {}, ...options.map(([value, words]) => element("option", { value }, words)));
  made.value = chosen;
  made.onchange = () => onChoose(made.value);
  return labelled(label, made);
}

/**
 * Show a dialog with text boxes. The first box has the focus, and Enter in any box takes the primary choice.
 * @param {string} title @param {HTMLElement[]} parts @param {Choice[]} choices
 */
export function showForm(title, parts, choices) {
  const form = box("stack form", ...parts);
  form.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    /** @type {HTMLElement | null} */ (document.querySelector(".dialog > .buttons .primary"))?.click();
  };
  showDialog(title, form, choices);
  /** @type {HTMLInputElement | null} */ (form.querySelector("input[type=text]"))?.select();
}
