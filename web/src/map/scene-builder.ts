// Works out the scene to draw from the studio's state, measuring a channel's range if it has one.
import type { Engine, Grid, Entry, WorldHandle } from "../engine/engine";
import type { State } from "../state";
import { LatestRequest } from "./latest-request";
import type { Frame } from "./frame";
import { riverChannels } from "./rivers";
import { sampleGrid, type Scene } from "./tiling";

const RANGE_SAMPLES_ALONG = 64;
const RIVER_SAMPLES_ALONG = 128;
/** A grid this fine has the rivers of any recipe. */
const RIVER_STEP = 8;

/** The entries that a channel's values stand for; null if they are plain numbers. */
export function entriesOf(world: WorldHandle, channel: string): Entry[] | null {
  const { channels, biomes, materials, tiles } = world.info;
  const flags = channels.find((entry) => entry.name === channel)?.flags ?? [];
  if (flags.includes("holds_biomes")) return biomes;
  if (flags.includes("holds_materials")) return materials;
  return flags.includes("holds_tiles") ? tiles : null;
}

/** A link or an edit can leave the state with a channel or a level that the world lacks. */
function sceneFor(world: WorldHandle, state: Readonly<State>): Scene {
  const { channels, levels, circumference } = world.info;
  const entry = channels.find(({ name }) => name === state.channel);
  const channel = entry?.name ?? null;
  const variesWithAltitude = channel === "tile_mask" || entry?.flags.includes("volumetric");
  const isGraph =
    circumference > 0 && channel !== null && !variesWithAltitude && !entriesOf(world, channel);
  return {
    world,
    channel,
    level: Math.min(state.level, levels),
    form: isGraph ? "graph" : "tiles",
  };
}

/** Rivers drop out of a sparse grid, so from afar their channels are measured in mid view. */
function rangeGrid(world: WorldHandle, channel: string, frame: Frame): Grid {
  if (!riverChannels(world).includes(channel)) return sampleGrid(world, frame, RANGE_SAMPLES_ALONG);
  const most = RIVER_SAMPLES_ALONG * Math.max(RIVER_STEP / frame.step, 1);
  const [width, height] = [Math.min(frame.width, most), Math.min(frame.height, most)];
  return sampleGrid(world, { ...frame, width, height }, RIVER_SAMPLES_ALONG);
}

export class SceneBuilder {
  /** The last that was ready. */
  scene: Scene | null = null;
  /** Whether the next scene still awaits its range, or could not get it. */
  progress: "ready" | "stale" | "failed" = "ready";
  readonly #engine: Engine;
  readonly #changed: () => void;
  readonly #measuring: LatestRequest;
  #asked: Scene | null = null;

  constructor(engine: Engine, changed: () => void, fail: (error: unknown) => void) {
    this.#engine = engine;
    this.#changed = changed;
    this.#measuring = new LatestRequest((error) => {
      this.progress = "failed";
      fail(error);
    });
  }

  update(world: WorldHandle, state: Readonly<State>, frame: Frame): void {
    const next = sceneFor(world, state);
    const { channel, level } = next;
    const asked = this.#asked;
    if (asked?.world === world && asked.channel === channel && asked.level === level) return;
    this.#asked = next;
    if (channel === null || entriesOf(world, channel)) {
      this.#measuring.cancel();
      this.scene = next;
      this.progress = "ready";
      return;
    }
    const around = rangeGrid(world, channel, frame);
    this.progress = "stale";
    this.#measuring.replace(
      (signal) => this.#engine.channelRange(world, channel, around, { signal, priority: 0 }),
      (range) => {
        this.scene = { ...next, range };
        this.progress = "ready";
        this.#changed();
      },
    );
  }

  /** Fits the colours to what is now in view. */
  measureAgain(): void {
    this.#asked = null;
    this.#changed();
  }
}
