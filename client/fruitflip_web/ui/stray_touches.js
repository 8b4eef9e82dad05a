/** Keeping a touch that was meant for one screen from pressing a button on the next. */

/** A double tap's second touch comes within this time. Nobody has read a new screen by then. */
const NEW_BUTTONS_MS = 400;
/** Someone who taps at fruit leaves shorter gaps than this. */
const TAPPING_MS = 900;
/** The style sheet lets no button inside an element with this class be touched. */
const IGNORING = "ignoring";

/** @type {WeakMap<Element, number>} For each element, the timer that lets its buttons be touched again. */
const timers = new WeakMap();

/**
 * Have the buttons in an element take no touch or click for a moment. Keys still work, and so do cards and fruit.
 * @param {Element} target
 */
export function ignoreStrayTouches(target, ms = NEW_BUTTONS_MS) {
  clearTimeout(timers.get(target));
  target.classList.add(IGNORING);
  timers.set(
    target,
    setTimeout(() => target.classList.remove(IGNORING), ms),
  );
}

/** Have no button take a touch until the player, whose match has just ended, has stopped tapping. */
export function waitForTappingToStop() {
  const page = document.documentElement;
  const prolong = () => {
    if (page.classList.contains(IGNORING)) ignoreStrayTouches(page, TAPPING_MS);
    else removeEventListener("pointerdown", prolong);
  };
  ignoreStrayTouches(page, TAPPING_MS + NEW_BUTTONS_MS);
  addEventListener("pointerdown", prolong);
}
