/** The banner over a match that stands still: a countdown, a pause, or a wait for someone. */

/** @import { RoomState, Snapshot, Started } from "../../generated.js" */
/** @import { Prediction } from "../../session/prediction.js" */
/** @import { MatchState } from "../../session/state.js" */
import { MAX_PAUSE_TICKS, Phase, WaitCause } from "../../generated.js";
import { tr, worded } from "../../ui/catalogue.js";
import { box, button, element, paragraph } from "../../ui/elements.js";
import { labelOf, wholeSeconds } from "../../ui/wording.js";

/** @typedef {{word: string, detail: string, isCount?: boolean, isOwnPause?: boolean}} Banner Why play stands still. */

/**
 * Say why play stands still, if it does. Only the server can end a wait, so none is counted down to zero.
 * @param {MatchState} match @param {Prediction} prediction @param {RoomState | null} room
 * @returns {Banner | null}
 */
export function bannerFor({ started, latest, frozenAt, isLive }, prediction, room = null) {
  const secondsLeft = (/** @type {number} */ wait) =>
    String(wholeSeconds(Math.max(1, wait - Math.max(0, prediction.tick - latest.tick))));
  if (isLive && frozenAt !== null)
    return { word: tr("banner.reconnecting"), detail: tr("banner.connection-lost") };
  // A snapshot that comes early waits for its tick, and until then a click would not count.
  const isAboutToStart = latest.phase === Phase.PLAYING && prediction.snapshot.phase === Phase.COUNTDOWN;
  if (latest.phase === Phase.COUNTDOWN || isAboutToStart)
    return {
      word: secondsLeft(latest.wait),
      detail: latest.played ? "" : worded(...(room?.standing ?? [])),
      isCount: true,
    };
  if (latest.phase === Phase.PAUSED) {
    const isOwnPause = latest.pauser !== null && latest.pauser === started.seat;
    return { word: tr("banner.pause"), detail: pauseDetail(started, latest), isOwnPause };
  }
  if (latest.waitCause === WaitCause.PICTURES)
    return { word: tr("banner.loading"), detail: tr("banner.pictures") };
  if (latest.waitsFor === null) return null;
  const detail = tr("banner.absent", { name: labelOf(started.players[latest.waitsFor]) });
  return { word: secondsLeft(latest.seats[latest.waitsFor].absenceLeft ?? 0), detail };
}

/**
 * Say who holds the pause, and how long it can last. No figure counts down, since nothing may move.
 * @param {Started} started @param {Snapshot} snapshot
 */
function pauseDetail({ seat, players }, { pauser, wait }) {
  if (pauser === null) return tr("banner.host-paused");
  const who =
    pauser === seat ? tr("banner.paused.you") : tr("banner.paused", { name: labelOf(players[pauser]) });
  return wait > 0 ? `${who} ${tr("banner.pause-limit", { count: wholeSeconds(MAX_PAUSE_TICKS) })}` : who;
}

/**
 * Make a banner. The banner of our own pause has a button that ends the pause.
 * @param {Banner} banner @param {() => void} resume
 */
export function makeBanner({ word, detail, isCount, isOwnPause = false }, resume) {
  if (isCount) return box("counting", box("count", word), detail !== "" && paragraph("banner", detail));
  const playOn = isOwnPause && button(tr("match.resume"), resume, "primary");
  return box("banner", element("b", {}, word), paragraph("", detail), playOn);
}
