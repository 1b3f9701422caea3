// The wrapper, against the pinned hashes.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Farwold;
using static Program;

static class WrapperTests
{
    const BindingFlags All =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;
    static readonly Assembly Wrapper = typeof(World).Assembly;

    public static void OnlyTheNamesOfTheFirstReleaseAreAnEnginesToo()
    {
        // Those of the engines' types that a world generator might also want.
        string[] engines = ("Aabb Animation Area3D Basis Bounds Camera Color Curve Environment " +
            "Error Gradient Grid Image Key Light LOD Material Mesh Node Noise Object Plane Pose " +
            "Random Range Ray Rect Resource Side Space Terrain Texture Time Transform Tree " +
            "Variant Vector3 Viewport").Split();
        var taken = typeof(object).Assembly.GetExportedTypes().Append(typeof(Uri))
            .Where(type => type.Namespace is "System" or "System.IO" or "System.Threading"
                or "System.Collections.Generic" && !type.IsNested)
            .Select(type => type.Name).Concat(engines);
        string[] shared = Wrapper.GetExportedTypes().Select(type => type.Name).Intersect(taken)
            .OrderBy(name => name).ToArray();
        Check(shared.SequenceEqual(new[] { "Grid", "Pose" }), string.Join(", ", shared));
    }

    public static void BuiltInsMatchTheirPinnedHashes()
    {
        // The views of tests/pinned/snapshot.c. The last is asked for as points.
        Grid[] views =
            { new(-35, -4, 70, 9), new(1e11 - 20.5, -999999999000, 37, 5, 0.75),
            new(-200, -40, 35, 5, 11.5),
            new(-3e5, 7e8, 5, 2, 901.25), new(2000, 2000, 35, 5, 9) { Approximate = true },
                new(-9e11, -3e10, 6, 2, 47.5) };
        foreach (string name in new[] { "continents", "highlands", "ring", "survival" })
        {
            using World world = Open(name, 0xFEDCBA9876543210);
            using var context = new Context(world);
            Entry[] entries = world.Entries(Kind.Channel);
            int[] channels = Enumerable.Range(0, entries.Length).ToArray();
            var lines = new List<string> { $"fingerprint {world.Fingerprint:x16}" };
            for (int view = 0; view < views.Length; view++)
            {
                Grid grid = views[view];
                int count = grid.Columns * grid.Rows;
                var planes = new float[count * entries.Length];
                Pair[] points = Enumerable.Range(0, count)
                    .Select(i => new Pair(grid.X + i % grid.Columns * grid.Step,
                    grid.Y + i / grid.Columns * grid.Step)).ToArray();
                if (view < 5) { context.Fill<float>(grid, channels, planes); }
                else { context.Fill<float>(points, channels, planes); }
                lines.AddRange(channels.Select(n =>
                    $"channel {view} {entries[n].Name} {Hash(planes, n, count):x16}"));
            }
            Check(lines.SequenceEqual(File.ReadLines($"tests/pinned/worlds/{name}@1.txt")
                .Where(line => Regex.IsMatch(line, "^(channel|fingerprint) "))), name);
        }
    }

    static ulong Hash(float[] planes, int plane, int count) =>
        planes.Skip(plane * count).Take(count)
        .Aggregate(0UL, (hash, value) => Absorb(hash, (uint)BitConverter.SingleToInt32Bits(value)));

    public static void RaysStopOnTheSeaOrGoThroughToTheSlope()
    {
        using Recipe recipe = Parse("'biomes': [{'name': 'a', 'height': '0.75 * y'}]");
        using var world = new World(recipe, 1);
        using var context = new Context(world);
        var down = new RayQuery(new Triple(7, -8, 10), new Triple(0, 0, -2));
        RayQuery[] rays = { down, down, new(down.Origin, down.Direction, 9) };
        rays[1].ThroughWater = true;
        var hits = new RayHit[3];
        context.Raycast(rays, hits);
        Check(hits.Select(hit => (hit.Type, Math.Round(hit.Distance, 9))).SequenceEqual(
            new[] { (HitType.Water, 10.0), (HitType.Ground, 16), (HitType.Nothing, 9) }));
        Check(hits[1].Position.X == 7 && Math.Abs(hits[1].Normal.Y + 0.6) < 1e-12);
        Check(context.Raycast(rays[1]).Equals(hits[1]));
        Throws<ArgumentException>(() => context.Raycast(rays, new RayHit[2]));
        Throws<FarwoldException>(() => context.Raycast(default));
    }

