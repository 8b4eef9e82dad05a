/** The screen of a room before its match: who is there, what is to be played, and Ready. */

import { RoomAction } from "../generated.js";
import { tr, worded } from "../ui/catalogue.js";
/** @import { Occupant, RoomState, Vacancy } from "../generated.js" */
/** @import { Context } from "../main.js" */
import {
  announce,
  avatar,
  box,
  button,
  buttonRegion,
  element,
  heading,
  listPanel,
  namedSeat,
  paragraph,
  region,
  setText,
} from "../ui/elements.js";
import { invitePanel } from "../ui/invite.js";
import { lessonPanel } from "../ui/modes.js";
import { figureOf, labelOf } from "../ui/wording.js";
import { chooseBot, vacancyEntry } from "./lobby.js";
import { phrasesSaid } from "./people.js";
import { leaveRoom, mainButtonsOf, nextGameOf, otherChoices } from "./room_actions.js";

/**
 * Say how a seated player stands.
 * @param {Occupant} occupant
 */
function stateOf({ present, ready }) {
  if (!present) return "away";
  return ready ? "ready" : "not-ready";
}

/**
 * Make the two seats. Each shows its player, and whether they are ready.
 * @param {RoomState["occupants"]} occupants
 */
function seats(occupants) {
  const players = occupants.map((occupant) => occupant?.player ?? { name: "", isBot: false });
  return occupants.map((occupant, seat) => {
    if (occupant === null) return box("chair free", element("b", {}, "?"), tr("room.free-seat"));
    const [state, name] = [stateOf(occupant), labelOf(occupant.player)];
    const badge = !occupants.includes(null) && element("small", {}, tr(`room.${state}`));
    return box(
      `chair seat-${seat} ${badge ? state : ""}`,
      avatar(players, seat),
      namedSeat(seat, name),
      occupant.rating && element("span", { class: "note" }, figureOf(occupant.rating)),
      badge,
    );
  });
}

/** The screen of a room in which the player has no match to look at. */
export class RoomScreen {
  /** The session and the preferences. */
  #context;
  /** The heading, which says what the guest is waiting for. */
  #title = heading();
  /** The rest of the room's notice, such as what a proposal would change. */
  #details = paragraph("optional");
  /** The players. */
  #seats = region("chairs", seats);
  /** What is to be played. */
  #game = paragraph("next-game");
  /** The deck, any handicap, and whether the match is rated. */
  #terms = paragraph("muted");
  /** The tally, the players' record against each other, and what was lately said. */
  #standing = element("p", { class: "said optional", role: "status" });
  /** The buttons. */
  #buttons = buttonRegion("stack", () => this.#makeButtons());
  /** The invite, while a seat is free. */
  #invite;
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
    this.#invite = invitePanel(tr("invite.friend"), this.#room.code);
    const table = box(
      "panel meeting",
      this.#seats.root,
      box("", this.#game, this.#terms),
      this.#standing,
      this.#buttons.root,
    );
    const columns = box(
      "columns",
      box("stack", this.#invite, table),
      box("stack", this.#others.root, this.#lesson.root),
    );
    /** The screen's element. */
    this.root = box("page room", element("header", {}, this.#title, this.#details), columns);
    this.#show();
  }

  /** The room's latest state. */
  get #room() {
    return /** @type {RoomState} */ (this.#context.session.state.room);
  }

  /** Show the room. A change is sounded and announced, since the player may be looking elsewhere. */
  update() {
    if (!this.#show()) return;
    announce(worded(...this.#room.notice));
    this.#context.sounds.play("pair");
  }

  /** Show the room, and tell whether its notice is new. */
  #show() {
    const [room, { state }] = [this.#room, this.#context.session];
    const hasFreeSeat = room.occupants.includes(null);
    this.#invite.hidden = !hasFreeSeat;
    this.#seats.show(room.occupants);
    setText(this.#game, nextGameOf(room));
    setText(
      this.#terms,
      [worded(...room.terms), room.isRated && !room.proposal && tr("rating.rated")].filter(Boolean).join(" "),
    );
    setText(
      this.#standing,
      [worded(...room.standing, room.record), phrasesSaid(this.#context)].join(" ").trim(),
    );
    this.#buttons.show([room.actions, room.mainAction, room.stage]);
    this.#lesson.update({ settings: room.proposal?.settings ?? room.settings, sample: room.sample });
    this.#others.show(hasFreeSeat ? state.vacancies.filter(({ code }) => code !== room.code) : []);
    const [headline, ...details] = room.notice;
    setText(this.#details, worded(...details));
    return setText(this.#title, worded(headline));
  }

  /** Make the main button, over the lesser ones. */
  #makeButtons() {
    const [context, room] = [this.#context, this.#room];
    const standIn = () => chooseBot((level) => context.session.say({ type: "StandIn", level }));
    const lesser = [
      ...otherChoices(context, room).map(({ label, action }) => button(label, () => action?.())),
      room.actions.includes(RoomAction.STAND_IN) && button(tr("waiting.stand-in"), standIn),
      button(tr("button.leave"), () => leaveRoom(context)),
    ];
    return [...mainButtonsOf(context, room), box("buttons lesser", ...lesser)];
  }

  /** Go to the lobby. Back is easily pressed by mistake, so ask first if a friend is there. */
  back() {
    leaveRoom(this.#context, this.#room.seat !== null && !this.#room.occupants.includes(null));
  }
}
