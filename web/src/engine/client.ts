// The page's side of the engine: turns each call into a job for the pool.
import moduleUrl from "../../../bindings/wasm/dist/farwold.wasm?url";
import type { Art, Engine, Job, Source } from "./engine";
import type { Method, Request } from "./messages";
import { Pool } from "./pool";
import type { Service } from "./service";

const MAX_WORKERS = 6;
const DEFAULT_PRIORITY = 1;
const LIMIT_MS = 20_000;

export interface EngineOptions {
  /** How many jobs run at once. Default: one for each core, up to six. */
  workers?: number;
  /** How long a job may run. */
  limitMs?: number;
}

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(moduleUrl);
  if (!response.ok) {
    throw new Error(`The generator could not be loaded: HTTP ${response.status}.`);
  }
  return WebAssembly.compile(await response.arrayBuffer());
}

function startPool(module: WebAssembly.Module, size: number, art: Art): Pool {
  return new Pool(() => {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.postMessage(module);
    if (art.size > 0) worker.postMessage(art);
    return worker;
  }, size);
}

function sourceOf({ text, seed }: Source): Source {
  return { text, seed };
}

export function createEngine(options: EngineOptions = {}): Engine {
  const { workers = Math.min(navigator.hardwareConcurrency, MAX_WORKERS), limitMs = LIMIT_MS } =
    options;
  const allArt: Art = new Map();
  let started: Pool | undefined;
  const compiling = compile();
  const starting = compiling.then((module) => (started = startPool(module, workers, allArt)));

  async function call<M extends Method>(
    method: M,
    job: Job | undefined,
    ...given: Parameters<Service[M]>
  ): Promise<ReturnType<Service[M]>> {
    const { signal, priority = DEFAULT_PRIORITY, isPrefetch = false } = job ?? {};
    const isUrgent = method === "open" && priority <= DEFAULT_PRIORITY;
    const parameters = given as Request["parameters"];
    const pool = started ?? (await starting);
    const result = await pool.run({
      method,
      parameters,
      priority,
      isUrgent,
      isPrefetch,
      limitMs,
      signal,
    });
    return result as ReturnType<Service[M]>;
  }

  return {
    workers,
    module: () => compiling,
    schema: () => call("schema", undefined),
    async addArt(art) {
      const pool = await starting;
      art.forEach((file, name) => allArt.set(name, file));
      pool.broadcast(art);
    },
    open: (text, seed, job) => call("open", job, { text, seed }),
    async draw(world, view, job) {
      const { data, width, height } = await call("draw", job, sourceOf(world), view);
      return new ImageData(data, width, height);
    },
    channelRange: (world, channel, around, job) =>
      call("channelRange", job, sourceOf(world), channel, around),
    globeReach: (world, job) => call("globeReach", job, sourceOf(world)),
    mesh: (world, chunk, job) => call("mesh", job, sourceOf(world), chunk),
    grid: (world, grid, channels, job) => call("grid", job, sourceOf(world), grid, channels),
    features: (world, area, kind, job) => call("features", job, sourceOf(world), area, kind),
    describe: (world, id, job) => call("describe", job, sourceOf(world), id),
    locate: (world, name, from, job) => call("locate", job, sourceOf(world), name, from),
    survey: (world, job) => call("survey", job, sourceOf(world)),
  };
}
