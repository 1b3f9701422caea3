// Sends a request about an edit's world along with the edit, and not once that world has opened.
import type { Job } from "../engine/engine";

/**
 * A stale preview may run this long, in milliseconds. If each edit cancelled the last one's
 * preview, nothing would show while a slider moves.
 */
const GRACE = 250;

export interface PendingRequest<T> {
  controller: AbortController;
  response: Promise<T>;
  deadline?: number;
}

type Send<T> = (job: Job) => Promise<T>;

function startRequest<T>(send: Send<T>, isPrefetch: boolean): PendingRequest<T> {
  const controller = new AbortController();
  return { controller, response: send({ signal: controller.signal, priority: 0, isPrefetch }) };
}

export function markStale(stale: PendingRequest<unknown>): void {
  stale.deadline ??= window.setTimeout(() => stale.controller.abort(), GRACE);
}

/** `dependencies` are all that the response depends on, as plain data. */
export class Prefetch<T> {
  #held: (PendingRequest<T> & { key: string }) | null = null;

  /** One at a time: an earlier edit's world is still to come, and will want its own response. */
  start(dependencies: unknown[], send: Send<T>): void {
    if (this.#held && !this.#held.controller.signal.aborted) {
      markStale(this.#held);
      return;
    }
    const held = (this.#held = { ...startRequest(send, true), key: JSON.stringify(dependencies) });
    // The text may have errors, which opening it reports.
    held.response.catch(() => held === this.#held && this.cancel());
  }

  /** The pending request if it has these dependencies, and otherwise a new one. */
  claim(dependencies: unknown[], send: Send<T>): PendingRequest<T> {
    const held = this.#held;
    if (held?.key === JSON.stringify(dependencies) && !held.controller.signal.aborted) {
      window.clearTimeout(held.deadline);
      this.#held = null;
      return { controller: held.controller, response: held.response };
    }
    this.cancel();
    return startRequest(send, false);
  }

  cancel(): void {
    this.#held?.controller.abort();
    this.#held = null;
  }
}
