// The Unity package's engine-free code.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Threading;
using Farwold;
using Farwold.Streaming;
using static Program;

static class UnityTests
{
    static TerrainPlan Plan(World world, int mostLayers, double step = 1, params string[] kept) =>
        new TerrainPlan(world.Entries(world.Count(Kind.Material) > 0 ? Kind.Material : Kind.Biome),
            kept, mostLayers, 32, step, 1);

    static ChunkMesh Tile(World world, TerrainPlan plan, double x, double y)
    {
        using var context = new Context(world);
        using var mesher = new Mesher(world, new MesherOptions { Quads = 32, Exact = true });
        var mesh = new ChunkMesh(mesher, false);
        mesher.Fill(context, plan.Tiles(new Pair(x, y), 0).Single(), mesh);
        return mesh;
    }

    static void Settle<T>(ChunkStreamer<T> streamer, double x, double y, double radius)
        where T : Chunk =>
        Check(SpinWait.SpinUntil(() =>
        {
            streamer.Update(new Pair(x, y), radius, 9);
            return streamer.Pending == 0;
        }, 60000));

    public static void ASlopeKeepsItsAxes()
    {
        using Recipe recipe = Parse("'biomes': [{'name': 'a', 'height': 'x + 2 * y'}]");
        using var world = new World(recipe, 1);
        TerrainPlan plan = Plan(world, 4);
        float[,] heights = plan.Heights(Tile(world, plan, 1, 1).Heights, -28, 100);
        Check(heights[3, 5] == (5 + 6 + 28) / 128f);
        var far = new Frame(1e11, -1e11, 2);
        Check(far.ToScene(1e11 + 0.25, -1e11 + 3, 5) == new Vector3(0.5f, 10, 6)
            && far.ToWorld(0.5f, 6).Y == -1e11 + 3);
    }

    public static void ABakeCoversItsRadiusWithTilesThatUnityAllows()
    {
        using World world = Open("highlands");
        Check(Plan(world, 8).Tiles(new Pair(16, -16), 17).Length == 5);
        Check(Plan(world, 8, 3125).Side == 100000);
        Check(Throws<ArgumentException>(() => Plan(world, 8, 3126)).Message.Contains("100000"));
        Throws<ArgumentException>(() =>
            _ = new TerrainPlan(world.Entries(Kind.Biome), new string[0], 8, 1024, 1, 100));
    }

    public static void TilesShareEdgesAndSplatsSumToOneWithFewLayers()
    {
        using World world = Open("continents", 1, 2);
        TerrainPlan plan = Plan(world, 3, 16, "dry_grass", "scree");
        Check(plan.Layers.Length == 3 && plan.Layers[0].Name == "dry_grass"
            && plan.Layers[1].Name == "scree");
        float[,,] here = plan.Splats(Tile(world, plan, -1, -1)),
            east = plan.Splats(Tile(world, plan, 1, -1));
        for (int texel = 0; texel < 32 * 32; texel++)
        {
            int z = texel / 32, x = texel % 32;
            Check(here[z, 31, x % 3] == east[z, 0, x % 3]);
            Check(Math.Abs(here[z, x, 0] + here[z, x, 1] + here[z, x, 2] - 1) < 1e-6);
        }
    }

