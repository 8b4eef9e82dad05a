/** The dialogs in which two players choose what to play: a proposal in a room, and Turns on one device. */

import {
  AUTO_HANDICAP,
  DUEL,
  FIXED_HANDICAPS,
  MAX_NAME_LETTERS,
  MODES,
  NO_HANDICAP,
  SINGLE_MATCHES,
  Venue,
} from "../generated.js";
import { figure, tr } from "../ui/catalogue.js";
/** @import { Join, RoomState } from "../generated.js" */
/** @import { Context } from "../main.js" */
import { folded, radioGroup, toast, verbatim } from "../ui/elements.js";
import { labelled, showForm, textBox } from "../ui/forms.js";
import { GameChoice, seriesChoice } from "../ui/game_choice.js";
import { cleanName } from "../ui/names.js";
import { findByName } from "../ui/preferences.js";
import { labelOf } from "../ui/wording.js";
import { DeckPicker } from "./deck_picker.js";

const NOBODY = -1;
const AUTOMATIC = -2;
const USUAL_HELP = 4; // In halves.

/** The choice of which player gets a handicap, and how large it is. */
class HelpChoice {
  /** The seat that is helped, or NOBODY, or AUTOMATIC. */
  #seat;
  /** That seat's factor, in halves. */
  #halves;
  /** The choice of factor. */
  #sizes;

  /** @param {string[]} names @param {{handicaps: number[], autoHandicap: boolean}} present */
  constructor(names, { handicaps, autoHandicap }) {
    this.#seat = autoHandicap ? AUTOMATIC : handicaps.findIndex((halves) => halves !== NO_HANDICAP);
    this.#halves = handicaps[this.#seat] ?? USUAL_HELP;
    const label = (/** @type {number} */ seat) =>
      seat >= 0 ? verbatim(names[seat]) : tr(seat === NOBODY ? "room.help-nobody" : "options.auto-handicap");
    const factors = [...new Set([...FIXED_HANDICAPS, this.#halves])].sort((first, second) => first - second);
    const setFactor = (/** @type {number} */ halves) => {
      this.#halves = halves;
    };
    const who = radioGroup(
      tr("room.help-for"),
      [NOBODY, ...names.keys(), AUTOMATIC],
      label,
      (seat) => this.#help(seat),
      this.#seat,
    );
    this.#sizes = radioGroup(
      tr("room.help-size"),
      factors,
      (halves) => figure(`×${halves / NO_HANDICAP}`),
      setFactor,
      this.#halves,
    );
    /** The choice's elements. */
    this.roots = [who, this.#sizes];
    this.#help(this.#seat);
  }

  /**
   * Choose who is helped.
   * @param {number} seat
   */
  #help(seat) {
    [this.#seat, this.#sizes.hidden] = [seat, seat < 0];
  }

  /** Each seat's factor, as the server takes it. */
  get handicaps() {
    const usual = this.#seat === AUTOMATIC ? AUTO_HANDICAP : NO_HANDICAP;
    return [0, 1].map((seat) => (seat === this.#seat ? this.#halves : usual));
  }
}

/**
 * Offer to change a room's game. The other player is then asked, if there is one.
 * @param {Context} context @param {RoomState} room
 */
export function showProposalForm(context, room) {
  const { settings } = room;
  const [isDuel, isTogether] = [settings.players === DUEL, settings.venue === Venue.TOGETHER];
  /** @type {DeckPicker} */
  const deck = new DeckPicker(context, room.deckName, (pairs) => game.suitDeck(pairs));
  const showDeck = () => {
    deck.root.hidden = !(room.mayUseDeck && MODES[game.options.mode].hasBoard);
  };
  const game = new GameChoice({ mode: settings.mode, ...room.options }, showDeck);
  const names = room.occupants.map((occupant) =>
    occupant ? labelOf(occupant.player) : tr("room.free-seat"),
  );
  const help = new HelpChoice(names, settings);
  const series = { bestOf: room.bestOf };
  const forTwo = isDuel ? [seriesChoice(series), ...help.roots] : [];
  const propose = () =>
    context.session.say({
      type: "Propose",
      options: game.options,
      ...series,
      handicaps: help.handicaps,
      ...deck.choice,
    });
  const hasOther =
    !isTogether && room.occupants.filter((occupant) => occupant && !occupant.level).length === DUEL;
  showDeck();
  showForm(
    tr("room.change"),
    [
      ...(isTogether ? [] : [game.modes]),
      game.sizes,
      ...forTwo,
      deck.root,
      ...(isTogether ? [] : [folded(tr("options.title"), ...game.others)]),
    ],
    [
      { label: tr("button.cancel") },
      {
        label: tr(hasOther ? "room.propose" : "button.done"),
        action: propose,
        isPrimary: true,
        canClose: () => deck.isReady(),
      },
    ],
  );
}

/**
 * Ask who else is playing on this device, and with which cards.
 * @param {Context} context @param {(request: Join) => void} play
 * @param {Join | null} given The deck and the board that the host's page has chosen.
 */
export function showTogetherForm(context, play, given = null) {
  const { name, lastGame } = context.preferences.read();
  const partner = textBox(lastGame?.partner ?? tr("together.default-name"), MAX_NAME_LETTERS);
  const cards = (given ?? (lastGame?.partner ? lastGame : null))?.options?.cards;
  const game = new GameChoice({ mode: "turns", players: DUEL, cards }, () => null);
  const deck = new DeckPicker(context, "", (pairs) => game.suitDeck(pairs));
  deck.root.hidden = given !== null;
  const series = { bestOf: SINGLE_MATCHES };
  const help = new HelpChoice([name, tr("together.other")], { handicaps: [], autoHandicap: false });
  const start = () =>
    play({
      type: "Join",
      options: game.options,
      partner: cleanName(partner.value),
      ...series,
      deck: given?.deck ?? deck.choice.deck,
      handicap: help.handicaps[0],
      partnerHandicap: help.handicaps[1],
    });
  const hasName = () => {
    const isUsable = cleanName(partner.value) !== "" && !findByName([{ name }], partner.value);
    if (!isUsable) toast(tr("together.same-name"));
    return isUsable;
  };
  showForm(
    tr("together.question"),
    [
      labelled(tr("together.name"), partner),
      game.sizes,
      deck.root,
      folded(tr("options.title"), seriesChoice(series), ...help.roots),
    ],
    [
      { label: tr("button.cancel") },
      {
        label: tr("button.play"),
        action: start,
        isPrimary: true,
        canClose: () => hasName() && deck.isReady(),
      },
    ],
  );
}
