// The panel that describes one landmark or reach of a river: its layout, loot and history.
import type { Detail, Engine, Feature, Point, WorldHandle } from "../engine/engine";
import { element } from "../shell/dom";
import { action, placeText, shortNumber } from "./elements";
import { LatestRequest } from "./latest-request";
import { areaOf, clampStep } from "./frame";
import { keyList } from "./legend";
import { middleOf } from "./framing";
import { joinsReach, reachFacts } from "./rivers";
import { gridOver } from "./tiling";

const LAYOUT_PIXELS = 264;
/** How many tiles are shown around something that has only one. */
const MIN_LAYOUT_SIDE = 11;

export interface Navigation {
  visit(feature: Feature): void;
  goToLevel(place: Point, level: number): void;
}

interface Contents {
  feature: Feature;
  details: Detail[];
  layout: ImageData;
  tiles: Set<number>;
}

async function loadContents(
  engine: Engine,
  world: WorldHandle,
  subject: Feature | string,
  signal: AbortSignal,
): Promise<Contents> {
  const job = { signal, priority: 0 };
  const { feature, details } =
    typeof subject === "string"
      ? await engine.describe(world, subject, job)
      : { feature: subject, details: [] };
  const [x, y, columns, rows] = feature.bounds;
  const { level } = feature;
  const width = Math.max(columns, MIN_LAYOUT_SIDE) + 2;
  const height = Math.max(rows, MIN_LAYOUT_SIDE) + 2;
  const area = areaOf({ ...middleOf(feature), step: 1, width, height });
  const step = clampStep(Math.max(width, height) / LAYOUT_PIXELS / window.devicePixelRatio);
  const [layout, plan] = await Promise.all([
    engine.draw(world, { ...gridOver(area, step), level }, job),
    feature.kind === "structure"
      ? engine.grid(world, { x, y, step: 1, columns, rows, level }, ["tile"], job)
      : null,
  ]);
  return { feature, details, layout, tiles: new Set(plan?.tile) };
}

function part(title: string, entries: HTMLElement[]): HTMLElement[] {
  if (entries.length === 0) return [];
  return [element("h3", {}, title), element("ul", { "aria-label": title }, ...entries)];
}

function lootText(loot: Detail[]): string {
  const totals = new Map<string, number>();
  for (const { name, count } of loot) totals.set(name, (totals.get(name) ?? 0) + count);
  return [...totals].map(([name, count]) => `${count}\u00a0${name}`).join(", ");
}

/** The total, and then each container, whose loot follows it in the list. */
function lootPart({ feature, details }: Contents): HTMLElement[] {
  const containers: { container: Detail; loot: Detail[] }[] = [];
  for (const detail of details) {
    if (detail.type === "container") containers.push({ container: detail, loot: [] });
    if (detail.type === "loot") containers.at(-1)?.loot.push(detail);
  }
  const total = lootText(details.filter(({ type }) => type === "loot"));
  if (!total) return [];
  const entries = containers.map(({ container, loot }) => {
    const where = element("small", {}, `${container.name} at ${placeText(container)}`);
    return element("li", {}, where, lootText(loot) || "empty");
  });
  const summary = element("summary", {}, `By container (${entries.length})`);
  return [
    ...part(feature.kind === "resource" ? "Yield" : "Loot", [element("li", {}, total)]),
    ...(entries.length > 0 ? [element("details", {}, summary, element("ul", {}, ...entries))] : []),
  ];
}

function toolsPart({ info }: WorldHandle, { feature }: Contents): HTMLElement[] {
  const links = feature.kind === "resource" ? info.resources[feature.index].links : [];
  const tools = links.filter(({ role }) => role === "tool").map(({ name }) => name);
  return part("Needs", tools.length > 0 ? [element("li", {}, tools.join(", "))] : []);
}

function historyPart({ info }: WorldHandle, { feature, details }: Contents): HTMLElement[] {
  const fragments = details.filter(({ type }) => type === "fragment");
  const told = fragments.map(({ text }) => element("li", {}, element("q", {}, text)));
  const events = info.events
    .filter(
      (event) => feature.kind === "spawn" || fragments.some(({ index }) => index === event.index),
    )
    .map((event) =>
      element("li", {}, element("small", {}, `Year ${event.value.toFixed(0)}`), event.text),
    );
  return part("History", [...told, ...events]);
}

function layoutOf({ feature, layout }: Contents): HTMLElement {
  const canvas = element("canvas", { role: "img", "aria-label": `Layout of ${feature.name}` });
  Object.assign(canvas, { width: layout.width, height: layout.height });
  canvas.getContext("2d")?.putImageData(layout, 0, 0);
  return canvas;
}

function tilesPart({ info }: WorldHandle, { tiles }: Contents): HTMLElement[] {
  const key = keyList(info.tiles.filter(({ index }) => tiles.has(index)));
  return tiles.size > 0 ? [element("h3", {}, "Tiles"), key] : [];
}

