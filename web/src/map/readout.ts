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
/** In pixels, as in map.css. */
const LINE_HEIGHT = 15;
const COLUMN_WIDTH = 170;
const GAP = 10;
/** From the bottom of the view: the top of the scale, with the padding, and of the zoom buttons. */
const FOOT = 56;
const ZOOM_TOP = 138;
const ZOOM_WIDTH = 38;
const FEWEST_ROWS = 6;
/** Of the view's width. */
const WIDEST_SHARE = 0.6;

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
  #pixel: Point = { x: 0, y: 0 };

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Reads the tile in which `place` lies, at `pixel` of a view with `step` units to a pixel. */
  show(scene: Scene, place: Point, pixel: Point, step = 0): void {
    this.#pixel = pixel;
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
        this.element.ariaBusy = String(isRough);
        this.#fill([["position", placeText(grid)], ...linesOf(scene, wanted, samples)]);
      },
    );
  }

  /** Sets the lines in as many columns as they need, under the controls and away from the pointer. */
  #fill(lines: [string, string][]): void {
    const view = this.element.parentElement!;
    const { clientWidth: width, clientHeight: height } = view;
    const controls = view.querySelector<HTMLElement>(".map-controls");
    const top = GAP + (controls ? controls.offsetTop + controls.offsetHeight : 0);
    const rows = Math.max(FEWEST_ROWS, Math.floor((height - top - FOOT) / LINE_HEIGHT));
    const room = rows * Math.max(1, Math.floor((WIDEST_SHARE * width) / COLUMN_WIDTH));
    const rest: [string, string] = [`${lines.length - room + 1} more`, "under Layer"];
    const shown = lines.length > room ? [...lines.slice(0, room - 1), rest] : lines;
    const columns = Math.ceil(shown.length / rows);
    this.#list.replaceChildren(
      ...shown.map(([name, text]) =>
        element("div", {}, element("dt", {}, name), element("dd", {}, text)),
      ),
    );
    this.#list.style.gridTemplateRows = `repeat(${Math.ceil(shown.length / columns)}, auto)`;
    this.element.style.top = `${top}px`;
    this.element.hidden = false;
    const { offsetWidth, offsetHeight } = this.element;
    const right = GAP + (top + offsetHeight > height - ZOOM_TOP ? ZOOM_WIDTH : 0);
    this.element.style.setProperty("--right", `${right}px`);
    const isInTheWay = this.#pixel.x > Math.max(width / 2, width - offsetWidth - right - 4 * GAP);
    this.element.classList.toggle("map-readout-left", isInTheWay);
  }
}
