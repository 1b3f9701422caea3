// Imports a whole export in one step. This folder also works alone, in any Editor folder of a project.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;
using Object = UnityEngine.Object;

namespace Farwold.Import
{
    /// <summary>Turns the folder of `farwold export --to unity` into terrains in the open scene.</summary>
    public sealed class ExportImporter
    {
        const int MostHdrpLayers = 8;
        const int BandRows = 32; // Of an alphamap, set together to spare memory.

        readonly ExportFolder export;
        readonly ExportManifest manifest;
        readonly ExportAssets assets;
        readonly Vector3 size;
        readonly Dictionary<(string kind, string name), GameObject> prefabs;
        readonly GameObject[] trees;
        readonly TerrainLayer[] layers;
        readonly int[] slots; // For each of the export's layers, the terrain's layer that draws it.

        [MenuItem("Tools/Farwold/Import Export...")]
        static void Ask()
        {
            string folder = EditorUtility.OpenFolderPanel("The folder of a Farwold export", "", "");
            if (string.IsNullOrEmpty(folder))
                return;
            try
            {
                Selection.activeGameObject = Import(folder, "Assets/Farwold/" + Path.GetFileName(folder));
            }
            catch (Exception fault) when (fault is IOException || fault is InvalidDataException)
            {
                EditorUtility.DisplayDialog("Farwold", fault.Message, "OK");
            }
        }

        /// <summary>Saves the assets in <paramref name="assetFolder"/>, and returns the terrains' parent.</summary>
        public static GameObject Import(string folder, string assetFolder)
        {
            string text = File.ReadAllText(Path.Combine(folder, "manifest.json"));
            var export = new ExportFolder(folder, JsonUtility.FromJson<ExportManifest>(text));
            try
            {
                return new ExportImporter(export, new ExportAssets(assetFolder)).AddTiles(Path.GetFileName(assetFolder));
            }
            finally
            {
                EditorUtility.ClearProgressBar();
                AssetDatabase.SaveAssets();
            }
        }

        ExportImporter(ExportFolder export, ExportAssets assets)
        {
            this.export = export;
            this.assets = assets;
            manifest = export.Manifest;
            float width = (float)((export.Side - 1) * manifest.step);
            size = new Vector3(width, (float)(manifest.height.max - manifest.height.min), width);
            var models = manifest.models ?? Array.Empty<ExportManifest.Entry>();
            prefabs = models.ToDictionary(model => (model.kind, model.name), assets.Prefab);
            trees = models.Where(model => model.kind == "resource").Select(model => prefabs[(model.kind, model.name)]).ToArray();
            int[] drawnBy = ChooseLayers();
            int[] kept = drawnBy.Distinct().OrderBy(layer => layer).ToArray();
            layers = kept.Select(layer => assets.Layer(export.Layers[layer])).ToArray();
            slots = drawnBy.Select(layer => Array.IndexOf(kept, layer)).ToArray();
        }

        GameObject AddTiles(string name)
        {
            var root = new GameObject(name);
            var terrains = new Dictionary<(int x, int z), Terrain>();
            foreach (var tile in manifest.tiles)
            {
                EditorUtility.DisplayProgressBar("Farwold", "Tile " + tile.tile, (float)terrains.Count / manifest.tiles.Length);
                string[] numbers = tile.tile.Split('_');
                terrains[(int.Parse(numbers[1]), int.Parse(numbers[2]))] = AddTile(tile, root.transform);
            }
            Terrain At(int x, int z) => terrains.TryGetValue((x, z), out var found) ? found : null;
            foreach (var (x, z) in terrains.Keys)
                At(x, z).SetNeighbors(At(x - 1, z), At(x, z + 1), At(x + 1, z), At(x, z - 1));
            Undo.RegisterCreatedObjectUndo(root, "Import Farwold export");
            return root;
        }

        Terrain AddTile(ExportManifest.Tile tile, Transform parent)
        {
            float[,] heights = export.ReadRaw(export.Files(tile, "heights").Single());
            // The resolution changes the size, and alphamaps are saved only with data that is an asset already.
            var data = new TerrainData { heightmapResolution = export.Side, size = size, alphamapResolution = export.Side - 1 };
            assets.Add(data, $"terrain{tile.tile}.asset");
            data.SetHeights(0, 0, heights);
            data.terrainLayers = layers;
            Paint(data, ReadSplats(tile));
            var terrain = Terrain.CreateTerrainGameObject(data).GetComponent<Terrain>();
            terrain.name = "terrain" + tile.tile;
            terrain.transform.SetParent(parent, false);
            terrain.transform.position = new Vector3((float)(tile.area[0] - manifest.origin[0]),
                (float)manifest.height.min, (float)(tile.area[1] - manifest.origin[1]));
            terrain.allowAutoConnect = true; // A scene does not save what SetNeighbors sets.
            if (ExportAssets.Pipeline != null)
                terrain.materialTemplate = ExportAssets.Pipeline.defaultTerrainMaterial;
            AddInstances(terrain, export.Files(tile, "instances").SelectMany(File.ReadLines));
            foreach (string file in export.Files(tile, "water_surface"))
                AddWater(terrain, ExportFolder.WaterCorners(heights, export.ReadRaw(file)), $"water{tile.tile}.asset");
            EditorUtility.SetDirty(data);
            return terrain;
        }

