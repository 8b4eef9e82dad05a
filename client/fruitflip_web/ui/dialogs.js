/** Dialogs, of which one at a time stands over the screen. */

/** @import { Child } from "./elements.js" */
import { tr } from "./catalogue.js";
import { box, button, byId, element, paragraph } from "./elements.js";
import { ignoreStrayTouches } from "./stray_touches.js";

/**
 * @typedef {object} Choice A button of a dialog.
 * @property {string} label What the button says.
 * @property {() => void} [action] What it does, once the dialog has closed.
 * @property {boolean} [isPrimary] Whether it is the highlighted one.
 * @property {string} [icon] The class that draws a picture before its label.
 * @property {() => boolean} [canClose] Says whether what has been entered will do. If not, the dialog stays.
 */

const CONTROLS =
  ":is(button, input, select, textarea):enabled:not([hidden], [type=radio]:not(:checked)), a[href], summary";

/** @type {Element | null} What had the focus when the dialog was opened. */
let focusBeforeDialog = null;

/**
 * Show a dialog in place of any other. Each choice closes it. The primary one is highlighted and has the
 * focus, so it must lose nothing. If none is marked it is the last, which is the way out.
 * @param {string} title @param {Child} body @param {Choice[]} choices
 */
export function showDialog(title, body, choices) {
  closeDialog();
  const primary = choices.find(({ isPrimary }) => isPrimary) ?? choices[choices.length - 1];
  const buttons = choices.map((choice) => {
    const choose = () => {
      if (choice.canClose?.() === false) return;
      closeDialog();
      choice.action?.();
    };
    return button(choice.label, choose, choice === primary ? "primary" : choice.icon);
  });
  const dialog = element(
    "div",
    { class: "dialog", role: "dialog", "aria-modal": "true", "aria-labelledby": "dialog-title" },
    element("h2", { id: "dialog-title" }, title),
    box("body", body),
    box("buttons", ...buttons),
  );
  dialog.classList.toggle("has-lesson", dialog.querySelector(".lesson") !== null);
  focusBeforeDialog = document.activeElement;
  overlay().replaceChildren(dialog);
  overlay().hidden = false;
  ignoreStrayTouches(overlay());
  document.addEventListener("keydown", handleDialogKey);
  buttons[choices.indexOf(primary)].focus({ preventScroll: true });
}

/** Close the dialog, if one is open, and put the focus back where it was. */
export function closeDialog() {
  if (!isDialogOpen()) return;
  document.removeEventListener("keydown", handleDialogKey);
  overlay().hidden = true;
  overlay().replaceChildren();
  ignoreStrayTouches(document.body);
  if (focusBeforeDialog instanceof HTMLElement) focusBeforeDialog.focus({ preventScroll: true });
}

/** Say whether a dialog is open. */
export function isDialogOpen() {
  return !overlay().hidden;
}

/** Find the element that covers the page and holds the dialog. Safari 15.0 has no `<dialog>`. */
function overlay() {
  return byId("overlay", HTMLElement);
}

/**
 * Tell whether a control can be seen, and so can take the focus.
 * @param {Element} control
 */
function isShown(control) {
  return control.getClientRects().length > 0 && !control.closest("details:not([open]) > :not(summary)");
}

/**
 * Close the dialog on Escape, and keep Tab among its controls.
 * @param {KeyboardEvent} event
 */
function handleDialogKey(event) {
  if (event.key === "Escape") {
    event.stopPropagation(); // In a match, the same press would open the menu again.
    closeDialog();
  } else if (event.key === "Tab") {
    event.preventDefault();
    const controls = [...overlay().querySelectorAll(CONTROLS)].filter(isShown);
    if (event.shiftKey) controls.reverse();
    const next = controls[(controls.findIndex((one) => one.matches(":focus")) + 1) % controls.length];
    if (next instanceof HTMLElement) next.focus();
  }
}

/**
 * Ask before something that is hard to undo. The default answer is no, which is Stay unless it is named.
 * @param {string} title @param {string} consequence @param {string} yes @param {() => void} action
 */
export function askFirst(title, consequence, yes, action, no = tr("button.stay")) {
  showDialog(title, paragraph("optional", consequence), [{ label: yes, action }, { label: no }]);
}
