/** A draft's preview: its cards, the choices of how it is read, and what was left out. */

/** @import { CardPair, Reading } from "../generated.js" */
/** @import { Draft, Row } from "../decks/draft.js" */
import { ENCODINGS, MAX_LETTERS } from "../generated.js";
import { stillCard } from "../ui/cards.js";
import { tr } from "../ui/catalogue.js";
import { box, button, element, region, setText } from "../ui/elements.js";
import { dropDown, labelled, showForm, textBox } from "../ui/forms.js";

/** How many more pairs are drawn at a time. */
const PAGE_PAIRS = 60;
/** With more notes than this, they are folded away. */
const SHOWN_NOTES = 4;
/** @type {Row} */
const NEW_ROW = {
  key: "",
  pair: { front: { text: "", picture: null, language: "" }, back: { text: "", picture: null, language: "" } },
  isTicked: true,
};

/**
 * Make the list of what was left out.
 * @param {string[]} notes
 */
function leftOut(notes) {
  const list = element("ul", {}, ...notes.map((note) => element("li", {}, note)));
  const summary = element("summary", {}, tr("host.notes", { count: notes.length }));
  return [notes.length > SHOWN_NOTES ? element("details", {}, summary, list) : notes.length > 0 && list];
}

/**
 * Name a pair by its words, or by its pictures' files.
 * @param {CardPair} pair
 */
function nameOf({ front, back }) {
  return front.text === back.text ? front.text : tr("card.two-sides", { front: front.text, back: back.text });
}

