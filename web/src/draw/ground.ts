// Joins drawn terrain to the heights of any recipe, through four fields that list all of it.
import type { JSONPath } from "jsonc-parser";
import type { Engine, Point, WorldHandle } from "../engine/engine";
import type { Draft } from "./draft";

/** The field, how its terms combine, and its value without any. */
const LAYERS = {
  islands: { field: "drawn_islands", combine: "max", none: "-1e9" },
  relief: { field: "drawn_relief", combine: "+", none: "0" },
  canyons: { field: "drawn_canyons", combine: "min", none: "1e9" },
  hardness: { field: "drawn_hardness", combine: "max", none: "0" },
} as const;
export type Layer = keyof typeof LAYERS;

const SAMPLES_ALONG = 96;
/** The sample for finding seas spans this many of the recipe's largest features. */
const SAMPLED_SCALES = 40;
/** A biome is a sea if this much of it is under water. */
const SEA_SHARE = 0.6;
const DEFAULT_HARDNESS = 0.5;

/** What an action works on. */
export interface Site {
  draft: Draft;
  engine: Engine;
  world: WorldHandle;
}

export const round = (value: number): number => Number(value.toPrecision(3));

export async function groundAt(
  { engine, world }: Omit<Site, "draft">,
  { x, y }: Point,
): Promise<{ height: number; water: number }> {
  const grid = { x, y, step: 1, columns: 1, rows: 1 };
  const { height, water } = await engine.grid(world, grid, ["height", "water"], { priority: 0 });
  return { height: height[0], water: water[0] };
}

async function seasOf({ engine, world }: Site): Promise<number[]> {
  const { largestScale, seaLevel, biomes } = world.info;
  const step = Math.max(16, (largestScale * SAMPLED_SCALES) / SAMPLES_ALONG);
  const corner = (-step * SAMPLES_ALONG) / 2;
  const size = { columns: SAMPLES_ALONG, rows: SAMPLES_ALONG };
  const grid = { x: corner, y: corner, step, ...size, approximate: true };
  const samples = await engine.grid(world, grid, ["base_biome", "base_height"], { priority: 0 });
  return biomes.flatMap(({ index }) => {
    const heights = samples.base_height.filter((_, at) => samples.base_biome[at] === index);
    const wet = heights.filter((height) => height < seaLevel);
    return wet.length > SEA_SHARE * heights.length ? [index] : [];
  });
}

/** An expression in final units over the sea, as a biome's height. */
export function unscaled({ world }: Site, expression: string, isAbsolute: boolean): string {
  const { amplitude, seaLevel } = world.info;
  const raised = isAbsolute && seaLevel ? `(${expression} + ${seaLevel})` : expression;
  return amplitude === 1 ? raised : `${raised} / ${Number(amplitude.toPrecision(7))}`;
}

/** Undefined if drawn terrain is in it already. A noise becomes a field, to have a name. */
function plainHeight(draft: Draft, path: JSONPath): string | undefined {
  const height = draft.get<string | number | object>(path) ?? 0;
  if (typeof height !== "object") return /drawn_/.test(`${height}`) ? undefined : `${height}`;
  const name = draft.freeName("ground");
  draft.set(["fields", name], height);
  return name;
}

const raised = (height: string): string => `max(${height}, drawn_islands) + drawn_relief`;
const joined = (height: string): string => `min(${raised(height)}, drawn_canyons)`;

/** Has each biome's height follow the fields. What they lift out of a sea is left to the land's biomes. */
export async function joinGround(site: Site): Promise<void> {
  const { draft, world } = site;
  const { amplitude, seaLevel } = world.info;
  const biomes = draft.list("biomes");
  if (biomes.every(({ height }) => /drawn_/.test(JSON.stringify(height)))) return;
  const seas = await seasOf(site);
  for (const { field, none } of Object.values(LAYERS)) {
    if (!draft.nodeAt(["fields", field])) draft.set(["fields", field], none);
  }
  const hasRest = biomes.some(({ when }) => when === undefined);
  biomes.forEach(({ when }, index) => {
    const height = plainHeight(draft, ["biomes", index, "height"]);
    if (height === undefined) return;
    draft.set(["biomes", index, "height"], joined(height));
    if (typeof when !== "string" || !seas.includes(index) || !hasRest) return;
    const isUnraised = `${raised(height)} <= max(${height}, ${seaLevel / amplitude || 0})`;
    draft.set(["biomes", index, "when"], `(${when}) and ${isUnraised}`);
  });
  const broad = draft.nodeAt(["climate", "height"]) && plainHeight(draft, ["climate", "height"]);
  if (broad && amplitude === 1) draft.set(["climate", "height"], joined(broad));
  const hardness = draft.get<string | number>(["landforms", "hardness"]) ?? DEFAULT_HARDNESS;
  if (draft.nodeAt(["landforms"]) && !/drawn_/.test(`${hardness}`)) {
    draft.set(["landforms", "hardness"], `max(${hardness}, drawn_hardness)`);
  }
}

/** Adds the field `name`, as a term of a layer. */
export function addTerm(draft: Draft, layer: Layer, name: string, value: unknown): void {
  const { field, combine, none } = LAYERS[layer];
  const old = `${draft.get<string | number>(["fields", field]) ?? none}`;
  const isList = new RegExp(`^${combine === "+" ? "" : combine}\\([^()]*\\)$`).test(old);
  const list = isList ? `${old.slice(0, -1)}, ${name})` : `${combine}(${old}, ${name})`;
  draft.set(["fields", name], value);
  draft.set(["fields", field], old === none ? name : combine === "+" ? `${old} + ${name}` : list);
}

/** Takes the terms out of each layer that is still a plain list. */
export function removeTerms(draft: Draft, isRemoved: (name: string) => boolean): void {
  for (const { field, combine, none } of Object.values(LAYERS)) {
    const old = draft.get(["fields", field]);
    if (typeof old !== "string") continue;
    const terms =
      combine === "+" ? old.split(" + ") : old.replace(/^m..\((.*)\)$/, "$1").split(", ");
    const kept = terms.filter((term) => !isRemoved(term));
    if (kept.length === terms.length) continue;
    const list = combine === "+" ? kept.join(" + ") : `${combine}(${kept.join(", ")})`;
    draft.set(["fields", field], kept.length > 1 ? list : (kept[0] ?? none));
  }
}
