// Writes an outline into the recipe as an island, a volcano, a range, a canyon or a biome.
import type { Entry } from "../engine/engine";
import { clamp } from "../map/frame";
import type { Draft } from "./draft";
import { addTerm, groundAt, joinGround, round, unscaled, type Site } from "./ground";
import { centreOf, distance, fold, pairOf, shareOfChord, type Outline } from "./shapes";

/** Returns the name of what it added. All else that it adds has that name, `_` and one of `PARTS`. */
export type Writer = (site: Site, outline: Outline) => Promise<string>;

export const PARTS =
  "height hills peaks flows bays along floor rock ash basalt scree sandstone limestone biome ground trees".split(
    " ",
  );

/** The core's limit on a warp. */
const LONGEST_WARP = 1e6;
const CANYON_DEPTH = 0.55;
/** Of a canyon's floor, so that it drains. */
const CANYON_FALL = 0.008;

export const COVERS: Record<string, { color: string; sprite: string }> = {
  forest: { color: "#3f6234", sprite: "moss" },
  meadow: { color: "#8fb35e", sprite: "grass" },
  desert: { color: "#d9c590", sprite: "sand" },
  snowfield: { color: "#f2f5f8", sprite: "snow" },
};

function lengthOf({ points, form }: Outline): number {
  const sides = points.map((point, i) => distance(point, points.at(i - 1)!));
  return sides.slice(form === "path" ? 1 : 0).reduce((sum, side) => sum + side, 0);
}

/** About how far its middle is from its edge. A path's is a share of its length. */
function depthOf(outline: Outline, share: number): number {
  const { form, points, radius } = outline;
  if (form === "circle") return radius;
  const doubleArea = points.reduce((sum, { x, y }, i) => {
    const before = points.at(i - 1)!;
    return sum + (before.x - x) * (before.y + y - 2 * points[0].y);
  }, 0);
  const length = lengthOf(outline);
  return round(Math.max(1, form === "path" ? share * length : Math.abs(doubleArea) / length));
}

interface Added {
  name: string;
  depth: number;
  /** An expression that is -1 in its middle, and 0 at its edge. */
  inset: string;
}

/** `roughness` is the warp, and `share` half a path's width, against its depth and its length. */
function addShape(
  { draft, world }: Site,
  stem: string,
  outline: Outline,
  roughness: number,
  share: number,
): Added {
  const name = draft.freeName(stem);
  const depth = depthOf(outline, share);
  const pairs = outline.points.map(pairOf);
  const amount = round(clamp(roughness * depth, 0.5, LONGEST_WARP));
  const warp = { amount, scale: round(Math.max(1.6 * amount, depth / 4, 1)), octaves: 6 };
  // Such a recipe has too little left of its limits of work for the segments of a few paths.
  const { structures, landformSpacing } = world.info;
  const isCostly =
    draft.nodeAt(["climate"]) ?? structures.some(({ flags }) => flags.includes("landmark"));
  if (outline.form === "path" && landformSpacing > 0 && isCostly) {
    draft.set(["fields", name], { polygon: fold(outline.points), warp });
    return { name, depth, inset: `(${name} / ${depth} - 1)` };
  }
  const shape =
    outline.form === "circle"
      ? { circle: { at: pairs[0], radius: depth } }
      : { [outline.form]: pairs, width: outline.form === "path" ? 2 * depth : undefined };
  draft.set(["fields", name], { ...shape, warp });
  return { name, depth, inset: `${name} / ${depth}` };
}

function addNoise(draft: Draft, name: string, scale: number, rest: object): string {
  draft.set(["fields", name], { noise: "perlin", scale: round(clamp(scale, 4, 1e9)), ...rest });
  return name;
}

/** As a material where the recipe has them, and otherwise as an overlay. */
function addSurface(draft: Draft, name: string, color: string, weight: string, when: string): void {
  if (draft.list("materials").length > 0) draft.push("materials", { name, color, weight });
  else draft.push("overlays", { name, color, when });
}

/** Adds a tile unless the recipe has it, and returns its name. */
export function addTile(
  draft: Draft,
  name: string,
  sprite: string,
  color: string,
  solid?: true,
): string {
  if (!draft.list("tiles").some((tile) => tile.name === name)) {
    draft.push("tiles", { name, sprite, color, solid });
  }
  return name;
}

