/** What only a party's host sees: who can find the party, and who is watching. */

/** @import { Player } from "../generated.js" */
/** @import { Session } from "../session/session.js" */
import { PartySwitch } from "../generated.js";
import { tr } from "../ui/catalogue.js";
import { askFirst, button, panel, paragraph } from "../ui/elements.js";
import { entry } from "./lobby.js";

/**
 * Make the panel that says who can find a party, with the button that changes that. Listing it asks first.
 * @param {Session} session @param {boolean} isListed
 */
export function listingPanel(session, isListed) {
  const change = () => session.say({ type: "SetPartySwitch", switch: PartySwitch.LISTED, isOn: !isListed });
  const [question, detail] = [tr("hosting-party.list-question"), tr("hosting-party.list-detail")];
  const confirm = () =>
    askFirst(question, detail, tr("hosting-party.list-yes"), change, tr("button.keep-private"));
  return panel(
    tr(isListed ? "hosting-party.listed" : "hosting-party.private"),
    paragraph("muted", tr(isListed ? "hosting-party.listed-detail" : "hosting-party.private-detail")),
    isListed ? button(tr("hosting-party.unlist"), change) : button(tr("hosting-party.list"), confirm),
  );
}

/**
 * Make a watcher's row, whose button asks whether to remove them.
 * @param {Session} session @param {Player} watcher
 */
export function watcherEntry(session, { name }) {
  const remove = () => session.say({ type: "RemoveMember", name });
  const [question, yes] = [tr("welcome.forget-question", { name }), tr("welcome.forget-yes")];
  const confirm = () => askFirst(question, tr("hosting-party.remove-detail"), yes, remove, tr("button.keep"));
  return entry(name, "", button(yes, confirm));
}
