// When samples lie so far apart that exact ones would be too costly.
import type { WorldInfo } from "./engine";

/** Each exact sample would pay for a whole blend, the drainage around it, or the tiles of its patch. */
export function isFar(info: WorldInfo, step: number): boolean {
  return (
    (step > 1 && step >= info.blendRadius / 2) ||
    (info.landformSpacing > 0 && step > info.landformSpacing) ||
    (info.smallestPatch > 1 && step > 4)
  );
}
