// One thread's scratch memory for meshing a world's chunks.
using System;
using System.Numerics;

namespace Farwold
{
    public sealed unsafe class Mesher : IDisposable
    {
        internal readonly fwl_mesher_info Info;
        readonly Handle handle;

        public Mesher(World world, MesherOptions options = default,
            MemoryAllocator? allocator = null)
        {
            using Handle.Lease lease =
                (world ?? throw new ArgumentNullException(nameof(world))).Handle.Hold();
            MemoryAllocator memory = allocator.GetValueOrDefault();
            options.Size = sizeof(MesherOptions);
            options.Allocator = allocator.HasValue ? &memory : null;
            var info = new fwl_mesher_info { size = sizeof(fwl_mesher_info) };
            fwl_error error;
            IntPtr mesher;
            Native.Check(Native.fwl_mesher_create(world.Handle, &options, &mesher, &error), &error);
            handle = new Handle(mesher, world.Handle, Native.fwl_mesher_destroy);
            Native.Check(Native.fwl_mesher_get_info(handle, &info, &error), &error);
            Info = info;
        }

        /// <summary>Material, or Biome in a world without materials.</summary>
        public Kind WeightKind => Info.weight_kind;
        /// <summary>For each vertex: one for each entry of that kind.</summary>
        public int WeightCount => Info.weight_count;

        /// <summary>Of `chunk`, it reads only the place, the size and the level.</summary>
        public void Fill(Context context, PlannedChunk chunk, ChunkMesh mesh,
            Proceed proceed = null)
        {
            if (mesh.Weights.Length != (long)mesh.Positions.Length * WeightCount)
            {
                throw new ArgumentException(
                    "The mesh was made for a world with another count of weights.", nameof(mesh));
            }
            chunk.Size = sizeof(PlannedChunk);
            while (!TryFill(context, &chunk, null, mesh, proceed)) { }
        }

        /// <summary>The rock and water in a box, with no weights, heights or parents.</summary>
        public void Fill(Context context, SampleVolume volume, ChunkMesh mesh,
            Proceed proceed = null)
        {
            volume.Size = sizeof(SampleVolume);
            while (!TryFill(context, null, &volume, mesh, proceed)) { }
        }

        public void Dispose() => handle.Dispose();

        /// <summary>Of a chunk, or else a volume. False if it had to make more room.</summary>
        bool TryFill(Context context, PlannedChunk* chunk, SampleVolume* volume, ChunkMesh mesh,
            Proceed proceed)
        {
            mesh.InstanceCount = 0;
            var callback = new Callback(proceed);
            using Callback owner = callback;
            fixed (Vector3* positions = mesh.Positions, normals = mesh.Normals,
                parentNormals = mesh.ParentNormals, waterPositions = mesh.WaterPositions,
                flows = mesh.WaterFlows)
            fixed (float* heights = mesh.Heights, parentHeights = mesh.ParentHeights,
                depths = mesh.WaterDepths, waterParentHeights = mesh.WaterParentHeights)
            fixed (byte* weights = mesh.Weights, parentWeights = mesh.ParentWeights,
                daylights = mesh.WaterDaylights)
            fixed (ushort* tiles = mesh.Tiles)
            fixed (uint* colors = mesh.Colors, parentColors = mesh.ParentColors)
            fixed (int* indices = mesh.Indices, waterIndices = mesh.WaterIndices)
            fixed (FeatureInstance* instances = mesh.InstanceBuffer)
            {
                fwl_list list = Native.List(instances, mesh.InstanceBuffer.Length);
                var native = new fwl_mesh
                {
                    size = sizeof(fwl_mesh),
                    vertex_capacity = mesh.Positions.Length,
                    index_capacity = mesh.Indices.Length,
                    positions = (float*)positions,
                    normals = (float*)normals,
                    colors = (byte*)colors,
                    tiles = tiles,
                    indices = indices,
                    water_positions = (float*)waterPositions,
                    water_depths = depths,
                    water_flows = (float*)flows,
                    water_daylights = daylights,
                    water_indices = waterIndices,
                    proceed = callback.Function,
                    proceed_user = (IntPtr)(&callback)
                };
                if (chunk != null)
                {
                    native.weights = weights;
                    native.heights = heights;
                    native.parent_heights = parentHeights;
                    native.parent_normals = (float*)parentNormals;
                    native.parent_weights = parentWeights;
                    native.parent_colors = (byte*)parentColors;
                    native.water_parent_heights = waterParentHeights;
                    native.instances = &list;
                }
                fwl_error error;
                Status status = chunk != null
                    ? Native.fwl_mesh_chunk(handle, context.Handle, chunk, &native, &error)
                    : Native.fwl_mesh_volume(handle, context.Handle, volume, &native, &error);
                int vertexCount = Math.Max(native.vertex_count, native.water_vertex_count);
                int indexCount = Math.Max(native.index_count, native.water_index_count);
                if (status == Status.Argument
                    && (vertexCount > native.vertex_capacity || indexCount > native.index_capacity))
                {
                    mesh.Allocate(Math.Max(vertexCount + vertexCount / 4, native.vertex_capacity),
                        Math.Max(indexCount + indexCount / 4, native.index_capacity),
                        parentHeights != null);
                    return false;
                }
                callback.Check(status, &error);
                if (list.count > mesh.InstanceBuffer.Length)
                {
                    mesh.InstanceBuffer = new FeatureInstance[2 * list.count];
                    return false;
                }
                (mesh.VertexCount, mesh.IndexCount) = (native.vertex_count, native.index_count);
                (mesh.WaterVertexCount, mesh.WaterIndexCount) =
                    (native.water_vertex_count, native.water_index_count);
                mesh.InstanceCount = (int)list.count;
                return true;
            }
        }
    }
}
