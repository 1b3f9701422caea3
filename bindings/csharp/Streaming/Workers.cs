// The threads that build chunks, in the order in which they are asked for.
using System;
using System.Collections.Generic;
using System.Threading;

namespace Farwold.Streaming
{
    sealed class Job
    {
        public readonly ChunkGeometry Geometry = new ChunkGeometry();
        public PlannedChunk Chunk;
        public volatile bool IsCancelled;
        public Exception Failure;
    }

    sealed class Workers : IDisposable
    {
        // The lock on `waiting` guards the queues, `replacements`, `edits` and `isStopping`.
        readonly Queue<Job> waiting = new Queue<Job>(), finished = new Queue<Job>();
        readonly Thread[] threads;
        // A thread swaps its builder between jobs, so that none is disposed of while in use.
        readonly ChunkBuilder[] builders, replacements;
        Edits edits;
        volatile bool isStopping;

        /// <summary>With no threads, TakeFinished does the work.</summary>
        public Workers(int threadCount, Func<ChunkBuilder> create)
        {
            builders = new ChunkBuilder[Math.Max(threadCount, 1)];
            replacements = new ChunkBuilder[builders.Length];
            Replace(create, keepsEdits: false);
            threads = new Thread[threadCount];
            for (int n = 0; n < threadCount; n++)
            {
                int worker = n;
                threads[n] =
                    new Thread(() => Work(worker)) { IsBackground = true, Name = "Farwold" };
                threads[n].Start();
            }
        }

        /// <summary>Jobs that start from now on use new builders.</summary>
        public void Replace(Func<ChunkBuilder> create, bool keepsEdits)
        {
            ChunkBuilder[] made = Array.ConvertAll(replacements, _ => create());
            lock (waiting)
            {
                Array.ForEach(replacements, unused => unused?.Dispose());
                made.CopyTo(replacements, 0);
                if (!keepsEdits) { SetEdits(null); }
            }
        }

        /// <summary>Jobs that start from now on show this copy, which it takes over.</summary>
        public void SetEdits(Edits copy)
        {
            lock (waiting)
            {
                edits?.Dispose();
                edits = copy;
            }
        }

        public void Start(Job job)
        {
            lock (waiting)
            {
                waiting.Enqueue(job);
                Monitor.Pulse(waiting);
            }
        }

        /// <summary>Null if there is none.</summary>
        public Job TakeFinished()
        {
            if (threads.Length == 0 && waiting.Count > 0) { RunNext(0); }
            lock (waiting) { return finished.Count > 0 ? finished.Dequeue() : null; }
        }

        public void Dispose()
        {
            lock (waiting)
            {
                isStopping = true;
                Monitor.PulseAll(waiting);
            }
            Array.ForEach(threads, thread => thread.Join());
            Array.ForEach(builders, builder => builder?.Dispose());
            Array.ForEach(replacements, builder => builder?.Dispose());
            SetEdits(null);
        }

        void Work(int worker)
        {
            while (!isStopping) { RunNext(worker); }
        }

        // In one lock, so that the edits are those of the builder's world.
        ChunkBuilder LatestBuilder(int worker)
        {
            lock (waiting)
            {
                if (replacements[worker] != null)
                {
                    builders[worker]?.Dispose();
                    (builders[worker], replacements[worker]) = (replacements[worker], null);
                }
                builders[worker].Context.SetEdits(edits);
                return builders[worker];
            }
        }

        void RunNext(int worker)
        {
            Job job;
            lock (waiting)
            {
                while (waiting.Count == 0 && !isStopping) { Monitor.Wait(waiting); }
                if (isStopping) { return; }
                job = waiting.Dequeue();
            }
            try
            {
                if (!job.IsCancelled)
                {
                    LatestBuilder(worker).Build(job.Chunk, job.Geometry, _ =>
                        !job.IsCancelled && !isStopping);
                }
            }
            catch (Exception exception) { job.Failure = exception; }
            lock (waiting) { finished.Enqueue(job); }
        }
    }
}
