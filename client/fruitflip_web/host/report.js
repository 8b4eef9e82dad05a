/** The report on who knows which words, for a party or a practice link. Only its host can open it. */

/** @import { PupilRow, WordReport, WordRow } from "../generated.js" */
/** @import { HostContext } from "./main.js" */
import { FileKind, Mark } from "../generated.js";
import { readRecord } from "../session/codec.js";
import { dotted, hasRightToLeft, tr } from "../ui/catalogue.js";
import { box, button, element, heading, panel, paragraph, styled, table, verbatim } from "../ui/elements.js";
import { plainWords } from "../ui/words.js";
import { saveFile } from "./kept.js";

/** @typedef {{item: string, title: string}} ReportChoice The id of a report, and what it is called. */

/** Each mark's class, which is also the key of its name. */
/** A word that is longer than this, in multiples of the type's size, may be broken with a hyphen. */
const NARROWEST_LINE_EMS = 8;
const MARKS = { [Mark.KNOWN]: "known", [Mark.NOT_KNOWN]: "not-known", [Mark.NOT_ASKED]: "not-asked" };

/**
 * Show some of a deck's words.
 * @param {string} text
 */
function deckWords(text) {
  return plainWords({ text, language: "" }, NARROWEST_LINE_EMS);
}

/**
 * Make a pair's name, from both of its cards. It runs in the direction of its front.
 * @param {WordRow} word
 */
function pairName({ front, back }) {
  const dir = hasRightToLeft(front) ? "rtl" : "ltr";
  return element("span", { dir }, deckWords(front), " = ", deckWords(back));
}

/**
 * Make the sign of a mark. Its shape says as much as its colour, and it has a name for a screen reader.
 * @param {number} mark
 */
function sign(mark) {
  return element("span", {
    class: `mark ${MARKS[mark]}`,
    role: "img",
    "aria-label": tr(`host.${MARKS[mark]}`),
  });
}

/**
 * Make a row of a list, with a bar for the share that was known.
 * @param {WordRow | PupilRow} row @param {(Node | string)[]} parts
 */
function shareRow({ known, asked }, ...parts) {
  return styled(element("li", {}, ...parts), { share: known / asked });
}

/**
 * Make a panel with a list, or with a sentence if the list is empty.
 * @param {string} name @param {HTMLElement[]} rows
 */
function findings(name, rows) {
  const list =
    rows.length > 0
      ? element("ol", { class: "findings" }, ...rows)
      : paragraph("muted", tr(`host.${name}-none`));
  return panel(tr(`host.${name}`), list);
}

/**
 * Make the list of the words to teach again.
 * @param {WordReport} report
 */
function teachAgain({ teachAgain }) {
  const rows = teachAgain.map((word) =>
    shareRow(
      word,
      pairName(word),
      element("b", {}, tr("host.knew-it", { known: word.known, count: word.asked })),
    ),
  );
  return findings("teach-again", rows);
}

/**
 * Make the list of the pupils who need help, each with the words that they did not know.
 * @param {WordReport} report
 */
function needHelp({ needHelp, words }) {
  const rows = needHelp.map((pupil) => {
    const unknown = words
      .filter((_, at) => pupil.marks[at] === Mark.NOT_KNOWN)
      .map(({ front, back }) => `${front} = ${back}`);
    const knew = element("b", {}, tr("host.knew", { known: pupil.known, count: pupil.asked }));
    return shareRow(
      pupil,
      verbatim(pupil.name),
      knew,
      paragraph("muted", deckWords(tr("host.did-not-know", { words: dotted(unknown) }))),
    );
  });
  return findings("need-help", rows);
}

/**
 * Make the grid of pupils by words, under the meaning of its signs.
 * @param {WordReport} report
 */
function grid({ words, pupils }) {
  const rows = pupils.map(({ name, marks, known, asked }) => [
    verbatim(name),
    `${known}/${asked}`,
    ...marks.map(sign),
  ]);
  const made = table([tr("column.name"), tr("host.known"), ...words.map(pairName)], rows);
  const legend = [Mark.KNOWN, Mark.NOT_KNOWN, Mark.NOT_ASKED].map((mark) =>
    element("span", { "aria-hidden": "true" }, sign(mark), tr(`host.${MARKS[mark]}`)),
  );
  const scroller = element(
    "div",
    { class: "grid", tabindex: "0", role: "region", "aria-label": tr("host.grid") },
    made,
  );
  return panel(
    tr("host.grid"),
    box("legend", ...legend),
    scroller,
    paragraph("muted", tr("host.words-method")),
  );
}

/**
 * Make all that a report says.
 * @param {WordReport} report
 */
function partsOf(report) {
  if (!report.pupils.some(({ asked }) => asked > 0))
    return [box("panel", paragraph("", tr("host.words-empty")))];
  return [box("columns", teachAgain(report), needHelp(report)), grid(report)];
}

/**
 * Make the report's screen, and fetch the report.
 * @param {HostContext} context @param {ReportChoice} choice
 */
export function reportScreen(context, { item, title }) {
  const [{ library, attempt }, body] = [context, box("stack")];
  const load = () =>
    attempt(async () => {
      const { bytes } = await library.run(() => library.download({ kind: FileKind.WORDS, item }));
      body.replaceChildren(...partsOf(/** @type {WordReport} */ (readRecord("WordReport", bytes))));
    });
  const buttons = box(
    "buttons",
    button(tr("host.words-back"), () => context.showReport(null), "primary"),
    button(tr("host.words-refresh"), load),
    button(tr("host.download"), () => saveFile(context, { kind: FileKind.REPORT, item })),
  );
  load();
  const header = element(
    "header",
    {},
    box("", heading(tr("host.words")), paragraph("", verbatim(title))),
    buttons,
  );
  return { root: box("page report", header, body) };
}
