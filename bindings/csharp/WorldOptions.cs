// What a world is made from, besides its recipe and seed.
using System.Collections.Generic;
using System.Linq;

namespace Farwold
{
    public sealed class WorldOptions
    {
        public Isa Isa { get; set; }
        public MemoryAllocator? Allocator { get; set; }
        public Dictionary<string, double> Traits { get; } = new Dictionary<string, double>();
        /// <summary>Each is [row, column], from the lowest y.</summary>
        public Dictionary<string, float[,]> Rasters { get; } = new Dictionary<string, float[,]>();

        internal unsafe fwl_world_options Pin(Pins pins) => new fwl_world_options
        {
            size = sizeof(fwl_world_options),
            isa = Isa,
            trait_count = Traits.Count,
            raster_count = Rasters.Count,
            traits = pins.Array(Traits.Select(trait => new fwl_trait
            {
                size = sizeof(fwl_trait),
                name = pins.Text(trait.Key),
                value = trait.Value
            }).ToArray()),
            rasters =
                pins.Array(Rasters.Select(raster => Pin(pins, raster.Key, raster.Value)).ToArray()),
            allocator = Allocator.HasValue ? pins.Array(new[] { Allocator.Value }) : default,
        };

        static unsafe fwl_raster Pin(Pins pins, string name, float[,] pixels)
        {
            var values = new float[pixels.Length];
            System.Buffer.BlockCopy(pixels, 0, values, 0, values.Length * sizeof(float));
            return new fwl_raster
            {
                size = sizeof(fwl_raster),
                columns = pixels.GetLength(1),
                rows = pixels.GetLength(0),
                name = pins.Text(name),
                values = pins.Array(values)
            };
        }
    }
}
