// What the components share: a world, and the Unity objects made to show it.
using System;
using System.Collections.Generic;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Farwold.Components
{
    public abstract class WorldView : MonoBehaviour
    {
        public RecipeAsset recipe;
        [Tooltip("A number, or any text.")] public string seed = "1";

        readonly HashSet<Object> assets = new HashSet<Object>();
        bool awaitsRecipe;

        public World World { get; private set; }
        /// <summary>Holds all that is shown. It is not saved with the scene.</summary>
        public GameObject Root { get; private set; }
        /// <summary>The meshes, textures and the like that a bake must save.</summary>
        public IEnumerable<Object> Assets => assets;

        // Browsers give C# no threads, and a preview must be whole when Open returns.
        protected static int Threads => !Application.isPlaying
            || Application.platform == RuntimePlatform.WebGLPlayer
            ? 0 : Mathf.Clamp(SystemInfo.processorCount - 1, 1, 4);

        // Unity never frees what is marked DontSave, and play may end before a Destroy is done.
        internal static HideFlags Unsaved =>
            Application.isPlaying ? HideFlags.None : HideFlags.DontSave;

        /// <summary>
        /// Starts again from the present settings. Outside play mode it shows everything in range
        /// at once.
        /// </summary>
        public void Open() => Open(Begin);

        /// <summary>As Open, but shows what Bake saves, which does not follow the target.</summary>
        public void OpenFixed() => Open(BeginFixed);

        void Open(Action begin)
        {
            Close();
            awaitsRecipe = false;
            if (recipe == null)
            {
                throw new InvalidOperationException(
                    $"{name} has no recipe. Assign a .farwold file.");
            }
            World = recipe.CreateWorld(seed);
            Root = Child(recipe.name, transform);
            try { begin(); }
            catch
            {
                Close();
                throw;
            }
        }

        /// <summary>With `keep`, what is shown is left for the caller to own.</summary>
        public void Close(bool keep = false)
        {
            if (World == null) { return; }
            End();
            World.Dispose();
            if (!keep)
            {
                Discard(Root);
                foreach (Object asset in assets) { Discard(asset); }
            }
            assets.Clear();
            (World, Root) = (null, null);
        }

        protected abstract void Begin();

        protected virtual void BeginFixed() => Begin();

        protected virtual void End() { }

        // AddComponent calls this before its caller can assign a recipe.
        protected virtual void OnEnable()
        {
            awaitsRecipe = recipe == null;
            if (!awaitsRecipe) { Open(); }
        }

        protected virtual void Start()
        {
            if (!awaitsRecipe) { return; }
            if (recipe != null) { Open(); }
            else { Debug.LogWarning($"{name} has no recipe. Assign one, and call Open.", this); }
        }

        protected virtual void OnDisable() => Close();

        // Open may have been called while it was disabled.
        protected virtual void OnDestroy() => Close();

        protected internal T Own<T>(T asset, string assetName) where T : Object
        {
            (asset.name, asset.hideFlags) = (assetName, Unsaved);
            assets.Add(asset);
            return asset;
        }

        /// <summary>Takes over `world`, in place of the present one.</summary>
        protected void Replace(World world)
        {
            World.Dispose();
            World = world;
        }

        protected internal static T Adopt<T>(T child, Transform parent) where T : Component
        {
            child.transform.SetParent(parent, false);
            if (Application.isPlaying) { return child; }
            // A prefab's parts have flags of their own.
            foreach (Transform part in child.GetComponentsInChildren<Transform>(true))
            {
                part.gameObject.hideFlags = HideFlags.DontSave;
            }
            return child;
        }

        protected internal static GameObject Child(string childName, Transform parent) =>
            Adopt(new GameObject(childName).transform, parent).gameObject;

        protected internal static void Discard(Object made)
        {
            if (Application.isPlaying) { Destroy(made); }
            else { DestroyImmediate(made); }
        }

        protected internal static Color ColorOf(int rgb) =>
            new Color32((byte)(rgb >> 16), (byte)(rgb >> 8), (byte)rgb, 255);

        /// <summary>Unlit, tinted by vertex colours, and drawn by every render pipeline.</summary>
        protected Material PlainMaterial(Color tint) =>
            Own(new Material(Shader.Find("Sprites/Default")) { color = tint }, "Plain");

        protected Mesh AddMesh(GameObject holder, Material material)
        {
            Mesh mesh = Own(new Mesh { indexFormat = UnityEngine.Rendering.IndexFormat.UInt32 },
                holder.name);
            holder.AddComponent<MeshFilter>().sharedMesh = mesh;
            holder.AddComponent<MeshRenderer>().sharedMaterial = material;
            return mesh;
        }

        protected Vector3 LocalPositionOf(Transform target)
        {
            if (target == null && Camera.main != null) { target = Camera.main.transform; }
            return target == null ? Vector3.zero : transform.InverseTransformPoint(target.position);
        }
    }
}
