/** The pieces that screens are built from. Every string becomes a text node, so a name is never markup. */

/** @import { Player } from "../generated.js" */
import { PICTURES, SHEET } from "../generated.js";
import { avatarsOf } from "./avatars.js";
import { ignoreStrayTouches } from "./stray_touches.js";

/** @typedef {Node | string | false | null} Child Something to show. False and null show nothing. */

const PERCENT = 100;
const TOAST_MS = 6000;
const KEPT_ANNOUNCEMENTS = 8;

/** @type {WeakMap<HTMLElement, string>} The text that each element was last given. */
const givenTexts = new WeakMap();
/** How many groups of radio buttons have been made. Each needs a name of its own. */
let radioGroups = 0;

/**
 * Make an element.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string>} attributes @param {Child[]} children
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.filter((child) => child !== false && child !== null));
  return made;
}

/**
 * Make a container with a class.
 * @param {string} className @param {Child[]} children
 */
export function box(className, ...children) {
  return element("div", { class: className }, ...children);
}

/**
 * Make a paragraph.
 * @param {string} className @param {Child[]} children
 */
export function paragraph(className, ...children) {
  return element("p", { class: className }, ...children);
}

/**
 * Make a screen's heading, which takes the focus when the screen appears.
 * @param {Child[]} children
 */
export function heading(...children) {
  return element("h1", { tabindex: "-1" }, ...children);
}

/**
 * Make a panel under a heading.
 * @param {string} title @param {Child[]} children
 */
export function panel(title, ...children) {
  return element("section", { class: "panel" }, element("h2", {}, title), ...children);
}

/**
 * Make a button.
 * @param {string} label @param {() => void} action
 */
export function button(label, action, className = "") {
  const made = element("button", { type: "button", class: `button ${className}` }, label);
  made.onclick = () => action();
  return made;
}

/**
 * Make a button that shows an icon, which its class draws.
 * @param {string} label @param {() => void} action @param {string} icon
 */
export function iconButton(label, action, icon) {
  const made = button("", action, `icon ${icon}`);
  made.setAttribute("aria-label", label);
  return made;
}

/**
 * Make a group of radio buttons, of which one is chosen.
 * @template Value
 * @param {string} legend @param {Value[]} values @param {(value: Value) => Child | Child[]} show
 * @param {(value: Value) => void} onChoose
 */
export function radioGroup(legend, values, show, onChoose, chosen = values[0]) {
  radioGroups += 1;
  const labels = values.map((value) => {
    const input = element("input", { type: "radio", name: `group-${radioGroups}` });
    input.checked = value === chosen;
    input.onchange = () => onChoose(value);
    return element("label", {}, input, element("span", { class: "option" }, ...[show(value)].flat()));
  });
  return element("fieldset", {}, element("legend", {}, legend), box("options", ...labels));
}

/**
 * Make a part that is folded away under a title, until it is opened.
 * @param {string} title @param {Child[]} children
 */
export function folded(title, ...children) {
  return element("details", {}, element("summary", {}, title), box("stack", ...children));
}

/**
 * Make a table. The first cell of each row is its heading.
 * @param {Child[]} heads @param {Child[][]} rows
 */
export function table(heads, rows) {
  const top = element("tr", {}, ...heads.map((head) => element("th", { scope: "col" }, head)));
  const body = rows.map(([head, ...cells]) =>
    element("tr", {}, element("th", { scope: "row" }, head), ...cells.map((cell) => element("td", {}, cell))),
  );
  return element("table", {}, element("thead", {}, top), element("tbody", {}, ...body));
}

/** Make the game's name, in its two colours. */
export function logo() {
  return element("span", { class: "logo", translate: "no" }, "Fruit", element("span", {}, "flip"));
}

/**
 * Show what a person has typed, such as a name. It is never translated, and cannot reorder the words around it.
 * @param {string} text
 */
export function verbatim(text) {
  return element("bdi", { translate: "no" }, text);
}

