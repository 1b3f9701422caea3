// Stands in for the parts of Unity that the importer calls, and keeps what it is given.
using System;
using System.Collections.Generic;
using System.IO;
using System.IO.Compression;
using System.Linq;
using System.Text.Json;

namespace UnityEngine
{
    public class Object
    {
        public string name;
        public static void DestroyImmediate(Object doomed) => GameObject.All.Remove(doomed as GameObject);
    }

    public record struct Vector3(float x, float y, float z)
    {
        public static Vector3 up => new(0, 1, 0);
        public static Vector3 operator -(Vector3 a, Vector3 b) => new(a.x - b.x, a.y - b.y, a.z - b.z);
    }

    public record struct Color32(byte r, byte g, byte b, byte a)
    {
        public byte this[int index] => index switch { 0 => r, 1 => g, 2 => b, _ => a };
    }

    public record struct Color(string Hex)
    {
        public static Color grey => default;
        public static Color white => default;
        public static implicit operator Color32(Color _) => default;
    }

    public struct Quaternion { public static Quaternion identity => default; }
    public struct Matrix4x4 { public static Matrix4x4 TRS(Vector3 place, Quaternion turn, Vector3 size) => default; }
    public struct CombineInstance { public Mesh mesh; public Matrix4x4 transform; }
    public record struct LOD(float Height, Renderer[] Renderers);
    public enum PrimitiveType { Cube, Sphere }
    public enum TextureFormat { RGB24, RGBA32 }
    public static class Mathf { public const float Deg2Rad = MathF.PI / 180; }
    public static class Debug { public static void LogWarning(object message) { } }
    public static class ColorUtility { public static bool TryParseHtmlString(string hex, out Color color) => (color = new(hex)) != default; }
    public static class JsonUtility { public static T FromJson<T>(string text) => JsonSerializer.Deserialize<T>(text, Options); static readonly JsonSerializerOptions Options = new() { IncludeFields = true }; }
    public class Shader { public static Shader Find(string name) => new(); }
    public class Material : Object { public Color color; public bool enableInstancing; public Material(Shader shader) { } public Material(Material source) { } }
    public class Mesh : Object { public Rendering.IndexFormat indexFormat; public Vector3[] vertices, normals; public int[] triangles; public void CombineMeshes(CombineInstance[] parts, bool merges) { } }
    public class Component : Object { public GameObject gameObject; public Transform transform => gameObject.transform; }
    public class Transform { public Transform parent; public Vector3 position; public void SetParent(Transform above, bool stays) => (parent, position) = (above, above.position); }
    public class MeshFilter : Component { public Mesh sharedMesh; }
    public class Renderer : Component { public Material sharedMaterial; public Material[] sharedMaterials; public Rendering.ShadowCastingMode shadowCastingMode; }
    public class MeshRenderer : Renderer { }
    public class LODGroup : Component { public void SetLODs(LOD[] levels) { } }
    public class TerrainLayer : Object { public Texture2D diffuseTexture; }
    public class TreePrototype { public GameObject prefab; }
    public struct TreeInstance { public Vector3 position; public float widthScale, heightScale, rotation; public Color32 color, lightmapColor; public int prototypeIndex; }

    public class GameObject : Object
    {
        public static readonly List<GameObject> All = new();
        public readonly Transform transform = new();
        readonly List<Component> components = new();
        public GameObject(string name) { this.name = name; All.Add(this); }
        public static GameObject CreatePrimitive(PrimitiveType shape) => new GameObject("").AddComponent<MeshFilter>().gameObject;
        public T GetComponent<T>() => components.OfType<T>().FirstOrDefault();
        public T AddComponent<T>() where T : Component, new() { components.Add(new T { gameObject = this }); return GetComponent<T>(); }
    }

    public class Terrain : Component
    {
        public TerrainData terrainData;
        public bool allowAutoConnect;
        public Material materialTemplate;
        public Terrain[] Neighbours;
        public void SetNeighbors(Terrain left, Terrain top, Terrain right, Terrain bottom) => Neighbours = new[] { left, top, right, bottom };
        public static GameObject CreateTerrainGameObject(TerrainData data)
        {
            var terrain = new GameObject("Terrain").AddComponent<Terrain>();
            terrain.terrainData = data;
            return terrain.gameObject;
        }
    }

