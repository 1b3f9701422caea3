// The See menu: shows a world's materials, climate, rivers, roads, landmarks and caves.
import type { Mode } from "../draw/drawing";
import type { Overlay } from "../draw/overlay";
import { centreOf, distance } from "../draw/shapes";
import { lineTool, pointTool, type Tool } from "../draw/tools";
import type { Feature, Point, WorldHandle } from "../engine/engine";
import { placeText } from "../map/elements";
import { nearestPowerOfTwo } from "../map/frame";
import { button, element } from "../shell/dom";
import { latest } from "../shell/latest";
import type { Studio } from "../state";
import { createSection, LONGEST_SECTION } from "./section";
import { walk } from "./walk";

const LAYERS = { material: "Materials", temperature: "Temperature", rainfall: "Rainfall" };
/** In units, along the way into a cave: where its walk starts, and the ends of its section. */
const APPROACH = -6;
const SECTION_ENDS = [-40, 300];
/** How far outside a landmark a walk starts. */
const STANDING_BACK = 12;
const NEAREST_STEP = 1 / 32;

/** Each value is a kind of sight, a colon and a name. */
function optionsOf({ info }: WorldHandle): [string, string][] {
  const layers = Object.entries(LAYERS).filter(([name]) =>
    info.channels.some((each) => each.name === name),
  );
  const places = info.structures.filter(
    ({ flags }) => flags.includes("settlement") || flags.includes("landmark"),
  );
  const named = [...info.rivers, ...info.roads, ...places, ...info.caves];
  return [
    ["See…", ""],
    ["Terrain", "layer:"],
    ...layers.map(([name, label]): [string, string] => [label, `layer:${name}`]),
    ...named.map(({ name }): [string, string] => [`Nearest ${name}`, `nearest:${name}`]),
    ...(info.caves.length > 0 ? [["Caves in section", "section:"] as [string, string]] : []),
  ];
}

class Sights {
  readonly menu = element("select", { "aria-label": "See" });
  readonly #studio: Studio;
  readonly #overlay: Overlay;
  readonly #enter: (mode: Mode | undefined) => void;
  #section: ReturnType<typeof createSection> | undefined;

  constructor(studio: Studio, overlay: Overlay, enter: (mode: Mode | undefined) => void) {
    [this.#studio, this.#overlay, this.#enter] = [studio, overlay, enter];
    let [listed, chosen] = ["", ""];
    studio.store.watch(["world"], ({ world }) => {
      if (this.#section?.isConnected) this.#section.redraw();
      const options = world ? optionsOf(world) : [];
      if (String(options) === listed) return;
      listed = String(options);
      this.menu.replaceChildren(...options.map((option) => new Option(...option)));
    });
    const show = latest((signal) => this.#show(chosen, signal), studio.notify);
    this.menu.addEventListener("change", () => {
      chosen = this.menu.value;
      this.menu.value = "";
      show();
    });
  }

  async #show(chosen: string, signal: AbortSignal): Promise<void> {
    const { store } = this.#studio;
    const [kind, name] = chosen.split(/:(.*)/s);
    store.set({ channel: (kind === "layer" && name) || null, level: 0 });
    if (kind === "nearest") return this.#showNearest(name, signal);
    if (kind === "section") {
      const tool = (): Tool =>
        lineTool(this.#overlay, "path", ({ points: [a, b] }) => this.#cut(a, b), 2);
      return this.#enter({ controls: [element("strong", {}, "Section")], tool });
    }
    const go = ([at]: Point[]): void => walk(this.#studio, at, at);
    const tool = (): Tool => pointTool("Click a place to walk there.", ({ points }) => go(points));
    this.#enter(name ? { controls: [element("strong", {}, name)], tool } : undefined);
  }

  #cut(from: Point, to: Point, ...controls: HTMLElement[]): void {
    if (distance(from, to) > LONGEST_SECTION) {
      this.#enter(undefined);
      this.#studio.notify(`A section is at most ${LONGEST_SECTION} units long. Zoom in first.`);
      return;
    }
    this.#section = createSection(this.#studio, from, to);
    const note = element("span", {}, "Click a passage to walk in it.");
    this.#enter({ controls: [...controls, note, this.#section] });
    this.#overlay.sketch({ form: "path", points: [from, to], radius: 0 });
  }

  async #showNearest(name: string, signal: AbortSignal): Promise<void> {
    const { engine, store } = this.#studio;
    const { world, camera } = store.get();
    if (!world || !camera) return;
    const from = { x: Math.floor(camera.x), y: Math.floor(camera.y) };
    const found = await engine.locate(world, name, from, { signal, priority: 0 });
    if (!found) throw new Error(`There is no ${name} within reach of ${placeText(from)}.`);
    const isLine = found.kind === "river" || found.kind === "road";
    const details = isLine ? (await engine.describe(world, found.id, { signal })).details : [];
    const points = details.filter(({ type }) => type === "point");
    const way = wayInto(world, found, points);
    if (store.get().world !== world) return;
    const controls = [
      element("strong", {}, name),
      button({}, () => walk(this.#studio, ...way), "Walk there"),
    ];
    if (found.kind === "cave") {
      const [a, b] = SECTION_ENDS.map((each) => inward(found, each));
      const step = nearestPowerOfTwo((4 * distance(a, b)) / this.#overlay.frame.height);
      const { x, y } = centreOf([a, b]);
      // The card covers the lower half of the map.
      store.set({
        camera: { x, y: y - (step * this.#overlay.frame.height) / 4, step },
      });
      return this.#cut(a, b, ...controls);
    }
    const [left, bottom, width, height] = found.bounds;
    const { frame } = this.#overlay;
    const step = 2 * Math.max(width / frame.width, height / frame.height, NEAREST_STEP);
    store.set({
      camera: { x: left + width / 2, y: bottom + height / 2, step: nearestPowerOfTwo(step) },
    });
    this.#enter({ controls });
    // From afar a road is thinner than a pixel.
    if (points.length > 0) this.#overlay.sketch({ form: "path", points, radius: 0 }, false);
  }
}

/** Where a walk starts, and what it faces. `line` is that of a river or a road. */
function wayInto({ info }: WorldHandle, found: Feature, line: Point[]): [Point, Point] {
  if (found.kind === "cave") return [inward(found, APPROACH), found];
  if (found.kind === "structure") {
    const isSettlement = info.structures[found.index].flags.includes("settlement");
    return [{ x: found.x, y: isSettlement ? found.y - 1 : found.bounds[1] - STANDING_BACK }, found];
  }
  const middle = Math.floor((line.length - 1) / 2);
  return [line[middle] ?? found, line[middle + 1] ?? found];
}

function inward({ x, y, rotation }: Feature, way: number): Point {
  const angle = (rotation * Math.PI) / 180;
  return { x: x + way * Math.cos(angle), y: y + way * Math.sin(angle) };
}

export function createSights(
  studio: Studio,
  overlay: Overlay,
  enter: (mode: Mode | undefined) => void,
): HTMLElement {
  return new Sights(studio, overlay, enter).menu;
}
