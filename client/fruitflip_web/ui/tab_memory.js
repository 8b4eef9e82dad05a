/** What belongs to one tab, and outlasts a reload: who plays in it, where they are, and their party's past. */

/** @import { Join, PartyRow, PartyState } from "../generated.js" */
/** @import { Destination } from "../session/state.js" */
import { KEPT_SECONDS, MS_PER_SECOND } from "../generated.js";
import { readCode } from "./invite.js";
import { upgradeRequest } from "./preferences.js";
import { Store } from "./store.js";

/** @typedef {ReturnType<typeof openTabMemory>} TabMemory What belongs to this tab. */
/** @typedef {{restarts: number, rows: PartyRow[]}} Final The final standings, after so many restarts. */
/**
 * @typedef {object} SeenParty A party, as this tab last saw it.
 * @property {string} code Its code.
 * @property {number} rounds How many rounds it has.
 * @property {number} restarts How often it had been started again.
 * @property {number} roundsOver How many rounds had been finished since then.
 * @property {number} played How many matches our player had finished since then.
 * @property {Final[]} finals Its final standings each time that it was played through, the latest first.
 */

/**
 * Bring stored values up to the present format. The first format had no version.
 * @param {{version?: number, returnRequest?: Join | null}} stored
 */
function upgrade(stored) {
  return stored.version ? stored : { ...stored, returnRequest: upgradeRequest(stored.returnRequest ?? null) };
}

/** Open what belongs to this tab. */
export function openTabMemory() {
  const defaults = {
    /** The version of the stored format. */
    version: 2,
    /** The server's password, as it was typed. */
    password: "",
    /** The name of whoever plays in this tab. */
    player: "",
    /** When the page was last shown, hidden or left, in milliseconds since 1970. */
    seenAt: 0,
    /** The code in the address when we last had a place. */
    code: /** @type {string | null} */ (null),
    /** The request that leads back to that place. */
    returnRequest: /** @type {Destination | null} */ (null),
    /** The request that leads there if the server has given up our seat. */
    rejoinRequest: /** @type {Destination | null} */ (null),
    /** The party that we were last at. */
    party: /** @type {SeenParty | null} */ (null),
  };
  return new Store(() => sessionStorage, defaults, upgrade);
}

/**
 * Tell whether the page was reloaded where it just was. If it was opened or restored, anyone may be holding it.
 * @param {TabMemory} tab
 */
export function wasJustReloaded(tab) {
  // The newer way to ask, `PerformanceNavigationTiming`, is missing on iOS 15.0.
  const isReload = performance.navigation.type === performance.navigation.TYPE_RELOAD;
  const { seenAt, code } = tab.read();
  const isRecent = Date.now() - seenAt < KEPT_SECONDS * MS_PER_SECOND;
  return isReload && isRecent && code === readCode(location.hash);
}

/**
 * Count the matches that our player has finished at a party.
 * @param {PartyState} party
 */
function matchesPlayed({ rows, me }) {
  const row = rows.find(({ player }) => player.name === me.name);
  return row ? row.wins + row.draws + row.losses : 0;
}

/**
 * List a party's final standings from before it was last started again, the latest first.
 * @param {TabMemory} tab @param {PartyState} party
 */
export function earlierFinals(tab, { code, restarts }) {
  const seen = tab.read().party;
  return seen?.code === code ? seen.finals.filter((final) => final.restarts < restarts) : [];
}

/**
 * Give what is to be remembered of a party. The server drops its final standings when it is started again.
 * @param {TabMemory} tab @param {PartyState} party
 * @returns {SeenParty}
 */
export function summarise(tab, party) {
  const { code, restarts, round, rounds, matchRooms, rows } = party;
  // A round that is being played may yet be void, and then it does not count.
  const roundsOver = matchRooms.length > 0 ? round - 1 : round;
  const latest = roundsOver === rounds ? [{ restarts, rows }] : [];
  const finals = [...latest, ...earlierFinals(tab, party)];
  return { code, rounds, restarts, roundsOver, played: matchesPlayed(party), finals };
}

/**
 * Tell whether a party only has the code of the one that we were at: its length differs, or it has not got as far.
 * @param {TabMemory} tab @param {PartyState} party
 */
export function isAnotherParty(tab, party) {
  const seen = tab.read().party;
  if (seen?.code !== party.code) return false;
  if (party.rounds !== seen.rounds) return true;
  if (party.restarts !== seen.restarts) return party.restarts < seen.restarts;
  return party.round < seen.roundsOver || matchesPlayed(party) < seen.played;
}
