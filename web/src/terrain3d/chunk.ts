// One chunk on the page: its meshes, and what a walker stands on and runs into.
import { Box3, BufferAttribute, BufferGeometry, InstancedBufferAttribute, Mesh } from "three";
import { InstancedBufferGeometry, InstancedInterleavedBuffer, Vector3 } from "three";
import { InterleavedBufferAttribute, MathUtils, type ShaderMaterial } from "three";
import { NEAR_STEP, PROP_FLOATS, sizeOf, type ChunkData } from "../engine/chunk-data";
import type { PlannedChunk } from "../engine/engine";
import { GRASS_REACH, type Materials } from "./materials";
import { modelOf, type Model } from "./models";
import { Rock, type Crossing } from "./rock";

/** A place in the world, with its height as drawn. */
export interface Eye {
  x: number;
  y: number;
  height: number;
}

/** One that is not solid is a bay of a bridge. */
interface Obstacle {
  isSolid: boolean;
  height: number;
}

/** The ground's surface as it is drawn, but for its openings. */
export interface Ground {
  height: number;
  /** Of the water on it. */
  depth: number;
  /** Whether this is the finest ground, and has morphed fully. Only there are caves open. */
  isFinest: boolean;
  /** The level of the water in the caves there. Undefined where none are open. */
  waterTable?: number;
}

export type Pass = "shadow" | "land" | "water";

/** The distances at which props change to plainer models. */
const LOD_DISTANCES = [70, 240];
/** How far props may stand out of their chunk. */
const MARGIN = 64;
const BLADES_IN_A_TUFT = 36;
/** Wider than the gap between two bays at a bend. */
const DECK_OVERLAP = 0.4;

/** Keeps a vertical line off the edges of triangles, where it would meet none. */
const NUDGE = [1.3e-7, 3.1e-7];

const ORIGIN = new Vector3();
const BLADES = new BufferAttribute(
  new Float32Array(
    Array.from({ length: BLADES_IN_A_TUFT }, (_, n) => [n, -1, 0, n, 1, 0, n, 0, 1]).flat(),
  ),
  3,
);
/** By their count, since all chunks of one size without caves have the same. */
const groundIndices = new Map<number, BufferAttribute>();

type Source = [array: Float32Array | Uint8Array, width: number];

function withAttributes<Geometry extends BufferGeometry>(
  geometry: Geometry,
  sources: Record<string, Source>,
): Geometry {
  const Kind =
    geometry instanceof InstancedBufferGeometry ? InstancedBufferAttribute : BufferAttribute;
  for (const [name, [array, width]] of Object.entries(sources)) {
    geometry.setAttribute(name, new Kind(array, width, array instanceof Uint8Array));
  }
  return geometry;
}

function indexOf(indices: Uint32Array, positions: Float32Array): BufferAttribute {
  return new BufferAttribute(
    positions.length / 3 < 1 << 16 ? Uint16Array.from(indices) : indices,
    1,
  );
}

function groundOf(data: ChunkData): BufferGeometry {
  const { indices, positions, caves } = data;
  const index = (caves ? null : groundIndices.get(indices.length)) ?? indexOf(indices, positions);
  if (!caves) groundIndices.set(indices.length, index);
  return withAttributes(new BufferGeometry().setIndex(index), {
    position: [data.positions, 3],
    normal: [data.normals, 3],
    tint: [data.colors, 4],
    depth: [data.depths, 1],
    parentHeight: [data.parentHeights, 1],
    parentNormal: [data.parentNormals, 3],
    parentTint: [data.parentColors, 4],
  });
}

function waterOf(data: ChunkData): BufferGeometry {
  const index = indexOf(data.waterIndices, data.waterPositions);
  return withAttributes(new BufferGeometry().setIndex(index), {
    position: [data.waterPositions, 3],
    parentHeight: [data.waterParentHeights, 1],
    depths: [data.waterDepths, 2],
    flow: [data.waterFlows, 3],
    ...(data.caves && { skyShare: [data.caves.waterDaylights, 1] }),
  });
}

function grassOf(data: ChunkData, { columns, rows }: PlannedChunk): BufferGeometry {
  const geometry = new InstancedBufferGeometry().setAttribute("position", BLADES.clone());
  geometry.instanceCount = (columns + 1) * rows;
  return withAttributes(geometry, {
    foot: [data.positions, 3],
    slope: [data.normals, 3],
    tint: [data.colors, 4],
    depth: [data.depths, 1],
    parentHeight: [data.parentHeights, 1],
  });
}

