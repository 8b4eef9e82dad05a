/** Getting back to a room or a party by its code, after the server has given up the player's seat. */

/** @import { Join } from "../generated.js" */
/** @import { ClientState, Destination } from "./state.js" */
import { Visibility } from "../generated.js";

/**
 * Give the request to make if `Resume` is refused. A match that has gone cannot be rejoined.
 * @param {ClientState} state @param {Destination} lastRequest
 * @returns {Destination | null}
 */
export function rejoinRequest({ party, room, match }, lastRequest) {
  // A code with no options never opens a new party.
  if (party) return { type: party.watching ? "Watch" : "Join", code: party.code };
  if (room?.practiceLink) return { type: "Join", code: room.practiceLink };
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
