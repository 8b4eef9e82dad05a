/** The screen of a party between its matches. */

/** @import { LiveMatch, PartyState, Player } from "../generated.js" */
/** @import { Context } from "../main.js" */
/** @import { Final } from "../ui/tab_memory.js" */
import { PartyAction, PartySwitch } from "../generated.js";
import { tr, worded } from "../ui/catalogue.js";
import {
  announce,
  askFirst,
  box,
  button,
  element,
  heading,
  listPanel,
  panel,
  paragraph,
  region,
  setText,
  table,
} from "../ui/elements.js";
import { invitePanel } from "../ui/invite.js";
import { lesson } from "../ui/modes.js";
import { earlierFinals } from "../ui/tab_memory.js";
import { describe, labelOf } from "../ui/wording.js";
import { chooseBot, liveEntry } from "./lobby.js";
import { listingPanel, watcherEntry } from "./party_host.js";

/** How long the buttons are off after a party is started again, so that a double tap does nothing more. */
const RESTART_GUARD_MS = 1500;

/**
 * Make a party's standings.
 * @param {Pick<PartyState, "rows" | "me">} party
 */
function standings({ rows, me }) {
  const cells = rows.map(({ rank, player, present, wins, draws, losses, points }) => [
    String(rank),
    element("bdi", {}, present ? labelOf(player) : tr("standings.away", { name: labelOf(player) })),
    `${wins}–${draws}–${losses}`,
    String(points),
  ]);
  const headings = [
    tr("standings.rank"),
    tr("column.name"),
    tr("standings.record-heading"),
    tr("scoreboard.points"),
  ];
  const made = table(headings, cells);
  made.tBodies[0].rows[rows.findIndex(({ player }) => player.name === me.name)]?.classList.add("own");
  return [made];
}

/**
 * Make a panel with the final standings of each earlier game of a party.
 * @param {{finals: Final[], me: PartyState["me"]}} past
 */
function finalStandings({ finals, me }) {
  return finals.map(({ restarts, rows }) =>
    panel(
      tr("standings.earlier-game", { number: restarts + 1 }),
      box("standings", ...standings({ rows, me })),
    ),
  );
}

/** The screen of a party between its matches. */
export class PartyScreen {
  /** The session and the preferences. */
  #context;
  /** How far the party has got. */
  #title = heading();
  /** Whose party it is, and what is played. */
  #about = paragraph("muted");
  /** Our player's name and rank. */
  #own = paragraph("blurb");
  /** Everyone's points. */
  #standings = region("standings", standings);
  /** The buttons for what our player can do now. */
  #actions = region("stack", (/** @type {PartyState} */ party) => this.#makeActions(party));
  /** Holds the buttons, so that they can all be turned off at once. */
  #controls = element("fieldset", {}, this.#actions.root);
  /** The final standings from before the party was started again. */
  #finals = region("stack optional", finalStandings);
  /** How often the party had been started again when it was last shown. */
  #restarts;
  /** For the host, a warning while the server cannot save results. */
  #warning = element("p", { class: "problem", role: "alert" });
  /** For the host, the members who only watch. */
  #watchers = listPanel(tr("hosting-party.watchers"), (/** @type {Player} */ watcher) =>
    watcherEntry(this.#context.session, watcher),
  );
  /** For the host, the panel that says who can find the party. */
  #listing = region("", (/** @type {boolean} */ isListed) => [listingPanel(this.#context.session, isListed)]);
  /** The matches of this round. */
  #matchRooms = listPanel(tr("party.live-matches"), (/** @type {LiveMatch} */ live) =>
    liveEntry(this.#context, live),
  );

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    const party = this.#party;
    this.#title.textContent = worded(party.headline);
    this.#restarts = party.restarts;
    const first = box(
      "stack",
      this.#warning,
      this.#controls,
      this.#matchRooms.root,
      panel(tr("button.standings"), this.#standings.root),
      this.#finals.root,
      this.#watchers.root,
    );
    const second = box(
      "stack",
      invitePanel(tr("party.invite"), party.code),
      this.#listing.root,
      panel(tr("button.how-to-play"), lesson(party.settings)),
    );
    /** The screen's outermost element. */
    this.root = box(
      "page room",
      element("header", {}, this.#title, this.#about, this.#own),
      box("columns", first, second),
    );
  }

  /** The party's latest state. */
  get #party() {
    return /** @type {PartyState} */ (this.#context.session.state.party);
  }

  /** Show the standings, and what can be done. */
  update() {
    const headline = worded(this.#party.headline);
    if (headline !== this.#title.textContent) announce(headline);
    setText(this.#title, headline);
    const { host, settings, inControl, isUnsaved, watchers, switches } = this.#party;
    setText(this.#about, `${tr("lobby.party-of", { name: labelOf(host) })} · ${describe(settings)}`);
    setText(this.#own, worded(this.#party.ownStatus));
    this.#standings.show(this.#party);
    this.#finals.show({ finals: earlierFinals(this.#context.tab, this.#party), me: this.#party.me });
    if (this.#party.restarts !== this.#restarts) this.#guardRestart();
    this.#actions.show({ ...this.#party, rows: [] });
    this.#matchRooms.show(this.#party.matchRooms);
    setText(this.#warning, inControl && isUnsaved ? tr("saving.failing") : "");
    this.#watchers.show(watchers);
    this.#listing.root.hidden = !inControl;
    this.#listing.show(switches.includes(PartySwitch.LISTED));
  }

  /** Turn the buttons off for a moment, since "Start round 1" appears where "Again" was just pressed. */
  #guardRestart() {
    this.#restarts = this.#party.restarts;
    if (this.#controls.matches(":focus-within")) this.#title.focus();
    this.#controls.disabled = true;
    setTimeout(() => this.#controls.removeAttribute("disabled"), RESTART_GUARD_MS);
  }

  /**
   * Make a button for each action that the server offers.
   * @param {PartyState} party
   */
  #makeActions({ round, watching, actions, nextStep }) {
    const { session } = this.#context;
    const start = () => session.say({ type: "StartRound", round: round + 1 });
    const sitOut = () => session.say({ type: "SitOut", watching: !watching });
    const practise = () => chooseBot((level) => session.say({ type: "StandIn", level }));
    const again = () => session.say({ type: "RestartParty" });
    return [
      actions.includes(PartyAction.START_AGAIN) && button(tr("party.start-again"), again, "primary large"),
      actions.includes(PartyAction.START_ROUND) &&
        button(tr("party.start-round", { round: round + 1 }), start, "primary large"),
      nextStep && paragraph("blurb", worded(nextStep)),
      box(
        "buttons",
        button(tr("button.leave"), () => this.#leave()),
        button(tr(watching ? "party.play-too" : "party.sit-out"), sitOut),
        actions.includes(PartyAction.PRACTISE) && button(tr("party.practise"), practise),
      ),
    ];
  }

  /** Leave the party. Ask first if the server has given a warning. */
  #leave() {
    const { leaveWarning } = this.#party;
    const leave = () => this.#context.go({ type: "Browse" });
    if (leaveWarning) askFirst(tr("party.leave-question"), worded(leaveWarning), tr("button.leave"), leave);
    else leave();
  }
}
