// The seed's field, and the buttons that step it.
import { LONGEST_SEED } from "../files/document";
import { byId } from "../shell/dom";
import type { Store } from "../state";

const LAST_SEED = 2n ** 64n - 1n;

/** Numbers count from 0. Text counts as "Avalon", "Avalon 2", "Avalon 3". */
export function stepSeed(seed: string, by: number): string {
  if (/^\d+$/.test(seed) && BigInt(seed) <= LAST_SEED) {
    const next = BigInt(seed) + BigInt(by);
    return String(next < 0n ? 0n : next > LAST_SEED ? LAST_SEED : next);
  }
  const [, stem = seed, count = "1"] = /^(.*) ([1-9]\d{0,14})$/.exec(seed) ?? [];
  const next = Number(count) + by;
  return next > 1 ? `${stem.slice(0, LONGEST_SEED - 1 - String(next).length)} ${next}` : stem;
}

export function mountStepper(store: Store): void {
  const field = byId<HTMLInputElement>("seed");
  const step = (by: number): void => store.set({ seed: stepSeed(store.get().seed, by) });
  field.maxLength = LONGEST_SEED;
  field.addEventListener("input", () => store.set({ seed: field.value }));
  field.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    step(event.key === "ArrowUp" ? 1 : -1);
  });
  byId("seed-previous").addEventListener("click", () => step(-1));
  byId("seed-next").addEventListener("click", () => step(1));
  byId("seed-random").addEventListener("click", () => {
    store.set({ seed: String(crypto.getRandomValues(new Uint32Array(1))[0]) });
  });
  store.watch(["seed"], ({ seed }) => {
    if (field.value !== seed) field.value = seed;
  });
}
