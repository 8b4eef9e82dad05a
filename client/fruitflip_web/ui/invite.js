/** The invite to a room or a party: reading its code, and showing its QR code and its link. */

import { MAX_CODE_LETTERS, MIN_CODE_LETTERS } from "../generated.js";
import { tr } from "./catalogue.js";
import { box, button, element, panel, paragraph, toast, verbatim } from "./elements.js";

const CODE_PATTERN = `[A-Za-z0-9]{${MIN_CODE_LETTERS},${MAX_CODE_LETTERS}}`;
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** The address of the guests' page through the server's tunnel. Only a host's page is told it. */
let farPage = "";

/**
 * Put the tunnel's address in every invite from now on. A blank goes back to the usual address.
 * @param {string} link
 */
export function useFarPage(link) {
  farPage = link;
}

/**
 * Read a room's code, alone or at the end of a link. A chat program may have left punctuation after it.
 * @param {string} text
 */
export function readCode(text) {
  return (
    text.trim().match(`(?:^|#)(${CODE_PATTERN})(?:%[0-9A-Fa-f]{2}|[^A-Za-z0-9])*$`)?.[1].toUpperCase() ?? null
  );
}

/**
 * Give the link to a room.
 * @param {string} code
 */
export function inviteFor(code) {
  return `${farPage || frontPage()}#${code}`;
}

/** Give the address of the guests' page. Friends cannot use a loopback address, so the server names a better one. */
export function frontPage() {
  return (
    (LOOPBACK.test(location.hostname) && document.body.dataset.invite) || new URL(".", location.href).href
  );
}

/**
 * Make a box that shows a link, and the button that shares or copies it.
 * @param {string} url @param {string} label @param {boolean} canShare Whether to offer the device's own sharing.
 */
export function linkBox(url, label, canShare) {
  const link = element("input", { type: "text", readonly: "", dir: "ltr", "aria-label": label, value: url });
  link.onfocus = () => link.select();
  const copy = () => {
    link.select(); // A plain http:// page has no clipboard API.
    const copied = canShare ? "invite.link-copied" : "invite.copied";
    toast(tr(document.execCommand("copy") ? copied : "invite.copy-by-hand"));
  };
  const share = () => navigator.share({ title: tr("invite.share-title"), url }).catch(() => "cancelled");
  const send =
    canShare && "share" in navigator
      ? button(tr("invite.share"), share, "primary")
      : button(tr("invite.copy-link"), copy, "primary");
  return { link, send };
}

/**
 * Make the QR code of a room's link.
 * @param {string} code
 */
export function qrCode(code) {
  const query = farPage && `?far=${encodeURIComponent(farPage)}`; // Each address needs a URL of its own.
  return element("img", { class: "qr", src: `qr/${code}.svg${query}`, alt: tr("invite.qr-code") });
}

/**
 * Make the panel that shares a room: its QR code, its link, and a button.
 * @param {string} title @param {string} code
 */
export function invitePanel(title, code) {
  const { link, send } = linkBox(inviteFor(code), tr("invite.link"), true);
  const words = box(
    "stack",
    paragraph("muted", tr("lobby.room-code")),
    paragraph("code", verbatim(code)),
    send,
  );
  return panel(title, box("invite", qrCode(code), words), link);
}
