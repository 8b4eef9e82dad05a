/** What the server has told us: where we are, the match there, and the tick that it has reached. */

/** @import * as records from "../generated.js" */
import {
  BURST_SECONDS,
  KEPT_SNAPSHOTS,
  MAX_PREDICTED_TICKS,
  Phase,
  SAMPLES,
  SETTLE_SECONDS,
  TICKS_PER_SECOND,
  Venue,
} from "../generated.js";
import { Prediction } from "./prediction.js";

/** @typedef {records.Join | records.Browse | records.Watch | records.Resume | records.Host} Destination A request for a place. */

/** Clock synchronisation: a smooth clock that follows snapshots. It never jumps or goes back. */
export class TickClock {
  /** The tick that the clock last gave. */
  #tick;
  /** When the clock was last read, in seconds. */
  #readAt;
  /** When the last snapshot came. */
  #heardAt;
  /** For each recent snapshot: its tick, minus its time of arrival in ticks. */
  #leads;
  /** The median of the leads. The clock moves towards this value. */
  #lead;

  /** @param {number} tick @param {number} at */
  constructor(tick, at) {
    this.#tick = tick;
    this.#readAt = at;
    this.#heardAt = at;
    this.#lead = tick - at * TICKS_PER_SECOND;
    this.#leads = [this.#lead];
  }

