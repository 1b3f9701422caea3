// Makes the `content` lines of the pins through the wrapper, as tests/pinned/contents.c does in C.
using System;
using System.Collections.Generic;
using System.Linq;
using Farwold;

sealed class ContentDigest
{
    const int Room = 4096, Side = 96;
    readonly Recipe recipe;
    readonly World world;
    readonly Context context;
    ulong hash;

    public ContentDigest(Recipe recipe, World world, Context context) =>
        (this.recipe, this.world, this.context) = (recipe, world, context);

    public IEnumerable<string> Lines()
    {
        foreach (Entry river in world.Entries(Kind.River))
        {
            AddNearest(river.Name, 0);
            yield return End(river.Name);
        }
        if (world.Circumference > 0)
        {
            AddOutline();
            yield return End("outline");
            AddFeatures(new Area(-1500, -1000, 3000, 2000));
            yield return End("features");
        }
        foreach (Entry happening in world.Entries(Kind.Event))
        {
            AddNumbers(happening.Value, (int)happening.Flags);
            AddText(happening.Text);
        }
        yield return End("history");
        foreach (Kind kind in new[] { Kind.Spawn, Kind.Biome, Kind.Structure })
        {
            Entry[] entries = world.Entries(kind);
            for (int n = 0; n < entries.Length; n++)
            {
                bool isOverlay = entries[n].Flags.HasFlag(EntryFlags.Overlay);
                if (kind == Kind.Biome && !isOverlay) { continue; }
                AddNearest(entries[n].Name, n % 2 * 9e11);
                yield return End(entries[n].Name);
            }
        }
        AddSurvey();
        yield return End("survey");
        Entry[] resources = world.Entries(Kind.Resource);
        var seeds = new ulong[3];
        long count = recipe.Search($"count({resources[resources.Length / 2].Name}) > 2", 0, 3,
            seeds, 30);
        foreach (ulong seed in seeds.Take((int)count)) { Add(seed); }
        yield return End("search");
    }

    string End(string what)
    {
        string line = $"content {what} {hash:x16}";
        hash = 0;
        return line;
    }

    void Add(ulong word) => hash = Program.Absorb(hash, word);

    void AddNumbers(params double[] numbers)
    {
        foreach (double number in numbers) { Add((ulong)BitConverter.DoubleToInt64Bits(number)); }
    }

    void AddText(string text)
    {
        foreach (byte unit in System.Text.Encoding.UTF8.GetBytes(text)) { Add(unit); }
    }

    void Add(Feature f)
    {
        Add(f.Id.High);
        Add(f.Id.Low);
        AddNumbers(f.Bounds.X, f.Bounds.Y, f.Bounds.Width, f.Bounds.Height, (int)f.Kind, f.Index);
        AddNumbers(f.Level, f.X, f.Y, f.Height, f.Depth, f.Rotation, f.Scale, f.Variant);
    }

    void AddFeatures(Area area)
    {
        var features = new Feature[Room];
        foreach (Feature feature in features.Take(context.ListFeatures(area, features)))
        {
            Add(feature);
        }
    }

    void AddOutline()
    {
        var vertices = new RingVertex[Room];
        int count = context.RingOutline(new Stretch { X = -100, Length = 300 }, vertices);
        foreach (RingVertex vertex in vertices.Take(count))
        {
            Pose there = context.RingToPlane(vertex.X, vertex.Altitude);
            Pose back = context.RingFromPlane(vertex.Position.X, vertex.Position.Y);
            AddNumbers(vertex.X, vertex.Altitude, there.Position.X, there.Up.Y);
            AddNumbers(there.Normal.X, there.Normal.Y, back.X, back.Altitude);
        }
    }

    void AddNearest(string name, double x)
    {
        Feature found;
        try { found = context.Locate(name, x); }
        catch (FarwoldException) { found = context.Locate(name); }
        Add(found);
        Detail[] details = Array.Empty<Detail>();
        if (found.Kind is Kind.Structure or Kind.River)
        {
            found = context.Describe(found.Id, out details);
        }
        foreach (Detail detail in details)
        {
            AddNumbers((int)detail.Type, detail.Index, detail.Count + detail.Degrees,
                detail.X, detail.Y);
            if (detail.Type >= DetailType.Point)
            {
                AddNumbers(detail.Height, detail.Width, detail.Flow);
            }
            Add(detail.Target.High ^ detail.Target.Low);
            AddText(detail.Text);
        }
        int levels = details.Count(detail => detail.Type == DetailType.Shaft);
        for (int level = 0; level <= levels; level++)
        {
            AddGround(found.X - Side / 2, found.Y - Side / 2, level);
        }
    }

    void AddGround(double x, double y, int level)
    {
        int[] channels = Array.ConvertAll(new[] { "tile", "ground_tile", "height", "biome" },
            world.Channel);
        var planes = new double[channels.Length * Side * Side];
        context.Fill<double>(new Grid(x, y, Side, Side) { Level = level }, channels, planes);
        AddNumbers(planes);
        var area = new Area(x, y, Side, Side) { Level = level };
        Add((ulong)context.ListFeatures(area, default));
        AddFeatures(area);
    }

    void AddSurvey()
    {
        var tallies = new Tally[Room];
        foreach (Tally tally in tallies.Take(context.Survey(tallies, 60)))
        {
            AddNumbers((int)tally.Kind, tally.Index, (int)tally.Rating);
            AddNumbers(tally.IsWithinReach ? 1 : 0, (uint)tally.Lacks);
            Add((ulong)tally.Count);
        }
    }
}
