// Finds the floors and roofs over a place, among the triangles of chunks that have caves.
import type { ChunkData } from "../engine/chunk-data";
import type { Chunk } from "../engine/engine";

/** Where a vertical line meets a triangle. */
export interface Crossing {
  height: number;
  isFloor: boolean;
}

/** A stretch of a vertical line that is not in rock. */
export interface Span {
  floor: number;
  /** Infinity under the sky. */
  roof: number;
}

/** From the highest. It counts the crossings, since the mesh can fold over itself. */
export function spansOf(crossings: Crossing[]): Span[] {
  const spans: Span[] = [];
  let [inside, roof] = [0, Infinity];
  for (const { height, isFloor } of crossings.toSorted((a, b) => b.height - a.height)) {
    if (isFloor && inside === 0) spans.push({ floor: height, roof });
    inside += isFloor ? 1 : -1;
    roof = height;
  }
  return spans;
}

export class Rock {
  readonly #positions: Float32Array;
  readonly #indices: ArrayLike<number>;
  readonly #chunk: Chunk;
  /** By the quad that they reach into, where triangles start among the indices. */
  readonly #triangles = new Map<number, number[]>();

  constructor(positions: ChunkData["positions"], indices: ArrayLike<number>, chunk: Chunk) {
    [this.#positions, this.#indices, this.#chunk] = [positions, indices, chunk];
    const along = (at: number, axis: number, way: number): number[] =>
      [0, 1, 2].map((nth) => (way * positions[3 * indices[at + nth] + axis]) / chunk.step);
    for (let at = 0; at < indices.length; at += 3) {
      const [xs, ys] = [along(at, 0, 1), along(at, 2, -1)];
      for (let j = Math.floor(Math.min(...ys)); j < Math.max(...ys); j++) {
        for (let i = Math.floor(Math.min(...xs)); i < Math.max(...xs); i++) {
          const key = this.#keyOf(i, j);
          if (!this.#triangles.get(key)?.push(at)) this.#triangles.set(key, [at]);
        }
      }
    }
  }

  /** From the chunk's corner. Its triangles reach up to half a step past its edges. */
  crossingsAt(east: number, north: number): Crossing[] {
    const { step } = this.#chunk;
    const key = this.#keyOf(Math.floor(east / step), Math.floor(north / step));
    return (this.#triangles.get(key) ?? []).flatMap((at) => {
      const corners = [0, 1, 2].map((nth) => {
        const first = 3 * this.#indices[at + nth];
        const [x, up, south] = this.#positions.subarray(first, first + 3);
        return { x: x - east, y: -south - north, up };
      });
      const areas = corners.map((_, nth) => {
        const [a, b] = [corners[(nth + 1) % 3], corners[(nth + 2) % 3]];
        return a.x * b.y - a.y * b.x;
      });
      const whole = areas[0] + areas[1] + areas[2];
      if (!areas.every((area) => area * whole > 0)) return [];
      const height = corners.reduce((sum, { up }, nth) => sum + (up * areas[nth]) / whole, 0);
      return { height, isFloor: whole > 0 };
    });
  }

  #keyOf(column: number, row: number): number {
    return row * (this.#chunk.columns + 2) + column;
  }
}
