/** The buttons that move a party on, which the projector and the controls both have. */

/** @import { PartyState } from "../generated.js" */
/** @import { Session } from "../session/session.js" */
import { MAX_ROUNDS, PartyAction, PartySwitch } from "../generated.js";
import { tr } from "../ui/catalogue.js";
import { button, paragraph, region, setText } from "../ui/elements.js";
import { ignoreStrayTouches } from "../ui/stray_touches.js";

/** @typedef {[string, import("../generated.js").ClientMessage]} Step A button's label, and its message. */

/**
 * Give the label of a party's next step, and the message that takes it. A live round needs none.
 * @param {PartyState} party
 * @returns {Step | null}
 */
function nextStep({ actions, round, switches, isOver }) {
  if (switches.includes(PartySwitch.PAUSED) && !actions.includes(PartyAction.START_ROUND))
    return [tr("host.resume"), { type: "SetPartySwitch", switch: PartySwitch.PAUSED, isOn: false }];
  if (actions.includes(PartyAction.STUDY_ROUND))
    return [tr("party.study-round", { round: round + 1 }), { type: "StudyRound", round: round + 1 }];
  if (actions.includes(PartyAction.START_ROUND))
    return [tr("party.start-round", { round: round + 1 }), { type: "StartRound", round: round + 1 }];
  if (actions.includes(PartyAction.END_CHECK)) return [tr("host.show-podium"), { type: "EndCheck", round }];
  return isOver ? [tr("host.finish"), { type: "CloseParty" }] : null;
}

/**
 * Give the other way on, which skips a wait: for players who are away, for the check, or for the study.
 * @param {PartyState} party
 * @returns {Step | null}
 */
function otherStep({ actions, round, matchRooms }) {
  if (actions.includes(PartyAction.END_ROUND) && matchRooms.length === 0)
    return [tr("host.end-round"), { type: "EndRound", round }];
  if (!actions.includes(PartyAction.START_ROUND)) return null;
  if (actions.includes(PartyAction.END_CHECK)) return [tr("host.end-check"), { type: "EndCheck", round }];
  if (!actions.includes(PartyAction.STUDY_ROUND)) return null;
  return [tr("party.start-round", { round: round + 1 }), { type: "StartRound", round: round + 1 }];
}

/**
 * Make a button that takes a step. It keeps its element, and so the focus, when its label changes.
 * @param {Session} session @param {(party: PartyState) => Step | null} choose @param {string} className
 */
function stepButton(session, choose, className) {
  const step = () => (session.state.party ? choose(session.state.party) : null);
  const take = () => {
    const [, message] = step() ?? [];
    if (message) session.say(message);
    ignoreStrayTouches(document.body); // A double click would take the next step too.
  };
  const root = button("", take, className);
  const update = () => {
    const [label = "", message] = step() ?? [];
    const hasPlayers = session.state.party?.rows.length;
    setText(root, label);
    root.hidden = !message;
    root.disabled = !session.state.online || (message?.type === "StartRound" && !hasPlayers);
  };
  return { root, update };
}

/**
 * Make the main button, and the lesser one that a lesson has beside it.
 * @param {Session} session
 */
export function mainButtons(session) {
  const made = [stepButton(session, nextStep, "primary large main"), stepButton(session, otherStep, "other")];
  const update = () => {
    const { actions = [] } = session.state.party ?? {};
    // Moving on would cut short the pupils who are still answering, so then that button is not highlighted.
    made[0].root.classList.toggle(
      "primary",
      !(actions.includes(PartyAction.END_CHECK) && actions.includes(PartyAction.START_ROUND)),
    );
    for (const each of made) each.update();
  };
  return { roots: made.map(({ root }) => root), update };
}

/**
 * Make the note that a party has too few rounds for its deck, with the button that adds them.
 * @param {Session} session
 */
export function roundsNote(session) {
  const { root, show } = region("rounds-note optional", (/** @type {number[] | null} */ shortage) => {
    const [pairs, count] = shortage ?? [];
    if (count > MAX_ROUNDS) return [paragraph("", tr("host.plan-too-large", { count: pairs }))];
    const add = () => session.say({ type: "SetRounds", rounds: count });
    return shortage
      ? [paragraph("", tr("host.plan", { pairs, count })), button(tr("host.set-rounds", { count }), add)]
      : [];
  });
  /** @param {PartyState} party */
  const update = ({ lesson, rounds, isOver }) =>
    show(lesson && lesson.roundsNeeded > rounds && !isOver ? [lesson.pairs, lesson.roundsNeeded] : null);
  return { root, update };
}
