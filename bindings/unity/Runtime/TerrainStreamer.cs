// Streams Terrain tiles around a target, with biome layers, water and prefabs.
using System;
using System.Collections.Generic;
using Farwold.Streaming;
using UnityEngine;
using UnityEngine.Rendering;

namespace Farwold.Components
{
    [AddComponentMenu("Farwold/Terrain Streamer")]
    public sealed class TerrainStreamer : WorldView
    {
        [Serializable] public struct BiomeLayer { public string biome; public TerrainLayer layer; }
        [Serializable]
        public struct FeaturePrefabs { public string feature; public GameObject[] variants; }

        [Tooltip("By default, the main camera.")] public Transform target;
        [Tooltip("In world units.")] public float radius = 1024;
        [Tooltip("The world position that lies at this object.")] public double originX, originY;
        public float metresPerUnit = 1;
        [Tooltip("Along a tile's side: a power of two from 32 to 1024.")] public int cells = 128;
        [Tooltip("World units between heights.")] public float step = 2;
        [Tooltip("Leave both at 0 to estimate them.")] public float lowest, highest;
        [Tooltip("Biomes of like colour share a layer when there are more.")]
        public int mostLayers = 8;
        public BiomeLayer[] layers = Array.Empty<BiomeLayer>();
        public FeaturePrefabs[] prefabs = Array.Empty<FeaturePrefabs>();
        public Material terrainMaterial, waterMaterial;

        readonly Dictionary<TerrainChunk,
            (Terrain Terrain, Mesh Water, List<GameObject> Spawned)> tiles = new();
        readonly Dictionary<(Kind, int), GameObject[]> variantsOf = new();
        readonly List<Vector3> vertices = new();
        ChunkStreamer<TerrainChunk> streamer;
        TerrainPlan plan;
        TerrainLayer[] palette;
        Material ground, water;
        Frame frame;

        /// <summary>
        /// Return false to leave out a feature, such as one that the player has taken.
        /// </summary>
        public Func<Feature, bool> ShouldSpawn { get; set; }
        public event Action<Feature, GameObject> Spawned;
        public bool IsReady => streamer?.Pending == 0 && tiles.Count > 0;

        protected override void Begin()
        {
            frame = new Frame(originX, originY, metresPerUnit);
            (float low, float high) = lowest == 0 && highest == 0 ? TerrainPlan.EstimateRange(World)
                : (lowest, highest);
            plan = new TerrainPlan(World, cells, step, low, high, mostLayers);
            palette = Array.ConvertAll(plan.Layers, DefaultLayer);
            foreach (BiomeLayer chosen in layers)
            {
                palette[plan.LayerOfBiome[World.Find(Kind.Biome, chosen.biome)]] = chosen.layer;
            }
            foreach (FeaturePrefabs chosen in prefabs)
            {
                Kind kind = Array.Exists(World.Entries(Kind.Structure), entry =>
                    entry.Name == chosen.feature) ? Kind.Structure : Kind.Resource;
                variantsOf[(kind, World.Find(kind, chosen.feature))] = chosen.variants;
            }
            RenderPipelineAsset pipeline = GraphicsSettings.currentRenderPipeline;
            ground = terrainMaterial != null ? terrainMaterial
                : pipeline != null ? pipeline.defaultTerrainMaterial : null;
            water = waterMaterial != null
                ? waterMaterial : PlainMaterial(new Color(0.13f, 0.36f, 0.55f, 0.75f));
            streamer = new ChunkStreamer<TerrainChunk>(World, plan.Side, Threads,
                () => new TerrainChunk(plan, variantsOf.Count > 0), Show, Hide);
            Follow(Application.isPlaying ? 0 : int.MaxValue);
        }

        protected override void End()
        {
            tiles.Clear();
            variantsOf.Clear();
            streamer?.Dispose();
            streamer = null;
        }

        void Update() => Follow(1);

        void Follow(int budget)
        {
            Vector3 position = LocalPositionOf(target);
            streamer?.Update(frame.ToWorld(position.x, position.z), radius, budget);
        }

