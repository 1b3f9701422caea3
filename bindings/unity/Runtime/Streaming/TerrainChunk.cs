// One Terrain tile, in the arrays that Unity takes.
using System;
using System.Collections.Generic;
using System.Numerics;

namespace Farwold.Streaming
{
    public sealed class TerrainChunk : Chunk
    {
        /// <summary>
        /// [z, x], from 0 to 1. The last row and column are the neighbours' first.
        /// </summary>
        public readonly float[,] Heights;
        /// <summary>
        /// [z, x, layer], summing to 1. Unity stretches it from edge to edge, so edges are shared
        /// here too.
        /// </summary>
        public readonly float[,,] Splats;
        /// <summary>
        /// In world units from the tile's corner, with Y the height. Fronts are clockwise from
        /// above.
        /// </summary>
        public readonly List<Vector3> WaterVertices = new List<Vector3>();
        public readonly List<int> WaterTriangles = new List<int>();
        readonly TerrainPlan plan;
        readonly bool listsFeatures;
        readonly int side;
        [ThreadStatic] static float[] planes;

        public TerrainChunk(TerrainPlan plan, bool listsFeatures)
        {
            (this.plan, this.listsFeatures, side) = (plan, listsFeatures, plan.Cells + 1);
            Heights = new float[side, side];
            Splats = new float[plan.Cells, plan.Cells, plan.Layers.Length];
        }

        /// <summary>
        /// The heights that 0 and 1 stand for: the plan's, widened where the ground leaves them.
        /// </summary>
        public float Lowest { get; private set; }
        public float Highest { get; private set; }

        public override void Generate(Context context)
        {
            int length = side * side * plan.Channels.Length;
            if (planes == null || planes.Length < length) { planes = new float[length]; }
            var grid = new Grid(0, 0, side, side, plan.Step)
            {
                FirstColumn = Column * plan.Cells,
                FirstRow = Row * plan.Cells
            };
            context.Fill<float>(grid, plan.Channels, planes);
            if (IsCancelled) { return; }
            ScaleHeights(planes);
            MixSplats(planes);
            LayWater(planes);
            if (listsFeatures) { ListFeatures(context, plan.Side); }
        }

        void ScaleHeights(float[] samples)
        {
            (Lowest, Highest) = (plan.Lowest, plan.Highest);
            for (int i = 0; i < side * side; i++)
            {
                (Lowest, Highest) = (Math.Min(Lowest, samples[i]), Math.Max(Highest, samples[i]));
            }
            for (int i = 0; i < side * side; i++)
            {
                Heights[i / side, i % side] =
                    Math.Clamp((samples[i] - Lowest) / (Highest - Lowest), 0, 1);
            }
        }

        int Nearest(int texel) => texel < plan.Cells / 2 ? texel : texel + 1;

        void MixSplats(float[] samples)
        {
            Array.Clear(Splats, 0, Splats.Length);
            int plane = side * side;
            for (int texel = 0; texel < plan.Cells * plan.Cells; texel++)
            {
                int z = texel / plan.Cells, x = texel % plan.Cells,
                    at = Nearest(z) * side + Nearest(x);
                int biome = (int)samples[2 * plane + at];
                float total = 0;
                for (int slot = 0; slot < TerrainPlan.SplatSlots; slot++)
                {
                    total += samples[(4 + 2 * slot) * plane + at];
                }
                if (plan.IsOverlay[biome] || total <= 0)
                {
                    Splats[z, x, plan.LayerOfBiome[biome]] = 1;
                    continue;
                }
                for (int slot = 0; slot < TerrainPlan.SplatSlots; slot++)
                {
                    float weight = samples[(4 + 2 * slot) * plane + at];
                    if (weight > 0)
                    {
                        int blended = (int)samples[(3 + 2 * slot) * plane + at];
                        Splats[z, x, plan.LayerOfBiome[blended]] += weight / total;
                    }
                }
            }
        }

        // Each cell with a wet corner is covered, so the shore is where the ground cuts the water.
        // A flat run of cells is one quad.
        void LayWater(float[] samples)
        {
            const float Tolerance = 1e-3f;
            WaterVertices.Clear();
            WaterTriangles.Clear();
            Span<float> corners = stackalloc float[4];
            for (int z = 0; z < plan.Cells; z++)
            {
                float run = float.NaN;
                for (int x = 0; x < plan.Cells; x++)
                {
                    float surface = Surface(samples, z * side + x, corners);
                    bool isFlat = true;
                    foreach (float corner in corners)
                    {
                        isFlat &= Math.Abs(corner - surface) < Tolerance;
                    }
                    if (isFlat && Math.Abs(surface - run) < Tolerance)
                    {
                        WaterVertices[WaterVertices.Count - 3] = At(x + 1, z, run);
                        WaterVertices[WaterVertices.Count - 1] = At(x + 1, z + 1, run);
                        continue;
                    }
                    run = isFlat ? surface : float.NaN;
                    if (!float.IsNaN(surface)) { AddQuad(x, z, corners); }
                }
            }
        }

        /// <summary>
        /// The mean surface of a cell's wet corners, which its dry corners take; NaN if all are
        /// dry.
        /// </summary>
        float Surface(float[] samples, int first, Span<float> corners)
        {
            float sum = 0, wet = 0;
            for (int n = 0; n < 4; n++)
            {
                int at = first + n / 2 * side + n % 2;
                float depth = samples[side * side + at];
                corners[n] = depth > 0 ? samples[at] + depth : float.NaN;
                if (depth > 0) { (sum, wet) = (sum + corners[n], wet + 1); }
            }
            foreach (ref float corner in corners)
            {
                corner = float.IsNaN(corner) ? sum / wet : corner;
            }
            return sum / wet;
        }

        Vector3 At(int x, int z, float height) =>
            new Vector3((float)(x * plan.Step), height, (float)(z * plan.Step));

        void AddQuad(int x, int z, Span<float> corners)
        {
            foreach (int corner in stackalloc[] { 0, 2, 1, 1, 2, 3 })
            {
                WaterTriangles.Add(WaterVertices.Count + corner);
            }
            for (int n = 0; n < 4; n++) { WaterVertices.Add(At(x + n % 2, z + n / 2, corners[n])); }
        }
    }
}
