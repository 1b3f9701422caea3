// Buttons over the map for the spawn and for as many structures and openings as fit without crowding.
import type { Area, Engine, Feature, Point, WorldHandle } from "../engine/engine";
import { element } from "../shell/dom";
import { badge } from "./badge";
import { action, placeText } from "./elements";
import { LatestRequest } from "./latest-request";
import { areaOf, contains, toPixel, wrap, type Frame } from "./frame";
import { middleOf } from "./framing";

/** Listing structures costs by the area, so a wider view than this shows only the spawn. */
const WIDEST_VIEW = 20_000;
/** Listing openings plans each cave system. */
const WIDEST_VIEW_OF_CAVES = 2500;
const MAX_MARKERS = 150;
/** In pixels: the room that a marker needs, and how far past the view structures are listed. */
const SPACING = 30;
const MARGIN = 128;
const LIFT_ON_RING = 16;

const KEY_STRIDES: Record<string, number | undefined> = {
  ArrowRight: 1,
  ArrowDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
};

interface Marker {
  feature: Feature;
  button: HTMLButtonElement;
}

/** Takes each type in turn, so that common ones do not crowd out the rare. */
function declutter(features: Feature[], step: number): Feature[] {
  const seen = new Map<string, number>();
  const ranked = features.map((feature) => {
    const rank = seen.get(feature.name) ?? 0;
    seen.set(feature.name, rank + 1);
    return { feature, rank };
  });
  const kept: Feature[] = [];
  for (const { feature } of ranked.sort((a, b) => a.rank - b.rank)) {
    const crowds = (other: Point): boolean =>
      Math.hypot(other.x - feature.x, other.y - feature.y) < SPACING * step;
    if (kept.length < MAX_MARKERS && !kept.some(crowds)) kept.push(feature);
  }
  return kept;
}

/** An order that does not depend on the view, and favours no part of it. */
function hashOf({ x, y }: Point): number {
  return Math.imul(Math.imul(x, 0x9e3779b1) ^ y, 0x85ebca6b);
}

/** Every world has a spawn, but one of bare terrain makes nothing of it. */
function showsSpawn({ info }: WorldHandle): boolean {
  return info.structures.length > 0 || info.resources.length > 0;
}

export class Markers {
  readonly element = element("div", {
    class: "map-markers",
    role: "toolbar",
    "aria-label": "Landmarks",
  });
  readonly #engine: Engine;
  readonly #choose: (feature: Feature) => void;
  readonly #listing: LatestRequest;
  readonly #spawnRequest: LatestRequest;
  #markers = new Map<string, Marker>();
  #world: WorldHandle | null = null;
  /** The circumference, which outlasts a pause as the markers do. */
  #lap = 0;
  #listed: Area | null = null;
  #kindCount = 0;
  /** With the openings of caves. */
  #structures: Feature[] = [];
  #spawn: Feature[] = [];
  #frame: Frame | null = null;

  constructor(engine: Engine, choose: (feature: Feature) => void, fail: (error: unknown) => void) {
    this.#engine = engine;
    this.#choose = choose;
    this.#listing = new LatestRequest(fail);
    this.#spawnRequest = new LatestRequest(fail);
    this.element.addEventListener("keydown", (event) => {
      this.#stepFocus(event);
    });
  }

  /** `world` is null for no markers. Nothing is asked of the engine until `mayList`. */
  show(world: WorldHandle | null, frame: Frame, mayList: boolean): void {
    const isZoomed = frame.step !== this.#frame?.step;
    this.#frame = frame;
    if (world !== this.#world) this.pause();
    if (!world || mayList) this.#list(world, frame);
    if (isZoomed || !world) this.#rebuild();
    else this.#place();
  }

  pause(): void {
    this.#listing.cancel();
    this.#spawnRequest.cancel();
    this.#world = null;
  }

  /** The listed structure that covers a place. */
  structureAt(place: Point): Feature | undefined {
    return this.#structures.find(
      ({ kind, bounds: [x, y, width, height] }) =>
        kind === "structure" &&
        contains({ x, y, width, height }, { ...place, width: 0, height: 0 }),
    );
  }

