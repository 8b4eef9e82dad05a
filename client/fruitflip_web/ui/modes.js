/** How each mode is presented: its emblem, its words and its picture lesson. */

/** @import { Child } from "./elements.js" */
import { MODE_RULES, PRICES, SPECIES } from "../generated.js";
import { box, element, paragraph, picture } from "./elements.js";

/** @typedef {{draw: () => HTMLElement, caption: string}} Step One picture of a lesson, and what it shows. */

/**
 * @typedef {object} Mode A way to play: what the rules say of it, and how it is shown.
 * @property {string} title Its name.
 * @property {string} blurb One sentence for the lobby.
 * @property {string} goal The first sentence of its lesson.
 * @property {string[]} emblem The pictures that stand for it.
 * @property {Step[]} steps Its lesson.
 * @property {number[]} players How many can play.
 * @property {boolean} hasBoard Whether it has cards.
 * @property {boolean} hasPrivateBoards Whether each seat has a board of its own.
 * @property {boolean} scoresTime Whether a score is in tenths of a second, of which fewer are better.
 */

/**
 * Write points with their sign.
 * @param {number} points
 */
export function signed(points) {
  return points > 0 ? `+${points}` : String(points).replace("-", "−");
}

/**
 * Draw a row of cards, each given as its picture and its classes.
 * @param {string[][]} cards
 */
function cardRow(...cards) {
  return box("drawing", ...cards.map(([name, className]) => picture(name, className)));
}

/**
 * Draw things on the field's paper, each over its price.
 * @param {[Child, number][]} priced
 */
function paper(priced) {
  const items = priced.map(([shown, price]) =>
    box(price < 0 ? "loss" : "", shown, element("strong", {}, signed(price))),
  );
  return box("drawing on-paper", ...items);
}

/**
 * Draw some fruit, side by side.
 * @param {string[]} names
 */
function fruits(...names) {
  return box("fruits", ...names.map((name) => picture(`fruit/${name}`, name)));
}

/** @type {Record<string, Step>} */
const STEPS = {
  open: {
    draw: () => cardRow(["faces/cat", "held seat-0"], ["back"], ["back"]),
    caption: "Turn a card. It stays open.",
  },
  mismatch: {
    draw: () => cardRow(["faces/cat", "turning"], ["faces/fish", "held seat-0"], ["back"]),
    caption: "No match? The old card turns back, and the new one stays open.",
  },
  pair: {
    draw: () => cardRow(["back"], ["faces/fish", "paired"], ["faces/fish", "paired"]),
    caption: "Find its twin to make a pair.",
  },
  pricedPair: {
    draw: () => STEPS.pair.draw(),
    caption: `Its twin makes a pair: ${signed(PRICES.pair)}. A mismatch is ${signed(PRICES.mismatch)}.`,
  },
  shield: {
    draw: () => cardRow(["faces/fish", "held seat-0"], ["back"], ["faces/rocket", "held seat-1"]),
    caption: "You share the board, with no turns. A new card is its finder's for a second.",
  },
  fruit: {
    draw: () => paper(SPECIES.map(({ name }, kind) => [fruits(name), PRICES.fruits[kind]])),
    caption: "Tap a fruit to score. A miss is free.",
  },
  penalties: {
    draw: () =>
      paper([
        [fruits("orange"), PRICES.bounce],
        [fruits("apple", "melon"), PRICES.collision],
      ]),
    caption: "Bounces and collisions cost everyone, so keep tapping.",
  },
};

const MOST_POINTS = "The most points when the time is up wins.";

/** The lesson for a guest whose mode is not known yet. */
export const FIRST_STEPS = [STEPS.mismatch, STEPS.pair, STEPS.fruit];

/** @type {Record<string, Mode>} */
export const MODES = {
  memory: {
    ...MODE_RULES.memory,
    title: "Memory",
    blurb: "Clear your board quickly, with few mismatches.",
    goal: "Your score is your seconds plus your mismatches. The lowest wins.",
    emblem: ["back", "faces/cat", "faces/cat"],
    steps: [STEPS.open, STEPS.mismatch, STEPS.pair],
  },
  fruit: {
    ...MODE_RULES.fruit,
    title: "Fruit",
    blurb: "Tap the bouncing fruit. The small one pays most.",
    goal: MOST_POINTS,
    emblem: ["fruit/orange", "fruit/melon", "fruit/apple"],
    steps: [STEPS.fruit, STEPS.penalties],
  },
  table: {
    ...MODE_RULES.table,
    title: "Table",
    blurb: "One board for two, no turns. Grab the pairs first.",
    goal: MOST_POINTS,
    emblem: ["back", "faces/fish", "faces/rocket"],
    steps: [STEPS.mismatch, STEPS.pricedPair, STEPS.shield],
  },
  medley: {
    ...MODE_RULES.medley,
    title: "Medley",
    blurb: "Cards and fruit at once. Choose where to look.",
    goal: "Cards and fruit are both live at once. The most points wins.",
    emblem: ["back", "faces/owl", "fruit/orange"],
    steps: [STEPS.mismatch, STEPS.pricedPair, STEPS.fruit],
  },
};

/**
 * Draw a fan of pictures.
 * @param {string[]} names
 */
export function emblem(names) {
  return element("span", { class: "emblem" }, ...names.map((name) => picture(name)));
}

/**
 * Draw a lesson's pictures, each with its sentence.
 * @param {Step[]} steps
 */
export function lessonSteps(steps) {
  const items = steps.map(({ draw, caption }) => element("li", {}, draw(), paragraph("", caption)));
  return element("ol", { class: "lesson" }, ...items);
}

/**
 * Draw a mode's lesson.
 * @param {string} mode
 */
export function lesson(mode) {
  return box("stack", paragraph("muted", MODES[mode].goal), lessonSteps(MODES[mode].steps));
}
