/** Effects that answer what happens: sounds, floating text, bursts and confetti. The style sheet moves them. */

/** @import { Point } from "../session/prediction.js" */
/** @import { Preferences } from "./preferences.js" */
import { SOUNDS } from "../generated.js";
import { box, namedSeat } from "./elements.js";

/** @typedef {keyof typeof SOUNDS} SoundName One of the sounds. */

const MAX_EFFECTS = 24;
const DROPS = 8;
const CONFETTI_PIECES = 48;
const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

/** The player of sounds, which are all parts of one file. */
export class Sounds {
  /** The file, which is fetched before anything is played. Without it the game is silent. */
  #file = fetch(new URL("../sounds.wav", import.meta.url))
    .then((response) => response.arrayBuffer())
    .catch(() => new ArrayBuffer(0));
  /** The speakers, once the guest has touched the page. @type {AudioContext | null} */
  #context = null;
  /** The decoded file. @type {AudioBuffer | null} */
  #buffer = null;
  /** Says whether sound is off. */
  #preferences;

  /** @param {Preferences} preferences */
  constructor(preferences) {
    this.#preferences = preferences;
  }

  /** Whether the guest has turned sound off. */
  get isMuted() {
    return this.#preferences.read().isMuted;
  }

  /** Turn sound off, or on again. */
  toggle() {
    this.#preferences.write({ isMuted: !this.isMuted });
    this.play("pair");
  }

  /** Start the speakers. A browser allows it only when a finger lifts, or a key is pressed. */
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

/** A layer of short animations. Each removes itself when it ends. */
export class Effects {
  /** The layer, which covers its parent. */
  root = box("effects");

  constructor() {
    this.root.setAttribute("aria-hidden", "true");
  }

  /**
   * Show points or words that rise and fade, after the mark of the seat that they belong to.
   * @param {Point} at In pixels from the layer's upper left.
   * @param {string} text @param {string} className @param {number | null} seat
   */
  text(at, text, className, seat = null) {
    this.#add(box(className, seat === null ? text : namedSeat(seat, text)), at);
  }

  /**
   * Show a ring that answers a miss.
   * @param {Point} at
   */
  ripple(at) {
    this.#add(box("ripple"), at);
  }

  /**
   * Show drops that fly outwards from a circle, unless motion is reduced.
   * @param {Point} at @param {number} radius @param {string} colour
   */
  burst(at, radius, colour) {
    if (REDUCED_MOTION.matches) return;
    const drops = Array.from({ length: DROPS }, (_, drop) =>
      styled(box("drop"), { angle: `${drop / DROPS}turn` }),
    );
    this.#add(styled(box("burst", ...drops), { radius: `${radius}px`, colour }), at);
  }

  /** Show one fall of coloured shapes, unless motion is reduced. */
  confetti() {
    if (REDUCED_MOTION.matches) return;
    const pieces = Array.from({ length: CONFETTI_PIECES }, () =>
      styled(box("piece"), { across: Math.random(), lateness: Math.random(), spin: Math.random() }),
    );
    this.#add(box("confetti", ...pieces), { x: 0, y: 0 });
  }

  /**
   * Start an effect. A hidden tab would only save them all up.
   * @param {HTMLElement} effect @param {Point} at
   */
  #add(effect, at) {
    if (document.hidden) return;
    effect.style.left = `${at.x}px`;
    effect.style.top = `${at.y}px`;
    effect.onanimationend = (event) => event.target === effect && effect.remove();
    this.root.append(effect);
    if (this.root.children.length > MAX_EFFECTS) this.root.firstElementChild?.remove();
  }
}

/**
 * Set some of an element's custom properties, and give it back.
 * @param {HTMLElement} target @param {Record<string, string | number>} properties
 */
export function styled(target, properties) {
  for (const [name, value] of Object.entries(properties))
    target.style.setProperty(`--${name}`, String(value));
  return target;
}
