/**
 * The session: a guest's conversation with one server, across however many connections it takes.
 * The window's session.py makes the same decisions. The files in tests/scenarios test both.
 */

import {
  CLOSE_CODES,
  CloseCode,
  CONCLUSIONS,
  ErrorCode,
  FEATURES,
  FINAL_CLOSES,
  GREETING_SECONDS,
  IDLE_HEARTBEAT_SECONDS,
  IDLE_SILENCE_SECONDS,
  MATCH_HEARTBEAT_SECONDS,
  MATCH_SILENCE_SECONDS,
  Phase,
  PICTURE_SILENCE_SECONDS,
  PLAY_HEARTBEAT_SECONDS,
  SessionFailure,
} from "../generated.js";
/** @import { ClientMessage, Greeting, Redirect, ServerMessage } from "../generated.js" */
/** @import { Point, Prediction } from "./prediction.js" */
/** @import { Destination } from "./state.js" */
import { language } from "../ui/catalogue.js";
import { readMessage, writeMessage } from "./codec.js";
import { Connection, now } from "./connection.js";
import { Pictures } from "./pictures.js";
import { rejoinRequest } from "./rejoining.js";
import { ClientState } from "./state.js";

/** @typedef {{secret: Uint8Array, name: string, password: string}} Identity Who a guest plays as. */
/** @typedef {{code: string, reason?: string, arguments?: string[]}} Problem A failure, by its code. */
/** @typedef {{deal: number, card: number} | Point} Aim What a click is on: a card, or a point in the field. */
/** @typedef {{code: string, partyId: string}} KnownParty What tells one party apart from every other. */
/** @typedef {{returnRequest: Destination | null, party: KnownParty | null}} EarlierPlace Where a tab was before a reload. */

/** A page that has not run for this long was asleep, and has not yet read the messages that came meanwhile. */
const ASLEEP_SECONDS = 1;