/** The preview of a draft. */
export class Preview {
  /** The draft that is shown. */
  #draft;
  /** How many pairs are drawn. */
  #shown = PAGE_PAIRS;
  /** How many pairs there are, or what is being done. */
  #count = element("p", { class: "pair-count", role: "status" });
  /** Why there is no deck. */
  #problem = element("p", { class: "problem", role: "alert" });
  /** The choices of sheet, columns and encoding. */
  #choices = region("choices optional", (/** @type {[Reading | null, ...unknown[]]} */ [reading]) =>
    this.#makeChoices(reading),
  );
  /** What was left out. */
  #notes = region("notes optional", leftOut);
  /** The cards. */
  #pairs = element("ul", { class: "pairs optional" });
  /** The element of each pair that is drawn, by its row. @type {Map<string, HTMLElement>} */
  #items = new Map();
  /** The button that draws more pairs. */
  #more = button(tr("host.more-pairs"), () => this.#showMore());
  /** The button that adds a pair to a deck that is not being typed. */
  #add = button(tr("host.add-pair"), () => this.#correct(NEW_ROW));
  /** The preview's element. */
  root = element(
    "section",
    { class: "stack preview", "aria-label": tr("host.preview") },
    this.#count,
    this.#problem,
    this.#choices.root,
    this.#notes.root,
    this.#pairs,
    box("buttons", this.#more, this.#add),
  );

  /** @param {Draft} draft */
  constructor(draft) {
    this.#draft = draft;
  }

  /** Show the draft as it is now. */
  update() {
    const { rows, preview, progress, problem, source, choices } = this.#draft;
    const count = this.#draft.ticked.length;
    this.root.hidden = source === null;
    setText(this.#count, progress || (preview ? tr("host.pair-count", { count }) : ""));
    setText(this.#problem, problem);
    this.#choices.show([preview?.reading ?? null, source?.name, choices, Boolean(problem)]);
    this.#notes.show(preview?.reading.notes ?? []);
    this.#showPairs(rows.slice(0, this.#shown));
    this.#more.hidden = rows.length <= this.#shown;
    this.#add.hidden = preview === null || source?.text !== undefined;
  }

  /** Draw another page of pairs. */
  #showMore() {
    this.#shown += PAGE_PAIRS;
    this.update();
  }

  /**
   * Draw some rows. A row that has not changed keeps its element, and so the focus.
   * @param {Row[]} rows
   */
  #showPairs(rows) {
    const keys = rows.map(({ key, pair }) => key + JSON.stringify(pair));
    const items = rows.map((row, index) => this.#items.get(keys[index]) ?? this.#makeItem(row));
    const isSame =
      items.length === this.#pairs.children.length &&
      items.every((item, at) => item === this.#pairs.children[at]);
    this.#items = new Map(keys.map((key, index) => [key, items[index]]));
    if (!isSame) this.#pairs.replaceChildren(...items);
    for (const [index, tick] of this.#pairs.querySelectorAll("input").entries())
      tick.checked = rows[index].isTicked;
  }

  /**
   * Make one pair: a box to tick, and its cards, which are a button if they have words to correct.
   * @param {Row} row
   */
  #makeItem(row) {
    const { pair } = row;
    const tick = element("input", { type: "checkbox", "aria-label": nameOf(pair) });
    tick.onchange = () => this.#draft.edit({ ...row, isTicked: tick.checked });
    const cards = [pair.front, pair.back].map((side, number) =>
      stillCard(side, number, this.#draft.pictures),
    );
    if (pair.front.picture && pair.back.picture)
      return element("li", {}, element("label", {}, tick, box("two", ...cards)));
    const verb = element("span", { class: "unseen" }, tr("host.correct"));
    const correct = element("button", { type: "button", class: "two" }, verb, ...cards);
    correct.onclick = () => this.#correct(row);
    return element("li", {}, tick, correct);
  }

  /**
   * Ask for a pair's new words.
   * @param {Row} row
   */
  #correct(row) {
    const sides = [row.pair.front, row.pair.back];
    const boxes = sides.map(({ text }) => textBox(text, MAX_LETTERS));
    const parts = [tr("host.front"), tr("host.back")].map((label, side) => labelled(label, boxes[side]));
    const save = () => {
      const [front, back] = sides.map((side, number) => ({
        ...side,
        text: boxes[number].value.trim() || side.text,
      }));
      if (front.text || back.text) this.#draft.edit({ ...row, pair: { front, back }, isTicked: true });
    };
    showForm(
      tr(row.key ? "host.correct-title" : "host.add-pair"),
      parts.filter((_, side) => !sides[side].picture),
      [{ label: tr("button.cancel") }, { label: tr("button.done"), action: save, isPrimary: true }],
    );
  }

  /**
   * Make a control for each choice that this kind of source has. A file that gave no deck can be read afresh.
   * @param {Reading | null} reading
   */
  #makeChoices(reading) {
    const draft = this.#draft;
    const isChosen = Object.values(draft.choices).some(Boolean);
    const reset = () => draft.choose({ sheet: null, columns: null, encoding: null, withNames: false });
    if (reading === null)
      return [Boolean(draft.problem) && isChosen && button(tr("host.undo-choices"), reset)];
    const { sheets, encoding, canUseNames } = reading;
    const named = (/** @type {string[]} */ names) =>
      names.map((name) => /** @type {[string, string]} */ ([name, name]));
    const partners = /** @type {[string, string][]} */ ([
      ["", tr("pairing.with-itself")],
      ["names", tr("pairing.with-name")],
    ]);
    return [
      sheets.length > 1 &&
        dropDown(tr("host.sheet"), named([...sheets].sort()), sheets[0], (sheet) =>
          draft.choose({ sheet, columns: null }),
        ),
      ...this.#columnChoices(reading),
      encoding !== null &&
        draft.source?.files !== undefined &&
        dropDown(tr("host.encoding"), named([...new Set([...ENCODINGS, encoding])]), encoding, (name) =>
          draft.choose({ encoding: name }),
        ),
      canUseNames &&
        dropDown(tr("pairing.pictures"), partners, draft.choices.withNames ? "names" : "", (value) =>
          draft.choose({ withNames: value !== "" }),
        ),
    ];
  }

  /**
   * Make the choices of the fronts' column and the backs'. Choosing the other side's column swaps the two.
   * @param {Reading} reading
   */
  #columnChoices({ columns }) {
    const used = columns.slice(0, 2).map(({ number }) => number);
    const options = [...columns]
      .sort((first, second) => first.number - second.number)
      .map(
        ({ number, header }) =>
          /** @type {[string, string]} */ ([String(number), header || tr("host.column", { number })]),
      );
    return used.map((number, side) =>
      dropDown(tr(side ? "host.backs" : "host.fronts"), options, String(number), (value) => {
        const other = used[1 - side] === Number(value) ? number : used[1 - side];
        this.#draft.choose({ columns: side ? [other, Number(value)] : [Number(value), other] });
      }),
    );
  }
}