/**
 * Make a player's name, after their seat's mark.
 * @param {number} seat @param {string} name
 */
export function namedSeat(seat, name) {
  return element("span", { class: `named seat-${seat}` }, verbatim(name));
}

/**
 * Make one of the sheet's pictures, such as `back` or `fruit/apple`.
 * @param {string} name
 */
export function picture(name, className = "") {
  const made = element("span", { class: `picture ${className}` });
  made.style.backgroundSize = SHEET.size;
  showPicture(made, name);
  return made;
}

/**
 * Make the avatar of one player, or of one seat among a match's players.
 * @param {Player[]} players
 */
export function avatar(players, seat = 0) {
  return picture(`avatars/${avatarsOf(players)[seat]}`, "square avatar");
}

/**
 * Change which picture an element shows.
 * @param {HTMLElement} target @param {string} name
 */
export function showPicture(target, name) {
  const index = PICTURES.indexOf(name);
  const across = (index % SHEET.columns) / (SHEET.columns - 1);
  const down = Math.floor(index / SHEET.columns) / (SHEET.rows - 1);
  target.style.backgroundPosition = `${across * PERCENT}% ${down * PERCENT}%`;
}

/**
 * Set an element's text, and tell whether that is new. The element is not read, since a browser may have translated it.
 * @param {HTMLElement} target @param {string} text
 */
export function setText(target, text) {
  const isNew = givenTexts.get(target) !== text;
  if (isNew) target.textContent = text;
  givenTexts.set(target, text);
  return isNew;
}

/**
 * Set some of an element's custom properties, and give it back.
 * @param {HTMLElement} target @param {Record<string, string | number>} properties
 */
export function styled(target, properties) {
  for (const [name, value] of Object.entries(properties))
    target.style.setProperty(`--${name}`, String(value));
  return target;
}

/**
 * Make a container that is rebuilt only when its data changes, so that a finger or the focus is not lost.
 * @template Data
 * @param {string} className @param {(data: Data) => Child[]} build
 */
export function region(className, build) {
  const root = box(className);
  let shown = "";
  /** @param {Data} data */
  const show = (data) => {
    const key = JSON.stringify(data);
    if (key === shown) return;
    shown = key;
    const focused = [...root.querySelectorAll("button")].findIndex((one) => one.matches(":focus"));
    root.replaceChildren(...box("", ...build(data)).childNodes);
    root.querySelectorAll("button")[focused]?.focus();
  };
  return { root, show };
}

/**
 * Make a region of buttons that may change under a finger. New buttons take no touch at first.
 * @template Data
 * @param {string} className @param {(data: Data) => Child[]} build
 */
export function buttonRegion(className, build) {
  /** @type {{root: HTMLDivElement, show: (data: Data) => void}} */
  const made = region(className, (data) => {
    ignoreStrayTouches(made.root);
    return build(data);
  });
  return made;
}

/**
 * Make a region for a panel with a row for each item of a list. With no items it shows nothing.
 * @template Item
 * @param {string} title @param {(item: Item) => Child} makeRow
 */
export function listPanel(title, makeRow) {
  return region("optional", (/** @type {Item[]} */ items) => [
    items.length > 0 && panel(title, ...items.map(makeRow)),
  ]);
}

/**
 * Find an element of the page itself.
 * @template {HTMLElement} Kind
 * @param {string} id @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new TypeError(`The page has no ${id}.`);
  return found;
}

/**
 * Show a sentence for a few seconds, over whatever is on screen.
 * @param {string} text
 */
export function toast(text) {
  const made = paragraph("toast", text);
  byId("toasts", HTMLElement).replaceChildren(made);
  setTimeout(() => made.remove(), TOAST_MS);
}

/**
 * Have a screen reader say something.
 * @param {string} text
 */
export function announce(text) {
  const log = byId("announcements", HTMLElement);
  log.append(element("p", {}, text));
  if (log.children.length > KEPT_ANNOUNCEMENTS) log.firstElementChild?.remove();
}
