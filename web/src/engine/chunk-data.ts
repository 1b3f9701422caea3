// Makes, in a worker, all that the page needs to draw one chunk and to walk on it.
import type { World } from "../../../bindings/wasm/src/world";
import type { Chunk, Entry, Instance, Mesh } from "./engine";

const BUFFERS = [
  ...["positions", "normals", "colors", "indices"],
  ...["parentHeights", "parentNormals", "parentColors"],
  ...["waterPositions", "waterFlows", "waterParentHeights", "waterIndices"],
] as const;

/** Coarser chunks have no resources. */
export const NEAR_STEP = 4;
/** Coarser chunks would break through the roofs of caves, and finer ones take too long. */
export const CAVE_STEPS = [0.5, 2] as const;
const BUILDING_LOOKS = 4;
const BAYS_PER_PIER = 4;
/**
 * A prop's position, parent height, rotation in radians, scale, 0xRRGGBB, and 1 if it is solid.
 * A building's or bridge's scale is negated, so that it is drawn just where and as it stands.
 */
export const PROP_FLOATS = 8;

/** The numbers of a sprite `KIND WIDTH DEPTH VARIANT`. Undefined for any other. */
export function sizeOf(kind: "building" | "bridge", sprite: string): number[] | undefined {
  return sprite.startsWith(`${kind} `) ? sprite.split(" ").slice(1).map(Number) : undefined;
}

interface Caves {
  /** At each vertex of the ground's lattice. */
  waterTables: Float32Array;
  waterDaylights: Uint8Array;
}

/** x is east, y is up and z is south. */
export interface ChunkData extends Pick<Mesh, (typeof BUFFERS)[number]> {
  /** Of the water at each vertex of the ground; negative on land. */
  depths: Float32Array;
  /** Two for each vertex of the water: its own depth, and its parent's. */
  waterDepths: Float32Array;
  /** Null in a chunk that has none. */
  caves: Caves | null;
  /** The resources, buildings, bridges and the tiles of other structures, by their sprites. */
  props: Map<string, Float32Array>;
  lowest: number;
  highest: number;
}

type Place = Pick<Instance, "position" | "parentHeight" | "rotation" | "scale">;
type AddProp = (look: Entry, place: Place) => void;

function depthsOf(
  mesh: Pick<Mesh, (typeof BUFFERS)[number] | "waterDepths">,
  { columns, step }: Chunk,
  caves: Caves | null,
): Pick<ChunkData, "depths" | "waterDepths"> {
  const depths = new Float32Array(mesh.parentHeights.length).fill(-Math.max(step, 1));
  const waterDepths = new Float32Array(mesh.waterParentHeights.length * 2);
  mesh.waterParentHeights.forEach((parent, vertex) => {
    const [east, up, south] = mesh.waterPositions.subarray(vertex * 3, vertex * 3 + 3);
    const under = Math.round(-south / step) * (columns + 1) + Math.round(east / step);
    if (caves && Math.abs(up - caves.waterTables[under]) < step / 100) {
      waterDepths[vertex * 2] = mesh.waterDepths[vertex];
    } else {
      waterDepths[vertex * 2] = depths[under] = up - mesh.positions[under * 3 + 1];
    }
    waterDepths[vertex * 2 + 1] = parent - mesh.parentHeights[under];
  });
  return { depths, waterDepths };
}

/** A resource looks like its tile on a map. One with no tile may have a sprite's name itself. */
function lookOf({ info }: World, resource: Entry): Entry {
  const link = resource.links.find(({ role }) => role === "tile");
  return link ? info.tiles[link.index] : { ...resource, text: resource.name };
}

function addStructure(world: World, chunk: Chunk, instance: Instance, add: AddProp): void {
  const { id, index, variant, scale } = instance;
  const entry = world.info.structures[index];
  if (entry.flags.includes("building")) {
    const text = ["building", entry.area[2], entry.area[3], variant % BUILDING_LOOKS].join(" ");
    add({ ...entry, text, flags: ["solid"] }, { ...instance, scale: -scale });
    return;
  }
  // Of a settlement's own tiles, only the wall round it stands up.
  const isSettlement = entry.flags.includes("settlement");
  const wall = entry.links.find(({ role }) => role === "tile");
  if (isSettlement && !wall) return;
  const [x, y, columns, rows] = world.describe(id).feature.bounds;
  const [west, south] = [chunk.firstColumn * chunk.step, chunk.firstRow * chunk.step];
  const listed = new Set(world.info.resources.map((resource) => lookOf(world, resource)));
  const grid = { x, y, step: 1, columns, rows };
  world.readGrid(grid, ["tile", "ground_tile", "height"], ({ tile, ground_tile, height }) => {
    height.forEach((up, at) => {
      const [east, north] = [x - west + (at % columns), y - south + Math.floor(at / columns)];
      for (const look of new Set([world.info.tiles[ground_tile[at]], world.info.tiles[tile[at]]])) {
        const position: Place["position"] = [east + 0.5, up, -north - 0.5];
        if (isSettlement && look.index !== wall?.index) continue;
        if (!listed.has(look)) add(look, { position, parentHeight: up, rotation: 0, scale: 1 });
      }
    });
  });
}

