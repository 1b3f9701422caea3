// When samples lie so far apart that exact ones would be too costly.
import type { WorldInfo } from "./engine";

/** As in tools/cli/region.c: the usual spacing of the landforms' finest valleys. */
export const LANDFORM_SPACING = 32;

/** A recipe's own field may have the name of their channel, but it has a line too. */
export function hasLandforms({ channels }: WorldInfo): boolean {
  return channels.some(({ name, line }) => name === "sediment" && line === 0);
}

/** Each exact sample would pay for a whole blend, or for the drainage of the land around it. */
export function isFar(info: WorldInfo, step: number): boolean {
  return (
    (step > 1 && step >= info.blendRadius / 2) || (step > LANDFORM_SPACING && hasLandforms(info))
  );
}
