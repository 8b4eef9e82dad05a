/** The controls: everything that a host can do to a party. They fit a phone, and the class need not see them. */

import { FileKind, MAX_NAME_LETTERS, MODES, PartyAction, PartySwitch } from "../generated.js";
import { dotted, tr, worded } from "../ui/catalogue.js";
import { askFirst } from "../ui/dialogs.js";
import {
  avatar,
  box,
  button,
  element,
  heading,
  panel,
  paragraph,
  region,
  setText,
  toast,
  verbatim,
} from "../ui/elements.js";
import { labelled, showForm, textBox } from "../ui/forms.js";
import { inviteFor } from "../ui/invite.js";
/** @import { ClientMessage, PartyRow, PartyState, Player } from "../generated.js" */
/** @import { HostContext } from "./main.js" */
import { showLanguages } from "../ui/language_chooser.js";
import { cleanName } from "../ui/names.js";
import { nameInRow } from "../ui/standings.js";
import { describe, labelOf } from "../ui/wording.js";
import { saveFile, showSecretLink } from "./kept.js";
import { mainButtons, roundsNote } from "./main_button.js";
import { progressOf } from "./projector.js";

/** @typedef {Pick<PartyState, "actions" | "switches" | "round" | "report" | "deckName" | "isOver">} Stand */

