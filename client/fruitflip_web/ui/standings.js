/** A party's standings and its podium, as its members and its projector show them. */

/** @import { PartyRow } from "../generated.js" */
import { tr, worded } from "./catalogue.js";
import { avatar, box, element, picture, verbatim } from "./elements.js";
import { labelOf } from "./wording.js";

export const PODIUM_STEPS = 3;

/**
 * Make a member's name. Under it goes the reason why they have won a tie, if they have.
 * @param {PartyRow} row
 */
export function nameInRow({ player, present, tieBreak }) {
  const name = present ? labelOf(player) : tr("standings.away", { name: labelOf(player) });
  const reason = tieBreak && element("small", {}, worded(tieBreak));
  return box("who", verbatim(name), reason);
}

/**
 * Make the podium of the best three. Members who share a rank have steps of the same height.
 * @param {PartyRow[]} rows
 */
export function podium(rows) {
  const best = rows.slice(0, PODIUM_STEPS);
  const steps = best.map((row, place) =>
    element(
      "li",
      { class: `place-${place + 1} rank-${Math.min(row.rank, PODIUM_STEPS)}` },
      row.rank === 1 && picture("symbols/crown", "square crown"),
      avatar([row.player]),
      verbatim(labelOf(row.player)),
      box(
        "step",
        element("b", {}, String(row.rank)),
        tr("standings.points", { count: row.points }),
        row.tieBreak && element("small", {}, worded(row.tieBreak)),
      ),
    ),
  );
  return element("ol", { class: "podium" }, ...steps);
}
