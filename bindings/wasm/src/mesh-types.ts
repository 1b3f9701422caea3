// The plain data of streaming and meshing. farwold_mesh.h describes each field.
import type * as api from "./headers.js";
import type { Cancellable, Kind, Point } from "./types.js";

export interface PlannerOptions {
  quads?: number;
  step?: number;
  horizon?: number;
  detail?: number;
  morphSeconds?: number;
  budgetBytes?: number;
  chunkBytes?: number;
  jobs?: number;
}

export interface PlannerInfo {
  jobs: number;
  bytes: number;
  isSettled: boolean;
  isShort: boolean;
}

export interface Viewer extends Point {
  /** Above the ground. */
  altitude?: number;
}

/** Vertex (i, j) lies at (firstColumn + i) * step, (firstRow + j) * step. */
export interface Chunk {
  /** Quads along x. */
  columns: number;
  rows: number;
  firstColumn: number;
  firstRow: number;
  step: number;
  /** Only a chunk at 0, the default, has caves. */
  lod?: number;
}

export interface PlannedChunk extends Chunk {
  action: keyof typeof api.ACTION;
  slot: number;
  lod: number;
  /** South-west, south-east, north-west and north-east. */
  morph: [number, number, number, number];
}

export interface MeshOptions extends Cancellable {
  /** Default: "world". For three.js, "gltf". */
  axes?: keyof typeof api.AXES;
  exact?: boolean;
  skirts?: boolean;
  caves?: boolean;
  blocks?: boolean;
  nearStep?: number;
  origin?: [number, number];
}

export interface Instance {
  kind: Kind;
  index: number;
  name: string;
  variant: number;
  id: string;
  position: [number, number, number];
  parentHeight: number;
  rotation: number;
  scale: number;
  /** As in a feature, as is the next. */
  templateRotation: number;
  templateMirrored: number;
}

export interface Mesh {
  positions: Float32Array;
  normals: Float32Array;
  /** For each vertex, one for each material, or each biome in a world without materials. */
  weights: Uint8Array;
  /** Red, green, blue and daylight. */
  colors: Uint8Array;
  /** Among `info.tiles`, or 65535 on the surface. */
  tiles: Uint16Array;
  indices: Uint32Array;
  heights: Float32Array;
  parentHeights: Float32Array;
  parentNormals: Float32Array;
  parentWeights: Uint8Array;
  parentColors: Uint8Array;
  waterPositions: Float32Array;
  waterDepths: Float32Array;
  waterFlows: Float32Array;
  waterDaylights: Uint8Array;
  waterParentHeights: Float32Array;
  waterIndices: Uint32Array;
  instances: Instance[];
}

export type VolumeMesh = Omit<
  Mesh,
  "weights" | "heights" | "instances" | `parent${string}` | "waterParentHeights"
>;
