// One streamed chunk: its ground, its water and its collider.
using System.Collections.Generic;
using Farwold.Streaming;
using UnityEngine;
using UnityEngine.Rendering;

namespace Farwold.Components
{
    sealed class ChunkView : IChunkView
    {
        // As in MorphVertex.
        static readonly VertexAttributeDescriptor[] Layout =
        {
            new(VertexAttribute.Position),
            new(VertexAttribute.Normal),
            new(VertexAttribute.Color, VertexAttributeFormat.UNorm8, 4),
            new(VertexAttribute.TexCoord0, VertexAttributeFormat.Float32, 4),
            new(VertexAttribute.TexCoord1, VertexAttributeFormat.UNorm8, 4),
            new(VertexAttribute.TexCoord2, VertexAttributeFormat.UNorm8, 4),
            new(VertexAttribute.TexCoord3, VertexAttributeFormat.UNorm8, 4),
            new(VertexAttribute.TexCoord4, VertexAttributeFormat.UNorm8, 4)
        };
        static readonly int MorphId = Shader.PropertyToID("_Morph");

        readonly List<Mesh> meshes = new();
        readonly List<MeshRenderer> renderers = new();
        readonly MaterialPropertyBlock block = new();
        readonly GameObject holder;

        public ChunkView(GameObject holder, ChunkGeometry geometry, Material ground, Material water)
        {
            this.holder = holder;
            holder.SetActive(false);
            block.SetFloat("_Side", (float)(geometry.Chunk.Columns * geometry.Chunk.Step));
            Add("Ground", geometry.Ground, ground, ShadowCastingMode.On);
            Add("Water", geometry.Water, water, ShadowCastingMode.Off);
            if (geometry.IsNear && Application.isPlaying) { AddCollider(geometry); }
        }

        public static Vector3 Convert(System.Numerics.Vector3 vector) =>
            new Vector3(vector.X, vector.Y, vector.Z);

        public static MeshRenderer Draw(GameObject holder, string name, MorphMesh source,
            Material material, ShadowCastingMode shadows, out Mesh mesh)
        {
            mesh = new Mesh { name = name, hideFlags = WorldView.Unsaved };
            mesh.indexFormat = source.Vertices.Count < ushort.MaxValue
                ? IndexFormat.UInt16 : IndexFormat.UInt32;
            mesh.SetVertexBufferParams(source.Vertices.Count, Layout);
            mesh.SetVertexBufferData(source.Vertices, 0, 0, source.Vertices.Count);
            mesh.SetTriangles(source.Indices, 0, false);
            mesh.bounds = new Bounds(Convert(source.Lowest + source.Highest) / 2,
                Convert(source.Highest - source.Lowest));
            GameObject part = WorldView.Child(name, holder.transform);
            part.layer = holder.layer;
            part.AddComponent<MeshFilter>().sharedMesh = mesh;
            MeshRenderer renderer = part.AddComponent<MeshRenderer>();
            (renderer.sharedMaterial, renderer.shadowCastingMode) = (material, shadows);
            return renderer;
        }

        public void Show(System.Numerics.Vector4 morph)
        {
            block.SetVector(MorphId, new Vector4(morph.X, morph.Y, morph.Z, morph.W));
            foreach (MeshRenderer renderer in renderers) { renderer.SetPropertyBlock(block); }
            holder.SetActive(true);
        }

        // When a scene closes, its objects may go first.
        public void Hide()
        {
            if (holder != null) { holder.SetActive(false); }
        }

        public void Dispose()
        {
            if (holder != null) { WorldView.Discard(holder); }
            meshes.ForEach(WorldView.Discard);
        }

        void Add(string name, MorphMesh source, Material material, ShadowCastingMode shadows)
        {
            if (source.Indices.Count == 0) { return; }
            renderers.Add(Draw(holder, name, source, material, shadows, out Mesh mesh));
            mesh.UploadMeshData(true);
            meshes.Add(mesh);
        }

        // The ground alone, with no skirts or models.
        void AddCollider(ChunkGeometry geometry)
        {
            var vertices = new Vector3[geometry.Heights.Length];
            for (int n = 0; n < vertices.Length; n++)
            {
                vertices[n] = Convert(geometry.Ground.Vertices[n].Position);
            }
            var mesh = new Mesh { name = "Collider", vertices = vertices };
            mesh.SetTriangles(geometry.Ground.Indices, 0,
                6 * geometry.Chunk.Columns * geometry.Chunk.Rows, 0);
            meshes.Add(mesh);
            MeshCollider collider = holder.AddComponent<MeshCollider>();
            // A grid needs no cleaning or welding.
            collider.cookingOptions = MeshColliderCookingOptions.UseFastMidphase;
            collider.sharedMesh = mesh;
        }
    }
}
