// Runs the Export dialog's downloads one at a time, with a progress bar and a status line.
import { byId, setText } from "../shell/dom";
import { messageOf } from "../shell/latest";

/** Before this, the first jobs' start-up would spoil an estimate of the time left. */
const ESTIMATE_AFTER_MS = 2000;

/** Replaces all that the last download said. */
export function report(message: string): void {
  byId("export-printed").textContent = "";
  byId("export-report").textContent = message;
}

/** Gives a function that shows how much is done, from 0 to 1, and how long the rest will take. */
export function startProgress(): (done: number) => void {
  const start = performance.now();
  byId("export-time").textContent = "";
  return (done) => {
    byId<HTMLProgressElement>("export-progress").value = done;
    const elapsed = performance.now() - start;
    if (elapsed < ESTIMATE_AFTER_MS) return;
    const seconds = Math.ceil((elapsed / done - elapsed) / 1000);
    const left = seconds < 100 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
    setText(byId("export-time"), `About ${left} left`);
  };
}

export class DownloadRunner {
  #running: AbortController | null = null;

  /** Does nothing during another download, which may have taken long already. */
  start(run: (signal: AbortSignal) => Promise<void>): void {
    if (this.#running) return;
    const running = new AbortController();
    byId("export-progress").removeAttribute("value");
    byId("export-time").textContent = "";
    this.#replace(running);
    byId("export-job").scrollIntoView({ block: "nearest" });
    void run(running.signal)
      .catch((fault) => running.signal.aborted || report(messageOf(fault)))
      .finally(() => running.signal.aborted || this.#replace(null));
  }

  cancel(): void {
    if (!this.#running) return;
    report("Cancelled.");
    this.#replace(null);
  }

  #replace(running: AbortController | null): void {
    this.#running?.abort();
    this.#running = running;
    byId("export-job").hidden = !running;
    // A `disabled` button would lose the focus.
    for (const id of ["download-picture", "download-heights", "download-zip"]) {
      byId(id).ariaDisabled = String(running !== null);
    }
  }
}
