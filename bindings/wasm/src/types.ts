// The plain data that goes into and comes out of the library. farwold.h describes each field.
import type * as api from "./headers.js";

export type Status = Exclude<keyof typeof api.STATUS, "ok">;

export type Kind = keyof typeof api.KIND;

/** An error or a warning about a recipe's text. */
export interface Finding {
  severity: "error" | "warning";
  /** From 1; 0 if the fault has no place in the text. */
  line: number;
  /** From 1, in characters. */
  column: number;
  path: string;
  cause: string;
}

/** x, y, width and height. */
export type Bounds = [number, number, number, number];

export interface Point {
  x: number;
  y: number;
}

export type EntryFlag = keyof typeof api.ENTRY_FLAGS;

/** How a craft or a resource refers to an item or a tile. */
export interface Link {
  role: keyof typeof api.ROLE;
  index: number;
  name: string;
  count: number;
}

/** A channel, biome, trait, input, tile, resource, structure, item or event. */
export interface Entry {
  index: number;
  name: string;
  flags: EntryFlag[];
  line: number;
  column: number;
  /** 0xRRGGBB. */
  color: number;
  /** A trait's value, a biome's weight or an event's year. */
  value: number;
  minimum: number;
  maximum: number;
  area: Bounds;
  /** A tile's sprite, or an event's story. */
  text: string;
  properties: Record<string, string | number>;
  links: Link[];
}

export interface WorldInfo {
  isa: string;
  seed: bigint;
  /** 16 hexadecimal digits. */
  fingerprint: string;
  name: string;
  description: string;
  amplitude: number;
  seaLevel: number;
  blendRadius: number;
  levels: number;
  surveyRadius: number;
  largestScale: number;
  /** 0 for a plane. */
  circumference: number;
  /** 0 without rivers, as is the next. */
  riverSpacing: number;
  /** The largest `river_distance`. */
  riverValley: number;
  /** Between the landforms' finest valleys; 0 without landforms. */
  landformSpacing: number;
  /** Of a biome, in tiles; 1 if the recipe keeps its specks. */
  smallestPatch: number;
  channels: Entry[];
  biomes: Entry[];
  materials: Entry[];
  traits: Entry[];
  inputs: Entry[];
  tiles: Entry[];
  resources: Entry[];
  structures: Entry[];
  items: Entry[];
  events: Entry[];
  /** One, named "river", if the recipe has rivers. */
  rivers: Entry[];
  roads: Entry[];
  /** "cave", "overhang" and "arch", if the recipe has caves. */
  caves: Entry[];
}

/** Sample (i, j) lies at x + (firstColumn + i) * step, y + (firstRow + j) * step. */
export interface Grid extends Point {
  step: number;
  columns: number;
  rows: number;
  firstColumn?: number;
  firstRow?: number;
  level?: number;
  /** For overviews: blends biomes no more finely than the step, which is much faster. */
  approximate?: boolean;
  /** For previews: approximate, and with no rivers or structures at any step. */
  sketch?: boolean;
}

/** Sample (i, j, k) lies over sample (i, j) of a grid, at z + (firstSlice + k) * step. */
export interface Volume extends Omit<Grid, "level" | "approximate" | "sketch"> {
  z: number;
  slices: number;
  firstSlice?: number;
}

/** What a volume may hold. Without "caves", a sample is rock just if it is under `height`. */
export type Contents = "rock" | "air" | "water" | "caves";

export interface Area extends Point {
  width: number;
  height: number;
  level?: number;
  /** Lists only features whose anchor is inside, so that adjoining areas list each once. */
  anchored?: boolean;
}

export interface Feature extends Point {
  kind: Kind;
  index: number;
  name: string;
  level: number;
  /** 32 hexadecimal digits; all zeros for a point of a biome and for the spawn. */
  id: string;
  bounds: Bounds;
  height: number;
  depth: number;
  rotation: number;
  scale: number;
  variant: number;
  /** Degrees anticlockwise by which a structure's main template was turned. */
  templateRotation: number;
  /** 1 if it was mirrored east to west, before it was turned. */
  templateMirrored: number;
}

/** Something in a structure, what a resource yields, or a point of a reach. */
export interface Detail extends Point {
  type: keyof typeof api.DETAIL_TYPE;
  index: number;
  /** Of the tile, item, event or structure that `index` means; otherwise empty. */
  name: string;
  count: number;
  /** The id of the structure that a bearing points to, or of the reach that an outlet joins. */
  target: string;
  text: string;
  /** Of a road, or a reach's water. This and the next two are otherwise 0. */
  height: number;
  width: number;
  flow: number;
  /** Of a bearing: whole degrees clockwise from north. */
  degrees: number;
}

/** A place on the middle line of a river. */
export interface RiverPoint extends Point {
  /** Of the water's surface. */
  height: number;
  width: number;
}

/** A stretch of a river. Its anchor is its upstream end. */
export interface Reach extends Feature {
  kind: "river";
  /** From upstream. */
  points: RiverPoint[];
  flow: number;
  /** "sea", "lake", or the id of the reach that starts at the last point. */
  into: string;
}

