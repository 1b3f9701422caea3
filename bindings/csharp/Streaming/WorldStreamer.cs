// Keeps a scene filled with a world's chunks round some viewers, for any engine.
using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;

namespace Farwold.Streaming
{
    /// <summary>Call it from one thread.</summary>
    public sealed class WorldStreamer : IDisposable
    {
        sealed class Resident
        {
            public readonly List<Population.Member> Members = new List<Population.Member>();
            public PlannedChunk Chunk;
            public IChunkView View;
            public float[] Heights;
            public Placement[] Placements;
            public bool IsShown, IsListed;
        }

        const int LoadsPerUpdate = 4, Jobs = 12;
        // Long enough for any morph to end.
        const double LoadingSeconds = 60;

        readonly StreamOptions options;
        readonly IScene scene;
        readonly Planner planner;
        readonly Workers workers;
        readonly Population population;
        // By slot.
        readonly Job[] jobs;
        readonly Resident[] residents;
        readonly Stack<Job> spareJobs = new Stack<Job>();
        readonly List<Resident> shown = new List<Resident>(), dropped = new List<Resident>();
        ulong fingerprint;
        bool hasSettled, hasFailed, isUpdating, isClosing;

        /// <summary>The caller may dispose of `world` at any time.</summary>
        public WorldStreamer(World world, StreamOptions options, IScene scene)
        {
            Check(options);
            (this.options, this.scene, population) = (options, scene, new Population(scene));
            planner = new Planner(new PlannerOptions
            {
                Quads = StreamOptions.Quads,
                Step = options.Step,
                Horizon = options.Horizon,
                BudgetBytes = options.BudgetBytes,
                Jobs = Jobs
            });
            (jobs, residents) = (new Job[planner.Slots], new Resident[planner.Slots]);
            try { workers = new Workers(options.Threads, () => CreateBuilder(world)); }
            catch
            {
                planner.Dispose();
                throw;
            }
            fingerprint = world.Fingerprint;
        }

        /// <summary>All that the viewers need is shown.</summary>
        public bool IsSettled { get; private set; }
        /// <summary>The budget has no room for some detail.</summary>
        public bool IsShort => planner.IsShort;

        /// <summary>For one viewer, given with its height in the world.</summary>
        public void Update(Triple place, double seconds)
        {
            double altitude = Math.Max(place.Z - (HeightAt(place.X, place.Y) ?? place.Z), 0);
            Update(stackalloc Viewer[] { new Viewer(place.X, place.Y, altitude) }, seconds);
        }

        /// <summary>
        /// A worker's failure is thrown here, once, and nothing then changes until Refresh.
        /// </summary>
        public void Update(Span<Viewer> viewers, double seconds)
        {
            if (hasFailed) { return; }
            isUpdating = true;
            try { Advance(viewers, seconds); }
            finally
            {
                isUpdating = false;
                if (isClosing) { Dispose(); }
            }
        }

        void Advance(Span<Viewer> viewers, double seconds)
        {
            int loads = options.Threads > 0 ? LoadsPerUpdate : 1;
            while (loads > 0 && !isClosing && workers.TakeFinished() is Job job)
            {
                if (!job.IsCancelled) { loads--; }
                Finish(job);
            }
            ReadOnlySpan<PlannedChunk> plan =
                planner.Update(viewers, hasSettled ? seconds : LoadingSeconds);
            // The scene may throw, so it is called only once the jobs are in order.
            foreach (ref readonly PlannedChunk chunk in plan) { Schedule(chunk); }
            // New chunks take over the models before the old ones let go.
            foreach (Resident resident in shown) { resident.IsListed = false; }
            foreach (ref readonly PlannedChunk chunk in plan)
            {
                if (isClosing) { return; }
                if (chunk.Action == ChunkAction.Show) { Show(residents[chunk.Slot], chunk); }
            }
            Retire();
            IsSettled = planner.IsSettled;
            hasSettled |= IsSettled && shown.Count > 0;
        }

        /// <summary>
        /// Replaces the chunks in `region`, or all, with those of `world`, the nearest first. The
        /// old ones stay until then. Another world shows no edits. If it throws, the old world goes
        /// on.
        /// </summary>
        public void Refresh(World world, Area? region = null)
        {
            workers.Replace(() => CreateBuilder(world), world?.Fingerprint == fingerprint);
            fingerprint = world.Fingerprint;
            planner.Refresh(region);
            // Other jobs may have failed in the same way.
            foreach (Job job in jobs)
            {
                if (hasFailed && job != null) { job.IsCancelled = true; }
            }
            (IsSettled, hasFailed) = (false, false);
        }

        /// <summary>
        /// Shows the edits as they are now, or none, and replaces the chunks in `changed`, or all.
        /// That area must hold every change since the last call. Edits.Add and Edits.Load give it.
        /// </summary>
        public void SetEdits(Edits edits, Area? changed = null)
        {
            if (edits != null && edits.Fingerprint != fingerprint)
            {
                throw new ArgumentException($"The edits are of the world {edits.Fingerprint:x16}, "
                    + $"and the streamer shows {fingerprint:x16}.", nameof(edits));
            }
            planner.Refresh(changed);
            workers.SetEdits(edits?.Copy());
            IsSettled = false;
        }

