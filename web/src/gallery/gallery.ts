// The gallery of recipes to start from. The engine draws their pictures while it is open.
import type { Engine, Job, View, WorldHandle } from "../engine/engine";
import { BUILTINS } from "../files/builtins";
import { newDocument } from "../files/document";
import type { Workspace } from "../files/workspace";
import { button, byId, element } from "../shell/dom";
import type { Camera } from "../state";
import blankSea from "./blank_sea.farwold?raw";
import "./gallery.css";

const EXAMPLES = import.meta.glob<string>("../../../examples/*.json", {
  query: "?raw",
  import: "default",
  eager: true,
});

const [COLUMNS, ROWS] = [176, 110];
const PICTURE_SEED = "1";
/** A picture's width, in the recipe's largest features, unless it has a place of its own. */
const PICTURED_SCALES = 1.5;
/** The width of the map for which a place's first view is chosen, in pixels. */
const MAP_PIXELS = 700;

/** The middle and the width of what a picture shows. `nearest` moves it to a structure. */
interface Place {
  x?: number;
  width: number;
  nearest?: string;
}

/** By file name. The cookbook's come first, in its order. */
const PLACES: Record<string, Place | undefined> = {
  volcano: { width: 9600 },
  three_altars: { width: 2400 },
  canyon: { x: 400, width: 7200 },
  harbour_town: { width: 260, nearest: "harbour" },
  oasis: { width: 700 },
  island_chain: { width: 4000 },
  continents: { width: 40_000 },
  caverns: { width: 1600 },
};

const RECIPES: [name: string, text: string][] = [
  ["blank_sea", blankSea],
  ...Object.entries(BUILTINS),
  ...Object.keys(PLACES).flatMap((name): [string, string][] => {
    const text = EXAMPLES[`../../../examples/${name}.json`];
    return text ? [[name, text]] : [];
  }),
];

export function isInGallery(text: string): boolean {
  return RECIPES.some((recipe) => recipe[1] === text);
}

async function cameraOf(
  engine: Engine,
  world: WorldHandle,
  place: Place,
  pixels: number,
  job: Job,
): Promise<Camera> {
  const origin = { x: place.x ?? 0, y: 0 };
  const found = place.nearest ? await engine.locate(world, place.nearest, origin, job) : null;
  const { x, y } = found ?? origin;
  return { x, y, step: place.width / pixels };
}

async function viewOf(engine: Engine, world: WorldHandle, name: string, job: Job): Promise<View> {
  const globe = world.info.circumference > 0;
  const width = globe
    ? (2 * (await engine.globeReach(world, job)) * COLUMNS) / ROWS
    : PICTURED_SCALES * world.info.largestScale;
  const { x, y, step } = await cameraOf(engine, world, PLACES[name] ?? { width }, COLUMNS, job);
  const corner = { x: x - (COLUMNS * step) / 2, y: y - (ROWS * step) / 2 };
  return { ...corner, step, columns: COLUMNS, rows: ROWS, globe };
}

async function paint(
  engine: Engine,
  canvas: HTMLCanvasElement,
  [name, text]: string[],
  job: Job,
): Promise<void> {
  const { world } = await engine.open(text, PICTURE_SEED, job);
  if (!world) return;
  const picture = await engine.draw(world, await viewOf(engine, world, name, job), job);
  canvas.getContext("2d")!.putImageData(picture, 0, 0);
  canvas.ariaBusy = "false";
}

function descriptionOf(text: string): string {
  return (/"description":\s*"([^"]*)"/.exec(text) ?? /\/\/ (.*?\.)(?: |$)/m.exec(text))?.[1] ?? "";
}

export function mountGallery(engine: Engine, workspace: Workspace): void {
  const dialog = byId<HTMLDialogElement>("open");

  /** A recipe whose subject the map's first view would miss opens on that subject. */
  async function choose(name: string, text: string): Promise<void> {
    dialog.close();
    const doc = newDocument(text, `${name}.json`, workspace.document().seed);
    const place = Object.hasOwn(BUILTINS, name) ? undefined : PLACES[name];
    const world = place && (await engine.open(text, doc.seed)).world;
    const camera =
      world &&
      (await cameraOf(engine, world, place, MAP_PIXELS, { priority: 0 }).catch(() => null));
    workspace.open({ ...doc, camera: camera ?? null });
  }

  const canvases = RECIPES.map(([name, text]) => {
    const size = { width: `${COLUMNS}`, height: `${ROWS}` };
    const canvas = element("canvas", { ...size, "aria-hidden": "true", "aria-busy": "true" });
    const lines = [
      element("strong", {}, name.replace("_", " ")),
      element("span", {}, descriptionOf(text)),
    ];
    byId("builtins").append(
      button({ class: "choice" }, () => void choose(name, text), canvas, ...lines),
    );
    return canvas;
  });
  byId("show-open").addEventListener("click", () => {
    const closing = new AbortController();
    dialog.addEventListener("close", () => closing.abort(), { once: true });
    canvases.forEach((canvas, i) => {
      if (canvas.ariaBusy === "false") return;
      // A card without its picture can still be chosen, and the next opening tries again.
      paint(engine, canvas, RECIPES[i], { signal: closing.signal, priority: 2 + i }).catch(
        () => undefined,
      );
    });
  });
}
