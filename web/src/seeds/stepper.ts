// The seed's field, and the buttons that step it.
import { isSeed, LONGEST_SEED } from "../files/document";
import { byId, fitToText } from "../shell/dom";
import type { Store } from "../state";

export const SHEET_SIZE = 12;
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

export function sheetSeeds(first: string): string[] {
  return [...new Set(Array.from({ length: SHEET_SIZE }, (_, index) => stepSeed(first, index)))];
}

export function mountStepper(store: Store): void {
  const field = byId<HTMLInputElement>("seed");
  const step = (by: number): void => store.set({ seed: stepSeed(store.get().seed, by) });
  field.maxLength = LONGEST_SEED;
  const describe = (): void => {
    field.ariaInvalid = String(!isSeed(field.value));
    fitToText(field);
  };
  const restore = (): void => {
    const { seed } = store.get();
    if (field.value.trim() !== seed) field.value = seed;
    describe();
  };
  field.placeholder = "number or text";
  // While the field is empty, the last seed stands. Blanks at a seed's ends do not count.
  field.addEventListener("input", () => {
    if (isSeed(field.value)) store.set({ seed: field.value.trim() });
    describe();
  });
  field.addEventListener("blur", restore);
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
  store.watch(["seed"], restore);
}
