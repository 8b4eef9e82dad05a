/** Messages to bytes and back: the part of msgpack that the protocol uses, and records packed as arrays. */

/** @import { ClientMessage, ServerMessage, Shape } from "../generated.js" */
import { CLIENT_TAGS, FIELDS, SERVER_TAGS, TAGGED } from "../generated.js";

const BYTE_VALUES = 256;
const NIL = 0xc0;
const FALSE = 0xc2;
const TRUE = 0xc3;
const NEGATIVE_FIXINT = 0xe0;

/**
 * @typedef {object} Family One kind of msgpack value. Each starts with a number: the value, or its length.
 * @property {number} fixed The first byte of the short form, to which the number is added.
 * @property {number} fixedCount How many numbers the short form can hold; 0 if there is no short form.
 * @property {Record<number, number>} heads The first byte of each long form, by the bytes of its number.
 */

/** @type {Record<string, Family>} */
const FAMILIES = {
  unsigned: { fixed: 0x00, fixedCount: 128, heads: { 1: 0xcc, 2: 0xcd, 4: 0xce, 8: 0xcf } },
  signed: { fixed: 0, fixedCount: 0, heads: { 1: 0xd0, 2: 0xd1, 4: 0xd2 } },
  text: { fixed: 0xa0, fixedCount: 32, heads: { 1: 0xd9, 2: 0xda, 4: 0xdb } },
  bytes: { fixed: 0, fixedCount: 0, heads: { 1: 0xc4, 2: 0xc5, 4: 0xc6 } },
  array: { fixed: 0x90, fixedCount: 16, heads: { 2: 0xdc, 4: 0xdd } },
};

/** Each first byte's family, the bytes of its number, and the number itself if it is in that byte. */
const HEADS = new Map(
  Object.values(FAMILIES).flatMap((family) => [
    ...Array.from({ length: family.fixedCount }, (_, number) =>
      head(family.fixed + number, family, 0, number),
    ),
    ...Object.entries(family.heads).map(([size, byte]) => head(byte, family, Number(size), 0)),
  ]),
);

/**
 * Make one entry of HEADS.
 * @param {number} byte @param {Family} family @param {number} size @param {number} number
 */
function head(byte, family, size, number) {
  return /** @type {const} */ ([byte, { family, size, number }]);
}

/**
 * Give a message's bytes.
 * @param {ClientMessage} message
 */
export function writeMessage(message) {
  return writeRecord(TAGGED, message);
}

/**
 * Give the bytes of a record, which is named as in the protocol.
 * @param {string} name @param {object} record
 */
export function writeRecord(name, record) {
  return joined(pack(toArray(record, name)));
}

/**
 * Read a record that came as a file.
 * @param {string} name @param {Uint8Array} bytes
 */
export function readRecord(name, bytes) {
  return fromArray(new Reader(bytes).value(), name);
}

/**
 * Join some runs of bytes.
 * @param {ArrayLike<number>[]} parts
 */
