// The Unity package's engine-free code.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Threading;
using Farwold;
using Farwold.Streaming;
using static Program;

static class StreamingTests
{
    static TerrainChunk Tile(TerrainPlan plan, Context context, long column, long row)
    {
        var chunk = new TerrainChunk(plan, true) { Column = column, Row = row };
        chunk.Generate(context);
        return chunk;
    }

    static void Settle<T>(ChunkStreamer<T> streamer, double x, double y, double radius)
        where T : Chunk =>
        Check(SpinWait.SpinUntil(() =>
        {
            streamer.Update(new Pair(x, y), radius, 9);
            return streamer.Pending == 0;
        }, 60000));

    public static void ASlopeKeepsItsAxesAndItsWaterFacesUp()
    {
        using Recipe recipe = Parse(@"'sea_level': 10,
            'biomes': [{'name': 'a', 'height': 'x + 2 * y'}]");
        using var world = new World(recipe, 1);
        TerrainChunk tile = Tile(new TerrainPlan(world, 32, 1, -28, 100, 4), new Context(world), 0,
            0);
        Check(tile.Heights[3, 5] == (5 + 6 + 28) / 128f && tile.Highest == 100
            && tile.WaterVertices.All(vertex => vertex.Y == 10));
        Vector3 Corner(int n) => tile.WaterVertices[tile.WaterTriangles[n]];
        float[] areas = Enumerable.Range(0, tile.WaterTriangles.Count / 3)
            .Select(n => Vector3.Cross(Corner(3 * n + 1) - Corner(3 * n),
            Corner(3 * n + 2) - Corner(3 * n)).Y / 2).ToArray();
        Check(areas.All(area => area > 0) && areas.Sum() == 10 + 8 + 6 + 4 + 2
            && areas.Length == 10);
        var far = new Frame(1e11, -1e11, 2);
        Check(far.ToScene(1e11 + 0.25, -1e11 + 3, 5) == new Vector3(0.5f, 10, 6)
            && far.ToWorld(0.5f, 6).Y == -1e11 + 3);
    }

    public static void GroundOutsideThePlansRangeKeepsItsHeight()
    {
        using Recipe recipe = Parse("'biomes': [{'name': 'a', 'height': 'x - y'}]");
        using var world = new World(recipe, 1);
        using var context = new Context(world);
        TerrainChunk tile = Tile(new TerrainPlan(world, 32, 1, -1, 1, 4), context, 0, 0);
        float Height(int x, int y) =>
            tile.Lowest + tile.Heights[y, x] * (tile.Highest - tile.Lowest);
        Check(Height(30, 2) == 28 && Height(0, 32) == -32);
    }

    public static void TilesShareEdgesAndSplatsSumToOneWithFewLayers()
    {
        using World world = Open("highlands");
        using var context = new Context(world);
        (float lowest, float highest) = TerrainPlan.EstimateRange(world);
        var plan = new TerrainPlan(world, 32, 16, lowest, highest, 3);
        TerrainChunk here = Tile(plan, context, -1, -1), east = Tile(plan, context, 0, -1),
            north = Tile(plan, context, -1, 0);
        Check(here.Lowest == lowest && here.Highest == highest && plan.Layers.Length == 3);
        for (int i = 0; i < 32; i++)
        {
            Check(here.Heights[i, 32] == east.Heights[i, 0] && here.Heights[32,
                i] == north.Heights[0, i] && here.Splats[i, 31, 0] == east.Splats[i, 0, 0]);
            for (int j = 0; j < 32; j++)
            {
                Check(Math.Abs(
                    here.Splats[i, j, 0] + here.Splats[i, j, 1] + here.Splats[i, j, 2] - 1) < 1e-6);
            }
        }
    }

    public static void AnOverlayTakesAllTheSplatWhereItLiesAndNoneElsewhere()
    {
        using Recipe recipe = Parse(@"'biomes': [{'name': 'grass', 'height': 5}],
            'overlays': [{'name': 'road', 'when': 'x < 7.5 and y > 23.5'}]");
        using var world = new World(recipe, 1);
        using var context = new Context(world);
        float[,,] splats = Tile(new TerrainPlan(world, 32, 1, 0, 10, 4), context, 0, 0).Splats;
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

    public static void WorkersSpawnEachFeatureOnceWhileTheTargetJumps()
    {
        using World world = Open("survival");
        using var context = new Context(world);
        Feature spawn = context.Locate("spawn");
        var plan = new TerrainPlan(world, 32, 1, -100, 100, 4);
        var alive = new HashSet<Id>();
        var streamer = new ChunkStreamer<TerrainChunk>(world, 32, 3, () =>
            new TerrainChunk(plan, true),
            chunk => Check(chunk.Features.ToArray().All(feature => alive.Add(feature.Id))), chunk =>
                Check(chunk.Features.ToArray().All(feature => alive.Remove(feature.Id))));
        var random = new Random(1);
        for (int jump = 0; jump < 60; jump++)
        {
            streamer.Update(new Pair(spawn.X + random.Next(-150, 150), spawn.Y), 50, 2);
            Thread.Sleep(jump % 3);
        }
        Settle(streamer, spawn.X, spawn.Y, 50);
        var near = new Feature[4900];
        int count = context.ListFeatures(
            new Area(spawn.X - 35, spawn.Y - 35, 70, 70) { Anchored = true }, near);
        Check(count > 0 && near.Take(count).All(feature => alive.Contains(feature.Id)));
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
        var plan = new TerrainPlan(world, 32, 1, -100, 100, 4);
        int shown = 0;
        using var streamer = new ChunkStreamer<TerrainChunk>(world, 32, 0, () =>
            new TerrainChunk(plan, true), _ => shown++, _ => { });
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
