// The Preview, Clear and Bake buttons of every Farwold component.
using System.Collections.Generic;
using System.Linq;
using Farwold.Components;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;

namespace Farwold.Editing
{
    [CustomEditor(typeof(WorldView), true)]
    public sealed class WorldViewEditor : Editor
    {
        static readonly HashSet<WorldView> Previews = new HashSet<WorldView>();

        public override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            var view = (WorldView)target;
            using var disabled = new EditorGUI.DisabledScope(
                Application.isPlaying || EditorUtility.IsPersistent(view));
            if (GUILayout.Button("Preview"))
            {
                Previews.Add(view);
                view.Open();
            }
            if (GUILayout.Button("Clear")) { view.Close(); }
            if (GUILayout.Button("Bake")) { EditorApplication.delayCall += () => Bake(view); }
        }

        // Unity does not clean up objects marked DontSave.
        [InitializeOnLoadMethod]
        static void ClearPreviewsInTime()
        {
            AssemblyReloadEvents.beforeAssemblyReload += ClearPreviews;
            EditorSceneManager.sceneClosing += (_, _) => ClearPreviews();
            EditorApplication.playModeStateChanged += _ => ClearPreviews();
        }

        static void ClearPreviews()
        {
            foreach (WorldView view in Previews) { view.Close(); }
            Previews.Clear();
        }

        static void Bake(WorldView view)
        {
            view.OpenFixed();
            string folder =
                AssetDatabase.GUIDToAssetPath(AssetDatabase.CreateFolder("Assets", "Farwold Bake"));
            // Textures are saved before the layers that use them, and layers before terrains.
            foreach (Object asset in view.Assets
                .OrderBy(asset => asset is Texture ? 0 : asset is TerrainData ? 2 : 1).ToList())
            {
                asset.hideFlags = HideFlags.None;
                Save(asset, folder);
            }
            GameObject root = view.Root;
            foreach (Transform part in root.GetComponentsInChildren<Transform>(true))
            {
                part.gameObject.hideFlags = HideFlags.None;
            }
            view.Close(keep: true);
            AssetDatabase.SaveAssets();
            Undo.RegisterCreatedObjectUndo(root, "Bake");
            Undo.RecordObject(view, "Bake");
            view.enabled = false;
            EditorSceneManager.MarkSceneDirty(root.scene);
        }

        static void Save(Object asset, string folder)
        {
            string extension =
                asset is TerrainLayer ? "terrainlayer" : asset is Material ? "mat" : "asset";
            string path = AssetDatabase.GenerateUniqueAssetPath(
                $"{folder}/{asset.GetType().Name}.{extension}");
            var data = asset as TerrainData;
            float[,,] splats = data == null
                ? null : data.GetAlphamaps(0, 0, data.alphamapWidth, data.alphamapHeight);
            AssetDatabase.CreateAsset(asset, path);
            // Splat textures made before their terrain is an asset are not saved with it.
            if (data != null) { data.SetAlphamaps(0, 0, splats); }
        }
    }
}
