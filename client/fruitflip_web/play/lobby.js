/** The lobby: choosing a game and an opponent, and joining or watching others. */

/** @import { Join, LiveMatch, LobbyState, MatchOptions, Ranking, Vacancy } from "../generated.js" */
/** @import { Context } from "../main.js" */
/** @import { Game } from "../ui/modes.js" */
import {
  AUTO_HANDICAP,
  BOARD_SIZES,
  DEFAULT_CARDS,
  DUEL,
  Level,
  MAX_CODE_LETTERS,
  MIN_CODE_LETTERS,
  NO_HANDICAP,
  SOLO,
  Visibility,
} from "../generated.js";
import {
  box,
  button,
  element,
  heading,
  logo,
  panel,
  paragraph,
  radioGroup,
  region,
  setText,
  showDialog,
  table,
} from "../ui/elements.js";
import { readCode } from "../ui/invite.js";
import { emblem, MODES, showLesson } from "../ui/modes.js";
import { noteExplained } from "../ui/preferences.js";
import { describe, figureOf, labelOf, withRating } from "../ui/wording.js";
import { listedRating, PeoplePanel } from "./people.js";

const LENGTHS = { "30 s": 30, "1 min": 60, "2 min": 120, "5 min": 300 };
const PARTY_ROUNDS = { "1 round": 1, "3 rounds": 3, "5 rounds": 5, "7 rounds": 7 };
const USUAL_ROUNDS = 3;
const HANDICAPS = {
  None: NO_HANDICAP,
  Auto: AUTO_HANDICAP,
  "×1.5": 3,
  "×2": 4,
  "×3": 6,
  "×5": 10,
  "×10": 20,
};
const SHOWN_RANKS = 5;

/**
 * Make a row of a list: a title over a detail, beside a button.
 * @param {string} title @param {string} detail @param {HTMLElement} action
 */
export function entry(title, detail, action) {
  action.setAttribute("aria-label", `${action.textContent}: ${title}`);
  return box("entry", box("", element("bdi", {}, title), paragraph("muted", detail)), action);
}

/**
 * Make the row that joins a waiting player, or a party.
 * @param {Context} context @param {Vacancy} vacancy
 */
export function vacancyEntry(context, { code, settings, player, rounds, rating }) {
  const join = () => afterLesson(context, settings, () => context.go({ type: "Join", code }));
  const figure = rating ? ` (${figureOf(rating)})` : "";
  const title = rounds ? `${labelOf(player)}'s party` : `${labelOf(player)} is waiting${figure}`;
  return entry(title, describe(settings), button("Join", join, "primary"));
}

/**
 * Make the row that watches a match.
 * @param {Context} context @param {LiveMatch} live
 */
export function liveEntry(context, { code, settings, players }) {
  const watch = button("Watch", () => context.go({ type: "Watch", code }));
  const { lobby } = context.session.state;
  const names = players.map((player) => withRating(player, listedRating(lobby, player, settings.mode)));
  return entry(names.join(" v "), describe(settings), watch);
}

/**
 * Make the row that starts the guest's last game again, if there has been one.
 * @param {Context} context
 */
function lastGameEntry(context) {
  const { lastGame } = context.preferences.read();
  if (!lastGame?.options) return null;
  const { options, handicap } = lastGame;
  const details = [
    options.cards && MODES[options.mode].hasBoard && `${options.cards} cards`,
    options.gentle && "Gentle",
  ];
  const detail = [opponentOf(lastGame), ...details, handicap !== NO_HANDICAP && "Handicap"].filter(Boolean);
  const again = button(
    "Play again",
    () => afterLesson(context, options, () => context.go(lastGame)),
    "primary",
  );
  return box("panel", entry(MODES[options.mode].title, detail.join(" · "), again));
}

/**
 * Say whom a request would play with.
 * @param {Join} request
 */
function opponentOf({ options, bot, rounds, visibility }) {
  if (options?.players === SOLO) return "Just me";
  if (bot) return `The ${bot} bot`;
  if (rounds) return "A new party";
  return visibility === Visibility.PRIVATE ? "A friend" : "Quick match";
}

/**
 * Ask which bot to play.
 * @param {(level: string) => void} play
 */
