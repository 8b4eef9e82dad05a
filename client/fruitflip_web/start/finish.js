/** The last module to run. It tells `notice.js` that the game has started, and takes the notice away. */

import { byId } from "../ui/elements.js";

document.documentElement.dataset.start = "started";
byId("start", HTMLElement).hidden = true;
