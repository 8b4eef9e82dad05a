/** The page's entry: it owns the session, and routes from the session's state to each screen. */

/** @import { MatchOffers } from "./generated.js" */
/** @import { Identity } from "./session/session.js" */
/** @import { Destination } from "./session/state.js" */
/** @import { Preferences } from "./ui/preferences.js" */
import { DUEL, ErrorCode, KEPT_SECONDS, MS_PER_SECOND } from "./generated.js";
import { LobbyScreen } from "./screens/lobby.js";
import { MatchScreen } from "./screens/match.js";
import { PartyScreen } from "./screens/party.js";
import { challengeBar } from "./screens/people.js";
import { ConnectingScreen, WaitingScreen } from "./screens/rooms.js";
import { WelcomeScreen } from "./screens/welcome.js";
import { Session } from "./session/session.js";
import { byId, paragraph, picture, region, showDialog, toast } from "./ui/elements.js";
import { readCode } from "./ui/invite.js";
import { openPreferences, openTabMemory } from "./ui/preferences.js";
import { Sounds } from "./ui/sounds.js";
import { explain, isPractice } from "./ui/wording.js";

/**
 * @typedef {object} Context What every screen works with.
 * @property {Session} session The server, and our place on it.
 * @property {Preferences} preferences The guest's choices.
 * @property {Sounds} sounds The speakers.
 * @property {(request: Destination) => void} go Gives up any live match, and goes to another place.
 */

/**
 * @typedef {object} Screen One screen.
 * @property {HTMLElement} root What it shows. It has one h1.
 * @property {() => void} update Shows the session's state.
 * @property {(now: number) => void} [frame] Draws one frame of animation.
 * @property {(event: KeyboardEvent) => void} [key] Takes a key that went down or came up.
 * @property {() => void} [blur] Hears that the page has lost the keyboard.
 */

const CLOUDS = 3;
/** The ends of a challenge that come unasked, and so must not take the keyboard. */
const UNANSWERED = [ErrorCode.CHALLENGE_DECLINED, ErrorCode.CHALLENGE_EXPIRED];

/**
 * Give the request for the place that the page's address names.
 * @returns {Destination}
 */
function invitedRequest() {
  const code = readCode(location.hash);
  return code ? { type: "Join", code } : { type: "Browse" };
}

