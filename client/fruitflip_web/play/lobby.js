/** The lobby: choosing a game and an opponent, and joining or watching others. */

import {
  AUTO_HANDICAP,
  DEFAULT_CARDS,
  DUEL,
  ENDLESS,
  FIXED_HANDICAPS,
  Level,
  MAX_CODE_LETTERS,
  MIN_CODE_LETTERS,
  MODES,
  NO_HANDICAP,
  SINGLE_MATCHES,
  SOLO,
  Visibility,
} from "../generated.js";
import { dotted, figure, tr } from "../ui/catalogue.js";
import { showDialog } from "../ui/dialogs.js";
import {
  box,
  button,
  element,
  folded,
  heading,
  logo,
  panel,
  paragraph,
  radioGroup,
  region,
  setText,
  table,
  verbatim,
} from "../ui/elements.js";
import { GameChoice, queryOf, seriesChoice } from "../ui/game_choice.js";
import { readCode } from "../ui/invite.js";
/** @import { Join, LiveMatch, LobbyState, MatchOptions, Ranking, Vacancy } from "../generated.js" */
/** @import { Context } from "../main.js" */
/** @import { Game } from "../ui/modes.js" */
/** @import { Row } from "./people.js" */
import { inChosenLanguage } from "../ui/language_memory.js";
import { showLesson } from "../ui/modes.js";
import { bestKey, noteExplained } from "../ui/preferences.js";
import { describe, figureOf, labelOf, scoreOf, withRating } from "../ui/wording.js";
import { challengeSwitch, listedRating, othersHere, personButton, searchBox } from "./people.js";
import { showTogetherForm } from "./terms.js";

/** @typedef {{options: MatchOptions, handicap: number, bestOf: number, areOptionsOpen: boolean}} LobbyChoices What has been chosen. */

const SHOWN_RANKS = 5;

/**
 * Make a row of a list: a title over a detail, beside a button.
 * @param {string} title @param {string} detail @param {HTMLElement} action
 */
export function entry(title, detail, action) {
  action.setAttribute("aria-label", tr("lobby.row-button", { action: action.textContent ?? "", title }));
  return box("entry", box("", element("bdi", {}, title), paragraph("muted", detail)), action);
}

/**
 * Make the row that joins a waiting player, or a party.
 * @param {Context} context @param {Vacancy} vacancy
 */
export function vacancyEntry(context, { code, settings, player, rounds, rating }) {
  const join = () => afterLesson(context, settings, () => context.go({ type: "Join", code }));
  const title = rounds
    ? tr("lobby.party-of", { name: labelOf(player) })
    : tr("lobby.player-waits", { name: withRating(player, rating) });
  return entry(title, describe(settings), button(tr("button.join"), join, "primary"));
}

/**
 * Make the row that watches a match.
 * @param {Context} context @param {LiveMatch} live
 */
export function liveEntry(context, { code, settings, players }) {
  const watch = button(tr("button.watch"), () => context.go({ type: "Watch", code }));
  const { lobby } = context.session.state;
  const [first, second] = players.map((player) =>
    withRating(player, listedRating(lobby, player, settings.mode)),
  );
  return entry(second ? tr("players.versus", { first, second }) : first, describe(settings), watch);
}

/**
 * Make the row that starts the guest's last game again, if there has been one.
 * @param {Context} context
 */
function lastGameEntry(context) {
  const { lastGame } = context.preferences.read();
  if (!lastGame?.options) return null;
  const { rounds, options, handicap = NO_HANDICAP, bestOf = SINGLE_MATCHES } = lastGame;
  const detail = [
    opponentOf(lastGame),
    options.cards && MODES[options.mode].hasBoard && tr("settings.cards", { count: options.cards }),
    options.gentle && tr("settings.gentle"),
    bestOf > SINGLE_MATCHES && tr("room.best-of", { count: bestOf }),
    handicap !== NO_HANDICAP && tr("options.handicap"),
  ].filter(Boolean);
  const again = button(
    tr("action.play-again"),
    () =>
      rounds
        ? openHostPage(context, { ...options, rounds })
        : afterLesson(context, options, () => context.go(lastGame)),
    "primary",
  );
  return box("panel", entry(tr(`mode.${options.mode}`), dotted(detail), again));
}

/**
 * Open the host's page, where a party or a deck of one's own is made, and propose a game to it.
 * @param {Context} context @param {MatchOptions & {rounds?: number}} game
 */
function openHostPage({ player }, game) {
  player?.tab.write({ isHosting: true });
  location.assign(inChosenLanguage(`host?${queryOf(game)}`));
}

/**
 * Say who the opponent is in a request for a game.
 * @param {Join} request
 */
function opponentOf({ options, bot, rounds, visibility, partner }) {
  if (partner) return tr("last-game.together", { name: partner });
  if (options?.players === SOLO) return tr("company.me");
  if (bot) return tr("last-game.bot", { level: tr(`bot-level.${bot}`) });
  if (rounds) return tr("company.group");
  return tr(visibility === Visibility.PRIVATE ? "company.friend" : "lobby.quick-match");
}

