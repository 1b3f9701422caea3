// A square of the world that a worker fills, and that is used again for another.
using System;

namespace Farwold.Streaming
{
    public abstract class Chunk
    {
        internal volatile bool IsCancelled;
        internal bool IsShown;
        internal Exception Failure;

        public long Column { get; set; }
        public long Row { get; set; }

        public abstract void Generate(Context context);
    }
}
