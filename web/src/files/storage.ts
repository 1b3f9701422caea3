// Keeps work in the browser's storage. An entry is never rewritten, only succeeded by another under
// a new key, and while a tab has it open, only by that tab.
import { invalidField, isSameDocument, newDocument, type StudioDocument } from "./document";

export interface Entry extends StudioDocument {
  key: string;
  /** When it was last worked on, in milliseconds since 1970. */
  time: number;
  /** Whether a tab is working on it. It stays true after a crash, and is absent if unknown. */
  isOpen?: boolean;
}

const PREFIX = "farwold.work.";
const THIS_TAB = "farwold.tab";
/** Of entries without unsaved edits. The others stay until they are discarded. */
const MAX_SAVED = 8;

/** Entries that the browser would not store. They last as long as the page. */
const unstored = new Map<string, Entry>();

/** Storage can be full or forbidden, and then even a look at it throws. */
function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function parse(stored: string | null): Entry | undefined {
  const entry = attempt(() => JSON.parse(stored ?? "") as Entry | null);
  if (!entry || [entry.key, entry.fileName, entry.text].some((part) => typeof part !== "string")) {
    return undefined;
  }
  // Release 1.0.0, which had no `isOpen`, stored a link's recipe as if it were saved.
  if (entry.isOpen === undefined && entry.fileName === "shared.json") entry.unsaved = true;
  // A faulty view is no reason to lose the text.
  if (!invalidField(entry)) return entry;
  return { ...entry, ...newDocument(entry.text, entry.fileName), unsaved: entry.unsaved };
}

/** Newest first. */
export function entries(): Entry[] {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const stored = keys.flatMap(
    (key) => (key.startsWith(PREFIX) && parse(localStorage.getItem(key))) || [],
  );
  return [...stored, ...unstored.values()].sort((a, b) => b.time - a.time);
}

/** What this tab held before a reload, or else what was last worked on in any. */
export function lastEntry(): Entry | undefined {
  return attempt(() => parse(sessionStorage.getItem(THIS_TAB))) ?? entries()[0];
}

export function discard(key: string): void {
  unstored.delete(key);
  attempt(() => localStorage.removeItem(key));
}

/** In full storage, unsaved work pushes out the oldest entries that are in files too. */
function write(entry: Entry): void {
  try {
    localStorage.setItem(entry.key, JSON.stringify(entry));
  } catch (fault) {
    const spare =
      entry.unsaved && entries().findLast((each) => !each.unsaved && !unstored.has(each.key));
    if (!spare) throw fault;
    localStorage.removeItem(spare.key);
    write(entry);
  }
}

/** Stores `doc` as this tab's, in place of the tab's former entry. */
export function storeEntry(doc: Omit<Entry, "key">, formerKey?: string): Entry {
  const key = PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
  const entry: Entry = { ...doc, key };
  attempt(() => sessionStorage.removeItem(THIS_TAB));
  attempt(() => sessionStorage.setItem(THIS_TAB, JSON.stringify(entry)));
  try {
    write(entry);
    if (formerKey) discard(formerKey);
  } catch {
    unstored.delete(formerKey ?? "");
    unstored.set(key, entry);
  }
  return entry;
}

/** Of the entries that no tab has open, drops repeats, and the oldest of those that are saved. */
export function prune(): void {
  const closed = entries().filter(({ isOpen }) => !isOpen);
  const repeats = closed.filter(
    (entry) => entry !== closed.find((each) => isSameDocument(each, entry)),
  );
  const saved = closed.filter((entry) => !entry.unsaved && !repeats.includes(entry));
  for (const { key } of [...repeats, ...saved.slice(MAX_SAVED)]) discard(key);
}

/** Whether closing the page would lose edits. */
export function hasUnstoredWork(): boolean {
  return [...unstored.values()].some(({ unsaved }) => unsaved);
}
