// A whole ring planet in the XY plane: its outline for collision, and a coloured mesh.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;

namespace Farwold.Streaming
{
    public sealed class RingShape
    {
        const double LargestCircumference = 200000;
        // The mesh is coloured by the tiles at these depths, and at the centre.
        static readonly double[] Depths = { 0, 3, 8, 20, 45, 100, 200, 400, 800 };

        /// <summary>Clockwise from the top. The last point is the first.</summary>
        public readonly Vector2[] Outline;
        /// <summary>Fronts are clockwise, as a 2D camera sees them.</summary>
        public readonly List<Vector2> Vertices = new List<Vector2>();
        public readonly List<int> Colors = new List<int>(), Triangles = new List<int>();

        public RingShape(World world, double tolerance, double metresPerUnit)
        {
            if (world.Circumference <= 0 || world.Circumference > LargestCircumference)
            {
                throw new ArgumentException(
                    "This needs a ring recipe with a circumference up to " +
                    $"{LargestCircumference}. Use a Tilemap Streamer for others.");
            }
            var frame = new Frame(0, 0, metresPerUnit);
            using var context = new Context(world);
            var stretch = new Stretch { Tolerance = tolerance, Surface = true };
            var line = new RingVertex[context.RingOutline(stretch, default)];
            context.RingOutline(stretch, line);
            Outline = line.Select(vertex => new Vector2(frame.Metres(vertex.Position.X),
                frame.Metres(vertex.Position.Y))).ToArray();
            Entry[] tiles = world.Entries(Kind.Tile);
            int tile = world.Channel("tile"), water = world.Channel("water");
            double radius = world.Circumference / (2 * Math.PI);
            for (int n = 0; n < line.Length; n++)
            {
                double x = Math.Floor(line[n].X), ground = line[n].Altitude,
                    depth = context.Sample(water, line[n].X, 0);
                double top = Math.Ceiling(context.Sample(world.Channel("height"), x, 0));
                Vector2 up = Vector2.Normalize(Outline[n]);
                void Add(double altitude, double tileY)
                {
                    Vertices.Add(up * frame.Metres(Math.Max(radius + altitude, 0)));
                    Colors.Add(tiles[(int)context.Sample(tile, x, tileY)].Color);
                }
                Add(ground + depth, top < ground + depth ? top : top - 1);
                Add(ground, top < ground + depth ? top : top - 1);
                foreach (double below in Depths) { Add(ground - below, top - 1 - below); }
                Add(-radius, -Math.Floor(radius));
                if (n > 0) { JoinSpokes(Depths.Length + 3); }
            }
        }

        void JoinSpokes(int length)
        {
            for (int right = Vertices.Count - length; right < Vertices.Count - 1; right++)
            {
                int left = right - length;
                Triangles.AddRange(new[] { left, right, left + 1, right, right + 1, left + 1 });
            }
        }
    }
}
