/** The lists of what the server keeps for a host, their decks, reports and practice links, and the link that owns them. */

/** @import { AskFile, KeptDeck, KeptPractice, KeptReport, Library } from "../generated.js" */
/** @import { Source } from "../decks/draft.js" */
/** @import { HostContext } from "./main.js" */
import { FileKind, MS_PER_SECOND } from "../generated.js";
import { canvasOf } from "../ui/cards.js";
import { dotted, language, tr } from "../ui/catalogue.js";
import { askFirst, showDialog } from "../ui/dialogs.js";
import { box, button, element, panel, paragraph, verbatim } from "../ui/elements.js";
import { inviteFor, linkBox, qrCode } from "../ui/invite.js";
import { describe } from "../ui/wording.js";

/** How many rows of a list are shown before the rest is folded away. */
const SHOWN_ROWS = 5;
/** How long a download's address stays valid. */
const DOWNLOAD_MS = 60_000;

/**
 * Write a time in the page's language, with the digits 0 to 9.
 * @param {number} seconds @param {Intl.DateTimeFormatOptions} options
 */
function dateOf(seconds, options = {}) {
  const [base] = language.code.split("-");
  const regional = navigator.languages.find((wish) => wish.startsWith(`${base}-`)); // Such as en-GB.
  const style = { calendar: "gregory", numberingSystem: "latn", ...options };
  return new Date(seconds * MS_PER_SECOND).toLocaleString(regional ?? language.code, {
    dateStyle: "long",
    ...style,
  });
}

/**
 * Download a deck or a report, and have the browser save it.
 * @param {HostContext} context @param {Omit<AskFile, "type">} what
 */
export function saveFile({ library, attempt }, what) {
  attempt(async () => {
    const { name, bytes } = await library.run(() => library.download(what));
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  });
}

/**
 * Make a row: a title over a detail, and buttons that are named after the title too.
 * @param {string} title @param {string} detail @param {([string, () => void] | false)[]} actions
 */
function row(title, detail, actions) {
  const buttons = actions
    .filter((each) => each !== false)
    .map(([label, action]) => {
      const made = button(label, action);
      made.setAttribute("aria-label", tr("lobby.row-button", { action: label, title }));
      return made;
    });
  return box("kept", box("", verbatim(title), paragraph("muted", detail)), box("buttons", ...buttons));
}

/**
 * Make a panel with some rows, unless there are none.
 * @param {string} title @param {HTMLElement[]} rows
 */
function listOf(title, rows) {
  const older = rows.slice(SHOWN_ROWS);
  const more = element(
    "details",
    {},
    element("summary", {}, tr("host.older", { count: older.length })),
    box("stack", ...older),
  );
  return rows.length > 0 && panel(title, ...rows.slice(0, SHOWN_ROWS), older.length > 0 && more);
}

/**
 * Give the action that deletes a deck or a report, after a question.
 * @param {HostContext} context @param {string} item @param {string} name
 * @returns {[string, () => void]}
 */
function deleting(context, item, name) {
  const [label, remove] = [tr("button.delete"), () => context.refresh({ type: "DeleteItem", item })];
  return [
    label,
    () =>
      askFirst(
        tr("host.delete-question", { name }),
        tr("host.delete-detail"),
        label,
        remove,
        tr("button.keep"),
      ),
  ];
}

/**
 * Make the list of a host's decks.
 * @param {HostContext} context @param {KeptDeck[]} decks @param {(source: Source) => void} open
 */
export function deckList(context, decks, open) {
  const rows = decks.map(({ deck, name, pairs }) =>
    row(name, tr("count.pairs", { count: pairs }), [
      [tr("host.use"), () => open({ deck, name })],
      [tr("host.download"), () => saveFile(context, { kind: FileKind.DECK, item: deck })],
      deleting(context, deck, name),
    ]),
  );
  return listOf(tr("host.decks"), rows);
}

/**
 * Make the list of a host's reports.
 * @param {HostContext} context @param {KeptReport[]} reports
 */
