// Keeps the game's index in the browser, between visits.

/** Later releases must read this as it stands, so fields are only ever added. */
export interface RememberedGame {
  /** The GameDataFolder's path, from the folder that was chosen. */
  path: string;
  /** In milliseconds since 1970. */
  chosenAt: number;
  /** The file that `osbd-lint index` writes. */
  index: Uint8Array<ArrayBuffer>;
}

const STORE = "games";
const KEY = "chosen";

async function transact<T>(mode: IDBTransactionMode, ask: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  const opening = indexedDB.open("osbd-lint", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await new Promise<IDBDatabase>((resolve, reject) => {
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  const transaction = database.transaction(STORE, mode);
  const request = ask(transaction.objectStore(STORE));
  database.close();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

export const recall = () => transact<RememberedGame | undefined>("readonly", (store) => store.get(KEY));
export const remember = (game: RememberedGame) => transact("readwrite", (store) => store.put(game, KEY));
export const forget = () => transact("readwrite", (store) => store.delete(KEY));
