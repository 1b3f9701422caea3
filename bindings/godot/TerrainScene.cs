// The nodes that stand for a FarwoldTerrain's chunks and features.
using System.Collections.Generic;
using Farwold.Streaming;
using Godot;

namespace Farwold.Nodes
{
    sealed class TerrainScene : IScene
    {
        sealed class ModelView : IModelView
        {
            public Node3D Node;

            // The game may have freed it.
            public void Raise(float units)
            {
                if (GodotObject.IsInstanceValid(Node)) { Node.Position += Vector3.Up * units; }
            }

            public void Dispose()
            {
                if (GodotObject.IsInstanceValid(Node)) { Node.QueueFree(); }
            }
        }

        const string Shaders = "res://addons/farwold/shaders";
        /// <summary>Of a material's texture, at a UV1 scale of 1.</summary>
        const float TextureWidth = 8;

        public readonly Pair Origin;
        readonly FarwoldTerrain owner;
        readonly ShaderMaterial ground;
        readonly Material water;
        readonly Dictionary<string, FarwoldModel> models = new();

        public TerrainScene(FarwoldTerrain owner, FarwoldMaterial[] materials,
            FarwoldModel[] models)
        {
            (this.owner, Origin) = (owner, new Pair(owner.OriginX, owner.OriginY));
            ground = (ShaderMaterial)owner.GroundMaterial?.Duplicate() ?? Default("ground");
            water = owner.WaterMaterial ?? Default("water");
            for (int n = 0; n < materials.Length; n++)
            {
                BaseMaterial3D look = materials[n].Material;
                ground.SetShaderParameter($"layer_{n}", look.AlbedoTexture);
                ground.SetShaderParameter($"tint_{n}", look.AlbedoColor);
                ground.SetShaderParameter($"finish_{n}", new Vector3(look.Uv1Scale.X / TextureWidth,
                    look.Uv1Scale.Y / TextureWidth, look.Roughness));
            }
            foreach (FarwoldModel model in models) { this.models[model.Name] = model; }
        }

        public IChunkView Load(ChunkGeometry geometry)
        {
            Pair corner = geometry.Chunk.Corner;
            var holder = new Node3D { Position = Local(corner.X, corner.Y, 0), Visible = false };
            owner.AddChild(holder);
            return new ChunkView(holder, geometry, ground, water, owner.CollisionLayer);
        }

        public bool ShouldSpawn(in Feature feature) => owner.ShouldSpawn?.Invoke(feature) != false;

        public IModelView Spawn(string name, in Feature feature, Triple place)
        {
            Godot.Collections.Array<PackedScene> variants = models[name].Variants;
            Node root = variants?.Count > 0
                ? variants[feature.Variant % variants.Count]?.Instantiate() : null;
            if (root is not Node3D node)
            {
                if (root != null) { GD.PushError($"A scene for {name} needs a Node3D root."); }
                root?.Free();
                return null;
            }
            var turn = new Basis(Vector3.Up, Mathf.DegToRad(feature.Rotation));
            node.Transform = new Transform3D(turn.Scaled(Vector3.One * feature.Scale) * node.Basis,
                Local(place.X, place.Y, place.Z));
            owner.AddChild(node);
            owner.EmitSignal(FarwoldTerrain.SignalName.Spawned, name, feature.Id.ToString(), node);
            return new ModelView { Node = node };
        }

        static ShaderMaterial Default(string name) =>
            new ShaderMaterial { Shader = GD.Load<Shader>($"{Shaders}/{name}.gdshader") };

        Vector3 Local(double x, double y, double height) =>
            new Vector3((float)(x - Origin.X), (float)height, (float)(Origin.Y - y));
    }
}