        // ---- Layers ----

        /// <summary>Each picture's pixels, from the south-west.</summary>
        Color32[][] ReadSplats(ExportManifest.Tile tile) => export.Files(tile, "weights").Select(file =>
        {
            var texture = new Texture2D(1, 1, TextureFormat.RGBA32, false, true);
            bool isWhole = texture.LoadImage(File.ReadAllBytes(file)) && texture.width == export.Side - 1;
            var pixels = texture.GetPixels32();
            Object.DestroyImmediate(texture);
            return isWhole ? pixels : throw new InvalidDataException($"{file} is damaged. Run the export again to mend it.");
        }).ToArray();

        // All tiles merge the same layers, so that no seam shows.
        int[] ChooseLayers()
        {
            int count = export.Layers.Length;
            bool isHdrp = ExportAssets.Pipeline != null && ExportAssets.Pipeline.GetType().Name == "HDRenderPipelineAsset";
            if (!isHdrp || count <= MostHdrpLayers)
                return Enumerable.Range(0, count).ToArray();
            var cover = new long[count];
            foreach (var splats in manifest.tiles.Select(ReadSplats))
            {
                for (int layer = 0; layer < count; layer++)
                    cover[layer] += splats[layer / 4].Sum(pixel => (long)pixel[layer % 4]);
            }
            int[] drawnBy = export.MergeLayers(cover, MostHdrpLayers);
            foreach (int layer in Enumerable.Range(0, count).Where(layer => drawnBy[layer] != layer && cover[layer] > 0))
                Debug.LogWarning($"HDRP draws {MostHdrpLayers} layers, so {export.Layers[layer].name} is drawn as {export.Layers[drawnBy[layer]].name}.");
            return drawnBy;
        }

        void Paint(TerrainData data, Color32[][] splats)
        {
            int side = data.alphamapResolution; // Unity may have lowered it.
            int stride = (export.Side - 1) / side;
            for (int first = 0; first < side; first += BandRows)
            {
                var band = new float[BandRows, side, layers.Length];
                for (int i = 0; i < BandRows * side; i++)
                {
                    int z = i / side, x = i % side;
                    int pixel = ((first + z) * side * stride + x) * stride;
                    for (int layer = 0; layer < slots.Length; layer++)
                        band[z, x, slots[layer]] += splats[layer / 4][pixel][layer % 4] / 255f;
                }
                data.SetAlphamaps(0, first, band);
            }
        }

        // ---- What stands on the ground ----

        void AddInstances(Terrain terrain, IEnumerable<string> lines)
        {
            var planted = new List<TreeInstance>();
            foreach (var instance in lines.Select(JsonUtility.FromJson<ExportInstance>))
            {
                var prefab = prefabs[(instance.kind, instance.name)];
                var position = new Vector3(instance.position[0], instance.position[1], instance.position[2]);
                if (instance.kind == "structure")
                {
                    var structure = (GameObject)PrefabUtility.InstantiatePrefab(prefab, terrain.transform);
                    structure.name = $"{instance.name} {instance.id}";
                    structure.transform.position = position;
                    continue;
                }
                var offset = position - terrain.transform.position;
                planted.Add(new TreeInstance
                {
                    prototypeIndex = Array.IndexOf(trees, prefab),
                    position = new Vector3(offset.x / size.x, offset.y / size.y, offset.z / size.z),
                    rotation = instance.rotation * Mathf.Deg2Rad,
                    widthScale = instance.scale,
                    heightScale = instance.scale,
                    color = Color.white,
                    lightmapColor = Color.white,
                });
            }
            terrain.terrainData.treePrototypes = trees.Select(prefab => new TreePrototype { prefab = prefab }).ToArray();
            terrain.terrainData.SetTreeInstances(planted.ToArray(), true);
        }

        void AddWater(Terrain terrain, IEnumerable<(int x, float y, int z)> corners, string name)
        {
            float step = (float)manifest.step;
            var vertices = corners.Select(corner => new Vector3(corner.x * step, corner.y * size.y, corner.z * step)).ToArray();
            if (vertices.Length == 0)
                return;
            int[] quad = { 0, 1, 2, 0, 2, 3 };
            var mesh = new Mesh
            {
                indexFormat = IndexFormat.UInt32,
                vertices = vertices,
                normals = vertices.Select(_ => Vector3.up).ToArray(),
                triangles = Enumerable.Range(0, vertices.Length / 4 * 6).Select(i => i / 6 * 4 + quad[i % 6]).ToArray(),
            };
            var water = new GameObject("water");
            water.transform.SetParent(terrain.transform, false);
            water.AddComponent<MeshFilter>().sharedMesh = assets.Add(mesh, name);
            var renderer = water.AddComponent<MeshRenderer>();
            renderer.sharedMaterial = assets.Plain("water", "#3f86b8");
            renderer.shadowCastingMode = ShadowCastingMode.Off;
        }
    }
}
