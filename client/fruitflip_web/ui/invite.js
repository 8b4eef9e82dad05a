/** The invite to a room or a party: reading its code, and showing its QR code and its link. */

import { MAX_CODE_LETTERS, MIN_CODE_LETTERS } from "../generated.js";
import { tr } from "./catalogue.js";
import { box, button, element, panel, paragraph, toast } from "./elements.js";

const CODE_PATTERN = `[A-Za-z0-9]{${MIN_CODE_LETTERS},${MAX_CODE_LETTERS}}`;
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/**
 * Read a room's code, alone or at the end of a link.
 * @param {string} text
 */
export function readCode(text) {
  return text.trim().match(`(?:^|#)(${CODE_PATTERN})$`)?.[1].toUpperCase() ?? null;
}

/**
 * Give the link to a room. Friends cannot use a loopback address, so the server names a better one.
 * @param {string} code
 */
function inviteFor(code) {
  const { invite } = document.body.dataset;
  return `${(LOOPBACK.test(location.hostname) && invite) || location.origin + location.pathname}#${code}`;
}

/**
 * Make the panel that shares a room: its QR code, its link, and a button.
 * @param {string} title @param {string} code
 */
export function invitePanel(title, code) {
  const url = inviteFor(code);
  const link = element("input", { type: "text", readonly: "", "aria-label": tr("invite.link"), value: url });
  link.onfocus = () => link.select();
  const copy = () => {
    link.select(); // A plain http:// page has no clipboard API.
    toast(tr(document.execCommand("copy") ? "invite.link-copied" : "invite.copy-by-hand"));
  };
  const share = () => navigator.share({ title: tr("invite.share-title"), url }).catch(() => "cancelled");
  const send =
    "share" in navigator
      ? button(tr("invite.share"), share, "primary")
      : button(tr("invite.copy-link"), copy, "primary");
  const qr = element("img", { class: "qr", src: `qr/${code}.svg`, alt: tr("invite.qr-code") });
  const words = box("stack", paragraph("muted", tr("lobby.room-code")), paragraph("code", code), send);
  return panel(title, box("invite", qr, words), link);
}