export const island: Writer = async (site, outline) => {
  const { draft } = site;
  await joinGround(site);
  const { name, depth, inset } = addShape(site, "island", outline, 0.55, 0.15);
  const hills = addNoise(draft, `${name}_hills`, 0.6 * depth, { octaves: 4, range: [0.1, 1.9] });
  const profile = `curve(${inset}, -1, 1, -0.5, 0.6, -0.15, 0.14, 0, 0, 0.12, -0.12, 0.5, -0.8, 1, -4, 3, -9999)`;
  const height = `${round(clamp(0.05 * depth, 4, 400))} * ${hills} * ${profile}`;
  addTerm(draft, "islands", `${name}_height`, unscaled(site, height, true));
  return name;
};

export const volcano: Writer = async (site, outline) => {
  const { draft, world } = site;
  await joinGround(site);
  const { name, depth, inset } = addShape(site, "volcano", outline, 0.06, 0);
  const { height: base } = await groundAt(site, outline.points[0]);
  const peak = round(0.36 * depth + Math.max(world.info.seaLevel - base, 0));
  const profile = `curve(${inset}, -0.97, 0.8, -0.88, 1, -0.76, 0.79, -0.55, 0.47, -0.3, 0.19, 0, 0)`;
  addTerm(draft, "relief", `${name}_height`, unscaled(site, `${peak} * ${profile}`, false));
  addTerm(
    draft,
    "hardness",
    `${name}_rock`,
    `curve(${inset}, -0.8, 1, -0.5, 0.92, 0, 0.7, 0.1, 0)`,
  );
  const flows = addNoise(draft, `${name}_flows`, depth / 7, { octaves: 6, gain: 0.6 });
  const edge = `${inset} + 0.3 * ${flows}`;
  addSurface(
    draft,
    `${name}_ash`,
    "#675e59",
    `smoothstep(-0.52, -0.62, ${edge})`,
    `${edge} < -0.57`,
  );
  const steep = `smoothstep(0.75, 1, slope + 0.6 * ${flows}) * smoothstep(-0.4, -0.6, ${inset})`;
  addSurface(draft, `${name}_basalt`, "#433e3d", steep, `${edge} < -0.5`);
  return name;
};

export const range: Writer = async (site, outline) => {
  const { draft } = site;
  await joinGround(site);
  const { name, depth, inset } = addShape(site, "mountains", outline, 0.35, 0.3);
  const ridged = { fractal: "ridged", octaves: draft.nodeAt(["landforms"]) ? 3 : 7 };
  const peaks = addNoise(draft, `${name}_peaks`, 1.1 * depth, { ...ridged, range: [0.2, 1.15] });
  const profile = `curve(${inset}, -1.1, 1.1, -0.6, 0.58, -0.25, 0.18, 0.15, 0)`;
  const height = `${round(Math.min(0.8 * depth, 2400))} * ${peaks} * ${profile}`;
  addTerm(draft, "relief", `${name}_height`, unscaled(site, height, false));
  addTerm(draft, "hardness", `${name}_rock`, `curve(${inset}, -0.5, 0.62, 0.1, 0)`);
  if (draft.list("materials").length === 0) {
    draft.push("overlays", {
      name: `${name}_scree`,
      color: "#8e8a82",
      when: `${peaks} * ${profile} > 0.5`,
    });
  }
  return name;
};

