// Meshes one chunk into new typed arrays.
import type { Frame } from "./core.js";
import { FarwoldError } from "./error.js";
import * as api from "./headers.js";
import { nameOf } from "./info.js";
import { packFlags, u32 } from "./layout.js";
import type { Chunk, Mesh, MeshOptions } from "./mesh-types.js";
import type { WorldParts } from "./world.js";

/** What each buffer holds, how many of those for each item, and what counts its items. */
const BUFFERS = {
  positions: [Float32Array, 3, "vertexCount"],
  normals: [Float32Array, 3, "vertexCount"],
  weights: [Uint8Array, "weights", "vertexCount"],
  colors: [Uint8Array, 4, "vertexCount"],
  indices: [Uint32Array, 1, "indexCount"],
  heights: [Float32Array, 1, "latticeCount"],
  parentHeights: [Float32Array, 1, "vertexCount"],
  parentNormals: [Float32Array, 3, "vertexCount"],
  parentWeights: [Uint8Array, "weights", "vertexCount"],
  parentColors: [Uint8Array, 4, "vertexCount"],
  waterPositions: [Float32Array, 3, "waterVertexCount"],
  waterDepths: [Float32Array, 1, "waterVertexCount"],
  waterFlows: [Float32Array, 3, "waterVertexCount"],
  waterParentHeights: [Float32Array, 1, "waterVertexCount"],
  waterIndices: [Uint32Array, 1, "waterIndexCount"],
} as const;

/** Too few would cost a second meshing. */
const FIRST_INSTANCE_CAPACITY = 1 << 15;

function fillMesh(
  frame: Frame,
  { context, info }: WorldParts,
  mesher: number,
  chunk: Chunk,
  names: readonly (keyof Mesh)[],
  proceed: number,
): Partial<Mesh> {
  const { c } = frame;
  const sizes = frame.filled(api.mesherInfo, (...rest) => c.fwl_mesher_get_info(mesher, ...rest));
  const buffers = names
    .filter((name) => name !== "instances")
    .map((name) => {
      if (!Object.hasOwn(BUFFERS, name)) {
        const known = [...Object.keys(BUFFERS), "instances"].join(", ");
        throw new FarwoldError("argument", `a mesh has no "${name}"; it has ${known}`);
      }
      const [type, width, counter] = BUFFERS[name];
      const itemBytes = type.BYTES_PER_ELEMENT * (width === "weights" ? sizes.weightCount : width);
      const capacity = type === Uint32Array ? sizes.indexCapacity : sizes.vertexCapacity;
      return { name, type, itemBytes, counter, at: frame.allocate(itemBytes * capacity) };
    });
  const pointers = Object.fromEntries(buffers.map(({ name, at }) => [name, at]));
  const [chunkAt, meshAt] = [frame.put(api.chunk, chunk), frame.put(api.mesh, {})];
  const call = (instances: number, error: number): number => {
    api.mesh.write(frame.view, meshAt, { ...sizes, ...pointers, instances, proceed });
    return c.fwl_mesh_chunk(mesher, context, chunkAt, meshAt, error);
  };
  const mesh: Partial<Mesh> = {};
  if (names.includes("instances")) {
    mesh.instances = frame
      .list(api.instance, call, { capacity: FIRST_INSTANCE_CAPACITY })
      .map((each) => ({ ...each, name: nameOf(info, each.kind, each.index) }));
  } else {
    frame.check((error) => call(0, error));
  }
  const latticeCount = (chunk.columns + 1) * (chunk.rows + 1);
  const counts = { ...frame.get(api.mesh, meshAt), latticeCount };
  for (const { name, type, itemBytes, counter, at } of buffers) {
    const { buffer } = frame.bytes(at, itemBytes * counts[counter]).slice();
    Object.assign(mesh, { [name]: new type(buffer) });
  }
  return mesh;
}

/** A mesher costs little beside a chunk, so each call has its own, and the caller frees nothing. */
export function meshChunk(
  frame: Frame,
  parts: WorldParts,
  chunk: Chunk,
  names: readonly (keyof Mesh)[],
  { axes, nearStep, origin, ...options }: MeshOptions,
): Partial<Mesh> {
  const flags = packFlags(api.MESHER_OPTIONS_FLAGS, options);
  const quads = Math.max(chunk.columns, chunk.rows);
  const at = frame.put(api.mesherOptions, { flags, quads, axes, nearStep, origin });
  const mesher = frame.result(u32, (...rest) =>
    frame.c.fwl_mesher_create(parts.world, at, ...rest),
  );
  try {
    return fillMesh(frame, parts, mesher, chunk, names, frame.watch(options.proceed));
  } finally {
    frame.c.fwl_mesher_destroy(mesher);
  }
}
