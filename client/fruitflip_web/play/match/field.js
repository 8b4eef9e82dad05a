/** The field of fruit on screen. It draws the prediction, and answers a touch before the server does. */

/** @import { Beaten, Fruit, Snapshot, Started } from "../../generated.js" */
/** @import { Point, Prediction } from "../../session/prediction.js" */
/** @import { Aim } from "../../session/session.js" */
/** @import { Sounds } from "../../ui/sounds.js" */
import {
  FIELD_HEIGHT_PX,
  FIELD_WIDTH_PX,
  FRUIT_PICTURE_PER_BODY,
  HEIGHT,
  MAX_PREDICTED_TICKS,
  RADII,
  SPECIES,
  SUBPIXELS,
  WIDTH,
} from "../../generated.js";
import { earnedBy, fruitAt, run } from "../../session/prediction.js";
import { tr } from "../../ui/catalogue.js";
import { Effects } from "../../ui/effects.js";
import { box, element, picture, styled } from "../../ui/elements.js";
import { signed } from "../../ui/modes.js";

const FINGER_TARGET_PX = 44; // No fruit is a smaller target than this for a finger.
const LEAST_UPRIGHT_SCALE = 0.9; // Below this scale, the field turns on its side if that makes it larger.
const PENALTY_INSET_PX = 16;
const FRAME_PX = 5; // The frame is drawn outside the paper.

/**
 * Give the nearest number within bounds.
 * @param {number} value @param {number} low @param {number} high
 */
function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/**
 * Give the largest scale at which the field fits an area.
 * @param {number} across @param {number} along
 */
function scaleFor(across, along) {
  return Math.min((across - 2 * FRAME_PX) / FIELD_WIDTH_PX, (along - 2 * FRAME_PX) / FIELD_HEIGHT_PX);
}

/**
 * Have a ring close on a fruit that has just moved to a new place.
 * @param {HTMLElement} sprite
 */
function ringAround(sprite) {
  const ring = box("arrival");
  ring.onanimationend = () => ring.remove();
  sprite.append(ring);
}

