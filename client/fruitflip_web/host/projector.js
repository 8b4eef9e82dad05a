/** The projector: the show that a whole room watches. It has one main button, and never shows the secret link. */

/** @import { PartyState } from "../generated.js" */
/** @import { HostContext } from "./main.js" */
/** @import { Stage } from "./stages.js" */
import { PartyAction, PartySwitch } from "../generated.js";
import { tr, worded } from "../ui/catalogue.js";
import { Effects } from "../ui/effects.js";
import { box, button, element, heading, logo, paragraph, region, setText } from "../ui/elements.js";
import { describe, wholeSeconds } from "../ui/wording.js";
import { mainButton } from "./main_button.js";
import { ending, gathering, invitation, standings, tables } from "./stages.js";

const SECONDS_PER_MINUTE = 60;

/**
 * Name the stage that a party has reached.
 * @param {PartyState} party
 */
function stageOf({ matchRooms, isOver, round }) {
  if (matchRooms.length > 0) return "tables";
  if (isOver) return "ending";
  return round > 0 ? "standings" : "gathering";
}

/**
 * Give the longest time that any match has left, and how many are still being played.
 * @param {import("../generated.js").PartyScores | null} scores
 */
export function progressOf(scores) {
  if (scores === null) return "";
  const live = scores.pairings.filter(({ code }) => code !== null);
  if (live.length === 0) return tr("party.all-finished");
  const seconds = wholeSeconds(Math.max(...live.map(({ ticksLeft }) => ticksLeft)));
  const clock = `${Math.floor(seconds / SECONDS_PER_MINUTE)}:${String(seconds % SECONDS_PER_MINUTE).padStart(2, "0")}`;
  return `${clock} · ${tr("party.still-playing", { count: live.length, matches: scores.pairings.length })}`;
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
  /** The button that moves the party on. */
  #main;
  /** Confetti for the podium. */
  #effects = new Effects();
  /** The stage that is showing. @type {Stage | null} */
  #stage = null;
  /** That stage's name and round. When either changes, a new stage is made. */
  #stageName = "";

  /** @param {HostContext} context */
  constructor(context) {
    this.#context = context;
    this.#main = mainButton(context.session);
    const tools = box(
      "tools",
      button(tr("host.controls"), () => context.showControls(true)),
    );
    const header = element("header", {}, box("", this.#about, this.#title), this.#corner.root);
    const footer = element("footer", {}, logo(), box("onward", this.#progress, this.#main.root), tools);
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
    this.#stage?.show(party, partyScores);
    const isInviting = name === "gathering" && !isLocked && !party.switches.includes(PartySwitch.PAUSED);
    setText(this.#title, isInviting ? tr("party.scan-to-join") : worded(party.headline));
    setText(this.#about, [party.deckName, describe(party.settings)].filter(Boolean).join(" · "));
    setText(this.#progress, progressOf(partyScores));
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
      gathering: () => gathering(() => sounds.play("hit")),
      tables: () => tables((code) => session.ask({ type: "Watch", code })),
      standings,
      ending,
    };
    [this.#stage, this.#stageName] = [stages[name](), `${name} ${party.round}`];
    this.#middle.replaceChildren(this.#stage.root);
    if (name !== "ending" || party.rows.length === 0) return;
    sounds.play("win");
    this.#effects.confetti();
  }
}
