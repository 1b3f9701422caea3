// Chooses a vertical scale that shows the land well, whatever unit its heights are in.
import type { Engine, Point, WorldHandle } from "../engine/engine";
import { FINEST_STEP, WORLD_EDGE } from "../map/frame";
import { withinWorld } from "./stage";

/** A square of the world, by its middle and its side. */
export interface Square extends Point {
  span: number;
}

/** `SIZE` by `SIZE` samples that reach to a square's edges. */
interface Patch {
  span: number;
  height: Float32Array;
  water: Float32Array;
}

export interface Relief {
  /** What heights are multiplied by. */
  scale: number;
  /** The height that is drawn at the middle of the view. */
  base: number;
  /** The depth at which water has half its full colour. */
  murkyDepth: number;
}

const SIZE = 64;
/** Once scaled, the land's mean slope, and its range as a share of the patch's side. */
const TARGET_SLOPE = 0.55;
const TARGET_RANGE = 0.2;
/** How much of the whole world's scale a close view may have, so that plains stay plains. */
const CLOSE_SHARE = 0.5;
const ROUND_SCALES = [1, 1.5, 2, 3, 5, 7];
/** Within this factor of 1, heights are left as they are, so that a change of amplitude shows. */
const TRUE_SCALE_TOLERANCE = 1.9;
const MURKY_SHARE = 0.1;

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / (values.length || 1);
}

/** Infinite for flat ground. */
function targetScale({ span, height, water }: Patch): number {
  const rises: number[] = [];
  for (let at = 0; at < SIZE * (SIZE - 1); at++) {
    if (water[at] > 0 || at % SIZE === SIZE - 1) continue;
    rises.push(Math.hypot(height[at + 1] - height[at], height[at + SIZE] - height[at]));
  }
  const sorted = height.map((ground, at) => ground + water[at]).sort();
  const range =
    sorted[Math.floor(sorted.length * 0.995)] - sorted[Math.floor(sorted.length * 0.02)];
  const slope = (mean(rises) * (SIZE - 1)) / span;
  return Math.min(TARGET_SLOPE / slope, (TARGET_RANGE * span) / range);
}

function rounded(scale: number): number {
  if (!Number.isFinite(scale) || (scale < TRUE_SCALE_TOLERANCE && scale > 1 / TRUE_SCALE_TOLERANCE))
    return 1;
  const power = 10 ** Math.floor(Math.log10(scale));
  return power * (ROUND_SCALES.findLast((factor) => factor * power <= scale) ?? 1);
}

/** The side of a square that shows the world's largest forms. */
export function wholeSpan({ info }: WorldHandle): number {
  return 3 * (info.largestScale || 400);
}

export async function measureRelief(
  engine: Engine,
  world: WorldHandle,
  square: Square,
  signal: AbortSignal,
): Promise<Relief> {
  const sample = async (wanted: number): Promise<Patch> => {
    const span = Math.min(Math.max(wanted, SIZE * FINEST_STEP), WORLD_EDGE / 4);
    const { x, y } = withinWorld(square, span);
    const grid = { x: x - span / 2, y: y - span / 2, step: span / (SIZE - 1), approximate: true };
    const { height, water } = await engine.grid(
      world,
      { ...grid, columns: SIZE, rows: SIZE },
      ["height", "water"],
      { signal, priority: 0 },
    );
    return { span, height, water };
  };
  const [view, whole] = await Promise.all([square.span, wholeSpan(world)].map(sample));
  const wideness = Math.max(CLOSE_SHARE, view.span / whole.span);
  const depths = (patch: Patch): number[] => [...patch.water].filter((depth) => depth > 0);
  return {
    scale: rounded(Math.min(targetScale(view), targetScale(whole) * wideness)),
    base: mean([...view.height].map((ground, at) => ground + view.water[at])),
    murkyDepth: MURKY_SHARE * Math.sqrt((mean(depths(whole)) || 1) * (mean(depths(view)) || 1)),
  };
}
