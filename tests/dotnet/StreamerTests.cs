// The streamer that Unity and Godot share.
using System;
using System.Diagnostics;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Threading;
using Farwold;
using Farwold.Streaming;
using static Program;

static class StreamerTests
{
    const int GroundVertices = 65 * 65 + 4 * 64, GroundIndices = 6 * (64 * 64 + 4 * 64);

    static World Hills(string height = "20 + 9 * sin(x / 5) * cos(y / 7)", int scale = 1)
    {
        using Recipe recipe = Parse($@"'biomes': [{{'name': 'a', 'height': '{height}'}}],
            'materials': [{{'name': 'grass'}}, {{'name': 'rock', 'weight': 'x > 0'}}],
            'resources': [{{'name': 'pebble', 'density': 0.001, 'scale': [{scale}, {scale}]}}]");
        return new World(recipe, 1);
    }

    static StreamOptions Options(int threads, params string[] models) =>
        new StreamOptions { Horizon = 500, Radius = 400, Threads = threads, Models = models };

    static void Settle(WorldStreamer streamer, double x = 0, Action eachFrame = null)
    {
        var clock = Stopwatch.StartNew();
        do
        {
            streamer.Update(new Triple(x, 0, 0), 0.1);
            eachFrame?.Invoke();
            Thread.Yield();
            Check(clock.Elapsed.TotalMinutes < 2, "it never settled");
        } while (!streamer.IsSettled);
    }

    public static void AWalkHasNoCrackAndItsModelsStayOnTheGround()
    {
        using World world = Hills();
        var scene = new RecordingScene();
        using var streamer = new WorldStreamer(world, Options(0, "pebble"), scene);
        Settle(streamer);
        RecordingScene.Prop[] near = scene.Props.Values
            .Where(prop => Math.Abs(prop.Place.X - 120) < 60 && Math.Abs(prop.Place.Y) < 60)
            .ToArray();
        int morphing = 0;
        void Inspect()
        {
            RecordingScene.View[] shown = scene.Shown.ToArray();
            morphing += shown.Count(view => view.Chunk.Morph.X is > 0 and < 1);
            for (double x = -256; x <= 512; x += 64)
            {
                foreach (double y in new[] { -99, 3, 131 })
                {
                    double[] heights = shown.Where(view => view.Holds(x, y))
                        .Select(view => view.HeightAt(x, y)).ToArray();
                    Check(heights.Length is 1 or 2 && heights.Max() - heights.Min() < 1e-4);
                }
            }
            foreach (Triple place in near.Select(prop => prop.Place))
            {
                Check(Math.Abs(shown.First(view => view.Holds(place.X, place.Y))
                    .HeightAt(place.X, place.Y) - place.Z) < 0.02);
            }
        }
        for (int x = 60; x <= 240; x += 60) { Settle(streamer, x, Inspect); }
        Check(morphing > 0 && near.Length > 5 && near.All(prop => scene.Props[prop.Id] == prop));
        Check(scene.Shown.All(view => view.IsNear == view.Chunk.Step <= 2));
    }

    public static void ARefreshLeavesNoHoleAndOnlyTheLastWorld()
    {
        var scene = new RecordingScene();
        WorldStreamer streamer;
        using (World world = Hills("1")) { streamer = new(world, Options(3, "pebble"), scene); }
        Settle(streamer);
        void CheckWhole() => Check(streamer.HeightAt(1, 1) > 0 && streamer.HeightAt(-480, 0) > 0);
        for (int height = 2; height <= 9; height++)
        {
            using (World world = Hills($"{height}")) { streamer.Refresh(world); }
            streamer.Update(new Triple(0, 0, 0), 0.1);
            CheckWhole();
            Thread.Sleep(height % 3);
        }
        using (World wrong = Open("highlands"))
        {
            Throws<ArgumentException>(() => streamer.Refresh(wrong));
        }
        Settle(streamer, 0, CheckWhole);
        Check(scene.Chunks.All(view => view.Vertices[0].Position.Y == 9));
        Check(scene.Props.Count > 0 && scene.Props.Values.All(prop => prop.Place.Z == 9));
        streamer.Dispose();
        Check(scene.Chunks.Count == 0 && scene.Props.Count == 0);
    }

    public static void ARefreshReplacesModelsWhoseLookHasChanged()
    {
        using World small = Hills(), large = Hills(scale: 2);
        var scene = new RecordingScene();
        using var streamer = new WorldStreamer(small, Options(0, "pebble"), scene);
        Settle(streamer);
        Id[] before = scene.Props.Keys.ToArray();
        streamer.Refresh(large);
        Settle(streamer);
        Check(before.Length > 100 && before.All(id => scene.Props[id].Scale == 2));
        Check(scene.Replaced.Count == 0);
    }

    public static void AnEditReplacesOnlyItsChunksAndRemovesItsModel()
    {
        using World world = Hills("1");
        using var context = new Context(world);
        using var edits = new Edits(world);
        var scene = new RecordingScene();
        using var streamer = new WorldStreamer(world, Options(3, "pebble"), scene);
        Settle(streamer);
        RecordingScene.View[] before = scene.Shown.ToArray();
        Feature taken = context.Locate("pebble");
        Check(scene.Props.ContainsKey(taken.Id));
        var raise = new Edit { Type = EditType.Raise, X = 20, Y = 20, Radius = 5, Height = 1 };
        for (int n = 0; n < 9; n++)
        {
            streamer.SetEdits(edits, edits.Add(raise));
            Check(!streamer.IsSettled);
            streamer.Update(new Triple(0, 0, 0), 0.1);
            Thread.Sleep(n % 3);
        }
        var removal = new Edit { Type = EditType.Remove, Id = taken.Id };
        streamer.SetEdits(edits, edits.Add(removal, context));
        // The streamer was not given this one.
        edits.Add(raise);
        Settle(streamer, 0, () => Check(streamer.HeightAt(20, 20) > 0));
        Check(streamer.HeightAt(20, 20) == 10 && streamer.HeightAt(20, 26) == 1);
        Check(!scene.Props.ContainsKey(taken.Id));
        Check(scene.Shown.Intersect(before).Count() > before.Length / 2);
        streamer.SetEdits(null);
        Settle(streamer);
        Check(streamer.HeightAt(20, 20) == 1 && scene.Props.ContainsKey(taken.Id));
    }

    public static void EditsOutlastARefreshOfTheirOwnWorldAlone()
    {
        using World world = Hills("1"), same = Hills("1"), other = Hills("2");
        using var edits = new Edits(world);
        using var streamer = new WorldStreamer(world, Options(0), new RecordingScene());
        edits.Add(new Edit { Type = EditType.Level, Radius = 5, Height = 7 });
        streamer.SetEdits(edits);
        streamer.Refresh(same);
        Settle(streamer);
        Check(streamer.HeightAt(0, 0) == 7);
        // These jobs are still waiting when the world changes.
        streamer.SetEdits(edits);
        streamer.Update(new Triple(0, 0, 0), 0.1);
        streamer.Refresh(other);
        Throws<ArgumentException>(() => streamer.SetEdits(edits));
        Settle(streamer);
        Check(streamer.HeightAt(0, 0) == 2);
    }

    public static void CancelledJobsTakeNoFrameFromAStreamerWithNoThreads()
    {
        using World world = Hills();
        var scene = new RecordingScene();
        using var streamer = new WorldStreamer(world, Options(0), scene);
        // The first update starts jobs, the second cancels them, and the third starts others.
        foreach (double x in new[] { 0, 1e5, 1e5, 1e5 })
        {
            streamer.Update(new Triple(x, 0, 0), 1);
        }
        Check(scene.Chunks.Any(view => view.Chunk.Corner.X > 5e4));
    }

    public static void JumpsCancelJobsAndEndWithEachFeatureOnce()
    {
        using World world = Hills();
        using var context = new Context(world);
        var scene = new RecordingScene { Filter = feature => feature.X >= 0 };
        using var streamer = new WorldStreamer(world, Options(2, "pebble"), scene);
        var random = new Random(1);
        for (int jump = 0; jump < 60; jump++)
        {
            streamer.Update(new Triple(random.Next(-3000, 3000), 0, 0), 0.1);
            Thread.Sleep(jump % 3);
        }
        Settle(streamer);
        var near = new Feature[1000];
        int count = context.ListFeatures(new Area(-200, -200, 400, 400) { Anchored = true }, near);
        Check(count > 50 && near.Take(count).All(feature =>
            scene.Props.ContainsKey(feature.Id) == feature.X >= 0));
        long before = GC.GetAllocatedBytesForCurrentThread();
        streamer.Update(new Triple(0, 0, 0), 0.1);
        Check(GC.GetAllocatedBytesForCurrentThread() == before, "a still frame made garbage");
    }

    public static void PlainModelsFaceAsTheGroundDoesAndLayersKeepTheirOrder()
    {
        Check(Marshal.SizeOf<MorphVertex>() == MorphVertex.Bytes);
        using World world = Hills("5");
        foreach (Axes axes in new[] { Axes.Unity, Axes.Godot, Axes.Gltf })
        {
            var scene = new RecordingScene { Filter = feature => feature.X >= 0 };
            string[] layers = { "rock", "grass" };
            var options =
                new StreamOptions { Axes = axes, Horizon = 9, Threads = 0, Layers = layers };
            using var streamer = new WorldStreamer(world, options, scene);
            Settle(streamer);
            RecordingScene.View west = scene.Shown.First(view => view.Holds(-9, 9)),
                east = scene.Shown.First(view => view.Holds(9, 9));
            Check(west.Vertices[9].Weights == 0xFF00 && east.Vertices[9].ParentWeights == 0xFF);
            Check(west.Vertices.Length == GroundVertices && east.Indices.Length > GroundIndices);
            float Facing(int first)
            {
                MorphVertex At(int n) => east.Vertices[east.Indices[first + n]];
                return Vector3.Dot(At(0).Normal, Vector3.Cross(At(1).Position - At(0).Position,
                    At(2).Position - At(0).Position));
            }
            for (int n = GroundIndices; n < east.Indices.Length; n += 6)
            {
                Check(Facing(n) * Facing(0) > 0, $"{axes}");
            }
        }
    }

    public static void AWorkersFailureIsThrownOnceAndARefreshRecovers()
    {
        using World world = Hills();
        using var streamer = new WorldStreamer(world, Options(1), new RecordingScene());
        // No recipe makes meshing fail, so the worker's mesher is taken from it.
        static object Field(object owner, string name) => owner.GetType()
            .GetField(name, BindingFlags.Instance | BindingFlags.NonPublic).GetValue(owner);
        ((IDisposable[])Field(Field(streamer, "workers"), "replacements"))[0].Dispose();
        Throws<ObjectDisposedException>(() => Settle(streamer));
        Thread.Sleep(20);
        streamer.Update(new Triple(0, 0, 0), 1);
        streamer.Refresh(world);
        Settle(streamer);
        Check(streamer.HeightAt(0, 0) == 20);
    }

    public static void ASceneMayDisposeOfItsStreamerDuringAnUpdate()
    {
        using World world = Hills();
        var scene = new RecordingScene();
        var streamer = new WorldStreamer(world, Options(0, "pebble"), scene);
        bool isClosed = false;
        scene.Filter = _ =>
        {
            streamer.Dispose();
            return isClosed = true;
        };
        while (!isClosed) { streamer.Update(new Triple(0, 0, 0), 1); }
        Check(scene.Chunks.Count == 0 && scene.Props.Count == 0);
        Throws<ObjectDisposedException>(() => streamer.Update(new Triple(0, 0, 0), 1));
    }

    public static void BadSettingsAndFailuresNameTheirCause()
    {
        using World world = Hills();
        string Refusal(StreamOptions options) => Throws<Exception>(() =>
            new WorldStreamer(world, options, new RecordingScene()).Dispose()).Message;
        Check(Refusal(Options(0, "oak")).Contains("\"oak\""));
        Check(Refusal(new StreamOptions { Layers = new[] { "gras" } }).Contains("gras"));
        Check(Refusal(new StreamOptions { Layers = new string[9] }).Contains("At most 8"));
        Check(Refusal(new StreamOptions { Step = 0 }).Contains("step"));
        Check(Refusal(new StreamOptions { Axes = Axes.Unreal }).Contains("axes"));

        var scene = new RecordingScene { Filter = _ => throw new InvalidCastException() };
        using var streamer = new WorldStreamer(world, Options(1, "pebble"), scene);
        Throws<InvalidCastException>(() => Settle(streamer));
        scene.Filter = _ => true;
        Settle(streamer);
        Check(scene.Props.Count > 100 && scene.Shown.Count(view => view.Holds(9, 9)) == 1);
    }
}
