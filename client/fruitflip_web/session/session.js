/** A guest's dealings with one server, over however many connections that takes. */

/** @import { ClientMessage, Redirect, Refused, ServerMessage } from "../generated.js" */
/** @import { Point, Prediction } from "./prediction.js" */
/** @import { Destination } from "./state.js" */
import {
  CloseCode,
  ErrorCode,
  GREETING_SECONDS,
  IDLE_HEARTBEAT_SECONDS,
  IDLE_SILENCE_SECONDS,
  MATCH_HEARTBEAT_SECONDS,
  MATCH_SILENCE_SECONDS,
  Phase,
  PICTURE_SILENCE_SECONDS,
  PLAY_HEARTBEAT_SECONDS,
  PLAYABLE_FEATURES,
  Visibility,
  WORTH_RECONNECTING,
} from "../generated.js";
import { readMessage, writeMessage } from "./codec.js";
import { Connection, now } from "./connection.js";
import { Pictures } from "./pictures.js";
import { ClientState } from "./state.js";

/** @typedef {{secret: Uint8Array, name: string, password: string}} Identity Who a guest plays as. */
/** @typedef {{code: string, reason?: string, arguments?: string[]}} Problem A failure, by its code. */
/** @typedef {{deal: number, card: number} | Point} Aim What a click is on: a card, or a point in the field. */

const FEATURES = [
  "welcome",
  "codes",
  "faces",
  "deck",
  "party-control",
  "challenges",
  "phrases",
  "ratings",
  "gentle",
  "handicap",
];
const FINAL_CLOSES = Object.values(CloseCode).filter((code) => !WORTH_RECONNECTING.includes(code));
/** The failures of a request for a leaderboard, which a guest need not hear of. */
const QUIET_REFUSALS = [ErrorCode.NO_RECORDS, ErrorCode.RECORD_NOT_READ];
/** A page that was not run for this long was asleep, and has yet to read what came meanwhile. */
const ASLEEP_SECONDS = 1;

/** The failures that the page finds for itself. */
export const ConnectionError = {
  UNREACHABLE: "unreachable",
  LOST: "lost",
  UNREADABLE: "unreadable",
  PARTY_CLOSED: "party-closed",
  PARTY_REPLACED: "party-replaced",
};