/** The client's logic. Screens read its fields, and are told when the fields change. */
export class Session {
  /** Where we are on the server, and what it shows there. */
  state = new ClientState();
  /** The pictures of the host's deck. */
  pictures = new Pictures();
  /** Why the session has ended, if it has. @type {Problem | null} */
  error = null;
  /** Why the last request failed, until it is taken. @type {Problem | null} */
  refusal = null;
  /** The host's latest announcement, until it is taken. */
  notice = "";
  /** Takes every message that has arrived, for a part of the page that waits for an answer. */
  listener = /** @type {(message: ServerMessage) => void} */ (() => null);
  /** Who we are. */
  #identity;
  /** The place that the player last asked for. */
  #request;
  /** Where we go after a redirect, a lost seat or a reload. */
  #headingFor;
  /** This connection's last request; null before the login. @type {Destination | null} */
  #asked = null;
  /** The party that we are rejoining by its code. @type {KnownParty | null} */
  #lostParty = null;
  /** The party that this tab was at before a reload. */
  #earlierParty;
  /** Why the server is about to close this connection. @type {Problem | null} */
  #closing = null;
  /** Whether other players may challenge us. */
  #allowsChallenges = true;
  /** When `poll` last ran. */
  #polledAt = now();
  /** Until this time the page is waking up, and silence does not count. */
  #wakingUntil = 0;
  /** Is called whenever a field may have changed. */
  #onChange;
  /** Keeps a socket open. */
  #connection = new Connection(
    (bytes) => this.#read(bytes),
    (closeCode) => this.#loseConnection(closeCode),
  );
  /** Calls `poll`, even in a hidden tab. */
  #timer = new Worker(new URL("timer.js", import.meta.url));

  /**
   * Create a session that connects at once, logs in and sends a request. After a reload it tries the earlier place first.
   * @param {Identity} identity @param {Destination} request @param {EarlierPlace | null} earlier
   * @param {() => void} onChange
   */
  constructor(identity, request, earlier, onChange) {
    this.#identity = identity;
    this.#request = request;
    this.state.noteRequest(request);
    this.#headingFor = earlier?.returnRequest ?? null;
    this.#earlierParty = earlier?.party ?? null;
    this.#onChange = onChange;
    this.#timer.onmessage = () => this.#poll();
    this.#connection.poll();
  }

  /** The request that a new connection would make, if we have a place or are on our way to a place. */
  get destination() {
    return this.#headingFor ?? this.state.returnRequest();
  }

  /** The request to make if the server has given up our seat. */
  get rejoinRequest() {
    return rejoinRequest(this.state, this.#request);
  }

  /**
   * Ask to join, watch or browse. We stay where we are until the server moves us.
   * @param {Destination} request
   */
  ask(request) {
    this.#request = request;
    this.state.noteRequest(request);
    this.refusal = this.#lostParty = null;
    this.#headingFor &&= request;
    this.#asked &&= request;
    this.say(request);
  }

  /**
   * Send a click on what is on screen, and give its serial. A click that cannot count is not sent.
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
   * Send a message if we are connected. Nothing is queued for later.
   * @param {ClientMessage} message
   */
  say(message) {
    if (this.#asked) this.#connection.send(writeMessage(message));
  }

  /** Hang up until `wake`, so that the server knows at once that the player is away. It keeps their place. */
  sleep() {
    this.#disconnect();
    this.#onChange();
  }

  /** Connect at once if the connection is down, as when a phone is unlocked. Time spent asleep is not held against it. */
  wake() {
    if (this.error) return;
    this.#connection.reset();
    this.#connection.hurry();
    this.#poll();
  }

  /** End the session. No Leave is sent, so the server keeps any seat for a while. */
  end() {
    this.#timer.terminate();
    this.#disconnect();
  }

  /** Do whatever is due: connect, send a heartbeat, or give up on a silent connection. */
  #poll() {
    if (now() - this.#polledAt > ASLEEP_SECONDS) this.#wakingUntil = now() + ASLEEP_SECONDS;
    this.#polledAt = now();
    this.#connection.poll();
    if (this.#connection.silence > this.#silenceLimit() && now() > this.#wakingUntil) this.#loseConnection();
    else this.#sendHeartbeat();
  }

  /** Send a heartbeat if it is due. In our own live match, it lets the server measure our round trip. */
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

  /** Give the seconds of silence after which the connection counts as lost. */
  #silenceLimit() {
    const { match, online } = this.state;
    // Logins may wait in a queue. Only a seated player is sure to be let in at once.
    const isQueued = this.#asked && !online;
    if (match?.isLive && (match.isOurs || !isQueued))
      return this.pictures.asked.size > 0 ? PICTURE_SILENCE_SECONDS : MATCH_SILENCE_SECONDS;
    return this.#asked ? IDLE_SILENCE_SECONDS : GREETING_SECONDS;
  }

  /**
   * Read a message's bytes, and act on the message.
   * @param {Uint8Array} bytes
   */
  #read(bytes) {
    try {
      const message = readMessage(bytes);
      if (message) this.#receive(message);
    } catch (error) {
      Promise.reject(error); // The browser reports the error as uncaught, and this method goes on.
      this.#fail({ code: SessionFailure.UNREADABLE });
    }
    this.#sendHeartbeat();
    this.#onChange();
  }

  /**
   * Act on a message about the connection, and keep any other message.
   * @param {ServerMessage} message
   */
  #receive(message) {
    if (message.type === "Greeting") this.#logIn(message);
    else if (message.type === "Nodes") this.#connection.setOtherNodes(message.urls);
    else if (message.type === "Redirect") this.#followRedirect(message);
    else if (message.type === "Closing") this.#closing = message;
    else if (message.type === "Refused") this.#refused(message);
    else this.#keep(message);
  }

  /**
   * Answer the server's greeting, and ask for our place. An older server ends the session.
   * @param {Greeting} greeting
   */
  #logIn({ features }) {
    if (!features.includes(CONCLUSIONS)) return this.#fail({ code: ErrorCode.SERVER_UPDATE_NEEDED });
    this.#asked = this.destination ?? this.#request;
    this.say({ type: "GuestHello", ...this.#identity, features: FEATURES, language: language.code });
    this.say(this.#asked);
  }

  /**
   * Keep a message for the screens, and send whatever it calls for.
   * @param {ServerMessage} message
   */
  #keep(message) {
    if (message.type === "Notice") this.notice = message.text;
    else if (message.type === "Welcome") this.state.name = message.player.name;
    else this.state.receive(message, this.#connection.heardAt);
    if (message.type === "Welcome" && !this.#allowsChallenges)
      this.say({ type: "AllowChallenges", allowed: false });
    for (const request of this.#pictureRequests(message)) this.say(request);
    if (this.state.online) this.#arrived();
    this.listener(message);
  }

  /**
   * Give the requests for pictures that a message calls for.
   * @param {ServerMessage} message
   */
  #pictureRequests(message) {
    if (message.type === "Started") return this.pictures.start(message);
    if (message.type === "Picture") return this.pictures.receive(message);
    return "sample" in message && (message.check || !this.state.match) ? this.pictures.want(message) : [];
  }

  /** Note that the server has given us a place. Leave a new party that has taken our party's code. */
  #arrived() {
    const [lost, { party }] = [this.#lostParty, this.state];
    this.#headingFor = this.#lostParty = this.#earlierParty = null;
    this.#connection.reset();
    if (lost && party?.code === lost.code && party.partyId !== lost.partyId) {
      this.say({ type: "Leave" });
      this.#fail({ code: SessionFailure.PARTY_REPLACED });
    }
  }

  /**
   * Go to another of the host's servers. Back off, in case two servers redirect to each other.
   * @param {Redirect} redirect
   */
  #followRedirect({ url, request }) {
    this.#connection.goTo(url);
    this.#headingFor = request;
    this.#reconnect();
  }

  /**
   * Keep a refusal for the player. If it has cost us our place, ask for the next best place.
   * @param {Problem} why
   */
  #refused(why) {
    const [{ online, party }, rejoin] = [this.state, this.rejoinRequest];
    this.#headingFor = null;
    if (online) this.refusal = why;
    else if (this.#asked?.type === "Browse" || this.#asked?.type === "Host") this.#fail(why);
    else if (this.#asked?.type === "Resume" && rejoin) {
      this.#startOver(rejoin);
      this.#lostParty = party ?? this.#earlierParty;
    } else {
      if (this.destination) this.#startOver({ type: "Browse" });
      this.refusal = why;
    }
  }

  /**
   * Forget the place that we had, and ask for another place.
   * @param {Destination} request
   */
  #startOver(request) {
    this.state.clear();
    this.#headingFor = request;
    this.ask(request);
  }

  /**
   * Reconnect if that can help and we have a place to go back to. Otherwise end the session.
   * @param {number} closeCode
   */
  #loseConnection(closeCode = 0) {
    if (!this.state.online) this.#connection.tryAnother();
    if (!this.destination || isFinal(this.#closing, closeCode))
      this.#fail(this.#closing ?? { code: SessionFailure.UNREACHABLE });
    else this.#reconnect();
    this.#onChange();
  }

  /** Drop the connection and plan the next attempt, unless we have been trying for too long. */
  #reconnect() {
    this.#disconnect();
    if (!this.#connection.retry()) this.#fail({ code: SessionFailure.LOST });
  }

  /**
   * End the session, and keep the reason.
   * @param {Problem} why
   */
  #fail(why) {
    this.error = why;
    this.end();
  }

  /** Drop the connection. */
  #disconnect() {
    this.#connection.disconnect();
    this.#asked = this.#closing = null;
    this.state.goOffline(now());
    this.pictures.goOffline();
  }
}

/**
 * Tell whether reconnecting cannot help. A close with no Closing before it may come from a proxy.
 * @param {Problem | null} closing @param {number} closeCode
 */
function isFinal(closing, closeCode) {
  if (closing === null) return closeCode === CloseCode.TOO_LONG;
  return FINAL_CLOSES.includes(CLOSE_CODES[closing.code] ?? closeCode);
}
