// Streams ground, water, collision and prefabs round a target, out to the horizon.
using System;
using System.Linq;
using Farwold.Streaming;
using UnityEngine;

namespace Farwold.Components
{
    [AddComponentMenu("Farwold/Terrain Streamer")]
    public sealed class TerrainStreamer : WorldView
    {
        [Serializable]
        public struct BiomeLayer
        {
            [Tooltip("One of the recipe's materials, or a biome if it has none.")]
            public string biome;
            public TerrainLayer layer;
            [Tooltip("In place of a layer: its main texture, tiling and colour are used.")]
            public Material material;
        }

        [Serializable]
        public struct FeaturePrefabs { public string feature; public GameObject[] variants; }

        [Tooltip("By default, the main camera.")] public Transform target;
        [Tooltip("How far the ground reaches, in world units.")] public float horizon = 10000;
        [Tooltip("About how far prefabs, collision and a bake reach, in world units.")]
        public float radius = 1024;
        [Tooltip("The world position that lies at this object.")] public double originX, originY;
        public float metresPerUnit = 1;
        [Tooltip("World units between the nearest heights.")] public float step = 2;
        [Tooltip("For the streamed meshes. Distant detail goes first."), Min(16)]
        public int budgetMegabytes = 384;
        public BiomeLayer[] layers = Array.Empty<BiomeLayer>();
        public FeaturePrefabs[] prefabs = Array.Empty<FeaturePrefabs>();
        [Tooltip("In place of the package's own.")] public Material groundMaterial, waterMaterial;

        [Header("Bake")]
        [Tooltip("Along a tile's side: a power of two from 32 to 1024.")] public int cells = 128;
        [Tooltip("The tiles' height range, which is widened to hold the ground.")]
        public float lowest, highest;
        [Tooltip("Those of like colour share a layer when there are more. HDRP draws 8.")]
        public int mostLayers = 8;
        [Tooltip("By default, the render pipeline's.")] public Material terrainMaterial;

        static readonly int AnchorId = Shader.PropertyToID("_Anchor");

        TerrainScene scene;
        WorldStreamer streamer;

        /// <summary>
        /// Return false to leave out a feature, such as one that the player has taken.
        /// </summary>
        public Func<Feature, bool> ShouldSpawn { get; set; }
        public event Action<Feature, GameObject> Spawned;
        /// <summary>All the ground that the target needs is there, with its colliders.</summary>
        public bool IsReady => streamer?.IsSettled == true;

        internal BiomeLayer[] AssignedLayers =>
            Array.FindAll(layers, each => each.layer != null || each.material != null);

        /// <summary>
        /// Takes up a new recipe or seed, from the nearest ground outwards, with no gap.
        /// </summary>
        public void Refresh()
        {
            if (streamer == null || recipe == null || !Application.isPlaying)
            {
                Open();
                return;
            }
            World world = recipe.CreateWorld(seed);
            try { streamer.Refresh(world); }
            catch
            {
                world.Dispose();
                throw;
            }
            Replace(world);
        }

        /// <summary>
        /// Shows the edits as they are now, until it is opened again, and replaces the ground in
        /// `changed`, or all of it. Edits.Add and Edits.Load give that area.
        /// </summary>
        public void SetEdits(Edits edits, Area? changed = null) =>
            (streamer ?? throw new InvalidOperationException("It is not streaming."))
                .SetEdits(edits, changed);

        protected override void Begin()
        {
            StreamOptions options = Options();
            BiomeLayer[] drawn = AssignedLayers.Take(StreamOptions.MostLayers).ToArray();
            if (drawn.Length < AssignedLayers.Length)
            {
                Debug.LogWarning($"{name} streams its first {drawn.Length} layers. The others " +
                    "have the recipe's colours.", this);
            }
            options.Layers = Array.ConvertAll(drawn, each => each.biome);
            scene = new TerrainScene(this, drawn);
            streamer = new WorldStreamer(World, options, scene);
            while (!Application.isPlaying && !IsReady) { Follow(1); }
        }

        protected override void BeginFixed()
        {
            StreamOptions options = Options();
            scene = new TerrainScene(this, Array.Empty<BiomeLayer>());
            Triple place = TargetPlace();
            new TerrainBaker(this, scene).Bake(options, new Pair(place.X, place.Y));
        }

        protected override void End()
        {
            streamer?.Dispose();
            (streamer, scene) = (null, null);
        }

        // If a handler's exception reached the streamer, it would spawn another in every frame.
        internal void Announce(in Feature feature, GameObject made)
        {
            try { Spawned?.Invoke(feature, made); }
            catch (Exception exception) { Debug.LogException(exception, made); }
        }

        void Update()
        {
            if (streamer != null) { Follow(Time.unscaledDeltaTime); }
        }

        void Follow(float seconds)
        {
            WorldMaterials.TakeSun();
            scene.Ground.SetVector(AnchorId, transform.position);
            streamer.Update(TargetPlace(), seconds);
        }

        Triple TargetPlace()
        {
            Vector3 local = LocalPositionOf(target);
            Pair place = scene.Frame.ToWorld(local.x, local.z);
            return new Triple(place.X, place.Y, local.y / scene.Frame.MetresPerUnit);
        }

        StreamOptions Options() => World.Circumference > 0
            ? throw new ArgumentException(
                "This recipe is a ring planet. Use a Ring Planet or a Tilemap Streamer.")
            : new StreamOptions
            {
                Axes = Axes.Unity,
                Step = step,
                Horizon = Math.Max(horizon, radius),
                Radius = radius,
                BudgetBytes = (long)budgetMegabytes << 20,
                Threads = Threads,
                Models = prefabs.Select(each => each.feature).ToArray()
            };
    }
}
