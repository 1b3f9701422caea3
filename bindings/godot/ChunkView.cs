// One streamed chunk: its ground, its water and its collision.
using System;
using System.Buffers.Binary;
using System.Collections.Generic;
using Farwold.Streaming;
using Godot;

namespace Farwold.Nodes
{
    sealed class ChunkView : IChunkView
    {
        static readonly StringName MorphName = "morph", SideName = "side";

        readonly Node3D holder;
        readonly CollisionShape3D collision;
        // Each chunk has its own, since the Compatibility renderer had no instance uniforms
        // before Godot 4.4.
        readonly List<ShaderMaterial> materials = new();
        readonly float side;

        public ChunkView(Node3D holder, ChunkGeometry geometry, Material ground, Material water,
            uint collisionLayer)
        {
            (this.holder, side) = (holder, (float)(geometry.Chunk.Columns * geometry.Chunk.Step));
            Add(geometry.Ground, ground, true);
            if (geometry.Water.Indices.Count > 0) { Add(geometry.Water, water, false); }
            if (!geometry.IsNear) { return; }
            var body = new StaticBody3D { CollisionLayer = collisionLayer };
            body.AddChild(collision = Collision(geometry));
            holder.AddChild(body);
        }

        public void Show(System.Numerics.Vector4 morph)
        {
            foreach (ShaderMaterial material in materials)
            {
                material.SetShaderParameter(MorphName,
                    new Vector4(morph.X, morph.Y, morph.Z, morph.W));
            }
            SetShown(true);
        }

        public void Hide() => SetShown(false);

        public void Dispose()
        {
            if (GodotObject.IsInstanceValid(holder)) { holder.QueueFree(); }
            materials.ForEach(material => material.Dispose());
        }

        /// <summary>The weight of `layer`, plus 256 times that of the fourth after it.</summary>
        static float PairOfWeights(ulong weights, int layer) =>
            (byte)(weights >> 8 * layer) + 256 * (byte)(weights >> 8 * (layer + 4));

        static Vector3 Convert(System.Numerics.Vector3 vector) =>
            new Vector3(vector.X, vector.Y, vector.Z);

        /// <summary>
        /// CUSTOM0 holds the parent's four values, CUSTOM1 the weights, and CUSTOM2 the parent's.
        /// All are floats: the Compatibility renderer reads only the first of a custom array's four
        /// bytes, and the Mobile renderer may halve the precision of UV.
        /// </summary>
        static ArrayMesh MeshOf(MorphMesh source, bool hasWeights)
        {
            int count = source.Vertices.Count;
            Vector3[] positions = new Vector3[count], normals = new Vector3[count];
            var colors = new Color[count];
            var customs = new float[hasWeights ? 3 : 1][];
            foreach (ref float[] custom in customs.AsSpan()) { custom = new float[4 * count]; }
            for (int n = 0; n < count; n++)
            {
                MorphVertex vertex = source.Vertices[n];
                (positions[n], normals[n]) = (Convert(vertex.Position), Convert(vertex.Normal));
                colors[n] = new Color(BinaryPrimitives.ReverseEndianness(vertex.Color));
                vertex.Parent.CopyTo(customs[0], 4 * n);
                for (int i = 0; hasWeights && i < 4; i++)
                {
                    customs[1][4 * n + i] = PairOfWeights(vertex.Weights, i);
                    customs[2][4 * n + i] = PairOfWeights(vertex.ParentWeights, i);
                }
            }
            using var arrays = new Godot.Collections.Array();
            arrays.Resize((int)Mesh.ArrayType.Max);
            void Set(Mesh.ArrayType type, Variant values)
            {
                arrays[(int)type] = values;
                values.Dispose();
            }
            Set(Mesh.ArrayType.Vertex, positions);
            Set(Mesh.ArrayType.Normal, normals);
            Set(Mesh.ArrayType.Color, colors);
            Set(Mesh.ArrayType.Index, source.Indices.ToArray());
            long formats = 0;
            for (int i = 0; i < customs.Length; i++)
            {
                Set(Mesh.ArrayType.Custom0 + i, customs[i]);
                formats |= (long)Mesh.ArrayCustomFormat.RgbaFloat
                    << (int)Mesh.ArrayFormat.FormatCustomBits * i;
            }
            var mesh = new ArrayMesh();
            mesh.AddSurfaceFromArrays(Mesh.PrimitiveType.Triangles, arrays,
                flags: (Mesh.ArrayFormat)(formats << (int)Mesh.ArrayFormat.FormatCustom0Shift));
            mesh.CustomAabb =
                new Aabb(Convert(source.Lowest), Convert(source.Highest - source.Lowest));
            return mesh;
        }

        /// <summary>A height map is centred, has rows from the north, and is scaled evenly.
        /// </summary>
        CollisionShape3D Collision(ChunkGeometry geometry)
        {
            int width = geometry.Chunk.Columns + 1;
            float step = (float)geometry.Chunk.Step;
            var heights = new float[width * width];
            for (int n = 0; n < heights.Length; n++)
            {
                heights[n] = geometry.Heights[(width - 1 - n / width) * width + n % width] / step;
            }
            using var shape =
                new HeightMapShape3D { MapWidth = width, MapDepth = width, MapData = heights };
            return new CollisionShape3D
            {
                Shape = shape,
                Position = new Vector3(side / 2, 0, -side / 2),
                Scale = Vector3.One * step,
                Disabled = true
            };
        }

        void Add(MorphMesh source, Material material, bool isGround)
        {
            if (material is ShaderMaterial)
            {
                var own = (ShaderMaterial)material.Duplicate();
                own.SetShaderParameter(SideName, side);
                materials.Add(own);
                material = own;
            }
            // The node keeps the mesh, which then need not wait for the garbage collector.
            using ArrayMesh mesh = MeshOf(source, isGround);
            holder.AddChild(new MeshInstance3D
            {
                Mesh = mesh,
                MaterialOverride = material,
                CastShadow = isGround ? GeometryInstance3D.ShadowCastingSetting.On
                    : GeometryInstance3D.ShadowCastingSetting.Off
            });
        }

        void SetShown(bool isShown)
        {
            if (!GodotObject.IsInstanceValid(holder) || holder.Visible == isShown) { return; }
            holder.Visible = isShown;
            // A shape cannot change during a physics signal, from which a game may call Open.
            collision?.SetDeferred(CollisionShape3D.PropertyName.Disabled, !isShown);
        }
    }
}