    public static void AnOverlayTakesAllTheSplatWhereItLiesAndNoneElsewhere()
    {
        using Recipe recipe = Parse(@"'biomes': [{'name': 'grass', 'height': 5}],
            'overlays': [{'name': 'road', 'when': 'x < 7.5 and y > 23.5'}]");
        using var world = new World(recipe, 1);
        TerrainPlan plan = Plan(world, 4);
        float[,,] splats = plan.Splats(Tile(world, plan, 1, 1));
        for (int texel = 0; texel < 32 * 32; texel++)
        {
            // Texels run from edge to edge, so they are 32/31 apart.
            int z = texel / 32, x = texel % 32;
            int road = x * 32 / 31.0 < 7.5 && z * 32 / 31.0 > 23.5 ? 1 : 0;
            Check(splats[z, x, 1] == road && splats[z, x, 0] == 1 - road, $"{x}, {z}");
        }
    }

    public static void ChunksComeNearestFirstAndPacingAtABorderLoadsNothing()
    {
        using World world = Open("ring");
        var shown = new List<(int, int)>();
        int hidden = 0;
        using var streamer = new ChunkStreamer<TileChunk>(world, 32, 0, () =>
            new TileChunk(world, 0), chunk => shown.Add(chunk.FirstCell(64, 0)), _ => hidden++);
        Settle(streamer, -3, 16, 10);
        Check(shown.SequenceEqual(new[] { (-96, 0), (-64, 0) }));
        foreach (int x in new[] { 15, -15, 15 }) { Settle(streamer, x, 16, 10); }
        Check(shown.Count == 2 && hidden == 0);
        Settle(streamer, 48, 16, 10);
        Check(hidden == 1);
    }

    public static void WorkersShowEachChunkOnceWhileTheTargetJumps()
    {
        using World world = Open("survival");
        var alive = new HashSet<(long, long)>();
        var streamer = new ChunkStreamer<TileChunk>(world, 32, 3, () => new TileChunk(world, 0),
            chunk => Check(alive.Add((chunk.Column, chunk.Row))),
            chunk => Check(alive.Remove((chunk.Column, chunk.Row))));
        var random = new Random(1);
        for (int jump = 0; jump < 60; jump++)
        {
            streamer.Update(new Pair(random.Next(-150, 150), 0), 50, 2);
            Thread.Sleep(jump % 3);
        }
        Settle(streamer, 0, 0, 50);
        Check(alive.IsSupersetOf(new[] { (-2L, -1L), (0, 0), (1, 1) }));
        streamer.Dispose();
        Check(alive.Count == 0);
    }

    public static void AWorkersFailureReachesTheCaller()
    {
        using World world = Open("ring");
        using var streamer = new ChunkStreamer<TileChunk>(world, 32, 1, () =>
            new TileChunk(world, 99), _ => { }, _ => { });
        Throws<FarwoldException>(() => Settle(streamer, 16, 16, 1));
        Check(streamer.Pending == 0);
    }

    public static void StreamingMakesNoGarbageOnceWarm()
    {
        using World world = Open("survival");
        int shown = 0;
        using var streamer = new ChunkStreamer<TileChunk>(world, 32, 0, () =>
            new TileChunk(world, 0), _ => shown++, _ => { });
        long before = 0;
        for (int visit = 0; visit < 24; visit++)
        {
            if (visit == 16) { before = GC.GetAllocatedBytesForCurrentThread(); }
            streamer.Update(new Pair(visit % 8 * 320 + 16, 16), 1, 9);
        }
        long garbage = GC.GetAllocatedBytesForCurrentThread() - before;
        Check(garbage == 0 && shown == 24, $"{garbage} bytes");
    }

    public static void ARingClosesAndItsMeshFillsItClockwise()
    {
        using Recipe recipe = Parse(@"'ring': {'circumference': 1000, 'segment_length': 100},
            'biomes': [{'name': 'a', 'height': 5}]");
        using var world = new World(recipe, 1);
        var shape = new RingShape(world, 0.1, 2);
        double radius = 2 * (500 / Math.PI + 5);
        Check(shape.Outline[0] == shape.Outline.Last() && shape.Outline[1].X > 0
            && shape.Outline.All(point => Math.Abs(point.Length() - radius) < 0.01));
        Vector3 Corner(int n) => new Vector3(shape.Vertices[shape.Triangles[n]], 0);
        double area = Enumerable.Range(0, shape.Triangles.Count / 3)
            .Sum(n => -Vector3.Cross(Corner(3 * n + 1) - Corner(3 * n),
            Corner(3 * n + 2) - Corner(3 * n)).Z / 2.0);
        Check(Math.Abs(area / (Math.PI * radius * radius) - 1) < 0.005);
    }
}
