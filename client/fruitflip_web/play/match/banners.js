/** The banner over a match that stands still: a countdown, a pause, or a wait for someone. */

/** @import { Prediction } from "../../session/prediction.js" */
/** @import { ClientState, MatchState } from "../../session/state.js" */
import { PartySwitch, Phase } from "../../generated.js";
import { box, button, element, paragraph, region, setText } from "../../ui/elements.js";
import { labelOf, nameOf, wholeSeconds } from "../../ui/wording.js";

/** @typedef {{word: string, detail: string, isCount?: boolean, isOwnPause?: boolean}} Banner Why play stands still. */

/**
 * Say why play stands still, if it does. Only the server can end a wait, so none is counted down to zero.
 * @param {MatchState} match @param {Prediction} prediction @param {ClientState} state
 * @returns {Banner | null}
 */
export function bannerFor({ started, latest, frozenAt, isLive }, prediction, state) {
  const secondsLeft = (/** @type {number} */ wait) =>
    wholeSeconds(Math.max(1, wait - Math.max(0, prediction.tick - latest.tick)));
  if (isLive && frozenAt !== null) return { word: "Reconnecting…", detail: "The match waits for you." };
  if (isLive && state.party?.switches.includes(PartySwitch.PAUSED))
    return { word: "PAUSE", detail: "The host has paused every match." };
  // A snapshot that comes early waits for its tick, and until then a click would not count.
  const isAboutToStart = latest.phase === Phase.PLAYING && prediction.snapshot.phase === Phase.COUNTDOWN;
  if (latest.phase === Phase.COUNTDOWN || isAboutToStart)
    return { word: String(secondsLeft(latest.wait)), detail: "", isCount: true };
  if (state.waitsForPictures) return { word: "Loading…", detail: "The host's pictures are on their way." };
  if (latest.phase === Phase.WAITING) {
    const seat = Math.max(
      0,
      latest.seats.findIndex((view) => view.absenceLeft !== null),
    );
    const detail = `${labelOf(started.players[seat])} has lost their connection. The match waits for them.`;
    return { word: `${secondsLeft(latest.seats[seat].absenceLeft ?? 0)} s`, detail };
  }
  if (latest.phase !== Phase.PAUSED || latest.pauser === null) return null;
  const limit = latest.wait > 0 ? ` ${secondsLeft(latest.wait)} s left.` : "";
  return {
    word: "PAUSE",
    detail: `${nameOf(started, latest.pauser)} paused.${limit}`,
    isOwnPause: latest.pauser === started.seat,
  };
}

/** The place on screen for one banner at a time. */
export class Banners {
  /** The banner's sentence. It changes apart from the rest, lest the button be replaced under a finger. */
  #detail = paragraph("");
  /** The rest of it. */
  #region = region("banners", (/** @type {Banner | null} */ banner) => [banner && this.#make(banner)]);
  /** Ends our own pause. */
  #resume;
  /** All of it. */
  root = this.#region.root;

  /** @param {() => void} resume */
  constructor(resume) {
    this.#resume = resume;
  }

  /**
   * Show a banner, or none.
   * @param {Banner | null} banner
   */
  show(banner) {
    this.#region.show(banner && { ...banner, detail: "" });
    setText(this.#detail, banner?.detail ?? "");
  }

  /**
   * Make a banner.
   * @param {Banner} banner
   */
  #make({ word, isCount, isOwnPause }) {
    if (isCount) return box("count", word);
    const resume = button("Play on", this.#resume, "primary");
    return box("banner", element("b", {}, word), this.#detail, Boolean(isOwnPause) && resume);
  }
}
