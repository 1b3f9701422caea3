// What a WorldStreamer shows, and with what means.
using System;

namespace Farwold.Streaming
{
    public sealed class StreamOptions
    {
        public const int Quads = 64, MostLayers = 8;

        /// <summary>Any in which the second axis is height: Unity, Godot or Gltf.</summary>
        public Axes Axes { get; set; } = Axes.Gltf;
        /// <summary>Of the finest chunks.</summary>
        public double Step { get; set; } = 1;
        /// <summary>All ground this near to a viewer is shown.</summary>
        public double Horizon { get; set; } = 10000;
        /// <summary>About how far resources and collision reach. Structures reach 4 times as far.
        /// </summary>
        public double Radius { get; set; } = 1024;
        /// <summary>For the chunks' geometry. Where it is short, distant detail goes first.
        /// </summary>
        public long BudgetBytes { get; set; } = 384 << 20;
        /// <summary>With none, Update builds the chunks itself.</summary>
        public int Threads { get; set; } = Math.Clamp(Environment.ProcessorCount - 1, 1, 4);
        /// <summary>
        /// The materials whose weights each vertex carries, up to MostLayers. In a world without
        /// materials, they are biomes.
        /// </summary>
        public string[] Layers { get; set; } = Array.Empty<string>();
        /// <summary>
        /// The resources and structures that the scene has models for. The others get plain ones.
        /// </summary>
        public string[] Models { get; set; } = Array.Empty<string>();

        /// <summary>The planner shows a chunk up to about 3 of its sides away.</summary>
        internal double NearStep => Step
            * Math.Pow(2, Math.Max(Math.Floor(Math.Log(Radius / (2.99 * Quads * Step), 2)), 0));
    }
}