/**
 * Ask which bot to play.
 * @param {(level: string) => void} play
 */
export function chooseBot(play) {
  const choices = Object.values(Level).map((level) => ({
    label: tr(`bot-level.${level}`),
    action: () => play(level),
    isPrimary: level === Level.EASY,
  }));
  showDialog(tr("games.pick-bot"), null, [...choices, { label: tr("button.back") }]);
}

/**
 * Run an action that starts a game. If the guest is new to its mode, show the lesson first.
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
 * Start a game, and remember it as the last. A player's own cards are deleted after play, so they are not remembered.
 * @param {Context} context @param {Join} request
 */
export function startGame(context, request) {
  context.preferences.write({ lastGame: { ...request, deck: undefined } });
  afterLesson(context, /** @type {MatchOptions} */ (request.options), () => context.go(request));
}

/**
 * Make the panel with the two games that Fruitflip began as, which no option changes.
 * @param {Context} context
 */
function originalsPanel(context) {
  /** @param {MatchOptions} options */
  const play = (options) =>
    button(tr("button.play"), () =>
      startGame(context, { type: "Join", options: { ...options, players: SOLO } }),
    );
  const board = { mode: "memory", cards: DEFAULT_CARDS, seconds: ENDLESS, gentle: false };
  const best = context.preferences.read().bests[bestKey(board)];
  const toBeat = best === undefined ? tr("games.no-best") : tr("games.best", { score: scoreOf(best, board) });
  return panel(
    tr("lobby.originals"),
    entry(
      tr("lobby.concentration"),
      dotted([tr("settings.cards", { count: board.cards }), toBeat]),
      play(board),
    ),
    entry(tr("lobby.endless-fruit"), tr("lobby.no-clock"), play({ mode: "fruit", seconds: ENDLESS })),
  );
}

/**
 * Give the label of a handicap that can be chosen.
 * @param {number} halves
 */
function handicapLabel(halves) {
  if (halves === AUTO_HANDICAP) return tr("options.auto-handicap");
  return halves === NO_HANDICAP ? tr("options.no-handicap") : figure(`×${halves / NO_HANDICAP}`);
}

/**
 * Make the top of a leaderboard, with the guest's own rating.
 * @param {Ranking | null} ranking
 */
function leaderboard(ranking) {
  if (!ranking?.rows.length) return [];
  const rows = ranking.rows
    .slice(0, SHOWN_RANKS)
    .map((row, index) => [String(index + 1), verbatim(labelOf(row.player)), figureOf(row)]);
  const own = ranking.own === null ? tr("lobby.unrated") : tr("lobby.own-rating", { rating: ranking.own });
  return [
    panel(
      tr("lobby.best-at", { mode: tr(`mode.${ranking.board}`) }),
      table(["#", tr("column.name"), tr("column.rating")], rows),
      paragraph("muted", own),
    ),
  ];
}