export function chooseBot(play) {
  const choices = Object.values(Level).map((level) => ({
    label: level[0].toUpperCase() + level.slice(1),
    action: () => play(level),
    isPrimary: level === Level.EASY,
  }));
  showDialog("Pick a bot", null, [...choices, { label: "Back" }]);
}

/**
 * Do something, after the mode's lesson if the guest has not had it.
 * @param {Context} context @param {Game} game @param {() => void} action
 */
function afterLesson({ preferences }, game, action) {
  if (preferences.read().explained.includes(game.mode)) return action();
  showLesson(game, () => {
    noteExplained(preferences, game.mode);
    action();
  });
}

/**
 * Make a row of choices, by their labels. The first is chosen.
 * @template Value
 * @param {string} legend @param {Record<string, Value>} values @param {(value: Value) => void} onChoose
 */
function choiceRow(legend, values, onChoose) {
  /** @type {[Value, string][]} */
  const options = Object.entries(values).map(([label, value]) => [value, label]);
  return radioGroup(legend, options, options[0][0], onChoose);
}

/**
 * Make the top of a leaderboard, with the guest's own rating.
 * @param {Ranking | null} ranking
 */
function leaderboard(ranking) {
  if (!ranking?.rows.length) return [];
  const rows = ranking.rows
    .slice(0, SHOWN_RANKS)
    .map((row, index) => [String(index + 1), element("bdi", {}, labelOf(row.player)), figureOf(row)]);
  const own = ranking.own === null ? "Play a person to get a rating." : `Your rating is ${ranking.own}.`;
  return [
    panel(
      `Best at ${MODES[ranking.board].title}`,
      table(["#", "Name", "Rating"], rows),
      paragraph("muted", own),
    ),
  ];
}