function propsOf({ geometry: shape }: Model, props: Float32Array): BufferGeometry {
  const geometry = new InstancedBufferGeometry().setIndex(shape.index);
  const buffer = new InstancedInterleavedBuffer(props, PROP_FLOATS);
  geometry.instanceCount = buffer.count;
  geometry.attributes = {
    ...shape.attributes,
    foot: new InterleavedBufferAttribute(buffer, 4, 0),
    look: new InterleavedBufferAttribute(buffer, 3, 4),
  };
  return geometry;
}

export class Chunk {
  /** As the planner last listed it. */
  plan: PlannedChunk;
  readonly bytes: number;
  /** From the eye, as of the last `place`. */
  readonly bounds = new Box3();
  distance = 0;
  readonly #data: Omit<ChunkData, "indices" | "waterIndices">;
  readonly #materials: Materials;
  readonly #ground: Mesh;
  readonly #water: Mesh[];
  readonly #grass: Mesh[];
  readonly #props: { mesh: Mesh; model: Model }[];
  readonly #corner = new Vector3();
  /** Made when a walker first comes. */
  #rock: Rock | undefined;

  constructor(plan: PlannedChunk, data: ChunkData, materials: Materials) {
    const { indices, waterIndices, ...kept } = data;
    const arrays = [...Object.values(kept), ...kept.props.values(), waterIndices];
    if (kept.caves) arrays.push(indices, kept.caves.waterTables, kept.caves.waterDaylights);
    this.plan = plan;
    this.bytes = arrays.reduce<number>(
      (sum, each) => sum + (ArrayBuffer.isView(each) ? each.byteLength : 0),
      0,
    );
    this.#data = kept;
    this.#materials = materials;
    this.#ground = this.#mesh(groundOf({ ...data, indices }), materials.ground);
    this.#water = waterIndices.length ? [this.#mesh(waterOf(data), materials.water)] : [];
    this.#grass = plan.step === 1 ? [this.#mesh(grassOf(data, plan), materials.grass)] : [];
    this.#props = [...data.props].flatMap(([sprite, props]) => {
      const model = modelOf(sprite);
      if (!model) return [];
      return { mesh: this.#mesh(propsOf(model, props), materials.props, model.reach), model };
    });
  }

  /** The subtraction is in doubles, so the floats are small at any distance from the origin. */
  place(eye: Eye, heightScale: number): void {
    const { firstColumn, firstRow, step, columns } = this.plan;
    const { min, max } = this.bounds;
    const [east, south] = [firstColumn * step - eye.x, eye.y - firstRow * step];
    this.#corner.set(east, -eye.height, south);
    min.set(east, this.#data.lowest * heightScale - eye.height, south - columns * step);
    max.set(east + columns * step, this.#data.highest * heightScale - eye.height, south);
    this.distance = this.bounds.distanceToPoint(ORIGIN);
    if (this.#props.length > 0) this.bounds.expandByScalar(MARGIN);
  }

  /** Props are as plain as if they were at least `nearest` away. */
  meshesFor(pass: Pass, nearest: number): Mesh[] {
    const { ground, groundShadow, props, propShadow, uniforms } = this.#materials;
    const away = Math.max(this.distance, nearest);
    const lod = LOD_DISTANCES.filter((distance) => away > distance).length;
    const near = this.#props.filter(({ model }) => away < model.reach);
    for (const { mesh, model } of near) {
      mesh.material = pass === "shadow" ? propShadow : props;
      mesh.geometry.setDrawRange(model.lods[lod].start, model.lods[lod].count);
    }
    this.#ground.material = pass === "shadow" ? groundShadow : ground;
    const grass = pass === "land" && this.distance < GRASS_REACH ? this.#grass : [];
    const meshes =
      pass === "water" ? this.#water : [...near.map(({ mesh }) => mesh), this.#ground, ...grass];
    for (const mesh of meshes) {
      mesh.position.copy(this.#corner);
      mesh.scale.y = uniforms.heightScale.value;
    }
    return meshes;
  }

  /** Null outside the chunk. */
  groundAt(x: number, y: number): Ground | null {
    const { firstColumn, firstRow, step, columns, rows, morph, lod } = this.plan;
    const [u, v] = [x / step - firstColumn, y / step - firstRow];
    if (u < 0 || v < 0 || u >= columns || v >= rows) return null;
    const along = (first: number): number =>
      MathUtils.lerp(morph[first], morph[first + 1], u / columns);
    const share = MathUtils.lerp(along(0), along(2), v / rows);
    const first = Math.floor(v) * (columns + 1) + Math.floor(u);
    const [across, up] = [u % 1, v % 1];
    const corners = [first, first + (across > up ? 1 : columns + 1), first + columns + 2];
    const weights = [1 - Math.max(across, up), Math.abs(across - up), Math.min(across, up)];
    const mix = (value: (vertex: number) => number): number =>
      corners.reduce((sum, vertex, nth) => sum + weights[nth] * value(vertex), 0);
    const { positions, parentHeights, depths, caves } = this.#data;
    const isFinest = lod === 0 && share > 1 - 1e-6;
    return {
      height: mix((at) => MathUtils.lerp(parentHeights[at], positions[at * 3 + 1], share)),
      depth: Math.max(
        0,
        mix((at) => depths[at]),
      ),
      isFinest,
      waterTable: isFinest ? caves?.waterTables[first] : undefined,
    };
  }

  /** The floors and roofs of its caves, and of the ground over them. */
  crossingsAt(x: number, y: number): Crossing[] {
    const { firstColumn, firstRow, step, columns, rows } = this.plan;
    const [u, v] = [x / step - firstColumn, y / step - firstRow];
    if (!this.#data.caves || u < -0.5 || v < -0.5 || u > columns + 0.5 || v > rows + 0.5) return [];
    this.#rock ??= new Rock(this.#data.positions, this.#ground.geometry.index!.array, this.plan);
    return this.#rock.crossingsAt(u * step + NUDGE[0], v * step + NUDGE[1]);
  }

  /** Whether a solid tile or a building lies within `radius` of a place. */
  blocks(x: number, y: number, radius: number): boolean {
    return this.#propsAt(x, y, radius).some(({ isSolid }) => isSolid);
  }

  /** The height of a bridge's deck, or -Infinity. */
  deckAt(x: number, y: number): number {
    const bays = this.#propsAt(x, y, DECK_OVERLAP).filter(({ isSolid }) => !isSolid);
    return Math.max(...bays.map(({ height }) => height));
  }

  dispose(): void {
    // Disposing frees all of a geometry's buffers, so those that chunks share come off first.
    if (!this.#data.caves) this.#ground.geometry.setIndex(null);
    for (const { mesh, model } of this.#props) {
      mesh.geometry.setIndex(null);
      for (const name in model.geometry.attributes) mesh.geometry.deleteAttribute(name);
    }
    const props = this.#props.map(({ mesh }) => mesh);
    for (const { geometry } of [this.#ground, ...this.#water, ...this.#grass, ...props]) {
      geometry.dispose();
    }
  }

  /** The solid props and the bays within `radius` of a place near the eye. */
  #propsAt(x: number, y: number, radius: number): Obstacle[] {
    if (this.bounds.distanceToPoint(ORIGIN) > 0) return [];
    const { firstColumn, firstRow, step } = this.plan;
    const [east, south] = [x - firstColumn * step, firstRow * step - y];
    const found: Obstacle[] = [];
    for (const [sprite, props] of this.#data.props) {
      const bay = sizeOf("bridge", sprite);
      const size = bay ?? sizeOf("building", sprite);
      const [width, depth] = size ?? [1, 1];
      for (let at = 0; at < props.length; at += PROP_FLOATS) {
        const isSolid = props[at + PROP_FLOATS - 1] > 0;
        if (!isSolid && !bay) continue;
        const [turn, scale] = size ? [props[at + 4], -props[at + 5]] : [0, 1];
        const [u, v] = [east - props[at], props[at + 2] - south];
        const across = Math.abs(u * Math.cos(turn) + v * Math.sin(turn)) - (width * scale) / 2;
        const along = Math.abs(v * Math.cos(turn) - u * Math.sin(turn)) - (depth * scale) / 2;
        if (Math.max(across, along) < radius) found.push({ isSolid, height: props[at + 1] });
      }
    }
    return found;
  }

  #mesh(geometry: BufferGeometry, material: ShaderMaterial, reach = 0): Mesh {
    const mesh = new Mesh(geometry, material);
    const { uniforms } = this.#materials;
    mesh.frustumCulled = false;
    mesh.onBeforeRender = () => {
      uniforms.morph.value = this.plan.morph;
      uniforms.side.value = this.plan.step * this.plan.columns;
      uniforms.quadSide.value = this.plan.step;
      uniforms.reach.value = reach;
      uniforms.nearSteps.value = this.plan.step / NEAR_STEP;
      mesh.material.uniformsNeedUpdate = true;
    };
    return mesh;
  }
}
