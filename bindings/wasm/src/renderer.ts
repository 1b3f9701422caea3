// Draws one world, and keeps its calibrations so that each step is probed once.
import type { Frame } from "./core.js";
import { FarwoldError } from "./error.js";
import { bridgeView, colorRange } from "./exports.js";
import { MAX_COORDINATE, MIN_STEP } from "./headers.js";
import { f64, u32 } from "./layout.js";
import { putGrid } from "./sampling.js";
import { createTileset, tilesWithoutArt } from "./tileset.js";
import type { Grid, Picture, Tileset, View, WorldInfo } from "./types.js";

const MAX_CALIBRATIONS = 32;

/** render_cut. */
const CUT = { surface: 0, slice: 1, section: 2 };

function unit([x, y]: [number, number]): [number, number] {
  return [x / Math.hypot(x, y), y / Math.hypot(x, y)];
}

/** The renderer leaves these checks to its caller. */
function checkView(view: View, info: WorldInfo): void {
  const { x, y, step, columns, rows, styleStep = step, level = 0 } = view;
  const corners = [x, y, x + (columns - 1) * step, y + (rows - 1) * step];
  if (!(columns >= 1 && rows >= 1)) {
    throw new FarwoldError("argument", `a picture of ${columns} x ${rows} has no pixels`);
  }
  if (![step, styleStep].every((each) => each >= MIN_STEP && each <= MAX_COORDINATE)) {
    throw new FarwoldError("argument", "a picture's step must be from 1/256 to 1e12");
  }
  if (!corners.every((each) => Math.abs(each) <= MAX_COORDINATE)) {
    throw new FarwoldError("range", "the picture reaches past the world's edge at 1e12");
  }
  if (level > info.levels) {
    throw new FarwoldError(
      "argument",
      `no level ${level}: the world has ${info.levels} underground`,
    );
  }
  if (view.direction && (view.z === undefined || !unit(view.direction).every(Number.isFinite))) {
    throw new FarwoldError("argument", "a section needs a z, and a finite direction that is not 0");
  }
  if (view.range && !view.range.every(Number.isFinite)) {
    throw new FarwoldError("argument", "the ends of a range must be finite");
  }
}

export class Renderer {
  readonly #world: number;
  readonly #context: number;
  readonly #info: WorldInfo;
  readonly #isQuick: boolean;
  /** Maps of one pixel, the least recently used first. */
  readonly #calibrations = new Map<string, number>();
  #tileset = 0;

  constructor(world: number, context: number, info: WorldInfo, isQuick: boolean) {
    this.#isQuick = isQuick;
    this.#world = world;
    this.#context = context;
    this.#info = info;
  }

  draw(frame: Frame, view: View): Picture {
    checkView(view, this.#info);
    const bytes = view.columns * view.rows * 4;
    const pixels = frame.allocate(bytes);
    const hasTerrain = !view.channel && !view.direction;
    const calibrated = hasTerrain ? this.#calibration(frame, view.styleStep ?? view.step) : 0;
    const isPreview = (view.styleStep ?? view.step) < view.step;
    const map = this.#createMap(frame, view, calibrated, isPreview);
    try {
      frame.check((error) => frame.c.bridge_draw(map, this.#context, pixels, error));
    } finally {
      frame.c.render_map_destroy(map);
    }
    const data = new Uint8ClampedArray(frame.bytes(pixels, bytes).slice().buffer);
    return { data, width: view.columns, height: view.rows };
  }

  setTileset(frame: Frame, tileset: Tileset): string[] {
    const made = createTileset(frame, this.#world, tileset);
    frame.c.tileset_destroy(this.#tileset);
    this.#tileset = made;
    return tilesWithoutArt(frame, made);
  }

  channelRange(frame: Frame, channel: string, around: Grid): [number, number] {
    const { step, columns, rows, firstColumn = 0, firstRow = 0 } = around;
    const { level = 0, approximate = false, sketch = false } = around;
    // The renderer counts from the picture's own corner.
    const [x, y] = [around.x + firstColumn * step, around.y + firstRow * step];
    const view = { x, y, step, columns, rows, level, approximate, sketch, channel };
    checkView(view, this.#info);
    const map = this.#createMap(frame, view, 0);
    const range = frame.get(colorRange, frame.c.bridge_map_range(map));
    frame.c.render_map_destroy(map);
    return range;
  }

  groundColors(frame: Frame, grid: Grid): Uint8Array<ArrayBuffer> {
    if (this.#info.circumference > 0) {
      throw new FarwoldError("unsupported", "a ring has no ground colours; draw it instead");
    }
    checkView(grid, this.#info);
    const at = putGrid(frame, grid);
    const bytes = grid.columns * grid.rows * 3;
    const colors = frame.allocate(bytes);
    // Unlit colours are the same at every step.
    const map = this.#calibration(frame, 1);
    frame.check((error) => frame.c.bridge_ground_colors(map, this.#context, at, colors, error));
    return frame.bytes(colors, bytes).slice();
  }

  globeReach(frame: Frame): number {
    this.#requireRing();
    return frame.result(f64, (reach, error) =>
      frame.c.render_globe_reach(this.#world, this.#context, reach, error),
    );
  }

  release(frame: Frame): void {
    this.#calibrations.forEach((map) => frame.c.render_map_destroy(map));
    frame.c.tileset_destroy(this.#tileset);
  }

  #requireRing(): void {
    if (this.#info.circumference === 0) {
      throw new FarwoldError("unsupported", "only a ring can be drawn as a globe");
    }
  }

  #createMap(frame: Frame, view: View, calibrated: number, isRough = false): number {
    if (view.globe) {
      this.#requireRing();
    }
    const at = frame.put(bridgeView, {
      world: this.#world,
      grid: putGrid(frame, view),
      channel: view.channel ? frame.putText(view.channel) : 0,
      calibrated,
      // A calibration may outlive a tileset, so it has none.
      tileset: calibrated ? this.#tileset : 0,
      range: view.range,
      isGlobe: view.globe ? 1 : 0,
      isRough: isRough ? 1 : 0,
      z: view.z,
      direction: view.direction && unit(view.direction),
      cut: view.z === undefined ? CUT.surface : CUT[view.direction ? "section" : "slice"],
    });
    return frame.result(u32, (map, error) =>
      frame.c.bridge_map_create(at, this.#context, map, error),
    );
  }

  #calibration(frame: Frame, step: number): number {
    if (this.#info.circumference > 0) {
      // All that a ring's calibration holds is its lowest and highest ground.
      return this.#calibrate(frame, 1, false);
    }
    // A rough one is cheap, and tells which steps can share a full one.
    const rough = this.#calibrate(frame, step, true);
    return this.#isQuick
      ? rough
      : this.#calibrate(frame, frame.c.bridge_map_relief_step(rough), false);
  }

  #calibrate(frame: Frame, step: number, isRough: boolean): number {
    const key = `${isRough ? "rough" : "full"} ${step}`;
    const map =
      this.#calibrations.get(key) ??
      this.#createMap(frame, { x: 0, y: 0, step, columns: 1, rows: 1 }, 0, isRough);
    this.#calibrations.delete(key);
    this.#calibrations.set(key, map);
    for (const [oldKey, old] of [...this.#calibrations].slice(0, -MAX_CALIBRATIONS)) {
      this.#calibrations.delete(oldKey);
      frame.c.render_map_destroy(old);
    }
    return map;
  }
}
