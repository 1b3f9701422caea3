// The buffers that a mesher fills, as fwl_mesh describes them. Use one for many chunks.
using System;
using System.Numerics;

namespace Farwold
{
    public sealed class ChunkMesh
    {
        readonly int weightCount;
        internal FeatureInstance[] InstanceBuffer = new FeatureInstance[1024];
        internal int InstanceCount;

        /// <summary>
        /// With room for any chunk of `mesher`. If caves need more, the arrays are replaced. Without
        /// parents, their buffers are null, and a chunk's place and size may be odd.
        /// </summary>
        public ChunkMesh(Mesher mesher, bool hasParents = true)
        {
            weightCount = mesher.WeightCount;
            Allocate(mesher.Info.vertex_capacity, mesher.Info.index_capacity, hasParents);
        }

        public Vector3[] Positions { get; private set; }
        public Vector3[] Normals { get; private set; }
        public float[] Heights { get; private set; }
        /// <summary>The mesher's WeightCount for each vertex.</summary>
        public byte[] Weights { get; private set; }
        /// <summary>Red is the lowest byte, and daylight the highest.</summary>
        public uint[] Colors { get; private set; }
        public ushort[] Tiles { get; private set; }
        public int[] Indices { get; private set; }
        public float[] ParentHeights { get; private set; }
        public Vector3[] ParentNormals { get; private set; }
        public byte[] ParentWeights { get; private set; }
        public uint[] ParentColors { get; private set; }
        public Vector3[] WaterPositions { get; private set; }
        public float[] WaterDepths { get; private set; }
        public Vector3[] WaterFlows { get; private set; }
        public byte[] WaterDaylights { get; private set; }
        public float[] WaterParentHeights { get; private set; }
        public int[] WaterIndices { get; private set; }
        public int VertexCount { get; internal set; }
        public int IndexCount { get; internal set; }
        public int WaterVertexCount { get; internal set; }
        public int WaterIndexCount { get; internal set; }
        public ReadOnlySpan<FeatureInstance> Instances => InstanceBuffer.AsSpan(0, InstanceCount);

        internal void Allocate(int vertices, int indices, bool hasParents)
        {
            (Positions, Normals) = (new Vector3[vertices], new Vector3[vertices]);
            (WaterPositions, WaterFlows) = (new Vector3[vertices], new Vector3[vertices]);
            (Heights, WaterDepths) = (new float[vertices], new float[vertices]);
            (Weights, Colors) = (new byte[checked(vertices * weightCount)], new uint[vertices]);
            (Tiles, WaterDaylights) = (new ushort[vertices], new byte[vertices]);
            (Indices, WaterIndices) = (new int[indices], new int[indices]);
            if (!hasParents) { return; }
            (ParentHeights, WaterParentHeights) = (new float[vertices], new float[vertices]);
            (ParentNormals, ParentColors) = (new Vector3[vertices], new uint[vertices]);
            ParentWeights = new byte[Weights.Length];
        }
    }
}
