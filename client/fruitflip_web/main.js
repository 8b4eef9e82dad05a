/** The page's entry: it owns the session, and routes from the session's state to each screen. */

import { LibraryClient } from "./decks/library.js";
/** @import { Join, MatchOffers } from "./generated.js" */
/** @import { EarlierPlace, Problem } from "./session/session.js" */
/** @import { Destination } from "./session/state.js" */
/** @import { Preferences } from "./ui/preferences.js" */
/** @import { Screen } from "./ui/screens.js" */
/** @import { TabMemory } from "./ui/tab_memory.js" */
import { ErrorCode } from "./generated.js";
import { ConnectingScreen, ReconnectingBar } from "./play/connecting.js";
import { LobbyScreen, startGame } from "./play/lobby.js";
import { MatchScreen } from "./play/match/screen.js";
import { PartyScreen } from "./play/party.js";
import { challengeBar } from "./play/people.js";
import { playerBar, takePersonalLink } from "./play/player.js";
import { PracticeScreen } from "./play/practice.js";
import { RoomScreen } from "./play/room.js";
import { showTogetherForm } from "./play/terms.js";
import { WelcomeScreen } from "./play/welcome.js";
import { Session } from "./session/session.js";
import { tr } from "./ui/catalogue.js";
import { showDialog } from "./ui/dialogs.js";
import { buttonRegion, paragraph, toast } from "./ui/elements.js";
import { gameIn } from "./ui/game_choice.js";
import { BackButton, setAddress } from "./ui/history.js";
import { readCode } from "./ui/invite.js";
import { beforeLanguageChange } from "./ui/language_chooser.js";
import { ownQuery, takeLanguageFromAddress } from "./ui/language_memory.js";
import { choosePlayer, findByName, hasUnfinishedMatch, openDevice } from "./ui/preferences.js";
import { ScreenHolder } from "./ui/screens.js";
import { Sounds } from "./ui/sounds.js";
import { isSameVisit, openTabMemory } from "./ui/tab_memory.js";
import { explain } from "./ui/wording.js";

/**
 * @typedef {object} Context What every screen works with.
 * @property {Session} session The connection to the server, and our place there.
 * @property {Preferences} preferences The guest's choices.
 * @property {Sounds} sounds Plays the sounds.
 * @property {(request: Destination) => void} go Goes to another place, or with no connection to the first screen.
 * @property {PlayerContext | null} player What only a player has. A host who watches a match is no player.
 */
/**
 * @typedef {object} PlayerContext What a player's screens can do about the player.
 * @property {TabMemory} tab What the tab remembers.
 * @property {LibraryClient} library Uploads the player's own cards.
 * @property {() => void} change Asks who is playing.
 * @property {() => void} reconnect Logs in again, under the player's new name, and returns to the same place.
 */

/** Refusals that come some time after a challenge. They are toasts, since a dialog would take the focus. */
const UNANSWERED = [ErrorCode.CHALLENGE_DECLINED, ErrorCode.CHALLENGE_EXPIRED];
/** The failures of a request for a leaderboard. The lobby just shows no leaderboard. */
const QUIET_REFUSALS = [ErrorCode.NO_RECORDS, ErrorCode.RECORD_NOT_READ];
/** The ways in which a host sends a player away. */
const REMOVALS = [ErrorCode.REMOVED, ErrorCode.KICKED, ErrorCode.BANNED];
/** The refusals after which a guest may try the same party again: under another name, or once it is unlocked. */
const KEPT_OUT = [ErrorCode.REMOVED, ErrorCode.PARTY_LOCKED];
/** On a phone or a tablet, a page that is hidden is about to be frozen, and its owner is not looking. */
const HANDHELD = matchMedia("(pointer: coarse)");

/**
 * Give the request for the place that the page's address names.
 * @returns {Destination}
 */
function invitedRequest() {
  const code = readCode(location.hash);
  return code ? { type: "Join", code } : { type: "Browse" };
}

/**
 * Give the request for a private room with a deck, if the host's page has sent the guest here for that.
 * With a `partner` it is for two people at this device, whose names are still to be asked.
 * @param {URLSearchParams} query
 * @returns {Join | null}
 */