/** The field on screen. Where it would be small upright, it lies on its side. */
export class Field {
  /** Where hits are shown, over the fruit. */
  #effects = new Effects();
  /** Where points and misses are shown, under the fruit. */
  #paperEffects = new Effects();
  /** Each fruit's element, in order of kind. */
  #sprites = SPECIES.map(({ name }) => box(`fruit ${name}`, picture(`fruit/${name}`)));
  /** The ring that runs down at the pointer while this player rests. */
  #ring = box("rest");
  /** The field, which is drawn as ruled paper. The smallest fruit is on top. */
  root = element(
    "div",
    { class: "field", role: "img", "aria-label": tr("field.label") },
    this.#paperEffects.root,
    ...[...this.#sprites].reverse(),
    this.#ring,
    this.#effects.root,
  );
  /** The pixels on screen for each subpixel of the field. */
  #zoom = 0;
  /** Whether the field's height runs across the screen. */
  #isSideways = false;
  /** The last snapshot, to tell what is new in the next. @type {Snapshot | null} */
  #last = null;
  /** The prediction that was last drawn. @type {Prediction | null} */
  #shown = null;
  /** By kind, the appearance that this player last hit. @type {(number | undefined)[]} */
  #squashed = [];
  /** The players and the settings of the match. */
  #started;
  /** Plays the sounds. */
  #sounds;
  /** Sends a click, and gives its serial if it was sent. */
  #send;

  /** @param {Started} started @param {Sounds} sounds @param {(aim: Aim) => number | null} send */
  constructor(started, sounds, send) {
    this.#started = started;
    this.#sounds = sounds;
    this.#send = send;
    this.root.onpointerdown = (event) => this.#touch(event);
    this.root.onpointermove = (event) => this.#moveRing(event);
    this.#ring.hidden = true;
  }

  /**
   * Fill an area, and give the size that was taken.
   * @param {number} width @param {number} height
   */
  fit(width, height) {
    const [upright, sideways] = [scaleFor(width, height), scaleFor(height, width)];
    this.#isSideways = upright < LEAST_UPRIGHT_SCALE && sideways > upright;
    this.#zoom = (this.#isSideways ? sideways : upright) / SUBPIXELS;
    const size = this.#size;
    this.root.classList.toggle("sideways", this.#isSideways);
    styled(this.root, { width: `${size.x}px`, height: `${size.y}px` });
    for (const [kind, sprite] of this.#sprites.entries()) {
      styled(sprite, { size: `${2 * RADII[kind] * FRUIT_PICTURE_PER_BODY * this.#zoom}px` });
    }
    return { width: size.x + 2 * FRAME_PX, height: size.y + 2 * FRAME_PX };
  }

  /** The paper's size, in pixels. */
  get #size() {
    return this.#toScreen({ x: WIDTH, y: this.#isSideways ? HEIGHT : 0 });
  }

  /**
   * Turn a position in the field into pixels from the paper's upper left.
   * @param {Point} position
   */
  #toScreen({ x, y }) {
    const [across, down] = this.#isSideways ? [y, x] : [x, HEIGHT - y];
    return { x: across * this.#zoom, y: down * this.#zoom };
  }

  /**
   * Give the position in the field that a pointer is on.
   * @param {PointerEvent} event
   */
  #toField({ clientX, clientY }) {
    const { left, top } = this.root.getBoundingClientRect();
    const [across, down] = [(clientX - left) / this.#zoom, (clientY - top) / this.#zoom];
    const [x, y] = this.#isSideways ? [down, across] : [across, HEIGHT - down];
    return { x: clamp(Math.round(x), 0, WIDTH), y: clamp(Math.round(y), 0, HEIGHT) };
  }

  /**
   * Move the ring that shows this player's rest to the pointer.
   * @param {PointerEvent} event
   */
  #moveRing(event) {
    if (this.#started.settings.restTicks === 0) return;
    const { x, y } = this.#toScreen(this.#toField(event));
    styled(this.#ring, { x: `${x}px`, y: `${y}px` });
  }

  /** The ticks until this player may hit a fruit again. */
  get #restLeft() {
    const rest = this.#last?.rest;
    if (!(rest && this.#shown?.playing) || rest.seat !== this.#started.seat) return 0;
    return Math.max(0, rest.until - this.#shown.played);
  }

  /** Show what is left of this player's rest. */
  #drawRest() {
    const left = this.#restLeft;
    if (left === 0 && this.#ring.hidden) return;
    this.#ring.hidden = left === 0;
    styled(this.#ring, { share: Math.min(1, left / this.#started.settings.restTicks) });
  }

  /**
   * Send a click, and squash the fruit or ripple the paper. A hit is sent as one on the fruit's centre.
   * @param {PointerEvent} event
   */
  #touch(event) {
    if (event.button !== 0 || this.#shown === null) return;
    this.#moveRing(event);
    const position = this.#toField(event);
    const leastRadius = event.pointerType === "touch" ? FINGER_TARGET_PX / 2 / this.#zoom : 0;
    const fruit = fruitAt(this.#shown.step.fruits, position, this.#started.settings, leastRadius);
    const { x, y } = fruit ?? position;
    if (this.#send({ x, y }) === null) return;
    if (fruit === undefined || this.#restLeft > 0) {
      this.#paperEffects.ripple(this.#toScreen(position));
    } else {
      this.#sounds.play("hit");
      this.#squashed[fruit.kind] = fruit.appearance;
    }
  }

  /**
   * Say how much sooner the other player hit a fruit.
   * @param {Beaten} message
   */
  beaten({ byMs }) {
    const text = byMs ? tr("field.beaten", { ms: byMs }) : tr("field.tie");
    this.#effects.text(this.#toScreen({ x: WIDTH / 2, y: HEIGHT / 2 }), text, "float sentence");
  }

  /**
   * Show the hits that are new in a snapshot, each where its fruit last was.
   * @param {Snapshot} snapshot
   */
  receive(snapshot) {
    const before = this.#last ?? snapshot;
    this.#last = snapshot;
    const ticks = clamp(snapshot.played - before.played - 1, 0, MAX_PREDICTED_TICKS);
    for (const [seat, { scorecard }] of snapshot.seats.entries()) {
      for (const [kind, hits] of scorecard.hits.entries()) {
        if (hits > before.seats[seat].scorecard.hits[kind])
          this.#showHit(run(before.fruits, ticks).fruits[kind], seat);
      }
    }
  }

  /**
   * Show a fruit bursting, and the points that it earned.
   * @param {Fruit} fruit @param {number} seat
   */
  #showHit(fruit, seat) {
    const { settings, seat: viewer } = this.#started;
    const at = this.#toScreen(fruit);
    const points = signed(earnedBy(settings.prices.fruits[fruit.kind], settings, seat));
    if (seat !== viewer) this.#sounds.play("rival");
    this.#effects.burst(at, RADII[fruit.kind] * this.#zoom, `rgb(${SPECIES[fruit.kind].colour})`);
    this.#paperEffects.award(at, points, seat);
  }

  /**
   * Draw the fruit, part of a tick along their way, and the penalties since the last frame.
   * @param {Prediction} prediction @param {number} between
   */
  draw(prediction, between) {
    this.#showPenalties(this.#shown ?? prediction, prediction);
    const before = this.#shown?.step.fruits;
    this.#shown = prediction;
    this.#drawRest();
    for (const { kind, x, y, dx, dy, appearance } of prediction.step.fruits) {
      const [radius, sprite] = [RADII[kind], this.#sprites[kind]];
      const at = this.#toScreen({
        x: clamp(x + dx * between, radius, WIDTH - radius),
        y: clamp(y + dy * between, radius, HEIGHT - radius),
      });
      sprite.style.transform = `translate(${at.x}px, ${at.y}px)`;
      if (appearance !== (before?.[kind].appearance ?? appearance)) ringAround(sprite);
      sprite.classList.toggle("squashed", this.#squashed[kind] === appearance);
    }
  }

  /**
   * Show the penalties that are new since an earlier prediction. Each penalty is shown only once.
   * @param {Prediction} before @param {Prediction} now
   */
  #showPenalties(before, now) {
    const { prices } = now.settings;
    this.#penalise(now.step.bounces, now.bounces - before.bounces, prices.bounce);
    this.#penalise(now.step.collisions, now.collisions - before.collisions, prices.collision);
  }

  /**
   * Write a penalty's points at each of the last `count` positions, but inside the field's edges.
   * @param {Point[]} positions @param {number} count @param {number} price
   */
  #penalise(positions, count, price) {
    for (const position of count > 0 && price !== 0 ? positions.slice(-count) : []) {
      const [at, size] = [this.#toScreen(position), this.#size];
      const x = clamp(at.x, PENALTY_INSET_PX, size.x - PENALTY_INSET_PX);
      const y = clamp(at.y, PENALTY_INSET_PX, size.y - PENALTY_INSET_PX);
      this.#paperEffects.text({ x, y }, signed(price), "penalty");
    }
  }
}
