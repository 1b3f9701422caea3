// One instance of the library, with a memory of its own.
import { Core } from "./core.js";
import { FarwoldError } from "./error.js";
import { builtinRecipe } from "./exports.js";
import { u32, type ValueOf } from "./layout.js";
import type { PlannerOptions } from "./mesh-types.js";
import { Planner } from "./planner.js";
import { Recipe, RecipeHandle, seedOf } from "./recipe.js";
import * as api from "./headers.js";

export class Farwold {
  readonly #core: Core;
  /** The last recipe parsed, whose measurements make parsing an edit of it quick. */
  #previous: RecipeHandle | undefined;

  private constructor(core: Core) {
    this.#core = core;
  }

  /** Starts the library from farwold.wasm, compiled. */
  static async create(module: WebAssembly.Module): Promise<Farwold> {
    return new Farwold(await Core.create(module));
  }

  get version(): string {
    return this.#core.run((frame, c) => frame.text(c.fwl_version()));
  }

  /** The size of the instance's memory, which grows as needed up to 2 GiB and never shrinks. */
  get memoryBytes(): number {
    return this.#core.memoryBytes;
  }

  /** The JSON Schema of recipes. */
  schema(): object {
    return this.#core.run((frame, c) => {
      const capacity = c.fwl_recipe_schema(0, 0n) + 1n;
      const buffer = frame.allocate(Number(capacity));
      c.fwl_recipe_schema(buffer, capacity);
      return JSON.parse(frame.text(buffer)) as object;
    });
  }

  /** The seed that a player's text stands for. */
  seedFromText(text: string): bigint {
    return this.#core.run((frame) => seedOf(frame, text));
  }

  /** The text of each built-in recipe, by a name such as "continents@1". */
  builtins(): Record<string, string> {
    return Object.fromEntries(this.#listBuiltins().map((each) => [each.versionedName, each.text]));
  }

  /** The text of a built-in recipe. A name without a version means the newest. */
  builtin(name: string): string {
    const all = this.#listBuiltins().sort((a, b) => b.version - a.version);
    const found = all.find((each) => each.name === name || each.versionedName === name);
    if (!found) {
      const names = all.map((each) => each.versionedName).join(", ");
      throw new FarwoldError("not_found", `no built-in recipe "${name}"; there are ${names}`);
    }
    return found.text;
  }

  /** Reads a recipe from text, or from a file's bytes. `fileName` starts each error's message. */
  parse(source: string | Uint8Array, fileName = "recipe"): Recipe {
    const bytes = typeof source === "string" ? new TextEncoder().encode(source) : source;
    if (!ArrayBuffer.isView(bytes)) {
      throw new FarwoldError(
        "argument",
        "a recipe must be a string or a Uint8Array; for an object, use JSON.stringify",
      );
    }
    return this.#core.run((frame, c) => {
      const text = frame.putBytes(bytes);
      const options = frame.put(api.recipeOptions, {
        fileName: frame.putText(fileName),
        report: c.bridge_report(),
        previous: this.#previous?.pointer,
      });
      const recipe = frame.result(u32, (...rest) =>
        c.fwl_recipe_parse(text, BigInt(bytes.byteLength), options, ...rest),
      );
      this.#previous?.release(c);
      this.#previous = new RecipeHandle(recipe);
      return new Recipe(this.#core, this.#previous.retain(), frame.findings);
    });
  }

  /** It needs no world, so a page can plan while its workers mesh. */
  createPlanner(options: PlannerOptions = {}): Planner {
    return new Planner(this.#core, options);
  }

  #listBuiltins(): ValueOf<typeof builtinRecipe>[] {
    return this.#core.run((frame, c) => {
      const all = [];
      for (let at = c.bridge_builtins(); frame.get(u32, at); at += builtinRecipe.size) {
        all.push(frame.get(builtinRecipe, at));
      }
      return all;
    });
  }
}
