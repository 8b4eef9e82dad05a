/** Making a chosen file ready to upload. A camera's photograph is shrunk first, since a card is small. */

/** @import { SourceFile } from "../generated.js" */

/** A file up to this size is sent as it is. */
const SMALL_BYTES = 400_000;
/** The longest side of a shrunk picture, at which the small print of a scanned page can still be read. */
const KEPT_SIDE = 1280;
const JPEG_QUALITY = 0.85;
const MAX_NAME_LETTERS = 200;
/** The pictures that a server may be unable to read, though the browser that they come from can. */
const APPLE_PICTURE = /\.hei[cf]$/i;
const HAS_NO_TRANSPARENCY = /\.(jpe?g|hei[cf])$/i;

/**
 * Give a picture, upright and no larger than it need be. Null means that the browser cannot read it.
 * @param {File} file
 * @returns {Promise<Blob | null>}
 */
async function shrunk(file) {
  const bitmap = await createImageBitmap(file).catch(() => null);
  if (bitmap === null) return null;
  const scale = Math.min(1, KEPT_SIDE / Math.max(bitmap.width, bitmap.height));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side * scale));
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
  const kind = HAS_NO_TRANSPARENCY.test(file.name) ? "image/jpeg" : "image/png";
  return new Promise((resolve) => canvas.toBlob(resolve, kind, JPEG_QUALITY));
}

/**
 * Give the bytes to upload for a file. It keeps its name, by which a list may refer to it.
 * @param {File} file
 * @returns {Promise<SourceFile>}
 */
export async function prepare(file) {
  const isApple = APPLE_PICTURE.test(file.name);
  const smaller =
    isApple || (file.type.startsWith("image/") && file.size > SMALL_BYTES) ? await shrunk(file) : null;
  const chosen = smaller && (isApple || smaller.size < file.size) ? smaller : file;
  return { name: file.name.slice(-MAX_NAME_LETTERS), data: new Uint8Array(await chosen.arrayBuffer()) };
}
