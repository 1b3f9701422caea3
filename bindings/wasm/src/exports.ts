// What the module exports besides the C API: the functions and structs of c/bridge.h.
// Pointers are numbers, and 64-bit integers are bigints.
import type { Functions } from "./headers.js";
import { array, f64, pointer, struct, text, u32 } from "./layout.js";

/** Takes pointers and numbers, and returns a fwl_status. */
type Call = (...parameters: number[]) => number;

export interface Exports extends Functions {
  memory: WebAssembly.Memory;
  malloc(bytes: number): number;
  free(pointer: number): void;

  render_globe_reach: Call;
  render_map_destroy(map: number): void;
  tileset_create: Call;
  tileset_set_image: Call;
  tileset_destroy(set: number): void;
  bridge_tileset_image(set: number, index: number): number;
  bridge_tileset_missing(set: number, nth: number): number;
  bridge_report(): number;
  bridge_proceed(): number;
  bridge_builtins(): number;
  bridge_map_create: Call;
  bridge_map_range(map: number): number;
  bridge_map_relief_step(map: number): number;
  bridge_draw: Call;
  bridge_ground_colors: Call;
}

export const colorRange = array(f64, 2);

export const builtinRecipe = struct({
  name: text,
  versionedName: text,
  version: u32,
  text,
  bytes: u32,
});

export const bridgeView = struct({
  world: pointer,
  grid: pointer,
  channel: pointer,
  calibrated: pointer,
  range: colorRange,
  isGlobe: u32,
  isRough: u32,
  z: f64,
  direction: array(f64, 2),
  cut: u32,
  tileset: pointer,
});

export const tilesetFile = struct({ name: pointer, json: pointer });

export const tilesetOptions = struct({
  world: pointer,
  recipe: pointer,
  recipeBytes: u32,
  files: pointer,
  fileCount: u32,
  isPartial: u32,
});

/** Its first members. */
export const tilesetImage = struct({ source: text, file: u32 });
