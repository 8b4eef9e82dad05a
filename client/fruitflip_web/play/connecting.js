/** What a guest sees while they wait for a connection. */

/** @import { Context } from "../main.js" */
import { tr } from "../ui/catalogue.js";
import { box, button, element, heading, picture } from "../ui/elements.js";

/** Make three fruit that bounce while the guest waits. */
export function bouncingFruit() {
  return box("bouncing", ...["orange", "apple", "melon"].map((name) => picture(`fruit/${name}`)));
}

/**
 * Make the bar that says that the connection is down.
 * @param {() => void} giveUp
 */
export function reconnectingBar(giveUp) {
  const words = element("p", { role: "status" }, tr("connecting.title"));
  const attributes = { class: "reconnecting", "aria-label": tr("connecting.title"), hidden: "" };
  return element("aside", attributes, words, button(tr("button.cancel"), giveUp));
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
