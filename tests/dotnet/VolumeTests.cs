// Volumes and cave features.
using System;
using Farwold;
using static Program;

static class VolumeTests
{
    const string Solid = "'sea_level': -1000, 'biomes': [{'name': 'a', 'height': 'x / 2 + y / 4'}]," +
        "'caves': {'entrances': 0, 'overhangs': {'amount': 0}, 'arches': {'amount': 0}}";

    public static void AVolumeRunsAlongXThenYThenZ()
    {
        using Recipe recipe = Parse(Solid);
        using var world = new World(recipe, 1);
        using var context = new Context(world);
        int[] channels = { world.Channel("density"), world.Channel("block") };
        var volume = new SampleVolume(-1, 0, -0.875, 4, 3, 5, 0.5);
        var boxes = new float[2 * 60];
        context.FillVolume<float>(volume, channels, boxes);
        Entry[] tiles = world.Entries(Kind.Tile);
        for (int n = 0; n < 60; n++)
        {
            double depth = (n % 4 / 2.0 - 1) / 2 + n / 4 % 3 / 8.0 - (n / 12 / 2.0 - 0.875);
            Check(Math.Abs(boxes[n] - depth / Math.Sqrt(1.3125)) < 1e-4);
            Check(tiles[(int)boxes[60 + n]].Flags.HasFlag(EntryFlags.Empty) == depth <= 0);
        }
        Check(world.Entries(Kind.Channel)[channels[0]].Flags.HasFlag(EntryFlags.Volumetric));
        Throws<ArgumentException>(() => context.FillVolume<float>(volume, channels, new float[119]));
        Check(context.Classify(volume) == (May.HoldRock | May.HoldAir));
        volume.FirstSlice = -400;
        Check(context.Classify(volume) == May.HoldRock);
    }

    public static void AnEntranceIsLocatedAndListed()
    {
        using Recipe recipe = Parse("'caves': {}, 'biomes': [{'name': 'a', 'height': 200}]");
        using var world = new World(recipe, 1);
        using var context = new Context(world);
        Feature mouth = context.Locate("cave");
        Check(mouth.Kind == Kind.Cave);
        var found = new Feature[8];
        var area = new Area(mouth.X, mouth.Y, 1, 1) { Kind = Kind.Cave, Anchored = true };
        Check(context.ListFeatures(area, found) == 1 && found[0].Id == mouth.Id);
    }
}
