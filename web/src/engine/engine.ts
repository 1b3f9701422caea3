// What the studio may ask of the core, which runs in workers. `createEngine` in client.ts makes one.
import type { Chunk } from "../../../bindings/wasm/src/mesh-types";
import type {
  Area,
  Detail,
  Feature,
  Finding,
  Grid,
  Picture,
  Point,
  Tally,
  View,
  WorldInfo,
} from "../../../bindings/wasm/src/types";
import type { ChunkData } from "./chunk-data";

export type * from "../../../bindings/wasm/src/mesh-types";
export type * from "../../../bindings/wasm/src/types";

/** All that it takes to make a world. */
export interface Source {
  text: string;
  seed: string;
}

/** Plain data, from which any worker can make the world again. */
export interface WorldHandle extends Source {
  info: WorldInfo;
}

/** By file name: tilesets, in Tiled's JSON format, and their images. */
export type Art = Map<string, string | Picture>;

export interface Job {
  /** An aborted job rejects with an AbortError, and is dropped or stopped. */
  signal?: AbortSignal;
  /** Lower runs first. Default: 1. */
  priority?: number;
  /** Its world is still being opened, and the same worker is to go straight on to it. */
  isPrefetch?: boolean;
}

export interface Opened {
  world: WorldHandle | null;
  findings: Finding[];
}

/** A job that overruns, or runs out of memory, rejects with an Error that can be shown as it is. */
export interface Engine {
  /** How many jobs run at once. */
  readonly workers: number;
  /** Compiled, for what must run on the page itself. */
  module(): Promise<WebAssembly.Module>;
  schema(): Promise<object>;
  /** Worlds that are opened from now on can draw with these files too. */
  addArt(art: Art): Promise<void>;
  open(text: string, seed: string, job?: Job): Promise<Opened>;
  /** From afar, `approximate` is the default. */
  draw(world: Source, view: View, job?: Job): Promise<ImageData>;
  channelRange(
    world: WorldHandle,
    channel: string,
    around: Grid,
    job?: Job,
  ): Promise<[number, number]>;
  globeReach(world: WorldHandle, job?: Job): Promise<number>;
  mesh(world: WorldHandle, chunk: Chunk, job?: Job): Promise<ChunkData>;
  /** Lowest y first. */
  grid(
    world: WorldHandle,
    grid: Grid,
    channels: string[],
    job?: Job,
  ): Promise<Record<string, Float32Array>>;
  features(world: WorldHandle, area: Area, kind: string, job?: Job): Promise<Feature[]>;
  describe(
    world: WorldHandle,
    id: string,
    job?: Job,
  ): Promise<{ feature: Feature; details: Detail[] }>;
  /** Null if there is none within reach. */
  locate(world: WorldHandle, name: string, from: Point, job?: Job): Promise<Feature | null>;
  survey(world: WorldHandle, job?: Job): Promise<Tally[]>;
}
