// The buffers that a mesher fills, as fwl_mesh describes them. Use one for many chunks.
using System;
using System.Numerics;

namespace Farwold
{
    public sealed class ChunkMesh
    {
        public readonly Vector3[] Positions, Normals, ParentNormals, WaterPositions, WaterFlows;
        public readonly float[] Heights, ParentHeights, WaterDepths, WaterParentHeights;
        /// <summary>The mesher's WeightCount for each vertex.</summary>
        public readonly byte[] Weights, ParentWeights;
        /// <summary>Red is the lowest byte, and alpha the highest.</summary>
        public readonly uint[] Colors, ParentColors;
        public readonly int[] Indices, WaterIndices;
        internal FeatureInstance[] InstanceBuffer = new FeatureInstance[1024];
        internal int InstanceCount;

        /// <summary>
        /// With room for any chunk of `mesher`. Without parents, their buffers are null, and a
        /// chunk's place and size may be odd.
        /// </summary>
        public ChunkMesh(Mesher mesher, bool hasParents = true)
        {
            int vertices = mesher.Info.vertex_capacity, indices = mesher.Info.index_capacity;
            (Positions, Normals) = (new Vector3[vertices], new Vector3[vertices]);
            (WaterPositions, WaterFlows) = (new Vector3[vertices], new Vector3[vertices]);
            (Heights, WaterDepths) = (new float[vertices], new float[vertices]);
            (Weights, Colors) = (new byte[vertices * mesher.WeightCount], new uint[vertices]);
            (Indices, WaterIndices) = (new int[indices], new int[indices]);
            if (!hasParents) { return; }
            (ParentHeights, WaterParentHeights) = (new float[vertices], new float[vertices]);
            (ParentNormals, ParentColors) = (new Vector3[vertices], new uint[vertices]);
            ParentWeights = new byte[Weights.Length];
        }

        public int VertexCount { get; internal set; }
        public int IndexCount { get; internal set; }
        public int WaterVertexCount { get; internal set; }
        public int WaterIndexCount { get; internal set; }
        public ReadOnlySpan<FeatureInstance> Instances => InstanceBuffer.AsSpan(0, InstanceCount);
    }
}
