// Edits: making, showing and saving them.
using System;
using System.Linq;
using System.Threading.Tasks;
using Farwold;
using static Program;

static class EditTests
{
    static readonly Edit Mound =
        new Edit { Type = EditType.Raise, X = 20, Y = 30, Radius = 4, Falloff = 2, Height = 5 };

    static World Flat(ulong seed = 1)
    {
        using Recipe recipe = Parse(@"'biomes': [{'name': 'plain', 'height': 10}],
            'tiles': [{'name': 'turf'}, {'name': 'brick'}],
            'resources': [{'name': 'tree', 'density': 0.01}],
            'caves': {'entrances': 0, 'overhangs': {'amount': 0}, 'arches': {'amount': 0}}");
        return new World(recipe, seed);
    }

    static float At(Context context, int channel, double x, double y, double z = 0)
    {
        var value = new float[1];
        context.FillVolume<float>(new SampleVolume(x, y, z, 1, 1, 1, 1), new[] { channel }, value);
        return value[0];
    }

    public static void AContextKeepsTheEditsAsTheyWereGiven()
    {
        using World world = Flat();
        using var context = new Context(world);
        int height = world.Channel("height"), brick = world.Find(Kind.Tile, "brick");
        Id tree = context.Locate("tree").Id;
        using (var edits = new Edits(world))
        {
            Area changed = edits.Add(Mound);
            Check((changed.X, changed.Y, changed.Width, changed.Height) == (13, 23, 15, 15));
            var block = new Triple(0.5, 0.5, 0.5);
            edits.Add(new Edit { Type = EditType.Fill, Z = 50, HalfSize = block, Index = brick });
            edits.Add(new Edit { Type = EditType.Remove, Id = tree }, context);
            context.SetEdits(edits);
            edits.Add(Mound);
        }
        Check(At(context, height, 25, 30) == 12.5f);
        Check(At(context, world.Channel("block"), 0, 0, 50) == brick);
        Check(context.Locate("tree").Id != tree);
        context.SetEdits(null);
        Check(At(context, height, 25, 30) == 10 && context.Locate("tree").Id == tree);
    }

    public static void RegionsAreSavedLoadedAndUnloaded()
    {
        using World world = Flat();
        using var edits = new Edits(world);
        Check(edits.Save().Length == 0 && edits.Load(Array.Empty<byte>()).Width == 0);
        edits.Add(Mound);
        using Edits earlier = edits.Copy();
        edits.Add(new Edit { Type = EditType.Level, X = -300, Y = 600, Radius = 2 });
        EditRegion far = edits.Regions(earlier).Single();
        Check((far.Column, far.Row, far.Count) == (-2, 2, 1) && edits.Regions().Length == 2);
        byte[] bytes = edits.Save(far);
        Check(bytes.Length == 96 && BitConverter.ToUInt64(bytes, 16) == world.Fingerprint);
        Check(earlier.Load(bytes).X == -513 && earlier.Save().SequenceEqual(edits.Save()));
        edits.Unload(new EditRegion());
        Check(edits.Save().SequenceEqual(bytes));
    }

    public static void AMistakeHasItsStatusAndChangesNothing()
    {
        using World world = Flat(), other = Flat(2);
        using var context = new Context(other);
        using Edits edits = new Edits(world), foreign = new Edits(other);
        edits.Add(Mound);
        byte[] saved = edits.Save();
        static Status Of(Action call) => Throws<FarwoldException>(call).Finding.Status;
        Check(Of(() => edits.Load(saved.AsSpan(0, 95))) == Status.Damaged);
        Check(Of(() => foreign.Load(saved)) == Status.OtherWorld);
        Check(Of(() => context.SetEdits(edits)) == Status.OtherWorld);
        Check(edits.Save().SequenceEqual(saved));
        foreign.Dispose();
        Throws<ObjectDisposedException>(() => context.SetEdits(foreign));
    }

    public static void ThreadsShareASet()
    {
        using World world = Flat();
        using var edits = new Edits(world);
        Parallel.For(0, 4, _ =>
        {
            using var context = new Context(world);
            for (int n = 1; n <= 100; n++)
            {
                edits.Add(Mound);
                context.SetEdits(edits);
                Check(At(context, world.Channel("height"), 20, 30) >= 10 + 5 * n);
            }
        });
        Check(edits.Regions().Single().Count == 400);
    }
}
