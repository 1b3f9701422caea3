// The Unity objects that stand for a Terrain Streamer's chunks and features.
using System.Collections.Generic;
using Farwold.Streaming;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Farwold.Components
{
    sealed class TerrainScene : IScene
    {
        sealed class ModelView : IModelView
        {
            public GameObject Made;
            public Frame Frame;

            // The game may have destroyed it.
            public void Raise(float units)
            {
                if (Made == null) { return; }
                Made.transform.localPosition += Vector3.up * Frame.Metres(units);
            }

            public void Dispose()
            {
                if (Made != null) { WorldView.Discard(Made); }
            }
        }

        public readonly Frame Frame;
        public readonly Material Ground, Water;
        readonly TerrainStreamer owner;
        readonly Dictionary<string, GameObject[]> variantsOf = new();

        public TerrainScene(TerrainStreamer owner, TerrainStreamer.BiomeLayer[] layers)
        {
            (this.owner, Frame) =
                (owner, new Frame(owner.originX, owner.originY, owner.metresPerUnit));
            Ground = owner.groundMaterial != null ? new Material(owner.groundMaterial)
                : WorldMaterials.Ground();
            WorldMaterials.SetLayers(owner.Own(Ground, "Ground"), layers);
            Water = owner.waterMaterial != null ? owner.waterMaterial
                : owner.Own(WorldMaterials.Water(), "Water");
            foreach (TerrainStreamer.FeaturePrefabs chosen in owner.prefabs)
            {
                variantsOf[chosen.feature] = chosen.variants;
            }
        }

        public IChunkView Load(ChunkGeometry geometry) =>
            new ChunkView(Holder(geometry.Chunk), geometry, Ground, Water);

        public bool ShouldSpawn(in Feature feature) => owner.ShouldSpawn?.Invoke(feature) != false;

        public IModelView Spawn(string name, in Feature feature, Triple place)
        {
            GameObject[] variants = variantsOf[name];
            GameObject prefab =
                variants?.Length > 0 ? variants[feature.Variant % variants.Length] : null;
            if (prefab == null) { return null; }
            GameObject made = Object.Instantiate(prefab,
                owner.transform.TransformPoint(Local(place.X, place.Y, place.Z)),
                Quaternion.Euler(0, Frame.Yaw(feature), 0) * prefab.transform.rotation,
                owner.Root.transform);
            WorldView.Adopt(made.transform, owner.Root.transform).localScale *= feature.Scale;
            owner.Announce(feature, made);
            return new ModelView { Made = made, Frame = Frame };
        }

        /// <summary>An object at a chunk's corner, inside which lengths are world units.</summary>
        public GameObject Holder(in PlannedChunk chunk)
        {
            GameObject holder = WorldView.Child("Chunk", owner.Root.transform);
            holder.layer = owner.gameObject.layer;
            holder.transform.localPosition = Local(chunk.Corner.X, chunk.Corner.Y, 0);
            holder.transform.localScale = Vector3.one * Frame.Metres(1);
            return holder;
        }

        public Vector3 Local(double x, double y, double height) =>
            ChunkView.Convert(Frame.ToScene(x, y, height));
    }
}