export function reportList(context, reports) {
  const rows = reports.map(({ report, endedAt, settings, round, players, deckName, hasWords }) => {
    const title = dateOf(endedAt, { timeStyle: "short" });
    const counts = [
      tr("party.player-count", { count: players }),
      tr("options.round-count", { count: round }),
    ];
    return row(title, dotted([deckName, describe(settings), ...counts]), [
      hasWords && [
        tr("host.words"),
        () => context.showReport({ item: report, title: dotted([deckName, title]) }),
      ],
      [tr("host.download"), () => saveFile(context, { kind: FileKind.REPORT, item: report })],
      [tr("host.standings-file"), () => saveFile(context, { kind: FileKind.STANDINGS, item: report })],
      deleting(context, report, title),
    ]);
  });
  return listOf(tr("host.reports"), rows);
}

/**
 * Show a practice link, for the host to pass on.
 * @param {KeptPractice} practice
 */
export function showPracticeLink({ code }) {
  const { link, send } = linkBox(inviteFor(code), tr("host.practice-title"), true);
  const body = box(
    "stack",
    paragraph("muted", tr("host.practice-detail")),
    box("qr secret", qrCode(code)),
    link,
    send,
  );
  send.classList.remove("primary");
  showDialog(tr("host.practice-title"), body, [{ label: tr("button.done") }]);
}

/**
 * Make the list of a host's practice links.
 * @param {HostContext} context @param {KeptPractice[]} practices
 */
export function practiceList(context, practices) {
  const rows = practices.map((link) => {
    const { practice, deckName: name, pupils, isOpen } = link;
    const [label, close] = [
      tr("host.close-practice"),
      () => context.refresh({ type: "ClosePractice", practice }),
    ];
    const ask = () =>
      askFirst(
        tr("host.close-practice-question", { name }),
        tr("host.close-practice-detail"),
        label,
        close,
        tr("button.keep"),
      );
    const about = [tr("host.practice-pupils", { count: pupils }), !isOpen && tr("host.practice-is-closed")];
    return row(name, dotted(about), [
      [tr("host.words"), () => context.showReport({ item: practice, title: name })],
      isOpen && [tr("host.practice-link"), () => showPracticeLink(link)],
      isOpen ? [label, ask] : deleting(context, practice, name),
    ]);
  });
  return listOf(tr("host.practices"), rows);
}

/**
 * Make the panel that says whom a host's things belong to, and how long they are kept.
 * @param {HostContext} context @param {Library} library
 */
export function keepingPanel(context, { expiresAt, isDurable }) {
  const keeping =
    expiresAt === null ? tr("host.kept-for-ever") : tr("host.kept-until", { date: dateOf(expiresAt) });
  const forget = () =>
    askFirst(tr("host.sign-out-question"), tr("host.sign-out-detail"), tr("host.sign-out"), () =>
      context.memory.forget(),
    );
  return panel(
    tr("host.keeping"),
    paragraph("muted", isDurable ? keeping : tr("host.not-kept")),
    box(
      "buttons",
      button(tr("host.show-link"), () => showSecretLink(context, false)),
      button(tr("host.sign-out"), forget),
    ),
  );
}

/**
 * Show the secret link and its QR code, after a warning that nobody else should be looking.
 * @param {HostContext} context @param {boolean} opensControls
 */
export function showSecretLink(context, opensControls) {
  const { library, memory } = context;
  const show = async () => {
    const url = memory.link(opensControls);
    const { link, send } = linkBox(url, tr("host.secret-link"), false);
    const qr = box("qr secret");
    const bookmark = element("a", { href: url }, tr("host.bookmark"));
    const body = box(
      "stack",
      paragraph("muted", tr(opensControls ? "host.scan-for-controls" : "host.keep-link")),
      qr,
      link,
      send,
      bookmark,
    );
    send.classList.remove("primary");
    showDialog(tr("host.secret-link"), body, [{ label: tr("host.hide-link") }]);
    const { bytes } = await library.run(() => library.download({ kind: FileKind.QR_CODE, link: url }));
    qr.append(canvasOf(new Blob([bytes])));
  };
  askFirst(
    tr("host.secret-question"),
    tr("host.secret-warning"),
    tr("host.show-it"),
    () => context.attempt(show),
    tr("button.cancel"),
  );
}
