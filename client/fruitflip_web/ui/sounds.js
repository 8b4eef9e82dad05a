/** The game's sounds. */

/** @import { Device } from "./preferences.js" */
import { SOUNDS } from "../generated.js";

/** @typedef {keyof typeof SOUNDS} SoundName One of the sounds. */

/** The player of sounds, which are all parts of one file. */
export class Sounds {
  /** The file, which is fetched before anything is played. Without it the game is silent. */
  #file = fetch(new URL("../sounds.wav", import.meta.url))
    .then((response) => response.arrayBuffer())
    .catch(() => new ArrayBuffer(0));
  /** The audio output, once the guest has touched the page. @type {AudioContext | null} */
  #context = null;
  /** The decoded file. @type {AudioBuffer | null} */
  #buffer = null;
  /** Says whether sound is off. */
  #device;

  /** @param {Device} device */
  constructor(device) {
    this.#device = device;
  }

  /** Whether the guest has turned sound off. */
  get isMuted() {
    return this.#device.read().isMuted;
  }

  /** Turn sound off, or on again. */
  toggle() {
    this.#device.write({ isMuted: !this.isMuted });
    this.play("pair");
  }

  /** Start the audio output. A browser allows that only when a finger lifts, or a key is pressed. */
  async unlock() {
    if (this.#context === null) {
      this.#context = new AudioContext();
      this.#buffer = await this.#context.decodeAudioData(await this.#file).catch(() => null);
    }
    if (this.#context.state !== "running") await this.#context.resume();
  }

  /**
   * Play a sound.
   * @param {SoundName} name
   */
  play(name) {
    if (this.#context?.state !== "running" || this.#buffer === null || this.isMuted) return;
    const [start, seconds] = SOUNDS[name];
    const source = new AudioBufferSourceNode(this.#context, { buffer: this.#buffer });
    source.connect(this.#context.destination);
    source.start(0, start, seconds);
  }
}
