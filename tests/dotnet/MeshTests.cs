// The planner's and the mesher's wrappers.
using System;
using System.Linq;
using System.Numerics;
using Farwold;
using static Program;

static class MeshTests
{
    static readonly PlannedChunk Square =
        new PlannedChunk { Columns = 8, Rows = 8, FirstColumn = -8, FirstRow = 8, Step = 0.5 };

    public static void AMeshHasTheRecipesHeightsColoursAndWater()
    {
        using Recipe recipe = Parse(@"'sea_level': 5,
            'biomes': [{'name': 'a', 'color': '#c08040', 'height': 'x * x / 4 + y'}]");
        using var world = new World(recipe, 1);
        using var context = new Context(world);
        using var mesher = new Mesher(world, new MesherOptions { Axes = Axes.Godot, Exact = true });
        var mesh = new ChunkMesh(mesher);
        mesher.Fill(context, Square, mesh);
        Check(mesh.VertexCount == 81 && mesh.IndexCount == 6 * 64);
        Check(mesher.WeightKind == Kind.Biome && mesher.WeightCount == 1);
        // Vertex 1, 2 is at -3.5, 5, halfway between two of the parent's.
        Check(mesh.Positions[19] == new Vector3(0.5f, 8.0625f, -1) && mesh.Heights[19] == 8.0625f);
        Check(mesh.ParentHeights[19] == (9 + 7.25f) / 2 && mesh.Colors[19] == 0xFF4080C0);
        Check(mesh.Weights[19] == 255 && mesh.Normals[19].X > 0 && mesh.Normals[19].Z > 0);
        // The sea is 1 deep at 0, 4.
        int deepest = Array.IndexOf(mesh.WaterDepths, 1f);
        Check(mesh.WaterIndexCount > 0 && mesh.WaterPositions[deepest] == new Vector3(4, 5, 0));
        Throws<OperationCanceledException>(() => mesher.Fill(context, Square, mesh, _ => false));
        using World other = Open("highlands");
        Throws<ArgumentException>(() =>
            mesher.Fill(context, Square, new ChunkMesh(new Mesher(other))));
    }

    public static void CavesAndVolumesGrowTheBuffers()
    {
        using Recipe recipe = Parse("'caves': {}, 'biomes': [{'name': 'a', 'height': 200.25}]");
        using var world = new World(recipe, 1);
        using var context = new Context(world);
        using var mesher = new Mesher(world, new MesherOptions { Caves = true, Quads = 16 });
        var mesh = new ChunkMesh(mesher);
        var box = new SampleVolume { Columns = 256, Rows = 256, Slices = 64, Z = 140, Step = 1 };
        mesher.Fill(context, box, mesh);
        Check(mesh.VertexCount > 256 * 256 && mesh.Indices.Max() == mesh.VertexCount - 1);
        Vector3 dark = mesh.Positions[Array.FindIndex(mesh.Colors, color => color >> 24 == 0)];
        var chunk = new PlannedChunk { Columns = 16, Rows = 16, Step = 1 };
        (chunk.FirstColumn, chunk.FirstRow) = ((int)dark.X / 2 * 2 - 8, (int)dark.Y / 2 * 2 - 8);
        mesher.Fill(context, chunk, mesh);
        Check(mesh.VertexCount > 17 * 17 && mesh.Tiles[0] == 65535 && mesh.Tiles[17 * 17] < 65535);
        using var cubes = new Mesher(world, new MesherOptions { Blocks = true });
        cubes.Fill(context, box, mesh);
        Check(mesh.Normals.Take(mesh.VertexCount).All(n => n.X * n.Y == 0 && n.X * n.Z == 0));
    }

    public static void InstancesAreAllListedHoweverMany()
    {
        using Recipe recipe = Parse(@"'biomes': [{'name': 'a', 'height': 5}],
            'resources': [{'name': 'pebble', 'density': 0.05}]");
        using var world = new World(recipe, 1);
        using var context = new Context(world);
        using var mesher = new Mesher(world);
        var mesh = new ChunkMesh(mesher);
        mesher.Fill(context, new PlannedChunk { Columns = 64, Rows = 64, Step = 4 }, mesh);
        int count = context.ListFeatures(new Area(0, 0, 256, 256) { Anchored = true }, default);
        Check(count > 2000 && mesh.Instances.Length == count);
        Check(context.Describe(mesh.Instances[count - 1].Id).X + 0.5
            == mesh.Instances[count - 1].Position.X);
    }

    public static void APlannerAsksShowsRefreshesAndDrops()
    {
        using var planner = new Planner(new PlannerOptions { Quads = 16, Horizon = 4 });
        Viewer[] viewers = { new Viewer(-8, 24) };
        PlannedChunk first = planner.Update(viewers, 1).ToArray().Single();
        Check(first.Action == ChunkAction.Build && first.Corner.X == -16 && first.Corner.Y == 16);
        Check(planner.Jobs == 1 && !planner.IsSettled);
        planner.Finish(first.Slot, 100);
        Throws<FarwoldException>(() => planner.Finish(first.Slot, 100));
        Check(planner.Update(viewers, 1)[0].Action == ChunkAction.Show && planner.Bytes == 100);
        planner.Refresh(new Area(100, 100, 1, 1));
        Check(planner.Update(viewers, 1).Length == 1 && planner.IsSettled && !planner.IsShort);
        planner.Refresh();
        Check(planner.Update(viewers, 1)[0].Action == ChunkAction.Build);
        Check(planner.Update(default, 1).ToArray().Select(chunk => chunk.Action)
            .SequenceEqual(new[] { ChunkAction.Drop, ChunkAction.Cancel }));
    }
}
