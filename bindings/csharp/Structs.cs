// What the public structs have besides their fields, which are in Headers.g.cs.
using System;
using System.Globalization;

namespace Farwold
{
    /// <remarks>These are native functions, which must outlive their users.</remarks>
    public partial struct MemoryAllocator { }

    /// <remarks>The caller pins the memory at Data.</remarks>
    public partial struct Output { }

#if UNITY_5_3_OR_NEWER
    public partial struct SampleGrid
    {
        public SampleGrid(double x, double y, int columns, int rows, double step = 1) : this() =>
#else
    public partial struct Grid
    {
        public Grid(double x, double y, int columns, int rows, double step = 1) : this() =>
#endif
            (X, Y, Columns, Rows, Step) = (x, y, columns, rows, step);

        /// <summary>For overviews: no detail finer than the step.</summary>
        public bool Approximate
        {
            readonly get => (Flags & GridFlags.Approximate) != 0;
            set => Set(GridFlags.Approximate, value);
        }

        /// <summary>For previews: approximate, and with no rivers or structures.</summary>
        public bool Sketch
        {
            readonly get => (Flags & GridFlags.Sketch) != 0;
            set => Set(GridFlags.Sketch, value);
        }

        void Set(GridFlags flag, bool isOn) => Flags = isOn ? Flags | flag : Flags & ~flag;
    }

    public partial struct SampleVolume
    {
        public SampleVolume(double x, double y, double z, int columns, int rows, int slices,
            double step = 1) : this() =>
            (X, Y, Z, Columns, Rows, Slices, Step) = (x, y, z, columns, rows, slices, step);
    }

    public partial struct Area
    {
        public Area(double x, double y, double width, double height) : this() =>
            (X, Y, Width, Height) = (x, y, width, height);

        /// <summary>Only features whose anchor is inside, so that chunks list each once.</summary>
        public bool Anchored
        {
            readonly get => (Flags & AreaFlags.Anchored) != 0;
            set => Flags = value ? Flags | AreaFlags.Anchored : Flags & ~AreaFlags.Anchored;
        }
    }

    public readonly partial struct Id : IEquatable<Id>
    {
        public Id(ulong high, ulong low) => (High, Low) = (high, low);

        public static Id Parse(string text) => text?.Length == 32
            ? new Id(Half(text.AsSpan(0, 16)), Half(text.AsSpan(16)))
            : throw new FormatException("A feature's id is 32 hexadecimal digits.");

        public static bool operator ==(Id a, Id b) => a.Equals(b);
        public static bool operator !=(Id a, Id b) => !a.Equals(b);
        public bool Equals(Id other) => High == other.High && Low == other.Low;
        public override bool Equals(object obj) => obj is Id other && Equals(other);
        public override int GetHashCode() => (High ^ Low).GetHashCode();
        public override string ToString() => $"{High:x16}{Low:x16}";

        static ulong Half(ReadOnlySpan<char> digits) =>
            ulong.Parse(digits, NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture);
    }

    public struct WorldBox
    {
        public double X, Y, Width, Height;
    }

    public struct Pair
    {
        public double X, Y;

        public Pair(double x, double y) => (X, Y) = (x, y);
    }

    /// <summary>x runs east, y north and z up.</summary>
    public struct Triple
    {
        public double X, Y, Z;

        public Triple(double x, double y, double z) => (X, Y, Z) = (x, y, z);
    }

    public partial struct RayQuery
    {
        public RayQuery(Triple origin, Triple direction, double length = 0) : this() =>
            (Origin, Direction, Length) = (origin, direction, length);

        /// <summary>Only the ground stops it.</summary>
        public bool ThroughWater
        {
            readonly get => (Flags & RayFlags.ThroughWater) != 0;
            set => Flags = value ? Flags | RayFlags.ThroughWater : Flags & ~RayFlags.ThroughWater;
        }
    }

    public partial struct Viewer
    {
        public Viewer(double x, double y, double altitude = 0) : this() =>
            (X, Y, Altitude) = (x, y, altitude);
    }

    public partial struct PlannedChunk
    {
        /// <summary>Its south-west corner, from the mesher's origin.</summary>
        public readonly Pair Corner => new Pair(FirstColumn * Step, FirstRow * Step);

        /// <summary>The morph at a place, given from the corner.</summary>
        public readonly float MorphAt(double east, double north)
        {
            float x = (float)(east / (Columns * Step)), y = (float)(north / (Rows * Step));
            return (1 - y) * (Morph.X + x * (Morph.Y - Morph.X))
                + y * (Morph.Z + x * (Morph.W - Morph.Z));
        }
    }

    public partial struct MesherOptions
    {
        /// <summary>Sample exact grids, which is slow at coarse steps.</summary>
        public bool Exact
        {
            readonly get => (Flags & MesherOptionsFlags.Exact) != 0;
            set => Set(MesherOptionsFlags.Exact, value);
        }

        /// <summary>Hang a strip under each edge, to hide pinholes between levels.</summary>
        public bool Skirts
        {
            readonly get => (Flags & MesherOptionsFlags.Skirts) != 0;
            set => Set(MesherOptionsFlags.Skirts, value);
        }

        /// <summary>Chunks whose Lod is 0 also have their caves.</summary>
        public bool Caves
        {
            readonly get => (Flags & MesherOptionsFlags.Caves) != 0;
            set => Set(MesherOptionsFlags.Caves, value);
        }

        /// <summary>Make cubes, and not smooth rock.</summary>
        public bool Blocks
        {
            readonly get => (Flags & MesherOptionsFlags.Blocks) != 0;
            set => Set(MesherOptionsFlags.Blocks, value);
        }

        void Set(MesherOptionsFlags flag, bool isOn) =>
            Flags = isOn ? Flags | flag : Flags & ~flag;
    }

    public partial struct Tally
    {
        public readonly bool IsWithinReach => WithinReach != 0;
    }

    public partial struct Stretch
    {
        public bool Unrolled
        {
            readonly get => (Flags & StretchFlags.Unrolled) != 0;
            set => Flags = value ? Flags | StretchFlags.Unrolled : Flags & ~StretchFlags.Unrolled;
        }

        /// <summary>Follows the height alone, as one line, whatever is carved or built.</summary>
        public bool Surface
        {
            readonly get => (Flags & StretchFlags.Surface) != 0;
            set => Flags = value ? Flags | StretchFlags.Surface : Flags & ~StretchFlags.Surface;
        }
    }
}
