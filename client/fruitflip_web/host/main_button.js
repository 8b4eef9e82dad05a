/** The one button that moves a party on, which the projector and the controls both have. */

/** @import { PartyState } from "../generated.js" */
/** @import { Session } from "../session/session.js" */
import { PartyAction, PartySwitch } from "../generated.js";
import { tr } from "../ui/catalogue.js";
import { button, setText } from "../ui/elements.js";

/**
 * Give the label of a party's next step, and the message that takes it. A live round needs none.
 * @param {PartyState} party
 * @returns {[string, import("../generated.js").ClientMessage] | null}
 */
function nextStep({ actions, round, switches, isOver }) {
  if (switches.includes(PartySwitch.PAUSED) && !actions.includes(PartyAction.START_ROUND))
    return [tr("host.resume"), { type: "SetPartySwitch", switch: PartySwitch.PAUSED, isOn: false }];
  if (actions.includes(PartyAction.START_ROUND))
    return [tr("party.start-round", { round: round + 1 }), { type: "StartRound", round: round + 1 }];
  return isOver ? [tr("host.finish"), { type: "CloseParty" }] : null;
}

/**
 * Make the main button. It keeps its element, and so the focus, when its label changes.
 * @param {Session} session
 */
export function mainButton(session) {
  const step = () => (session.state.party ? nextStep(session.state.party) : null);
  const root = button(
    "",
    () => {
      const [, message] = step() ?? [];
      if (message) session.say(message);
    },
    "primary large main",
  );
  const update = () => {
    const [label = "", message] = step() ?? [];
    const hasPlayers = session.state.party?.rows.some(({ present }) => present);
    setText(root, label);
    root.hidden = !message;
    root.disabled = !session.state.online || (message?.type === "StartRound" && !hasPlayers);
  };
  return { root, update };
}
