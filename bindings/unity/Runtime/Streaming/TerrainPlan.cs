// What all baked Terrain tiles share, and a meshed chunk in the arrays that a Terrain takes.
using System;
using System.Linq;

namespace Farwold.Streaming
{
    public sealed class TerrainPlan
    {
        /// <summary>In metres: Unity's limit on a Terrain's width.</summary>
        public const double WidestTile = 100000;
        const int MostTilesEachWay = 64;

        public readonly int Cells;
        public readonly double Step;
        /// <summary>The material or biome after which each layer is coloured and named.</summary>
        public readonly Entry[] Layers;
        readonly int[] layerOf;

        /// <summary>Those `kept` are the last of `entries` to give up their own layers.</summary>
        public TerrainPlan(Entry[] entries, string[] kept, int mostLayers, int cells, double step,
            double metresPerUnit)
        {
            string fault = cells < 32 || cells > 1024 || (cells & (cells - 1)) != 0
                ? "A tile has 32, 64, 128, 256, 512 or 1024 cells a side."
                : !(step >= Library.MinStep) || step % Library.MinStep != 0
                ? "The step must be a multiple of 1/256, such as 0.5, 1 or 2."
                : cells * step * metresPerUnit > WidestTile
                ? $"A tile would be wider than Unity's {WidestTile}. Lower the cells or the step."
                : mostLayers < 1 ? "There must be a layer." : null;
            if (fault != null) { throw new ArgumentException(fault); }
            (Cells, Step) = (cells, step);
            // Of the two nearest colours the later gives way, until the rest fit.
            var layers = entries.OrderBy(entry => !kept.Contains(entry.Name)).ToList();
            while (layers.Count > mostLayers)
            {
                layers.Remove(layers.Skip(1).OrderBy(late => kept.Contains(late.Name))
                    .ThenBy(late => layers.TakeWhile(early => early != late)
                        .Min(early => Contrast(early, late))).First());
            }
            Layers = layers.ToArray();
            layerOf = entries.Select(entry => layers.IndexOf(layers.Contains(entry)
                ? entry : layers.OrderBy(layer => Contrast(layer, entry)).First())).ToArray();
        }

        public double Side => Cells * Step;

        /// <summary>The tiles that reach within `radius` of `centre`.</summary>
        public PlannedChunk[] Tiles(Pair centre, double radius)
        {
            if (!(radius >= 0 && radius <= MostTilesEachWay * Side))
            {
                throw new ArgumentException(
                    $"The radius must be from 0 to {MostTilesEachWay} tiles.");
            }
            int reach = (int)(radius / Side) + 1;
            long[] Around(double at) => Enumerable.Range(-reach, 2 * reach + 1)
                .Select(n => (long)Math.Floor(at / Side) + n).ToArray();
            double Gap(long tile, double at) =>
                Math.Pow(Math.Max(Math.Abs((tile + 0.5) * Side - at) - Side / 2, 0), 2);
            return (from row in Around(centre.Y)
                    from column in Around(centre.X)
                    where Gap(column, centre.X) + Gap(row, centre.Y) <= radius * radius
                    select new PlannedChunk
                    {
                        Columns = Cells,
                        Rows = Cells,
                        FirstColumn = column * Cells,
                        FirstRow = row * Cells,
                        Step = Step
                    }).ToArray();
        }

        /// <summary>[z, x], from 0 at `lowest` to 1 at `highest`.</summary>
        public float[,] Heights(float[] heights, float lowest, float highest)
        {
            var scaled = new float[Cells + 1, Cells + 1];
            for (int n = 0; n < scaled.Length; n++)
            {
                scaled[n / (Cells + 1), n % (Cells + 1)] =
                    (heights[n] - lowest) / (highest - lowest);
            }
            return scaled;
        }

        /// <summary>
        /// [z, x, layer], summing to 1. Unity stretches it from edge to edge, so neighbours share
        /// their edges here too.
        /// </summary>
        public float[,,] Splats(ChunkMesh mesh)
        {
            int Nearest(int texel) => texel < Cells / 2 ? texel : texel + 1;
            var splats = new float[Cells, Cells, Layers.Length];
            for (int texel = 0; texel < Cells * Cells; texel++)
            {
                int z = texel / Cells, x = texel % Cells;
                int first = (Nearest(z) * (Cells + 1) + Nearest(x)) * layerOf.Length;
                for (int n = 0; n < layerOf.Length; n++)
                {
                    splats[z, x, layerOf[n]] += mesh.Weights[first + n] / 255f;
                }
            }
            return splats;
        }

        static int Contrast(Entry a, Entry b) => new[] { 0, 8, 16 }.Select(shift =>
            (a.Color >> shift & 255) - (b.Color >> shift & 255)).Sum(gap => gap * gap);
    }
}
