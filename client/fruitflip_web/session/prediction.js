/** Client-side prediction: the server's physics, run from a snapshot to the tick on screen. */

/** @import { Fruit, Settings, Snapshot, Scorecard } from "../generated.js" */
import {
  GENTLE_REACH,
  HEIGHT,
  MISMATCH_TENTHS,
  NO_HANDICAP,
  Phase,
  RADII,
  REACH,
  TENTHS_PER_SECOND,
  TICKS_PER_SECOND,
  UNTIMED_LIMIT_SECONDS,
  WIDTH,
} from "../generated.js";

/** @typedef {{x: number, y: number}} Point A position. In the field it is in subpixels, from the lower left. */
/** @typedef {{fruits: Fruit[], bounces: Point[], collisions: Point[]}} Step The fruit after some ticks, and where they hit. */

/**
 * Simulate some ticks. Each tick is movement, then collisions, then boundaries.
 * @param {Fruit[]} before @param {number} ticks
 * @returns {Step}
 */
export function run(before, ticks) {
  const fruits = before.map((fruit) => ({ ...fruit }));
  /** @type {Step} */
  const total = { fruits, bounces: [], collisions: [] };
  for (let tick = 0; tick < ticks; tick++) {
    for (const fruit of fruits) {
      fruit.x += fruit.dx;
      fruit.y += fruit.dy;
    }
    total.collisions.push(...collideAll(fruits));
    total.bounces.push(...fruits.flatMap(keepInside));
  }
  return total;
}

/**
 * Exchange the velocities of fruits that touch while approaching, and give the points where they met.
 * @param {Fruit[]} fruits
 */
function collideAll(fruits) {
  const meetings = [];
  for (const [index, first] of fruits.entries()) {
    for (const second of fruits.slice(index + 1)) {
      const [across, up, reach] = [
        second.x - first.x,
        second.y - first.y,
        RADII[first.kind] + RADII[second.kind],
      ];
      const closing = across * (first.dx - second.dx) + up * (first.dy - second.dy);
      if (closing > 0 && squaredDistance(first, second) <= reach ** 2) {
        [first.dx, first.dy, second.dx, second.dy] = [second.dx, second.dy, first.dx, first.dy];
        const share = RADII[first.kind] / reach;
        meetings.push({ x: first.x + across * share, y: first.y + up * share });
      }
    }
  }
  return meetings;
}

/**
 * Mirror a fruit back into the field, and give the point of each bounce.
 * @param {Fruit} fruit
 */
function keepInside(fruit) {
  const [radius, { dx, dy }] = [RADII[fruit.kind], fruit];
  [fruit.x, fruit.dx] = mirror(fruit.x, dx, radius, WIDTH - radius);
  [fruit.y, fruit.dy] = mirror(fruit.y, dy, radius, HEIGHT - radius);
  const bounces = [];
  if (fruit.dx !== dx) bounces.push({ x: dx < 0 ? 0 : WIDTH, y: fruit.y });
  if (fruit.dy !== dy) bounces.push({ x: fruit.x, y: dy < 0 ? 0 : HEIGHT });
  return bounces;
}

/**
 * Reflect one axis. The speed ends up pointing inward, so that no fruit can stick in a wall.
 * @param {number} place @param {number} speed @param {number} low @param {number} high
 */
function mirror(place, speed, low, high) {
  if (place < low) return [2 * low - place, Math.abs(speed)];
  if (place > high) return [2 * high - place, -Math.abs(speed)];
  return [place, speed];
}

/**
 * Give the square of the distance between two points.
 * @param {Point} first @param {Point} second
 */
function squaredDistance(first, second) {
  return (first.x - second.x) ** 2 + (first.y - second.y) ** 2;
}

/**
 * Find what a click hits: the nearest fruit whose widened circle holds it. No circle is under `leastRadius`.
 * @param {Fruit[]} fruits @param {Point} point @param {Settings} settings
 * @returns {Fruit | undefined}
 */
export function fruitAt(fruits, point, { gentle }, leastRadius = 0) {
  const reach = gentle ? GENTLE_REACH : REACH;
  return fruits
    .filter((fruit) => squaredDistance(fruit, point) <= Math.max(RADII[fruit.kind] + reach, leastRadius) ** 2)
    .sort((first, second) => squaredDistance(first, point) - squaredDistance(second, point))[0];
}

/**
 * Give the tenths of a second that a stopwatch would show.
 * @param {number} ticks
 */
export function tenthsIn(ticks) {
  return Math.floor((ticks * TENTHS_PER_SECOND) / TICKS_PER_SECOND);
}

/**
 * Give a race's score: seconds plus mismatches, in tenths, divided by the handicap.
 * @param {number} ticks @param {number} mismatches @param {number} handicap
 */
export function raceScore(ticks, mismatches, handicap) {
  return Math.floor(((tenthsIn(ticks) + mismatches * MISMATCH_TENTHS) * NO_HANDICAP) / handicap);
}

/**
 * Give what a price earns a seat, under its handicap.
 * @param {number} price @param {Settings} settings @param {number} seat
 */
export function earnedBy(price, { handicaps }, seat) {
  return Math.floor((price * handicaps[seat]) / NO_HANDICAP);
}

/** A snapshot, carried forward to a later tick. */
export class Prediction {
  /** @param {Snapshot} snapshot @param {number} tick @param {Settings} settings */
  constructor(snapshot, tick, settings) {
    const limit = (settings.seconds || UNTIMED_LIMIT_SECONDS) * TICKS_PER_SECOND;
    const isOn = snapshot.phase === Phase.PLAYING;
    /** The snapshot that the prediction starts from. */
    this.snapshot = snapshot;
    /** The tick on screen. */
    this.tick = tick;
    /** The match's settings. */
    this.settings = settings;
    /** The play time on screen. */
    this.played = isOn ? Math.min(snapshot.played + tick - snapshot.tick, limit) : snapshot.played;
    /** The play time that is left. */
    this.left = limit - this.played;
    /** Whether things move and clicks count. */
    this.playing = isOn && this.left > 0;
    /** The fruit where the screen has them, and what they have struck since the snapshot. */
    this.step = run(snapshot.fruits, this.played - snapshot.played);
    /** The match's bounces up to this tick. */
    this.bounces = snapshot.seats[0].scorecard.bounces + this.step.bounces.length;
    /** The match's collisions up to this tick. */
    this.collisions = snapshot.seats[0].scorecard.collisions + this.step.collisions.length;
  }

  /**
   * Give a scorecard's score with the penalties of the tick on screen, whichever snapshot it came from.
   * @param {Scorecard} scorecard
   */
  scoreWithPenalties({ score, bounces, collisions }) {
    const { prices } = this.settings;
    return (
      score + (this.bounces - bounces) * prices.bounce + (this.collisions - collisions) * prices.collision
    );
  }
}
