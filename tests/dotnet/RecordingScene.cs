// A scene that keeps what an engine would draw, and checks how it is called.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using Farwold;
using Farwold.Streaming;
using static Program;

sealed class RecordingScene : IScene
{
    public sealed class View : IChunkView
    {
        public RecordingScene Scene;
        public PlannedChunk Chunk;
        public MorphVertex[] Vertices;
        public int[] Indices;
        public bool IsShown, IsNear;

        public double Side => Chunk.Columns * Chunk.Step;

        public void Show(Vector4 morph) => (Chunk.Morph, IsShown) = (morph, true);

        public void Hide() => IsShown = false;

        public void Dispose() => Check(!IsShown && Scene.Chunks.Remove(this));

        public bool Holds(double x, double y) => x >= Chunk.Corner.X && y >= Chunk.Corner.Y
            && x <= Chunk.Corner.X + Side && y <= Chunk.Corner.Y + Side;

        /// <summary>As the shaders draw it.</summary>
        public double HeightAt(double x, double y)
        {
            double east = x / Chunk.Step - Chunk.FirstColumn;
            double north = y / Chunk.Step - Chunk.FirstRow;
            int column = Math.Min((int)east, 63), row = Math.Min((int)north, 63);
            (east, north) = (east - column, north - row);
            double first = Morphed(column, row), last = Morphed(column + 1, row + 1);
            double side = east > north ? Morphed(column + 1, row) : Morphed(column, row + 1);
            return first + (side - first) * Math.Max(east, north)
                + (last - side) * Math.Min(east, north);
        }

        double Morphed(int column, int row)
        {
            MorphVertex vertex = Vertices[row * 65 + column];
            Vector2 edges = Vector2.Lerp(new Vector2(Chunk.Morph.X, Chunk.Morph.Z),
                new Vector2(Chunk.Morph.Y, Chunk.Morph.W), column / 64f);
            return vertex.Parent.X + (vertex.Position.Y - vertex.Parent.X)
                * (edges.X + (edges.Y - edges.X) * row / 64);
        }
    }

    public sealed class Prop : IModelView
    {
        public RecordingScene Scene;
        public Id Id;
        public Triple Place;
        public float Scale;

        public void Raise(float units) => Place.Z += units;

        public void Dispose() => Check(Scene.Replaced.Remove(this) || Scene.Props.Remove(Id));
    }

    public readonly List<View> Chunks = new List<View>();
    public readonly Dictionary<Id, Prop> Props = new Dictionary<Id, Prop>();
    /// <summary>Not yet disposed of, though their feature has one of another scale.</summary>
    public readonly List<Prop> Replaced = new List<Prop>();
    public Func<Feature, bool> Filter = _ => true;

    public IEnumerable<View> Shown => Chunks.Where(view => view.IsShown);

    public IChunkView Load(ChunkGeometry geometry)
    {
        Chunks.Add(new View
        {
            Scene = this,
            Chunk = geometry.Chunk,
            Vertices = geometry.Ground.Vertices.ToArray(),
            Indices = geometry.Ground.Indices.ToArray(),
            IsNear = geometry.IsNear
        });
        return Chunks.Last();
    }

    public bool ShouldSpawn(in Feature feature) => Filter(feature);

    public IModelView Spawn(string name, in Feature feature, Triple place)
    {
        if (Props.TryGetValue(feature.Id, out Prop old))
        {
            Check(old.Scale != feature.Scale, "a feature has two models");
            Replaced.Add(old);
        }
        return Props[feature.Id] =
            new Prop { Scene = this, Id = feature.Id, Place = place, Scale = feature.Scale };
    }
}
