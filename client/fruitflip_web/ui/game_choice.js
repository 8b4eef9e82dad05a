/** Choosing a game: its mode and its options, in the lobby and on the host's page. */

/** @import { MatchOptions } from "../generated.js" */
import {
  BOARD_SIZES,
  CARDS_PER_FACE,
  DEFAULT_CARDS,
  ENDLESS,
  LENGTHS,
  MODES,
  SERIES_LENGTHS,
  SINGLE_MATCHES,
} from "../generated.js";
import { hasSentence, tr } from "./catalogue.js";
import { paragraph, radioGroup } from "./elements.js";
import { modeEmblem } from "./modes.js";

/**
 * Read a game from an address's query, if it names a mode. The server checks the numbers.
 * @param {URLSearchParams} query
 * @returns {MatchOptions | null}
 */
export function gameIn(query) {
  const mode = Object.keys(MODES).find((name) => name === query.get("mode"));
  const [seconds, cards] = ["seconds", "cards"].map(
    (name) => Number(query.get(name)?.match(/^\d{1,4}$/)) || null,
  );
  return mode ? { mode, seconds, cards, gentle: query.has("gentle") } : null;
}

/**
 * Write a game, and anything that goes with it, as an address's query.
 * @param {MatchOptions & {rounds?: number, chosenRounds?: number | null, deck?: string, together?: boolean}} game
 */
export function queryOf(game) {
  const given = Object.entries(game).filter(([, value]) => value);
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
}

/**
 * Give the largest board, up to a wanted size, that a deck fills by itself. A tiny deck gets the smallest board.
 * @param {number} pairs @param {number | null | undefined} wanted
 */
export function boardFor(pairs, wanted) {
  const most = Math.min(pairs * CARDS_PER_FACE, wanted ?? DEFAULT_CARDS);
  return Math.max(BOARD_SIZES[0], ...BOARD_SIZES.filter((cards) => cards <= most));
}

/**
 * Name a length. A room that a window has opened may have one that the page does not offer.
 * @param {number | null} seconds
 */
function lengthLabel(seconds) {
  const key = `length.${seconds === ENDLESS ? "endless" : (seconds ?? "usual")}`;
  return hasSentence(key) ? tr(key) : tr("settings.seconds", { seconds: Number(seconds) });
}

/**
 * Make the choice between single matches and a series. What has been chosen is kept in `terms`.
 * @param {{bestOf: number}} terms @param {() => void} onChange
 */
export function seriesChoice(terms, onChange = () => null) {
  const label = (/** @type {number} */ count) =>
    count === SINGLE_MATCHES ? tr("room.single-matches") : tr("room.best-of", { count });
  const choose = (/** @type {number} */ bestOf) => {
    terms.bestOf = bestOf;
    onChange();
  };
  const made = radioGroup(
    tr("room.series"),
    [SINGLE_MATCHES, ...SERIES_LENGTHS],
    label,
    choose,
    terms.bestOf,
  );
  made.className = "series";
  return made;
}

/** The controls that choose a game. */
export class GameChoice {
  /** The sentence that describes the chosen mode. */
  blurb = paragraph("blurb");
  /** Is called after each choice. */
  #onChange;

  /** @param {MatchOptions} options @param {() => void} onChange */
  constructor(options, onChange) {
    // A choice that the browser has stored may be of a mode that the server no longer has.
    if (!(options.mode in MODES)) [options.mode] = Object.keys(MODES);
    /** What has been chosen. */
    this.options = options;
    this.#onChange = onChange;
    /** The choice of mode. */
    this.modes = radioGroup(
      tr("options.game"),
      Object.keys(MODES),
      (mode) => [modeEmblem(mode), tr(`mode.${mode}`)],
      (mode) => this.#choose({ mode }),
      options.mode,
    );
    this.modes.className = "modes";
    const chosenCards = options.cards ?? DEFAULT_CARDS;
    /** The choice of board, which some modes lack. */
    this.sizes = radioGroup(
      tr("options.cards"),
      BOARD_SIZES,
      String,
      (cards) => this.#choose({ cards }),
      chosenCards,
    );
    /** The choices of length and of rules. */
    this.others = [this.#lengths(), this.#rules()];
    this.#show();
  }

  /**
   * Choose a smaller board if a deck is too small for this one, so that every card is the deck's.
   * @param {number} pairs
   */
  suitDeck(pairs) {
    this.sizes.querySelectorAll("input")[BOARD_SIZES.indexOf(boardFor(pairs, this.options.cards))].click();
  }

  /** Make the choice of length. */
  #lengths() {
    return radioGroup(
      tr("options.length"),
      [...new Set([...LENGTHS, this.options.seconds ?? null])],
      lengthLabel,
      (seconds) => this.#choose({ seconds }),
      this.options.seconds ?? null,
    );
  }

  /** Make the choice between the usual rules and gentle play. */
  #rules() {
    const rules = radioGroup(
      tr("options.rules"),
      [false, true],
      (gentle) => tr(gentle ? "settings.gentle" : "options.usual-rules"),
      (gentle) => this.#choose({ gentle }),
      this.options.gentle ?? false,
    );
    rules.append(paragraph("note", tr("options.gentle-note")));
    return rules;
  }

  /**
   * Change what is to be played.
   * @param {Partial<MatchOptions>} changes
   */
  #choose(changes) {
    Object.assign(this.options, changes);
    this.#show();
    this.#onChange();
  }

  /** Show what depends on the mode. */
  #show() {
    this.blurb.textContent = tr(`mode-blurb.${this.options.mode}`);
    this.sizes.hidden = !MODES[this.options.mode].hasBoard;
  }
}
