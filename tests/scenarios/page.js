/** Plays scenarios' events to the page's session, as window.py does for the window. It reads and writes JSON. */

import { readFileSync } from "node:fs";
import { MS_PER_SECOND } from "../../client/fruitflip_web/generated.js";
import { addModes } from "../../client/fruitflip_web/session/modes.js";
import { Session } from "../../client/fruitflip_web/session/session.js";

const { identity, link, modes, pollsPerSecond, scenarios } = JSON.parse(
  readFileSync(0, "utf8"),
  (_, value) => (value?.bytes ? Uint8Array.from(value.bytes) : value),
);

addModes(modes);

/** The scenario that is being played: its session, its fakes, and what the client has done. */
let run;

globalThis.location = new URL(link);
performance.now = () => run.now * MS_PER_SECOND;
Math.random = () => run.random;
process.on("unhandledRejection", () => {}); // The session reports an unreadable message in this way.

globalThis.Worker = class {
  constructor() {
    run.timer = this;
  }
  terminate() {
    this.onmessage = null;
  }
};

globalThis.WebSocket = class {
  static OPEN = 1;
  constructor(url) {
    run.socket = this;
    run.actions.push(["connects", url.replace(/\/$/, "")]);
  }
  send(bytes) {
    run.actions.push(["sends", [...bytes]]);
  }
  close() {
    if (!this.isClosed) run.actions.push(["hangs up", null]);
    this.isClosed = true;
  }
};

const EVENTS = {
  start(request) {
    run.session = new Session(identity, request, null, () => {});
  },
  reload(request, returnRequest, party) {
    run.session = new Session(identity, request, { returnRequest, party }, () => {});
  },
  "player asks": (request) => run.session.ask(request),
  "player turns off challenges": () => run.session.allowChallenges(false),
  "server sends"(...messages) {
    run.socket.readyState = WebSocket.OPEN;
    for (const { buffer } of messages) run.socket.onmessage?.({ data: buffer });
  },
  "server closes"(code) {
    run.socket.isClosed = true;
    run.socket.onclose?.({ code, reason: "Some English." });
  },
  wait(seconds) {
    for (let poll = 0; poll < seconds * pollsPerSecond; poll++) {
      run.now += 1 / pollsPerSecond;
      run.timer.onmessage?.();
    }
  },
  sleep(seconds) {
    run.now += seconds;
  },
  random(number) {
    run.random = number;
  },
};

/** Describe the session's state. Like a screen, this takes the notice. */
function stateOf(session) {
  const { state, error, refusal, notice } = session;
  session.notice = "";
  return {
    online: state.online ? "yes" : "no",
    place: state.code ?? (state.lobby ? "lobby" : "none"),
    match: state.match ? (state.match.frozenAt === null ? "moving" : "frozen") : "none",
    error: error?.code ?? "none",
    refusal: refusal?.code ?? "none",
    name: state.name || "none",
    notice: notice || "none",
  };
}

/** Play a scenario, and give after each event what the client did and its state. */
function play(events) {
  run = { now: 0, random: 0, actions: [] };
  return events.map(([verb, values]) => {
    EVENTS[verb](...values);
    return { actions: run.actions.splice(0), state: stateOf(run.session) };
  });
}

console.log(JSON.stringify(scenarios.map(play)));
