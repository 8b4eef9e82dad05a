/** What the projector shows of a lesson: the pairs to study, how far the check has got, and the recap. */

/** @import { LessonState } from "../generated.js" */
/** @import { Stage } from "./stages.js" */
import { PartySwitch } from "../generated.js";
import { pairList } from "../ui/cards.js";
import { tr } from "../ui/catalogue.js";
import { box, element, paragraph, picture, setText, styled } from "../ui/elements.js";

/** How much wider than high a pair looks best, with words and with pictures. */
const PAIR_SHAPES = { words: 2.4, pictures: 1.7 };
const FRUIT = ["fruit/orange", "fruit/apple", "fruit/melon"];

/**
 * Give a list of pairs the columns with which its cards are largest.
 * @param {HTMLElement} list
 */
function fitPairs(list) {
  const { clientWidth, clientHeight, children, classList } = list;
  const shape = classList.contains("has-pictures") ? PAIR_SHAPES.pictures : PAIR_SHAPES.words;
  const grids = Array.from(children, (_, at) => {
    const [width, height] = [clientWidth / (at + 1), clientHeight / Math.ceil(children.length / (at + 1))];
    return { width, height: Math.min(height, width / shape) };
  });
  const [best] = grids.sort((first, second) => second.height - first.height);
  if (best) styled(list, { "cell-wide": `${best.width}px`, "cell-high": `${best.height}px` });
}

/**
 * Make a list of pairs that fills its box.
 * @param {Map<string, Blob>} pictures
 */
function fittedPairs(pictures) {
  const { root, show } = pairList(pictures);
  new ResizeObserver(() => fitPairs(root)).observe(root);
  /** @type {typeof show} */
  const fit = (pairs) => {
    show(pairs);
    fitPairs(root);
  };
  return { root, show: fit };
}

/**
 * Make the stage with the next round's pairs.
 * @param {Map<string, Blob>} pictures
 * @returns {Stage}
 */
export function study(pictures) {
  const { root, show } = fittedPairs(pictures);
  return { root, show: ({ lesson }) => show(lesson?.study ?? []) };
}

/**
 * Make the stage that waits for the check. A fruit lights up for each pupil who is done, and names nobody.
 * @returns {Stage}
 */
export function checking() {
  const [count, basket, hint] = [element("h2", {}), box("basket"), paragraph("", tr("host.check-hint"))];
  /** @type {Stage["show"]} */
  const show = ({ lesson, switches }) => {
    hint.hidden = switches.includes(PartySwitch.PAUSED);
    const { done = 0, checked = 0 } = lesson ?? {};
    setText(count, tr("host.check-done", { done, count: checked }));
    while (basket.children.length > checked) basket.lastElementChild?.remove();
    while (basket.children.length < checked)
      basket.append(picture(FRUIT[basket.children.length % FRUIT.length], "square"));
    for (const [index, fruit] of [...basket.children].entries()) fruit.classList.toggle("lit", index < done);
    styled(basket, { across: Math.ceil(Math.sqrt(checked)) });
  };
  return { root: box("panel checking", count, basket, hint), show };
}

/**
 * Make the panel with the pairs that the class knew least. It never says who got them wrong, or how many did.
 * @param {Map<string, Blob>} pictures
 */
export function recapPanel(pictures) {
  const [title, pairs] = [element("h2", {}), fittedPairs(pictures)];
  const praise = picture("symbols/star", "square");
  const root = box("panel recap", title, pairs.root, praise);
  /** @param {LessonState | null} lesson */
  const show = (lesson) => {
    root.hidden = !lesson?.hasAnswers;
    praise.hidden = Boolean(lesson?.recap.length);
    setText(title, tr(praise.hidden ? "host.recap" : "host.recap-none"));
    pairs.show(lesson?.recap ?? []);
  };
  return { root, show };
}
