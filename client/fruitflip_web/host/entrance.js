/** The host's screens that come before a connection: waiting for one, and asking for a password or a new try. */

import { bouncingFruit } from "../play/connecting.js";
import { tr } from "../ui/catalogue.js";
import { box, element, heading, logo } from "../ui/elements.js";
import { labelled } from "../ui/forms.js";
import { languageButton } from "../ui/language_chooser.js";

/** Make the screen that is shown until the server has answered. */
export function connectingScreen() {
  return { root: box("page connecting", bouncingFruit(), heading(tr("connecting.title"))) };
}

/**
 * Make the screen that says why the page is not connected. It asks for the password if the server has one.
 * @param {string} problem @param {(password: string) => void} connect
 */
export function entranceScreen(problem, connect) {
  const needsPassword = document.body.dataset.password === "true";
  const password = element("input", { type: "password", autocomplete: "current-password", maxlength: "200" });
  const form = element(
    "form",
    { class: "panel" },
    element("p", { class: "problem", role: "alert" }, problem || null),
    needsPassword && labelled(tr("welcome.password"), password),
    element("button", { class: "button primary large" }, tr(problem ? "button.try-again" : "button.ok")),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    connect(password.value);
  };
  return {
    root: box(
      "page setup narrow",
      element("header", {}, heading(logo(), " ", tr("host.title")), languageButton()),
      form,
    ),
  };
}
