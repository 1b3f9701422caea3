// The status bar: whether the recipe is sound, which world is up, and whether workers are busy.
import type { Engine, Finding } from "../engine/engine";
import { errorsOf, type Store } from "../state";
import { byId, setText } from "./dom";

/** The same engine, with the busy indicator lit while any of its jobs is under way. */
export function withBusyIndicator(engine: Engine): Engine {
  let jobs = 0;
  const count = (change: number): void => {
    jobs += change;
    byId("activity").dataset.busy = String(jobs > 0);
  };
  return new Proxy(engine, {
    get(target, key): unknown {
      const member: unknown = Reflect.get(target, key);
      if (typeof member !== "function") return member;
      return (...given: unknown[]): unknown => {
        const result: unknown = Reflect.apply(member, target, given);
        if (!(result instanceof Promise)) return result;
        count(1);
        return result.finally(() => count(-1));
      };
    },
  });
}

export function summarize(findings: Finding[]): string {
  const [{ severity, line, cause }] = findings;
  const count = findings.length > 1 ? `${findings.length} ${severity}s` : `1 ${severity}`;
  return `${count} · ${line ? `line ${line}: ` : ""}${cause}`;
}

export function mountStatus(store: Store): void {
  store.watch(["findings", "world"], (state) => {
    const { findings, world } = state;
    const errors = errorsOf(state);
    const worst = errors.length ? errors : findings;
    const verdict = byId("verdict");
    verdict.dataset.severity = worst[0]?.severity ?? (world ? "none" : "unknown");
    verdict.title = worst.length ? summarize(worst) : world ? "No errors" : "Reading the recipe…";
    setText(verdict, verdict.title);
    byId("identity").textContent = !world
      ? ""
      : errors.length
        ? "Showing the last good world"
        : `Fingerprint ${world.info.fingerprint}`;
    byId("no-world").hidden = world !== null;
    byId("no-world").textContent = errors.length
      ? "This recipe gives no world yet. Mend its errors, or open another."
      : "Making the world…";
  });
}
