/** The page's entry: the form that a guest comes in by, and the routing from there to each screen. */

/** @import { MatchOffers } from "./generated.js" */
/** @import { Identity, Problem } from "./session/session.js" */
/** @import { Destination } from "./session/state.js" */
/** @import { Preferences } from "./ui/preferences.js" */
import { DUEL, ErrorCode, KEPT_SECONDS, MAX_NAME_LETTERS, MS_PER_SECOND } from "./generated.js";
import { LobbyScreen, readCode } from "./screens/lobby.js";
import { MatchScreen } from "./screens/match.js";
import { PartyScreen } from "./screens/party.js";
import { challengeBar } from "./screens/people.js";
import { ConnectingScreen, WaitingScreen } from "./screens/rooms.js";
import { ConnectionError, Session } from "./session/session.js";
import { Sounds } from "./ui/effects.js";
import { avatar, byId, paragraph, picture, region, showDialog, toast } from "./ui/elements.js";
import { emblem, FIRST_STEPS, lessonSteps } from "./ui/modes.js";
import { avatarsOf } from "./ui/praise.js";
import { openPreferences, openTabMemory } from "./ui/preferences.js";
import { explain } from "./ui/wording.js";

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

const ADJECTIVES = [
  "Lucky",
  "Speedy",
  "Jolly",
  "Clever",
  "Brave",
  "Sunny",
  "Zesty",
  "Bouncy",
  "Mighty",
  "Nimble",
];
const NOUNS = [
  "Owl",
  "Cat",
  "Fish",
  "Turtle",
  "Melon",
  "Apple",
  "Orange",
  "Rocket",
  "Mango",
  "Peach",
  "Kiwi",
];
const CLOUDS = 3;
const HERO = ["fruit/orange", "faces/cat", "back", "faces/rocket", "fruit/melon"];
/** What the server allows in no name: controls, direction marks and line breaks, but not the two joiners. */
const UNSAFE_IN_NAMES = /(?!\p{Join_Control})[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;
const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}\p{M}\u2800\u{1d159}]/u;
/** The ends of a challenge that come unasked, and so must not take the keyboard. */
const UNANSWERED = [ErrorCode.CHALLENGE_DECLINED, ErrorCode.CHALLENGE_EXPIRED];

/** Make up a friendly name. */
function suggestName() {
  return [ADJECTIVES, NOUNS].map((words) => words[Math.floor(Math.random() * words.length)]).join(" ");
}

/**
 * Give the nearest name that the server accepts.
 * @param {string} typed
 */
function cleanName(typed) {
  const name = [...typed.replace(UNSAFE_IN_NAMES, "").trim()].slice(0, MAX_NAME_LETTERS).join("");
  return VISIBLE.test(name) ? name : suggestName();
}

/**
 * Give the request for the place that the page's address names.
 * @returns {Destination}
 */
function invitedRequest() {
  const code = readCode(location.hash);
  return code ? { type: "Join", code } : { type: "Browse" };
}

/** The first screen, which is the page's own HTML: a name and a button, and why the last visit ended. */
class Welcome {
  /** All of it. */
  root = byId("welcome", HTMLElement);
  /** The box for a name. */
  #name = byId("name", HTMLInputElement);
  /** The box for a password. */
  #password = byId("password", HTMLInputElement);
  /** The place for what went wrong. */
  #problem = byId("problem", HTMLElement);
  /** Whether the page was closed during a match that may still be waiting. */
  #hasMatch = false;
  /** The button. */
  #play = byId("play", HTMLButtonElement);

  /** @param {string} name @param {string} typedPassword @param {(name: string, password: string) => void} onPlay */
  constructor(name, typedPassword, onPlay) {
    const { password, problem } = document.body.dataset;
    byId("hero", HTMLElement).append(emblem(HERO));
    byId("first-lesson", HTMLElement).append(lessonSteps(FIRST_STEPS));
    byId("name-label", HTMLElement).hidden = this.#play.hidden = Boolean(problem);
    if (password === "true" && !problem) this.#askForPassword();
    this.#name.value = name;
    this.#password.value = typedPassword;
    this.#name.maxLength = MAX_NAME_LETTERS;
    this.#name.onfocus = () => this.#name.select();
    this.#name.oninput = () => this.#showAvatar();
    this.#showAvatar();
    this.#play.disabled = false;
    byId("entry", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      this.#name.value = cleanName(this.#name.value);
      onPlay(this.#name.value, this.#password.value);
    };
    this.greet();
  }

  /** Show the avatar that goes with the name. */
  #showAvatar() {
    const [animal] = avatarsOf([{ name: this.#name.value.trim(), isBot: false }]);
    byId("own-avatar", HTMLElement).replaceChildren(avatar(animal));
  }

  /** Say that the button leads back to a match. The server takes its player there, whatever they ask for. */
  offerWayBack() {
    this.#hasMatch = true;
    this.greet();
  }

  /** Say where the button leads. */
  greet() {
    const code = readCode(location.hash);
    const usual = code ? `You are invited to room ${code} at` : "Welcome to";
    byId("greeting", HTMLElement).textContent = this.#hasMatch ? "Your match is waiting for you at" : usual;
  }

  /**
   * Say why the last visit ended. A page is not told why a handshake failed, so it asks over HTTP.
   * @param {Problem | null} problem
   */
  async explain(problem) {
    this.#hasMatch = false;
    this.greet();
    this.#problem.textContent = problem && explain(problem);
    this.#play.textContent = problem?.code === ErrorCode.REPLACED ? "Join here" : "Join";
    if (problem?.code === ErrorCode.WRONG_PASSWORD) this.#askForPassword();
    (problem?.code === ErrorCode.WRONG_PASSWORD ? this.#password : this.#play).focus();
    if (problem?.code !== ConnectionError.UNREACHABLE) return;
    const answer = await fetch("check").catch(() => null);
    if (answer?.ok === false && answer.headers.get("Content-Type")?.startsWith("text/plain")) {
      this.#problem.textContent = await answer.text();
    }
  }

  /** Show the box for a password. */
  #askForPassword() {
    byId("password-label", HTMLElement).hidden = false;
    this.#password.required = true;
  }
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
  #welcome = new Welcome(
    this.#preferences.read().name || suggestName(),
    this.#tab.read().password,
    (name, password) => {
      this.#preferences.write({ name });
      this.#tab.write({ password });
      this.#connect(null);
    },
  );
  /** Holds every other screen. */
  #stage = byId("screen", HTMLElement);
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
    this.#stage.before(this.#challenge.root);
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
    if (this.#session.state.match?.isOurs) this.#session.say({ type: "Leave" });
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
    if (session.state.online) this.#rememberPlace(session);
    if (session.state.online) this.#noteMatch(session);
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
    this.#stage.hidden = screen === null;
    byId("backdrop", HTMLElement).classList.toggle("still", screen instanceof MatchScreen);
    this.#stage.replaceChildren(screen?.root ?? "");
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
