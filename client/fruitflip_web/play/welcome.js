/** The first screen, which asks who is playing. */

import { ErrorCode, MAX_NAME_LETTERS, SessionFailure } from "../generated.js";
import { tr } from "../ui/catalogue.js";
import { askFirst } from "../ui/dialogs.js";
import { avatar, box, button, byId, element, folded, iconButton, verbatim } from "../ui/elements.js";
import { keepInHistory } from "../ui/history.js";
import { readCode } from "../ui/invite.js";
/** @import { Problem } from "../session/session.js" */
/** @import { Device, Profile } from "../ui/preferences.js" */
import { beforeLanguageChange, languageButton } from "../ui/language_chooser.js";
import { emblem, FIRST_STEPS, lessonSteps } from "../ui/modes.js";
import { cleanName } from "../ui/names.js";
import { findByName, forgetPlayer, hasUnfinishedMatch } from "../ui/preferences.js";
import { explain } from "../ui/wording.js";
import { withName } from "./people.js";

/** How many of the latest players are shown at once. The others are folded away. */
const SHOWN_PLAYERS = 3;
const HERO = ["fruit/orange", "faces/cat", "back", "faces/rocket", "fruit/melon"];

/**
 * Make up a friendly name that no given player has. If every such name is taken, give a blank.
 * @param {Profile[]} profiles
 */
function suggestName(profiles) {
  const adjectives = tr("suggested-name.adjectives").split(" ");
  const nouns = tr("suggested-name.nouns").split(" ");
  const pairs = adjectives.flatMap((adjective) => nouns.map((noun) => ({ adjective, noun })));
  while (pairs.length > 0) {
    const [words] = pairs.splice(Math.floor(Math.random() * pairs.length), 1);
    const name = cleanName(tr("suggested-name.pattern", words));
    if (!findByName(profiles, name)) return name;
  }
  return "";
}

/** The first screen, in index.html. It lists earlier players, asks for a name, and says why a visit ended. */
export class WelcomeScreen {
  /** The screen's element. */
  root = byId("welcome", HTMLElement);
  /** The box for a name. */
  #name = byId("name", HTMLInputElement);
  /** The box for a password. */
  #password = byId("password", HTMLInputElement);
  /** The paragraph that says what went wrong. */
  #problem = byId("problem", HTMLElement);
  /** The stored profiles of everyone who has played here. */
  #device;
  /** The Join button. */
  #play = byId("play", HTMLButtonElement);
  /** The name that was last suggested. */
  #suggested = "";

  /**
   * @param {Device} device @param {string} typedPassword
   * @param {(name: string, password: string) => void} onPlay
   */
  constructor(device, typedPassword, onPlay) {
    this.#device = device;
    const { password, problem } = document.body.dataset;
    byId("language", HTMLElement).append(languageButton());
    byId("hero", HTMLElement).append(emblem(HERO));
    byId("first-lesson", HTMLElement).append(lessonSteps(FIRST_STEPS));
    for (const id of ["language", "question", "players", "name-label", "play"])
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
    this.#askAtFirst();
  }

  /** Ask who is playing. Keep a name that was typed while the scripts were on their way, or in another language. */
  #askAtFirst() {
    const typed = this.#name.value || history.state?.typedName;
    if (history.state?.typedName) keepInHistory({ typedName: "" });
    this.ask();
    if (typed) this.#fillIn(typed);
    beforeLanguageChange(() => {
      if (!this.root.hidden && this.#name.value !== this.#suggested)
        keepInHistory({ typedName: this.#name.value });
    });
  }

  /** Join, if the guest asked to before the game had started. */
  submitIfAsked() {
    if (byId("entry", HTMLFormElement).hasAttribute("data-is-submitted")) this.#play.click();
  }

  /** The profiles that have a name, the latest first. */
  get #profiles() {
    return this.#device.read().profiles.filter(({ name }) => name);
  }

  /** Ask who is playing. The box suggests a new name, so that pressing Join never takes someone's profile. */
  ask() {
    const code = readCode(location.hash);
    const title = document.body.dataset.title ?? "";
    const greeting = code
      ? withName("welcome.invited", title, { code })
      : withName("welcome.greeting", title);
    byId("greeting", HTMLElement).replaceChildren(...greeting);
    this.#suggested = suggestName(this.#profiles);
    this.#fillIn(this.#suggested);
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
    byId("own-avatar", HTMLElement).replaceChildren(
      avatar([{ name: this.#name.value.trim(), isBot: false }]),
    );
  }

  /** List the people who have played on this device. */
  #showPlayers() {
    const rows = this.#profiles.map((profile) => this.#makeRow(profile));
    const others = rows.splice(SHOWN_PLAYERS);
    const more = folded(tr("welcome.more-names"), ...others);
    byId("players", HTMLElement).replaceChildren(...rows, ...(others.length > 0 ? [more] : []));
    this.root.classList.toggle("has-players", rows.length > 0);
    byId("name-prompt", HTMLElement).textContent = tr(
      rows.length > 0 ? "welcome.another-name" : "welcome.your-name",
    );
  }

  /**
   * Make the buttons that join as a player, and that remove the player from this device.
   * @param {Profile} profile
   */
  #makeRow(profile) {
    const { name } = profile;
    const join = () => {
      this.#fillIn(name);
      this.#play.click();
    };
    const pick = button("", join, "person");
    const note = hasUnfinishedMatch(profile) && element("small", {}, tr("welcome.left-a-match"));
    pick.append(avatar([{ name, isBot: false }]), element("span", {}, verbatim(name), note));
    return box(
      "player",
      pick,
      iconButton(tr("welcome.forget", { name }), () => this.#confirmForgetting(name), "cross"),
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
    const question = tr("welcome.forget-question", { name });
    askFirst(question, tr("welcome.forget-loses"), tr("welcome.forget-yes"), forget, tr("button.keep"));
  }

  /**
   * Say why the last visit ended. A browser hides why a WebSocket was refused, so ask the server over HTTP.
   * @param {Problem | null} problem
   */
  async explain(problem) {
    this.#showPlayers();
    this.#problem.textContent = problem && explain(problem);
    const needsPassword = problem?.code === ErrorCode.WRONG_PASSWORD;
    if (needsPassword) this.#askForPassword();
    (needsPassword ? this.#password : this.#play).focus();
    if (problem?.code !== SessionFailure.UNREACHABLE) return;
    const answer = await fetch(`check?lang=${document.documentElement.lang}`).catch(() => null);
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
