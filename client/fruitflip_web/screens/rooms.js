/** The screens on which a guest waits: for a connection, for an opponent, or for a party's next round. */

/** @import { LiveMatch, PartyState, RoomState, Vacancy } from "../generated.js" */
/** @import { Context } from "../main.js" */
import {
  announce,
  box,
  button,
  element,
  panel,
  paragraph,
  picture,
  region,
  setText,
  showDialog,
  table,
  toast,
} from "../ui/elements.js";
import { lesson } from "../ui/modes.js";
import { describe, describeStakes, labelOf, withRating } from "../ui/wording.js";
import { chooseBot, liveEntry, vacancyEntry } from "./lobby.js";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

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
function invitePanel(title, code) {
  const url = inviteFor(code);
  const link = element("input", { type: "text", readonly: "", "aria-label": "Invite link", value: url });
  link.onfocus = () => link.select();
  const copy = () => {
    link.select(); // A plain http:// page has no clipboard API.
    toast(
      document.execCommand("copy") ? "The link is copied. Send it to a friend." : "Copy the selected link.",
    );
  };
  const share = () => navigator.share({ title: "Play Fruitflip with me", url }).catch(() => "cancelled");
  const send =
    "share" in navigator ? button("Share link", share, "primary") : button("Copy link", copy, "primary");
  const qr = element("img", { class: "qr", src: `qr/${code}.svg`, alt: "The link, as a QR code" });
  const words = box("stack", paragraph("muted", "Room code"), paragraph("code", code), send);
  return panel(title, box("invite", qr, words), link);
}

/** Make three fruit that bounce while something is awaited. */
function bouncingFruit() {
  return box("bouncing", ...["orange", "apple", "melon"].map((name) => picture(`fruit/${name}`)));
}

/** The screen for when the server has yet to give us a place. */
export class ConnectingScreen {
  /** @param {Context} context */
  constructor(context) {
    const cancel = button("Cancel", () => context.go({ type: "Browse" }));
    /** All of it. */
    this.root = box(
      "page connecting",
      bouncingFruit(),
      element("h1", { tabindex: "-1" }, "Connecting…"),
      cancel,
    );
  }

  /** Nothing on it changes. */
  update() {}
}

/** The screen of a room with a free seat. */
export class WaitingScreen {
  /** The session and the preferences. */
  #context;
  /** Who is waited for. */
  #title = element("h1", { tabindex: "-1" });
  /** The button for a bot that will give up its seat. */
  #standIn = button("Play a bot for now", () =>
    chooseBot((level) => this.#context.session.say({ type: "StandIn", level })),
  );
  /** The players who wait in other rooms. */
  #others = region("optional", (/** @type {Vacancy[]} */ rooms) => [
    rooms.length > 0 &&
      panel("Also waiting", ...rooms.map((vacancy) => vacancyEntry(this.#context, vacancy))),
  ]);

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    const { code, settings } = this.#room;
    const leave = button("Leave", () => context.go({ type: "Browse" }));
    const first = box("stack", invitePanel("Invite a friend", code), box("buttons", leave, this.#standIn));
    const second = box("stack", this.#others.root, panel("How to play", lesson(settings)));
    const heading = element(
      "header",
      {},
      bouncingFruit(),
      this.#title,
      paragraph("muted", describeStakes(this.#room)),
    );
    /** All of it. */
    this.root = box("page room", heading, box("columns", first, second));
    this.update();
  }

  /** The room's latest state. */
  get #room() {
    return /** @type {RoomState} */ (this.#context.session.state.room);
  }

  /** Show who is waited for, and who else waits. */
  update() {
    const { code, seat, occupants } = this.#room;
    const other = occupants.find((occupant, index) => occupant && index !== seat);
    setText(
      this.#title,
      `Waiting for ${seat === null ? "a match to watch" : other ? labelOf(other.player) : "a player"}`,
    );
    this.#standIn.hidden = seat === null || !occupants.includes(null);
    this.#others.show(this.#context.session.state.vacancies.filter((vacancy) => vacancy.code !== code));
  }
}

/**
 * Say how far a party has got.
 * @param {PartyState} party
 */
function partyStatus({ tables, round, rounds, rows }) {
  if (tables.length > 0) return `Round ${round} of ${rounds} is being played`;
  if (round < rounds) return `Next: round ${round + 1} of ${rounds}`;
  const winners = rows.filter((row) => row.rank === 1).map((row) => labelOf(row.player));
  return winners.length === 1 ? `${winners[0]} wins the party!` : `${winners.join(" and ")} share the party`;
}

/**
 * Make a party's standings.
 * @param {PartyState} party
 */
function standings({ rows, me }) {
  const cells = rows.map(({ rank, player, present, wins, draws, losses, points, rating }) => [
    String(rank),
    element(
      "bdi",
      { class: player.name === me.name ? "own" : "" },
      withRating(player, rating),
      !present && " (away)",
    ),
    `${wins}–${draws}–${losses}`,
    String(points),
  ]);
  return [table(["#", "Name", "W–D–L", "Points"], cells)];
}

/** The screen of a party between its matches. */
export class PartyScreen {
  /** The session and the preferences. */
  #context;
  /** How far the party has got. */
  #title = element("h1", { tabindex: "-1" });
  /** Everyone's points. */
  #standings = region("standings", standings);
  /** What can be done now. */
  #actions = region("stack", (/** @type {PartyState} */ party) => this.#makeActions(party));
  /** The matches of this round. */
  #tables = region("optional", (/** @type {LiveMatch[]} */ tables) => [
    tables.length > 0 && panel("Playing now", ...tables.map((live) => liveEntry(this.#context, live))),
  ]);

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    const party = this.#party;
    this.#title.textContent = partyStatus(party);
    const about = paragraph(
      "muted",
      element("bdi", {}, labelOf(party.host)),
      `'s party · ${describe(party.settings)}`,
    );
    const first = box(
      "stack",
      this.#actions.root,
      this.#tables.root,
      panel("Standings", this.#standings.root),
    );
    const second = box(
      "stack",
      invitePanel("Invite friends", party.code),
      panel("How to play", lesson(party.settings)),
    );
    /** All of it. */
    this.root = box("page room", element("header", {}, this.#title, about), box("columns", first, second));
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
    this.#standings.show(this.#party);
    this.#actions.show({ ...this.#party, rows: [] });
    this.#tables.show(this.#party.tables);
  }

  /**
   * Make the buttons. Only the host starts a round.
   * @param {PartyState} party
   */
  #makeActions({ round, rounds, tables, host, me, watching }) {
    const { session } = this.#context;
    const isDue = round < rounds && tables.length === 0;
    const start = () => session.say({ type: "StartRound", round: round + 1 });
    const sitOut = () => session.say({ type: "SitOut", watching: !watching });
    return [
      isDue && me.name === host.name && button(`Start round ${round + 1}`, start, "primary large"),
      isDue &&
        me.name !== host.name &&
        paragraph("blurb", element("bdi", {}, labelOf(host)), " will start the round."),
      box(
        "buttons",
        button("Leave", () => this.#leave()),
        round < rounds && button(watching ? "Play" : "Watch", sitOut),
      ),
    ];
  }

  /** Leave, asking first if there are rounds to come. */
  #leave() {
    const { round, rounds } = this.#party;
    const action = () => this.#context.go({ type: "Browse" });
    if (round === 0 || round === rounds) return action();
    const choices = [
      { label: "Leave", action },
      { label: "Stay", isPrimary: true },
    ];
    showDialog("Leave the party?", paragraph("", "Your points are kept, if you come back."), choices);
  }
}
