/** Following the size of text that the device's owner has chosen. */

import { box } from "./elements.js";

/** Twice the usual size. Larger text would leave no room for a board. */
const LARGEST_PX = 32;
/** A screen that is narrower than this, in multiples of the text's size, gets a simpler layout. */
const CRAMPED_REMS = 20;

/** Mark the page as `cramped` while its text is large for its width. A media query cannot see iOS's size of text. */
export function followTextSize() {
  const page = document.documentElement;
  const follow = () => {
    page.style.fontSize = "";
    if (remPx() > LARGEST_PX) page.style.fontSize = `${LARGEST_PX}px`;
    page.classList.toggle("cramped", page.clientWidth < CRAMPED_REMS * remPx());
  };
  const ruler = box("text-ruler");
  document.body.append(ruler);
  new ResizeObserver(() => requestAnimationFrame(follow)).observe(ruler);
  follow();
}

/** Give the size of ordinary text, in pixels. */
export function remPx() {
  return Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
}