/** The lobby's screen. */
export class LobbyScreen {
  /** The session and the preferences. */
  #context;
  /** What the guest has chosen to play. */
  #game;
  /** Every choice. The tab keeps them through a match, a lost connection and a reload. @type {LobbyChoices} */
  #choices;
  /** The box that finds people, when there are too many to list. */
  #search = searchBox((text) => this.#context.session.say({ type: "FindPeople", text }));
  /** The line that counts the people here, and gives the guest's name if the server has changed it. */
  #summary = paragraph("muted");
  /** The button for solo play, which some modes lack. */
  #solo = button(tr("company.me"), () => this.#start({}, SOLO));
  /** The list of open rooms, followed by the live matches. */
  #games = region("stack", (/** @type {[Vacancy[], LiveMatch[]]} */ [rooms, live]) => [
    ...rooms.map((vacancy) => vacancyEntry(this.#context, vacancy)),
    ...live.map((match) => liveEntry(this.#context, match)),
    rooms.length + live.length === 0 && paragraph("muted", tr("lobby.no-games")),
  ]);
  /** The list of the other people here. */
  #people = region("people", (/** @type {Row[]} */ rows) => [
    ...rows.map((row) => personButton(row, (name) => this.#challenge(name))),
    rows.length === 0 && paragraph("muted", tr("people.nobody")),
  ]);
  /** The chosen mode's leaderboard. */
  #ranking = region("optional", leaderboard);

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    const options = { mode: context.preferences.read().mode };
    this.#choices = context.player?.tab.read().choices ?? {
      options,
      handicap: NO_HANDICAP,
      bestOf: SINGLE_MATCHES,
      areOptionsOpen: false,
    };
    this.#game = new GameChoice(this.#choices.options, () => this.#showMode());
    const header = element("header", {}, heading(logo()), this.#summary);
    const others = box(
      "stack",
      panel(tr("lobby.games"), this.#games.root, this.#codeForm()),
      panel(tr("people.title"), this.#search.root, this.#people.root, challengeSwitch(context)),
      this.#ranking.root,
    );
    /** The screen's element. */
    this.root = box(
      "page lobby",
      header,
      box(
        "columns",
        box("stack", lastGameEntry(context), this.#startPanel(), originalsPanel(context)),
        others,
      ),
    );
    this.#showMode();
  }

  /** Show who is here, waiting and playing. */
  update() {
    const { state } = this.#context.session;
    const { name } = state;
    const { crowd, rooms, live } = /** @type {LobbyState} */ (state.lobby);
    const counts = [
      crowd > 1 && tr("lobby.here", { count: crowd }),
      rooms.length > 0 && tr("lobby.waiting", { count: rooms.length }),
    ];
    const shownAs = name !== this.#context.preferences.read().name && tr("lobby.shown-as", { name });
    setText(this.#summary, dotted([shownAs, ...counts]));
    this.#games.show([rooms, live]);
    this.#search.update(/** @type {LobbyState} */ (state.lobby));
    this.#people.show(othersHere(this.#context, this.#game.options.mode));
    this.#ranking.show(state.ranking);
  }

  /** Go back to the first screen. */
  back() {
    this.#context.player?.change();
  }

  /**
   * Change some choices, and have the tab keep them all.
   * @param {Partial<LobbyChoices>} changes
   */
  #choose(changes) {
    this.#context.player?.tab.write({ choices: Object.assign(this.#choices, changes) });
  }

  /** Make the choice of game, and the ways to play it. */
  #startPanel() {
    const ways = box(
      "ways",
      button(tr("invite.friend"), () => this.#start({ visibility: Visibility.PRIVATE }), "primary"),
      button(tr("lobby.quick-match"), () => this.#start({})),
      button(tr("games.bot"), () => chooseBot((bot) => this.#start({ bot }))),
      this.#solo,
      button(tr("company.together"), () =>
        showTogetherForm(this.#context, (request) => startGame(this.#context, request)),
      ),
      button(tr("lobby.start-party"), () => openHostPage(this.#context, this.#game.options)),
      button(tr("lobby.own-cards"), () => openHostPage(this.#context, this.#game.options)),
    );
    return panel(tr("games.title"), this.#game.modes, this.#game.blurb, ways, this.#optionsPanel());
  }

  /** Make the options, which are folded away until the guest opens them. */
  #optionsPanel() {
    const handicaps = [NO_HANDICAP, AUTO_HANDICAP, ...FIXED_HANDICAPS];
    const handicap = radioGroup(
      tr("options.handicap"),
      handicaps,
      handicapLabel,
      (halves) => this.#choose({ handicap: halves }),
      this.#choices.handicap,
    );
    const series = seriesChoice(this.#choices, () => this.#choose({}));
    handicap.append(paragraph("note", tr("options.handicap-note")));
    const all = folded(tr("options.title"), this.#game.sizes, ...this.#game.others, series, handicap);
    all.open = this.#choices.areOptionsOpen;
    all.ontoggle = () => this.#choose({ areOptionsOpen: all.open });
    return all;
  }

  /** Make the box for a room's code. */
  #codeForm() {
    const attributes = {
      "aria-label": tr("lobby.room-code"),
      placeholder: tr("lobby.room-code"),
      autocapitalize: "characters",
    };
    const input = element("input", { type: "text", autocomplete: "off", spellcheck: "false", ...attributes });
    const form = element(
      "form",
      { class: "entry" },
      input,
      element("button", { class: "button" }, tr("button.join")),
    );
    form.onsubmit = (event) => {
      event.preventDefault();
      const code = readCode(input.value);
      const advice = tr("address.bad-code", { least: MIN_CODE_LETTERS, most: MAX_CODE_LETTERS });
      if (code) this.#context.go({ type: "Join", code });
      else showDialog(tr("lobby.not-a-code"), paragraph("", advice), [{ label: tr("button.ok") }]);
    };
    return form;
  }

  /** Show what depends on the chosen mode. */
  #showMode() {
    const { mode } = this.#game.options;
    this.#context.preferences.write({ mode });
    this.#choose({ options: this.#game.options });
    this.#context.session.say({ type: "AskRanking", board: mode });
    this.#people.show(othersHere(this.#context, mode));
    this.#solo.disabled = !MODES[mode].players.includes(SOLO);
  }

  /**
   * Challenge someone to the chosen game.
   * @param {string} name
   */
  #challenge(name) {
    const [{ session }, options] = [this.#context, { ...this.#game.options, players: DUEL }];
    afterLesson(this.#context, options, () => session.say({ type: "ChallengePlayer", name, options }));
  }

  /**
   * Ask for a seat in the chosen game.
   * @param {Partial<Join>} how
   */
  #start(how, players = DUEL) {
    const options = { ...this.#game.options, players };
    const { handicap, bestOf } = this.#choices;
    startGame(this.#context, {
      ...how,
      type: "Join",
      options,
      ...(players === DUEL && { handicap, bestOf }),
    });
  }
}
