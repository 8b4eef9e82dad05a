/** The screens on which a guest waits: for a connection, or for an opponent. */

/** @import { RoomState, Vacancy } from "../generated.js" */
/** @import { Context } from "../main.js" */
import { RoomAction } from "../generated.js";
import { tr, worded } from "../ui/catalogue.js";
import { box, button, element, heading, listPanel, paragraph, picture, setText } from "../ui/elements.js";
import { invitePanel } from "../ui/invite.js";
import { lessonPanel } from "../ui/modes.js";
import { describeStakes } from "../ui/wording.js";
import { chooseBot, vacancyEntry } from "./lobby.js";

/** Make three fruit that bounce while the guest waits. */
export function bouncingFruit() {
  return box("bouncing", ...["orange", "apple", "melon"].map((name) => picture(`fruit/${name}`)));
}

/**
 * Make the bar that says that the connection is down.
 * @param {() => void} giveUp
 */
export function reconnectingBar(giveUp) {
  const words = element("p", { role: "status" }, tr("connecting.title"));
  const attributes = { class: "reconnecting", "aria-label": tr("connecting.title"), hidden: "" };
  return element("aside", attributes, words, button(tr("button.cancel"), giveUp));
}

/** The screen that is shown until the server has put the guest in a room, a party or the lobby. */
export class ConnectingScreen {
  /** @param {Context} context */
  constructor(context) {
    /** Stops connecting. */
    this.back = () => context.go({ type: "Browse" });
    const cancel = button(tr("button.cancel"), this.back);
    /** The screen's element. */
    this.root = box("page connecting", bouncingFruit(), heading(tr("connecting.title")), cancel);
  }
}

/** The screen of a room with a free seat. */
export class WaitingScreen {
  /** The session and the preferences. */
  #context;
  /** The heading, which says what the guest is waiting for. */
  #title = heading();
  /** The line that gives the match's settings, and whether it is rated. */
  #about = paragraph("muted");
  /** The button that starts a match against a bot, which gives up its seat when a person comes. */
  #standIn = button(tr("waiting.stand-in"), () =>
    chooseBot((level) => this.#context.session.say({ type: "StandIn", level })),
  );
  /** The players who wait in other rooms. */
  #others = listPanel(tr("waiting.others"), (/** @type {Vacancy} */ room) =>
    vacancyEntry(this.#context, room),
  );

  /** How the game is played. */
  #lesson;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    this.#lesson = lessonPanel(context.session.pictures.received);
    const { code } = this.#room;
    /** Goes to the lobby. */
    this.back = () => context.go({ type: "Browse" });
    const leave = button(tr("button.leave"), this.back);
    const first = box("stack", invitePanel(tr("invite.friend"), code), box("buttons", leave, this.#standIn));
    const second = box("stack", this.#others.root, this.#lesson.root);
    const header = element("header", {}, bouncingFruit(), this.#title, this.#about);
    /** The screen's element. */
    this.root = box("page room", header, box("columns", first, second));
    this.update();
  }

  /** The room's latest state. */
  get #room() {
    return /** @type {RoomState} */ (this.#context.session.state.room);
  }

  /** Show what the guest is waiting for, and who else is waiting. */
  update() {
    const { code, notice, actions } = this.#room;
    setText(this.#title, worded(...notice));
    setText(this.#about, describeStakes(this.#room));
    this.#lesson.update(this.#room);
    this.#standIn.hidden = !actions.includes(RoomAction.STAND_IN);
    this.#others.show(this.#context.session.state.vacancies.filter((vacancy) => vacancy.code !== code));
  }
}
