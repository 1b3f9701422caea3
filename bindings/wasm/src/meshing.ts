// Meshes a chunk or a volume into new typed arrays.
import type { Frame } from "./core.js";
import { FarwoldError } from "./error.js";
import * as api from "./headers.js";
import { nameOf } from "./info.js";
import { packFlags, u32 } from "./layout.js";
import type { Chunk, Mesh, MeshOptions } from "./mesh-types.js";
import type { Volume } from "./types.js";
import type { WorldParts } from "./world.js";

/** What each buffer holds, how many of those for each item, and what counts its items. */
const BUFFERS = {
  positions: [Float32Array, 3, "vertexCount"],
  normals: [Float32Array, 3, "vertexCount"],
  weights: [Uint8Array, "weights", "vertexCount"],
  colors: [Uint8Array, 4, "vertexCount"],
  tiles: [Uint16Array, 1, "vertexCount"],
  indices: [Uint32Array, 1, "indexCount"],
  heights: [Float32Array, 1, "latticeCount"],
  parentHeights: [Float32Array, 1, "vertexCount"],
  parentNormals: [Float32Array, 3, "vertexCount"],
  parentWeights: [Uint8Array, "weights", "vertexCount"],
  parentColors: [Uint8Array, 4, "vertexCount"],
  waterPositions: [Float32Array, 3, "waterVertexCount"],
  waterDepths: [Float32Array, 1, "waterVertexCount"],
  waterFlows: [Float32Array, 3, "waterVertexCount"],
  waterDaylights: [Uint8Array, 1, "waterVertexCount"],
  waterParentHeights: [Float32Array, 1, "waterVertexCount"],
  waterIndices: [Uint32Array, 1, "waterIndexCount"],
} as const;

/** Too few would cost a second meshing. */
const FIRST_INSTANCE_CAPACITY = 1 << 15;

/** What to mesh. */
interface Subject {
  /** For the mesher's options. */
  quads?: number;
  latticeCount: number;
  call(mesher: number, mesh: number, error: number): number;
}

function fillMesh(
  frame: Frame,
  parts: WorldParts,
  mesher: number,
  subject: Subject,
  names: readonly (keyof Mesh)[],
  room: { weightCount: number; vertexCapacity: number; indexCapacity: number; proceed: number },
): Partial<Mesh> {
  const buffers = names
    .filter((name) => name !== "instances")
    .map((name) => {
      if (!Object.hasOwn(BUFFERS, name)) {
        const known = [...Object.keys(BUFFERS), "instances"].join(", ");
        throw new FarwoldError("argument", `a mesh has no "${name}"; it has ${known}`);
      }
      const [type, width, counter] = BUFFERS[name];
      const itemBytes = type.BYTES_PER_ELEMENT * (width === "weights" ? room.weightCount : width);
      const capacity = type === Uint32Array ? room.indexCapacity : room.vertexCapacity;
      return { name, type, itemBytes, counter, at: frame.allocate(itemBytes * capacity) };
    });
  const pointers = Object.fromEntries(buffers.map(({ name, at }) => [name, at]));
  const meshAt = frame.put(api.mesh, {});
  const call = (instances: number, error: number): number => {
    api.mesh.write(frame.view, meshAt, { ...room, ...pointers, instances });
    return subject.call(mesher, meshAt, error);
  };
  const mesh: Partial<Mesh> = {};
  try {
    if (names.includes("instances")) {
      mesh.instances = frame
        .list(api.instance, call, { capacity: FIRST_INSTANCE_CAPACITY })
        .map((each) => ({ ...each, name: nameOf(parts.info, each.kind, each.index) }));
    } else {
      frame.check((error) => call(0, error));
    }
  } catch (error) {
    // When caves overflow the buffers, the counts say what they need.
    const got = frame.get(api.mesh, meshAt);
    const vertexCapacity = Math.max(room.vertexCapacity, got.vertexCount, got.waterVertexCount);
    const indexCapacity = Math.max(room.indexCapacity, got.indexCount, got.waterIndexCount);
    const isShort = vertexCapacity > room.vertexCapacity || indexCapacity > room.indexCapacity;
    if (!isShort || !(error instanceof FarwoldError) || error.status !== "argument") throw error;
    const more = { ...room, vertexCapacity, indexCapacity };
    return fillMesh(frame, parts, mesher, subject, names, more);
  }
  const counts = { ...frame.get(api.mesh, meshAt), latticeCount: subject.latticeCount };
  for (const { name, type, itemBytes, counter, at } of buffers) {
    const { buffer } = frame.bytes(at, itemBytes * counts[counter]).slice();
    Object.assign(mesh, { [name]: new type(buffer) });
  }
  return mesh;
}

export function chunkSubject(frame: Frame, { context }: WorldParts, chunk: Chunk): Subject {
  const at = frame.put(api.chunk, chunk);
  return {
    quads: Math.max(chunk.columns, chunk.rows),
    latticeCount: (chunk.columns + 1) * (chunk.rows + 1),
    call: (mesher, ...rest) => frame.c.fwl_mesh_chunk(mesher, context, at, ...rest),
  };
}

export function volumeSubject(frame: Frame, { context }: WorldParts, volume: Volume): Subject {
  const at = frame.put(api.volume, volume);
  return {
    latticeCount: 0,
    call: (mesher, ...rest) => frame.c.fwl_mesh_volume(mesher, context, at, ...rest),
  };
}

/** A mesher costs little beside a chunk, so each call has its own, and the caller frees nothing. */
export function meshOf(
  frame: Frame,
  parts: WorldParts,
  subject: Subject,
  names: readonly (keyof Mesh)[],
  { axes, nearStep, origin, ...options }: MeshOptions,
): Partial<Mesh> {
  const { c } = frame;
  const flags = packFlags(api.MESHER_OPTIONS_FLAGS, options);
  const at = frame.put(api.mesherOptions, { flags, quads: subject.quads, axes, nearStep, origin });
  const mesher = frame.result(u32, (...rest) => c.fwl_mesher_create(parts.world, at, ...rest));
  try {
    const sizes = frame.filled(api.mesherInfo, (...rest) => c.fwl_mesher_get_info(mesher, ...rest));
    const room = { ...sizes, proceed: frame.watch(options.proceed) };
    return fillMesh(frame, parts, mesher, subject, names, room);
  } finally {
    c.fwl_mesher_destroy(mesher);
  }
}
