/** The deck editor: typing or pasting a list, choosing files, and the preview of what they give. */

import { Draft, sourceOf } from "../decks/draft.js";
/** @import { Source } from "../decks/draft.js" */
/** @import { HostContext } from "./main.js" */
import { MAX_DECK_NAME_LETTERS } from "../generated.js";
import { tr, unmarked } from "../ui/catalogue.js";
import { askFirst } from "../ui/dialogs.js";
import { box, button, element, panel, paragraph, region, toast } from "../ui/elements.js";
import { labelled, textBox } from "../ui/forms.js";
import { carryDraft } from "./carried_draft.js";
import { PartChoice } from "./plan.js";
import { Preview } from "./preview.js";

/** A list is read once its host has stopped typing for this long. */
const TYPING_MS = 350;

/** The panel in which a deck is made. */
export class DeckEditor {
  /** The session and the library. */
  #context;
  /** The deck that is being made. */
  #draft;
  /** Shows the draft. */
  #preview;
  /** The box for a list. */
  #text = element("textarea", {
    rows: "5",
    dir: "auto",
    spellcheck: "false",
    placeholder: tr("host.list-example"),
  });
  /** The browser's file picker. */
  #picker = element("input", {
    type: "file",
    multiple: "",
    hidden: "",
    "aria-label": tr("host.choose-files"),
  });
  /** The box for the deck's name. */
  #name = textBox("", MAX_DECK_NAME_LETTERS);
  /** The name, and the buttons that save the deck and put it away. */
  #footer = box(
    "deck-footer",
    labelled(tr("host.deck-name"), this.#name),
    button(tr("host.save-deck"), () => this.#context.attempt(() => this.#save())),
    button(tr("host.clear"), () => this.open(null)),
  );
  /** The examples, for a host who has no deck yet. */
  #examples = region("examples optional", (/** @type {string[]} */ names) => [
    names.length > 0 && paragraph("muted", tr("host.try-example")),
    ...names.map((name) => button(name, () => this.open({ example: name, name }))),
  ]);
  /** The timer that reads the list after typing; 0 if none is running. */
  #typing = 0;

  /** @param {HostContext} context @param {() => void} onChange Is called whenever the deck or its part changes. */
  constructor(context, onChange) {
    this.#context = context;
    this.#draft = new Draft(context.library, onChange);
    this.#preview = new Preview(this.#draft);
    /** Chooses the part of a large deck. */
    this.parts = new PartChoice(this.#draft, onChange);
    const choose = box(
      "entry",
      paragraph("note", tr("host.files-note")),
      button(tr("host.choose-files"), () => this.#picker.click()),
    );
    const parts = [labelled(tr("host.word-list"), this.#text), choose, this.#picker, this.#examples.root];
    /** The editor's element. */
    this.root = panel(tr("host.cards"), ...parts, this.parts.root, this.#preview.root, this.#footer);
    this.#text.oninput = (event) =>
      this.#typed(
        event instanceof InputEvent && (event.inputType === "insertFromPaste" || /\n/.test(event.data ?? "")),
      );
    this.#picker.onchange = () => this.takeFiles([...(this.#picker.files ?? [])]);
  }

  /** Put back the whole draft from before a change of language, or else the list that was typed before a reload. */
  async restore() {
    this.#text.value = this.#context.memory.tab.read().list;
    const carried = await this.#context.memory.takeDraft();
    if (carried) {
      this.#name.value = carried.name;
      this.#draft.resume(carried.draft);
    } else if (this.#text.value) this.#typed(true);
  }

  /** Keep the whole draft for the next load of the page, and tell whether that is safe to load. */
  async carry() {
    if (this.#typing) this.#typed(true);
    return this.#draft.source === null || carryDraft({ draft: this.#draft.state, name: this.#name.value });
  }

  /** The id of the kept deck that is open, if one is. */
  get keptDeck() {
    return this.#draft.source?.deck;
  }

  /** Whether leaving the page would lose something that the host has typed or corrected. */
  get hasUnsavedWork() {
    return this.#text.value.trim() !== "" || this.#draft.isEdited;
  }

  /**
   * Show the draft.
   * @param {number} cards The size of the board that it is to be played on.
   */
  update(cards) {
    this.#draft.planFor(cards);
    this.parts.update();
    const { source, preview } = this.#draft;
    const library = this.#context.contents();
    this.#preview.update();
    this.#examples.show(source === null && library?.decks.length === 0 ? library.examples : []);
    this.#footer.hidden = source === null;
    this.#name.placeholder = preview ? this.#draft.usualName : "";
  }

  /**
   * Make the deck from some files that were chosen or dropped.
   * @param {File[]} files
   */
  takeFiles(files) {
    if (files.length > 0) this.open(sourceOf(files));
    this.#picker.value = "";
  }

  /**
   * Make the deck from something else, after a question if that would lose the host's own work.
   * @param {Source | null} source
   */
  open(source) {
    const replace = () => this.#replace(source);
    if (!this.hasUnsavedWork) replace();
    else
      askFirst(
        tr("host.discard-question"),
        tr("host.discard-detail"),
        tr("host.discard"),
        replace,
        tr("button.keep"),
      );
  }

  /**
   * Empty the boxes, and make the deck from something else.
   * @param {Source | null} source
   */
  #replace(source) {
    clearTimeout(this.#typing);
    [this.#text.value, this.#name.value, this.#typing] = ["", "", 0];
    this.#context.memory.tab.write({ list: "" });
    this.#draft.load(source);
  }

  /**
   * Read the list: at once if it was pasted, and otherwise when the typing stops.
   * @param {boolean} isAtOnce
   */
  #typed(isAtOnce) {
    clearTimeout(this.#typing);
    this.#context.memory.tab.write({ list: this.#text.value });
    this.#typing = isAtOnce ? 0 : setTimeout(() => this.#typed(true), TYPING_MS);
    if (isAtOnce) this.#draft.load(this.#text.value.trim() ? { text: this.#text.value } : null);
  }

  /** Keep the deck in the host's library. A kept deck is replaced, unless it has been given another name. */
  async #save() {
    const { deck = null, name } = this.#draft.source ?? {};
    const isRenamed = ![name, ""].includes(this.#name.value.trim());
    if (await this.#keep(true, isRenamed ? null : deck)) toast(tr("host.deck-saved"));
  }

  /** Wait until what the host has typed or chosen has been read, and has a plan. */
  async settle() {
    if (this.#typing) this.#typed(true);
    await this.#context.library.run(async () => null);
  }

  /**
   * Give the id of the deck or the part to play with, or null for the usual cards. A new deck is kept for next time.
   * Changes to a kept deck or an example are for this game only.
   * @returns {Promise<string | null | undefined>} Undefined if the source gives no deck.
   */
  async deckToPlay() {
    const { source, isEdited } = this.#draft;
    if (source === null) return null;
    const [part, isNew] = [await this.#keepPart(), !(source.deck || source.example)];
    if (!isNew && (part || (source.deck && !isEdited))) return part ?? source.deck;
    const whole = await this.#keep(isNew, null);
    return part ?? whole ?? undefined;
  }

  /** Store the chosen part as a deck of its own, which the library does not list. Null means that there is none. */
  async #keepPart() {
    const { part, isPartial } = this.parts;
    if (part === null || !isPartial) return null;
    const [first, last] = [part.first + 1, part.first + part.count];
    const partName = (/** @type {string} */ name) => unmarked(tr("host.part-name", { name, first, last }));
    const spare = MAX_DECK_NAME_LETTERS - partName("").length;
    const name = [...(this.#name.value.trim() || this.#draft.usualName)].slice(0, spare).join("");
    return this.#draft.keep(partName(name), false, null, part);
  }

  /**
   * Store the draft, and go on with it as a kept deck. If it gives no deck, show the reason instead.
   * @param {boolean} isListed @param {string | null} replaces
   */
  async #keep(isListed, replaces) {
    if (this.#typing) this.#typed(true);
    const deck = await this.#draft.keep(this.#name.value.trim(), isListed, replaces);
    if (deck === null) this.#preview.root.scrollIntoView({ block: "center" });
    else if (isListed) {
      this.#replace({ deck, name: this.#name.value.trim() || this.#draft.usualName });
      this.#context.refresh();
    }
    return deck;
  }
}
