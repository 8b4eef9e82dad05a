/** Fetches the sharp sheet of pictures once the scripts have arrived. Until then the page shows the small one. */

import { fetchPatiently } from "./fetching.js";

/** The decoded sheet. It is held, so that the browser has it ready for the style sheet. */
const sheet = new Image();

/** Settles when the sharp sheet is on the screen. */
export const sharpPictures = fetchPatiently(async () => {
  sheet.src = new URL("../pictures.webp", import.meta.url).href;
  await new Promise((resolve, reject) => Object.assign(sheet, { onload: resolve, onerror: reject }));
  await sheet.decode().catch(() => null); // A browser that is short of memory may put this off.
  document.documentElement.classList.add("has-sharp-pictures");
});
