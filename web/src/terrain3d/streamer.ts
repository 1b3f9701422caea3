// Does what the planner says: has workers build chunks, and keeps those that they return.
import type { Farwold } from "../../../bindings/wasm/src/farwold";
import type { Planner } from "../../../bindings/wasm/src/planner";
import type { ChunkData } from "../engine/chunk-data";
import type { Engine, PlannedChunk, PlannerOptions, Viewer, WorldHandle } from "../engine/engine";
import { Chunk, type Ground } from "./chunk";
import type { Materials } from "./materials";
import { spansOf, type Span } from "./rock";

const BUDGET_BYTES = 256 << 20;
/** A refresh cancels every job, so under a dragged slider the nearest get this long to end. */
const REFRESH_MS = 400;
/** As long a frame as ends any morph. */
const NO_MORPH = 60;

const SHALLOWEST_OPENING = 0.5;

let versions = 0;

export interface Space extends Span {
  ground: Ground;
  /** Under a roof, or in an opening. */
  isCave: boolean;
  /** Its level, which is no higher than the floor where it is dry. */
  water: number;
}

export interface StreamerParts {
  farwold: Farwold;
  engine: Engine;
  materials: Materials;
}

export class Streamer {
  shown: Chunk[] = [];
  /** No other streamer has it, and it changes whenever what is shown may have. */
  version = ++versions;
  /** Whether all that the viewer needs is shown. */
  isSettled = false;
  /** Why a chunk could not be built. No more are, until the world changes. */
  fault: Error | null = null;
  readonly #parts: StreamerParts;
  readonly #planner: Planner;
  readonly #chunks = new Map<number, Chunk>();
  readonly #cancelled = new Set<number>();
  #world: WorldHandle;
  #jobs = new AbortController();
  #viewer: Viewer | null = null;
  #isLoading = true;
  #isBehind = false;
  #refreshedAt = -Infinity;

  constructor(parts: StreamerParts, world: WorldHandle, options: PlannerOptions) {
    // With a second job waiting, a worker goes on while the page draws.
    const limits = { jobs: 2 * parts.engine.workers, budgetBytes: BUDGET_BYTES };
    this.#parts = parts;
    this.#planner = parts.farwold.createPlanner({ ...options, ...limits });
    this.#world = world;
  }

  /** The old world's chunks stay until each is replaced. Call it in every frame. */
  setWorld(world: WorldHandle): void {
    this.#isBehind = world !== this.#world;
    if (!this.#isBehind || performance.now() - this.#refreshedAt < REFRESH_MS) return;
    [this.#world, this.#refreshedAt, this.#isBehind] = [world, performance.now(), false];
    this.fault = null;
    this.#jobs.abort();
    this.#jobs = new AbortController();
    this.#planner.refresh();
  }

  update(viewer: Viewer, seconds: number): void {
    if (this.fault) return;
    this.#viewer = viewer;
    this.shown = [];
    for (const plan of this.#planner.update([viewer], this.#isLoading ? NO_MORPH : seconds)) {
      const chunk = this.#chunks.get(plan.slot);
      if (plan.action === "build") {
        void this.#build(plan);
      } else if (plan.action === "cancel") {
        // Stopping a worker would lose its cache, which costs more than one chunk.
        this.#cancelled.add(plan.slot);
      } else if (plan.action === "drop") {
        chunk?.dispose();
        this.#chunks.delete(plan.slot);
      } else if (chunk) {
        chunk.plan = plan;
        this.shown.push(chunk);
      }
    }
    this.isSettled = this.#planner.info.isSettled && !this.#isBehind;
    if (this.isSettled) this.#isLoading = false;
    else this.version = ++versions;
  }

  groundAt(x: number, y: number): Ground | null {
    return this.shown.reduce<Ground | null>((found, chunk) => found ?? chunk.groundAt(x, y), null);
  }

  /** The open space in which `height` lies, or else the nearest. */
  spaceAt(x: number, y: number, height: number): Space | null {
    const ground = this.groundAt(x, y);
    if (!ground) return null;
    const { waterTable } = ground;
    const crossings =
      waterTable === undefined ? [] : this.shown.flatMap((chunk) => chunk.crossingsAt(x, y));
    const gap = ({ floor, roof }: Span): number => Math.max(floor - height, height - roof);
    const spans = spansOf(crossings);
    const [span = { floor: ground.height, roof: Infinity }] =
      height === Infinity ? spans : spans.sort((a, b) => gap(a) - gap(b));
    const isCave = span.roof < Infinity || span.floor < ground.height - SHALLOWEST_OPENING;
    const water = isCave ? Math.min(waterTable!, ground.height) : ground.height + ground.depth;
    return { ...span, ground, isCave, water };
  }

  dispose(): void {
    this.#viewer = null;
    this.#jobs.abort();
    this.#chunks.forEach((chunk) => chunk.dispose());
    this.#planner.destroy();
  }

  async #build(plan: PlannedChunk): Promise<void> {
    const { signal } = this.#jobs;
    let data: ChunkData | undefined;
    try {
      data = await this.#parts.engine.mesh(this.#world, plan, { signal });
    } catch (fault) {
      if (!signal.aborted) this.fault = fault as Error;
    }
    if (!this.#viewer) return;
    const isWanted = !this.#cancelled.delete(plan.slot) && !signal.aborted;
    const chunk = data && isWanted ? new Chunk(plan, data, this.#parts.materials) : null;
    if (chunk) this.#chunks.set(plan.slot, chunk);
    this.#planner.finish(plan.slot, chunk?.bytes ?? 0);
    // Slow frames must not hold up the workers.
    this.update(this.#viewer, 0);
  }
}
