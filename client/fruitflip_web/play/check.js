/** The check after a match: one card, some choices for its partner, and the answer at once. */

/** @import { CardSide, CheckState, MarkedAnswer, Question } from "../generated.js" */
/** @import { Context } from "../main.js" */
import { MS_PER_SECOND, RIGHT_ANSWER_SECONDS, WRONG_ANSWER_SECONDS } from "../generated.js";
import { arrivedOf, stillCard } from "../ui/cards.js";
import { tr, worded } from "../ui/catalogue.js";
import { isDialogOpen } from "../ui/dialogs.js";
import { Effects } from "../ui/effects.js";
import { announce, box, element, heading, setText, styled } from "../ui/elements.js";
import { ignoreStrayTouches } from "../ui/stray_touches.js";

/** Choices with a longer word than this get a row each on a narrow screen. */
const LONG_WORD_LETTERS = 13;

/**
 * Tell whether a card's words need more than half of a phone's width.
 * @param {CardSide} card
 */
function isLong({ text }) {
  return (
    text.length > 2 * LONG_WORD_LETTERS || text.split(" ").some((word) => word.length > LONG_WORD_LETTERS)
  );
}

/** One player's check. */
export class CheckView {
  /** The session and the sounds. */
  #context;
  /** Is called when an answer has been shown for long enough. */
  #onChange;
  /** What to do, or how the answer was. */
  #title = heading();
  /** How many pairs are done. */
  #progress = element("div", { class: "check-bar", role: "progressbar" });
  /** The card that is asked about, and the place for its partner. */
  #asked = box("asked");
  /** The buttons for the choices. */
  #choices = box("answers");
  /** The burst for a right answer. */
  #effects = new Effects();
  /** The check's element. */
  root = box("check", this.#progress, this.#title, this.#asked, this.#choices, this.#effects.root);
  /** The number of the question on screen, and how many of its pictures were there. */
  #shown = { number: -1, pictures: 0 };
  /** Whether we have answered the question on screen. */
  #hasAnswered = false;
  /** Whether an answer is being shown. */
  #isMarking = false;

  /** @param {Context} context @param {() => void} onChange */
  constructor(context, onChange) {
    this.#context = context;
    this.#onChange = onChange;
  }

  /**
   * Show a check, and tell whether there is anything to show: a question, or the answer to the last one.
   * @param {CheckState | null} check
   */
  update(check) {
    if (check?.last && this.#hasAnswered && check.number === this.#shown.number + 1) this.#mark(check.last);
    if (check?.question && !this.#isMarking) this.#ask(check, check.question);
    if (check) this.#showProgress(check);
    else this.#shown.number = -1;
    this.root.hidden = !(this.#isMarking || check?.question);
    return !this.root.hidden;
  }

  /**
   * Fill the bar as far as the pairs are done.
   * @param {CheckState} check
   */
  #showProgress({ done, pairs }) {
    styled(this.#progress, { share: done / pairs });
    this.#progress.setAttribute("aria-label", tr("check.progress", { done, count: pairs }));
  }

  /**
   * Turn a question's cards up, unless they are up already.
   * @param {CheckState} check @param {Question} question
   */
  #ask({ number, heading }, { card, side, choices }) {
    const { received } = this.#context.session.pictures;
    const [pictures, isNew] = [arrivedOf([card, ...choices], received), number !== this.#shown.number];
    if (!isNew && pictures === this.#shown.pictures) return;
    this.#shown = { number, pictures };
    this.#hasAnswered &&= !isNew;
    setText(this.#title, worded(heading));
    this.root.classList.toggle("long", [card, ...choices].some(isLong));
    this.root.classList.toggle("has-pictures", choices[0].picture !== null);
    this.#asked.replaceChildren(
      stillCard(card, side, received),
      element("span", { class: "still gap" }, "?"),
    );
    this.#choices.replaceChildren(...choices.map((choice, at) => this.#makeChoice(choice, at, 1 - side)));
    if (!isNew) return;
    ignoreStrayTouches(this.root);
    this.root.hidden = false;
    this.#title.focus({ preventScroll: true });
    this.#context.sounds.play("flip");
    announce(card.text || tr("check.picture"));
  }

  /**
   * Make the button for one choice.
   * @param {CardSide} card @param {number} position @param {number} side
   */
  #makeChoice(card, position, side) {
    const name = card.picture && {
      "aria-label": card.text || tr("check.numbered-picture", { number: position + 1 }),
    };
    const face = stillCard(card, side, this.#context.session.pictures.received);
    const made = element("button", { type: "button", ...name }, face);
    made.onclick = () => this.#answer(position);
    return styled(made, { turn: position });
  }

  /**
   * Take the keys from 1 up as the choices.
   * @param {KeyboardEvent} event
   */
  key({ type, key, repeat, ctrlKey, altKey, metaKey }) {
    const isPlain = type === "keydown" && !(repeat || ctrlKey || altKey || metaKey || isDialogOpen());
    if (isPlain && !this.root.hidden && this.#choices.children[Number(key) - 1])
      this.#answer(Number(key) - 1);
  }

  /**
   * Send an answer. The server takes only the first, so one that was lost with the connection can be sent again.
   * @param {number} choice
   */
  #answer(choice) {
    if (this.#isMarking) return;
    this.#hasAnswered = true;
    this.#context.session.say({ type: "AnswerQuestion", number: this.#shown.number, choice });
  }

  /**
   * Show how an answer was, with the whole pair side by side.
   * @param {MarkedAnswer} answer
   */
  #mark({ question, chosen, right, comment }) {
    const [{ session, sounds }, isRight] = [this.#context, chosen === right];
    const partner = stillCard(question.choices[right], 1 - question.side, session.pictures.received);
    [this.#hasAnswered, this.#isMarking] = [false, true];
    this.#asked.lastElementChild?.replaceWith(partner);
    for (const [position, made] of [...this.#choices.children].entries())
      made.className = position === right ? "right" : position === chosen ? "wrong" : "other";
    setText(this.#title, worded(comment));
    announce([worded(comment), question.card.text, question.choices[right].text].join(" "));
    sounds.play(isRight ? "pair" : "mismatch");
    if (isRight) this.#burst();
    const goOn = () => {
      this.#isMarking = false;
      this.#onChange();
    };
    setTimeout(goOn, (isRight ? RIGHT_ANSWER_SECONDS : WRONG_ANSWER_SECONDS) * MS_PER_SECOND);
  }

  /** Celebrate a pair, as a board does. */
  #burst() {
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = this.#asked;
    const middle = { x: offsetLeft + offsetWidth / 2, y: offsetTop + offsetHeight / 2 };
    this.#effects.burst(middle, offsetHeight / 2, "var(--gold)");
  }
}
