// Streams ground, water, collision and models round a target, out to the horizon.
using System;
using System.Linq;
using Farwold.Streaming;
using Godot;

namespace Farwold.Nodes
{
    [GlobalClass]
    public partial class FarwoldTerrain : Node3D
    {
        // A handler may close the node during an update, which must end before its streamer does.
        WorldStreamer streamer, updating;
        Pair origin;
        bool awaitsOpening;

        /// <summary>A model is in the tree. `id` is what Id.Parse and Context.Describe take.
        /// </summary>
        [Signal] public delegate void SpawnedEventHandler(string name, string id, Node3D model);

        [Export(PropertyHint.File, "*.json,*.farwold")]
        public string RecipePath { get; set; } = "res://addons/farwold/recipes/continents@2.json";
        /// <summary>A number, or any text.</summary>
        [Export] public string Seed { get; set; } = "1";
        /// <summary>By default, the camera.</summary>
        [Export] public Node3D Target { get; set; }
        /// <summary>The world position that lies at this node.</summary>
        [Export] public double OriginX { get; set; }
        [Export] public double OriginY { get; set; }
        /// <summary>Between the nearest heights.</summary>
        [Export] public double Step { get; set; } = 1;
        [Export] public double Horizon { get; set; } = 10000;
        /// <summary>About how far resources and collision reach.</summary>
        [Export] public double Radius { get; set; } = 1024;
        [Export(PropertyHint.Range, "16,4096,1,or_greater")]
        public int BudgetMegabytes { get; set; } = 384;
        [Export(PropertyHint.Layers3DPhysics)] public uint CollisionLayer { get; set; } = 1;
        [Export] public Godot.Collections.Array<FarwoldMaterial> Materials { get; set; } = new();
        [Export] public Godot.Collections.Array<FarwoldModel> Models { get; set; } = new();
        /// <summary>In place of the add-on's own. Start from a copy of its shaders.</summary>
        [Export] public ShaderMaterial GroundMaterial { get; set; }
        [Export] public Material WaterMaterial { get; set; }

        /// <summary>Null while it is closed.</summary>
        public World World { get; private set; }
        /// <summary>
        /// Return false to leave out a feature, such as one that the player has taken.
        /// </summary>
        public Func<Feature, bool> ShouldSpawn { get; set; }
        /// <summary>All the ground that the target needs is there, with its collision.</summary>
        public bool IsReady => streamer?.IsSettled == true;

        /// <summary>Starts again from the present settings.</summary>
        public void Open()
        {
            Close();
            FarwoldMaterial[] materials = Materials.Where(each => each?.Material != null).ToArray();
            FarwoldModel[] models = Models.Where(each => each != null).ToArray();
            var options = new StreamOptions
            {
                Axes = Axes.Godot,
                Step = Step,
                Horizon = Horizon,
                Radius = Radius,
                BudgetBytes = (long)BudgetMegabytes << 20,
                Layers = Array.ConvertAll(materials, each => each.Name),
                Models = Array.ConvertAll(models, each => each.Name)
            };
            var scene = new TerrainScene(this, materials, models);
            Load(world => streamer = new WorldStreamer(world, options, scene));
            origin = scene.Origin;
        }

        /// <summary>
        /// Takes up a new recipe or seed, from the nearest ground outwards, with no gap.
        /// </summary>
        public void Refresh()
        {
            if (streamer == null) { Open(); }
            else { Load(world => streamer.Refresh(world)); }
        }

        /// <summary>
        /// Shows the edits as they are now, until it is opened again, and replaces the ground in
        /// `changed`, or all of it. Edits.Add and Edits.Load give that area.
        /// </summary>
        public void SetEdits(Edits edits, Area? changed = null) =>
            (streamer ?? throw new InvalidOperationException("Call Open first."))
                .SetEdits(edits, changed);

        public void Close()
        {
            if (streamer != updating) { streamer?.Dispose(); }
            World?.Dispose();
            (streamer, World, awaitsOpening) = (null, null, false);
        }

        /// <summary>Of the shown ground under a global position, or NaN where there is none.
        /// </summary>
        public float GroundHeight(Vector3 position)
        {
            Triple place = ToWorld(position);
            Vector3 local = ToLocal(position);
            local.Y = streamer?.HeightAt(place.X, place.Y) ?? float.NaN;
            return ToGlobal(local).Y;
        }

        // It opens in the first frame, so that other nodes' _Ready can change its settings.
        public override void _EnterTree() => awaitsOpening = streamer == null;

        public override void _ExitTree() => Close();

        public override void _Process(double delta)
        {
            if (awaitsOpening) { Open(); }
            Node3D target = IsInstanceValid(Target) ? Target : GetViewport().GetCamera3D();
            updating = streamer;
            try { updating?.Update(ToWorld(target?.GlobalPosition ?? GlobalPosition), delta); }
            finally
            {
                if (updating != streamer) { updating?.Dispose(); }
                updating = null;
            }
        }

        // One that was opened outside the tree has threads too.
        public override void _Notification(int what)
        {
            if (what == NotificationPredelete) { Close(); }
        }

        Triple ToWorld(Vector3 position)
        {
            Vector3 local = ToLocal(position);
            return new Triple(origin.X + local.X, origin.Y - local.Z, local.Y);
        }

        /// <summary>Reads the recipe, and keeps its world if `use` does not throw.</summary>
        void Load(Action<World> use)
        {
            if (!Godot.FileAccess.FileExists(RecipePath))
            {
                throw new System.IO.FileNotFoundException($"There is no recipe at {RecipePath}."
                    + " An exported game has it only if the export's filters name it.");
            }
            using var recipe = new Recipe(Godot.FileAccess.GetFileAsBytes(RecipePath), RecipePath,
                finding =>
                {
                    if (finding.Status == Status.Ok) { GD.PushWarning(finding.Message); }
                });
            var world = new World(recipe, Library.SeedFromText(Seed));
            try { use(world); }
            catch
            {
                world.Dispose();
                throw;
            }
            World?.Dispose();
            World = world;
        }
    }
}
