/** What a guest sees while they wait for a connection. */

/** @import { Context } from "../main.js" */
import { tr } from "../ui/catalogue.js";
import { box, button, element, heading, picture } from "../ui/elements.js";

const ADVICE_MS = 15000;

/** Make three fruit that bounce while the guest waits. */
export function bouncingFruit() {
  return box("bouncing", ...["orange", "apple", "melon"].map((name) => picture(`fruit/${name}`)));
}

/** The bar that says that the connection is down. After a long wait it also says what to do. */
export class ReconnectingBar {
  /** What the bar says. */
  #words = element("p", { role: "status" }, tr("connecting.title"));
  /** The timer for the advice, while the connection is down. @type {number | null} */
  #timer = null;
  /** Whether the connection has been down for long. */
  #isLong = false;

  /** @param {() => void} giveUp */
  constructor(giveUp) {
    const attributes = { class: "reconnecting", "aria-label": tr("connecting.title"), hidden: "" };
    /** The bar's element. */
    this.root = element("aside", attributes, this.#words, button(tr("button.cancel"), giveUp));
  }

  /**
   * Follow the connection. A screen that says by itself that the connection is down needs only the advice.
   * @param {boolean} isOnline @param {boolean} screenSaysSo
   */
  show(isOnline, screenSaysSo) {
    if (!isOnline) this.#timer ??= window.setTimeout(() => this.#advise(true), ADVICE_MS);
    else if (this.#timer !== null) {
      clearTimeout(this.#timer);
      this.#timer = null;
      this.#advise(false);
    }
    this.root.hidden = isOnline || (screenSaysSo && !this.#isLong);
  }

  /**
   * Show the advice, or take it away. A tunnel's link, or a computer's address, may have changed.
   * @param {boolean} isLong
   */
  #advise(isLong) {
    this.#isLong = isLong;
    this.#words.textContent = tr(isLong ? "connecting.long" : "connecting.title");
    this.root.hidden = !isLong;
  }
}

/** The screen that is shown until the server has put the guest in a room, a party or the lobby. */
export class ConnectingScreen {
  /** @param {Context} context */
  constructor(context) {
    /** Stops connecting. */
    this.back = () => context.go({ type: "Browse" });
    const cancel = button(tr("button.cancel"), this.back);
    /** The screen's element. */
    this.root = box("page connecting", bouncingFruit(), heading(tr("connecting.title")), cancel);
  }
}
