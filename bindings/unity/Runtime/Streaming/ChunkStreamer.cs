// Keeps a Tilemap's chunks around a moving point: nearest first, on worker threads, from a pool.
using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Threading;

namespace Farwold.Streaming
{
    /// <summary>Call it from one thread, on which `show` and `hide` also run.</summary>
    public sealed class ChunkStreamer<T> : IDisposable where T : Chunk
    {
        const int MostChunksEachWay = 64;
        // A chunk stays until it is this many sides past the radius, so that pacing at a border
        // loads nothing.
        const double Hysteresis = 0.5;

        readonly Dictionary<(long, long), T> wanted = new Dictionary<(long, long), T>();
        readonly Stack<T> pool = new Stack<T>();
        readonly List<T> leaving = new List<T>();
        // Shared with the workers, under the lock on `waiting`, as are `centre` and `isStopping`.
        readonly List<T> waiting = new List<T>(), finished = new List<T>();
        readonly List<Thread> workers = new List<Thread>();
        readonly Context ownContext;
        readonly double side;
        readonly Func<T> create;
        readonly Action<T> show, hide;
        Pair centre;
        bool isStopping;

        /// <summary>With no threads, Update generates the chunks itself.</summary>
        public ChunkStreamer(World world, double side, int threads, Func<T> create, Action<T> show,
            Action<T> hide)
        {
            (this.side, this.create, this.show, this.hide) = (side, create, show, hide);
            ownContext = threads > 0 ? null : new Context(world);
            for (int n = 0; n < threads; n++)
            {
                var context = new Context(world);
                workers.Add(
                    new Thread(() => Work(context)) { IsBackground = true, Name = "Farwold" });
            }
            workers.ForEach(worker => worker.Start());
        }

        /// <summary>How many wanted chunks have yet to be shown.</summary>
        public int Pending { get; private set; }

        /// <summary>
        /// Shows at most `budget` chunks. A worker's failure is thrown here, once.
        /// </summary>
        public void Update(Pair target, double radius, int budget)
        {
            if (!(radius >= 0 && radius <= MostChunksEachWay * side))
            {
                throw new ArgumentException(
                    $"The radius must be from 0 to {MostChunksEachWay} chunks.");
            }
            if (!(Math.Abs(target.X) <= Library.MaxCoordinate
                && Math.Abs(target.Y) <= Library.MaxCoordinate))
            {
                throw new ArgumentException("The target is outside the world.");
            }
            lock (waiting) { centre = target; }
            DropBeyond(radius + Hysteresis * side);
            RequestWithin(radius);
            while (budget > 0 && TakeFinished() is T chunk)
            {
                if (chunk.IsCancelled)
                {
                    pool.Push(chunk);
                    continue;
                }
                Pending--;
                budget--;
                if (chunk.Failure != null) { ExceptionDispatchInfo.Capture(chunk.Failure).Throw(); }
                chunk.IsShown = true;
                show(chunk);
            }
        }

        /// <summary>Hides every chunk, and waits for the workers.</summary>
        public void Dispose()
        {
            lock (waiting)
            {
                isStopping = true;
                Monitor.PulseAll(waiting);
            }
            DropBeyond(-1);
            workers.ForEach(worker => worker.Join());
            ownContext?.Dispose();
        }

        double Distance(long column, long row)
        {
            double x = Math.Max(Math.Abs((column + 0.5) * side - centre.X) - side / 2, 0);
            double y = Math.Max(Math.Abs((row + 0.5) * side - centre.Y) - side / 2, 0);
            return Math.Sqrt(x * x + y * y);
        }

        void DropBeyond(double radius)
        {
            leaving.Clear();
            foreach (T chunk in wanted.Values)
            {
                if (Distance(chunk.Column, chunk.Row) > radius) { leaving.Add(chunk); }
            }
            foreach (T chunk in leaving)
            {
                wanted.Remove((chunk.Column, chunk.Row));
                chunk.IsCancelled = true;
                bool isIdle = chunk.IsShown;
                lock (waiting) { isIdle |= waiting.Remove(chunk); }
                if (isIdle) { pool.Push(chunk); }
                if (chunk.IsShown) { hide(chunk); }
                else if (isIdle || !WasReported(chunk)) { Pending--; }
            }
        }

        bool WasReported(T chunk)
        {
            lock (waiting) { return chunk.Failure != null && !finished.Contains(chunk); }
        }

        void RequestWithin(double radius)
        {
            lock (waiting)
            {
                for (long row = (long)Math.Floor((centre.Y - radius) / side);
                    row * side <= centre.Y + radius; row++)
                {
                    for (long column = (long)Math.Floor((centre.X - radius) / side);
                        column * side <= centre.X + radius; column++)
                    {
                        if (Distance(column, row) > radius || wanted.ContainsKey((column, row)))
                        {
                            continue;
                        }
                        T chunk = pool.Count > 0 ? pool.Pop() : create();
                        (chunk.Column, chunk.Row, chunk.IsCancelled, chunk.IsShown, chunk.Failure) =
                            (column, row, false, false, null);
                        wanted.Add((column, row), chunk);
                        waiting.Add(chunk);
                        Pending++;
                        Monitor.Pulse(waiting);
                    }
                }
            }
        }

        T TakeNearest(List<T> chunks)
        {
            T nearest = null;
            foreach (T chunk in chunks)
            {
                if (nearest == null
                    || Distance(chunk.Column, chunk.Row) < Distance(nearest.Column, nearest.Row))
                {
                    nearest = chunk;
                }
            }
            chunks.Remove(nearest);
            return nearest;
        }

        T TakeFinished()
        {
            if (ownContext != null && waiting.Count > 0)
            {
                Generate(TakeNearest(waiting), ownContext);
            }
            lock (waiting) { return TakeNearest(finished); }
        }

        void Generate(T chunk, Context context)
        {
            Exception failure = null;
            try { chunk.Generate(context); }
            catch (Exception exception) { failure = exception; }
            lock (waiting)
            {
                chunk.Failure = failure;
                finished.Add(chunk);
            }
        }

        void Work(Context context)
        {
            using Context owned = context;
            while (true)
            {
                T chunk;
                lock (waiting)
                {
                    while (waiting.Count == 0 && !isStopping) { Monitor.Wait(waiting); }
                    if (isStopping) { return; }
                    chunk = TakeNearest(waiting);
                }
                Generate(chunk, context);
            }
        }
    }
}
