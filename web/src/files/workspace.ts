// The open document: its name, whether it is saved, and keeping it in the browser's storage.
import { byId, setText } from "../shell/dom";
import { notify } from "../shell/toast";
import type { Store } from "../state";
import { download } from "./download";
import { discard, entries, hasUnstoredWork, storeEntry, prune, type Entry } from "./storage";
import { isSameDocument, SNAPSHOT_KEYS, snapshotOf, type StudioDocument } from "./document";

/** Leaving the page stores at once; this is for a crash. */
const STORE_AFTER_MS = 400;

/** A new document, or a stored entry. */
type Openable = StudioDocument & Partial<Entry>;

export class Workspace {
  /** Of the entry that this tab may replace. */
  private key: string | undefined;
  /** Another tab's entry, if the document began as a copy of one. */
  private original: StudioDocument | undefined;
  private time = 0;
  private fileName = "";
  private savedText: string | null = null;
  private timer: number | undefined;
  private hasWarned = false;

  constructor(
    private readonly store: Store,
    first: Openable,
  ) {
    this.load(first);
    store.watch([...SNAPSHOT_KEYS], () => this.changed());
    document.addEventListener("visibilitychange", () => this.flush());
    addEventListener("pagehide", () => this.close());
    addEventListener("pageshow", ({ persisted }) => persisted && this.persist());
    addEventListener("beforeunload", (event) => {
      this.flush();
      if (hasUnstoredWork()) event.preventDefault();
    });
  }

  document(): StudioDocument {
    const snapshot = snapshotOf(this.store.get());
    return { ...snapshot, fileName: this.fileName, unsaved: snapshot.text !== this.savedText };
  }

  /** The document that was open stays in storage. */
  open(doc: Openable): void {
    const former = this.close();
    this.load(doc);
    if (!former?.unsaved) return;
    const until = hasUnstoredWork()
      ? " only until this page closes, as the browser will store no more"
      : "";
    notify(`${former.fileName} is not saved. It is kept under Open${until}.`, {
      label: "Go back",
      run: () => this.open(former),
    });
  }

  save(): void {
    this.savedText = this.store.get().text;
    download(new Blob([this.savedText], { type: "application/json" }), this.fileName);
    this.changed();
  }

  private load(doc: Openable): void {
    const isShared = doc.key !== undefined && doc.isOpen !== false;
    this.key = isShared ? undefined : doc.key;
    this.original = isShared ? doc : undefined;
    this.fileName = doc.fileName;
    this.savedText = doc.unsaved ? null : doc.text;
    // Another recipe's world is no "last good world" of this one.
    const isOther = doc.text !== this.store.get().text;
    const documentId = this.store.get().documentId + 1;
    this.store.set({
      ...snapshotOf(doc),
      documentId,
      ...(isOther && { world: null, findings: [] }),
    });
    this.changed();
    // At once, so that no other tab takes the same entry for its own.
    this.persist();
    prune();
  }

  /** Leaves the entry for any tab to take over. A copy that was only looked at needs no entry. */
  private close(): Entry | undefined {
    const entry = this.persist(false);
    const isRepeat =
      this.original &&
      isSameDocument(this.original, entry) &&
      entries().some((other) => other.key !== entry.key && isSameDocument(other, entry));
    if (!isRepeat) return entry;
    discard(entry.key);
    return undefined;
  }

  private changed(): void {
    const { fileName, unsaved } = this.document();
    setText(byId("file-name"), fileName);
    byId("unsaved").hidden = !unsaved;
    document.title = `${unsaved ? "• " : ""}${fileName} – Farwold studio`;
    this.time = Date.now();
    this.timer ??= window.setTimeout(() => this.persist(), STORE_AFTER_MS);
  }

  private flush(): void {
    if (this.timer !== undefined) this.persist();
  }

  private persist(isOpen = true): Entry {
    clearTimeout(this.timer);
    this.timer = undefined;
    const entry = storeEntry({ ...this.document(), time: this.time, isOpen }, this.key);
    this.key = entry.key;
    if (hasUnstoredWork() && !this.hasWarned) {
      notify("This browser's storage is full or turned off. Save the recipe to keep your edits.");
    }
    this.hasWarned = hasUnstoredWork();
    return entry;
  }
}