export function joined(parts) {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/**
 * Read the server's message. An unknown kind gives null, and bytes that are not msgpack throw.
 * @param {Uint8Array} bytes
 * @returns {ServerMessage | null}
 */
export function readMessage(bytes) {
  return fromTagged(new Reader(bytes).value(), SERVER_TAGS);
}

/**
 * Turn a record's named fields into an array, filling in the defaults.
 * @param {any} value @param {Shape} shape
 * @returns {unknown}
 */
function toArray(value, shape) {
  if (shape === null || value === null) return value;
  if (shape === TAGGED)
    return [CLIENT_TAGS[value.type]].concat(/** @type {[]} */ (toArray(value, value.type)));
  if (Array.isArray(shape)) return value.map((/** @type {unknown} */ item) => toArray(item, shape[0]));
  return FIELDS[shape].map(([name, inner, byDefault]) => toArray(value[name] ?? byDefault ?? null, inner));
}

/**
 * Name an array's fields. Missing fields take their defaults, and extra items are ignored.
 * @param {any} value @param {Shape} shape
 * @returns {any}
 */
function fromArray(value, shape) {
  if (shape === null || value === null) return value;
  if (shape === TAGGED) return fromTagged(value, CLIENT_TAGS);
  if (Array.isArray(shape)) return value.map((/** @type {unknown} */ item) => fromArray(item, shape[0]));
  return Object.fromEntries(
    FIELDS[shape].map(([name, inner, byDefault], index) => [
      name,
      index < value.length ? fromArray(value[index], inner) : byDefault,
    ]),
  );
}

/**
 * Name the fields of an array that starts with a tag, if the tag is known.
 * @param {any} array @param {Record<string, number>} tags
 */
function fromTagged([tag, ...fields], tags) {
  const type = Object.keys(tags).find((name) => tags[name] === tag);
  return type === undefined ? null : { type, ...fromArray(fields, type) };
}

/**
 * Give a value's msgpack, in the shortest form, as runs of bytes.
 * @param {any} value
 * @returns {ArrayLike<number>[]}
 */
function pack(value) {
  if (value === null) return [[NIL]];
  if (typeof value === "boolean") return [[value ? TRUE : FALSE]];
  if (Array.isArray(value)) return [packHead(FAMILIES.array, value.length), ...value.flatMap(pack)];
  if (value instanceof Uint8Array) return [packHead(FAMILIES.bytes, value.length), value];
  if (typeof value === "string") {
    const utf8 = new TextEncoder().encode(value);
    return [packHead(FAMILIES.text, utf8.length), utf8];
  }
  if (Number.isInteger(value) && value >= 0) return [packHead(FAMILIES.unsigned, value)];
  throw new RangeError(`A client has no use for the value ${value}.`);
}

/**
 * Give the bytes that start a value of a family.
 * @param {Family} family @param {number} number
 */
function packHead(family, number) {
  if (number < family.fixedCount) return [family.fixed + number];
  const size = Number(Object.keys(family.heads).find((bytes) => number < BYTE_VALUES ** Number(bytes)));
  const digits = Array.from({ length: size }, (_, place) => Math.floor(number / BYTE_VALUES ** place));
  return [family.heads[size], ...digits.reverse().map((digit) => digit % BYTE_VALUES)];
}

/** A reader of msgpack values. */
class Reader {
  /** The bytes to read. */
  #bytes;
  /** The index of the next byte. */
  #position = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  /**
   * Read the next value.
   * @returns {unknown}
   */
  value() {
    const [first] = this.#take(1);
    if (first === NIL) return null;
    if (first === TRUE || first === FALSE) return first === TRUE;
    if (first >= NEGATIVE_FIXINT) return first - BYTE_VALUES;
    const known = HEADS.get(first);
    if (known === undefined) throw new RangeError("The protocol has no such value.");
    const number = this.#take(known.size).reduce((sum, byte) => sum * BYTE_VALUES + byte, known.number);
    return this.#body(known.family, number, BYTE_VALUES ** known.size);
  }

  /**
   * Read the rest of a value, given the number in its head and how many numbers that head can hold.
   * @param {Family} family @param {number} number @param {number} range
   */
  #body(family, number, range) {
    if (family === FAMILIES.unsigned) return number;
    if (family === FAMILIES.signed) return number < range / 2 ? number : number - range;
    if (family === FAMILIES.bytes) return this.#take(number);
    if (family === FAMILIES.text) return new TextDecoder().decode(this.#take(number));
    return Array.from({ length: number }, () => this.value());
  }

  /**
   * Give the next bytes.
   * @param {number} count
   */
  #take(count) {
    this.#position += count;
    if (this.#position > this.#bytes.length) throw new RangeError("The message is cut short.");
    return this.#bytes.subarray(this.#position - count, this.#position);
  }
}
