// A recipe with a seed: everything that can be asked of one world.
import type { Core, Frame } from "./core.js";
import { Edits } from "./edits.js";
import { FarwoldError } from "./error.js";
import type { Exports } from "./exports.js";
import { nameOf } from "./info.js";
import { id as idLayout, packFlags, struct, u32, unpackFlags } from "./layout.js";
import type { Chunk, Mesh, MeshOptions, VolumeMesh } from "./mesh-types.js";
import { chunkSubject, meshOf, volumeSubject } from "./meshing.js";
import { Renderer } from "./renderer.js";
import { fillOutputs, fillViews, find, putGrid } from "./sampling.js";
import * as api from "./headers.js";
import type {
  Area,
  Contents,
  Detail,
  Feature,
  FeatureOptions,
  Grid,
  Kind,
  Tileset,
  Volume,
} from "./types.js";
import type { LocateOptions, Outputs, Picture, Point, Pose, Reach, Stretch } from "./types.js";
import type { Ray, RayHit, SurveyOptions, Tally, Vertex, View, WorldInfo } from "./types.js";

/** What the `index` of each type of detail counts. */
const DETAIL_KINDS: Record<Detail["type"], Kind | null> = {
  container: "tile",
  loot: "item",
  fragment: "event",
  bearing: "structure",
  shaft: null,
  point: null,
  outlet: null,
  door: "tile",
  end: "structure",
  bridge: null,
};

/** By an outlet's `index`. Another reach goes by its id instead. */
const OUTLETS: Record<number, string> = { [api.OUTLET.sea]: "sea", [api.OUTLET.lake]: "lake" };

/** @internal */
export interface WorldParts {
  core: Core;
  world: number;
  context: number;
  info: WorldInfo;
  quickPictures: boolean;
  releaseRecipe(): void;
}

export class World {
  readonly info: WorldInfo;
  readonly #parts: WorldParts;
  readonly #renderer: Renderer;
  #isDestroyed = false;

  /** @internal */
  constructor(parts: WorldParts) {
    this.info = parts.info;
    this.#parts = parts;
    this.#renderer = new Renderer(parts.world, parts.context, parts.info, parts.quickPictures);
  }

  /** The index of an entry in its list in `info`. An unknown name throws, with the nearest one. */
  find(kind: Kind, name: string): number {
    return this.#run((frame, _, { world }) => find(frame, world, kind, name));
  }

