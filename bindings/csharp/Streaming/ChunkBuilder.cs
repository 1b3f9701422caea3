// One thread's means of turning a world's chunks into geometry.
using System;
using System.Linq;
using System.Numerics;

namespace Farwold.Streaming
{
    sealed class ChunkBuilder : IDisposable
    {
        const long CacheBytes = 32 << 20;
        // The mesher lists structures at up to this many times its near step.
        const int StructureSteps = 4;

        public readonly ChunkMesh Mesh;
        public readonly Context Context;
        readonly Mesher mesher;
        readonly Model[] resources, structures;
        readonly int[] layers;
        readonly double nearStep;

        public ChunkBuilder(World world, StreamOptions options, MesherOptions meshing)
        {
            (meshing.Axes, nearStep) = (options.Axes, meshing.NearStep);
            resources = Model.OfResources(world, options);
            structures = Model.OfStructures(world, options);
            foreach (string name in options.Models)
            {
                if (resources.Concat(structures).All(model => model.Name != name))
                {
                    throw new ArgumentException(
                        $"The recipe has no resource or structure named \"{name}\".");
                }
            }
            mesher = new Mesher(world, meshing);
            try
            {
                layers = Array.ConvertAll(options.Layers, name =>
                    world.Find(mesher.WeightKind, name));
                Mesh = new ChunkMesh(mesher);
                Context = new Context(world, CacheBytes);
            }
            catch
            {
                mesher.Dispose();
                throw;
            }
        }

        public void Build(PlannedChunk chunk, ChunkGeometry geometry, Proceed proceed = null)
        {
            mesher.Fill(Context, chunk, Mesh, proceed);
            (geometry.Chunk, geometry.IsNear) = (chunk, chunk.Step <= nearStep);
            geometry.Heights = Mesh.Heights.AsSpan(0, (chunk.Columns + 1) * (chunk.Rows + 1))
                .ToArray();
            CopyGround(geometry.Ground);
            CopyWater(geometry.Water);
            geometry.Placements.Clear();
            foreach (FeatureInstance instance in Mesh.Instances)
            {
                bool isResource = instance.Kind == Kind.Resource;
                geometry.Placements.Add(new Placement
                {
                    Model = (isResource ? resources : structures)[instance.Index],
                    Feature = Context.Describe(instance.Id),
                    Instance = instance,
                    IsInParent = 2 * chunk.Step <= nearStep * (isResource ? 1 : StructureSteps)
                });
            }
        }

        public void Dispose()
        {
            mesher.Dispose();
            Context.Dispose();
        }

        void CopyGround(MorphMesh ground)
        {
            ground.Clear();
            for (int n = 0; n < Mesh.VertexCount; n++)
            {
                ground.Add(new MorphVertex
                {
                    Position = Mesh.Positions[n],
                    Normal = Mesh.Normals[n],
                    Color = Mesh.Colors[n],
                    Parent = new Vector4(Mesh.ParentHeights[n], Mesh.ParentColors[n] & 0xFFFFFF,
                        Mesh.ParentNormals[n].X, Mesh.ParentNormals[n].Z),
                    Weights = PackLayers(Mesh.Weights, n),
                    ParentWeights = PackLayers(Mesh.ParentWeights, n)
                });
            }
            ground.Add(Mesh.Indices.AsSpan(0, Mesh.IndexCount));
        }

        void CopyWater(MorphMesh water)
        {
            water.Clear();
            for (int n = 0; n < Mesh.WaterVertexCount; n++)
            {
                water.Add(new MorphVertex
                {
                    Position = Mesh.WaterPositions[n],
                    Normal = Vector3.UnitY,
                    Color = uint.MaxValue,
                    Parent = new Vector4(Mesh.WaterParentHeights[n], Mesh.WaterDepths[n],
                        Mesh.WaterFlows[n].X, Mesh.WaterFlows[n].Z)
                });
            }
            water.Add(Mesh.WaterIndices.AsSpan(0, Mesh.WaterIndexCount));
        }

        ulong PackLayers(byte[] weights, int vertex)
        {
            ulong packed = 0;
            for (int n = 0; n < layers.Length; n++)
            {
                packed |= (ulong)weights[vertex * mesher.WeightCount + layers[n]] << 8 * n;
            }
            return packed;
        }
    }
}