/** A bridge is a row of bays, each at most a unit long. Variant 1 has piers. */
function addBridges(world: World, chunk: Chunk, add: AddProp): void {
  const { step, columns, rows } = chunk;
  const [x, y] = [chunk.firstColumn * step, chunk.firstRow * step];
  const [width, height] = [columns * step, rows * step];
  const hasRoad = world.readGrid({ x, y, step, columns, rows }, ["road_distance"], (grid) =>
    grid.road_distance.some((distance) => distance < 2 * step),
  );
  for (const road of hasRoad ? world.features({ x, y, width, height }, { kind: "road" }) : []) {
    const { details } = world.describe(road.id);
    const pieces = details
      .filter(({ type }) => type === "bridge")
      .flatMap(({ index, count }) => Array.from({ length: count }, (_, nth) => index + nth));
    for (const piece of pieces) {
      const [from, to] = [details[piece], details[piece + 1]];
      const bays = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y));
      const rotation = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
      for (let bay = 0; bay < bays; bay++) {
        const mix = (a: number, b: number): number => a + ((b - a) * (bay + 0.5)) / bays;
        const [east, north] = [mix(from.x, to.x) - x, mix(from.y, to.y) - y];
        if (east < 0 || north < 0 || east >= width || north >= height) continue;
        const up = mix(from.height, to.height);
        const text = ["bridge", 1, from.width, Number(bay % BAYS_PER_PIER === 0)].join(" ");
        const place: Place = {
          position: [east, up, -north],
          parentHeight: up,
          rotation,
          scale: -1,
        };
        add({ ...world.info.roads[road.index], text, flags: [] }, place);
      }
    }
  }
}

function propsOf(world: World, chunk: Chunk, instances: Instance[]): ChunkData["props"] {
  const lists = new Map<string, number[]>();
  if (chunk.step > 2 * NEAR_STEP) return new Map();
  const add: AddProp = ({ text, color, flags }, { position, parentHeight, rotation, scale }) => {
    const isSolid = flags.includes("solid");
    const sprite = isSolid && (text === "" || text === "plain") ? "wall" : text;
    const list = lists.get(sprite) ?? [];
    lists.set(sprite, list);
    list.push(...position, parentHeight, (rotation * Math.PI) / 180, scale, color, Number(isSolid));
  };
  const looks = world.info.resources.map((resource) => lookOf(world, resource));
  for (const instance of instances) {
    if (instance.kind === "resource") add(looks[instance.index], instance);
    else addStructure(world, chunk, instance, add);
  }
  if (world.info.roads.length > 0) addBridges(world, chunk, add);
  return new Map([...lists].map(([sprite, list]) => [sprite, Float32Array.from(list)]));
}

function waterTablesOf(world: World, chunk: Chunk): Float32Array {
  const [columns, rows] = [chunk.columns + 1, chunk.rows + 1];
  const outputs = { water_table: new Float32Array(columns * rows) };
  return world.fillGrid({ ...chunk, x: 0, y: 0, columns, rows }, outputs).water_table;
}

/** No triangle uses the ground's vertices over an opening. Without daylight, they grow no grass. */
function darkenUnused({ colors, indices }: Pick<Mesh, "colors" | "indices">): void {
  const isUsed = new Uint8Array(colors.length / 4);
  for (const vertex of indices) isUsed[vertex] = 1;
  isUsed.forEach((used, vertex) => (colors[vertex * 4 + 3] *= used));
}

export function buildChunk(world: World, chunk: Chunk): ChunkData {
  const { columns, rows, step } = chunk;
  const options = { axes: "gltf", skirts: true, nearStep: NEAR_STEP } as const;
  const names = [...BUFFERS, "instances", "waterDepths", "waterDaylights"] as const;
  const { instances, waterDaylights, ...mesh } = world.mesh(chunk, names, {
    ...options,
    caves: step <= CAVE_STEPS[1],
  });
  const latticeCount = (columns + 1) * (rows + 1);
  const firstOfCaves = latticeCount + 2 * (columns + rows);
  const hasCaves = mesh.parentHeights.length > firstOfCaves;
  const caves = hasCaves ? { waterTables: waterTablesOf(world, chunk), waterDaylights } : null;
  if (caves) darkenUnused(mesh);
  const { depths, waterDepths } = depthsOf(mesh, chunk, caves);
  let [lowest, highest] = [Infinity, -Infinity];
  mesh.parentHeights.forEach((parent, vertex) => {
    if (vertex >= latticeCount && vertex < firstOfCaves) return; // A skirt.
    const own = mesh.positions[vertex * 3 + 1];
    lowest = Math.min(lowest, own, parent);
    highest = Math.max(highest, own, own + depths[vertex], parent);
  });
  const props = propsOf(world, chunk, instances);
  return { ...mesh, depths, waterDepths, caves, props, lowest, highest };
}
