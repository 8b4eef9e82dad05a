/** What the projector shows in the middle: the names arriving, the live tables, the standings and the podium. */

/** @import { Pairing, PartyRow, PartyScores, PartyState } from "../generated.js" */
import { CARDS_PER_FACE, MODES, PartySwitch } from "../generated.js";
import { bouncingFruit } from "../play/connecting.js";
import { figure, tr } from "../ui/catalogue.js";
import { avatar, box, element, paragraph, region, setText, styled, verbatim } from "../ui/elements.js";
import { inviteFor, qrCode } from "../ui/invite.js";
import { nameInRow, PODIUM_STEPS, podium } from "../ui/standings.js";
import { labelOf } from "../ui/wording.js";

/** @typedef {{root: HTMLElement, show: (party: PartyState, scores: PartyScores | null) => void}} Stage */

/**
 * The shape of each kind of list. With `n` columns it takes up to `n * (depth + n * growth)` items, and then
 * gets another column. A short list is laid out as if it had `least` rows, so that its rows are not huge.
 */
const TABLES = { depth: 2, growth: 1, least: 3 };
const RANKS = { depth: 5, growth: 2.75, least: 5 };
const RUNNERS_UP = 7;
const SHRINKING = 0.93;
const LEAST_SCALE = 0.1;

/**
 * Tell the style sheet how many columns and rows a list has, and give the rows.
 * @param {HTMLElement} list @param {number} count @param {typeof TABLES} shape
 */
function layOut(list, count, { depth, growth, least }) {
  let columns = 1;
  while (columns * (depth + columns * growth) < count) columns += 1;
  const rows = Math.ceil(count / columns);
  styled(list, { columns, rows: Math.max(rows, least) });
  return rows;
}

/**
 * Give a list the largest type at which it fits its box.
 * @param {HTMLElement} list
 */
function shrinkToFit(list) {
  for (let scale = 1; scale > LEAST_SCALE; scale *= SHRINKING) {
    styled(list, { fit: scale });
    const last = /** @type {HTMLElement | null} */ (list.lastElementChild);
    if (last === null || last.offsetTop + last.offsetHeight <= list.clientHeight) return;
  }
}

/**
 * Make the link that joins a party, with its QR code. A locked party shows neither.
 * @param {{code: string, isLocked: boolean}} party
 */