        /// <summary>Of the nearest vertex that is shown, or null where none is.</summary>
        public float? HeightAt(double x, double y)
        {
            const int Quads = StreamOptions.Quads;
            foreach (Resident resident in shown)
            {
                double column = x / resident.Chunk.Step - resident.Chunk.FirstColumn;
                double row = y / resident.Chunk.Step - resident.Chunk.FirstRow;
                if (column >= 0 && column <= Quads && row >= 0 && row <= Quads)
                {
                    return resident.Heights[(int)(row + 0.5) * (Quads + 1) + (int)(column + 0.5)];
                }
            }
            return null;
        }

        /// <summary>
        /// Stops the workers, and disposes of every chunk and model. Called by the scene during an
        /// update, it does so as that ends.
        /// </summary>
        public void Dispose()
        {
            isClosing = isUpdating;
            if (isClosing) { return; }
            workers.Dispose();
            planner.Dispose();
            dropped.AddRange(Array.FindAll(residents, resident => resident != null));
            Array.Clear(residents, 0, residents.Length);
            shown.ForEach(resident => resident.IsListed = false);
            Retire();
        }

        static void Check(StreamOptions options)
        {
            string fault = options.Axes is not (Axes.Unity or Axes.Godot or Axes.Gltf)
                ? "The axes must be Unity, Godot or Gltf."
                : !(options.Step > 0 && options.Horizon > 0 && options.Radius > 0)
                ? "The step, the horizon and the radius must be above 0."
                : options.Threads < 0 ? "The count of threads must be 0 or more."
                : options.Layers.Length > StreamOptions.MostLayers
                ? $"At most {StreamOptions.MostLayers} materials can be assigned." : null;
            if (fault != null) { throw new ArgumentException(fault); }
        }

        ChunkBuilder CreateBuilder(World world) => new ChunkBuilder(world, options,
            new MesherOptions
            {
                Quads = StreamOptions.Quads,
                Skirts = true,
                NearStep = options.NearStep
            });

        void Schedule(in PlannedChunk chunk)
        {
            if (chunk.Action == ChunkAction.Drop)
            {
                dropped.Add(residents[chunk.Slot]);
                residents[chunk.Slot] = null;
            }
            else if (chunk.Action == ChunkAction.Cancel) { jobs[chunk.Slot].IsCancelled = true; }
            else if (chunk.Action == ChunkAction.Build)
            {
                Job job = jobs[chunk.Slot] = spareJobs.Count > 0 ? spareJobs.Pop() : new Job();
                (job.Chunk, job.IsCancelled, job.Failure) = (chunk, false, null);
                workers.Start(job);
            }
        }

        void Finish(Job job)
        {
            long bytes = 0;
            try
            {
                if (job.IsCancelled) { return; }
                hasFailed = job.Failure != null;
                if (hasFailed) { ExceptionDispatchInfo.Capture(job.Failure).Throw(); }
                residents[job.Chunk.Slot] = Load(job.Geometry);
                bytes = job.Geometry.Ground.Bytes + job.Geometry.Water.Bytes;
            }
            finally
            {
                planner.Finish(job.Chunk.Slot, Math.Min(bytes, options.BudgetBytes));
                jobs[job.Chunk.Slot] = null;
                spareJobs.Push(job);
            }
        }

        Resident Load(ChunkGeometry geometry)
        {
            foreach (Placement placement in geometry.Placements)
            {
                if (!placement.Model.IsAssigned && scene.ShouldSpawn(placement.Feature))
                {
                    placement.Model.AddTo(geometry.Ground, placement);
                }
            }
            return new Resident
            {
                Heights = geometry.Heights,
                Placements = geometry.Placements.FindAll(each => each.Model.IsAssigned).ToArray(),
                View = scene.Load(geometry)
            };
        }

        void Show(Resident resident, in PlannedChunk chunk)
        {
            resident.IsListed = true;
            if (resident.IsShown && resident.Chunk.Morph == chunk.Morph
                && resident.Members.Count == resident.Placements.Length)
            {
                return;
            }
            if (!resident.IsShown) { shown.Add(resident); }
            (resident.IsShown, resident.Chunk) = (true, chunk);
            resident.View.Show(chunk.Morph);
            population.Place(chunk, resident.Placements, resident.Members);
        }

        void Retire()
        {
            for (int n = shown.Count - 1; n >= 0; n--)
            {
                Resident resident = shown[n];
                if (resident.IsListed) { continue; }
                shown.RemoveAt(n);
                resident.IsShown = false;
                resident.View.Hide();
                population.Release(resident.Members);
            }
            foreach (Resident resident in dropped) { resident.View.Dispose(); }
            dropped.Clear();
        }
    }
}
