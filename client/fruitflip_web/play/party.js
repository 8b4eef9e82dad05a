/** The screen of a party's member between matches: what is happening, the standings, and at the end the podium. */

/** @import { LiveMatch, PartyRow, PartyState } from "../generated.js" */
/** @import { Context } from "../main.js" */
import { PartyAction } from "../generated.js";
import { pairList } from "../ui/cards.js";
import { dotted, tr, worded } from "../ui/catalogue.js";
import { askFirst } from "../ui/dialogs.js";
import { Effects } from "../ui/effects.js";
import {
  announce,
  box,
  button,
  buttonRegion,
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
import { lessonPanel } from "../ui/modes.js";
import { nameInRow, podium } from "../ui/standings.js";
import { ignoreStrayTouches } from "../ui/stray_touches.js";
import { describe } from "../ui/wording.js";
import { CheckView } from "./check.js";
import { chooseBot, liveEntry } from "./lobby.js";

/**
 * Make the panel with a party's standings, once it has any.
 * @param {Pick<PartyState, "rows" | "me">} party
 */
function standings({ rows, me }) {
  const cells = rows.map((row) => [
    String(row.rank),
    nameInRow(row),
    `${row.wins}–${row.draws}–${row.losses}`,
    String(row.points),
  ]);
  const headings = [
    tr("standings.rank"),
    tr("column.name"),
    tr("standings.record-heading"),
    tr("scoreboard.points"),
  ];
  const made = table(headings, cells);
  made.tBodies[0].rows[rows.findIndex(({ player }) => player.name === me.name)]?.classList.add("own");
  return [rows.length > 0 && panel(tr("button.standings"), box("standings", made))];
}

/** The screen of a party between its matches. */
export class PartyScreen {
  /** The session and the preferences. */
  #context;
  /** The one sentence that says what is happening. */
  #title = heading();
  /** How far the party has got, and what is played. */
  #about = paragraph("muted");
  /** Our player's name and rank. */
  #own = paragraph("own-place");
  /** What has happened to our player, or to the party. */
  #notices = element("p", { class: "happened optional", role: "status" });
  /** The podium, once the party is over. */
  #podium = region("optional", (/** @type {PartyRow[]} */ best) => [
    best.length > 0 && box("panel", podium(best)),
  ]);
  /** Confetti for the podium. */
  #effects = new Effects();
  /** Whether the podium has been celebrated. */
  #hasCelebrated = false;
  /** Everyone's points. */
  #standings = region("optional", standings);
  /** The buttons for what our player can do now. */
  #actions = buttonRegion("buttons", (/** @type {Pick<PartyState, "actions" | "watching">} */ party) =>
    this.#makeActions(party),
  );
  /** The matches of this round. */
  #matchRooms = listPanel(tr("party.live-matches"), (/** @type {LiveMatch} */ live) =>
    liveEntry(this.#context, live),
  );
  /** How the game is played. */
  #lesson;
  /** The invite, which is offered only while a newcomer could play. */
  #invite;
  /** The next round's pairs, while everyone studies them. */
  #study;
  /** Asks the questions after a match. */
  #check;
  /** Everything but the check. */
  #rest;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    this.#lesson = lessonPanel(context.session.pictures.received);
    this.#invite = invitePanel(tr("party.invite"), this.#party.code);
    setText(this.#title, this.#sentence);
    this.#study = pairList(context.session.pictures.received);
    this.#check = new CheckView(context, () => this.update());
    const first = box(
      "stack",
      this.#podium.root,
      this.#actions.root,
      this.#standings.root,
      this.#matchRooms.root,
    );
    const header = element("header", {}, this.#about, this.#title, this.#own, this.#notices);
    const second = box("stack", this.#lesson.root, this.#invite);
    this.#rest = box("stack", header, this.#study.root, box("columns", first, second));
    /** The screen's outermost element. */
    this.root = box("page room party", this.#check.root, this.#rest, this.#effects.root);
  }

  /** The party's latest state. */
  get #party() {
    return /** @type {PartyState} */ (this.#context.session.state.party);
  }

  /** What is happening for our player. */
  get #sentence() {
    return worded(this.#party.nextStep ?? this.#party.headline);
  }

  /** Show our check while it has a question, and otherwise the party. */
  update() {
    const [party, wasAsking] = [this.#party, this.#rest.hidden];
    if (party === null) return;
    this.#rest.hidden = this.#check.update(party.check);
    if (this.#rest.hidden) return;
    this.#showParty(party);
    if (!wasAsking) return;
    this.#title.focus();
    ignoreStrayTouches(this.root);
  }

  /**
   * Pass a key on to the check.
   * @param {KeyboardEvent} event
   */
  key(event) {
    this.#check.key(event);
  }

  /**
   * Show the standings or the pairs to study, and what can be done.
   * @param {PartyState} party
   */
  #showParty(party) {
    const { actions, watching, rows, me, isOver, lesson, check } = party;
    this.#study.show(lesson?.study ?? []);
    this.root.classList.toggle("studying", Boolean(lesson?.study.length));
    if (setText(this.#title, this.#sentence)) announce(this.#sentence);
    setText(
      this.#about,
      dotted([party.nextStep && !lesson?.study.length && worded(party.headline), describe(party.settings)]),
    );
    setText(this.#own, worded(party.ownStatus));
    setText(this.#notices, worded(check?.heading, ...party.notices));
    this.#podium.show(isOver ? rows.map((row) => ({ ...row, present: true })) : []);
    this.#standings.show({ rows, me });
    this.#actions.show({ actions, watching });
    this.#matchRooms.show(party.matchRooms);
    this.#lesson.update(party);
    this.#lesson.root.hidden = isOver;
    this.#invite.hidden = !actions.includes(PartyAction.INVITE);
    this.#celebrate(isOver && rows.length > 0);
  }

  /**
   * Drop confetti, once each time that the podium appears.
   * @param {boolean} hasPodium
   */
  #celebrate(hasPodium) {
    if (hasPodium && !this.#hasCelebrated) this.#effects.confetti();
    this.#hasCelebrated = hasPodium;
  }

  /**
   * Make a button for each action that the server offers.
   * @param {Pick<PartyState, "actions" | "watching">} party
   */
  #makeActions({ actions, watching }) {
    const { session } = this.#context;
    const sitOut = () => session.say({ type: "SitOut", watching: !watching });
    const practise = () => chooseBot((level) => session.say({ type: "StandIn", level }));
    return [
      actions.includes(PartyAction.PRACTISE) && button(tr("party.practise"), practise),
      actions.includes(PartyAction.SIT_OUT) &&
        button(tr(watching ? "party.play-too" : "party.sit-out"), sitOut, watching ? "primary" : ""),
      button(tr("button.leave"), () => this.#leave()),
    ];
  }

  /** Leave the party. Back is easily pressed by mistake, so ask first unless there is nothing more to do. */
  back() {
    this.#leave(!this.#party.isOver || !this.#check.root.hidden);
  }

  /** Leave the party, perhaps after a question. The server's warning is a reason to ask. */
  #leave(asksFirst = this.#party.leaveWarning !== null) {
    const { leaveWarning } = this.#party;
    const leave = () => this.#context.go({ type: "Browse" });
    if (asksFirst) askFirst(tr("party.leave-question"), worded(leaveWarning), tr("button.leave"), leave);
    else leave();
  }
}
