/** Planning a lesson: which part of a large deck to play, and how many rounds it takes to play every pair. */

/** @import { DeckPart } from "../generated.js" */
/** @import { Draft } from "../decks/draft.js" */
import { DEFAULT_ROUNDS, ROUND_COUNTS } from "../generated.js";
import { tr } from "../ui/catalogue.js";
import { element, radioGroup, region, setText } from "../ui/elements.js";
import { dropDown } from "../ui/forms.js";

/** The choice of a deck's part. It shows nothing for a deck that fits one lesson. */
export class PartChoice {
  /** Has the plan. */
  #draft;
  /** The position of the chosen part, among the parts and then the whole deck. */
  #chosen = 0;
  /** Is called after each choice. */
  #onChange;
  /** The drop-down list. */
  #list = region("optional", (/** @type {string[]} */ names) => {
    const choose = (/** @type {string} */ value) => {
      this.#chosen = Number(value);
      this.#onChange();
    };
    const options = names.map((name, at) => /** @type {[string, string]} */ ([String(at), name]));
    return [names.length > 1 && dropDown(tr("host.part"), options, String(this.#chosen), choose)];
  });
  /** The choice's element. */
  root = this.#list.root;

  /** @param {Draft} draft @param {() => void} onChange */
  constructor(draft, onChange) {
    this.#draft = draft;
    this.#onChange = onChange;
  }

  /** What can be chosen. */
  get #choices() {
    const { parts = [], whole = null } = this.#draft.plan ?? {};
    return whole ? [...parts, whole] : parts;
  }

  /** The pairs that are to be played, once there is a plan. @returns {DeckPart | null} */
  get part() {
    return this.#choices[this.#chosen] ?? null;
  }

  /** Whether some of the deck's pairs are left out. */
  get isPartial() {
    return this.#choices.length > 1 && this.part !== this.#draft.plan?.whole;
  }

  /** Show the parts of the latest plan. */
  update() {
    const [{ plan, ticked }, choices] = [this.#draft, this.#choices];
    if (plan && this.#chosen >= choices.length) this.#chosen = 0;
    const name = (/** @type {DeckPart} */ { first, count }) => {
      const [from, to] = [first, first + count - 1].map((at) => ticked[at]?.pair.front.text ?? "");
      return tr("host.part-option", { first: first + 1, last: first + count, from, to });
    };
    this.#list.show(
      choices.map((part) =>
        part === plan?.whole ? tr("host.part-whole", { count: part.count }) : name(part),
      ),
    );
  }
}

/** The choice of how many rounds to play. It follows the deck, until the host chooses a number. */
export class RoundsChoice {
  /** The number that the host has chosen. @type {number | null} */
  chosen;
  /** Is called after each choice. */
  #onChange;
  /** The pairs that are to be played. @type {DeckPart | null} */
  #part = null;
  /** The buttons. */
  #buttons = region("", (/** @type {number} */ proposed) => {
    const counts = [...new Set([...ROUND_COUNTS, proposed, this.count])].sort(
      (first, second) => first - second,
    );
    const choose = (/** @type {number} */ count) => {
      this.chosen = count;
      this.#onChange();
    };
    return [radioGroup(tr("options.rounds"), counts, String, choose, this.count)];
  });
  /** How many rounds the deck needs. */
  #note = element("p", { class: "note optional", role: "status" });
  /** The choice's elements. */
  roots = [this.#buttons.root, this.#note];

  /**
   * Begin with the number that was chosen before a reload, or with one that the window or the lobby has proposed.
   * @param {URLSearchParams} query @param {() => void} onChange
   */
  constructor(query, onChange) {
    const proposed = ROUND_COUNTS.find(
      (count) => String(count) === query.get("rounds") && count !== DEFAULT_ROUNDS,
    );
    this.chosen = Number(query.get("chosenRounds")?.match(/^\d\d?$/)) || (proposed ?? null);
    this.#onChange = onChange;
  }

  /** How many rounds are to be played. */
  get count() {
    return this.chosen ?? this.#part?.rounds ?? DEFAULT_ROUNDS;
  }

  /**
   * Propose the rounds that some pairs need.
   * @param {DeckPart | null} part
   */
  update(part) {
    this.#part = part;
    this.#buttons.show(part?.rounds ?? DEFAULT_ROUNDS);
    const need = part && tr("host.plan", { pairs: part.count, count: part.rounds });
    setText(
      this.#note,
      [need, part && this.count < part.rounds && tr("host.plan-too-few")].filter(Boolean).join(" "),
    );
  }
}
