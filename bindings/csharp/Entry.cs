// Copies of what a world lists and describes, which stay valid after it is gone.
using System.Collections.Generic;

namespace Farwold
{
    public sealed class Entry
    {
        public readonly string Name, Text;
        public readonly EntryFlags Flags;
        public readonly int Line, Column, Color;
        public readonly double Value, Minimum, Maximum;
        public readonly WorldBox Area;
        public readonly Link[] Links;
        /// <summary>Each value is a string or a double.</summary>
        public readonly Dictionary<string, object> Properties = new Dictionary<string, object>();

        internal Entry(in fwl_entry entry)
        {
            (Name, Text, Flags) = (Native.Text(entry.name), Native.Text(entry.text), entry.flags);
            (Line, Column, Color) = (entry.line, entry.column, entry.color);
            (Value, Minimum, Maximum) = (entry.value, entry.minimum, entry.maximum);
            Area = entry.area;
            Links = new Link[entry.link_count];
        }
    }

    public sealed class Detail
    {
        public readonly DetailType Type;
        public readonly int Index, Count;
        public readonly double X, Y;
        public readonly Id Target;
        public readonly string Text;
        /// <summary>Of a reach's water; otherwise 0.</summary>
        public readonly double Height, Width, Flow;
        /// <summary>Of a bearing: clockwise from north.</summary>
        public readonly double Degrees;

        internal Detail(in fwl_detail detail)
        {
            (Type, Index, Count) = (detail.type, detail.index, detail.count);
            (X, Y, Target, Text) = (detail.x, detail.y, detail.target, Native.Text(detail.text));
            (Height, Width, Flow) = (detail.height, detail.width, detail.flow);
            Degrees = detail.degrees;
        }
    }

    /// <summary>A river from one node of its network to the next.</summary>
    public sealed class Reach
    {
        /// <summary>Its middle line from upstream, with the water's Height and Width.</summary>
        public readonly Detail[] Points;
        public readonly double Flow;
        public readonly Outlet Into;
        /// <summary>The reach that it joins, if it runs into a river.</summary>
        public readonly Id Next;

        internal Reach(Detail[] details)
        {
            Detail outlet = details[^1];
            (Points, Flow) = (details[..^1], outlet.Flow);
            (Into, Next) = ((Outlet)outlet.Index, outlet.Target);
        }
    }
}
