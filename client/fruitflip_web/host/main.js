/** The entry of the host's page: it owns the session, and chooses between the setup, the projector and the controls. */

import { LibraryClient, LibraryError } from "../decks/library.js";
/** @import { ClientMessage, Library } from "../generated.js" */
/** @import { Problem } from "../session/session.js" */
/** @import { ReportChoice } from "./report.js" */
/** @import { Screen } from "../ui/screens.js" */
import { ErrorCode, KEY_BYTES } from "../generated.js";
import { MatchScreen } from "../play/match/screen.js";
import { Session } from "../session/session.js";
import { tr } from "../ui/catalogue.js";
import { askFirst, showDialog } from "../ui/dialogs.js";
import { element, paragraph, setText, toast } from "../ui/elements.js";
import { BackButton } from "../ui/history.js";
import { inviteFor, useFarPage } from "../ui/invite.js";
import { inChosenLanguage, takeLanguageFromAddress } from "../ui/language_memory.js";
import { newProfile, openDevice, Preferences } from "../ui/preferences.js";
import { ScreenHolder } from "../ui/screens.js";
import { Sounds } from "../ui/sounds.js";
import { explain } from "../ui/wording.js";
import { ControlsScreen } from "./controls.js";
import { connectingScreen, entranceScreen } from "./entrance.js";
import { HostMemory, secretInAddress } from "./memory.js";
import { ProjectorScreen } from "./projector.js";
import { reportScreen } from "./report.js";
import { SetupScreen } from "./setup.js";

/**
 * @typedef {object} HostContext What every screen of the host's page works with.
 * @property {Session} session The connection to the server.
 * @property {LibraryClient} library Talks to the host's library.
 * @property {HostMemory} memory Has the secret link.
 * @property {Sounds} sounds Plays the sounds.
 * @property {() => Library | null} contents Gives the host's decks and reports, once they have been listed.
 * @property {(request?: ClientMessage) => Promise<void>} refresh Lists them again, perhaps after a change.
 * @property {(work: () => Promise<unknown>) => Promise<void>} attempt Does something, and shows any refusal.
 * @property {(isShown: boolean) => void} showControls Shows the controls, or else the projector.
 * @property {(isShown: boolean) => void} showLibrary Shows the decks and reports while a party is open.
 * @property {(report: ReportChoice | null) => void} showReport Shows who knows which words, or goes back.
 */

/**
 * Tell the host why something has failed.
 * @param {Problem} problem
 */
function showProblem(problem) {
  showDialog(tr("refusal.title"), paragraph("", explain(problem)), [{ label: tr("button.ok") }]);
}

/**
 * Do something with the library, and tell the host if it is refused.
 * @param {() => Promise<unknown>} work
 */
async function attempt(work) {
  await work().catch((error) =>
    error instanceof LibraryError ? showProblem(error.problem) : Promise.reject(error),
  );
}

/** The application of the host's page. */
class HostApp {
  /** Has the secret link. */
  #memory = new HostMemory();
  /** Plays the sounds. */
  #sounds = new Sounds(openDevice());
  /** Holds the screen. */
  #screens = new ScreenHolder(() => this.#context?.session.wake());
  /** The line over every screen that warns of a lost connection, or of results that are not saved. */
  #warning = element("p", { class: "problem warning", role: "alert" });
  /** The session and the library, while there is a session. @type {HostContext | null} */
  #context = null;
  /** The first screen. It is kept, so that a visit to the party loses no list. @type {SetupScreen | null} */
  #setup = null;
  /** The host's decks and reports. @type {Library | null} */
  #contents = null;
  /** The kind of screen that is showing, and what it is about. @type {unknown[]} */
  #route = [];
  /** Whether this tab has shown a party, so that a class may be able to see its address. */
  #hasShownParty = false;
  /** Whether this tab has shown the projector, so that a class may be looking at it. */
  #hasShownProjector = false;

  /** Connect, unless the server needs a password first, or does not know the name that the page was opened by. */
  start() {
    const { password, problem } = document.body.dataset;
    takeLanguageFromAddress();
    this.#memory.showInAddress(false);
    new BackButton(
      () => this.#screens.stepBack ?? this.#stepBack,
      () => secretInAddress() && location.reload(),
      true,
    );
    if (problem || (password === "true" && !this.#memory.tab.read().password))
      this.#showEntrance(problem ?? "");
    else this.#connect();
  }

  /** What Back does on a screen that does not say: it leads to the party, and from the party it asks before leaving. */
  get #stepBack() {
    const [context, { report, showsLibrary, showsControls }] = [this.#context, this.#memory.tab.read()];
    if (context && report) return () => context.showReport(null);
    if (!context?.session.state.hosting?.party) return null;
    if (showsLibrary) return () => context.showLibrary(false);
    if (showsControls && this.#hasShownProjector) return () => context.showControls(false);
    const leave = () => location.replace(inChosenLanguage("./"));
    return () => askFirst(tr("host.leave-question"), tr("host.leave-detail"), tr("button.leave"), leave);
  }

  /**
   * Change what is shown. The tab keeps that through a reload.
   * @param {{showsControls?: boolean, showsLibrary?: boolean, report?: ReportChoice | null}} changes
   */
  #turnTo(changes) {
    this.#memory.tab.write(changes);
    this.#update();
  }

  /**
   * Show the screen that says what is wrong, and connects again.
   * @param {string} problem
   */
  #showEntrance(problem) {
    [this.#context, this.#setup, this.#route] = [null, null, []];
    this.#screens.show(
      entranceScreen(problem, (password) => {
        if (password) this.#memory.tab.write({ password });
        this.#connect();
      }),
    );
  }

  /** Start a session. Each tab logs in with a key of its own, so that several can be the same host. */
  #connect() {
    const [memory, secret] = [this.#memory, crypto.getRandomValues(new Uint8Array(KEY_BYTES))];
    const identity = { secret, name: tr("host.name"), password: memory.tab.read().password };
    const session = new Session(identity, { type: "Host", secret: memory.secretBytes }, null, () =>
      this.#update(),
    );
    this.#context = {
      session,
      library: new LibraryClient(session),
      memory,
      sounds: this.#sounds,
      contents: () => this.#contents,
      refresh: (request) => this.#refresh(request),
      attempt,
      showControls: (showsControls) => this.#turnTo({ showsControls }),
      showLibrary: (showsLibrary) => this.#turnTo({ showsLibrary }),
      showReport: (report) => this.#openReport(report),
    };
    this.#update();
  }

