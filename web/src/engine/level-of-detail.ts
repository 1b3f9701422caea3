// When samples lie so far apart that exact ones would be too costly.
import type { WorldInfo } from "./engine";

/** Each exact sample would pay for a whole blend, or for the drainage of the land around it. */
export function isFar({ blendRadius, landformSpacing }: WorldInfo, step: number): boolean {
  return (step > 1 && step >= blendRadius / 2) || (landformSpacing > 0 && step > landformSpacing);
}
