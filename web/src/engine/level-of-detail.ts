// When samples lie so far apart that exact ones would be too costly.
import type { WorldInfo } from "./engine";

/** Each exact sample would pay for a whole blend, and with rivers, for a catchment of its own. */
export function isFar({ blendRadius }: WorldInfo, step: number): boolean {
  return step > 1 && step >= blendRadius / 2;
}
