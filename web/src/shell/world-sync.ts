// Keeps `world` and `findings` in step with `text` and `seed`.
import type { Opened } from "../engine/engine";
import type { Studio } from "../state";
import { messageOf } from "./latest";

/** How long a stale world may take to finish opening. A dragged slider outruns every one. */
const STALE_TIMEOUT_MS = 250;

function failure(fault: unknown): Opened {
  const cause = messageOf(fault);
  return { world: null, findings: [{ severity: "error", line: 0, column: 0, path: "", cause }] };
}

export function syncWorld({ store, engine }: Studio): void {
  let running: AbortController | null = null;

  async function open(): Promise<void> {
    const { text, seed, artVersion } = store.get();
    running = new AbortController();
    const { world, findings } = await engine
      .open(text, seed, { signal: running.signal, priority: -1 })
      .catch(failure);
    const wasAborted = running.signal.aborted;
    running = null;
    const now = store.get();
    if (!wasAborted && now.text === text && now.seed === seed && now.artVersion === artVersion) {
      store.set(world ? { world, findings } : { findings });
      return;
    }
    void open();
    // With no world up, another recipe has been opened meanwhile, and this one is not a step to it.
    if (world && now.world) store.set({ world });
  }

  function refresh(): void {
    const stale = running;
    if (stale) setTimeout(() => stale === running && stale.abort(), STALE_TIMEOUT_MS);
    else void open();
  }

  store.watch(["text", "seed", "artVersion"], refresh);
}
