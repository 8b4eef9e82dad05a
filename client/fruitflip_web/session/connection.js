/** The WebSocket: which of the host's nodes to use, and reconnecting with back-off and jitter. */

import {
  FIRST_RETRY_SECONDS,
  MAX_NODES,
  MAX_RETRY_SECONDS,
  MS_PER_SECOND,
  RETRY_JITTER,
  STALE_SECONDS,
  SUBPROTOCOL,
} from "../generated.js";

/** Give the seconds on a steady clock, which is also the clock of animation frames. */
export function now() {
  return performance.now() / MS_PER_SECOND;
}

/**
 * Give a server's address as a socket's URL. A server cannot lead us from TLS to a plain connection.
 * @param {string} address @param {string} presentUrl
 */
function socketUrl(address, presentUrl) {
  const { protocol, host, pathname } = new URL(address);
  const isSecure = [protocol, presentUrl].some((text) => /^(https|wss):/.test(text));
  return `${isSecure ? "wss" : "ws"}://${host}${pathname}`;
}

/** One socket at a time. After a lost connection the same node is tried first, and then the others in turn. */
export class Connection {
  /** When the last message came, or the attempt to connect began. */
  heardAt = now();
  /** When the last message was sent. */
  spokeAt = now();
  /** The socket that is open or on its way. @type {WebSocket | null} */
  #socket = null;
  /** The node to connect to. At first it is the node that served the page. */
  #url = socketUrl(new URL(".", location.href).href, location.href);
  /** The other nodes, in the order in which to try them. @type {string[]} */
  #others = [];
  /** When to connect next. It is infinite while no attempt is planned. */
  #connectAt = 0;
  /** The seconds to wait before the next attempt. */
  #wait = FIRST_RETRY_SECONDS;
  /** When to stop trying. */
  #giveUpAt = Number.POSITIVE_INFINITY;
  /** Is called with each message's bytes. */
  #onData;
  /** Is called when the socket has closed, or could not be opened. */
  #onClose;

  /** @param {(bytes: Uint8Array) => void} onData @param {(closeCode: number) => void} onClose */
  constructor(onData, onClose) {
    this.#onData = onData;
    this.#onClose = onClose;
  }

  /** The seconds for which a socket has been silent; 0 between attempts. */
  get silence() {
    return this.#socket ? now() - this.heardAt : 0;
  }

  /** Connect, if it is time. */
  poll() {
    if (now() < this.#connectAt) return;
    this.#connectAt = Number.POSITIVE_INFINITY;
    this.heardAt = now();
    this.#socket = new WebSocket(this.#url, SUBPROTOCOL);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onclose = (event) => this.#onClose(event.code);
    this.#socket.onmessage = (event) => {
      this.heardAt = now();
      this.#onData(new Uint8Array(event.data));
    };
  }

  /**
   * Send a message, if the socket is open.
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  send(bytes) {
    this.spokeAt = now();
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(bytes);
  }

  /** Abandon the socket, and ignore whatever still comes from it. */
  disconnect() {
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#connectAt = Number.POSITIVE_INFINITY;
  }

  /** Plan another attempt, and tell whether it is still worth making. */
  retry() {
    this.#giveUpAt = Math.min(this.#giveUpAt, now() + STALE_SECONDS);
    this.#connectAt = now() + this.#wait * (1 - RETRY_JITTER * Math.random());
    this.#wait = Math.min(2 * this.#wait, MAX_RETRY_SECONDS);
    return now() < this.#giveUpAt;
  }

  /** Connect at the next poll, if there is no socket. */
  hurry() {
    if (this.#socket === null) this.#connectAt = 0;
  }

  /** Reset the back-off, and the time for giving up. */
  reset() {
    this.#wait = FIRST_RETRY_SECONDS;
    this.#giveUpAt = Number.POSITIVE_INFINITY;
  }

  /**
   * Take a new list of the other nodes. Keep any that it leaves out, since they may come back.
   * @param {string[]} urls
   */
  setOtherNodes(urls) {
    const listed = urls.map((url) => socketUrl(url, this.#url));
    this.#others = [...new Set([...listed, ...this.#others])].slice(0, MAX_NODES);
  }

  /**
   * Choose the next node to connect to, and put the present node at the end of the list.
   * @param {string} address
   */
  goTo(address) {
    const url = socketUrl(address, this.#url);
    this.#others = [...new Set([...this.#others, this.#url])].filter((other) => other !== url);
    this.#url = url;
  }

  /** Give up on the present node for now, if there is any other. */
  tryAnother() {
    if (this.#others.length > 0) this.goTo(this.#others[0]);
  }
}
