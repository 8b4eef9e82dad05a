/** The screens on which a guest waits: for a connection, or for an opponent. */

/** @import { RoomState, Vacancy } from "../generated.js" */
/** @import { Context } from "../main.js" */
import { box, button, element, heading, panel, paragraph, picture, region, setText } from "../ui/elements.js";
import { invitePanel } from "../ui/invite.js";
import { lesson } from "../ui/modes.js";
import { describeStakes, labelOf } from "../ui/wording.js";
import { chooseBot, vacancyEntry } from "./lobby.js";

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
    this.root = box("page connecting", bouncingFruit(), heading("Connecting…"), cancel);
  }

  /** Nothing on it changes. */
  update() {}
}

/** The screen of a room with a free seat. */
export class WaitingScreen {
  /** The session and the preferences. */
  #context;
  /** Who is waited for. */
  #title = heading();
  /** What will be played, and whether it is rated. */
  #about = paragraph("muted");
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
    const header = element("header", {}, bouncingFruit(), this.#title, this.#about);
    /** All of it. */
    this.root = box("page room", header, box("columns", first, second));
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
    const who = other ? labelOf(other.player) : "a player";
    setText(this.#title, `Waiting for ${seat === null ? "a match to watch" : who}`);
    setText(this.#about, describeStakes(this.#room));
    this.#standIn.hidden = seat === null || !occupants.includes(null);
    this.#others.show(this.#context.session.state.vacancies.filter((vacancy) => vacancy.code !== code));
  }
}