  /**
   * Note when a snapshot arrived. Only the last snapshot of a burst counts, to ignore stalls.
   * @param {number} tick @param {number} at
   */
  addSample(tick, at) {
    this.read(at);
    if (at - this.#heardAt < BURST_SECONDS) this.#leads.pop();
    this.#leads = [...this.#leads, tick - at * TICKS_PER_SECOND].slice(-SAMPLES);
    const sorted = [...this.#leads].sort((first, second) => first - second);
    const middle = (sorted.length - 1) / 2;
    this.#lead = (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
    this.#heardAt = at;
  }

  /**
   * Give the present tick, with its fraction.
   * @param {number} now
   */
  read(now) {
    const elapsed = now - this.#readAt;
    if (elapsed > 0) {
      const unsteered = this.#tick + elapsed * TICKS_PER_SECOND;
      const target = now * TICKS_PER_SECOND + this.#lead;
      this.#tick = Math.max(this.#tick, target + (unsteered - target) * Math.exp(-elapsed / SETTLE_SECONDS));
      this.#readAt = now;
    }
    return this.#tick;
  }
}

/** The client's copy of one match. It is made afresh for each match and each connection. */
export class MatchState {
  /** The result, once the match is over. @type {records.Finished | null} */
  finished = null;
  /** Whether the server has stored the result. @type {records.Saved | null} */
  saved = null;
  /** The tick on screen when the connection was lost. @type {number | null} */
  frozenAt = null;
  /** Recent snapshots, newest first. A snapshot that comes early is not shown until its tick. */
  #snapshots;
  /** Messages that the screen has yet to take. @type {(records.Snapshot | records.Beaten)[]} */
  #news;

  /** @param {records.Started} started @param {records.Snapshot} first @param {number} at */
  constructor(started, first, at) {
    /** The match's players and settings. */
    this.started = started;
    /** The newest snapshot. Cards and scores are shown from it, as soon as it arrives. */
    this.latest = first;
    /** The serial of the last click sent. */
    this.serial = first.seats[started.seat ?? 0].answered;
    /** Says at which tick the fruit are drawn. */
    this.clock = new TickClock(first.tick, at);
    this.#snapshots = [first];
    this.#news = [first];
  }

  /** Whether the match is still going. */
  get isLive() {
    return this.latest.phase !== Phase.OVER;
  }

  /** Whether the match is going, and we have a seat in it. */
  get isOurs() {
    return this.isLive && this.started.seat !== null;
  }

  /** Whether we need not wait for someone else to finish their turn. */
  get hasTurn() {
    const [{ turn }, { settings, seat }] = [this.latest, this.started];
    return turn === null || turn.seat === seat || settings.venue === Venue.TOGETHER;
  }

  /** Whether the cards are hidden, so that they cannot be studied while play is stopped. */
  get isCovered() {
    const isCutOff = this.frozenAt !== null && this.isLive;
    return isCutOff || [Phase.PAUSED, Phase.WAITING].includes(this.latest.phase);
  }

  /**
   * Take in a message about the match.
   * @param {records.Snapshot | records.Beaten} news @param {number} at
   */
  receive(news, at) {
    this.#news.push(news);
    if (news.type === "Snapshot") {
      this.latest = news;
      this.#snapshots = [news, ...this.#snapshots].slice(0, KEPT_SNAPSHOTS);
      this.clock.addSample(news.tick, at);
    }
  }

  /**
   * Stop the picture, since the connection is lost and the match will have stopped too.
   * @param {number} now
   */
  freeze(now) {
    this.frozenAt = this.prediction(now).tick;
  }

  /** Hand over every message since the last call. */
  takeNews() {
    return this.#news.splice(0);
  }

  /**
   * Give what belongs on screen at this moment.
   * @param {number} now
   */
  prediction(now) {
    const oldest = this.#snapshots[this.#snapshots.length - 1];
    const tick = Math.max(this.frozenAt ?? Math.floor(this.clock.read(now)), oldest.tick);
    const snapshot = this.#snapshots.find((each) => each.tick <= tick) ?? oldest;
    return new Prediction(
      snapshot,
      Math.min(tick, snapshot.tick + MAX_PREDICTED_TICKS),
      this.started.settings,
    );
  }
}

/** Our place on the server: the lobby, a room or a party; and at a party, perhaps a room too. */
export class ClientState {
  /** Our name, as other players see it. */
  name = "";
  /** Whether the server has given us a place on the present connection. */
  online = false;
  /** The lobby, while we are in it. @type {records.LobbyState | null} */
  lobby = null;
  /** The party, while we are at a party. @type {records.PartyState | null} */
  party = null;
  /** The live scores of the party's round. @type {records.PartyScores | null} */
  partyScores = null;
  /** Our party's code, while we act as a host. @type {records.Hosting | null} */
  hosting = null;
  /** The room, while we are seated or watching. @type {records.RoomState | null} */
  room = null;
  /** Other players who are waiting for an opponent. @type {records.Vacancy[]} */
  vacancies = [];
  /** The leaderboard that was last asked for. @type {records.Ranking | null} */
  ranking = null;
  /** The open challenges, to us and from us. @type {records.MatchOffers | null} */
  offers = null;
  /** What each seat of our room last said, and when. @type {Map<number, {phrase: number, at: number}>} */
  phrases = new Map();
  /** The match to show, live or finished. @type {MatchState | null} */
  match = null;
  /** A match whose first snapshot has yet to come. @type {records.Started | null} */
  #started = null;
  /** The request that makes us the same host again. @type {records.Host} */
  #hostRequest = { type: "Host" };

  /**
   * Remember which host we are, if we ask to be one. Coming back as that host must open no party.
   * @param {Destination} request
   */
  noteRequest(request) {
    if (request.type === "Host") this.#hostRequest = { type: "Host", secret: request.secret };
  }

  /** The code of our party, our practice link or our room, if we have any. */
  get code() {
    return this.room?.practiceLink ?? (this.party ?? this.room)?.code ?? null;
  }

  /**
   * Note that the connection is lost.
   * @param {number} now
   */
  goOffline(now) {
    [this.online, this.offers] = [false, null];
    this.match?.freeze(now);
  }

  /** Forget where we were. */
  clear() {
    this.room = this.party = this.lobby = this.match = this.hosting = null;
  }

  /**
   * Give the request that would bring a new connection here, if we are anywhere.
   * @returns {Destination | null}
   */
  returnRequest() {
    if (this.hosting) return this.#hostRequest;
    if (this.party || (this.room && this.room.seat !== null)) return { type: "Resume" };
    if (this.room) return { type: "Watch", code: this.room.code };
    return this.lobby && { type: "Browse", isUnlisted: this.lobby.isUnlisted };
  }

  /**
   * Take in a message about our place.
   * @param {records.ServerMessage} message @param {number} at
   */
  receive(message, at) {
    switch (message.type) {
      case "Snapshot":
      case "Beaten":
        this.#passToMatch(message, at);
        break;
      case "Finished":
      case "Saved":
        this.#keepResult(message);
        break;
      case "LobbyState":
      case "PartyState":
      case "RoomState":
      case "Hosting":
        this.#move(message);
        break;
      case "Started":
        this.#started = message;
        break;
      case "PartyScores":
        this.partyScores = message;
        break;
      case "Vacancies":
        this.vacancies = message.rooms;
        break;
      case "MatchOffers":
        this.offers = message;
        break;
      case "PhraseSaid":
        this.phrases.set(message.seat, { phrase: message.phrase, at });
        break;
      case "Ranking":
        this.ranking = message;
    }
  }

  /**
   * Note where a message says that we are, and forget what that rules out.
   * @param {records.LobbyState | records.PartyState | records.RoomState | records.Hosting} place
   */
  #move(place) {
    this.online = true;
    this.lobby = place.type === "LobbyState" ? place : null;
    if (place.type === "RoomState") [this.room, this.party] = [place, place.inParty ? this.party : null];
    else if (place.type === "PartyState") [this.room, this.party] = [place.inRoom ? this.room : null, place];
    else this.room = this.party = null;
    if (place.type === "Hosting") this.hosting = place;
    else if (!this.party?.inControl || this.party.code !== this.hosting?.party) this.hosting = null;
    if (!this.party?.isRoundLive) this.partyScores = null;
    if (this.room === null || this.room.waiting) [this.match, this.phrases] = [null, new Map()];
  }

  /**
   * Pass news to the match that it belongs to. A match begins with its first snapshot.
   * @param {records.Snapshot | records.Beaten} news @param {number} at
   */
  #passToMatch(news, at) {
    if (news.type === "Snapshot" && this.#started) {
      this.match = new MatchState(this.#started, news, at);
      this.#started = null;
    } else {
      this.match?.receive(news, at);
    }
  }

  /**
   * Keep a result, or whether it is stored.
   * @param {records.Finished | records.Saved} message
   */
  #keepResult(message) {
    if (this.match === null) return;
    if (message.type === "Finished") this.match.finished = message;
    else if (message.matchId === this.match.started.matchId) this.match.saved = message;
  }
}