  /**
   * Show a report, or leave it. If a class may be looking, ask first.
   * @param {ReportChoice | null} report
   */
  #openReport(report) {
    const show = () => this.#turnTo({ report });
    if (report === null || !this.#hasShownProjector) show();
    else
      askFirst(
        tr("host.secret-question"),
        tr("host.words-warning"),
        tr("host.words-show"),
        show,
        tr("button.cancel"),
      );
  }

  /**
   * List the host's decks and reports again.
   * @param {ClientMessage} request Any request that is answered with that list.
   */
  #refresh(request = { type: "ListLibrary" }) {
    const library = this.#context?.library;
    return attempt(async () => {
      this.#contents = (await library?.run(() => library.ask(request))) ?? null;
      if (this.#contents?.decks.length || this.#contents?.reportPages.length) this.#memory.remember();
      this.#update();
    });
  }

  /** Show the session's state. */
  #update() {
    const context = this.#context;
    if (context === null) return;
    const { session } = context;
    const { state, error, refusal, notice } = session;
    if (error) return this.#showEntrance(explain(error));
    context.library.update();
    const isWithoutParty = state.hosting && !state.hosting.party;
    if (isWithoutParty && this.#memory.tab.read().showsLibrary)
      this.#memory.tab.write({ showsLibrary: false });
    this.#follow(context);
    this.#screens.screen?.update?.();
    const isCutOff = state.hosting && !state.online;
    setText(
      this.#warning,
      isCutOff ? tr("result.reconnecting") : state.party?.isUnsaved ? tr("saving.failing") : "",
    );
    [session.refusal, session.notice] = [null, ""];
    if (notice) toast(tr("toast.from-host", { message: notice }));
    if (refusal && refusal.code !== ErrorCode.HOST_LEFT) showProblem(refusal);
  }

  /**
   * Change the screen if the session's state calls for another. The party's stays up while its state is on its way.
   * @param {HostContext} context
   */
  #follow(context) {
    const { hosting, party, match } = context.session.state;
    const { showsControls, showsLibrary, report } = this.#memory.tab.read();
    if (hosting) useFarPage(hosting.farLink);
    if (report && hosting) this.#show(["report", report.item], () => reportScreen(context, report));
    else if (match) this.#show(["match", match], () => this.#matchScreen(context));
    else if (hosting && (!hosting.party || showsLibrary))
      this.#show(["setup", hosting.party], () => this.#setupScreen(context));
    else if (party)
      this.#show([showsControls, inviteFor(party.code)], () => this.#partyScreen(context, showsControls));
    else if (this.#route.length === 0) this.#show(["connecting"], connectingScreen);
  }

  /**
   * Show a new screen, unless that screen is showing already.
   * @param {unknown[]} route @param {() => Screen} make
   */
  #show(route, make) {
    if (route[0] === this.#route[0] && route[1] === this.#route[1]) return;
    this.#route = route;
    this.#screens.show(make(), this.#warning);
  }

  /**
   * Give the first screen. Its address can be bookmarked, unless a class may be looking at it.
   * @param {HostContext} context
   */
  #setupScreen(context) {
    this.#setup ??= new SetupScreen(context);
    this.#memory.showInAddress(!this.#hasShownParty);
    this.#refresh();
    return this.#setup;
  }

  /**
   * Give the controls or the projector.
   * @param {HostContext} context @param {boolean} showsControls
   */
  #partyScreen(context, showsControls) {
    this.#hasShownParty = true;
    this.#hasShownProjector ||= !showsControls;
    this.#memory.remember();
    this.#memory.showInAddress(false);
    return showsControls ? new ControlsScreen(context) : new ProjectorScreen(context);
  }

  /**
   * Give the screen of a match that the host watches. Every way out of it leads back to the party.
   * @param {HostContext} context
   */
  #matchScreen({ session, memory, sounds }) {
    const preferences = new Preferences(openDevice(), newProfile("")); // It is on no list, so it is never stored.
    const go = () => session.ask({ type: "Host", secret: memory.secretBytes });
    return new MatchScreen({ session, preferences, sounds, go, player: null });
  }
}

new HostApp().start();
