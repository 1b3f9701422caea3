// The key to the map's colours and badges.
import type { Engine, Entry } from "../engine/engine";
import { element, setText } from "../shell/dom";
import { badge } from "./badge";
import { action, cssColor, shortNumber } from "./elements";
import { LatestRequest } from "./latest-request";
import type { Frame } from "./frame";
import { entriesOf } from "./scene-builder";
import { sampleGrid, type Scene } from "./tiling";

const RAMP_STOPS = 17;
const TILE_SAMPLES_ALONG = 128;

/** color_ramp of tools/render/color.c, which is a curve through Oklch. */
function rampGradient(): string {
  const stops = Array.from({ length: RAMP_STOPS }, (_, stop) => {
    const at = stop / (RAMP_STOPS - 1);
    return `oklch(${[0.26 + 0.69 * at, 0.09 + 0.06 * at * at, 5.25 - 3.5 * at].join(" ")}rad)`;
  });
  return `linear-gradient(to right, ${stops.join()})`;
}

function swatch(entry: Entry): HTMLElement {
  const made = element("span", { class: "map-swatch" });
  made.style.background = cssColor(entry.color);
  return made;
}

export function keyList(entries: Entry[], symbol: (entry: Entry) => Element = swatch): HTMLElement {
  const row = (entry: Entry): HTMLElement =>
    element("li", { title: entry.name }, symbol(entry), element("span", {}, entry.name));
  return element("ul", { class: "map-key" }, ...entries.map(row));
}

function ramp([low, high]: [number, number], refit: () => void): HTMLElement[] {
  const bar = element("div", { class: "map-ramp" });
  bar.style.background = rampGradient();
  const ends = [low, (low + high) / 2, high].map((value) =>
    element("span", {}, shortNumber(value)),
  );
  return [bar, element("div", { class: "map-ramp-ends" }, ...ends), action("Fit to view", refit)];
}

/** The channel whose tiles are worth listing: the one drawn, or close up or underground, `tile`. */
function tileChannelOf({ world, channel, level }: Scene, frame: Frame): string | null {
  if (channel !== null) return entriesOf(world, channel) === world.info.tiles ? channel : null;
  const hasSprites = world.info.tiles.some((tile) => tile.text);
  return level > 0 || (hasSprites && frame.step <= 1) ? "tile" : null;
}

/** Materials, if the world has any, colour the terrain in place of its biomes. */
function colorsOf({ world, channel }: Scene): Entry[] {
  const { biomes, materials } = world.info;
  const terrain = materials.length > 0 ? materials : biomes;
  return (channel === null ? null : entriesOf(world, channel)) ?? terrain;
}

function badgeKey({ world, channel, level }: Scene): HTMLElement[] {
  const structures = world.info.structures.filter(({ flags }) => !flags.includes("building"));
  return channel === null && level === 0 && structures.length > 0
    ? [keyList(structures, badge)]
    : [];
}

export class Legend {
  readonly #title = element("summary", {}, "Legend");
  readonly #keys = element("div", { class: "map-keys" });
  readonly element = element("details", { class: "map-legend map-card" }, this.#title, this.#keys);
  readonly #engine: Engine;
  readonly #refit: () => void;
  // The picture reports a world that cannot be sampled.
  readonly #sampling = new LatestRequest(() => this.#keys.replaceChildren());
  #view: { scene: Scene; frame?: Frame | undefined } | null = null;
  /** The scene whose key is up, unless that key depends on the frame too. */
  #listed: Scene | null = null;

  constructor(engine: Engine, refit: () => void) {
    this.#engine = engine;
    this.#refit = refit;
    this.element.addEventListener("toggle", () => this.#fill());
  }

  /** With a frame, a key of tiles lists only those in it. */
  show(scene: Scene, frame?: Frame): void {
    // A channel means nothing without its key, where terrain speaks for itself.
    if (scene.channel !== (this.#view?.scene.channel ?? null))
      this.element.open = scene.channel !== null;
    this.#view = { scene, frame };
    setText(this.#title, scene.channel === null ? "Legend" : `Legend: ${scene.channel}`);
    this.#fill();
  }

  #fill(): void {
    if (!this.#view || !this.element.open) return;
    const { scene, frame } = this.#view;
    const tileChannel = frame && tileChannelOf(scene, frame);
    if (tileChannel) {
      this.#listTiles(scene, frame, tileChannel);
      return;
    }
    if (scene === this.#listed) return;
    this.#sampling.cancel();
    this.#listed = scene;
    const hadFocus = this.#keys.contains(document.activeElement);
    const keys = scene.range ? ramp(scene.range, this.#refit) : [keyList(colorsOf(scene))];
    this.#keys.replaceChildren(...keys, ...badgeKey(scene));
    if (hadFocus) this.#keys.querySelector("button")?.focus();
  }

  #listTiles(scene: Scene, frame: Frame, channel: string): void {
    const { world, level } = scene;
    const grid = { ...sampleGrid(world, frame, TILE_SAMPLES_ALONG), level };
    this.#listed = null;
    this.#sampling.enqueue(
      (signal) => this.#engine.grid(world, grid, [channel], { signal, priority: 2 }),
      (samples) => {
        const found = new Set(samples[channel]);
        const tiles = world.info.tiles.filter(({ index }) => found.has(index));
        this.#keys.replaceChildren(keyList(tiles), ...badgeKey(scene));
      },
    );
  }
}