    public class TerrainData : Object
    {
        public int heightmapResolution, alphamapResolution;
        public Vector3 size;
        public TerrainLayer[] terrainLayers;
        public TreePrototype[] treePrototypes;
        public float[,] Heights;
        public TreeInstance[] Trees;
        public readonly Dictionary<(int x, int z), float[]> Weights = new();
        public void SetHeights(int x, int z, float[,] heights) => Heights = heights;
        public void SetTreeInstances(TreeInstance[] trees, bool snaps) => Trees = trees;
        public void SetAlphamaps(int x, int z, float[,,] map)
        {
            for (int j = 0; j < map.GetLength(0); j++)
                for (int i = 0; i < map.GetLength(1); i++)
                    Weights.Add((x + i, z + j), Enumerable.Range(0, map.GetLength(2)).Select(layer => map[j, i, layer]).ToArray());
        }
    }

    public class Texture2D : Object
    {
        public int width;
        Color32[] pixels;
        public Texture2D(int width, int height, TextureFormat format, bool hasMips, bool isLinear = false) { }
        public void SetPixel(int x, int y, Color color) { }
        public void Apply() { }
        public Color32[] GetPixels32() => pixels;

        /// <summary>Reads a square RGBA PNG, and keeps its rows from the bottom, as Unity does.</summary>
        public bool LoadImage(byte[] png)
        {
            int Word(int at) => System.Buffers.Binary.BinaryPrimitives.ReadInt32BigEndian(png.AsSpan(at));
            width = Word(16);
            var packed = new MemoryStream();
            for (int at = 8; at < png.Length; at += Word(at) + 12)
                packed.Write(png, at + 8, png.AsSpan(at + 4).StartsWith("IDAT"u8) ? Word(at) : 0);
            using var rows = new ZLibStream(new MemoryStream(packed.ToArray()), CompressionMode.Decompress);
            pixels = new Color32[width * width];
            var above = new byte[4 * width + 4];
            for (int y = width - 1; y >= 0; y--)
            {
                int filter = rows.ReadByte();
                var row = new byte[above.Length];
                rows.ReadExactly(row, 4, 4 * width);
                for (int i = 4; i < row.Length; i++)
                {
                    int a = row[i - 4], b = above[i], c = above[i - 4];
                    row[i] += (byte)new[] { 0, a, b, (a + b) / 2, new[] { a, b, c }.MinBy(near => Math.Abs(a + b - c - near)) }[filter];
                }
                for (int x = 0; x < width; x++)
                    pixels[y * width + x] = new(row[4 * x + 4], row[4 * x + 5], row[4 * x + 6], row[4 * x + 7]);
                above = row;
            }
            return true;
        }
    }
}

namespace UnityEngine.Rendering
{
    public enum IndexFormat { UInt32 }
    public enum ShadowCastingMode { Off }
    public class RenderPipelineAsset { public Material defaultMaterial, defaultTerrainMaterial; }
    public class HDRenderPipelineAsset : RenderPipelineAsset { }
    public static class GraphicsSettings { public static RenderPipelineAsset currentRenderPipeline; }
}

namespace UnityEditor
{
    using UnityEngine;

    public class MenuItem : Attribute { public MenuItem(string path) { } }
    public static class Selection { public static GameObject activeGameObject; }
    public static class Undo { public static void RegisterCreatedObjectUndo(Object made, string name) { } }

    public static class EditorUtility
    {
        public static string OpenFolderPanel(string title, string folder, string name) => "";
        public static bool DisplayDialog(string title, string message, string ok) => true;
        public static void DisplayProgressBar(string title, string detail, float progress) { }
        public static void ClearProgressBar() { }
        public static void SetDirty(Object changed) { }
    }

    public static class AssetDatabase
    {
        static readonly Dictionary<string, Object> Saved = new();
        public static void Refresh() { }
        public static void SaveAssets() { }
        public static string GenerateUniqueAssetPath(string path) => Saved.ContainsKey(path) ? GenerateUniqueAssetPath(path + "1") : path;
        public static T LoadAssetAtPath<T>(string path) where T : Object => Saved.GetValueOrDefault(path) as T;
        public static void CreateAsset(Object asset, string path) { asset.name = Path.GetFileNameWithoutExtension(path); Saved.Add(path, asset); }
    }

    public static class PrefabUtility
    {
        public static GameObject SaveAsPrefabAsset(GameObject root, string path) { AssetDatabase.CreateAsset(root, path); return root; }
        public static Object InstantiatePrefab(Object prefab, Transform parent) => new GameObject(prefab.name);
    }
}
