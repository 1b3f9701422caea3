// The bar chart of biome shares: what the weights ask for, against what a sample finds.
import type { Area, Grid, Entry, WorldInfo } from "../engine/engine";
import { FINEST_STEP, WORLD_EDGE } from "../map/frame";
import { byId, element } from "../shell/dom";
import { watchPane } from "../shell/panes";
import type { Studio, View } from "../state";
import { mountReport, note, row, table } from "./report";

const SIDE = 160;
/** Of the largest feature. Being irrational, it keeps samples off the noises' lattices. */
const SPACING = (Math.sqrt(5) - 1) / 2;

interface Share {
  biome: Entry;
  measured: number;
  /** Null for a biome that a rule places. */
  asked: number | null;
}

function wholeWorld({ circumference, largestScale }: WorldInfo): Area {
  const span = circumference || Math.min(SIDE * SPACING * (largestScale || SIDE), WORLD_EDGE);
  return { x: -span / 2, y: -span / 2, width: span, height: span };
}

function sampleOf({ x, y, width, height }: Area, { circumference }: WorldInfo): Grid {
  const length = Math.min(width, circumference);
  const step = Math.max(
    FINEST_STEP,
    length ? length / SIDE ** 2 : Math.sqrt(width * height) / SIDE,
  );
  const along = (extent: number): number => Math.max(1, Math.round(extent / step));
  return length
    ? { x, y: 0, step, columns: along(length), rows: 1 }
    : { x, y, step, columns: along(width), rows: along(height), approximate: true };
}

function sharesOf(biomes: Entry[], samples: Float32Array): Share[] {
  const counts = biomes.map(() => 0);
  for (const index of samples) counts[index]++;
  const weighted = biomes.filter(({ flags }) => flags.includes("weighted"));
  const totalWeight = weighted.reduce((sum, { value }) => sum + value, 0);
  // Weights divide only the ground that the rules leave.
  const left = weighted.reduce((sum, { index }) => sum + counts[index], 0) / samples.length;
  return biomes
    .filter(({ flags }) => !flags.includes("overlay"))
    .map((biome) => ({
      biome,
      measured: counts[biome.index] / samples.length,
      asked: weighted.includes(biome) ? (left * biome.value) / (totalWeight || 1) : null,
    }));
}

function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

function chart(shares: Share[]): HTMLElement {
  const longest = Math.max(...shares.flatMap(({ measured, asked }) => [measured, asked ?? 0]));
  const rows = shares.map(({ biome, measured, asked }) => {
    const line = row(biome.name, asked === null ? "rule" : percent(asked), percent(measured));
    line.style.setProperty("--color", `#${biome.color.toString(16).padStart(6, "0")}`);
    line.style.setProperty("--measured", percent(measured / longest));
    line.style.setProperty("--asked", asked === null ? "-100%" : percent(asked / longest));
    return line;
  });
  return element("div", { class: "chart" }, table(["Biome", "Asked", "Measured"], rows));
}

export function mountShares(holder: HTMLElement, studio: Studio, shownView: () => View): void {
  const scope = byId<HTMLSelectElement>("shares-scope");
  const refresh = mountReport(holder, studio.store, async (world, job) => {
    const area = scope.value === "view" ? shownView().area() : wholeWorld(world.info);
    const grid = sampleOf(area, world.info);
    const { base_biome: samples } = await studio.engine.grid(world, grid, ["base_biome"], job);
    const key = `Bars are measured, at ${samples.length.toLocaleString("en")} points. Ticks are asked.`;
    return [chart(sharesOf(world.info.biomes, samples)), note(key)];
  });
  scope.addEventListener("change", refresh);
  const followView = (): void => {
    if (scope.value === "view") refresh();
  };
  studio.store.watch(["camera", "mode", "sheet"], followView);
  // A landmark's panel shrinks the map's canvas alone.
  for (const pane of document.querySelectorAll<HTMLElement>("#views, .map-canvas")) {
    watchPane(pane, followView);
  }
}