        TerrainLayer DefaultLayer(Entry biome)
        {
            const int Side = 64;
            var random = new System.Random(biome.Color);
            var pixels = new Color[Side * Side];
            for (int i = 0; i < pixels.Length; i++)
            {
                pixels[i] = ColorOf(biome.Color) * (0.92f + 0.16f * (float)random.NextDouble());
                pixels[i].a = 0; // Terrain shaders read alpha as smoothness.
            }
            Texture2D texture = Own(new Texture2D(Side, Side), biome.Name);
            texture.SetPixels(pixels);
            texture.Apply();
            Vector2 size = Vector2.one * frame.Metres(plan.Side / 16);
            return Own(new TerrainLayer { diffuseTexture = texture, tileSize = size }, biome.Name);
        }

        (Terrain, Mesh, List<GameObject>) CreateTile()
        {
            // Setting the resolution changes the size, which Show sets afterwards.
            TerrainData data = Own(new TerrainData
            {
                heightmapResolution = plan.Cells + 1,
                alphamapResolution = plan.Cells,
                baseMapResolution = plan.Cells
            }, "Tile");
            data.terrainLayers = palette;
            Terrain terrain = Adopt(Terrain.CreateTerrainGameObject(data).GetComponent<Terrain>(),
                Root.transform);
            terrain.gameObject.isStatic = false;
            terrain.allowAutoConnect = true;
            if (ground != null) { terrain.materialTemplate = ground; }
            GameObject surface = Child("Water", terrain.transform);
            surface.transform.localScale = Vector3.one * frame.Metres(1);
            return (terrain, AddMesh(surface, water), new List<GameObject>());
        }

        static Vector3 Convert(System.Numerics.Vector3 vector) =>
            new Vector3(vector.X, vector.Y, vector.Z);

        void Show(TerrainChunk chunk)
        {
            if (!tiles.TryGetValue(chunk, out var tile)) { tiles[chunk] = tile = CreateTile(); }
            tile.Terrain.transform.localPosition = Convert(
                frame.ToScene(chunk.Column * plan.Side, chunk.Row * plan.Side, chunk.Lowest));
            tile.Terrain.terrainData.size = new Vector3(frame.Metres(plan.Side),
                frame.Metres(chunk.Highest - chunk.Lowest), frame.Metres(plan.Side));
            tile.Terrain.transform.Find("Water").localPosition =
                Vector3.down * frame.Metres(chunk.Lowest);
            tile.Terrain.terrainData.SetHeights(0, 0, chunk.Heights);
            tile.Terrain.terrainData.SetAlphamaps(0, 0, chunk.Splats);
            vertices.Clear();
            foreach (System.Numerics.Vector3 vertex in chunk.WaterVertices)
            {
                vertices.Add(Convert(vertex));
            }
            tile.Water.Clear();
            tile.Water.SetVertices(vertices);
            tile.Water.SetTriangles(chunk.WaterTriangles, 0);
            tile.Water.RecalculateNormals();
            tile.Terrain.gameObject.SetActive(true);
            Terrain.SetConnectivityDirty();
            foreach (Feature feature in chunk.Features) { Spawn(feature, tile.Spawned); }
        }

        void Spawn(in Feature feature, List<GameObject> spawned)
        {
            if (!variantsOf.TryGetValue((feature.Kind, feature.Index), out GameObject[] variants)
                || variants.Length == 0)
            {
                return;
            }
            GameObject prefab = variants[feature.Variant % variants.Length];
            if (prefab == null || ShouldSpawn?.Invoke(feature) == false) { return; }
            Vector3 position = transform.TransformPoint(
                Convert(frame.ToScene(feature.X, feature.Y, feature.Height - feature.Depth)));
            GameObject made = Instantiate(prefab, position,
                Quaternion.Euler(0, Frame.Yaw(feature), 0) * prefab.transform.rotation,
                Root.transform);
            Adopt(made.transform, Root.transform).localScale *= feature.Scale;
            spawned.Add(made);
            Spawned?.Invoke(feature, made);
        }

        void Hide(TerrainChunk chunk)
        {
            if (!tiles.TryGetValue(chunk, out var tile)) { return; }
            tile.Terrain.gameObject.SetActive(false);
            foreach (GameObject made in tile.Spawned) { Discard(made); }
            tile.Spawned.Clear();
        }
    }
}
