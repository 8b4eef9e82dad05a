/** Whose turn it is, in a mode that has turns. */

/** @import { Prediction } from "../../session/prediction.js" */
/** @import { MatchState } from "../../session/state.js" */
import { tr } from "../../ui/catalogue.js";
import { box, element, setText } from "../../ui/elements.js";
import { wholeSeconds, whoseTurn } from "../../ui/wording.js";

/** The sign that says whose turn it is, and for how much longer. */
export class TurnSign {
  /** Whose turn it is. A screen reader says it whenever it changes. */
  #whose = element("bdi", { role: "status" });
  /** The seconds that are left of the turn. */
  #seconds = element("small", {});
  /** The whole sign. */
  root = box("turn", this.#whose, this.#seconds);

  /**
   * Show the turn of one frame.
   * @param {MatchState} match @param {Prediction} prediction
   */
  draw({ started, latest: { turn }, isLive }, { played }) {
    if (turn === null) return;
    this.root.classList.toggle("own", turn.seat === started.seat);
    setText(this.#whose, isLive ? whoseTurn(started, turn.seat) : "");
    const seconds = wholeSeconds(Math.max(0, (turn.until ?? 0) - played));
    setText(this.#seconds, isLive && turn.until ? tr("settings.seconds", { seconds }) : "");
  }
}
