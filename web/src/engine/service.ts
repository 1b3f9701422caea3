// What a worker can do, and the few worlds that it keeps open to do it.
import { FarwoldError } from "../../../bindings/wasm/src/error";
import type { Farwold } from "../../../bindings/wasm/src/farwold";
import type { World } from "../../../bindings/wasm/src/world";
import { buildChunk, type ChunkData } from "./chunk-data";
import { isFar } from "./level-of-detail";
import { inputsOf, rastersOf } from "./pictures";
import { applyTileset } from "./tileset";
import type { Area, Detail, Entry, Feature, Finding, Grid, Kind, Opened } from "./engine";
import type { Art, Chunk, Picture, Point, Raster, Source, Tally, View } from "./engine";

const MAX_WORLDS = 4;
/** Receiving many more would stall the page. */
const MAX_FEATURES = 50_000;

export function isSameWorld(a: Source | undefined, b: Source | undefined): boolean {
  return a?.seed === b?.seed && a?.text === b?.text;
}

function missingInput({ name, line, column }: Entry, text: string): Finding {
  const { file = "a picture" } = inputsOf(text).find((input) => input.name === name) ?? {};
  const cause = `the input "${name}" has no raster, so it has its default everywhere; under Paint, load ${file}`;
  return { severity: "warning", line, column, path: "", cause };
}

interface OpenWorld extends Source {
  world: World;
  warnings: Finding[];
}

export class Service {
  readonly #farwold: Farwold;
  readonly #art: Art = new Map();
  /** The most recently used first. */
  #worlds: OpenWorld[] = [];
  #rasters: Record<string, Raster> = {};

  constructor(farwold: Farwold) {
    this.#farwold = farwold;
  }

  schema(): object {
    return this.#farwold.schema();
  }

  addArt(art: Art): void {
    art.forEach((file, name) => this.#art.set(name, file));
    this.#worlds.splice(0).forEach(({ world }) => world.destroy());
  }

  /** Reads what this world needs from storage. It comes before each job on the world. */
  async prepare(source: Source): Promise<void> {
    if (this.#worlds.some((each) => isSameWorld(each, source))) return;
    this.#rasters = await rastersOf(source.text);
  }

  open(source: Source): Opened {
    try {
      const { world, warnings } = this.#find(source);
      return { world: { ...source, info: world.info }, findings: warnings };
    } catch (error) {
      if (!(error instanceof FarwoldError) || error.status === "memory") {
        throw error;
      }
      const { findings, message: cause } = error;
      const unplaced: Finding = { severity: "error", line: 0, column: 0, path: "", cause };
      return { world: null, findings: error.status === "recipe" ? findings : [unplaced] };
    }
  }

  draw(source: Source, view: View): Picture {
    const { world } = this.#find(source);
    return world.draw({ approximate: isFar(world.info, view.step), ...view });
  }

  channelRange(source: Source, channel: string, around: Grid): [number, number] {
    return this.#find(source).world.channelRange(channel, around);
  }

  globeReach(source: Source): number {
    return this.#find(source).world.globeReach();
  }

  mesh(source: Source, chunk: Chunk): ChunkData {
    return buildChunk(this.#find(source).world, chunk);
  }

  grid(source: Source, grid: Grid, channels: string[]): Record<string, Float32Array> {
    const arrays = channels.map(
      (name) => [name, new Float32Array(grid.columns * grid.rows)] as const,
    );
    return this.#find(source).world.fillGrid(grid, Object.fromEntries(arrays));
  }

  features(source: Source, area: Area, kind: string): Feature[] {
    return this.#find(source).world.features(area, { kind: kind as Kind, limit: MAX_FEATURES });
  }

  describe(source: Source, id: string): { feature: Feature; details: Detail[] } {
    return this.#find(source).world.describe(id);
  }

  locate(source: Source, name: string, from: Point): Feature | null {
    return this.#find(source).world.locate(name, from);
  }

  survey(source: Source): Tally[] {
    return this.#find(source).world.survey();
  }

  #find(source: Source): OpenWorld {
    const found = this.#worlds.find((each) => isSameWorld(each, source)) ?? this.#create(source);
    this.#worlds = [found, ...this.#worlds.filter((each) => each !== found)];
    this.#worlds.splice(MAX_WORLDS).forEach(({ world }) => world.destroy());
    return found;
  }

  #create(source: Source): OpenWorld {
    const recipe = this.#farwold.parse(source.text);
    try {
      const world = recipe.createWorld(source.seed, {
        quickPictures: true,
        rasters: this.#rasters,
      });
      const warnings = [
        ...world.info.inputs
          .filter(({ flags }) => !flags.includes("supplied"))
          .map((input) => missingInput(input, source.text)),
        ...recipe.warnings,
        ...applyTileset(world, source.text, this.#art),
      ];
      return { ...source, world, warnings };
    } finally {
      recipe.destroy();
    }
  }
}
