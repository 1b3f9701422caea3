// One thread's view of a world: grids, points, volumes and rays.
using System;
#if UNITY_5_3_OR_NEWER
using Grid = Farwold.SampleGrid;
#endif

namespace Farwold
{
    public sealed unsafe partial class Context : IDisposable
    {
        const int MostChannelsOnStack = 256;
        readonly Handle handle;

        public Context(World world, long cacheBytes = 0, MemoryAllocator? allocator = null)
        {
            using Handle.Lease lease =
                (world ?? throw new ArgumentNullException(nameof(world))).Handle.Hold();
            MemoryAllocator memory = allocator.GetValueOrDefault();
            var options = new fwl_context_options
            {
                size = sizeof(fwl_context_options),
                cache_bytes = cacheBytes,
                allocator = allocator.HasValue ? &memory : null
            };
            fwl_error error;
            IntPtr context;
            Native.Check(Native.fwl_context_create(world.Handle, &options, &context, &error),
                &error);
            handle = new Handle(context, world.Handle, Native.fwl_context_destroy);
        }

        internal Handle Handle => handle;

        /// <summary>Shows the edits as they are now, or none. It takes constant time.</summary>
        public void SetEdits(Edits edits)
        {
            Handle shown = edits?.Handle ?? Handle.None;
            fwl_error error;
            lock (shown)
            {
                Native.Check(Native.fwl_context_set_edits(handle, shown, &error), &error);
            }
        }

        /// <summary>
        /// Fills one plane a channel, each row by row from the lowest y. T is float, double, byte,
        /// ushort or int.
        /// </summary>
        public void Fill<T>(Grid grid, ReadOnlySpan<int> channels, Span<T> planes)
            where T : unmanaged
        {
            Span<Output> outputs = channels.Length <= MostChannelsOnStack
                ? stackalloc Output[channels.Length] : new Output[channels.Length];
            fixed (T* data = planes)
            {
                SplitPlanes(data, planes.Length, (long)grid.Columns * grid.Rows, channels, outputs);
                Fill(grid, outputs);
            }
        }

        public void Fill<T>(ReadOnlySpan<Pair> points, ReadOnlySpan<int> channels, Span<T> planes,
            int level = 0) where T : unmanaged
        {
            Span<Output> outputs = channels.Length <= MostChannelsOnStack
                ? stackalloc Output[channels.Length] : new Output[channels.Length];
            fixed (T* data = planes)
            {
                SplitPlanes(data, planes.Length, points.Length, channels, outputs);
                Fill(points, outputs, level);
            }
        }

        /// <summary>For mixed types and strides, such as a vertex buffer's.</summary>
        public void Fill(Grid grid, Span<Output> outputs)
        {
            fwl_error error;
            grid.Size = sizeof(Grid);
            fixed (Output* first = SetSizes(outputs))
            {
                Native.Check(Native.fwl_fill_grid(handle, &grid, first, outputs.Length, &error),
                    &error);
            }
        }

        public void Fill(ReadOnlySpan<Pair> points, Span<Output> outputs, int level = 0)
        {
            fwl_error error;
            fixed (Pair* xy = points)
            fixed (Output* first = SetSizes(outputs))
            {
                var list = new fwl_points
                {
                    size = sizeof(fwl_points),
                    count = points.Length,
                    xy = xy,
                    level = level
                };
                Native.Check(Native.fwl_fill_points(handle, &list, first, outputs.Length, &error),
                    &error);
            }
        }

        /// <summary>Fills one box a channel, each slice by slice from the lowest z.</summary>
        public void FillVolume<T>(SampleVolume volume, ReadOnlySpan<int> channels,
            Span<T> boxes) where T : unmanaged
        {
            Span<Output> outputs = channels.Length <= MostChannelsOnStack
                ? stackalloc Output[channels.Length] : new Output[channels.Length];
            // No span is longer, and three counts could overflow.
            long area = Math.Clamp((long)volume.Columns * volume.Rows, -1, 1L << 31);
            fixed (T* data = boxes)
            {
                SplitPlanes(data, boxes.Length, area * volume.Slices, channels, outputs);
                FillVolume(volume, outputs);
            }
        }

        public void FillVolume(SampleVolume volume, Span<Output> outputs)
        {
            fwl_error error;
            volume.Size = sizeof(SampleVolume);
            fixed (Output* first = SetSizes(outputs))
            {
                Native.Check(Native.fwl_fill_volume(handle, &volume, first, outputs.Length, &error),
                    &error);
            }
        }

        /// <summary>What the samples may be, without taking them. A clear bit is certain.</summary>
        public May Classify(SampleVolume volume)
        {
            fwl_error error;
            int contents;
            volume.Size = sizeof(SampleVolume);
            Native.Check(Native.fwl_classify_volume(handle, &volume, &contents, &error), &error);
            return (May)contents;
        }

        public float Sample(int channel, double x, double y, int level = 0)
        {
            Span<float> value = stackalloc float[1];
            Fill(stackalloc Pair[] { new Pair(x, y) }, stackalloc int[] { channel }, value, level);
            return value[0];
        }

        /// <summary>Finds where each ray first goes under the ground or the water.</summary>
        public void Raycast(Span<RayQuery> rays, Span<RayHit> hits)
        {
            if (hits.Length < rays.Length)
            {
                throw new ArgumentException(
                    $"{rays.Length} hits do not fit in {hits.Length} elements.", nameof(hits));
            }
            foreach (ref RayQuery ray in rays) { ray.Size = sizeof(RayQuery); }
            if (!rays.IsEmpty) { hits[0].Size = sizeof(RayHit); }
            fwl_error error;
            fixed (RayQuery* first = rays)
            fixed (RayHit* results = hits)
            {
                Native.Check(Native.fwl_raycast(handle, first, rays.Length, results, &error),
                    &error);
            }
        }

        public RayHit Raycast(RayQuery ray)
        {
            Span<RayHit> hit = stackalloc RayHit[1];
            Raycast(stackalloc RayQuery[] { ray }, hit);
            return hit[0];
        }

        public void Dispose() => handle.Dispose();

        static Span<Output> SetSizes(Span<Output> outputs)
        {
            foreach (ref Output output in outputs) { output.Size = sizeof(Output); }
            return outputs;
        }

        static void SplitPlanes<T>(T* data, int length, long samples, ReadOnlySpan<int> channels,
            Span<Output> outputs) where T : unmanaged
        {
            if (samples < 0 || samples > length / Math.Max(channels.Length, 1))
            {
                throw new ArgumentException($"{channels.Length} planes of {samples} samples " +
                    $"do not fit in {length} elements.");
            }
            for (int n = 0; n < channels.Length; n++)
            {
                outputs[n] = new Output
                {
                    Channel = channels[n],
                    Type = TypeOf<T>(),
                    Capacity = samples * sizeof(T),
                    Data = (IntPtr)(data + n * samples)
                };
            }
        }

        static ElementType TypeOf<T>() =>
            typeof(T) == typeof(float) ? ElementType.F32
            : typeof(T) == typeof(double) ? ElementType.F64
            : typeof(T) == typeof(byte) ? ElementType.U8
            : typeof(T) == typeof(ushort) ? ElementType.U16
            : typeof(T) == typeof(int) ? ElementType.I32
            : throw new ArgumentException(
                $"Samples are float, double, byte, ushort or int, not {typeof(T).Name}.");
    }
}
