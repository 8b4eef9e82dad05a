/** The screen of a party between its matches. */

/** @import { LiveMatch, PartyState } from "../generated.js" */
/** @import { Context } from "../main.js" */
/** @import { Final } from "../ui/tab_memory.js" */
import { PartySwitch } from "../generated.js";
import {
  announce,
  box,
  button,
  confirmLeaving,
  element,
  heading,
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
import { HostPanels } from "./party_host.js";

/** For so long after a party is started again its buttons are off, so that a second tap presses none. */
const RESTART_GUARD_MS = 1500;

/**
 * Say how far a party has got.
 * @param {PartyState} party
 */
function partyStatus({ matchRooms, round, rounds, rows, switches }) {
  if (switches.includes(PartySwitch.PAUSED)) return "The host has paused the party";
  if (matchRooms.length > 0) return `Round ${round} of ${rounds} is being played`;
  if (round < rounds) return `Next: round ${round + 1} of ${rounds}`;
  const winners = rows.filter((row) => row.rank === 1).map((row) => labelOf(row.player));
  const [first, second, third] = winners;
  if (third) return `${winners.length} players share the win`;
  if (second) return `${first} and ${second} share the win`;
  return first ? `${first} wins the party!` : "The party is over";
}

/**
 * Tell a guest their name, which the host may have changed, and their rank once they have one.
 * @param {PartyState} party
 */
function ownStatus({ rows, me }) {
  const row = rows.find(({ player }) => player.name === me.name);
  const hasPlayed = row && row.wins + row.draws + row.losses > 0;
  return [
    "You are ",
    element("bdi", {}, me.name),
    hasPlayed ? `, number ${row.rank} of ${rows.length}.` : ".",
  ];
}

/**
 * Make a party's standings.
 * @param {Pick<PartyState, "rows" | "me">} party
 */
function standings({ rows, me }) {
  const cells = rows.map(({ rank, player, present, wins, draws, losses, points }) => [
    String(rank),
    element("bdi", {}, labelOf(player), !present && " (away)"),
    `${wins}–${draws}–${losses}`,
    String(points),
  ]);
  const made = table(["#", "Name", "W–D–L", "Points"], cells);
  made.tBodies[0].rows[rows.findIndex(({ player }) => player.name === me.name)]?.classList.add("own");
  return [made];
}

/**
 * Make a panel for each time that a party was played through before.
 * @param {{finals: Final[], me: PartyState["me"]}} past
 */
function finalStandings({ finals, me }) {
  return finals.map(({ restarts, rows }) =>
    panel(`Final standings of game ${restarts + 1}`, box("standings", ...standings({ rows, me }))),
  );
}

/** The screen of a party between its matches. */
export class PartyScreen {
  /** The session and the preferences. */
  #context;
  /** How far the party has got. */
  #title = heading();
  /** Whose party it is, and what is played. */
  #about = region("muted", (/** @type {PartyState} */ { host, settings }) => [
    element("bdi", {}, labelOf(host)),
    `'s party · ${describe(settings)}`,
  ]);
  /** Who the guest is. */
  #own = region("blurb", ownStatus);
  /** Everyone's points. */
  #standings = region("standings", standings);
  /** What can be done now. */
  #actions = region("stack", (/** @type {PartyState} */ party) => this.#makeActions(party));
  /** Holds those buttons, and can turn them all off. */
  #controls = element("fieldset", {}, this.#actions.root);
  /** The final standings from before the party was started again. */
  #finals = region("stack optional", finalStandings);
  /** How often the party had been started again when it was last shown. */
  #restarts;
  /** What only the host sees. */
  #host;
  /** The matches of this round. */
  #matchRooms = region("optional", (/** @type {LiveMatch[]} */ matchRooms) => [
    matchRooms.length > 0 &&
      panel("Playing now", ...matchRooms.map((live) => liveEntry(this.#context, live))),
  ]);

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    const party = this.#party;
    this.#title.textContent = partyStatus(party);
    this.#restarts = party.restarts;
    this.#host = new HostPanels(context.session);
    const first = box(
      "stack",
      this.#host.warning,
      this.#controls,
      this.#matchRooms.root,
      panel("Standings", this.#standings.root),
      this.#finals.root,
      this.#host.watchers.root,
    );
    const second = box(
      "stack",
      invitePanel("Invite friends", party.code),
      this.#host.listing.root,
      panel("How to play", lesson(party.settings)),
    );
    /** All of it. */
    this.root = box(
      "page room",
      element("header", {}, this.#title, this.#about.root, this.#own.root),
      box("columns", first, second),
    );
  }

  /** The party's latest state. */
  get #party() {
    return /** @type {PartyState} */ (this.#context.session.state.party);
  }

  /** Show the standings, and what can be done. */
  update() {
    const status = partyStatus(this.#party);
    if (status !== this.#title.textContent) announce(status);
    setText(this.#title, status);
    this.#about.show(this.#party);
    this.#own.show(this.#party);
    this.#standings.show(this.#party);
    this.#finals.show({ finals: earlierFinals(this.#context.tab, this.#party), me: this.#party.me });
    if (this.#party.restarts !== this.#restarts) this.#guardRestart();
    this.#actions.show({ ...this.#party, rows: [] });
    this.#matchRooms.show(this.#party.matchRooms);
    this.#host.show(this.#party);
  }

  /** Turn the buttons off for a moment, since the one that starts a round takes the place of the one just pressed. */
  #guardRestart() {
    this.#restarts = this.#party.restarts;
    if (this.#controls.matches(":focus-within")) this.#title.focus();
    this.#controls.disabled = true;
    setTimeout(() => this.#controls.removeAttribute("disabled"), RESTART_GUARD_MS);
  }

  /**
   * Make the buttons. Only the host starts a round.
   * @param {PartyState} party
   */
  #makeActions({ round, rounds, matchRooms, host, me, watching, inControl, switches }) {
    const { session } = this.#context;
    const isDue = round < rounds && matchRooms.length === 0;
    const start = () => session.say({ type: "StartRound", round: round + 1 });
    const sitOut = () => session.say({ type: "SitOut", watching: !watching });
    const practise = () => chooseBot((level) => session.say({ type: "StandIn", level }));
    const again = () => session.say({ type: "RestartParty" });
    const isOver = round === rounds && matchRooms.length === 0;
    return [
      isOver && inControl && button("Again with these players", again, "primary large"),
      isDue && me.name === host.name && button(`Start round ${round + 1}`, start, "primary large"),
      isDue &&
        me.name !== host.name &&
        paragraph("blurb", element("bdi", {}, labelOf(host)), " will start the round."),
      box(
        "buttons",
        button("Leave", () => this.#leave()),
        button(watching ? "Play" : "Watch", sitOut),
        !switches.includes(PartySwitch.PAUSED) && button("Practise", practise),
      ),
    ];
  }

  /** Leave, asking first if there are rounds to come. */
  #leave() {
    const { round, rounds, inControl } = this.#party;
    const action = () => this.#context.go({ type: "Browse" });
    if (!inControl && (round === 0 || round === rounds)) return action();
    const kept = inControl ? "You are its host again" : "Your points are kept";
    confirmLeaving("Leave the party?", `${kept}, if you come back.`, action);
  }
}