/** The floor falls to the lower end. Where the land is too low to cut, a plateau is raised to cut. */
export const canyon: Writer = async (site, outline) => {
  const { draft, world } = site;
  await joinGround(site);
  const { name, depth, inset } = addShape(site, "canyon", outline, 0.4, 0.08);
  const places = outline.points.flatMap((point, i, all) =>
    i ? [centreOf([all[i - 1], point]), point] : [point],
  );
  const grounds = await Promise.all(places.map((point) => groundAt(site, point)));
  const heights = grounds.map(({ height }) => Math.max(height - world.info.seaLevel, -2));
  const usual = heights.toSorted((a, b) => a - b)[Math.floor(heights.length / 2)];
  const wanted = Math.min(CANYON_DEPTH * depth, 600);
  let [floor, taper, lowest] = ["", "", Math.max(usual - wanted, 2)];
  if (outline.form === "path") {
    const along = `${name}_along`;
    const isPath = draft.nodeAt(["fields", name, "path"]);
    draft.set(["fields", along], isPath ? { along: name } : shareOfChord(outline.points));
    const isRising = heights[0] <= heights.at(-1)!;
    lowest = Math.min(...heights);
    const ends = [lowest, lowest + CANYON_FALL * lengthOf(outline)].map(round);
    floor = `lerp(${(isRising ? ends : ends.reverse()).join(", ")}, ${along})`;
    taper = ` * curve(${along}, 0, 0, 0.25, 1, 0.75, 1, 1, 0)`;
  }
  const rim = round(Math.max(wanted - (usual - lowest), 0));
  const plateau = `${rim} * smoothstep(3.5, 0.3, ${inset})${taper}`;
  addTerm(draft, "relief", `${name}_height`, unscaled(site, plateau, false));
  const bays = addNoise(draft, `${name}_bays`, 0.9 * depth, { octaves: 5, range: [-0.26, 0.26] });
  const benches =
    "-0.72, 0, -0.54, 0.12, -0.46, 0.45, -0.3, 0.55, -0.21, 1, 0, 1.25, 1, 4, 4, 9999";
  const walls = `${round(Math.max(wanted, usual - lowest))} * curve(${inset} + ${bays}, ${benches})`;
  const cut = `(${floor || round(lowest)} + ${walls})`;
  addTerm(draft, "canyons", `${name}_floor`, unscaled(site, cut, true));
  addTerm(draft, "hardness", `${name}_rock`, `curve(${inset}, 0.3, 1, 2, 0.85, 3.5, 0)`);
  const cliffs = `smoothstep(0.35, 0.55, slope) * smoothstep(0.3, 0, ${inset})`;
  addSurface(
    draft,
    `${name}_sandstone`,
    "#b0683f",
    cliffs,
    `abs(${inset} + ${bays} + 0.45) < 0.25`,
  );
  if (draft.list("materials").length > 0) {
    const bands = `${cliffs} * smoothstep(0.3, 0.9, sin(height / ${round(wanted / 36)} + 5 * ${bays}))`;
    draft.push("materials", { name: `${name}_limestone`, color: "#d6b089", weight: bands });
  }
  return name;
};

/** The same ground and the same resources as one of the recipe's biomes. */
function copyBiome(draft: Draft, name: string, source: Entry): object {
  const all = [...draft.list("biomes"), ...draft.list("overlays")];
  const { tile, water_tile, properties } = all[source.index];
  draft.list("resources").forEach(({ density }, index) => {
    const own = (Object(density) as Record<string, unknown>)[source.name];
    if (typeof own === "number") draft.set(["resources", index, "density", name], own);
  });
  return { color: `#${source.color.toString(16).padStart(6, "0")}`, tile, water_tile, properties };
}

/** An overlay, since that leaves the heights and the other biomes' rules as they are. */
export function biome(like: string): Writer {
  return (site, outline) => {
    const { draft, world } = site;
    const { biomes, seaLevel, materials } = world.info;
    const source = biomes.find((each) => each.name === like);
    const { name, inset } = addShape(
      site,
      like.replace(/[^\p{L}]/gu, "") || "biome",
      outline,
      0.6,
      0.12,
    );
    const overlay = `${name}_biome`;
    const cover = COVERS[like];
    const look = (
      source
        ? copyBiome(draft, overlay, source)
        : { color: cover.color, tile: addTile(draft, `drawn_${like}`, cover.sprite, cover.color) }
    ) as { color: string };
    const when = `${inset} < 0 and height > ${seaLevel}`;
    draft.push("overlays", { name: overlay, when, ...look }, true);
    if (materials.length > 0) {
      const weight = `smoothstep(0.04, -0.04, ${inset}) * smoothstep(1.1, 0.8, slope) * smoothstep(${seaLevel + 1}, ${seaLevel + 3}, height)`;
      draft.push("materials", { name: `${name}_ground`, color: look.color, weight });
    }
    if (like === "forest" && (!source || materials.length > 0)) {
      const tile = addTile(draft, "drawn_tree", "tree", "#3f7030", true);
      const trees = { tile, density: { [overlay]: 0.008 }, spacing: 6, scale: [0.7, 1.4] };
      draft.push("resources", {
        name: `${name}_trees`,
        ...trees,
        variants: 3,
        where: "slope < 0.9",
      });
    }
    return Promise.resolve(name);
  };
}
