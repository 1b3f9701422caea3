// A parsed recipe, which makes worlds and searches seeds.
import type { Core, Frame } from "./core.js";
import { FarwoldError } from "./error.js";
import type { Exports } from "./exports.js";
import { readInfo } from "./info.js";
import { checkedU64, u32, u64 } from "./layout.js";
import * as api from "./headers.js";
import type { Finding, SearchOptions, Seed, WorldOptions } from "./types.js";
import { World } from "./world.js";

/** A search that finds more seeds than this runs twice. */
const MAX_SEEDS_AT_ONCE = 1 << 20;

/** @internal */
export function seedOf(frame: Frame, seed: Seed): bigint {
  if (typeof seed === "string") {
    return BigInt.asUintN(64, frame.c.fwl_seed_from_text(frame.putText(seed)));
  }
  if (typeof seed !== "bigint" && !Number.isSafeInteger(seed)) {
    throw new FarwoldError(
      "argument",
      `a seed must be text, a bigint or a whole number under 2^53, not ${seed}`,
    );
  }
  return checkedU64(BigInt(seed), "a seed");
}

function putWorldOptions(frame: Frame, options: WorldOptions): number {
  const traits = Object.entries(options.traits ?? {}).map(([name, value]) => ({
    name: frame.putText(name),
    value,
  }));
  const rasters = Object.entries(options.rasters ?? {}).map(([name, { columns, rows, values }]) => {
    if (values.length !== columns * rows) {
      throw new FarwoldError(
        "argument",
        `the raster "${name}" has ${values.length} values for ${columns} x ${rows} pixels`,
      );
    }
    const pixels = frame.putBytes(Float32Array.from(values));
    return { name: frame.putText(name), columns, rows, values: pixels };
  });
  return frame.put(api.worldOptions, {
    isa: options.isa,
    traitCount: traits.length,
    rasterCount: rasters.length,
    traits: frame.putAll(api.trait, traits),
    rasters: frame.putAll(api.raster, rasters),
  });
}

/**
 * A reference-counted C recipe.
 * @internal
 */
export class RecipeHandle {
  readonly pointer: number;
  #references = 1;

  constructor(pointer: number) {
    this.pointer = pointer;
  }

  retain(): this {
    this.#references++;
    return this;
  }

  release(c: Exports): void {
    if (--this.#references === 0) {
      c.fwl_recipe_destroy(this.pointer);
    }
  }
}

export class Recipe {
  readonly warnings: Finding[];
  readonly #core: Core;
  readonly #handle: RecipeHandle;
  #isDestroyed = false;

  /** @internal */
  constructor(core: Core, handle: RecipeHandle, warnings: Finding[]) {
    this.warnings = warnings;
    this.#core = core;
    this.#handle = handle;
  }

  createWorld(seed: Seed, options: WorldOptions = {}): World {
    return this.#run((frame, c) => {
      const worldOptions = putWorldOptions(frame, options);
      const contextOptions = frame.put(api.contextOptions, { cacheBytes: options.cacheBytes });
      const world = frame.result(u32, (...rest) =>
        c.fwl_world_create(this.#handle.pointer, seedOf(frame, seed), worldOptions, ...rest),
      );
      try {
        const info = readInfo(frame, world);
        const context = frame.result(u32, (...rest) =>
          c.fwl_context_create(world, contextOptions, ...rest),
        );
        const { quickPictures = false } = options;
        const handle = this.#handle.retain();
        const releaseRecipe = (): void => handle.release(c);
        return new World({ core: this.#core, world, context, info, quickPictures, releaseRecipe });
      } catch (error) {
        c.fwl_world_destroy(world);
        throw error;
      }
    });
  }

  /** The seeds, rising, whose worlds meet a condition such as `share(desert) > 0.2`. */
  search(where: string, options: SearchOptions): bigint[] {
    return this.#run((frame, c) => {
      const at = frame.put(api.seedSearch, {
        ...options,
        where: frame.putText(where),
        firstSeed: seedOf(frame, options.firstSeed ?? 0),
        worldOptions: putWorldOptions(frame, options),
        proceed: frame.watch(options.proceed),
      });
      const capacity = Math.min(options.seedCount, MAX_SEEDS_AT_ONCE);
      return frame.list(u64, (...rest) => c.fwl_search(this.#handle.pointer, at, ...rest), {
        capacity,
      });
    });
  }

  /** Its worlds go on working. Its memory is freed after them, and after the next `parse`. */
  destroy(): void {
    if (!this.#isDestroyed) {
      this.#run((_, c) => this.#handle.release(c));
      this.#isDestroyed = true;
    }
  }

  #run<T>(work: (frame: Frame, c: Exports) => T): T {
    if (this.#isDestroyed) {
      throw new FarwoldError("argument", "this recipe has been destroyed");
    }
    return this.#core.run(work);
  }
}