/** One line of a survey. */
export interface Tally {
  kind: Kind;
  index: number;
  name: string;
  rating: keyof typeof api.RATING;
  count: number;
  withinReach: boolean;
  /** The name of an item for want of which this is out of reach. */
  lacks: string | null;
}

/** Vectors are x, y and height. */
export interface Ray {
  origin: [number, number, number];
  /** Of any length but 0. */
  direction: [number, number, number];
  /** At most 100,000. Default: 10,000. */
  length?: number;
  /** Only the ground stops it. */
  throughWater?: boolean;
}

/** Where a ray stopped, or else its end. */
export interface RayHit {
  type: "nothing" | "ground" | "water";
  distance: number;
  position: [number, number, number];
  normal: [number, number, number];
}

/** A place on a ring planet. */
export interface Pose {
  x: number;
  altitude: number;
  position: [number, number];
  up: [number, number];
  normal: [number, number];
  height: number;
}

export interface Vertex {
  x: number;
  altitude: number;
  position: [number, number];
  /** Vertices that follow one another in one line are joined. */
  line: number;
}

/** Called now and then by a long call, with a number from 0 to 1. Returns false to cancel. */
export type Proceed = (progress: number) => boolean;

/** What to draw. The bottom left pixel shows (x, y). */
export interface View extends Omit<Grid, "firstColumn" | "firstRow"> {
  /** Default: shaded terrain, or close up, tiles. */
  channel?: string | null;
  /** The ends of a channel's colour ramp. Default: the least and greatest in view. */
  range?: [number, number];
  /** Draws a ring as a round planet. Then x and y lie in the plane around its centre. */
  globe?: boolean;
  /** Draws a level slice at this height: its blocks, unless there is a `channel`. */
  z?: number;
  /** With `z`, draws a cross-section instead: from (x, y) along this vector, and from `z` up. */
  direction?: [number, number];
  /** Lights terrain as a picture with this step would, for a coarse preview of that one. */
  styleStep?: number;
}

/** RGBA, top row first, as `new ImageData(data, width, height)` takes it. */
export interface Picture {
  data: Uint8ClampedArray<ArrayBuffer>;
  width: number;
  height: number;
}

/** Text is what a player typed: digits are that number, and anything else is hashed. */
export type Seed = string | bigint | number;

/** Where each channel goes, by its name. Integer arrays round and saturate. */
export type Outputs = Record<
  string,
  Float32Array | Float64Array | Uint8Array | Uint16Array | Int32Array
>;

/** The pixels of one of the recipe's inputs, from the lowest y. 0 and 1 are the ends of its range. */
export interface Raster {
  columns: number;
  rows: number;
  values: ArrayLike<number>;
}

export interface WorldOptions {
  /** Values for traits, in place of those that the seed would draw. */
  traits?: Record<string, number>;
  rasters?: Record<string, Raster>;
  /** Changes speed, never results. Default: "wasm", which is SIMD. */
  isa?: "scalar" | "wasm";
  /** Changes speed, never results. The default suits a server, and is at most 192 MiB. */
  cacheBytes?: number;
  /**
   * Fits the colours and light of pictures to the world with far cheaper probes. Pixels then differ
   * slightly from those of `farwold map`.
   */
  quickPictures?: boolean;
}

export interface Cancellable {
  proceed?: Proceed;
}

export interface FeatureOptions extends Cancellable {
  /** Default: every kind but "river", "road" and "cave". */
  kind?: Kind;
  /** Throws if there are more than this many, before making an object for each. */
  limit?: number;
}

export interface LocateOptions extends Cancellable {
  /** Default: 8,192, or on a ring, a million. */
  within?: number;
  /** Looks for a resource only on this level. Default: on all. */
  level?: number;
}

export interface SurveyOptions extends Cancellable {
  /** Default: the world's `surveyRadius`. */
  radius?: number;
}

export interface SearchOptions
  extends SurveyOptions, Omit<WorldOptions, "cacheBytes" | "quickPictures"> {
  /** Default: 0. */
  firstSeed?: Seed;
  seedCount: number;
}

export interface Stretch extends Cancellable {
  x?: number;
  /** Default: the circumference. */
  length?: number;
  /** The greatest distance from the surface to the outline. Default: 1/4. */
  tolerance?: number;
  /** Keeps the tolerance in x and altitude, and not in the plane. */
  unrolled?: boolean;
  /** Follows the height alone, as one line, whatever is carved or built. */
  surface?: boolean;
}

/** Tiled tilesets, for pictures. */
export interface Tileset {
  /** The recipe's text, for its key `tileset`. */
  recipe: string;
  /** `json` is the text of a `.tsj` file, and `name` is for messages. */
  files: { name: string; json: string }[];
  /** The pixels of an image, as the file of that name refers to it. It may throw. */
  image: (source: string, name: string) => Picture;
}
