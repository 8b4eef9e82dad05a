/** Runs in a page of the tests. It lists the words that are cut off, covered, or broken without a hyphen. */

const SLACK_PX = 1.5;
/** A line's box is higher than its letters, which take about this share of it on each side of its middle. */
const LETTER_SHARE = 0.25;
/** What need not be read whole: effects, text for screen readers, and links. */
const EXEMPT = ".effects, .unseen, script, noscript, option, textarea, a, [hidden], .arena:disabled";
const FRAMES =
  "button:not(.card), .tile, .option, .still, .paper, .panel, .dialog, .result, .step, .banner, .time-left";

/** List an element and those around it, up to the page's body. */
function ancestors(element) {
  return element === document.body ? [] : [element, ...ancestors(element.parentElement)];
}

/** Tell whether an element is meant to be seen whole. A name may end in an ellipsis. */
function isShown(element) {
  const { visibility, clipPath, textOverflow } = getComputedStyle(element);
  const isFolded = element.matches("details:not([open]) > :not(summary)");
  return !isFolded && visibility === "visible" && clipPath === "none" && textOverflow === "clip";
}

/** Tell whether a word reaches past a frame's sides. */
function isWider(box, { left, right }) {
  return box.left < left - SLACK_PX || box.right > right + SLACK_PX;
}

/** Tell whether a word reaches past a frame's top or bottom. */
function isHigher({ y, height }, { top, bottom }) {
  const [middle, half] = [y + height / 2, height * LETTER_SHARE];
  return middle - half < top - SLACK_PX || middle + half > bottom + SLACK_PX;
}

/** Name what cuts a word off. Only the report's grid may scroll sideways, but anything may scroll down. */
function cutter(box, element) {
  const around = ancestors(element);
  const isFrame = (each) => each.matches(FRAMES) || getComputedStyle(each).overflowX !== "visible";
  const inside = (scrolls) => (around.some(scrolls) ? around.slice(0, around.findIndex(scrolls)) : around);
  const sides = inside((each) => each.matches(".grid")).filter(isFrame);
  const ends = inside((each) => getComputedStyle(each).overflowY === "auto").filter(isFrame);
  const found =
    sides.find((each) => isWider(box, each.getBoundingClientRect())) ??
    ends.find((each) => isHigher(box, each.getBoundingClientRect()));
  const isOffScreen =
    !element.closest(".grid") && isWider(box, { left: 0, right: document.documentElement.clientWidth });
  return found?.className ?? (isOffScreen ? "the screen" : null);
}

/** Tell whether a word of a fixed header or footer is under a tile or a button that it does not belong to. */
function isCovered({ right, y, height }, element) {
  if (!element.closest(".match > header, .projector > :is(header, footer)")) return false;
  return (
    document
      .elementFromPoint(right - SLACK_PX, y + height / 2)
      ?.closest(FRAMES)
      ?.contains(element) === false
  );
}

/** Say what is wrong with one word of a text. */
function faultsOf(node, { 0: word, index }) {
  const [range, element] = [document.createRange(), node.parentElement];
  range.setStart(node, index);
  range.setEnd(node, index + word.length);
  const [first, ...others] = [...range.getClientRects()].filter(({ width }) => width > 0);
  if (!first) return [];
  const faults = [
    others.some(({ top }) => top > first.top + first.height / 2) && !element.closest("bdi") && "is broken",
    cutter(first, element) !== null && `is cut off by ${cutter(first, element)}`,
    isCovered(first, element) && "is covered",
  ];
  return faults.filter(Boolean).map((fault) => `"${word}" ${fault}`);
}

// biome-ignore lint/correctness/noUnusedVariables: The test adds the call.
function misfits() {
  const { scrollWidth, clientWidth } = document.documentElement;
  const found = scrollWidth > clientWidth + SLACK_PX ? ["the page scrolls sideways"] : [];
  const walker = document.createTreeWalker(
    document.querySelector(".dialog") ?? document.body,
    NodeFilter.SHOW_TEXT,
  );
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.parentElement.closest(EXEMPT) || !ancestors(node.parentElement).every(isShown)) continue;
    for (const word of node.data.matchAll(/[\p{L}\p{N}]+/gu)) found.push(...faultsOf(node, word));
  }
  return [...new Set(found)];
}
