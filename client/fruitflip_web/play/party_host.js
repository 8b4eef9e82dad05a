/** What only a party's host sees: who can find the party, who is watching, and whether results are saved. */

/** @import { PartyState, Player } from "../generated.js" */
/** @import { Session } from "../session/session.js" */
import { PartySwitch } from "../generated.js";
import { tr } from "../ui/catalogue.js";
import { button, element, panel, paragraph, region, setText, showDialog } from "../ui/elements.js";
import { entry } from "./lobby.js";

/**
 * Make the panel that says who can find a party, with the button that changes that. Listing it asks first.
 * @param {Session} session @param {boolean} isListed
 */
function listingPanel(session, isListed) {
  const change = () => session.say({ type: "SetPartySwitch", switch: PartySwitch.LISTED, isOn: !isListed });
  const confirm = () =>
    showDialog(tr("hosting-party.list-question"), paragraph("", tr("hosting-party.list-detail")), [
      { label: tr("hosting-party.list-yes"), action: change },
      { label: tr("button.keep-private"), isPrimary: true },
    ]);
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
function watcherEntry(session, { name }) {
  const confirm = () =>
    showDialog(tr("welcome.forget-question", { name }), paragraph("", tr("hosting-party.remove-detail")), [
      { label: tr("welcome.forget-yes"), action: () => session.say({ type: "RemoveMember", name }) },
      { label: tr("button.keep"), isPrimary: true },
    ]);
  return entry(name, "", button(tr("welcome.forget-yes"), confirm));
}

/** The host's parts of a party's screen. For anyone else they are empty. */
export class HostPanels {
  /** A warning that is shown while the server cannot save results. */
  warning = element("p", { class: "problem", role: "alert" });
  /** The list of the members who only watch. */
  watchers;
  /** The panel that says who can find the party. */
  listing;

  /**
   * Make the panels.
   * @param {Session} session
   */
  constructor(session) {
    this.watchers = region("optional", (/** @type {Player[]} */ watchers) => [
      watchers.length > 0 &&
        panel(tr("hosting-party.watchers"), ...watchers.map((watcher) => watcherEntry(session, watcher))),
    ]);
    this.listing = region("", (/** @type {boolean} */ isListed) => [listingPanel(session, isListed)]);
  }

  /**
   * Show a party's latest state.
   * @param {PartyState} party
   */
  show({ inControl, isUnsaved, watchers, switches }) {
    this.listing.root.hidden = !inControl;
    setText(this.warning, inControl && isUnsaved ? tr("saving.failing") : "");
    this.watchers.show(watchers);
    this.listing.show(switches.includes(PartySwitch.LISTED));
  }
}
