/** How each mode is presented: its emblem, its words and its picture lesson. */

/** @import { Child } from "./elements.js" */
import { MODE_RULES, PRICES, SPECIES } from "../generated.js";
import { box, element, paragraph, picture, showDialog } from "./elements.js";

/** @typedef {{mode: string, gentle?: boolean}} Game What a lesson depends on. */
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
 * @property {boolean} hasTurns Whether one seat plays at a time.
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
    caption: "Tap a card to flip it.",
  },
  mismatch: {
    draw: () => cardRow(["faces/cat", "turning"], ["faces/fish", "held seat-0"], ["back"]),
    caption: "Not the same? The new card stays up.",
  },
  pair: {
    draw: () => cardRow(["back"], ["faces/fish", "paired"], ["faces/fish", "paired"]),
    caption: "Find its twin. That is a pair!",
  },
  pricedPair: {
    draw: () => STEPS.pair.draw(),
    caption: `A pair wins ${PRICES.pair} points. A wrong card loses ${-PRICES.mismatch}.`,
  },
  shield: {
    draw: () => cardRow(["faces/fish", "held seat-0"], ["back"], ["faces/rocket", "held seat-1"]),
    caption: "You both play at once. A card with a ring is safe.",
  },
  fruit: {
    draw: () => paper(SPECIES.map(({ name }, kind) => [fruits(name), PRICES.fruits[kind]])),
    caption: "Tap a fruit to win points. The small one wins the most!",
  },
  penalties: {
    draw: () =>
      paper([
        [fruits("orange"), PRICES.bounce],
        [fruits("apple", "melon"), PRICES.collision],
      ]),
    caption: "When fruit bump, you lose a few points.",
  },
  twoCards: {
    draw: () => STEPS.open.draw(),
    caption: "On your turn, flip two cards.",
  },
  goAgain: {
    draw: () => STEPS.pair.draw(),
    caption: "The same? Keep the pair, and go again!",
  },
  pass: {
    draw: () => cardRow(["faces/cat", "turning"], ["faces/fish", "turning"], ["back"]),
    caption: "Not the same? Your turn is over.",
  },
};

const MOST_POINTS = "Get the most points before the time is up.";

/** The lesson for a guest whose mode is not known yet. */
export const FIRST_STEPS = [STEPS.open, STEPS.pair, STEPS.fruit];

/** @type {Record<string, Mode>} */
export const MODES = {
  memory: {
    ...MODE_RULES.memory,
    title: "Memory",
    blurb: "Find all the pairs, as fast as you can.",
    goal: "Find all the pairs. Be quick, and make few mistakes. The lowest score wins.",
    emblem: ["back", "faces/cat", "faces/cat"],
    steps: [STEPS.open, STEPS.mismatch, STEPS.pair],
  },
  fruit: {
    ...MODE_RULES.fruit,
    title: "Fruit",
    blurb: "Tap the fruit as it bounces about.",
    goal: MOST_POINTS,
    emblem: ["fruit/orange", "fruit/melon", "fruit/apple"],
    steps: [STEPS.fruit, STEPS.penalties],
  },
  table: {
    ...MODE_RULES.table,
    title: "Table",
    blurb: "No turns. Grab the pairs first!",
    goal: MOST_POINTS,
    emblem: ["back", "faces/fish", "faces/rocket"],
    steps: [STEPS.open, STEPS.mismatch, STEPS.pricedPair, STEPS.shield],
  },
  medley: {
    ...MODE_RULES.medley,
    title: "Medley",
    blurb: "Cards and fruit, both at once.",
    goal: "Play with cards and fruit at once. The most points wins.",
    emblem: ["back", "faces/owl", "fruit/orange"],
    steps: [STEPS.open, STEPS.mismatch, STEPS.pricedPair, STEPS.fruit, STEPS.penalties],
  },
  turns: {
    ...MODE_RULES.turns,
    title: "Turns",
    blurb: "Take turns. Find a pair, and go again.",
    goal: "Take turns. Whoever finds the most pairs wins.",
    emblem: ["faces/sun", "faces/sun"],
    steps: [STEPS.twoCards, STEPS.goAgain, STEPS.pass],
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
 * Give the steps of a game's lesson. In gentle play the fruit cost nothing.
 * @param {Game} game
 */
export function stepsOf({ mode, gentle }) {
  return MODES[mode].steps.filter((step) => !(gentle && step === STEPS.penalties));
}

/**
 * Draw a game's lesson.
 * @param {Game} game
 */
export function lesson(game) {
  return box("stack", paragraph("muted", MODES[game.mode].goal), lessonSteps(stepsOf(game)));
}

/**
 * Show a game's lesson in a dialog.
 * @param {Game} game @param {() => void} [action] What follows when it has been read.
 */
export function showLesson(game, action) {
  showDialog(`How to play ${MODES[game.mode].title}`, lesson(game), [
    { label: "Got it", action, isPrimary: true },
  ]);
}
