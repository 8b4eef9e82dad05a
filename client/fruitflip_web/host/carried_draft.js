/** Carrying the host's draft over a change of language. Only IndexedDB can keep its files through a reload. */

/** @import { DraftState } from "../decks/draft.js" */
import { keepInHistory } from "../ui/history.js";

/** @typedef {{draft: DraftState, name: string}} Carried A draft, and the name that was typed for it. */

const DATABASE = "fruitflip-draft";
const STORE = "carried";
const KEY = "draft";

/**
 * Make a request of the database, and give its result once that is written.
 * @param {(store: IDBObjectStore) => IDBRequest} ask
 */
function transact(ask) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE);
    opening.onerror = reject;
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, "readwrite");
      const request = ask(transaction.objectStore(STORE));
      Object.assign(transaction, { oncomplete: () => resolve(request.result), onabort: reject });
      opening.result.close();
    };
  });
}

/**
 * Keep a draft for the next load of this tab, and tell whether the browser has allowed that.
 * @param {Carried} carried
 */
export async function carryDraft(carried) {
  const isCarried = await transact((store) => store.put(carried, KEY)).then(Boolean, () => false);
  keepInHistory({ isDraftCarried: isCarried });
  return isCarried;
}

/**
 * Take the carried draft out of the browser's storage. If this tab has carried none, give null at once.
 * @returns {Promise<Carried | undefined> | null}
 */
export function takeCarriedDraft() {
  if (!history.state?.isDraftCarried) return null;
  keepInHistory({ isDraftCarried: false });
  const taking = transact((store) => {
    const request = store.get(KEY);
    store.delete(KEY);
    return request;
  });
  return taking.catch(() => undefined);
}
