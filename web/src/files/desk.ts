// The work in hand: its name, whether it is saved, and its way to the shelf and back.
import { byId, setText } from "../shell/dom";
import { notify } from "../shell/toast";
import type { Store } from "../state";
import { download } from "./download";
import { discard, entries, isAtRisk, keep, tidy, type Entry } from "./shelf";
import { isSameWork, sceneOf, type Work } from "./work";

/** Leaving the page stores at once; this is for a crash. */
const STORE_AFTER_MS = 400;

/** New work, or an entry from the shelf. */
type Taken = Work & Partial<Entry>;

export class Desk {
  /** Of the entry that this tab may replace. */
  private key: string | undefined;
  /** Another tab's entry, if the work began as a copy of one. */
  private original: Work | undefined;
  private time = 0;
  private fileName = "";
  private savedText: string | null = null;
  private timer: number | undefined;
  private hasWarned = false;

  constructor(
    private readonly store: Store,
    first: Taken,
  ) {
    this.take(first);
    store.watch(["text", "seed", "camera", "mode", "channel", "level"], () => this.changed());
    document.addEventListener("visibilitychange", () => this.flush());
    addEventListener("pagehide", () => this.close());
    addEventListener("pageshow", ({ persisted }) => persisted && this.shelve());
    addEventListener("beforeunload", (event) => {
      this.flush();
      if (isAtRisk()) event.preventDefault();
    });
  }

  work(): Work {
    const scene = sceneOf(this.store.get());
    return { ...scene, fileName: this.fileName, unsaved: scene.text !== this.savedText };
  }

  /** Takes up other work. What was in hand stays on the shelf. */
  open(work: Taken): void {
    const former = this.close();
    this.take(work);
    if (!former?.unsaved) return;
    const until = isAtRisk()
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

  private take(work: Taken): void {
    const isShared = work.key !== undefined && work.isOpen !== false;
    this.key = isShared ? undefined : work.key;
    this.original = isShared ? work : undefined;
    this.fileName = work.fileName;
    this.savedText = work.unsaved ? null : work.text;
    // Another recipe's world is no "last good world" of this one.
    const isOther = work.text !== this.store.get().text;
    const documentId = this.store.get().documentId + 1;
    this.store.set({ ...sceneOf(work), documentId, ...(isOther && { world: null, findings: [] }) });
    this.changed();
    // At once, so that no other tab takes the same entry for its own.
    this.shelve();
    tidy();
  }

  /** Leaves the work for any tab to take up. A copy that was only looked at needs no entry. */
  private close(): Entry | undefined {
    const entry = this.shelve(false);
    const isRepeat =
      this.original &&
      isSameWork(this.original, entry) &&
      entries().some((other) => other.key !== entry.key && isSameWork(other, entry));
    if (!isRepeat) return entry;
    discard(entry.key);
    return undefined;
  }

  private changed(): void {
    const { fileName, unsaved } = this.work();
    setText(byId("file-name"), fileName);
    byId("unsaved").hidden = !unsaved;
    document.title = `${unsaved ? "• " : ""}${fileName} – Farwold studio`;
    this.time = Date.now();
    this.timer ??= window.setTimeout(() => this.shelve(), STORE_AFTER_MS);
  }

  private flush(): void {
    if (this.timer !== undefined) this.shelve();
  }

  private shelve(isOpen = true): Entry {
    clearTimeout(this.timer);
    this.timer = undefined;
    const entry = keep({ ...this.work(), time: this.time, isOpen }, this.key);
    this.key = entry.key;
    if (isAtRisk() && !this.hasWarned) {
      notify("This browser's storage is full or turned off. Save the recipe to keep your edits.");
    }
    this.hasWarned = isAtRisk();
    return entry;
  }
}
