/** The first screen, which asks who is playing. */

/** @import { Problem } from "../session/session.js" */
/** @import { Device, Profile } from "../ui/preferences.js" */
import { ErrorCode, KEPT_SECONDS, MAX_NAME_LETTERS, MS_PER_SECOND } from "../generated.js";
import { ConnectionError } from "../session/session.js";
import { avatar, box, button, byId, element, iconButton, paragraph, showDialog } from "../ui/elements.js";
import { readCode } from "../ui/invite.js";
import { emblem, FIRST_STEPS, lessonSteps } from "../ui/modes.js";
import { avatarsOf } from "../ui/praise.js";
import { findByName, forgetPlayer } from "../ui/preferences.js";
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
/** So many of the latest players are shown at once. The others are folded away. */
const SHOWN_PLAYERS = 3;
const HERO = ["fruit/orange", "faces/cat", "back", "faces/rocket", "fruit/melon"];
/** What the server allows in no name: controls, direction marks and line breaks, but not the two joiners. */
const UNSAFE_IN_NAMES = /(?!\p{Join_Control})[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;
const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}\p{M}\u2800\u{1d159}]/u;

/**
 * Make up a friendly name that none of some players has. If they have them all, give none.
 * @param {Profile[]} profiles
 */
function suggestName(profiles) {
  const names = ADJECTIVES.flatMap((adjective) => NOUNS.map((noun) => `${adjective} ${noun}`));
  const free = names.filter((name) => !findByName(profiles, name));
  return free[Math.floor(Math.random() * free.length)] ?? "";
}

/**
 * Give the nearest name that the server accepts, or nothing if it would look blank.
 * @param {string} typed
 */
function cleanName(typed) {
  const tidy = typed.replace(UNSAFE_IN_NAMES, "").trim().replace(/\s+/g, " ");
  const name = [...tidy].slice(0, MAX_NAME_LETTERS).join("");
  return VISIBLE.test(name) ? name : "";
}

/**
 * Make the avatar that goes with a name.
 * @param {string} name
 */
function avatarOf(name) {
  return avatar(avatarsOf([{ name, isBot: false }])[0]);
}

/** The first screen, which is the page's own HTML: who has played here, a box for a name, and why the last visit ended. */
export class WelcomeScreen {
  /** All of it. */
  root = byId("welcome", HTMLElement);
  /** The box for a name. */
  #name = byId("name", HTMLInputElement);
  /** The box for a password. */
  #password = byId("password", HTMLInputElement);
  /** The place for what went wrong. */
  #problem = byId("problem", HTMLElement);
  /** Who has played here. */
  #device;
  /** The button. */
  #play = byId("play", HTMLButtonElement);

  /**
   * @param {Device} device @param {string} typedPassword
   * @param {(name: string, password: string) => void} onPlay
   */
  constructor(device, typedPassword, onPlay) {
    this.#device = device;
    const { password, problem } = document.body.dataset;
    byId("hero", HTMLElement).append(emblem(HERO));
    byId("first-lesson", HTMLElement).append(lessonSteps(FIRST_STEPS));
    for (const id of ["question", "players", "name-label", "play"])
      byId(id, HTMLElement).hidden = Boolean(problem);
    if (password === "true" && !problem) this.#askForPassword();
    this.#password.value = typedPassword;
    this.#name.maxLength = MAX_NAME_LETTERS;
    this.#name.onfocus = () => this.#name.select();
    this.#name.oninput = () => this.#showAvatar();
    this.#play.disabled = false;
    byId("entry", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      this.#fillIn(cleanName(this.#name.value) || suggestName(this.#profiles));
      if (this.#name.reportValidity()) onPlay(this.#name.value, this.#password.value);
    };
    addEventListener("storage", () => this.#showPlayers());
    this.ask();
  }

  /** Those who have played here, the latest first. */
  get #profiles() {
    return this.#device.read().profiles.filter(({ name }) => name);
  }

  /** Ask who is playing. The box suggests a new player, so that Join alone never plays as an earlier one. */
  ask() {
    const code = readCode(location.hash);
    byId("greeting", HTMLElement).textContent = code ? `You are invited to room ${code} at` : "Welcome to";
    this.#fillIn(suggestName(this.#profiles));
    this.#showPlayers();
  }

  /**
   * Put a name in the box.
   * @param {string} name
   */
  #fillIn(name) {
    this.#name.value = name;
    this.#showAvatar();
  }

  /** Show the avatar that goes with the name. */
  #showAvatar() {
    byId("own-avatar", HTMLElement).replaceChildren(avatarOf(this.#name.value.trim()));
  }

  /** List those who have played here. */
  #showPlayers() {
    const rows = this.#profiles.map((profile) => this.#makeRow(profile));
    const others = rows.splice(SHOWN_PLAYERS);
    const more = element("details", {}, element("summary", {}, "More names"), box("stack", ...others));
    byId("players", HTMLElement).replaceChildren(...rows, ...(others.length > 0 ? [more] : []));
    this.root.classList.toggle("has-players", rows.length > 0);
    byId("name-prompt", HTMLElement).textContent = rows.length > 0 ? "Or type your name" : "Your name";
  }

  /**
   * Make a player's buttons. The server takes one who has a live match back to it, whatever they ask for.
   * @param {Profile} profile
   */
  #makeRow({ name, unfinishedSince }) {
    const join = () => {
      this.#fillIn(name);
      this.#play.click();
    };
    const pick = button("", join, "person");
    const hasMatch = Date.now() - unfinishedSince < KEPT_SECONDS * MS_PER_SECOND;
    const note = hasMatch && element("small", {}, "Your match is waiting for you");
    pick.append(avatarOf(name), element("span", {}, element("bdi", {}, name), note));
    return box(
      "player",
      pick,
      iconButton(`Remove ${name}`, () => this.#confirmForgetting(name), "cross"),
    );
  }

  /**
   * Ask whether to take a player off this device.
   * @param {string} name
   */
  #confirmForgetting(name) {
    const forget = () => {
      forgetPlayer(this.#device, name);
      this.ask();
      this.#play.focus();
    };
    const loss = "This device will forget their best scores, and the way back to their points and rating.";
    showDialog(`Remove ${name}?`, paragraph("", loss), [
      { label: "Remove", action: forget },
      { label: "Keep", isPrimary: true },
    ]);
  }

  /**
   * Say why the last visit ended. A page is not told why a handshake failed, so it asks over HTTP.
   * @param {Problem | null} problem
   */
  async explain(problem) {
    this.#showPlayers();
    this.#problem.textContent = problem && explain(problem);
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
