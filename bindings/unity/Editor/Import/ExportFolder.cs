// Reads the folder of `farwold export --to unity`. It needs nothing of Unity's.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

#pragma warning disable CS0649 // JsonUtility sets the fields, which bear the manifest's names.

namespace Farwold.Import
{
    [Serializable]
    sealed class ExportManifest
    {
        public string target;
        public double step;
        public int[] tile_size;
        public double[] origin;
        public HeightRange height;
        public Entry[] biomes, materials, models;
        public TileFile[] files;
        public Tile[] tiles;

        [Serializable]
        public sealed class HeightRange { public double min, max; }

        [Serializable]
        public sealed class Entry
        {
            public string kind, name, color;
            public float height, radius;
        }

        [Serializable]
        public sealed class TileFile { public string name, holds; }

        [Serializable]
        public sealed class Tile
        {
            public string tile;
            public double[] area;
        }
    }

    /// <summary>A line of instances*.jsonl.</summary>
    [Serializable]
    sealed class ExportInstance
    {
        public string kind, name, id;
        public float[] position;
        public float rotation, scale;
    }

    sealed class ExportFolder
    {
        /// <summary>The steps in the range of heights.</summary>
        public const float Levels = 65536;

        readonly string path;

        public ExportFolder(string path, ExportManifest manifest)
        {
            if (manifest.target != "unity")
                throw new InvalidDataException($"{path} is not an export made with --to unity.");
            this.path = path;
            Manifest = manifest;
            var missing = manifest.tiles.SelectMany(tile => manifest.files.Select(file => PathOf(file, tile)))
                .FirstOrDefault(file => !File.Exists(file));
            if (missing != null)
                throw new InvalidDataException($"{missing} is missing. Run the export again to finish it.");
        }

        public ExportManifest Manifest { get; }

        /// <summary>Samples along a tile.</summary>
        public int Side => Manifest.tile_size[0];

        public ExportManifest.Entry[] Layers => Manifest.materials?.Length > 0 ? Manifest.materials : Manifest.biomes;

        string PathOf(ExportManifest.TileFile file, ExportManifest.Tile tile) =>
            Path.Combine(path, file.name.Replace("{tile}", tile.tile));

        public IEnumerable<string> Files(ExportManifest.Tile tile, string holds) =>
            Manifest.files.Where(file => file.holds == holds).Select(file => PathOf(file, tile));

        /// <summary>A RAW file's values as [z, x], from 0 to 1.</summary>
        public float[,] ReadRaw(string file)
        {
            byte[] bytes = File.ReadAllBytes(file);
            if (bytes.Length != 2 * Side * Side)
                throw new InvalidDataException($"{file} is damaged. Run the export again to mend it.");
            var values = new float[Side, Side];
            for (int i = 0; i < Side * Side; i++)
                values[i / Side, i % Side] = (bytes[2 * i] | bytes[2 * i + 1] << 8) / Levels;
            return values;
        }

        /// <summary>For each layer, the one that draws it: itself if it is among the <paramref name="most"/>
        /// that cover the most ground, and otherwise the one of those that is nearest in colour.</summary>
        public int[] MergeLayers(long[] cover, int most)
        {
            int[] colors = Layers.Select(layer => Convert.ToInt32(layer.color.Substring(1), 16)).ToArray();
            var all = Enumerable.Range(0, colors.Length);
            int[] kept = all.OrderByDescending(i => cover[i]).Take(most).ToArray();
            double Distance(int a, int b) =>
                new[] { 0, 8, 16 }.Sum(shift => Math.Pow((colors[a] >> shift & 255) - (colors[b] >> shift & 255), 2));
            return all.Select(i => kept.Contains(i) ? i : kept.OrderBy(j => Distance(i, j)).First()).ToArray();
        }

        /// <summary>The water's quads, each as its south-west, north-west, north-east and south-east corners,
        /// in samples and in the heights' scale. Level quads in a row are joined.</summary>
        public static IEnumerable<(int x, float y, int z)> WaterCorners(float[,] ground, float[,] surface)
        {
            int quads = ground.GetLength(0) - 1;
            bool IsLevel(int x, int z, float top) => surface[z, x] == top && surface[z + 1, x] == top;
            for (int z = 0; z < quads; z++)
            {
                for (int west = 0, east = 1; west < quads; west = east++)
                {
                    float top = surface[z, west];
                    if (IsLevel(west, z, top) && IsLevel(east, z, top))
                    {
                        while (east < quads && IsLevel(east + 1, z, top))
                            east++;
                    }
                    if (top == 0 && IsLevel(west, z, 0) && IsLevel(east, z, 0))
                        continue;
                    yield return WaterCorner(ground, surface, west, z);
                    yield return WaterCorner(ground, surface, west, z + 1);
                    yield return WaterCorner(ground, surface, east, z + 1);
                    yield return WaterCorner(ground, surface, east, z);
                }
            }
        }

        // A dry corner takes the height of the water beside it, so that the surface runs on into the bank.
        static (int x, float y, int z) WaterCorner(float[,] ground, float[,] surface, int x, int z)
        {
            if (surface[z, x] > 0)
                return (x, surface[z, x], z);
            int last = ground.GetLength(0) - 1;
            float beside = 0;
            for (int j = Math.Max(z - 1, 0); j <= Math.Min(z + 1, last); j++)
            {
                for (int i = Math.Max(x - 1, 0); i <= Math.Min(x + 1, last); i++)
                    beside = Math.Max(beside, surface[j, i]);
            }
            return (x, Math.Min(beside, ground[z, x] - 1 / Levels), z);
        }
    }
}
