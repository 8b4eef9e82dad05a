/** What only a party's host sees: who can find the party, who is watching, and whether results are saved. */

/** @import { PartyState, Player } from "../generated.js" */
/** @import { Session } from "../session/session.js" */
import { PartySwitch, STORE_IS_FAILING } from "../generated.js";
import { button, element, panel, paragraph, region, setText, showDialog } from "../ui/elements.js";
import { entry } from "./lobby.js";

const PRIVATE = "Only people with the link or the code can find it.";
const LISTED = "Everyone on this server sees its code. They can join, watch, and read the names.";
const LISTING = "Everyone on this server will see its code. They can then join, watch, and read the names.";

/**
 * Make the panel that says who can find a party, with the button that changes that. Listing it asks first.
 * @param {Session} session @param {boolean} isListed
 */
function listingPanel(session, isListed) {
  const change = () => session.say({ type: "SetPartySwitch", switch: PartySwitch.LISTED, isOn: !isListed });
  const confirm = () =>
    showDialog("List the party in the lobby?", paragraph("", LISTING), [
      { label: "List it", action: change },
      { label: "Keep it private", isPrimary: true },
    ]);
  return panel(
    isListed ? "This party is listed" : "This party is private",
    paragraph("muted", isListed ? LISTED : PRIVATE),
    isListed ? button("Unlist", change) : button("List party", confirm),
  );
}

/**
 * Make a watcher's row, whose button asks whether to remove them.
 * @param {Session} session @param {Player} watcher
 */
function watcherEntry(session, { name }) {
  const confirm = () =>
    showDialog(`Remove ${name}?`, paragraph("", "They will be sent out of the party."), [
      { label: "Remove", action: () => session.say({ type: "RemoveMember", name }) },
      { label: "Keep", isPrimary: true },
    ]);
  return entry(name, "", button("Remove", confirm));
}

/** The host's parts of a party's screen. For anyone else they are empty. */
export class HostPanels {
  /** Says so while the server cannot save results. */
  warning = element("p", { class: "problem", role: "alert" });
  /** Those who only watch. */
  watchers;
  /** Who can find the party. */
  listing;

  /** @param {Session} session */
  constructor(session) {
    this.watchers = region("optional", (/** @type {Player[]} */ watchers) => [
      watchers.length > 0 && panel("Watching", ...watchers.map((watcher) => watcherEntry(session, watcher))),
    ]);
    this.listing = region("", (/** @type {boolean} */ isListed) => [listingPanel(session, isListed)]);
  }

  /**
   * Show a party's latest state.
   * @param {PartyState} party
   */
  show({ inControl, isUnsaved, watchers, switches }) {
    this.listing.root.hidden = !inControl;
    setText(this.warning, inControl && isUnsaved ? STORE_IS_FAILING : "");
    this.watchers.show(watchers);
    this.listing.show(switches.includes(PartySwitch.LISTED));
  }
}