export class Inspector {
  readonly element = element("aside", {
    class: "map-inspector",
    "aria-label": "Landmark",
    tabindex: "-1",
    hidden: "",
  });
  readonly #engine: Engine;
  readonly #navigation: Navigation;
  readonly #opening: LatestRequest;
  // After an edit, the feature may be gone.
  readonly #refreshRequest = new LatestRequest(() => {
    this.close();
  });
  #shown: { world: WorldHandle; feature: Feature } | null = null;
  #opener: Element | null = null;

  constructor(engine: Engine, navigation: Navigation, fail: (error: unknown) => void) {
    this.#engine = engine;
    this.#navigation = navigation;
    this.#opening = new LatestRequest(fail);
    this.element.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.close();
    });
  }

  open(world: WorldHandle, feature: Feature): void {
    this.#opener = document.activeElement;
    this.#load(world, feature.kind === "spawn" ? feature : feature.id, () => {
      this.element.focus();
    });
  }

  /** Shows the same feature as a new world has it. */
  refresh(world: WorldHandle): void {
    const shown = this.#shown;
    if (!shown || shown.world === world) return;
    shown.world = world;
    const { kind, id } = shown.feature;
    this.#refreshRequest.replace(
      async (signal) => {
        const spawn =
          kind === "spawn"
            ? await this.#engine.locate(world, kind, shown.feature, { signal })
            : null;
        return loadContents(this.#engine, world, spawn ?? id, signal);
      },
      (contents) => {
        this.#fill(world, contents);
      },
    );
  }

  close(): void {
    const hadFocus = this.element.contains(document.activeElement);
    this.#opening.cancel();
    this.#refreshRequest.cancel();
    this.#shown = null;
    this.element.hidden = true;
    if (!hadFocus) return;
    const opener = this.#opener;
    const isThere = opener instanceof HTMLElement && opener.offsetParent !== null;
    (isThere ? opener : this.element.parentElement?.querySelector("canvas"))?.focus();
  }

  #load(world: WorldHandle, subject: Feature | string, then: (feature: Feature) => void): void {
    this.#refreshRequest.cancel();
    this.#opening.replace(
      (signal) => loadContents(this.#engine, world, subject, signal),
      (contents) => {
        this.#fill(world, contents);
        then(contents.feature);
      },
    );
  }

  #linkItems(world: WorldHandle, details: Detail[]): HTMLElement[] {
    const enqueue = ({ target }: Detail): void => {
      this.#load(world, target, (feature) => {
        this.#navigation.visit(feature);
        this.element.focus();
      });
    };
    return details.flatMap((detail) => {
      if (detail.type === "bearing") {
        const button = action(`Go to the ${detail.name}`, () => {
          enqueue(detail);
        });
        return [element("li", {}, element("q", {}, detail.text), button)];
      }
      if (joinsReach(detail)) {
        const button = action("Go downstream", () => {
          enqueue(detail);
        });
        return [element("li", {}, button)];
      }
      return [];
    });
  }

  /** Each shaft down, with the ladder under it, and from anything underground the way out. */
  #levelItems({ feature, details }: Contents): HTMLElement[] {
    const way = (text: string, place: Point, level: number): HTMLElement =>
      action(text, () => this.#navigation.goToLevel(place, level));
    if (feature.level > 0) return [element("li", {}, way("Up to the surface", feature, 0))];
    return details
      .filter(({ type }) => type === "shaft")
      .map((shaft) => {
        const { index: above } = shaft;
        return element(
          "li",
          {},
          way(`Shaft to level ${above + 1}, at ${placeText(shaft)}`, shaft, above + 1),
          " ",
          way(`Ladder to ${above > 0 ? `level ${above}` : "the surface"}`, shaft, above),
        );
      });
  }

  #fill(world: WorldHandle, contents: Contents): void {
    const { feature, details } = contents;
    const hadFocus = this.element.contains(document.activeElement);
    const depth =
      feature.level > 0 ? `level ${feature.level}` : `height ${shortNumber(feature.height)}`;
    this.#shown = { world, feature };
    this.element.replaceChildren(
      element(
        "header",
        {},
        element("h2", {}, feature.name),
        element("small", {}, `${placeText(feature)} · ${depth}`),
        action("Zoom to", () => {
          this.#navigation.visit(feature);
        }),
        action(
          "×",
          () => {
            this.close();
          },
          "Close",
        ),
      ),
      layoutOf(contents),
      element(
        "div",
        { tabindex: "0" },
        ...part(
          "Reach",
          reachFacts(details).map((fact) => element("li", {}, fact)),
        ),
        ...lootPart(contents),
        ...toolsPart(world, contents),
        ...part("Ways on", [...this.#linkItems(world, details), ...this.#levelItems(contents)]),
        ...historyPart(world, contents),
        ...tilesPart(world, contents),
      ),
    );
    this.element.hidden = false;
    if (hadFocus) this.element.focus();
  }
}
