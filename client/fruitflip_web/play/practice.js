/** The screen of a pupil on a practice link, once the board is over: its check, and then how that went. */

/** @import { Context } from "../main.js" */
import { tr, worded } from "../ui/catalogue.js";
import { askFirst } from "../ui/dialogs.js";
import { Effects } from "../ui/effects.js";
import { box, button, heading, paragraph, setText } from "../ui/elements.js";
import { modeEmblem } from "../ui/modes.js";
import { ignoreStrayTouches } from "../ui/stray_touches.js";
import { CheckView } from "./check.js";

/** The screen of a practice link's check. */
export class PracticeScreen {
  /** The session and its player. */
  #context;
  /** Asks the questions. */
  #check;
  /** How many pairs the pupil knew. */
  #title = heading();
  /** What is shown once the check is done. */
  #summary;
  /** Confetti for the end. */
  #effects = new Effects();

  /** @param {Context} context */
  constructor(context) {
    const again = () => context.go({ type: "Join", code: context.session.state.code });
    this.#context = context;
    this.#check = new CheckView(context, () => this.update());
    this.#summary = box(
      "panel summary",
      modeEmblem("memory"),
      this.#title,
      paragraph("muted", tr("check.come-back")),
      button(tr("check.practise-more"), again, "primary large"),
    );
    this.#summary.hidden = true;
    /** The screen's outermost element. */
    this.root = box("page room party", this.#check.root, this.#summary, this.#effects.root);
  }

  /** Show the next question, or the end. */
  update() {
    const [check, wasAsking] = [this.#context.session.state.room?.check ?? null, this.#summary.hidden];
    this.#summary.hidden = this.#check.update(check);
    setText(this.#title, worded(check?.heading));
    if (this.#summary.hidden || !wasAsking) return;
    this.#title.focus();
    ignoreStrayTouches(this.root);
    this.#context.sounds.play("win");
    this.#effects.confetti();
  }

  /** Go back to the first screen. Back is easily pressed by mistake, so ask first while there is a question. */
  back() {
    const leave = () => this.#context.player?.change();
    if (this.#summary.hidden) askFirst(tr("check.leave-question"), "", tr("button.leave"), leave);
    else leave();
  }

  /**
   * Pass a key on to the check.
   * @param {KeyboardEvent} event
   */
  key(event) {
    this.#check.key(event);
  }
}
