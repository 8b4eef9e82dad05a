/** The pictures of each mode: its emblem, and the steps of its lesson. */

/** @import { CardPair, Prices } from "../generated.js" */
/** @import { Child } from "./elements.js" */
import { MODES, SPECIES } from "../generated.js";
import { stillCard } from "./cards.js";
import { figure, tr } from "./catalogue.js";
import { showDialog } from "./dialogs.js";
import { box, element, panel, paragraph, picture, region } from "./elements.js";

/** @typedef {{mode: string, gentle?: boolean}} Game The settings that decide which lesson is shown. */
/** @typedef {{sample: CardPair[], pictures: Map<string, Blob>}} Sample Two pairs of a host's deck. */

/** A lesson's usual cards: one of a pair, and then both cards of another pair. */
const USUAL_CARDS = ["faces/cat", "faces/fish", "faces/fish"];
const [OTHER, FIRST, SECOND] = USUAL_CARDS.keys();
const DOWN = USUAL_CARDS.length;

/**
 * Write points with their sign.
 * @param {number} points
 */
export function signed(points) {
  return figure(points > 0 ? `+${points}` : points);
}

/**
 * Draw a row of cards, each given as its number and its classes. A deck's sample takes the place of the usual cards.
 * @param {Sample | null} deck @param {[number, string?][]} cards
 */
function cardRow(deck, ...cards) {
  const [pair, other] = deck?.sample ?? [];
  const sides = [other?.front, pair?.front, pair?.back];
  const made = cards.map(([number, className = ""]) => {
    const side = sides[number];
    if (!(deck && side)) return picture(USUAL_CARDS[number] ?? "back", className);
    const card = stillCard(side, Number(number === SECOND), deck.pictures);
    card.className += ` ${className}`;
    return card;
  });
  return box(pair ? "drawing with-deck" : "drawing", ...made);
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

/** @typedef {(deck: Sample | null, prices: Prices) => HTMLElement} Drawing Draws the picture of a lesson's step. */

/** Draw a row in which one card has been turned. @type {Drawing} */
const oneCard = (deck) => cardRow(deck, [OTHER, "held seat-0"], [DOWN], [DOWN]);
/** Draw a row in which a card turns back, because the next card was different. @type {Drawing} */
const mismatch = (deck) => cardRow(deck, [OTHER, "turning"], [FIRST, "held seat-0"], [DOWN]);
/** Draw a row with a pair in it. @type {Drawing} */
const pair = (deck) => cardRow(deck, [DOWN], [FIRST, "paired"], [SECOND, "paired"]);

/** By the name of a lesson's step, the function that draws its picture. @type {Record<string, Drawing>} */
const DRAWINGS = {
  open: oneCard,
  mismatch,
  pair,
  "priced-mismatch": mismatch,
  "priced-pair": pair,
  shield: (deck) => cardRow(deck, [FIRST, "held seat-0"], [DOWN], [OTHER, "held seat-1"]),
  fruit: (_, prices) => paper(SPECIES.map(({ name }, kind) => [fruits(name), prices.fruits[kind]])),
  "small-fruit": (_, prices) => paper([[fruits(SPECIES[0].name), prices.fruits[0]]]),
  penalties: (_, prices) =>
    paper([
      [fruits("orange"), prices.bounce],
      [fruits("apple", "melon"), prices.collision],
    ]),
  "first-card": oneCard,
  "second-card": (deck) => cardRow(deck, [OTHER, "turning"], [FIRST, "turning"], [DOWN]),
  "other-turn": (deck) => cardRow(deck, [DOWN], [DOWN], [FIRST, "held seat-1"]),
  "go-again": pair,
};

/** The lesson for a guest whose mode is not known yet. */
export const FIRST_STEPS = ["open", "pair", "fruit"];

/** The fruit in the emblem of a mode that has a field. */
const EMBLEM_FRUIT = ["fruit/orange", "fruit/melon", "fruit/apple"];

/**
 * Draw a fan of pictures.
 * @param {string[]} names
 */
export function emblem(names) {
  return element("span", { class: "emblem" }, ...names.map((name) => picture(name)));
}

/**
 * Draw the fan that stands for a mode: its cards, its fruit, or some of each.
 * @param {string} mode
 */
export function modeEmblem(mode) {
  const { hasBoard, hasField, emblemCards } = MODES[mode];
  if (!hasField) return emblem(emblemCards);
  return emblem(hasBoard ? ["back", ...emblemCards, EMBLEM_FRUIT[0]] : EMBLEM_FRUIT);
}

/**
 * Draw the steps of a lesson, each as a picture and a sentence.
 * @param {string[]} names @param {Sample | null} deck @param {Prices} prices
 */
export function lessonSteps(names, deck = null, prices = MODES.fruit.prices) {
  const items = names.map((name) =>
    element("li", {}, DRAWINGS[name](deck, prices), paragraph("", tr(`lesson.${name}`))),
  );
  return element("ol", { class: "lesson" }, ...items);
}

/**
 * Name each step of a game's lesson.
 * @param {Game} game
 */
export function stepsOf({ mode, gentle }) {
  return MODES[mode].steps[gentle ? "gentle" : "usual"];
}

/**
 * Draw a game's lesson.
 * @param {Game} game @param {Sample | null} deck
 */
function lesson(game, deck) {
  const steps = lessonSteps(stepsOf(game), deck, MODES[game.mode].prices);
  return box("stack", paragraph("muted", tr(`mode-goal.${game.mode}`)), steps);
}

/**
 * Make the panel with the lesson of a room or a party. It follows their deck, and its pictures as they come.
 * @param {Map<string, Blob>} pictures
 */
export function lessonPanel(pictures) {
  const { root, show } = region("", (/** @type {[Game, CardPair[], number]} */ [game, sample]) => [
    panel(tr("button.how-to-play"), lesson(game, { sample, pictures })),
  ]);
  /** @param {{settings: Game, sample: CardPair[]}} place */
  const update = ({ settings, sample }) => show([settings, sample, pictures.size]);
  return { root, update };
}

/**
 * Show a game's lesson in a dialog.
 * @param {Game} game @param {() => void} [action] What to do when the lesson has been read.
 * @param {Sample | null} deck
 */
export function showLesson(game, action, deck = null) {
  showDialog(tr("lesson.title", { mode: tr(`mode.${game.mode}`) }), lesson(game, deck), [
    { label: tr("lesson.got-it"), action, isPrimary: true },
  ]);
}
