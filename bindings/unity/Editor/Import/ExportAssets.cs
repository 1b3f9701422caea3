// The layers, materials and prefabs of an imported export. One that exists is kept, with its edits.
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
    sealed class ExportAssets
    {
        const float TallestWithoutTrunk = 5;
        const float CulledScreenHeight = 0.005f;

        readonly string folder;

        /// <param name="folder">From the project's root, starting with Assets.</param>
        public ExportAssets(string folder)
        {
            this.folder = folder;
            Directory.CreateDirectory(folder);
            AssetDatabase.Refresh();
        }

        public static RenderPipelineAsset Pipeline => GraphicsSettings.currentRenderPipeline;

        string PathOf(string name) =>
            folder + "/" + string.Concat(name.Select(c => char.IsLetterOrDigit(c) || c == '.' || c == ' ' ? c : '_'));

        /// <summary>Saves an asset under a name that no other has.</summary>
        public T Add<T>(T asset, string name) where T : Object
        {
            AssetDatabase.CreateAsset(asset, AssetDatabase.GenerateUniqueAssetPath(PathOf(name)));
            return asset;
        }

        T Keep<T>(string name, Func<T> make) where T : Object
        {
            var found = AssetDatabase.LoadAssetAtPath<T>(PathOf(name));
            return found != null ? found : Add(make(), name);
        }

        static Color ColorOf(string hex) => ColorUtility.TryParseHtmlString(hex, out var color) ? color : Color.grey;

        public TerrainLayer Layer(ExportManifest.Entry entry) => Keep($"{entry.name}.terrainlayer", () =>
            new TerrainLayer { diffuseTexture = Keep($"{entry.name} color.asset", () => Swatch(entry.color)) });

        // It has no alpha, which terrain shaders would read as smoothness.
        static Texture2D Swatch(string hex)
        {
            var texture = new Texture2D(1, 1, TextureFormat.RGB24, false);
            texture.SetPixel(0, 0, ColorOf(hex));
            texture.Apply();
            return texture;
        }

        public Material Plain(string name, string hex) => Keep($"{name}.mat", () =>
        {
            var material = Pipeline != null ? new Material(Pipeline.defaultMaterial) : new Material(Shader.Find("Standard"));
            material.color = ColorOf(hex);
            material.enableInstancing = true;
            return material;
        });

        /// <summary>A placeholder. It has an LODGroup, with which a terrain takes any shader, and turns each tree.</summary>
        public GameObject Prefab(ExportManifest.Entry model)
        {
            string name = $"{model.kind} {model.name}";
            string path = PathOf(name + ".prefab");
            var found = AssetDatabase.LoadAssetAtPath<GameObject>(path);
            if (found != null)
                return found;
            bool hasTrunk = model.height > TallestWithoutTrunk;
            var parts = new List<CombineInstance>
            {
                Part(model.kind == "structure" ? PrimitiveType.Cube : PrimitiveType.Sphere,
                    1.6f * model.radius, hasTrunk ? model.height / 4 : -model.height / 3, model.height),
            };
            var materials = new List<Material> { Plain(name, model.color) };
            if (hasTrunk)
            {
                parts.Add(Part(PrimitiveType.Cube, 0.4f, -0.5f, model.height / 2));
                materials.Add(Plain("bark", "#817361"));
            }
            var mesh = new Mesh();
            mesh.CombineMeshes(parts.ToArray(), false);
            var root = new GameObject(model.name);
            root.AddComponent<MeshFilter>().sharedMesh = Add(mesh, name + ".asset");
            Renderer renderer = root.AddComponent<MeshRenderer>();
            renderer.sharedMaterials = materials.ToArray();
            root.AddComponent<LODGroup>().SetLODs(new[] { new LOD(CulledScreenHeight, new[] { renderer }) });
            var prefab = PrefabUtility.SaveAsPrefabAsset(root, path);
            Object.DestroyImmediate(root);
            return prefab;
        }

        static CombineInstance Part(PrimitiveType shape, float width, float bottom, float top)
        {
            var primitive = GameObject.CreatePrimitive(shape);
            var mesh = primitive.GetComponent<MeshFilter>().sharedMesh;
            Object.DestroyImmediate(primitive);
            var middle = new Vector3(0, (bottom + top) / 2, 0);
            return new CombineInstance { mesh = mesh, transform = Matrix4x4.TRS(middle, Quaternion.identity, new Vector3(width, top - bottom, width)) };
        }
    }
}
