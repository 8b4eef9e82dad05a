/** Which host this page is. The secret in the link decides that, and the browser only saves typing it. */

import { HOST_SECRET_BYTES } from "../generated.js";
import { fromHex, toHex } from "../ui/hex.js";
import { setAddress } from "../ui/history.js";
import { frontPage } from "../ui/invite.js";
import { ownQuery } from "../ui/language_memory.js";
import { Store } from "../ui/store.js";
/** @import { ReportChoice } from "./report.js" */
import { takeCarriedDraft } from "./carried_draft.js";

const STORAGE_KEY = "fruitflip-host";
const SECRET = new RegExp(`^#([0-9a-f]{${2 * HOST_SECRET_BYTES}})`, "i");

/** Give the secret in the page's address, if it has one. */
export function secretInAddress() {
  return location.hash.match(SECRET)?.[1].toLowerCase() ?? "";
}

/** Make up the secret of a new host. */
function newSecret() {
  return toHex(crypto.getRandomValues(new Uint8Array(HOST_SECRET_BYTES)));
}

/** What the browser remembers of a host. */
export class HostMemory {
  /** What this tab remembers through a reload. */
  tab = new Store(
    "sessionStorage",
    {
      version: 1,
      secret: "",
      password: "",
      /** Whether a party's controls are shown, and not its projector. */
      showsControls: false,
      /** Whether the library is shown while a party is open. */
      showsLibrary: false,
      /** The report that is open. */
      report: /** @type {ReportChoice | null} */ (null),
      /** The chosen game, rounds and kept deck, as an address's query. */
      setup: "",
      /** The list that is being typed. */
      list: "",
    },
    undefined,
    STORAGE_KEY,
  );
  /** The host whom this device opens when the address has no secret. */
  #device = new Store("localStorage", { version: 1, secret: "" }, undefined, STORAGE_KEY);
  /** The draft from before a change of language, until the editor has taken it. */
  #draft = takeCarriedDraft();

  /** Find the secret: in the address, in the tab, or on the device. If there is none, this is a new host. */
  constructor() {
    /** The host's secret, in hex. */
    this.secret = secretInAddress() || this.tab.read().secret || this.#device.read().secret || newSecret();
    const query = ownQuery();
    const isNewVisit = this.secret !== this.tab.read().secret || String(query) !== "";
    if (isNewVisit)
      this.tab.write({ secret: this.secret, showsLibrary: false, report: null, setup: String(query) });
    if (query.has("controls")) this.tab.write({ showsControls: true });
  }

  /** Whether a draft from before a change of language is waiting. */
  get hasDraft() {
    return this.#draft !== null;
  }

  /** Give that draft, once. */
  takeDraft() {
    const draft = this.#draft;
    this.#draft = null;
    return draft;
  }

  /** The secret, as the server takes it. */
  get secretBytes() {
    return fromHex(this.secret);
  }

  /**
   * Give the secret link, for any device.
   * @param {boolean} opensControls
   */
  link(opensControls) {
    return `${frontPage()}host${opensControls ? "?controls" : ""}#${this.secret}`;
  }

  /** Let this device open this host from now on. An earlier host is not replaced, since they may have no bookmark. */
  remember() {
    if (!this.#device.read().secret) this.#device.write({ secret: this.secret });
  }

  /** Forget the host on this device, and start again as a new host. */
  forget() {
    if (this.#device.read().secret === this.secret) this.#device.write({ secret: "" });
    this.tab.write({ secret: newSecret(), password: "", report: null, setup: "", list: "" });
    this.showInAddress(false);
    location.reload();
  }

  /**
   * Put the secret in the address, so that a bookmark has it, or take it out, so that a class cannot read it.
   * @param {boolean} isShown
   */
  showInAddress(isShown) {
    setAddress(isShown ? `${location.pathname}#${this.secret}` : location.pathname);
  }
}
