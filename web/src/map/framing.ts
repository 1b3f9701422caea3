// Chooses the camera for a first view of a world, and for a look at one thing in it.
import type { Engine, Feature, Job, WorldHandle } from "../engine/engine";
import type { Camera } from "../state";
import { clampCamera, nearestPowerOfTwo } from "./frame";

/** As in `farwold map`: this many of the largest features, across this many pixels. */
const OVERVIEW_SCALES = 4;
const OVERVIEW_PIXELS = 1024;
/** The most that the first view of a ring shows of it, in pixels to a lap and units to a pixel. */
const LAP_PIXELS = 4096;
const COARSEST_SIDE_STEP = 2;
const TILE_STEP = 1 / 16;
const STRUCTURE_PIXELS = 400;

/** The mean height of a ring's ground over a stretch around `x`. */
export async function groundAround(
  engine: Engine,
  world: WorldHandle,
  { x, step }: Omit<Camera, "y">,
  job: Job,
): Promise<number> {
  const [columns, pixelsApart] = [33, 8];
  const spacing = step * pixelsApart;
  const row = { x: x - (spacing * (columns - 1)) / 2, y: 0, step: spacing, columns, rows: 1 };
  const { height } = await engine.grid(world, row, ["height"], job);
  return (height?.reduce((sum, value) => sum + value, 0) ?? 0) / columns;
}

export async function firstView(engine: Engine, world: WorldHandle, job: Job): Promise<Camera> {
  const { circumference, largestScale } = world.info;
  if (circumference > 0) {
    const step = Math.min(nearestPowerOfTwo(circumference / LAP_PIXELS), COARSEST_SIDE_STEP);
    const camera = clampCamera({ x: 0, y: 0, step });
    return { ...camera, y: Math.round(await groundAround(engine, world, camera, job)) };
  }
  const step = (largestScale * OVERVIEW_SCALES) / OVERVIEW_PIXELS;
  return clampCamera({ x: 0, y: 0, step: step > 0 ? nearestPowerOfTwo(step) : 1 });
}

export function middleOf({ kind, x, y, bounds }: Feature): { x: number; y: number } {
  if (kind !== "structure" && kind !== "river") return { x: x + 0.5, y: y + 0.5 };
  return { x: bounds[0] + bounds[2] / 2, y: bounds[1] + bounds[3] / 2 };
}

/** Near enough to make the feature out. A biome is seen at the zoom in use. */
export function viewOf(feature: Feature, step: number): Camera {
  const side = Math.max(feature.bounds[2], feature.bounds[3]);
  const fitting = Math.max(nearestPowerOfTwo(side / STRUCTURE_PIXELS), TILE_STEP);
  const isWide = feature.kind === "biome" || feature.kind === "segment";
  return clampCamera({ ...middleOf(feature), step: isWide ? step : Math.min(step, fitting) });
}
