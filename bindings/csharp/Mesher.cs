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

        /// <summary>Of `chunk`, it reads only the place and the size.</summary>
        public void Fill(Context context, PlannedChunk chunk, ChunkMesh mesh,
            Proceed proceed = null)
        {
            if (mesh.Weights.Length != (long)mesh.Positions.Length * WeightCount)
            {
                throw new ArgumentException(
                    "The mesh was made for a world with another count of weights.", nameof(mesh));
            }
            chunk.Size = sizeof(PlannedChunk);
            mesh.InstanceCount = 0;
            int count;
            while ((count = TryFill(context, chunk, mesh, proceed)) > mesh.InstanceBuffer.Length)
            {
                mesh.InstanceBuffer = new FeatureInstance[2 * count];
            }
            mesh.InstanceCount = count;
        }

        public void Dispose() => handle.Dispose();

        /// <summary>Returns how many instances there are, whether or not they fit.</summary>
        int TryFill(Context context, PlannedChunk chunk, ChunkMesh mesh, Proceed proceed)
        {
            var callback = new Callback(proceed);
            using Callback owner = callback;
            fixed (Vector3* positions = mesh.Positions, normals = mesh.Normals,
                parentNormals = mesh.ParentNormals, waterPositions = mesh.WaterPositions,
                flows = mesh.WaterFlows)
            fixed (float* heights = mesh.Heights, parentHeights = mesh.ParentHeights,
                depths = mesh.WaterDepths, waterParentHeights = mesh.WaterParentHeights)
            fixed (byte* weights = mesh.Weights, parentWeights = mesh.ParentWeights)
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
                    weights = weights,
                    colors = (byte*)colors,
                    indices = indices,
                    heights = heights,
                    parent_heights = parentHeights,
                    parent_normals = (float*)parentNormals,
                    parent_weights = parentWeights,
                    parent_colors = (byte*)parentColors,
                    water_positions = (float*)waterPositions,
                    water_depths = depths,
                    water_flows = (float*)flows,
                    water_parent_heights = waterParentHeights,
                    water_indices = waterIndices,
                    instances = &list,
                    proceed = callback.Function,
                    proceed_user = (IntPtr)(&callback)
                };
                fwl_error error;
                callback.Check(
                    Native.fwl_mesh_chunk(handle, context.Handle, &chunk, &native, &error), &error);
                (mesh.VertexCount, mesh.IndexCount) = (native.vertex_count, native.index_count);
                (mesh.WaterVertexCount, mesh.WaterIndexCount) =
                    (native.water_vertex_count, native.water_index_count);
                return (int)list.count;
            }
        }
    }
}