/** The lobby's screen. */
export class LobbyScreen {
  /** The session and the preferences. */
  #context;
  /** What the guest has chosen to play. @type {MatchOptions} */
  #options;
  /** The handicap that the guest asks for, against one opponent. */
  #handicap = NO_HANDICAP;
  /** How many are here, and our name if the server has had to change it. */
  #summary = paragraph("muted");
  /** What the chosen mode is. */
  #blurb = paragraph("blurb");
  /** The button for solo play, which some modes lack. */
  #solo = button("Just me", () => this.#start({}, SOLO));
  /** The choice of board, which some modes lack. */
  #sizes = radioGroup(
    "Cards",
    BOARD_SIZES.map((cards) => [cards, String(cards)]),
    DEFAULT_CARDS,
    (cards) => this.#choose({ cards }),
  );
  /** Open rooms, and then live matches. */
  #games = region("stack", (/** @type {[Vacancy[], LiveMatch[]]} */ [rooms, live]) => [
    ...rooms.map((vacancy) => vacancyEntry(this.#context, vacancy)),
    ...live.map((match) => liveEntry(this.#context, match)),
    rooms.length + live.length === 0 && paragraph("muted", "Nobody is waiting or playing just now."),
  ]);
  /** Who else is here. */
  #people;
  /** The chosen mode's leaderboard. */
  #ranking = region("optional", leaderboard);

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    this.#options = { mode: context.preferences.read().mode };
    this.#people = new PeoplePanel(context, (name) => this.#challenge(name));
    const header = element("header", {}, heading(logo()), this.#summary);
    const others = box(
      "stack",
      panel("Join or watch", this.#games.root, this.#codeForm()),
      this.#people.root,
      this.#ranking.root,
    );
    /** All of it. */
    this.root = box(
      "page lobby",
      header,
      box("columns", box("stack", lastGameEntry(context), this.#startPanel()), others),
    );
    this.#choose({});
  }

  /** Show who is here, waiting and playing. */
  update() {
    const { name, state } = this.#context.session;
    const { crowd, rooms, live } = /** @type {LobbyState} */ (state.lobby);
    const counts = [crowd > 1 && `${crowd} here`, rooms.length > 0 && `${rooms.length} waiting`];
    const shownAs = name !== this.#context.preferences.read().name && `Shown as ${name}`;
    setText(this.#summary, [shownAs, ...counts].filter(Boolean).join(" · "));
    this.#games.show([rooms, live]);
    this.#people.show(this.#options.mode);
    this.#ranking.show(state.ranking);
  }

  /** Make the choice of game, and the ways to play it. */
  #startPanel() {
    const modes = radioGroup(
      "Game",
      Object.entries(MODES).map(([name, mode]) => [name, emblem(mode.emblem), mode.title]),
      this.#options.mode,
      (mode) => this.#choose({ mode }),
      "modes",
    );
    const ways = box(
      "ways",
      button("Invite a friend", () => this.#start({ visibility: Visibility.PRIVATE }), "primary"),
      button("Quick match", () => this.#start({})),
      button("Play a bot", () => chooseBot((bot) => this.#start({ bot }))),
      this.#solo,
      button("Start a party", () => this.#chooseRounds()),
    );
    return panel("Pick a game", modes, this.#blurb, ways, this.#optionsPanel());
  }

  /** Make the settings that fold away. */
  #optionsPanel() {
    const length = choiceRow("Length", { Usual: null, ...LENGTHS }, (seconds) => this.#choose({ seconds }));
    const rules = choiceRow("Rules", { "Usual rules": false, Gentle: true }, (gentle) =>
      this.#choose({ gentle }),
    );
    const handicap = choiceRow("Handicap", HANDICAPS, (halves) => {
      this.#handicap = halves;
    });
    rules.append(
      paragraph("note", "Gentle: bumps are free, fruit is easier to hit, and no score goes below 0."),
    );
    handicap.append(
      paragraph("note", "A number helps you against one friend or bot. Auto evens up each rematch."),
    );
    const all = box("stack", this.#sizes, length, rules, handicap);
    return element("details", {}, element("summary", {}, "Options"), all);
  }

  /** Make the box for a room's code. */
  #codeForm() {
    const attributes = { "aria-label": "Room code", placeholder: "Room code", autocapitalize: "characters" };
    const input = element("input", { type: "text", autocomplete: "off", spellcheck: "false", ...attributes });
    const form = element("form", { class: "entry" }, input, element("button", { class: "button" }, "Join"));
    form.onsubmit = (event) => {
      event.preventDefault();
      const code = readCode(input.value);
      const advice = `A code is ${MIN_CODE_LETTERS} to ${MAX_CODE_LETTERS} letters and digits. Check it with your friend.`;
      if (code) this.#context.go({ type: "Join", code });
      else showDialog("That is not a code", paragraph("", advice), [{ label: "OK" }]);
    };
    return form;
  }

  /**
   * Change what is to be played.
   * @param {Partial<MatchOptions>} changes
   */
  #choose(changes) {
    const { mode } = Object.assign(this.#options, changes);
    this.#context.preferences.write({ mode });
    this.#context.session.say({ type: "AskRanking", board: mode });
    this.#people.show(mode);
    this.#blurb.textContent = MODES[mode].blurb;
    this.#solo.disabled = !MODES[mode].players.includes(SOLO);
    this.#sizes.hidden = !MODES[mode].hasBoard;
  }

  /**
   * Challenge someone to the chosen game.
   * @param {string} name
   */
  #challenge(name) {
    const [{ session }, options] = [this.#context, { ...this.#options, players: DUEL }];
    afterLesson(this.#context, options, () => session.say({ type: "ChallengePlayer", name, options }));
  }

  /** Ask how long a party is to be, and open it. */
  #chooseRounds() {
    const choices = Object.entries(PARTY_ROUNDS).map(([label, rounds]) => ({
      label,
      action: () => this.#start({ rounds, visibility: Visibility.PRIVATE }),
      isPrimary: rounds === USUAL_ROUNDS,
    }));
    const about = paragraph(
      "muted",
      "Everyone plays a new opponent each round, and the most wins takes the party.",
    );
    showDialog("How many rounds?", about, [...choices, { label: "Back" }]);
  }

  /**
   * Ask for a seat in the chosen game.
   * @param {Partial<Join>} how
   */
  #start(how, players = DUEL) {
    const options = { ...this.#options, players };
    const handicap = players === DUEL && !how.rounds ? this.#handicap : NO_HANDICAP;
    /** @type {Join} */
    const lastGame = { ...how, type: "Join", options, handicap };
    this.#context.preferences.write({ lastGame });
    afterLesson(this.#context, options, () => this.#context.go(lastGame));
  }
}