    public static void ErrorsGiveTheRecipesLine()
    {
        var findings = new List<Finding>();
        FarwoldException error = Throws<FarwoldException>(() =>
            new Recipe("{\"format\": 1,\n\"biomes\": [\n{\"name\": \"a\", \"height\": \"nope\"}]}",
            "é.json", findings.Add));
        Check(error.Finding.Line == 3 && error.Finding.Path == "biomes[0].height"
            && error.Message.StartsWith("é.json:3:") && findings[0].Message == error.Message);
    }

    public static void CallbacksAreStaticAndMarkedAndCanCancelOrThrow()
    {
        Delegate[] kept = Wrapper.GetType("Farwold.Callback").GetFields(All).Where(field =>
            field.IsStatic).Select(field => field.GetValue(null)).OfType<Delegate>().ToArray();
        Check(kept.Length == 2
            && kept.All(one => one.Method.IsStatic && one.Method.CustomAttributes.Any(mark =>
            mark.AttributeType.Name == "MonoPInvokeCallbackAttribute")));
        using var context = new Context(Open("survival"));
        Throws<OperationCanceledException>(() =>
            context.ListFeatures(new Area(0, 0, 2000, 2000), default, _ => false));
        Throws<IOException>(() => context.Survey(default, 500, _ => throw new IOException()));
    }

    delegate IntPtr Allocate(IntPtr user, long bytes);
    delegate void Release(IntPtr user, IntPtr memory, long bytes);

    public static void ARecipeOutlivesItsWorldsInAnyOrderOfDisposalOrFinalisation()
    {
        var freed = new List<int>();
        Allocate allocate = (_, bytes) => Marshal.AllocHGlobal((int)bytes);
        Release release = (user, memory, _) =>
        {
            freed.Add((int)user);
            Marshal.FreeHGlobal(memory);
        };
        MemoryAllocator Tagged(int tag) => new MemoryAllocator
        {
            Allocate = Marshal.GetFunctionPointerForDelegate(allocate),
            Release = Marshal.GetFunctionPointerForDelegate(release),
            User = (IntPtr)tag
        };
        foreach (string order in new[] { "012", "021", "102", "120", "201", "210", "0", "" })
        {
            // On a thread of its own, so that no stale stack slot keeps the objects alive.
            var maker = new System.Threading.Thread(() =>
            {
                var recipe =
                    new Recipe(File.ReadAllBytes("recipes/ring@1.json"), allocator: Tagged(3));
                var world = new World(recipe, 1, new WorldOptions { Allocator = Tagged(2) });
                IDisposable[] all = { recipe, world, new Context(world, 0, Tagged(1)) };
                freed.Clear();
                foreach (char n in order) { all[n - '0'].Dispose(); }
            });
            maker.Start();
            maker.Join();
            for (int tries = 0; tries < 100 && !freed.Contains(3); tries++)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
            Check(freed.Distinct().SequenceEqual(new[] { 1, 2, 3 }), order);
        }
        GC.KeepAlive(allocate);
        GC.KeepAlive(release);
    }

    public static void TraitsRastersAndSearchesReachTheWorld()
    {
        using var recipe = new Recipe(File.ReadAllBytes("recipes/survival@1.json"));
        using var world = new World(recipe, Library.SeedFromText("7"),
            new WorldOptions { Traits = { ["coldness"] = 0.5 } });
        Check(world.Seed == 7
            && world.Entries(Kind.Trait)[world.Find(Kind.Trait, "coldness")].Value == 0.5);
        Check((string)world.Entries(
            Kind.Biome)[world.Find(Kind.Biome, "desert")].Properties["hazard"] == "heat");
        Check(recipe.Search("coldness < 9", 5, 3, default) == 3
            && Library.Schema().TrimEnd().EndsWith("}"));
        Throws<FarwoldException>(() =>
            new World(recipe, 1, new WorldOptions { Rasters = { ["none"] = new float[2, 2] } }));
        using var context = new Context(world);
        Feature found = context.Locate(world.Entries(Kind.Structure)[0].Name);
        Check(context.Describe(Id.Parse(found.Id.ToString()), out _).X == found.X);
        Throws<ArgumentException>(() =>
            context.Fill<float>(new Grid(0, 0, 2, 2), new[] { 0, 1 }, new float[7]));
    }
}