/** The application: it owns the session, and shows the screen that the session's state calls for. */
class App {
  /** The guest's secret and choices. */
  #preferences = openPreferences();
  /** Where this tab was. */
  #tab = openTabMemory();
  /** The speakers. */
  #sounds = new Sounds(this.#preferences);
  /** The first screen. */
  #welcome = new WelcomeScreen(this.#preferences.read().name, this.#tab.read().password, (name, password) => {
    this.#preferences.write({ name });
    this.#tab.write({ password });
    this.#connect(null);
  });
  /** Holds every other screen. */
  #container = byId("screen", HTMLElement);
  /** The session, once the guest has asked to play. @type {Session | null} */
  #session = null;
  /** Whether we were last noted to be in a match. @type {boolean | null} */
  #isInMatch = null;
  /** The screen that is showing. @type {Screen | null} */
  #screen = null;
  /** Its class and what it shows. When either changes, a new screen is made. @type {unknown[]} */
  #route = [];
  /** The bar that shows an open challenge, over any screen. */
  #challenge = region("", (/** @type {MatchOffers | null} */ offers) =>
    this.#session ? challengeBar(this.#contextOf(this.#session), offers) : [],
  );
  /** The pending request for an animation frame. */
  #frameRequest = 0;

  /** Listen to the page. Only a tab that had a place before a reload connects without being asked. */
  start() {
    // A proxy may serve the page without its trailing slash, which relative URLs need.
    history.replaceState(null, "", `${location.pathname.replace(/\/?$/, "/")}${location.hash}`);
    for (const type of ["pointerup", "keydown"]) addEventListener(type, () => this.#sounds.unlock());
    addEventListener("keydown", (event) => this.#screen?.key?.(event));
    addEventListener("keyup", (event) => this.#screen?.key?.(event));
    addEventListener("blur", () => this.#screen?.blur?.());
    addEventListener("online", () => this.#session?.wake());
    document.addEventListener("visibilitychange", () => this.#session?.wake());
    addEventListener("hashchange", () =>
      this.#session ? this.#session.ask(invitedRequest()) : this.#welcome.greet(),
    );
    byId("backdrop", HTMLElement).append(...Array.from({ length: CLOUDS }, () => picture("backdrop/cloud")));
    this.#container.before(this.#challenge.root);
    if (Date.now() - this.#preferences.read().unfinishedSince < KEPT_SECONDS * MS_PER_SECOND)
      this.#welcome.offerWayBack();
    const { returnRequest, code } = this.#tab.read();
    if (returnRequest && code === readCode(location.hash)) this.#connect(returnRequest);
  }

  /**
   * Start a session.
   * @param {Destination | null} returnRequest
   */
  #connect(returnRequest) {
    const { secret, name } = this.#preferences.read();
    /** @type {Identity} */
    const identity = { secret: Uint8Array.from(secret), name, password: this.#tab.read().password };
    this.#session = new Session(identity, invitedRequest(), returnRequest, () => this.#update());
    this.#session.allowChallenges(this.#preferences.read().allowsChallenges);
    this.#update();
  }

  /** End the session, and go back to the first screen. */
  #disconnect() {
    const problem = this.#session?.error ?? null;
    this.#session?.end();
    this.#session = null;
    this.#tab.write({ returnRequest: null });
    this.#challenge.show(null);
    this.#show(null, []);
    this.#welcome.explain(problem);
  }

  /**
   * Give up any live match, and go to another place; or, with no connection, to the first screen.
   * @param {Destination} request
   */
  #go(request) {
    if (!this.#session?.state.online) return this.#disconnect();
    const { match, room } = this.#session.state;
    // Practice needs no Leave, which would give up the party too.
    if (match?.isOurs && !isPractice(room)) this.#session.say({ type: "Leave" });
    this.#session.ask(request);
  }

  /** Show the session's state. A result stays up even if the server has gone since. */
  #update() {
    const session = this.#session;
    if (session === null) return;
    const keepsResult = session.state.match?.finished && session.error?.code !== ErrorCode.REPLACED;
    if (session.error && !keepsResult) return this.#disconnect();
    const [Kind, subject] = route(session);
    if (Kind !== this.#route[0] || subject !== this.#route[1]) {
      this.#show(new Kind(this.#contextOf(session)), [Kind, subject]);
    }
    this.#screen?.update();
    if (session.state.online) {
      this.#rememberPlace(session);
      this.#noteMatch(session);
    }
    this.#challenge.show(session.state.match ? null : session.state.offers);
    this.#showMessages(session);
  }

  /**
   * Give what a screen works with.
   * @param {Session} session
   * @returns {Context}
   */
  #contextOf(session) {
    return { session, preferences: this.#preferences, sounds: this.#sounds, go: this.#go.bind(this) };
  }

  /**
   * Remember whether we are in a match of two, so that a page that is closed can offer the way back.
   * @param {Session} session
   */
  #noteMatch({ state: { match, room } }) {
    const isInMatch = Boolean(match?.isOurs && room?.settings.players === DUEL && !room.hasStandIn);
    if (isInMatch !== this.#isInMatch)
      this.#preferences.write({ unfinishedSince: isInMatch ? Date.now() : 0 });
    this.#isInMatch = isInMatch;
  }

  /**
   * Replace the screen; with null, by the first one.
   * @param {Screen | null} screen @param {unknown[]} route
   */
  #show(screen, route) {
    [this.#screen, this.#route] = [screen, route];
    this.#welcome.root.hidden = screen !== null;
    this.#container.hidden = screen === null;
    byId("backdrop", HTMLElement).classList.toggle("still", screen instanceof MatchScreen);
    this.#container.replaceChildren(screen?.root ?? "");
    byId("dialog", HTMLDialogElement).close();
    screen?.root.querySelector("h1")?.focus();
    scrollTo(0, 0);
    cancelAnimationFrame(this.#frameRequest);
    this.#animate();
  }

  /** Draw the screen at the display's rate, if it moves. */
  #animate() {
    if (!this.#screen?.frame) return;
    this.#frameRequest = requestAnimationFrame((ms) => {
      this.#animate();
      this.#screen?.frame?.(ms / MS_PER_SECOND);
    });
  }

  /**
   * Keep our place in the address and in the tab's memory, so that a reload returns to it.
   * @param {Session} session
   */
  #rememberPlace({ state }) {
    const [{ code }, returnRequest, kept] = [state, state.returnRequest(), this.#tab.read()];
    if (kept.code !== code || kept.returnRequest?.type !== returnRequest?.type)
      this.#tab.write({ code, returnRequest });
    if (readCode(location.hash) !== code)
      history.replaceState(null, "", code ? `#${code}` : location.pathname);
  }

  /**
   * Show the host's announcement, and a refusal once there is a screen for it to stand over.
   * @param {Session} session
   */
  #showMessages(session) {
    if (session.notice) toast(`From the host: ${session.notice}`);
    session.notice = "";
    const { refusal } = session;
    if (refusal === null || !session.state.online) return;
    session.refusal = null;
    if (UNANSWERED.includes(refusal.code)) return toast(explain(refusal));
    const watch = () => session.ask({ type: "Watch", code: refusal.arguments?.[0] });
    const isFull = refusal.code === ErrorCode.ROOM_FULL;
    const choices = isFull
      ? [{ label: "Not now" }, { label: "Watch", action: watch, isPrimary: true }]
      : [{ label: "OK" }];
    showDialog("Sorry!", paragraph("", explain(refusal)), choices);
  }
}

/**
 * Choose the class of screen for a session, and what it is about.
 * @param {Session} session
 * @returns {[new (context: Context) => Screen, unknown?]}
 */
function route({ state }) {
  if (state.match) return [MatchScreen, state.match];
  if (!state.online) return [ConnectingScreen];
  if (state.party) return [PartyScreen, state.party.code];
  if (state.room) return [WaitingScreen, state.room.code];
  return [LobbyScreen];
}

new App().start();
