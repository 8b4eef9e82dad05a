/** The bar that says who is playing, and the ways to change their name or to take their place to another browser. */

import { KEY_BYTES, MAX_NAME_LETTERS } from "../generated.js";
import { tr } from "../ui/catalogue.js";
import { showDialog } from "../ui/dialogs.js";
import { avatar, box, button, element, paragraph, toast } from "../ui/elements.js";
/** @import { Context } from "../main.js" */
/** @import { Device } from "../ui/preferences.js" */
import { labelled, showForm, textBox } from "../ui/forms.js";
import { fromHex, toHex } from "../ui/hex.js";
import { setAddress } from "../ui/history.js";
import { frontPage, linkBox, readCode } from "../ui/invite.js";
import { showLanguages } from "../ui/language_chooser.js";
import { cleanName } from "../ui/names.js";
import { addPlayer } from "../ui/preferences.js";
import { withName } from "./people.js";

const SECRET_IN_LINK = new RegExp(`^[0-9a-f]{${2 * KEY_BYTES}}$`);

/**
 * Make the bar that says who is playing on this device.
 * @param {Context} context
 */
export function playerBar(context) {
  if (context.player === null) return "";
  const { name } = context.preferences.read();
  const [own, change] = [
    button("", () => showChoices(context), "person"),
    button("", context.player.change, "not-me"),
  ];
  const [before, shown, after] = withName("player.playing-as", name);
  const unseen = { class: "unseen" }; // Only a screen reader says more than the name.
  own.append(
    avatar([{ name, isBot: false }]),
    element("span", unseen, before),
    shown,
    element("span", unseen, after),
  );
  change.append(...withName("player.change", name));
  return box("playing", own, change);
}

/**
 * Offer what a player can do about their own name.
 * @param {Context} context
 */
function showChoices(context) {
  showDialog(tr("player.title"), null, [
    { label: tr("player.rename"), action: () => askForName(context) },
    { label: tr("player.move"), action: () => showPersonalLink(context) },
    { label: tr("language.title"), action: showLanguages, icon: "globe" },
    { label: tr("button.close") },
  ]);
}

/**
 * Ask for a player's new name.
 * @param {Context} context
 */
function askForName({ preferences, player }) {
  const typed = textBox(preferences.read().name, MAX_NAME_LETTERS);
  const rename = () => {
    const name = cleanName(typed.value);
    if (!name) toast(tr("error.blank-name"));
    else if (preferences.rename(name)) player?.reconnect();
    else toast(tr("player.name-is-taken", { name }));
  };
  showForm(
    tr("player.rename"),
    [labelled(tr("player.new-name"), typed), paragraph("muted", tr("player.rename-keeps"))],
    [{ label: tr("button.cancel") }, { label: tr("button.done"), action: rename, isPrimary: true }],
  );
}

/**
 * Show the link that makes any browser this player, in this place. It needs no storage, since it holds their secret.
 * @param {Context} context
 */
function showPersonalLink({ session, preferences }) {
  const { name, secret } = preferences.read();
  const values = new URLSearchParams({ code: session.state.code ?? "", name, player: toHex(secret) });
  const { link, send } = linkBox(`${frontPage()}#${values}`, tr("player.link"), false);
  showDialog(tr("player.move"), box("stack", paragraph("", tr("player.move-detail")), link, send), [
    { label: tr("button.close") },
  ]);
}

/**
 * If the page's address is a personal link, add its player to this device, and leave only its code in the address.
 * Tell whether it was one.
 * @param {Device} device
 */
export function takePersonalLink(device) {
  const values = new URLSearchParams(location.hash.slice(1));
  const [secret, name] = [values.get("player") ?? "", cleanName(values.get("name") ?? "")];
  if (!values.has("player")) return false;
  if (name && SECRET_IN_LINK.test(secret)) addPlayer(device, name, [...fromHex(secret)]);
  const code = readCode(values.get("code") ?? "");
  setAddress(code ? `#${code}` : location.pathname);
  return true;
}
