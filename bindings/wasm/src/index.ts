// The package's entry: finds farwold.wasm beside itself, in a browser or in Node, and starts it.
import { Farwold } from "./farwold.js";

export type { Edit, EditRegion, Edits } from "./edits.js";
export { FarwoldError } from "./error.js";
export { Farwold };
export type * from "./mesh-types.js";
export type { Planner } from "./planner.js";
export type { Recipe } from "./recipe.js";
export type * from "./types.js";
export type { World } from "./world.js";

async function download(url: URL | string): Promise<BufferSource> {
  if (url instanceof URL && url.protocol === "file:") {
    // In a variable, the name is hidden from bundlers that build for browsers.
    const name = "node:fs/promises";
    const files = (await import(/* @vite-ignore */ /* webpackIgnore: true */ name)) as {
      readFile(url: URL): Promise<BufferSource>;
    };
    return files.readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(`cannot load ${response.url}: HTTP ${response.status}`);
  }
  return response.arrayBuffer();
}

/** Compiles farwold.wasm, or a copy at `url`. The result can be posted to workers. */
export async function compile(
  url: URL | string = new URL("./farwold.wasm", import.meta.url),
): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await download(url));
}

export async function load(url?: URL | string): Promise<Farwold> {
  return Farwold.create(await compile(url));
}
