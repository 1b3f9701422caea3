// Says what lies under the pointer: position, biome, tile, height and the recipe's fields.
import type { Engine, Grid, Point } from "../engine/engine";
import { element } from "../shell/dom";
import { placeText, shortNumber } from "./elements";
import { LatestRequest } from "./latest-request";
import { WORLD_EDGE, wrap } from "./frame";
import { riverChannels } from "./rivers";
import { entriesOf } from "./scene-builder";
import type { Scene } from "./tiling";

/** Beyond this many units to a pixel, a moving pointer keeps meeting ground not yet drained. */
const PREVIEW_STEP = 2;
/** In milliseconds. */
const REST = 120;
const POINTER_CLEARANCE = 220;

/** What a line says, and the channel that it reads. */
type Line = [name: string, channel: string];

function fieldsOf({ world }: Scene): string[] {
  const fields = world.info.channels.filter((entry) => entry.line > 0 && !entry.name.includes(":"));
  return fields.map((entry) => entry.name);
}

function exactLines(scene: Scene): Line[] {
  const { world, channel } = scene;
  const layer = channel === null ? [] : [channel];
  const material = world.info.materials.length > 0 ? ["material"] : [];
  const ground = ["biome", ...material, "tile", "height", "water", ...riverChannels(world)];
  return [...new Set([...ground, ...layer, ...fieldsOf(scene)])].map((name) => [name, name]);
}

/** The layers before the rivers, which cost little anywhere. */
function quickLines(scene: Scene): Line[] {
  const fields = fieldsOf(scene).map((name): Line => [name, name]);
  return [["biome", "base_biome"], ["height", "base_height"], ...fields];
}

function linesOf(
  scene: Scene,
  wanted: Line[],
  samples: Record<string, Float32Array>,
): [string, string][] {
  const textOf = (channel: string): string => {
    const value = samples[channel]?.[0] ?? NaN;
    return entriesOf(scene.world, channel)?.[value]?.name ?? shortNumber(value);
  };
  const isRiverLine = (name: string): boolean => riverChannels(scene.world).includes(name);
  const saysNothing = (name: string): boolean =>
    (name === "water" && textOf(name) === "0") ||
    (name === "tile" && textOf(name) === textOf("biome")) ||
    (isRiverLine(name) && (textOf(name) === "0" || textOf("river_width") === "0"));
  return wanted
    .filter(([name]) => name === scene.channel || !saysNothing(name))
    .map(([name, channel]) => [name, textOf(channel)]);
}

export class Readout {
  readonly #list = element("dl");
  readonly element = element(
    "section",
    { class: "map-readout map-card", "aria-label": "Under the pointer", hidden: "" },
    this.#list,
  );
  readonly #engine: Engine;
  // The picture reports a world that cannot be sampled.
  readonly #sampling = new LatestRequest(() => {
    this.hide();
  });
  #resting: number | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Reads the tile in which `place` lies, in a view with `step` units to a pixel. */
  show(scene: Scene, place: Point, step = 0): void {
    const { circumference } = scene.world.info;
    const x = Math.floor(circumference > 0 ? wrap(place.x, circumference) : place.x);
    const y = Math.floor(place.y);
    if (Math.max(Math.abs(x), Math.abs(y)) > WORLD_EDGE) {
      this.hide();
      return;
    }
    const grid = { x, y, step: 1, columns: 1, rows: 1, level: scene.level };
    window.clearTimeout(this.#resting);
    const isRough = scene.world.info.rivers.length > 0 && step > PREVIEW_STEP;
    this.#read(scene, grid, isRough);
    if (isRough) this.#resting = window.setTimeout(() => this.#read(scene, grid, false), REST);
  }

  /** Changes sides, so as not to cover a pointer that is `gap` pixels from the right edge. */
  avoidPointer(gap: number): void {
    this.element.classList.toggle("map-readout-left", gap < POINTER_CLEARANCE);
  }

  hide(): void {
    window.clearTimeout(this.#resting);
    this.#sampling.cancel();
    this.element.hidden = true;
  }

  #read(scene: Scene, grid: Grid, isRough: boolean): void {
    const wanted = isRough ? quickLines(scene) : exactLines(scene);
    const channels = wanted.map(([, channel]) => channel);
    this.#sampling.enqueue(
      // After a preview, but before the sharp pictures.
      (signal) => this.#engine.grid(scene.world, grid, channels, { signal, priority: 0.5 }),
      (samples) => {
        const lines = [["position", placeText(grid)], ...linesOf(scene, wanted, samples)];
        this.#list.replaceChildren(
          ...lines.map(([name, text]) =>
            element("div", {}, element("dt", {}, name), element("dd", {}, text)),
          ),
        );
        this.element.ariaBusy = String(isRough);
        this.element.hidden = false;
      },
    );
  }
}
