/** The place of the screen that is showing. It draws a moving screen's frames, and passes it the keys. */

import { MS_PER_SECOND } from "../generated.js";
import { closeDialog, isDialogOpen } from "./dialogs.js";
import { byId, picture } from "./elements.js";
import { ignoreStrayTouches } from "./stray_touches.js";
import { followTextSize } from "./text_size.js";

/**
 * @typedef {object} Screen One screen.
 * @property {HTMLElement} root The screen's element, which has one h1.
 * @property {string} [subject] What it shows. A dialog stays open when a screen is made again for the same subject.
 * @property {() => void} [update] Shows the session's state.
 * @property {(now: number) => void} [frame] Draws one frame of animation.
 * @property {(event: KeyboardEvent) => void} [key] Takes a key that went down or came up.
 * @property {() => void} [back] Goes back one screen, or asks whether to. Without it, Back leaves the page.
 * @property {() => void} [blur] Is called when the page loses the keyboard's focus.
 */

const CLOUDS = 3;

/** Shows one screen at a time, over the backdrop. */
export class ScreenHolder {
  /** The element that holds the screen. */
  root = byId("screen", HTMLElement);
  /** The screen that is showing. @type {Screen | null} */
  screen = null;
  /** The pending request for an animation frame. */
  #frameRequest = 0;

  /**
   * Draw the backdrop, and listen to the keyboard and to the page waking up.
   * @param {() => void} onWake
   */
  constructor(onWake) {
    addEventListener("keydown", (event) => this.screen?.key?.(event));
    addEventListener("keyup", (event) => this.screen?.key?.(event));
    addEventListener("blur", () => this.screen?.blur?.());
    addEventListener("online", () => !document.hidden && onWake());
    for (const type of ["visibilitychange", "resume"])
      document.addEventListener(type, () => !document.hidden && onWake());
    byId("backdrop", HTMLElement).append(...Array.from({ length: CLOUDS }, () => picture("backdrop/cloud")));
    followTextSize();
  }

  /** What the browser's Back button does now: it closes a dialog, or else is left to the screen. */
  get stepBack() {
    return isDialogOpen() ? closeDialog : (this.screen?.back?.bind(this.screen) ?? null);
  }

  /**
   * Replace the screen, and whatever stands above it. Null shows none. The clouds rest behind a screen that moves.
   * @param {Screen | null} screen @param {HTMLElement | string} above
   */
  show(screen, above = "") {
    const keepsDialog =
      isDialogOpen() && screen?.subject !== undefined && screen.subject === this.screen?.subject;
    this.screen = screen;
    this.root.hidden = screen === null;
    byId("backdrop", HTMLElement).classList.toggle("resting", screen?.frame !== undefined);
    this.root.replaceChildren(above, screen?.root ?? "");
    if (!keepsDialog) closeDialog();
    ignoreStrayTouches(document.body);
    if (!keepsDialog) screen?.root.querySelector("h1")?.focus();
    scrollTo(0, 0);
    cancelAnimationFrame(this.#frameRequest);
    this.#animate();
  }

  /** Draw the screen at the display's rate, if it moves. */
  #animate() {
    if (!this.screen?.frame) return;
    this.#frameRequest = requestAnimationFrame((ms) => {
      this.#animate();
      this.screen?.frame?.(ms / MS_PER_SECOND);
    });
  }
}