/** The session. Screens read its fields, and are told when they change. */
export class Session {
  /** Where we are on the server, and what it shows there. */
  state = new ClientState();
  /** The pictures of the host's deck. */
  pictures = new Pictures();
  /** How others see our name. */
  name = "";
  /** Why the session has ended, if it has. @type {Problem | null} */
  error = null;
  /** Why the last request failed, until someone has shown it. @type {Problem | null} */
  refusal = null;
  /** The host's announcement, until someone has shown it. */
  notice = "";
  /** Whether we have asked for our place by its code, having lost our seat, until someone has checked it. */
  isRejoining = false;
  /** Whether other players may challenge us. Each new connection is told if they may not. */
  #allowsChallenges = true;
  /** Who we are. */
  #identity;
  /** What we last asked for. */
  #request;
  /** What to ask for first, after a redirect or a reload. */
  #firstRequest;
  /** What was last asked for on the present connection; null until the server has greeted us. @type {Destination | null} */
  #asked = null;
  /** Why the server is about to close the connection. @type {Problem | null} */
  #closing = null;
  /** When `poll` last ran. */
  #polledAt = now();
  /** Until when silence is not held against the connection. */
  #wakingUntil = 0;
  /** Called whenever a field may have changed. */
  #onChange;
  /** The socket. */
  #connection = new Connection(
    (bytes) => this.#receive(bytes),
    (event) => this.#closed(event),
  );
  /** Calls `poll`, even in a hidden tab. */
  #timer = new Worker(new URL("timer.js", import.meta.url));

  /**
   * Connect, and ask for a place: by the return request if there is one, and failing that by the other.
   * @param {Identity} identity @param {Destination} request @param {Destination | null} returnRequest
   * @param {() => void} onChange
   */
  constructor(identity, request, returnRequest, onChange) {
    this.#identity = identity;
    this.#request = request;
    this.#firstRequest = returnRequest;
    this.#onChange = onChange;
    this.#timer.onmessage = () => this.#poll();
    this.#connection.poll();
  }

  /**
   * Ask for another place. We stay where we are until the server moves us.
   * @param {Destination} request
   */
  ask(request) {
    this.isRejoining = false;
    this.#request = request;
    this.#firstRequest &&= request;
    this.#asked &&= request;
    this.say(request);
  }

  /**
   * Send a click on what is on screen, and give its serial. One that could not count is not sent.
   * @param {Aim} aim @param {Prediction} prediction
   */
  click(aim, prediction) {
    const { match, online } = this.state;
    if (!(match?.isOurs && match.hasTurn && online && prediction.playing)) return null;
    match.serial += 1;
    const click = { match: match.started.match, serial: match.serial, seen: prediction.tick };
    if ("card" in aim) this.say({ type: "ClickCard", ...click, ...aim });
    else this.say({ type: "ClickField", ...click, shown: prediction.snapshot.tick, ...aim });
    return match.serial;
  }

  /**
   * Start or end a pause.
   * @param {boolean} held
   */
  holdPause(held) {
    if (this.state.match) this.say({ type: "HoldPause", match: this.state.match.started.match, held });
  }

  /**
   * Turn other players' challenges off or on.
   * @param {boolean} allowed
   */
  allowChallenges(allowed) {
    if (allowed !== this.#allowsChallenges) this.say({ type: "AllowChallenges", allowed });
    this.#allowsChallenges = allowed;
  }

  /** Ask for a rematch, or during a match for a restart. */
  requestRematch() {
    if (this.state.match) this.say({ type: "RequestRematch", match: this.state.match.started.match });
  }

  /**
   * Ask for a rematch with automatic handicaps; or, if not `evened`, for one with none.
   * @param {boolean} evened
   */
  evenUp(evened) {
    if (this.state.match) this.say({ type: "EvenUp", match: this.state.match.started.match, evened });
  }

  /**
   * Send a message now or never: nothing is saved up for a later connection.
   * @param {ClientMessage} message
   */
  say(message) {
    if (this.#asked) this.#connection.send(writeMessage(message));
  }

  /**
   * Send several messages, in order.
   * @param {ClientMessage[]} messages
   */
  #sayAll(messages) {
    for (const message of messages) this.say(message);
  }

  /** Connect at once if the connection is down, as when a phone is unlocked. */
  wake() {
    this.#connection.hurry();
    this.#poll();
  }

  /** Stop for good. It sends no Leave, so the server keeps any seat for a while. */
  end() {
    this.#timer.terminate();
    this.#disconnect();
  }

  /** Do what time alone calls for: connect, show life on a quiet connection, or give up on a silent one. */
  #poll() {
    if (now() - this.#polledAt > ASLEEP_SECONDS) this.#wakingUntil = now() + ASLEEP_SECONDS;
    this.#polledAt = now();
    this.#connection.poll();
    if (this.#connection.silence > this.#silenceLimit() && now() > this.#wakingUntil) this.#lose(null, false);
    else this.#sendHeartbeat();
  }

  /** Send a heartbeat, if one is due. In our own live match it tells the server our round trip. */
  #sendHeartbeat() {
    const { match, online } = this.state;
    const quiet = now() - this.#connection.spokeAt;
    if (!match?.isOurs) {
      if (quiet >= IDLE_HEARTBEAT_SECONDS) this.say({ type: "Heartbeat" });
      return;
    }
    const interval = match.latest.phase === Phase.PLAYING ? PLAY_HEARTBEAT_SECONDS : MATCH_HEARTBEAT_SECONDS;
    if (online && quiet >= interval) {
      this.say({ type: "Heartbeat", match: match.started.match, seen: Math.floor(match.clock.read(now())) });
    }
  }

  /** Give the seconds of silence after which the connection is taken for dead. */
  #silenceLimit() {
    const { match, online } = this.state;
    const isQueued = this.#asked && !online; // Only a seated player is sure to be let in at once.
    if (match?.isLive && (match.isOurs || !isQueued))
      return this.pictures.asked.size > 0 ? PICTURE_SILENCE_SECONDS : MATCH_SILENCE_SECONDS;
    return this.#asked ? IDLE_SILENCE_SECONDS : GREETING_SECONDS;
  }

  /**
   * Take in a message's bytes.
   * @param {Uint8Array} bytes
   */
  #receive(bytes) {
    try {
      const message = readMessage(bytes);
      if (message) this.#handle(message);
    } catch (error) {
      Promise.reject(error); // The browser reports it as uncaught, and this method goes on.
      this.#fail({ code: ConnectionError.UNREADABLE });
    }
    this.#sendHeartbeat();
    this.#onChange();
  }

  /**
   * Act on one message.
   * @param {ServerMessage} message
   */
  #handle(message) {
    if (message.type === "Greeting") this.#logIn();
    else if (message.type === "Welcome") this.#welcomed(message.player.name);
    else if (message.type === "Closing") this.#closing = message;
    else if (message.type === "Notice") this.notice = message.text;
    else if (message.type === "Nodes") this.#connection.setOtherNodes(message.urls);
    else if (message.type === "Redirect") this.#followRedirect(message);
    else if (message.type === "Refused") this.#refused(message);
    else if (message.type === "Picture") this.#sayAll(this.pictures.receive(message));
    else this.state.receive(message, this.#connection.heardAt);
    if (message.type === "Started") this.#sayAll(this.pictures.start(message));
    if (this.state.online) {
      this.#firstRequest = null;
      this.#connection.succeeded();
    }
  }

  /**
   * Take in that we are logged in, and under which name.
   * @param {string} name
   */
  #welcomed(name) {
    this.name = name;
    if (!this.#allowsChallenges) this.say({ type: "AllowChallenges", allowed: false });
  }

  /** Log in, and ask for our place. */
  #logIn() {
    this.#asked = this.#firstRequest ?? this.state.returnRequest() ?? this.#request;
    this.say({ type: "GuestHello", ...this.#identity, features: [...FEATURES, ...PLAYABLE_FEATURES] });
    this.say(this.#asked);
  }

  /**
   * Go to another of the host's nodes. Waits grow as after failures, lest two send us to and fro.
   * @param {Redirect} redirect
   */
  #followRedirect({ url, request }) {
    this.#connection.goTo(url);
    this.#firstRequest = request;
    this.#disconnect();
    if (!this.#connection.retry()) this.#fail({ code: ConnectionError.LOST });
  }

  /**
   * Keep the reason. If that leaves us nowhere, ask for the next best place, and at last for the lobby.
   * @param {Refused} problem
   */
  #refused(problem) {
    if (QUIET_REFUSALS.includes(problem.code)) return;
    const { online, match } = this.state;
    const wasResuming = !online && this.#asked?.type === "Resume";
    const rejoinRequest = this.rejoinRequest() ?? (match ? null : this.#request);
    this.#firstRequest = null;
    if (wasResuming && rejoinRequest) this.#rejoin(rejoinRequest);
    else if (!online && this.#asked?.type === "Browse") this.#fail(problem);
    else {
      this.refusal = problem;
      if (!online) this.#startOver({ type: "Browse" });
    }
  }

  /**
   * Give the request for our party, or for the room that we wait in, in case the server gives up our seat.
   * A room that we asked for is reopened under its code, which friends have been sent. A party never is.
   * @returns {Destination | null}
   */
  rejoinRequest() {
    const [request, { party, room }] = [this.#request, this.state];
    if (party) return { type: party.watching ? "Watch" : "Join", code: party.code };
    if (!room || room.seat === null || !(room.waiting || room.hasStandIn)) return null;
    if (request.type !== "Join" || !request.options || request.rounds)
      return { type: "Join", code: room.code };
    // With a code, a quick match's visibility would stand for a private one.
    const visibility = request.visibility === Visibility.PRIVATE ? Visibility.PRIVATE : Visibility.PUBLIC;
    return { ...request, code: room.code, visibility };
  }

  /**
   * Ask again for the place in which the server has given up our seat.
   * @param {Destination} request
   */
  #rejoin(request) {
    this.#startOver(request);
    this.isRejoining = true;
  }

  /**
   * Forget the place that we had, and ask for another.
   * @param {Destination} request
   */
  #startOver(request) {
    this.state.clear();
    this.ask(request);
  }

  /**
   * Take in the end of the socket. Only the server sends Closing first: a proxy's close is a broken link.
   * @param {CloseEvent} event
   */
  #closed({ code, reason }) {
    const problem = this.#closing ?? (reason ? { code: "", reason } : null);
    this.#lose(problem, this.#closing !== null && FINAL_CLOSES.includes(code));
  }

  /**
   * Reconnect if we had a place, or were on our way to one; otherwise this is the end.
   * @param {Problem | null} problem @param {boolean} isFinal
   */
  #lose(problem, isFinal) {
    if (!this.state.online) this.#connection.tryAnother();
    this.#disconnect();
    if (isFinal || !(this.#firstRequest ?? this.state.returnRequest()))
      this.#fail(problem ?? { code: ConnectionError.UNREACHABLE });
    else if (!this.#connection.retry()) this.#fail({ code: ConnectionError.LOST });
    this.#onChange();
  }

  /**
   * End the session, with the reason.
   * @param {Problem} problem
   */
  #fail(problem) {
    this.error = problem;
    this.end();
  }

  /** Abandon the socket. */
  #disconnect() {
    this.#connection.disconnect();
    this.state.online = false;
    this.state.offers = null;
    this.pictures.goOffline();
    this.#asked = this.#closing = null;
    this.state.match?.freeze(now());
  }
}
