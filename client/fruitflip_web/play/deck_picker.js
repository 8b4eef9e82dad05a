/** Choosing one's own photographs or list for a room, without leaving it. The host's page has the full editor. */

import { Draft, sourceOf } from "../decks/draft.js";
import { tr } from "../ui/catalogue.js";
/** @import { Context } from "../main.js" */
/** @import { Propose } from "../generated.js" */
import { box, button, element, paragraph, setText, toast } from "../ui/elements.js";

/** The controls that choose a room's deck. A chosen deck is in no library, so the server deletes it after play. */
export class DeckPicker {
  /** Says whether there is a connection. */
  #session;
  /** The deck that is being read. */
  #draft;
  /** The id of the chosen deck; null for the usual cards, and undefined while nothing has been chosen. @type {string | null | undefined} */
  #chosen;
  /** The name of the deck that the room has now; blank for the usual cards. */
  #presentName;
  /** Is called when a deck has been made, with its number of pairs. */
  #onDeck;
  /** The browser's file picker. */
  #files = element("input", { type: "file", multiple: "", hidden: "", "aria-label": tr("room.own-cards") });
  /** What has been chosen, or how far the reading has got. */
  #status = element("p", { class: "optional", role: "status", translate: "no" });
  /** What the reader has left out. */
  #notes = paragraph("note optional");
  /** The button that goes back to the usual cards. */
  #usual = button(tr("room.usual-cards"), () => this.#take([]));
  /** The controls' element. */
  root = box(
    "stack",
    button(tr("room.own-cards"), () => this.#files.click()),
    this.#status,
    this.#notes,
    this.#usual,
    this.#files,
  );

  /** @param {Context} context @param {string} presentName @param {(pairs: number) => void} onDeck */
  constructor({ session, player }, presentName, onDeck) {
    this.#onDeck = onDeck;
    this.#session = session;
    this.#presentName = presentName;
    this.#draft = new Draft(/** @type {NonNullable<typeof player>} */ (player).library, () => this.#show());
    this.#files.onchange = () => this.#files.files?.length && this.#take([...this.#files.files]);
    this.#show();
  }

  /** What a proposal says about the deck. @returns {Pick<Propose, "changesDeck" | "deck">} */
  get choice() {
    return { changesDeck: this.#chosen !== undefined, deck: this.#chosen ?? null };
  }

  /** Tell whether the choice can be played with. If it cannot yet, say why. */
  isReady() {
    const [hasCards, { online }] = [
      this.#draft.source === null || Boolean(this.#chosen),
      this.#session.state,
    ];
    if (!online) toast(tr("result.reconnecting"));
    else if (!hasCards) toast(this.#draft.problem || tr("room.wait-for-cards"));
    return hasCards && online;
  }

  /**
   * Have the server make a deck of some files. With no files, choose the usual cards.
   * @param {File[]} files
   */
  async #take(files) {
    const source = files.length > 0 ? sourceOf(files) : null;
    [this.#chosen, this.#files.value] = [null, ""];
    this.#draft.load(source);
    const deck =
      source && (await this.#draft.keep("", false, null).catch((error) => this.#draft.fail(error)));
    if (source !== this.#draft.source) return;
    this.#chosen = deck ?? null;
    if (deck) this.#onDeck(this.#draft.ticked.length);
    this.#show();
  }

  /** Show what has been chosen. */
  #show() {
    const { source, progress, problem, preview, usualName } = this.#draft;
    const found =
      this.#chosen &&
      preview &&
      tr("room.own-cards-detail", { name: usualName, count: preview.pairs.length });
    const unchanged = this.#chosen === undefined ? this.#presentName : "";
    setText(this.#status, source ? problem || progress || found || tr("draft.reading") : unchanged);
    setText(this.#notes, preview?.reading.notes.join(" ") ?? "");
    this.#status.classList.toggle("problem", problem !== "");
    this.#usual.hidden = !(source || unchanged);
  }
}
