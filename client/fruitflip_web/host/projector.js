/** The projector: the show that a whole room watches. It has one main button, and never shows the secret link. */

/** @import { PartyState } from "../generated.js" */
/** @import { ClientState } from "../session/state.js" */
/** @import { HostContext } from "./main.js" */
/** @import { Stage } from "./stages.js" */
import { PartyAction, PartySwitch } from "../generated.js";
import { dotted, tr, worded } from "../ui/catalogue.js";
import { Effects } from "../ui/effects.js";
import { box, button, element, heading, logo, paragraph, region, setText } from "../ui/elements.js";
import { describe, wholeSeconds } from "../ui/wording.js";
import { checking, recapPanel, study } from "./lesson_stages.js";
import { mainButtons, roundsNote } from "./main_button.js";
import { ending, gathering, invitation, standings, tables } from "./stages.js";

const SECONDS_PER_MINUTE = 60;

/**
 * Name the stage that a party has reached.
 * @param {PartyState} party
 */
function stageOf({ isRoundLive, isOver, round, lesson, actions }) {
  if (isRoundLive) return "tables";
  if (lesson?.study.length) return "study";
  if (actions.includes(PartyAction.END_CHECK)) return "checking";
  if (isOver) return "ending";
  return round > 0 ? "standings" : "gathering";
}

/**
 * Give the longest time that any match has left, and how many are still being played.
 * @param {import("../generated.js").PartyScores | null} scores
 */
function clockOf(scores) {
  if (!scores?.pairings.length) return "";
  const live = scores.pairings.filter(({ code }) => code !== null);
  if (live.length === 0) return tr("party.all-finished");
  const seconds = wholeSeconds(Math.max(...live.map(({ ticksLeft }) => ticksLeft)));
  const clock = `${Math.floor(seconds / SECONDS_PER_MINUTE)}:${String(seconds % SECONDS_PER_MINUTE).padStart(2, "0")}`;
  return `${clock} · ${tr("party.still-playing", { count: live.length, matches: scores.pairings.length })}`;
}

/**
 * Say how far a round has got, and how many can still join it or have finished its check.
 * @param {ClientState} state
 */
export function progressOf({ party, partyScores }) {
  const { done = 0, checked = 0 } = party?.lesson ?? {};
  const awaited = party?.awaited && tr("party.awaited", { count: party.awaited });
  return [
    clockOf(partyScores),
    awaited || (checked > 0 && tr("host.check-progress", { done, count: checked })),
  ]
    .filter(Boolean)
    .join("\n");
}

/**
 * Give the line at the top of the projector.
 * @param {ReturnType<typeof stageOf>} stage @param {PartyState} party
 */
function titleOf(stage, { switches, round, headline }) {
  if (switches.includes(PartySwitch.PAUSED)) return worded(headline);
  if (stage === "checking") return tr("party.checking", { round });
  return stage === "gathering" && !switches.includes(PartySwitch.LOCKED)
    ? tr("party.scan-to-join")
    : worded(headline);
}

/** The projector's screen. */
export class ProjectorScreen {
  /** The session and the library. */
  #context;
  /** How far the party has got. */
  #title = heading();
  /** What is played. */
  #about = paragraph("about");
  /** The small invitation, for latecomers. */
  #corner = region("corner", (/** @type {{code: string, isLocked: boolean} | null} */ party) =>
    party ? invitation(party) : [],
  );
  /** Holds the stage. */
  #middle = box("stage");
  /** The clock of a live round. */
  #progress = paragraph("time-left optional");
  /** The buttons that move the party on. */
  #main;
  /** Says, before the start, if the deck needs more rounds. */
  #roundsNote;
  /** The pairs that the class knew least. */
  #recap;
  /** The round whose recap has been shown beside the standings. Any other's is shown beside the study. */
  #recappedRound = 0;
  /** Confetti for the podium. */
  #effects = new Effects();
  /** The stage that is showing. @type {Stage | null} */
  #stage = null;
  /** That stage's name and round. When either changes, a new stage is made. */
  #stageName = "";

  /** @param {HostContext} context */
  constructor(context) {
    this.#context = context;
    this.#main = mainButtons(context.session);
    this.#roundsNote = roundsNote(context.session);
    this.#recap = recapPanel(context.session.pictures.received);
    const tools = box(
      "tools",
      button(tr("host.controls"), () => context.showControls(true)),
    );
    const header = element("header", {}, box("", this.#about, this.#title), this.#corner.root);
    const footer = element("footer", {}, logo(), box("onward", this.#progress, ...this.#main.roots), tools);
    /** The screen's element. */
    this.root = box("projector", header, this.#middle, footer, this.#effects.root);
  }

  /** Show the party's stage. */
  update() {
    const { party, partyScores } = this.#context.session.state;
    if (party === null) return;
    const name = stageOf(party);
    const isLocked = party.switches.includes(PartySwitch.LOCKED);
    if (`${name} ${party.round}` !== this.#stageName) this.#changeStage(name, party);
    if (name === "standings") this.#recappedRound = party.round;
    this.#recap.show(name === "study" && this.#recappedRound === party.round ? null : party.lesson);
    this.root.classList.toggle("has-recap", !this.#recap.root.hidden);
    this.#stage?.show(party, partyScores);
    this.#roundsNote.update(party);
    setText(this.#title, titleOf(name, party));
    setText(this.#about, dotted([party.deckName, describe(party.settings)]));
    setText(this.#progress, name === "tables" ? progressOf(this.#context.session.state) : "");
    const hasCorner = name !== "gathering" && party.actions.includes(PartyAction.INVITE);
    this.#corner.show(hasCorner ? { code: party.code, isLocked } : null);
    this.#main.update();
  }

  /**
   * Bring on the next stage.
   * @param {ReturnType<typeof stageOf>} name @param {PartyState} party
   */
  #changeStage(name, party) {
    const { sounds, session } = this.#context;
    const stages = {
      gathering: () => gathering(() => sounds.play("hit"), this.#roundsNote.root),
      study: () => study(session.pictures.received),
      checking,
      tables: () => tables((code) => session.ask({ type: "Watch", code })),
      standings,
      ending,
    };
    [this.#stage, this.#stageName] = [stages[name](), `${name} ${party.round}`];
    this.#middle.replaceChildren(this.#stage.root, this.#recap.root);
    if (name !== "ending" || party.rows.length === 0) return;
    sounds.play("win");
    this.#effects.confetti();
  }
}
