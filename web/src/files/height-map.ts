// Samples a grid's exact heights into the pixels of `farwold export --to png16`.
import type { Engine, Grid, WorldHandle, WorldInfo } from "../engine/engine";
import { clamp } from "../map/frame";

const WHITE = 65535;
/** The range is rounded outwards to whole numbers, or to less if it would span under this many. */
const MIN_UNITS = 32;
/** Tiles spread the work over the workers, and keep each job short. Their sides are in samples. */
const SMALLEST_TILE = 8;
const LARGEST_TILE = 128;
/** With rivers or landforms a tile costs by its area too, so its side is at most this many valleys. */
const TILE_VALLEYS = 256;
/** Enough for every worker. The rest are not queued, as there can be tens of thousands. */
const TILES_AT_ONCE = 8;

export interface HeightMap {
  png: Blob;
  /** The heights of black and white. */
  low: number;
  high: number;
}

type Tile = Grid & { firstColumn: number; firstRow: number };

function* tilesOf(grid: Grid, info: WorldInfo): Generator<Tile> {
  const valley = info.riverValley || info.landformSpacing;
  const fitting = valley > 0 ? Math.floor((TILE_VALLEYS * valley) / grid.step) : Infinity;
  const side = clamp(fitting, SMALLEST_TILE, LARGEST_TILE);
  for (let firstRow = 0; firstRow < grid.rows; firstRow += side) {
    const rows = Math.min(side, grid.rows - firstRow);
    for (let firstColumn = 0; firstColumn < grid.columns; firstColumn += side) {
      const columns = Math.min(side, grid.columns - firstColumn);
      yield { ...grid, firstColumn, firstRow, columns, rows };
    }
  }
}

/** As `export_fit_heights` in tools/export/rasters.c. */
function rangeOf(heights: Float32Array): [number, number] {
  const least = heights.reduce((a, b) => Math.min(a, b));
  const most = heights.reduce((a, b) => Math.max(a, b));
  const span = most - least;
  const unit = span > 0 ? Math.min(1, 2 ** Math.floor(Math.log2(span / MIN_UNITS))) : 1;
  const [low, high] = [Math.floor(least / unit) * unit, Math.ceil(most / unit) * unit];
  return [low, high > low ? high : high + Math.max(1, Math.abs(low) / WHITE)];
}

/** `onProgress` is given the share of the samples that are done. */
export async function makeHeightMap(
  engine: Engine,
  world: WorldHandle,
  grid: Grid,
  signal: AbortSignal,
  onProgress: (done: number) => void,
): Promise<HeightMap> {
  const { columns, rows } = grid;
  // North is at the top.
  const heights = new Float32Array(columns * rows);
  const tiles = tilesOf(grid, world.info);
  let sampled = 0;
  async function sampleTiles(): Promise<void> {
    for (const tile of tiles) {
      const { height } = await engine.grid(world, tile, ["height"], { signal });
      for (let row = 0; row < tile.rows; row++) {
        const line = height.subarray(row * tile.columns, (row + 1) * tile.columns);
        heights.set(line, (rows - 1 - tile.firstRow - row) * columns + tile.firstColumn);
      }
      onProgress((sampled += height.length) / heights.length);
    }
  }
  await Promise.all(Array.from({ length: TILES_AT_ONCE }, sampleTiles));
  const [low, high] = rangeOf(heights);
  const scale = WHITE / (high - low);
  const data = Uint16Array.from(heights, (height) => Math.floor((height - low) * scale + 0.5));
  const { encode } = await import("fast-png");
  const image = { width: columns, height: rows, data, depth: 16, channels: 1 } as const;
  // Heights hardly compress, and trying would hold up the page.
  const bytes = encode(image, { zlib: { level: 0 } }) as Uint8Array<ArrayBuffer>;
  return { png: new Blob([bytes], { type: "image/png" }), low, high };
}
