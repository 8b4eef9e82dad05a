/** Fetching the large files that the game can start without. */

const FIRST_RETRY_MS = 1000;
const MAX_RETRY_MS = 30_000;

/**
 * Make an attempt, and repeat it after longer and longer waits until it succeeds.
 * @template Result
 * @param {() => Promise<Result>} attempt
 */
export async function fetchPatiently(attempt) {
  for (let waitMs = FIRST_RETRY_MS; ; waitMs = Math.min(2 * waitMs, MAX_RETRY_MS)) {
    try {
      return await attempt();
    } catch {
      await new Promise((resolve) => setTimeout(resolve, waitMs));
    }
  }
}
