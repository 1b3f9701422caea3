// How a resource or a structure is shown: by the scene, or as a profile turned round its axis.
using System;
using System.Linq;
using System.Numerics;

namespace Farwold.Streaming
{
    sealed class Model
    {
        const uint Bark = 0x2E4054, Wall = 0xA8B8BF;
        // Pairs of a radius and a height. A building's are for a width of 1.
        static readonly float[] Conifer = { 0.3f, -1, 0.25f, 2, 2.6f, 2.1f, 0, 14 };
        static readonly float[] Tree = { 0.4f, -1, 0.3f, 3, 3.4f, 4.8f, 3.1f, 8.4f, 0, 10.5f };
        static readonly float[] Bush = { 0.4f, -0.3f, 1, 0.6f, 0, 1.3f };
        static readonly float[] Rock = { 0.9f, -0.5f, 0.7f, 0.45f, 0, 0.7f };
        static readonly float[] Building = { 0.5f, -0.1f, 0.5f, 0.15f, 0.56f, 0.14f, 0, 0.35f };

        public readonly string Name;
        public readonly bool IsAssigned;
        readonly float[] profile;
        readonly uint color;
        readonly Axes axes;

        Model(string name, int rgb, float[] profile, StreamOptions options)
        {
            (Name, IsAssigned) = (name, options.Models.Contains(name));
            (this.profile, axes) = (profile, options.Axes);
            color = (uint)(rgb >> 16 & 0xFF | rgb & 0xFF00 | (rgb & 0xFF) << 16);
        }

        public static Model[] OfStructures(World world, StreamOptions options) =>
            Array.ConvertAll(world.Entries(Kind.Structure), structure =>
                new Model(structure.Name, structure.Color, Building, options));

        /// <summary>A resource takes the colour of its tile, and a profile by its sprite.</summary>
        public static Model[] OfResources(World world, StreamOptions options)
        {
            Entry[] tiles = world.Entries(Kind.Tile);
            return Array.ConvertAll(world.Entries(Kind.Resource), resource =>
            {
                Entry look = resource.Links.Where(link => link.Role == Role.Tile)
                    .Select(link => tiles[link.Index]).FirstOrDefault() ?? resource;
                return new Model(resource.Name, look.Color, look.Text switch
                {
                    "conifer" => Conifer,
                    "tree" or "palm" => Tree,
                    "bush" or "fern" or "reed" or "vine" or "cactus" => Bush,
                    _ => Rock
                }, options);
            });
        }

        public void AddTo(MorphMesh mesh, in Placement placement)
        {
            FeatureInstance instance = placement.Instance;
            WorldBox bounds = placement.Feature.Bounds;
            bool isBuilding = profile == Building;
            float scale =
                isBuilding ? (float)Math.Min(bounds.Width, bounds.Height) : instance.Scale;
            int sides = isBuilding ? 4 : 5, rings = profile.Length / 2, first = mesh.Vertices.Count;
            float north = axes == Axes.Unity ? 1 : -1;
            for (int n = 0; n < rings * sides; n++)
            {
                int ring = n / sides;
                float angle = MathF.PI * (instance.Rotation / 180 + (2 * n + 1f) / sides);
                var outward = new Vector3(MathF.Cos(angle), 0, north * MathF.Sin(angle));
                Vector3 offset = scale
                    * (outward * profile[2 * ring] + Vector3.UnitY * profile[2 * ring + 1]);
                Vector3 normal = ring == rings - 1
                    ? Vector3.UnitY : Vector3.Normalize(outward + Vector3.UnitY * 0.25f * ring);
                uint tint = ring > 1 || rings < 4 ? color : isBuilding ? Wall : Bark;
                // What the parent lacks rises out of the ground.
                float parent = instance.ParentHeight + offset.Y
                    - (placement.IsInParent ? 0 : scale * profile[profile.Length - 1]);
                mesh.Add(new MorphVertex
                {
                    Position = instance.Position + offset,
                    Normal = normal,
                    Color = tint | 0xFF000000,
                    Parent = new Vector4(parent, tint, normal.X, normal.Z)
                });
                if (ring < rings - 1)
                {
                    AddQuad(mesh, first + n, first + ring * sides + (n + 1) % sides, sides);
                }
            }
        }

        /// <summary>`left` and `right` are its lower corners, as seen from outside.</summary>
        void AddQuad(MorphMesh mesh, int left, int right, int up) => mesh.Add(axes == Axes.Gltf
            ? stackalloc int[] { left, right, right + up, left, right + up, left + up }
            : stackalloc int[] { left, right + up, right, left, left + up, right + up });
    }
}
