// Says which chunks to build, show and drop round some viewers. One thread uses it at a time.
using System;

namespace Farwold
{
    public sealed unsafe class Planner : IDisposable
    {
        readonly Handle handle;
        readonly PlannedChunk[] chunks;

        public Planner(PlannerOptions options = default, MemoryAllocator? allocator = null)
        {
            MemoryAllocator memory = allocator.GetValueOrDefault();
            options.Size = sizeof(PlannerOptions);
            options.Allocator = allocator.HasValue ? &memory : null;
            fwl_error error;
            IntPtr planner;
            Native.Check(Native.fwl_planner_create(&options, &planner, &error), &error);
            handle = new Handle(planner, null, Native.fwl_planner_destroy);
            chunks = new PlannedChunk[Native.fwl_planner_slots(handle)];
        }

        /// <summary>Every chunk's Slot is under this.</summary>
        public int Slots => chunks.Length;
        /// <summary>That are not finished.</summary>
        public int Jobs => Info.jobs;
        /// <summary>Kept, or set aside for jobs.</summary>
        public long Bytes => Info.bytes;
        /// <summary>The last update changed nothing, and nothing is awaited.</summary>
        public bool IsSettled => Info.is_settled != 0;
        /// <summary>It wants a chunk for which the budget has no room.</summary>
        public bool IsShort => Info.is_short != 0;

        fwl_planner_info Info
        {
            get
            {
                var info = new fwl_planner_info { size = sizeof(fwl_planner_info) };
                fwl_error error;
                Native.Check(Native.fwl_planner_get_info(handle, &info, &error), &error);
                return info;
            }
        }

        /// <summary>Plans a frame. The next call overwrites the result.</summary>
        public ReadOnlySpan<PlannedChunk> Update(Span<Viewer> viewers, double seconds)
        {
            foreach (ref Viewer viewer in viewers) { viewer.Size = sizeof(Viewer); }
            fwl_error error;
            fixed (Viewer* first = viewers)
            fixed (PlannedChunk* elements = chunks)
            {
                fwl_list list = Native.List(elements, chunks.Length);
                Native.Check(Native.fwl_planner_update(handle, first, viewers.Length, seconds,
                    &list, &error), &error);
                return chunks.AsSpan(0, (int)list.count);
            }
        }

        /// <summary>A job has ended, and `bytes` are kept for it: 0 if it was given up.</summary>
        public void Finish(int slot, long bytes)
        {
            fwl_error error;
            Native.Check(Native.fwl_planner_finish(handle, slot, bytes, &error), &error);
        }

        /// <summary>The world has changed in `region`, or everywhere.</summary>
        public void Refresh(Area? region = null)
        {
            Area area = region.GetValueOrDefault();
            area.Size = sizeof(Area);
            fwl_error error;
            Native.Check(Native.fwl_planner_refresh(handle, region.HasValue ? &area : null, &error),
                &error);
        }

        public void Dispose() => handle.Dispose();
    }
}