export function invitation({ code, isLocked }) {
  if (isLocked) return [paragraph("locked", tr("party.locked"))];
  const url = inviteFor(code);
  const [address, ending] = url.split(/(?=#)/);
  const link = element(
    "a",
    { href: url, target: "_blank", translate: "no", dir: "ltr" },
    address,
    element("wbr", {}),
    element("b", {}, ending),
  );
  return [qrCode(code), styled(link, { letters: address.length })];
}

/**
 * Make the stage on which people gather. Each name pops in once, when its player arrives.
 * @param {() => void} onArrival @param {HTMLElement} note A note for the host, under the names.
 * @returns {Stage}
 */
export function gathering(onArrival, note) {
  const [count, names] = [element("h2", {}), element("ul", { class: "names" })];
  const invite = region("join", invitation);
  const hint = paragraph("hint", tr("host.nobody-yet"));
  /** @type {Map<string, HTMLElement>} */
  let chips = new Map();
  /** @type {Stage["show"]} */
  const show = ({ code, switches, rows }) => {
    const here = rows.filter(({ present }) => present).map(({ player }) => player);
    const known = chips;
    chips = new Map(
      here.map((player) => [
        player.name,
        known.get(player.name) ?? element("li", {}, avatar([player]), verbatim(labelOf(player))),
      ]),
    );
    for (const [name, chip] of known) if (!chips.has(name)) chip.remove();
    const arrived = [...chips.values()].filter((chip) => chip.parentNode !== names);
    names.append(...arrived);
    if (arrived.length > 0) onArrival();
    invite.show({ code, isLocked: switches.includes(PartySwitch.LOCKED) });
    setText(count, tr("party.player-count", { count: here.length }));
    hint.hidden = here.length > 0;
    shrinkToFit(names);
  };
  new ResizeObserver(() => shrinkToFit(names)).observe(names);
  return { root: box("gathering", invite.root, box("panel", count, hint, names, note)), show };
}

/**
 * Make one table's two lines. A line's bar shows its share of a race's pairs, or else of the leader's score.
 * @param {Pairing} pairing @param {PartyState["settings"]} settings
 */
function tableLines({ code, players, scores, winner, absent }, { mode, cards }) {
  const top = MODES[mode].scoresTime ? cards / CARDS_PER_FACE : Math.max(1, ...scores);
  return players.map((player, seat) => {
    const label = player ? labelOf(player) : tr("players.removed");
    const name = absent[seat] ? tr("standings.away", { name: label }) : label;
    const state = winner === seat ? "won" : code === null || winner !== null ? "over" : "";
    const line = element(
      "span",
      { class: `line seat-${seat} ${state}` },
      player && avatar([player]),
      verbatim(name),
      element("b", {}, figure(scores[seat])),
    );
    return styled(line, { share: Math.max(0, scores[seat]) / top });
  });
}

/**
 * Make the stage with a round's tables. Each keeps its place, and a click on a live table watches it.
 * @param {(code: string) => void} watch
 * @returns {Stage}
 */
export function tables(watch) {
  const [root, waiting] = [
    box("tables"),
    box("panel no-tables", bouncingFruit(), element("h2", {}, tr("host.wake-up"))),
  ];
  /** @type {Stage["show"]} */
  const show = ({ settings }, scores) => {
    const pairings = scores?.pairings ?? [];
    [root.hidden, waiting.hidden] = [pairings.length === 0, scores === null || pairings.length > 0];
    layOut(root, pairings.length, TABLES);
    while (root.children.length > pairings.length) root.lastElementChild?.remove();
    for (const [index, pairing] of pairings.entries()) {
      const tile = /** @type {HTMLButtonElement} */ (
        root.children[index] ?? root.appendChild(element("button", { type: "button", class: "table" }))
      );
      const shown = JSON.stringify({ ...pairing, ticksLeft: 0 });
      if (tile.dataset.shown !== shown) tile.replaceChildren(...tableLines(pairing, settings));
      tile.dataset.shown = shown;
      tile.disabled = pairing.code === null;
      tile.onclick = () => pairing.code && watch(pairing.code);
    }
  };
  return { root: box("round", root, waiting), show };
}

/**
 * Make one row of the standings.
 * @param {PartyRow} row
 */
function rankRow(row) {
  const gain = (row.lastRank ?? row.rank) - row.rank;
  const rise = gain > 0 && element("span", { class: "rise" }, `▲${gain}`);
  const cells = [
    element("span", { class: "rank" }, String(row.rank)),
    avatar([row.player]),
    nameInRow(row),
    rise,
  ];
  return element(
    "li",
    { class: row.rank === 1 ? "leader" : "" },
    ...cells,
    element("b", {}, String(row.points)),
  );
}

/**
 * Make the stage with the standings. When it appears, each row slides from its old place to its new.
 * @returns {Stage}
 */
export function standings() {
  const root = element("ol", { class: "ranks" });
  let shown = "";
  /** @type {Stage["show"]} */
  const show = ({ rows }) => {
    if (shown === JSON.stringify(rows)) return;
    root.classList.toggle("moving", shown === "");
    shown = JSON.stringify(rows);
    const depth = layOut(root, rows.length, RANKS);
    const before = [...rows].sort(
      (first, second) => (first.lastRank ?? rows.length) - (second.lastRank ?? rows.length),
    );
    const items = rows.map((row, now) => {
      const then = before.indexOf(row);
      return styled(rankRow(row), {
        x: Math.floor(now / depth),
        y: now % depth,
        "old-x": Math.floor(then / depth),
        "old-y": then % depth,
      });
    });
    root.replaceChildren(...items);
  };
  return { root, show };
}

/**
 * Make the last stage: the podium, and the next few players beside it.
 * @returns {Stage}
 */
export function ending() {
  const { root, show } = region("panel ending", (/** @type {PartyRow[]} */ rows) => {
    const others = rows.slice(PODIUM_STEPS, PODIUM_STEPS + RUNNERS_UP).map(rankRow);
    return [podium(rows), others.length > 0 && element("ol", { class: "runners-up" }, ...others)];
  });
  return { root, show: ({ rows }) => show(rows.map((row) => ({ ...row, present: true, lastRank: null }))) };
}
