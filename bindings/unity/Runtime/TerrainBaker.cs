// Makes a Terrain Streamer's fixed world: Terrain tiles of one level, with water and features.
using System;
using System.Collections.Generic;
using System.Linq;
using Farwold.Streaming;
using UnityEngine;
using UnityEngine.Rendering;

namespace Farwold.Components
{
    sealed class TerrainBaker
    {
        const int MostLayersInHdrp = 8;

        readonly TerrainStreamer owner;
        readonly TerrainScene scene;
        readonly TerrainPlan plan;
        readonly RenderPipelineAsset pipeline = GraphicsSettings.currentRenderPipeline;

        public TerrainBaker(TerrainStreamer owner, TerrainScene scene)
        {
            (this.owner, this.scene) = (owner, scene);
            World world = owner.World;
            Kind kind = world.Count(Kind.Material) > 0 ? Kind.Material : Kind.Biome;
            string[] kept = Array.ConvertAll(owner.AssignedLayers, each => each.biome);
            // It throws for a name that the recipe lacks.
            Array.ForEach(kept, name => world.Find(kind, name));
            bool isHdrp = pipeline != null && pipeline.GetType().Name == "HDRenderPipelineAsset";
            plan = new TerrainPlan(world.Entries(kind), kept,
                isHdrp ? Math.Min(owner.mostLayers, MostLayersInHdrp) : owner.mostLayers,
                owner.cells, owner.step, owner.metresPerUnit);
        }

        public void Bake(StreamOptions options, Pair centre)
        {
            using var builder = new ChunkBuilder(owner.World, options,
                new MesherOptions { Quads = plan.Cells, Exact = true, NearStep = plan.Step });
            TerrainLayer[] palette = Array.ConvertAll(plan.Layers, Layer);
            var geometry = new ChunkGeometry();
            var tiles = new List<(Terrain Terrain, Pair Corner, float[] Heights)>();
            foreach (PlannedChunk chunk in plan.Tiles(centre, owner.radius))
            {
                builder.Build(chunk, geometry);
                Terrain terrain = AddTerrain(palette);
                terrain.terrainData.SetAlphamaps(0, 0, plan.Splats(builder.Mesh));
                tiles.Add((terrain, chunk.Corner, geometry.Heights));
                AddWaterAndFeatures(geometry);
            }
            // Neighbours join only if they have one size.
            float lowest = Math.Min(owner.lowest, tiles.Min(tile => tile.Heights.Min()));
            float highest = Math.Max(owner.highest, tiles.Max(tile => tile.Heights.Max()) + 1);
            float side = scene.Frame.Metres(plan.Side);
            foreach ((Terrain terrain, Pair corner, float[] heights) in tiles)
            {
                terrain.transform.localPosition = scene.Local(corner.X, corner.Y, lowest);
                terrain.terrainData.size =
                    new Vector3(side, scene.Frame.Metres(highest - lowest), side);
                terrain.terrainData.SetHeights(0, 0, plan.Heights(heights, lowest, highest));
            }
            Terrain.SetConnectivityDirty();
        }

        Terrain AddTerrain(TerrainLayer[] palette)
        {
            // Setting the resolution changes the size, which is set afterwards.
            TerrainData data = owner.Own(new TerrainData
            {
                heightmapResolution = plan.Cells + 1,
                alphamapResolution = plan.Cells,
                baseMapResolution = plan.Cells
            }, "Tile");
            data.terrainLayers = palette;
            Terrain terrain = Terrain.CreateTerrainGameObject(data).GetComponent<Terrain>();
            WorldView.Adopt(terrain, owner.Root.transform);
            terrain.allowAutoConnect = true;
            // Only the editor knows a pipeline's default. Once saved, it goes into builds.
            Material material = owner.terrainMaterial != null ? owner.terrainMaterial
                : pipeline != null ? pipeline.defaultTerrainMaterial : null;
            if (material != null) { terrain.materialTemplate = material; }
            else if (pipeline != null)
            {
                throw new InvalidOperationException(
                    "Outside the editor, URP and HDRP need a Terrain Material to be assigned.");
            }
            return terrain;
        }

        void AddWaterAndFeatures(ChunkGeometry geometry)
        {
            var models = new MorphMesh();
            foreach (Placement each in geometry.Placements)
            {
                if (!scene.ShouldSpawn(each.Feature)) { continue; }
                if (each.Model.IsAssigned)
                {
                    scene.Spawn(each.Model.Name, each.Feature, each.At(each.Instance.Position.Y));
                }
                else { each.Model.AddTo(models, each); }
            }
            GameObject holder = scene.Holder(geometry.Chunk);
            void Draw(string name, MorphMesh source, Material material, ShadowCastingMode shadows)
            {
                if (source.Indices.Count == 0) { return; }
                ChunkView.Draw(holder, name, source, material, shadows, out Mesh mesh);
                owner.Own(mesh, name);
            }
            Draw("Models", models, scene.Ground, ShadowCastingMode.On);
            Draw("Water", geometry.Water, scene.Water, ShadowCastingMode.Off);
        }

        TerrainLayer Layer(Entry entry)
        {
            TerrainStreamer.BiomeLayer chosen =
                Array.Find(owner.AssignedLayers, each => each.biome == entry.Name);
            if (chosen.layer != null) { return chosen.layer; }
            (Texture texture, Color tint, Vector2 size) = chosen.material != null
                ? WorldMaterials.LookOf(chosen)
                : (null, WorldView.ColorOf(entry.Color),
                    Vector2.one * scene.Frame.Metres(plan.Side / 16));
            Texture2D diffuse = texture as Texture2D;
            return owner.Own(new TerrainLayer
            {
                diffuseTexture = diffuse != null ? diffuse : Speckle(entry, tint),
                tileSize = size
            }, entry.Name);
        }

        Texture2D Speckle(Entry entry, Color color)
        {
            const int Side = 64;
            var random = new System.Random(entry.Color);
            var pixels = new Color[Side * Side];
            for (int i = 0; i < pixels.Length; i++)
            {
                pixels[i] = color * (0.92f + 0.16f * (float)random.NextDouble());
                pixels[i].a = 0; // Terrain shaders read alpha as smoothness.
            }
            Texture2D texture = owner.Own(new Texture2D(Side, Side), entry.Name);
            texture.SetPixels(pixels);
            texture.Apply();
            return texture;
        }
    }
}
