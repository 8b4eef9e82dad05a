/** The pictures of each mode: its emblem, and the steps of its lesson. */

/** @import { Child } from "./elements.js" */
import { LESSONS, PRICES, SPECIES } from "../generated.js";
import { tr } from "./catalogue.js";
import { box, element, paragraph, picture, showDialog } from "./elements.js";

/** @typedef {{mode: string, gentle?: boolean}} Game The settings that decide which lesson is shown. */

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
 * Draw fruit on the field's background, each above the points that it is worth.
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

/** Draw a row in which one card has been turned. */
const oneCard = () => cardRow(["faces/cat", "held seat-0"], ["back"], ["back"]);
/** Draw a row in which a card turns back, because the next card was different. */
const mismatch = () => cardRow(["faces/cat", "turning"], ["faces/fish", "held seat-0"], ["back"]);
/** Draw a row with a pair in it. */
const pair = () => cardRow(["back"], ["faces/fish", "paired"], ["faces/fish", "paired"]);

/** By the name of a lesson's step, the function that draws its picture. @type {Record<string, () => HTMLElement>} */
const DRAWINGS = {
  open: oneCard,
  mismatch,
  pair,
  "priced-mismatch": mismatch,
  "priced-pair": pair,
  shield: () => cardRow(["faces/fish", "held seat-0"], ["back"], ["faces/rocket", "held seat-1"]),
  fruit: () => paper(SPECIES.map(({ name }, kind) => [fruits(name), PRICES.fruits[kind]])),
  "small-fruit": () => paper([[fruits(SPECIES[0].name), PRICES.fruits[0]]]),
  penalties: () =>
    paper([
      [fruits("orange"), PRICES.bounce],
      [fruits("apple", "melon"), PRICES.collision],
    ]),
  "first-card": oneCard,
  "second-card": () => cardRow(["faces/cat", "turning"], ["faces/fish", "turning"], ["back"]),
  "other-turn": () => cardRow(["back"], ["back"], ["faces/fish", "held seat-1"]),
  "go-again": pair,
};

/** The lesson for a guest whose mode is not known yet. */
export const FIRST_STEPS = ["open", "pair", "fruit"];

/** By mode, the pictures that stand for it. @type {Record<string, string[]>} */
export const EMBLEMS = {
  memory: ["back", "faces/cat", "faces/cat"],
  fruit: ["fruit/orange", "fruit/melon", "fruit/apple"],
  table: ["back", "faces/fish", "faces/rocket"],
  medley: ["back", "faces/owl", "fruit/orange"],
  turns: ["faces/sun", "faces/sun"],
};

/**
 * Draw a fan of pictures.
 * @param {string[]} names
 */
export function emblem(names) {
  return element("span", { class: "emblem" }, ...names.map((name) => picture(name)));
}

/**
 * Draw the steps of a lesson, each as a picture and a sentence.
 * @param {string[]} names
 */
export function lessonSteps(names) {
  const items = names.map((name) => element("li", {}, DRAWINGS[name](), paragraph("", tr(`lesson.${name}`))));
  return element("ol", { class: "lesson" }, ...items);
}

/**
 * Name each step of a game's lesson.
 * @param {Game} game
 */
export function stepsOf({ mode, gentle }) {
  return LESSONS[mode][gentle ? "gentle" : "usual"];
}

/**
 * Draw a game's lesson.
 * @param {Game} game
 */
export function lesson(game) {
  return box("stack", paragraph("muted", tr(`mode-goal.${game.mode}`)), lessonSteps(stepsOf(game)));
}

/**
 * Show a game's lesson in a dialog.
 * @param {Game} game @param {() => void} [action] What to do when the lesson has been read.
 */
export function showLesson(game, action) {
  showDialog(tr("lesson.title", { mode: tr(`mode.${game.mode}`) }), lesson(game), [
    { label: tr("lesson.got-it"), action, isPrimary: true },
  ]);
}
