// A recipe and a seed. It is immutable, and threads may share it.
using System;

namespace Farwold
{
    public sealed unsafe class World : IDisposable
    {
        internal readonly Handle Handle;
        readonly fwl_world_info info;

        public World(Recipe recipe, ulong seed, WorldOptions options = null)
        {
            using Handle.Lease lease =
                (recipe ?? throw new ArgumentNullException(nameof(recipe))).Handle.Hold();
            using var pins = new Pins();
            fwl_world_options pinned = (options ?? new WorldOptions()).Pin(pins);
            var filled = new fwl_world_info { size = sizeof(fwl_world_info) };
            fwl_error error;
            IntPtr world;
            Native.Check(Native.fwl_world_create(recipe.Handle, seed, &pinned, &world, &error),
                &error);
            Handle = new Handle(world, recipe.Handle, Native.fwl_world_destroy);
            Native.Check(Native.fwl_world_get_info(Handle, &filled, &error), &error);
            (info, Name, Description) =
                (filled, Native.Text(filled.name), Native.Text(filled.description));
        }

        public string Name { get; }
        public string Description { get; }
        public Isa Isa => info.isa;
        public ulong Seed => info.seed;
        public ulong Fingerprint => info.fingerprint;
        public double Amplitude => info.amplitude;
        public double SeaLevel => info.sea_level;
        public double BlendRadius => info.blend_radius;
        public int Levels => info.levels;
        public double SurveyRadius => info.survey_radius;
        public double LargestScale => info.largest_scale;
        /// <summary>0 for a plane.</summary>
        public double Circumference => info.circumference;
        /// <summary>0 without rivers, as is the next.</summary>
        public double RiverSpacing => info.river_spacing;
        public double RiverValley => info.river_valley;
        /// <summary>0 without landforms.</summary>
        public double LandformSpacing => info.landform_spacing;

        /// <summary>Of a biome, in tiles; 1 if the recipe keeps its specks.</summary>
        public double SmallestPatch => info.smallest_patch;

        public int Count(Kind kind) => Native.fwl_world_count(Handle, kind);

        public int Channel(string name) => Find(Kind.Channel, name);

        public int Find(Kind kind, string name)
        {
            using var pins = new Pins();
            fwl_error error;
            int index;
            Native.Check(Native.fwl_world_find(Handle, kind, pins.Text(name), &index, &error),
                &error);
            return index;
        }

        public Entry[] Entries(Kind kind)
        {
            using Handle.Lease lease = Handle.Hold();
            var entries = new Entry[Count(kind)];
            for (int n = 0; n < entries.Length; n++) { entries[n] = Read(kind, n); }
            return entries;
        }

        /// <summary>Its contexts go on working.</summary>
        public void Dispose() => Handle.Dispose();

        Entry Read(Kind kind, int index)
        {
            fwl_error error;
            var native = new fwl_entry { size = sizeof(fwl_entry) };
            Native.Check(Native.fwl_world_get_entry(Handle, kind, index, &native, &error), &error);
            var entry = new Entry(native);
            for (int nth = 0; nth < native.property_count; nth++)
            {
                var property = new fwl_property { size = sizeof(fwl_property) };
                Native.Check(Native.fwl_world_get_property(Handle, kind, index, nth, &property,
                    &error), &error);
                entry.Properties[Native.Text(property.name)] =
                    Native.Text(property.text) ?? (object)property.number;
            }
            for (int nth = 0; nth < native.link_count; nth++)
            {
                var link = new Link { Size = sizeof(Link) };
                Native.Check(Native.fwl_world_get_link(Handle, kind, index, nth, &link, &error),
                    &error);
                entry.Links[nth] = link;
            }
            return entry;
        }
    }
}
