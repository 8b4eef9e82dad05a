/** Runs in a page of the tests. */

/** Describe the largest copy of a card's words. */
// biome-ignore lint/correctness/noUnusedVariables: The test adds the call.
function readCard(text) {
  const sizeOf = (words) => Number.parseFloat(getComputedStyle(words).fontSize);
  const copies = [...document.querySelectorAll(".board [dir]")].filter((words) => words.textContent === text);
  const [largest] = copies.sort((one, other) => sizeOf(other) - sizeOf(one));
  const { left, top, right, bottom } = largest.getBoundingClientRect();
  const isOnScreen = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
  return { text, size: sizeOf(largest), language: largest.lang, isOnScreen };
}