  /** An empty set of edits for this world. */
  createEdits(): Edits {
    const pointer = this.#run((frame, c, { world }) =>
      frame.result(u32, (...rest) => c.fwl_edits_create(world, 0, ...rest)),
    );
    return new Edits({ core: this.#parts.core, pointers: () => this.#liveParts() }, pointer);
  }

  /** Makes every later call show the edits as they are now, or none. It takes constant time. */
  setEdits(edits: Edits | null): void {
    this.#run((frame, c, { core, context }) => {
      const pointer = edits?.pointerIn(core) ?? 0;
      frame.check((error) => c.fwl_context_set_edits(context, pointer, error));
    });
  }

  /** Fills each array with its channel, row by row from the lowest y, and returns `outputs`. */
  fillGrid<T extends Outputs>(grid: Grid, outputs: T): T {
    this.#run((frame, c, { world, context }) => {
      const at = putGrid(frame, grid);
      fillOutputs(frame, world, outputs, grid.columns * grid.rows, (...rest) =>
        c.fwl_fill_grid(context, at, ...rest),
      );
    });
    return outputs;
  }

  /**
   * Spares `fillGrid`'s copy, by lending `use` the module's own memory. It must neither keep the
   * arrays nor call the library.
   */
  readGrid<Name extends string, T>(
    grid: Grid,
    channels: readonly Name[],
    use: (samples: Record<Name, Float32Array>) => T,
  ): T {
    return this.#run((frame, c, { world, context }) => {
      const at = putGrid(frame, grid);
      return use(
        fillViews(frame, world, channels, grid.columns * grid.rows, (...rest) =>
          c.fwl_fill_grid(context, at, ...rest),
        ),
      );
    });
  }

  /** As `fillGrid`, for the points x, y, x, y, ... */
  fillPoints<T extends Outputs>(xy: ArrayLike<number>, outputs: T, level = 0): T {
    if (xy.length % 2) {
      throw new FarwoldError("argument", `points need pairs of numbers, and got ${xy.length}`);
    }
    this.#run((frame, c, { world, context }) => {
      const count = xy.length / 2;
      const pairs = frame.putBytes(Float64Array.from(xy));
      const at = frame.put(api.points, { count, xy: pairs, level });
      fillOutputs(frame, world, outputs, count, (...rest) =>
        c.fwl_fill_points(context, at, ...rest),
      );
    });
    return outputs;
  }

  /** As `fillGrid`, slice by slice from the lowest z. */
  fillVolume<T extends Outputs>(volume: Volume, outputs: T): T {
    this.#run((frame, c, { world, context }) => {
      const at = frame.put(api.volume, volume);
      fillOutputs(frame, world, outputs, volume.columns * volume.rows * volume.slices, (...rest) =>
        c.fwl_fill_volume(context, at, ...rest),
      );
    });
    return outputs;
  }

  /** What a volume may hold, found without sampling it. What is not listed is certainly absent. */
  classifyVolume(volume: Volume): Contents[] {
    return this.#run((frame, c, { context }) => {
      const at = frame.put(api.volume, volume);
      const bits = frame.result(u32, (...rest) => c.fwl_classify_volume(context, at, ...rest));
      return unpackFlags(api.MAY, bits).map((name) => name.replace("hold_", "") as Contents);
    });
  }

  /** The named parts of a chunk's mesh, in new arrays. */
  mesh<Name extends keyof Mesh>(
    chunk: Chunk,
    names: readonly Name[],
    options: MeshOptions = {},
  ): Pick<Mesh, Name> {
    return this.#run(
      (frame, _, parts) =>
        meshOf(frame, parts, chunkSubject(frame, parts, chunk), names, options) as Mesh,
    );
  }

  /** The same for the rock and the water in a box. Each sample is the middle of a cube. */
  meshVolume<Name extends keyof VolumeMesh>(
    volume: Volume,
    names: readonly Name[],
    options: Pick<MeshOptions, "axes" | "blocks" | "proceed"> = {},
  ): Pick<VolumeMesh, Name> {
    return this.#run(
      (frame, _, parts) =>
        meshOf(frame, parts, volumeSubject(frame, parts, volume), names, options) as Mesh,
    );
  }

  /** Where each ray first goes under the ground or the water. */
  raycast(rays: readonly Ray[]): RayHit[] {
    return this.#run((frame, c, { context }) => {
      const given = frame.putAll(
        api.ray,
        rays.map((ray) => ({ ...ray, flags: ray.throughWater ? api.RAY_FLAGS.through_water : 0 })),
      );
      const hits = frame.putAll(
        api.rayHit,
        rays.map(() => ({})),
      );
      frame.check((error) => c.fwl_raycast(context, given, rays.length, hits, error));
      return rays.map((_, i) => frame.get(api.rayHit, hits + i * api.rayHit.size));
    });
  }

  /** The structures, segments and resources whose bounds touch the area. */
  features(area: Area, { kind, limit = Infinity, proceed }: FeatureOptions = {}): Feature[] {
    return this.#run((frame, c, { context }) => {
      const flags = packFlags(api.AREA_FLAGS, area);
      const at = frame.put(api.area, { ...area, flags, kind, proceed: frame.watch(proceed) });
      return frame
        .list(api.feature, (...rest) => c.fwl_list_features(context, at, ...rest), { limit })
        .map((feature) => this.#named(feature));
    });
  }

  /** A feature and its contents. A structure's layout is the `tile` channel over its bounds. */
  describe(id: string): { feature: Feature; details: Detail[] } {
    return this.#run((frame, c, { context }) => {
      const at = frame.put(struct({ id: idLayout }), { id });
      const feature = frame.put(api.feature, {});
      const details = frame
        .list(api.detail, (...rest) => c.fwl_describe(context, at, feature, ...rest))
        .map((detail) => {
          const kind = DETAIL_KINDS[detail.type];
          return { ...detail, name: kind ? nameOf(this.info, kind, detail.index) : "" };
        });
      return { feature: this.#named(frame.get(api.feature, feature)), details };
    });
  }

  /** The reaches of rivers whose bounds touch the area. */
  reaches(area: Area, options: Omit<FeatureOptions, "kind"> = {}): Reach[] {
    return this.features(area, { ...options, kind: "river" }).map(({ id }) => this.reach(id));
  }

  /** One reach, such as the one that another runs `into`. */
  reach(id: string): Reach {
    const { feature, details } = this.describe(id);
    const outlet = details.find(({ type }) => type === "outlet");
    if (!outlet) {
      throw new FarwoldError("argument", `${id} is a ${feature.kind}, not a reach of a river`);
    }
    const points = details
      .filter(({ type }) => type === "point")
      .map(({ x, y, height, width }) => ({ x, y, height, width }));
    const into = OUTLETS[outlet.index] ?? outlet.target;
    return { ...feature, kind: "river", points, flow: outlet.flow, into };
  }

  /** The nearest biome, structure, resource, "river", "cave" or "spawn"; null if none is near. */
  locate(name: string, from: Point = { x: 0, y: 0 }, options: LocateOptions = {}): Feature | null {
    try {
      return this.#run((frame, c, { context }) => {
        const at = frame.put(api.quest, {
          ...options,
          flags: options.level === undefined ? 0 : api.QUEST_FLAGS.one_level,
          name: frame.putText(name),
          x: from.x,
          y: from.y,
          proceed: frame.watch(options.proceed),
        });
        return this.#named(
          frame.filled(api.feature, (...rest) => c.fwl_locate(context, at, ...rest)),
        );
      });
    } catch (error) {
      const { biomes, structures, resources, rivers, roads, caves } = this.info;
      const isKnown =
        name === "spawn" ||
        [...biomes, ...structures, ...resources, ...rivers, ...roads, ...caves].some(
          (entry) => entry.name === name,
        );
      if (isKnown && error instanceof FarwoldError && error.status === "not_found") {
        return null;
      }
      throw error;
    }
  }

  /** Counts every resource, structure and item around the spawn. */
  survey({ radius, proceed }: SurveyOptions = {}): Tally[] {
    return this.#run((frame, c, { context }) => {
      const at = frame.put(api.surveyOptions, { radius, proceed: frame.watch(proceed) });
      return frame
        .list(api.tally, (...rest) => c.fwl_survey(context, at, ...rest))
        .map((tally) => ({
          ...this.#named(tally),
          withinReach: tally.withinReach !== 0,
          lacks: this.info.items[tally.lacks]?.name ?? null,
        }));
    });
  }

  /** Where a place on a ring lies in the plane around the planet's centre. */
  ringToPlane(x: number, altitude: number): Pose {
    return this.#run((frame, c, { context }) =>
      frame.filled(api.pose, (...rest) => c.fwl_ring_to_plane(context, x, altitude, ...rest)),
    );
  }

  ringFromPlane(x: number, y: number): Pose {
    return this.#run((frame, c, { context }) =>
      frame.filled(api.pose, (...rest) => c.fwl_ring_from_plane(context, x, y, ...rest)),
    );
  }

  /** Lines along a ring's surface and its walls, for collision. */
  ringOutline(stretch: Stretch = {}): Vertex[] {
    return this.#run((frame, c, { context }) => {
      const flags = packFlags(api.STRETCH_FLAGS, stretch);
      const proceed = frame.watch(stretch.proceed);
      const at = frame.put(api.stretch, { ...stretch, flags, proceed });
      return frame.list(api.vertex, (...rest) => c.fwl_ring_outline(context, at, ...rest));
    });
  }

  /** The pixels of `farwold map`, without its marks and legend. */
  draw(view: View): Picture {
    return this.#run((frame) => this.#renderer.draw(frame, view));
  }

  /** Has `draw` use the game's own art close up. Returns the names of the tiles that have none. */
  setTileset(tileset: Tileset): string[] {
    return this.#run((frame) => this.#renderer.setTileset(frame, tileset));
  }

  /** The `range` that `draw` would choose for this channel and grid. */
  channelRange(channel: string, around: Grid): [number, number] {
    return this.#run((frame) => this.#renderer.channelRange(frame, channel, around));
  }

  /** The unlit colour of the ground, for a mesh: sRGB, three bytes a sample, from the lowest y. */
  groundColors(grid: Grid): Uint8Array<ArrayBuffer> {
    return this.#run((frame) => this.#renderer.groundColors(frame, grid));
  }

  /** How far from a ring's centre a view must reach to hold the planet and its sky. */
  globeReach(): number {
    return this.#run((frame) => this.#renderer.globeReach(frame));
  }

  /** Frees the world's memory, which the garbage collector does not. */
  destroy(): void {
    if (!this.#isDestroyed) {
      this.#run((frame, c, parts) => {
        this.#isDestroyed = true;
        this.#renderer.release(frame);
        c.fwl_context_destroy(parts.context);
        c.fwl_world_destroy(parts.world);
        parts.releaseRecipe();
      });
    }
  }

  #liveParts(): WorldParts {
    if (this.#isDestroyed) {
      throw new FarwoldError("argument", "this world has been destroyed");
    }
    return this.#parts;
  }

  #run<T>(work: (frame: Frame, c: Exports, parts: WorldParts) => T): T {
    return this.#liveParts().core.run((frame, c) => work(frame, c, this.#parts));
  }

  #named<T extends { kind: Kind; index: number }>(thing: T): T & { name: string } {
    return { ...thing, name: nameOf(this.info, thing.kind, thing.index) };
  }
}