  #list(world: WorldHandle | null, frame: Frame): void {
    if (!world || world !== this.#world) {
      this.#world = world;
      this.#lap = world?.info.circumference ?? 0;
      this.#listed = null;
      this.#locateSpawn(world);
    }
    const span = Math.max(frame.width, frame.height) * frame.step;
    const kinds = [
      ...(world?.info.structures.length && span <= WIDEST_VIEW ? ["structure"] : []),
      ...(world?.info.caves.length && span <= WIDEST_VIEW_OF_CAVES ? ["cave"] : []),
    ];
    if (kinds.length !== this.#kindCount) this.#listed = null;
    this.#kindCount = kinds.length;
    if (!world || kinds.length === 0) {
      this.#listing.cancel();
      this.#listed = null;
      if (this.#structures.splice(0).length > 0) this.#rebuild();
      return;
    }
    const area = areaOf(frame, MARGIN);
    const listed = this.#listed;
    if (listed && contains(listed, areaOf(frame)) && listed.width < 2 * area.width) return;
    this.#listed = area;
    this.#listing.enqueue(
      (signal) =>
        Promise.all(
          kinds.map((kind) => this.#engine.features(world, area, kind, { signal, priority: 1.5 })),
        ),
      (found) => {
        // A settlement's marker stands for its buildings.
        this.#structures = found
          .flat()
          .filter(
            ({ kind, index }) =>
              kind === "cave" || !world.info.structures[index].flags.includes("building"),
          )
          .sort((a, b) => hashOf(a) - hashOf(b));
        this.#rebuild();
      },
    );
  }

  #locateSpawn(world: WorldHandle | null): void {
    if (!world || !showsSpawn(world)) {
      if (this.#spawn.splice(0).length > 0) this.#rebuild();
      return;
    }
    this.#spawnRequest.replace(
      (signal) => this.#engine.locate(world, "spawn", { x: 0, y: 0 }, { signal, priority: 1.5 }),
      (found) => {
        this.#spawn = found ? [found] : [];
        this.#rebuild();
      },
    );
  }

  // Buttons are kept where they can be, since one of them may have the focus.
  #rebuild(): void {
    const info = this.#world?.info;
    const before = this.#markers;
    this.#markers = new Map();
    for (const feature of declutter(
      [...this.#spawn, ...this.#structures],
      this.#frame?.step ?? 1,
    )) {
      const key = `${feature.name} at ${placeText(feature)}`;
      // As in the read-out and the panel, a ring's places are those of its first lap.
      const x = this.#lap > 0 ? wrap(feature.x, this.#lap) : feature.x;
      const label = `${feature.name} at ${placeText({ x, y: feature.y })}`;
      const button =
        before.get(key)?.button ??
        this.element.appendChild(
          action(
            "",
            () => {
              this.#choose(this.#markers.get(key)?.feature ?? feature);
            },
            label,
          ),
        );
      if (info) {
        const entries = feature.kind === "cave" ? info.caves : info.structures;
        button.replaceChildren(
          badge(
            feature.kind === "spawn" ? undefined : entries[feature.index],
            feature.kind === "cave",
          ),
        );
      }
      before.delete(key);
      this.#markers.set(key, { feature, button });
    }
    for (const { button } of before.values()) button.remove();
    this.#place();
  }

  // The markers are one stop for Tab: the one nearest to the centre.
  #place(): void {
    const frame = this.#frame;
    if (!frame) return;
    const lap = this.#lap;
    let nearest = { distance: Infinity, button: null as HTMLElement | null };
    for (const { feature, button } of this.#markers.values()) {
      const middle = middleOf(feature);
      if (lap > 0) {
        middle.x += Math.round((frame.x - middle.x) / lap) * lap;
        middle.y += LIFT_ON_RING * frame.step;
      }
      const { x, y } = toPixel(frame, middle);
      button.hidden = x < 0 || y < 0 || x > frame.width || y > frame.height;
      button.tabIndex = -1;
      if (button.hidden) continue;
      button.style.translate = `${x.toFixed(0)}px ${y.toFixed(0)}px`;
      const distance = Math.hypot(x - frame.width / 2, y - frame.height / 2);
      if (distance < nearest.distance) nearest = { distance, button };
    }
    if (nearest.button) nearest.button.tabIndex = 0;
  }

  /** Left and right go through the markers from west to east, and up and down from north to south. */
  #stepFocus(event: KeyboardEvent): void {
    const stride = KEY_STRIDES[event.key];
    if (!stride) return;
    event.preventDefault();
    const isAcross = event.key === "ArrowLeft" || event.key === "ArrowRight";
    const shown = [...this.#markers.values()]
      .filter(({ button }) => !button.hidden)
      .sort(({ feature: a }, { feature: b }) => (isAcross ? a.x - b.x : b.y - a.y));
    const index = shown.findIndex(({ button }) => button === event.target);
    shown.at((index + stride) % shown.length)?.button.focus();
  }
}
