/** Secrets as they are written in a link. */

const HEX = 16;

/**
 * Write bytes as hexadecimal digits.
 * @param {Iterable<number>} bytes
 */
export function toHex(bytes) {
  return [...bytes].map((byte) => byte.toString(HEX).padStart(2, "0")).join("");
}

/**
 * Read bytes from hexadecimal digits.
 * @param {string} digits
 */
export function fromHex(digits) {
  return Uint8Array.from(digits.match(/../g) ?? [], (pair) => Number.parseInt(pair, HEX));
}