/** The controls' screen. */
export class ControlsScreen {
  /** The session and the library. */
  #context;
  /** How far the party has got. */
  #title = heading();
  /** What is played, or how long the round has left. */
  #about = paragraph("muted");
  /** The buttons that move the party on. */
  #main;
  /** Says if the deck needs more rounds. */
  #roundsNote;
  /** The buttons that act on the round, and the switches. */
  #buttons = region("control-grid", (/** @type {Stand} */ party) => this.#makeButtons(party));
  /** The players, and the members who only watch. */
  #people = region("stack", (/** @type {[PartyRow[], Player[]]} */ [rows, watchers]) =>
    this.#makePeople(rows, watchers),
  );
  /** The things that are needed less often. */
  #more = region("stack", (/** @type {Stand} */ party) => this.#makeMore(party));

  /** @param {HostContext} context */
  constructor(context) {
    this.#context = context;
    this.#main = mainButtons(context.session);
    this.#roundsNote = roundsNote(context.session);
    const url = inviteFor(context.session.state.party?.code ?? "");
    const invite = element("a", { href: url, target: "_blank", translate: "no", dir: "ltr" }, url);
    const first = box(
      "stack",
      ...this.#main.roots,
      this.#roundsNote.root,
      box("panel", this.#buttons.root),
      this.#people.root,
    );
    const second = panel(
      tr("host.party"),
      paragraph("muted", tr("host.players-link")),
      invite,
      this.#more.root,
    );
    const back = button(tr("host.projector"), () => context.showControls(false));
    const header = element("header", {}, box("", this.#title, this.#about), back);
    /** The screen's element. */
    this.root = box("page controls", header, box("columns", first, second));
  }

  /** Show the party, and what can be done to it now. */
  update() {
    const { state } = this.#context.session;
    const { party } = state;
    if (party === null) return;
    const { actions, switches, round, report, deckName, isOver } = party;
    setText(this.#title, worded(party.headline));
    setText(this.#about, progressOf(state) || dotted([deckName, describe(party.settings)]));
    this.#main.update();
    this.#roundsNote.update(party);
    for (const part of [this.#buttons, this.#more])
      part.show({ actions, switches, round, report, deckName, isOver });
    this.#people.show([party.rows, party.watchers]);
  }

  /**
   * Send some commands, or say that they cannot be sent now.
   * @param {ClientMessage[]} commands
   */
  #send(...commands) {
    const { session } = this.#context;
    if (!session.state.online) toast(tr("result.reconnecting"));
    else for (const command of commands) session.say(command);
  }

  /**
   * Make a button that asks before it sends some commands. Its name is also the key of its question.
   * @param {string} name @param {boolean} isEnabled @param {ClientMessage[]} commands
   */
  #asking(name, isEnabled, ...commands) {
    const [label, question, detail] = [
      tr(`host.${name}`),
      tr(`host.${name}-question`),
      tr(`host.${name}-detail`),
    ];
    const made = button(label, () =>
      askFirst(question, detail, label, () => this.#send(...commands), tr("button.cancel")),
    );
    made.disabled = !isEnabled;
    return made;
  }

  /**
   * Make a button that turns a switch over. It is lit while the switch is on.
   * @param {Stand} party @param {number} which @param {string} whileOff @param {string} whileOn
   */
  #switch({ switches }, which, whileOff, whileOn) {
    const isOn = switches.includes(which);
    const turn = () => this.#send({ type: "SetPartySwitch", switch: which, isOn: !isOn });
    return button(isOn ? whileOn : whileOff, turn, isOn ? "even" : "");
  }

  /**
   * Make the buttons for the round and the switches. Each keeps its place, and is grey while it cannot be used.
   * @param {Stand} party
   */
  #makeButtons(party) {
    const { actions, round, isOver } = party;
    /** @type {ClientMessage} */
    const end = { type: round === 0 ? "CloseParty" : "EndParty" };
    return [
      this.#switch(party, PartySwitch.PAUSED, tr("host.pause"), tr("host.unpause")),
      this.#asking("end-round", actions.includes(PartyAction.END_ROUND), { type: "EndRound", round }),
      this.#switch(party, PartySwitch.LOCKED, tr("host.lock"), tr("host.unlock")),
      this.#switch(party, PartySwitch.MADE_UP_NAMES, tr("host.nicknames"), tr("host.real-names")),
      this.#asking("replay-round", actions.includes(PartyAction.REPLAY_ROUND), {
        type: "ReplayRound",
        round,
      }),
      isOver
        ? this.#asking("again", true, { type: "RestartParty" })
        : this.#asking("end-party", actions.includes(PartyAction.END_PARTY), end),
    ];
  }

  /**
   * Make the buttons that are needed less often. A party with its own deck cannot be listed.
   * @param {Stand} party
   */
  #makeMore(party) {
    const context = this.#context;
    const hasBoard = MODES[context.session.state.party?.settings.mode ?? ""]?.hasBoard;
    const listing = party.switches.includes(PartySwitch.LISTED)
      ? this.#switch(party, PartySwitch.LISTED, "", tr("host.unlist"))
      : this.#asking("list", true, { type: "SetPartySwitch", switch: PartySwitch.LISTED, isOn: true });
    return [
      button(tr("host.other-device"), () => showSecretLink(context, true)),
      button(tr("language.title"), showLanguages, "globe"),
      party.report !== "" &&
        context.session.state.party?.lesson !== null &&
        button(tr("host.words"), () => context.showReport({ item: party.report, title: party.deckName })),
      party.report !== "" &&
        button(tr("host.download-report"), () =>
          saveFile(context, { kind: FileKind.REPORT, item: party.report }),
        ),
      button(tr(hasBoard ? "host.change-cards" : "library.title"), () => context.showLibrary(true)),
      party.deckName === "" && listing,
    ];
  }

  /**
   * List the players and the watchers. Each is a button that renames or removes them.
   * @param {PartyRow[]} rows @param {Player[]} watchers
   */
  #makePeople(rows, watchers) {
    /** @param {Player} player @param {(Node | string)[]} parts */
    const person = (player, ...parts) => {
      const made = button("", () => this.#manage(player), "person");
      made.append(avatar([player]), ...parts);
      return made;
    };
    const players = rows.map((row) =>
      person(row.player, nameInRow(row), element("b", {}, String(row.points))),
    );
    const others = watchers.map((player) => person(player, verbatim(labelOf(player))));
    const hint = paragraph("muted", tr(rows.length > 0 ? "host.tap-a-name" : "host.nobody-yet"));
    return [
      panel(tr("party.player-count", { count: rows.length }), hint, box("people", ...players)),
      others.length > 0 && panel(tr("host.watchers"), box("people", ...others)),
    ];
  }

  /**
   * Offer to rename or remove a member.
   * @param {Player} player
   */
  #manage({ name }) {
    const typed = textBox(name, MAX_NAME_LETTERS);
    const rename = () => {
      const newName = cleanName(typed.value);
      if (newName) this.#send({ type: "RenameMember", name, newName });
      else toast(tr("host.needs-name"));
    };
    const remove = () => this.#send({ type: "RemoveMember", name });
    const yes = tr("welcome.forget-yes");
    const confirm = () =>
      askFirst(
        tr("welcome.forget-question", { name }),
        tr("host.remove-detail"),
        yes,
        remove,
        tr("button.keep"),
      );
    showForm(
      name,
      [labelled(tr("host.new-name"), typed)],
      [
        { label: yes, action: confirm },
        { label: tr("host.rename"), action: rename, isPrimary: true },
        { label: tr("button.cancel") },
      ],
    );
  }
}
