/** Getting back to a room or a party by its code, after the server has given up the player's seat. */

/** @import { Join, PartyState } from "../generated.js" */
/** @import { ClientState, Destination } from "./state.js" */
import { Visibility } from "../generated.js";

/**
 * @typedef {object} PartyProgress How far a party has got. It tells the party apart from a new party with the same code.
 * @property {string} code The party's code.
 * @property {number} rounds How many rounds the party has.
 * @property {number} restarts How often the host has started the party again.
 * @property {number} roundsOver How many rounds have been finished since the last start.
 * @property {number} played How many matches our player has finished since the last start.
 */

/**
 * Give the request to make if `Resume` is refused. A match that has gone cannot be rejoined.
 * @param {ClientState} state @param {Destination} lastRequest
 * @returns {Destination | null}
 */
export function rejoinRequest({ party, room, match }, lastRequest) {
  // A code with no options never opens a new party.
  if (party) return { type: party.watching ? "Watch" : "Join", code: party.code };
  if (room && room.seat !== null && (!match || room.hasStandIn)) return reopenRequest(lastRequest, room.code);
  return match || lastRequest.type === "Resume" ? null : lastRequest;
}

/**
 * Give the request that opens a room again under its old code, so that its invite still works.
 * @param {Destination} request @param {string} code
 * @returns {Join}
 */
function reopenRequest(request, code) {
  if (request.type !== "Join" || !request.options || request.rounds) return { type: "Join", code };
  // A quick match is listed. Given a code, it would become private.
  const { visibility = Visibility.QUICK } = request;
  const isQuick = visibility === Visibility.QUICK && !request.code;
  return { ...request, code, visibility: isQuick ? Visibility.PUBLIC : visibility };
}

/**
 * Give a party's progress. A round that is being played does not count, since it may become void.
 * @param {PartyState} party
 * @returns {PartyProgress}
 */
export function progressOf({ code, rounds, restarts, round, matchRooms, rows, me }) {
  const roundsOver = matchRooms.length > 0 ? round - 1 : round;
  const row = rows.find(({ player }) => player.name === me.name);
  return { code, rounds, restarts, roundsOver, played: row ? row.wins + row.draws + row.losses : 0 };
}

/**
 * Tell whether a new party has taken a code: it has another length, or it has made less progress.
 * @param {PartyProgress} seen @param {PartyState} party
 */
export function isAnotherParty(seen, party) {
  if (party.code !== seen.code) return false;
  if (party.rounds !== seen.rounds) return true;
  if (party.restarts !== seen.restarts) return party.restarts < seen.restarts;
  return party.round < seen.roundsOver || progressOf(party).played < seen.played;
}
