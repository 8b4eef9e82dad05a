/** What a tab remembers across a reload: who plays in it, and where they are. */

/** @import { Join } from "../generated.js" */
/** @import { LobbyChoices } from "../play/lobby.js" */
/** @import { KnownParty } from "../session/session.js" */
/** @import { Destination } from "../session/state.js" */
import { KEPT_SECONDS, MS_PER_SECOND } from "../generated.js";
import { readCode } from "./invite.js";
import { upgradeRequest } from "./preferences.js";
import { Store } from "./store.js";

/** @typedef {ReturnType<typeof openTabMemory>} TabMemory What this tab remembers. */

/**
 * Bring stored values up to the present format. Format 1 had no version, and format 2 had no party's id.
 * @param {{version?: number, returnRequest?: Join | null, party?: Partial<KnownParty> | null}} stored
 */
function upgrade(stored) {
  const returnRequest = stored.version ? stored.returnRequest : upgradeRequest(stored.returnRequest ?? null);
  return { ...stored, returnRequest, party: stored.party ? { partyId: "", ...stored.party } : null };
}

/** Open this tab's memory. */
export function openTabMemory() {
  const defaults = {
    /** The version of the stored format. */
    version: 3,
    /** The server's password, as it was typed. */
    password: "",
    /** The name of whoever plays in this tab. */
    player: "",
    /** When the page was last shown, hidden or left, in milliseconds since 1970. */
    seenAt: 0,
    /** The code of the room or the party that we were last in. */
    code: /** @type {string | null} */ (null),
    /** The request that leads back to where we were. */
    returnRequest: /** @type {Destination | null} */ (null),
    /** The request to make instead if the server has given up our seat. */
    rejoinRequest: /** @type {Destination | null} */ (null),
    /** The party that we were last at. */
    party: /** @type {KnownParty | null} */ (null),
    /** What the player has chosen in the lobby. */
    choices: /** @type {LobbyChoices | null} */ (null),
    /** Whether the player has gone from the lobby to the host's page, and so may come back by the Back button. */
    isHosting: false,
  };
  return new Store("sessionStorage", defaults, upgrade);
}

/**
 * Tell whether the tab's last player is still using it: they have reloaded it, the phone has unloaded it to save
 * memory, or they are back from the host's page. If it was opened or restored, someone else may be using it.
 * @param {TabMemory} tab
 */
export function isSameVisit(tab) {
  // The newer way to ask, `PerformanceNavigationTiming`, is missing on iOS 15.0.
  const { type, TYPE_RELOAD, TYPE_BACK_FORWARD } = performance.navigation;
  const { seenAt, code, isHosting } = tab.read();
  const wasUnloaded = Reflect.get(document, "wasDiscarded") === true; // Only Chrome says so.
  const isSamePlayer = type === TYPE_RELOAD || wasUnloaded || (type === TYPE_BACK_FORWARD && isHosting);
  const isRecent = Date.now() - seenAt < KEPT_SECONDS * MS_PER_SECOND;
  return isSamePlayer && isRecent && code === readCode(location.hash);
}
