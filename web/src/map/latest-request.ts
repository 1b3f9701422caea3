// Runs one request to the engine at a time, so that only the latest response is used.

export class LatestRequest {
  readonly #fail: (error: unknown) => void;
  #running: AbortController | null = null;
  #next: (() => void) | null = null;

  constructor(fail: (error: unknown) => void) {
    this.#fail = fail;
  }

  /** Cancels the running request, and sends this one. */
  replace<T>(send: (signal: AbortSignal) => Promise<T>, use: (response: T) => void): void {
    this.cancel();
    const controller = (this.#running = new AbortController());
    const { signal } = controller;
    void send(signal)
      .then((response) => {
        if (!signal.aborted) use(response);
      })
      .catch((error: unknown) => {
        if (!signal.aborted) this.#fail(error);
      })
      .finally(() => {
        if (this.#running !== controller) return;
        this.#running = null;
        this.#next?.();
      });
  }

  /** Sends this after the running request, so that a stream of them still gets responses. */
  enqueue<T>(send: (signal: AbortSignal) => Promise<T>, use: (response: T) => void): void {
    this.#next = (): void => {
      this.replace(send, use);
    };
    if (!this.#running) this.#next();
  }

  cancel(): void {
    this.#running?.abort();
    this.#running = null;
    this.#next = null;
  }
}
