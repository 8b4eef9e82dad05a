/** The first screen, where a guest gives a name and joins. */

/** @import { Problem } from "../session/session.js" */
import { ErrorCode, MAX_NAME_LETTERS } from "../generated.js";
import { ConnectionError } from "../session/session.js";
import { avatar, byId } from "../ui/elements.js";
import { readCode } from "../ui/invite.js";
import { emblem, FIRST_STEPS, lessonSteps } from "../ui/modes.js";
import { avatarsOf } from "../ui/praise.js";
import { explain } from "../ui/wording.js";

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
const HERO = ["fruit/orange", "faces/cat", "back", "faces/rocket", "fruit/melon"];
/** What the server allows in no name: controls, direction marks and line breaks, but not the two joiners. */
const UNSAFE_IN_NAMES = /(?!\p{Join_Control})[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;
const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}\p{M}\u2800\u{1d159}]/u;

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

/** The first screen, which is the page's own HTML: a name and a button, and why the last visit ended. */
export class WelcomeScreen {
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
    this.#name.value = name || suggestName();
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
    const needsPassword = problem?.code === ErrorCode.WRONG_PASSWORD;
    if (needsPassword) this.#askForPassword();
    (needsPassword ? this.#password : this.#play).focus();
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
