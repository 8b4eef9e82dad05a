/** Talking to the host's library on the server: one request at a time, with files in pieces. */

/** @import { AskFile, ClientMessage, ServerMessage } from "../generated.js" */
/** @import { Problem, Session } from "../session/session.js" */
import { ErrorCode, PIECE_BYTES, PIECES_IN_FLIGHT } from "../generated.js";
import { joined } from "../session/codec.js";

const ANSWERS = ["Library", "UploadProgress", "Drafted", "DeckKept", "FilePiece", "LibraryFailure"];
/** How often a piece of work is tried if the connection is lost during it. */
const TRIES = 3;
/** The failure of a request whose connection was lost. */
const LOST = { code: ErrorCode.LIBRARY_FAILED };

/** A request that the server has refused, or that has not reached it. */
export class LibraryError extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.code);
    /** The cause. */
    this.problem = problem;
  }
}

/** The client of the library. A piece of work may take several requests, so each waits for the one before. */
export class LibraryClient {
  /** The connection to the server. */
  #session;
  /** Ends when all the work so far is done. @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** The answers that nobody has taken yet. @type {ServerMessage[]} */
  #answers = [];
  /** Whether the connection has been lost since the present piece of work began. */
  #isLost = false;
  /** Wakes the work that waits for an answer, or for a connection. @type {(value?: unknown) => void} */
  #wake = () => null;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.listener = (message) => ANSWERS.includes(message.type) && this.#answers.push(message);
  }

  /** Take note of whatever has changed in the session. */
  update() {
    this.#isLost ||= !this.#session.state.online;
    this.#wake();
  }

  /**
   * Do a piece of work after all earlier work. If the connection is lost, it starts again on the next.
   * @template Result
   * @param {() => Promise<Result>} work
   */
  run(work) {
    const result = this.#queue.then(() => this.#attempt(work, TRIES));
    this.#queue = result.catch(() => null);
    return result;
  }

  /**
   * Wait for a connection, and do a piece of work on it.
   * @template Result
   * @param {() => Promise<Result>} work @param {number} tries
   * @returns {Promise<Result>}
   */
  async #attempt(work, tries) {
    await this.#until(() => this.#session.state.online);
    [this.#isLost, this.#answers] = [false, []];
    return work().catch((error) =>
      this.#isLost && tries > 1 ? this.#attempt(work, tries - 1) : Promise.reject(error),
    );
  }

  /**
   * Wait until something is so.
   * @param {() => boolean} condition
   */
  async #until(condition) {
    while (!condition())
      await new Promise((resolve) => {
        this.#wake = resolve;
      });
  }

  /**
   * Wait for the next answer.
   * @returns {Promise<any>}
   */
  async #answer() {
    await this.#until(() => this.#isLost || this.#answers.length > 0);
    const answer = this.#isLost ? undefined : this.#answers.shift();
    if (answer === undefined || answer.type === "LibraryFailure") throw new LibraryError(answer ?? LOST);
    return answer;
  }

  /**
   * Send a request, and give its answer. This and the next two methods are for use inside `run`.
   * @param {ClientMessage} request
   */
  ask(request) {
    if (!this.#isLost) this.#session.say(request);
    return this.#answer();
  }

  /**
   * Upload some bytes, for the next request to use.
   * @param {Uint8Array} bytes @param {(share: number) => void} onProgress
   */
  async upload(bytes, onProgress = () => null) {
    let { received } = await this.ask({ type: "StartUpload", size: bytes.length });
    let sent = 0;
    while (received < bytes.length) {
      for (; sent < Math.min(bytes.length, received + PIECES_IN_FLIGHT * PIECE_BYTES); sent += PIECE_BYTES)
        this.#session.say({ type: "UploadPiece", data: bytes.subarray(sent, sent + PIECE_BYTES) });
      ({ received } = await this.#answer());
      onProgress(received / bytes.length);
    }
  }

  /**
   * Download a file.
   * @param {Omit<AskFile, "type">} what
   */
  async download(what) {
    const pieces = [await this.ask({ type: "AskFile", ...what })];
    while (pieces[pieces.length - 1].left > 0) pieces.push(await this.ask({ type: "AskPiece" }));
    return { name: /** @type {string} */ (pieces[0].name), bytes: joined(pieces.map(({ data }) => data)) };
  }
}
