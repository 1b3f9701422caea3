// Splits a view into the pictures that are drawn for it: one coarse, and one or many sharp.
import { isFar } from "../engine/level-of-detail";
import type { Area, Grid, WorldHandle } from "../engine/engine";
import { areaOf, FINEST_STEP, nearestPowerOfTwo, WORLD_EDGE, type Frame } from "./frame";

export const TILE_SIDE = 256;
/** A coarse pixel is this many sharp ones wide. */
const COARSENESS = 8;

/** Everything that decides a picture but its place. */
export interface Scene {
  world: WorldHandle;
  channel: string | null;
  level: number;
  range?: [number, number];
  /** A graph or a globe depends on its picture's size, so it cannot be put together from tiles. */
  form: "tiles" | "graph" | "globe";
}

export function extentOf(grid: Grid): Area {
  return { x: grid.x, y: grid.y, width: grid.columns * grid.step, height: grid.rows * grid.step };
}

export function keyOf(grid: Grid): string {
  return [grid.step, grid.x, grid.y, grid.columns, grid.rows].join();
}

/** The first place and the pixel count of each tile along one axis, cut at the world's edge. */
function cuts(low: number, length: number, step: number): [number, number][] {
  const edge = Math.floor(WORLD_EDGE / step);
  const found: [number, number][] = [];
  const start = Math.floor(low / step / TILE_SIDE) * TILE_SIDE;
  for (let pixel = start; pixel * step < low + length; pixel += TILE_SIDE) {
    const first = Math.max(pixel, -edge);
    const count = Math.min(pixel + TILE_SIDE, edge) - first;
    if (count > 0) found.push([first * step, count]);
  }
  return found;
}

/** A grid that fills the area as far as whole pixels do. */
export function gridOver(area: Area, step: number): Grid {
  const count = (length: number): number => Math.max(1, Math.floor(length / step + 1e-6));
  return { x: area.x, y: area.y, step, columns: count(area.width), rows: count(area.height) };
}

/** A sparse grid over the frame, with `count` samples along its longer side. */
export function sampleGrid({ info }: WorldHandle, frame: Frame, count: number): Grid {
  const step = Math.max((Math.max(frame.width, frame.height) * frame.step) / count, FINEST_STEP);
  return { ...gridOver(areaOf(frame), step), approximate: isFar(info, step) };
}

/** The sharp pictures that cover the frame, nearest to its centre first. */
export function sharpGrids(scene: Scene, frame: Frame): Grid[] {
  const area = areaOf(frame);
  if (scene.form !== "tiles") return [gridOver(area, Math.max(frame.step, FINEST_STEP))];
  const step = Math.max(nearestPowerOfTwo(frame.step), FINEST_STEP);
  const distance = (grid: Grid): number =>
    Math.hypot(
      grid.x + (grid.columns * step) / 2 - frame.x,
      grid.y + (grid.rows * step) / 2 - frame.y,
    );
  return cuts(area.x, area.width, step)
    .flatMap(([x, columns]) =>
      cuts(area.y, area.height, step).map(([y, rows]) => ({ x, y, step, columns, rows })),
    )
    .sort((a, b) => distance(a) - distance(b));
}

/** The area that some sharp grids cover together. */
export function extentOfAll(grids: Grid[]): Area {
  const areas = grids.map(extentOf);
  const x = Math.min(...areas.map((area) => area.x));
  const y = Math.min(...areas.map((area) => area.y));
  return {
    x,
    y,
    width: Math.max(...areas.map((area) => area.x + area.width)) - x,
    height: Math.max(...areas.map((area) => area.y + area.height)) - y,
  };
}

/** The grid to draw for a preview of an area, and the area on which its picture belongs. */
export function coarseGrid(
  scene: Scene,
  area: Area,
  sharpStep: number,
): { grid: Grid; covered: Area } {
  const { circumference } = scene.world.info;
  const step = sharpStep * COARSENESS;
  // Part of a pixel is rounded up, unless that would pass the world's edge.
  const count = (low: number, length: number): number =>
    Math.max(1, Math.min(Math.ceil(length / step), Math.floor((WORLD_EDGE - low) / step)));
  const { x, y, width, height } = area;
  const grid = { x, y, step, columns: count(x, width), rows: count(y, height), sketch: true };
  // From afar a pixel shows its corner, which must be amid the sharp ones that it stands for.
  const showsCorners = circumference === 0 && step > 1;
  const offset = showsCorners && Math.min(width, height) >= step ? (step - sharpStep) / 2 : 0;
  return { grid: { ...grid, x: x + offset, y: y + offset }, covered: extentOf(grid) };
}
