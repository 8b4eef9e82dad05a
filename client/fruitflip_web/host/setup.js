/** The host's first screen: choosing the cards and the game, and everything that the server keeps for them. */

import { DEFAULT_CARDS, MODES } from "../generated.js";
import { tr } from "../ui/catalogue.js";
import {
  box,
  button,
  element,
  folded,
  heading,
  logo,
  panel,
  paragraph,
  region,
  toast,
} from "../ui/elements.js";
import { boardFor, GameChoice, gameIn, queryOf } from "../ui/game_choice.js";
/** @import { Library } from "../generated.js" */
/** @import { HostContext } from "./main.js" */
import { beforeLanguageChange, languageButton } from "../ui/language_chooser.js";
import { inChosenLanguage } from "../ui/language_memory.js";
import { DeckEditor } from "./editor.js";
import { deckList, keepingPanel, practiceList, reportList, showPracticeLink } from "./kept.js";
import { RoundsChoice } from "./plan.js";

const RECOUNT_MS = 15_000;

/** The screen on which a party is created. While a party is open, it changes that party's deck instead. */
export class SetupScreen {
  /** The session and the library. */
  #context;
  /** Makes the deck. */
  #editor;
  /** Chooses the game. */
  #game;
  /** Chooses how many rounds the party is to have. */
  #rounds;
  /** The id of a deck that the window has proposed, until the library has been listed. @type {string | null} */
  #proposed;
  /** Stands in the editor's place on a server that takes no uploads from this host. */
  #noUploads = panel(tr("host.cards"), paragraph("muted", tr("error.no-uploads")));
  /** The buttons that start something. They are off while a deck is being stored. */
  #starts = element("fieldset", { class: "stack" });
  /** The button that opens a room for two. */
  #withFriend = button(tr("host.with-friend"), () => this.#start((deck) => this.#openRoom(deck)));
  /** The button that starts Turns for two people at this device. */
  #together = button(tr("host.together"), () =>
    this.#start((deck) => this.#openRoom(deck, { mode: "turns", together: true })),
  );
  /** The button that makes a practice link. */
  #practice = button(tr("host.make-practice"), () => this.#start((deck) => this.#makePractice(deck)));
  /** How many pairs the deck had when something was last started with it; 0 if that is not known. */
  #pairs = 0;
  /** The panel for a new party. */
  #newParty;
  /** The panel for an open party. */
  #openParty;
  /** The host's decks and reports. */
  #kept = region("stack", (/** @type {Library | null} */ library) => this.#makeLists(library));

  /**
   * Make the screen, with what the window or the lobby has proposed, or with what was chosen before a reload.
   * @param {HostContext} context
   */
  constructor(context) {
    const query = new URLSearchParams(context.memory.tab.read().setup);
    this.#context = context;
    this.#editor = new DeckEditor(context, () => this.update());
    this.#game = new GameChoice(gameIn(query) ?? { mode: "memory" }, () => this.update());
    this.#rounds = new RoundsChoice(query, () => this.update());
    this.#proposed = context.memory.hasDraft ? null : query.get("deck");
    this.#newParty = this.#makeGamePanel();
    this.#openParty = this.#makePartyPanel();
    const header = element("header", {}, heading(logo(), " ", tr("host.title")), languageButton());
    const columns = box(
      "columns",
      box("stack", this.#editor.root, this.#noUploads),
      box("stack", this.#newParty, this.#openParty, this.#kept.root),
    );
    /** The screen's element. */
    this.root = box("page setup", header, columns);
    this.#listen();
    this.#editor.restore();
  }

  /** Take dropped files, count each practice link's pupils afresh, and ask before an unsaved list would be lost. */
  #listen() {
    const recount = () => {
      const { session, contents, refresh } = this.#context;
      const isWatched = this.root.isConnected && !document.hidden && session.state.online;
      if (isWatched && contents()?.practices.some(({ isOpen }) => isOpen)) refresh();
    };
    setInterval(recount, RECOUNT_MS);
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      const files = [...(event.dataTransfer?.files ?? [])];
      if (files.length > 0) event.preventDefault();
      if (this.root.isConnected && !this.#editor.root.hidden) this.#editor.takeFiles(files);
    });
    let isCarried = false;
    beforeLanguageChange(async () => {
      isCarried = await this.#editor.carry();
    });
    addEventListener("beforeunload", (event) => {
      if (this.root.isConnected && this.#editor.hasUnsavedWork && !this.#starts.disabled && !isCarried)
        event.preventDefault();
    });
  }

  /** Make the choice of game, and the buttons that start it. */
  #makeGamePanel() {
    const game = this.#game;
    const options = folded(tr("options.title"), game.sizes, ...game.others);
    const create = button(
      tr("host.create"),
      () => this.#start((deck, rounds) => this.#createParty(deck, rounds)),
      "primary large",
    );
    this.#starts.append(create, this.#withFriend, this.#together, this.#practice);
    return panel(tr("games.title"), game.modes, game.blurb, ...this.#rounds.roots, options, this.#starts);
  }

  /** Make the buttons that lead back to the party that is open. */
  #makePartyPanel() {
    const { session, showLibrary } = this.#context;
    const useDeck = (/** @type {string | null} */ deck) => {
      session.say({ type: "UseDeck", deck });
      showLibrary(false);
    };
    const use = button(tr("host.use-cards"), () => this.#start(useDeck), "primary large");
    return panel(
      tr("host.party-is-open"),
      paragraph("muted", tr("host.next-round-cards")),
      use,
      button(tr("home.back-to-party"), () => showLibrary(false)),
    );
  }

  /**
   * Make the lists of decks and reports, and the panel about the secret link.
   * @param {Library | null} library
   */
  #makeLists(library) {
    if (library === null) return [];
    const decks = deckList(this.#context, library.decks, (source) => {
      this.#editor.open(source);
      this.#editor.root.scrollIntoView();
    });
    return [
      decks,
      reportList(this.#context, library.reportPages.flat()),
      practiceList(this.#context, library.practices),
      keepingPanel(this.#context, library),
    ];
  }

  /** Show the library, and what this host may do. */
  update() {
    const [{ hosting, party }, library] = [this.#context.session.state, this.#context.contents()];
    const mayUpload = hosting?.mayUpload ?? true;
    [this.#editor.root.hidden, this.#noUploads.hidden] = [!mayUpload, mayUpload];
    [this.#newParty.hidden, this.#openParty.hidden] = [Boolean(hosting?.party), !hosting?.party];
    const { mode, cards } = party?.settings ?? this.#game.options;
    this.#withFriend.hidden = !(mayUpload && MODES[mode].hasBoard);
    this.#together.hidden = !mayUpload;
    this.#practice.hidden = !library?.offersPractice;
    this.#editor.update(cards || DEFAULT_CARDS);
    this.#rounds.update(MODES[mode].hasBoard ? this.#editor.parts.part : null);
    this.#kept.show(library);
    const proposed = library?.decks.find(({ deck }) => deck === this.#proposed);
    if (library) this.#proposed = null;
    if (proposed) this.#editor.open(proposed);
    if (library) this.#remember();
  }

  /** Have the tab keep what has been chosen, so that a reload loses none of it. */
  #remember() {
    const chosen = { ...this.#game.options, chosenRounds: this.#rounds.chosen, deck: this.#editor.keptDeck };
    this.#context.memory.tab.write({ setup: String(queryOf(chosen)) });
  }

  /**
   * Store the deck, and then start something with it. A second click meanwhile does nothing.
   * @param {(deck: string | null, rounds: number) => void} start
   */
  async #start(start) {
    if (this.#starts.disabled) return;
    this.#starts.disabled = true;
    await this.#context.attempt(async () => {
      await this.#editor.settle();
      const rounds = this.#rounds.count;
      this.#pairs = this.#editor.parts.part?.count ?? 0;
      const deck = await this.#editor.deckToPlay();
      if (deck !== undefined) await this.#context.library.run(async () => void start(deck, rounds));
    });
    this.#starts.disabled = false;
  }

  /**
   * Ask the server for the party.
   * @param {string | null} deck @param {number} rounds
   */
  #createParty(deck, rounds) {
    const { session, memory } = this.#context;
    session.ask({
      type: "Host",
      secret: memory.secretBytes,
      options: this.#game.options,
      rounds,
      deck,
    });
  }

  /**
   * Make a practice link for a deck, and show it.
   * @param {string | null} deck
   */
  async #makePractice(deck) {
    if (deck === null) return toast(tr("host.choose-cards-first"));
    await this.#context.refresh({ type: "OpenPractice", deck });
    const made = this.#context.contents()?.practices.find((link) => link.deck === deck && link.isOpen);
    if (made) showPracticeLink(made);
  }

  /**
   * Go to the guests' page, which asks for a name and opens a private room with the deck.
   * @param {string | null} deck @param {{mode?: string, together?: boolean}} changes
   */
  #openRoom(deck, changes = {}) {
    if (deck === null) return toast(tr("host.choose-cards-first"));
    this.#context.memory.remember();
    const cards = this.#pairs ? boardFor(this.#pairs, this.#game.options.cards) : this.#game.options.cards;
    location.assign(inChosenLanguage(`./?${queryOf({ ...this.#game.options, ...changes, cards, deck })}`));
  }
}
