/** The buttons for what a player can do in their room. The server lists the actions, and names the main one. */

import { RoomAction, SINGLE_MATCHES } from "../generated.js";
import { dotted, hasSentence, tr, worded } from "../ui/catalogue.js";
import { askFirst } from "../ui/dialogs.js";
import { button } from "../ui/elements.js";
/** @import { RoomState } from "../generated.js" */
/** @import { Context } from "../main.js" */
/** @import { Choice } from "../ui/dialogs.js" */
import { describe } from "../ui/wording.js";
import { showProposalForm } from "./terms.js";

/** The actions that need a dialog of their own, or that stand beside the main button. */
const SPECIAL = [RoomAction.SAY, RoomAction.STAND_IN, RoomAction.PROPOSE, RoomAction.DECLINE];

/**
 * Give the choice that takes an action, as the room stands now.
 * @param {Context} context @param {RoomState} room @param {string} action
 * @returns {Choice & {action: () => void}}
 */
function choiceOf({ session }, { stage }, action) {
  return { label: tr(`action.${action}`), action: () => session.say({ type: "TakeAction", action, stage }) };
}

/**
 * Make the main button, if there is one. A proposal has the button that declines it, too.
 * @param {Context} context @param {RoomState} room
 */
export function mainButtonsOf(context, room) {
  /** @param {string} name @param {string} className */
  const make = (name, className) => {
    const { label, action } = choiceOf(context, room, name);
    return button(label, action, className);
  };
  const { mainAction, actions } = room;
  return [
    mainAction !== null && !SPECIAL.includes(mainAction) && make(mainAction, "primary large"),
    actions.includes(RoomAction.DECLINE) && make(RoomAction.DECLINE, ""),
  ];
}

/**
 * List the choices for a room's other actions. One that this page has no name for is left out.
 * @param {Context} context @param {RoomState} room @param {string | null} shown An action that has a button already.
 * @returns {Choice[]}
 */
export function otherChoices(context, room, shown = room.mainAction) {
  const plain = room.actions.filter(
    (name) => name !== shown && !SPECIAL.includes(name) && hasSentence(`action.${name}`),
  );
  const change = { label: tr("room.change"), action: () => showProposalForm(context, room) };
  return [
    ...(room.actions.includes(RoomAction.PROPOSE) ? [change] : []),
    ...plain.map((name) => choiceOf(context, room, name)),
  ];
}

/**
 * Say what is to be played, or what has been proposed.
 * @param {RoomState} room
 */
export function nextGameOf({ proposal, settings }) {
  const count = proposal?.bestOf ?? SINGLE_MATCHES; // Otherwise the room's standing names the series.
  const parts = [
    describe(proposal?.settings ?? settings),
    count > SINGLE_MATCHES && tr("room.best-of", { count }),
  ];
  const game = dotted(parts);
  return proposal ? tr("room.proposed", { game }) : game;
}

/**
 * Go from a room to the lobby, between matches. Ask first if the server has given a warning, or if `asksFirst`.
 * @param {Context} context
 */
export function leaveRoom({ session, go }, asksFirst = false) {
  const [warning, leave] = [session.state.room?.leaveWarning, () => go({ type: "Browse" })];
  if (warning || asksFirst) askFirst(tr("room.leave-question"), worded(warning), tr("button.leave"), leave);
  else leave();
}
