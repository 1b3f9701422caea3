// Hands Tiled tilesets and their images to the renderer.
import { bytesOf, type Frame } from "./core.js";
import { FarwoldError } from "./error.js";
import { tilesetFile, tilesetImage, tilesetOptions } from "./exports.js";
import { u32 } from "./layout.js";
import type { Picture, Tileset } from "./types.js";

function putImage(frame: Frame, set: number, index: number, image: Picture): void {
  const { data, width, height } = image;
  if (
    data.byteLength !== width * height * 4 ||
    !Number.isInteger(width) ||
    !Number.isInteger(height)
  ) {
    throw new FarwoldError("argument", `an image of ${width} x ${height} needs 4 bytes a pixel`);
  }
  // The tileset frees it.
  const pixels = frame.c.malloc(data.byteLength);
  if (!pixels) {
    throw new FarwoldError("memory", `out of memory for an image of ${width} x ${height}`);
  }
  frame.bytes(pixels, data.byteLength).set(bytesOf(data));
  frame.check((error) => frame.c.tileset_set_image(set, index, width, height, pixels, error));
}

export function createTileset(frame: Frame, world: number, tileset: Tileset): number {
  const recipe = new TextEncoder().encode(tileset.recipe);
  const files = tileset.files.map(({ name, json }) => ({
    name: frame.putText(name),
    json: frame.putText(json),
  }));
  const options = frame.put(tilesetOptions, {
    world,
    recipe: frame.putBytes(recipe),
    recipeBytes: recipe.length,
    files: frame.putAll(tilesetFile, files),
    fileCount: files.length,
  });
  const set = frame.result(u32, (...rest) => frame.c.tileset_create(options, ...rest));
  try {
    for (let index = 0, at; (at = frame.c.bridge_tileset_image(set, index)); index++) {
      const { source, file } = frame.get(tilesetImage, at);
      putImage(frame, set, index, tileset.image(source, tileset.files[file].name));
    }
  } catch (error) {
    frame.c.tileset_destroy(set);
    throw error;
  }
  return set;
}

export function tilesWithoutArt(frame: Frame, set: number): string[] {
  const names: string[] = [];
  for (let at; (at = frame.c.bridge_tileset_missing(set, names.length));) {
    names.push(frame.text(at));
  }
  return names;
}
