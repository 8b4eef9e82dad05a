/** The game's sounds. */

/** @import { Device } from "./preferences.js" */
import { SOUNDS } from "../generated.js";
import { fetchPatiently } from "../start/fetching.js";
import { sharpPictures } from "../start/pictures.js";

/** @typedef {keyof typeof SOUNDS} SoundName One of the sounds. */

/** Browsers differ in which of these events lets a page start its sound. */
const UNLOCKING_EVENTS = ["pointerup", "touchend", "click", "keydown"];
const SAMPLES_PER_SECOND = 48_000;

/** Fetch the file of sounds. */
async function fetchFile() {
  const response = await fetch(new URL("../sounds.wav", import.meta.url));
  if (!response.ok) throw new Error(response.statusText);
  return response.arrayBuffer();
}

/** The player of sounds, which are all parts of one file. */
export class Sounds {
  /** The audio output, once the guest has touched the page. @type {AudioContext | null} */
  #context = null;
  /** Whether the page has been hidden since the last touch. */
  #wasHidden = false;
  /** The decoded file. Without it the game is silent. @type {AudioBuffer | null} */
  #buffer = null;
  /** Says whether sound is off. */
  #device;

  /**
   * Fetch the sounds, and listen for touches. A browser with no Web Audio, as in Lockdown Mode, stays silent.
   * @param {Device} device
   */
  constructor(device) {
    this.#device = device;
    if (typeof AudioContext === "undefined") return;
    this.#load();
    for (const type of UNLOCKING_EVENTS) addEventListener(type, () => this.#unlock(), { capture: true });
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#wasHidden = true;
      else this.#resume();
    });
  }

  /** Fetch the file after the pictures, which matter more, and decode it so that the first touch finds it ready. */
  async #load() {
    await sharpPictures;
    const file = await fetchPatiently(fetchFile);
    const decoder = new OfflineAudioContext(1, 1, SAMPLES_PER_SECOND);
    this.#buffer = await decoder.decodeAudioData(file).catch(() => null);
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

  /** Start the audio output. A browser allows that only during a touch or a key press, so nothing here waits. */
  #unlock() {
    // After an iPhone has slept, its old output may stay silent whatever state it reports.
    if (this.#context === null || this.#wasHidden) {
      this.#context?.close().catch(() => null);
      this.#context = new AudioContext();
    }
    this.#wasHidden = false;
    this.#resume();
  }

  /** Resume an output that the browser has stopped. If the browser refuses, the next touch tries again. */
  #resume() {
    if (this.#context?.state !== "running") this.#context?.resume().catch(() => null);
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