function roomWithDeck(query) {
  const [options, deck] = [gameIn(query), query.get("deck")?.match(/^[0-9a-f]{32}$/)?.[0]];
  const partner = query.has("together") ? tr("together.default-name") : null;
  return options && deck ? { type: "Join", options, deck, partner } : null;
}

/** The application: it owns the session, and shows the screen that the session's state calls for. */
class App {
  /** Everyone who plays on this device. */
  #device = openDevice();
  /** Who plays in this tab, and where. */
  #tab = openTabMemory();
  /** Plays the sounds. */
  #sounds = new Sounds(this.#device);
  /** The query that the page was opened with. */
  #query = ownQuery();
  /** The room that is to be opened once the guest has given a name. */
  #ownRoom = roomWithDeck(this.#query);
  /** The first screen. */
  #welcome = new WelcomeScreen(this.#device, this.#tab.read().password, (name, password) => {
    this.#tab.write({ password });
    this.#join(name);
  });
  /** Holds every other screen. */
  #screens = new ScreenHolder(() => this.#context?.session.wake());
  /** The session and its player, once someone has asked to play. @type {Context | null} */
  #context = null;
  /** Whether we were last noted to be in a match. @type {boolean | null} */
  #isInMatch = null;
  /** The screen's class and subject. When either changes, a new screen is made. @type {unknown[]} */
  #route = [];
  /** The bar that shows an open challenge, over any screen. */
  #challenge = buttonRegion("", (/** @type {MatchOffers | null} */ offers) =>
    this.#context ? challengeBar(this.#context, offers) : [],
  );
  /** The bar that is shown over the last screen while the connection is down. */
  #reconnecting = new ReconnectingBar(() => this.#disconnect(null));
  /** A refusal that waits until there is a screen to show it over. @type {Problem | null} */
  #refusal = null;

  /** Listen to the page. Ask who is playing, unless the tab's last player is still here. */
  start() {
    takeLanguageFromAddress();
    beforeLanguageChange(() => this.#ownRoom && setAddress(`?${this.#query}${location.hash}`));
    // A proxy may serve the page without its trailing slash, which relative URLs need.
    setAddress(`${location.pathname.replace(/\/?$/, "/")}${location.hash}`);
    for (const type of ["visibilitychange", "pagehide"])
      addEventListener(type, () => this.#tab.write({ seenAt: Date.now() }));
    document.addEventListener("visibilitychange", () => document.hidden && HANDHELD.matches && this.#sleep());
    document.addEventListener("freeze", () => this.#sleep());
    addEventListener("pageshow", ({ persisted }) => persisted && this.#comeBack());
    new BackButton(
      () => this.#screens.stepBack,
      () => this.#askWhoIsPlaying(),
    );
    this.#screens.root.before(this.#challenge.root, this.#reconnecting.root);
    const { player, returnRequest } = this.#tab.read();
    const isKnown = player && findByName(this.#device.read().profiles, player);
    if (returnRequest && isKnown && isSameVisit(this.#tab)) return this.#resume(player);
    this.#tab.write({ returnRequest: null });
    if (takePersonalLink(this.#device)) this.#welcome.ask();
    this.#welcome.submitIfAsked();
  }

  /** Hang up while the page is not running, unless the session has ended. */
  #sleep() {
    if (!this.#context?.session.error) this.#context?.session.sleep();
  }

  /** Go on when the browser shows the page again after another. Only the host's page leads back to the same player. */
  #comeBack() {
    if (this.#tab.read().isHosting) this.#tab.write({ isHosting: false });
    else this.#askWhoIsPlaying();
  }

  /**
   * Take a player where the address leads. If they have left a match, and the address names no other
   * place, first ask the server how that match stands.
   * @param {string} player
   */
  #join(player) {
    const request = this.#ownRoom && !this.#ownRoom.partner ? this.#ownRoom : invitedRequest();
    const profile = findByName(this.#device.read().profiles, player);
    const isElsewhere =
      this.#ownRoom !== null || ![null, profile?.unfinishedCode].includes(readCode(location.hash));
    const hasMatch = profile && hasUnfinishedMatch(profile) && !isElsewhere;
    if (player !== this.#tab.read().player) this.#tab.write({ choices: null });
    this.#connect(player, request, hasMatch ? { returnRequest: { type: "Resume" }, party: null } : null);
  }

  /**
   * Take the tab's player back to the place that the tab remembers.
   * @param {string} player
   */
  #resume(player) {
    const { returnRequest, rejoinRequest, party } = this.#tab.read();
    this.#connect(player, rejoinRequest ?? invitedRequest(), { returnRequest, party });
  }

  /**
   * Start a session for the player with this name.
   * @param {string} player @param {Destination} request @param {EarlierPlace | null} earlier
   */
  #connect(player, request, earlier) {
    this.#context?.session.end();
    const preferences = choosePlayer(this.#device, player);
    const { secret, name, allowsChallenges } = preferences.read();
    const identity = { secret: Uint8Array.from(secret), name, password: this.#tab.read().password };
    const session = new Session(identity, request, earlier, () => this.#update());
    session.allowChallenges(allowsChallenges);
    this.#tab.write({ player: name, returnRequest: earlier?.returnRequest ?? null, isHosting: false });
    this.#isInMatch = this.#refusal = null;
    this.#route = [];
    this.#context = {
      session,
      preferences,
      sounds: this.#sounds,
      go: (place) => (session.state.online ? session.ask(place) : this.#disconnect(session.error)),
      player: {
        tab: this.#tab,
        library: new LibraryClient(session),
        change: () => this.#changePlayer(session),
        reconnect: () => this.#resume(preferences.read().name),
      },
    };
    this.#update();
  }

  /**
   * End any session, and go back to the first screen. The typed name is kept only if the player never got a place.
   * @param {Problem | null} problem
   */
  #disconnect(problem) {
    const hadPlace = this.#tab.read().returnRequest !== null;
    this.#noteRemoval(problem);
    this.#context?.session.end();
    this.#context = null;
    this.#tab.write({ returnRequest: null });
    this.#challenge.show(null);
    this.#showConnection(true);
    this.#show(null, []);
    if (hadPlace || problem === null) this.#welcome.ask();
    this.#welcome.explain(problem);
  }

  /** Ask who is playing. The last player keeps their seat for a while, as if they had closed the page. */
  #askWhoIsPlaying() {
    takePersonalLink(this.#device);
    if (this.#context) this.#disconnect(null);
    else this.#welcome.ask();
  }

  /**
   * Let someone else play. They may come to the same party or practice link, but not to the same room.
   * @param {Session} session
   */
  #changePlayer({ state }) {
    if (state.room && !state.party && !state.room.practiceLink) setAddress(location.pathname);
    this.#askWhoIsPlaying();
  }

  /** Show the session's state. A result stays up even if the server has gone since. */
  #update() {
    const context = this.#context;
    if (context === null) return;
    const { session } = context;
    const { state, error } = session;
    const keepsResult =
      state.match?.finished && !state.room?.practiceLink && error?.code !== ErrorCode.REPLACED;
    context.player?.library.update();
    // A guest who needs an invite is sent away in place of the lobby. Any refusal before that says more.
    if (error?.code === ErrorCode.INVITE_NEEDED) return this.#disconnect(this.#refusal ?? error);
    if (error && !keepsResult) return this.#disconnect(error);
    if (session.refusal && KEPT_OUT.includes(session.refusal.code)) return this.#waitOutside(session.refusal);
    const [Kind, subject] = route(session);
    if (Kind !== this.#route[0] || subject !== this.#route[1]) this.#show(new Kind(context), [Kind, subject]);
    this.#screens.screen?.update?.();
    this.#showConnection(
      state.online,
      [ConnectingScreen, MatchScreen].some((kind) => kind === Kind),
    );
    if (state.online) {
      if (this.#ownRoom?.partner)
        showTogetherForm(context, (request) => startGame(context, request), this.#ownRoom);
      this.#ownRoom = null;
      this.#rememberPlace(session);
      this.#noteMatch(context);
    }
    this.#challenge.show(state.match ? null : state.offers);
    this.#showMessages(session);
  }

  /**
   * Say if the connection is down, unless the screen itself says so. The screen's buttons then do nothing.
   * @param {boolean} isOnline
   */
  #showConnection(isOnline, screenSaysSo = false) {
    this.#reconnecting.show(isOnline, screenSaysSo);
    this.#screens.root.classList.toggle("offline", !(isOnline || screenSaysSo));
  }

  /**
   * Go to the first screen, where a player whom the host has kept out can try the same party again.
   * @param {Problem} why
   */
  #waitOutside(why) {
    const code = why.arguments?.[0] ?? readCode(location.hash) ?? this.#tab.read().party?.code;
    if (code) setAddress(`#${code}`);
    this.#disconnect(why);
  }

  /**
   * Remember whether we are in a match, so that a page that is closed can offer the way back.
   * @param {Context} context
   */
  #noteMatch({ session, preferences }) {
    const isInMatch = Boolean(session.state.match?.isOurs);
    if (isInMatch !== this.#isInMatch)
      preferences.write({ unfinishedSince: isInMatch ? Date.now() : 0, unfinishedCode: session.state.code });
    this.#isInMatch = isInMatch;
  }

  /**
   * Remember it if a failure says that a host has sent our player away.
   * @param {Problem | null} problem
   */
  #noteRemoval(problem) {
    if (problem && REMOVALS.includes(problem.code))
      this.#context?.preferences.write({ removedAt: Date.now() });
  }

  /**
   * Replace the screen. Null shows the first screen.
   * @param {Screen | null} screen @param {unknown[]} route
   */
  #show(screen, route) {
    this.#route = route;
    this.#welcome.root.hidden = screen !== null;
    this.#screens.show(
      screen,
      this.#context && !(screen instanceof MatchScreen) ? playerBar(this.#context) : "",
    );
  }

  /**
   * Keep our place in the address and in the tab's memory, so that a reload returns to it.
   * @param {Session} session
   */
  #rememberPlace(session) {
    const [{ state }, kept] = [session, this.#tab.read()];
    const { code } = state;
    const party = state.party ? { code: state.party.code, partyId: state.party.partyId } : kept.party;
    const place = {
      ...kept,
      code,
      party,
      returnRequest: state.returnRequest(),
      rejoinRequest: session.rejoinRequest,
    };
    if (JSON.stringify(place) !== JSON.stringify(kept)) this.#tab.write({ ...place, seenAt: Date.now() });
    if (readCode(location.hash) !== code) setAddress(code ? `#${code}` : location.pathname);
  }

  /**
   * Show the host's announcement, and a refusal once there is a screen for it to stand over.
   * @param {Session} session
   */
  #showMessages(session) {
    if (session.notice) toast(tr("toast.from-host", { message: session.notice }));
    if (session.refusal) {
      this.#refusal = session.refusal;
      // The page has no menu, so a guest who was given no place goes to the lobby.
      if (!session.destination) session.ask({ type: "Browse" });
    }
    [session.notice, session.refusal] = ["", null];
    if (this.#refusal && session.state.online) {
      this.#showRefusal(session, this.#refusal);
      this.#refusal = null;
    }
  }

  /**
   * Tell the guest why a request failed. If a room is full, offer to watch it.
   * @param {Session} session @param {Problem} refusal
   */
  #showRefusal(session, refusal) {
    if (QUIET_REFUSALS.includes(refusal.code)) return;
    if (UNANSWERED.includes(refusal.code)) return toast(explain(refusal));
    const [code] = refusal.arguments ?? [];
    const watch = {
      label: tr("button.watch"),
      action: () => session.ask({ type: "Watch", code }),
      isPrimary: true,
    };
    const choices =
      refusal.code === ErrorCode.ROOM_FULL
        ? [{ label: tr("refusal.not-now") }, watch]
        : [{ label: tr("button.ok") }];
    const wasOurParty = refusal.code === ErrorCode.NO_SUCH_ROOM && code === this.#tab.read().party?.code;
    const text = wasOurParty ? tr("error.party-closed", { code }) : explain(refusal);
    showDialog(tr("refusal.title"), paragraph("", text), choices);
  }
}

/**
 * Choose the class of screen for a session, and what it is about.
 * @param {Session} session
 * @returns {[new (context: Context) => Screen, unknown?]}
 */
function route({ state }) {
  if (state.room?.check) return [PracticeScreen, state.room.code];
  if (state.match) return [MatchScreen, state.match];
  if (state.party) return [PartyScreen, state.party.code];
  if (state.room) return [RoomScreen, state.room.code];
  return [state.lobby ? LobbyScreen : ConnectingScreen];
}

new App().start();
