/** A worker that wakes the session regularly. A hidden tab's own timers may run only once a minute. */

const INTERVAL_MS = 100;

setInterval(() => postMessage(null), INTERVAL_MS);
