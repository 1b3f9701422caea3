// A chunk's meshes, in the layout that the engines' shaders read.
using System;
using System.Collections.Generic;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Farwold.Streaming
{
    [StructLayout(LayoutKind.Sequential, Pack = 4)]
    public struct MorphVertex
    {
        public const int Bytes = 60;

        public Vector3 Position, Normal;
        /// <summary>In sRGB. Red is the lowest byte.</summary>
        public uint Color;
        /// <summary>
        /// Of the ground: the parent's height, its colour as a whole number, and its normal's x
        /// and z. Of water: the parent's height, the depth, and the flow's x and z.
        /// </summary>
        public Vector4 Parent;
        /// <summary>A byte for each of StreamOptions.Layers, from the lowest.</summary>
        public ulong Weights, ParentWeights;
    }

    public sealed class MorphMesh
    {
        public readonly List<MorphVertex> Vertices = new List<MorphVertex>();
        public readonly List<int> Indices = new List<int>();

        public MorphMesh() => Clear();

        /// <summary>The corners of a box that holds it at every morph.</summary>
        public Vector3 Lowest { get; private set; }
        public Vector3 Highest { get; private set; }

        internal long Bytes => (long)Vertices.Count * MorphVertex.Bytes + Indices.Count * 4L;

        internal void Clear()
        {
            Vertices.Clear();
            Indices.Clear();
            (Lowest, Highest) = (new Vector3(float.MaxValue), new Vector3(float.MinValue));
        }

        internal void Add(in MorphVertex vertex)
        {
            Vertices.Add(vertex);
            var parent = new Vector3(vertex.Position.X, vertex.Parent.X, vertex.Position.Z);
            Lowest = Vector3.Min(Lowest, Vector3.Min(vertex.Position, parent));
            Highest = Vector3.Max(Highest, Vector3.Max(vertex.Position, parent));
        }

        internal void Add(ReadOnlySpan<int> indices)
        {
            foreach (int index in indices) { Indices.Add(index); }
        }
    }

    public sealed class ChunkGeometry
    {
        /// <summary>
        /// From the chunk's corner, in world units. The ground's vertices run row by row from the
        /// south; then come its skirts, and the plain models. There may be no water.
        /// </summary>
        public readonly MorphMesh Ground = new MorphMesh(), Water = new MorphMesh();
        internal readonly List<Placement> Placements = new List<Placement>();

        public PlannedChunk Chunk { get; internal set; }
        /// <summary>Row by row from the south. Unlike the lists, it may be kept.</summary>
        public float[] Heights { get; internal set; }
        /// <summary>It is fine enough for resources and for collision.</summary>
        public bool IsNear { get; internal set; }
    }

    /// <summary>A resource or a structure in one chunk.</summary>
    struct Placement
    {
        public Model Model;
        public Feature Feature;
        public FeatureInstance Instance;
        /// <summary>The chunk's parent has it too.</summary>
        public bool IsInParent;

        /// <summary>In the world: the middle of its anchor's tile.</summary>
        public readonly Triple At(float height) =>
            new Triple(Feature.X + 0.5, Feature.Y + 0.5, height);
    }
}
