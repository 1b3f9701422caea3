// Changes on top of a world, and their saved bytes.
using System;

namespace Farwold
{
    /// <summary>Threads may share it. Contexts and copies never see a later change.</summary>
    public sealed unsafe class Edits : IDisposable
    {
        // Each call locks it.
        readonly Handle handle;

        public Edits(World world, MemoryAllocator? allocator = null)
        {
            MemoryAllocator memory = allocator.GetValueOrDefault();
            var options = new fwl_edits_options
            {
                size = sizeof(fwl_edits_options),
                allocator = allocator.HasValue ? &memory : null
            };
            fwl_error error;
            IntPtr edits;
            Native.Check(Native.fwl_edits_create(
                (world ?? throw new ArgumentNullException(nameof(world))).Handle, &options, &edits,
                &error), &error);
            (handle, Fingerprint) = (Own(edits), world.Fingerprint);
        }

        Edits(IntPtr edits, ulong fingerprint) => (handle, Fingerprint) = (Own(edits), fingerprint);

        /// <summary>Of the world that they change.</summary>
        public ulong Fingerprint { get; }

        internal Handle Handle => handle;

        /// <summary>A snapshot, in constant time.</summary>
        public Edits Copy()
        {
            fwl_error error;
            IntPtr copy;
            lock (handle) { Native.Check(Native.fwl_edits_copy(handle, &copy, &error), &error); }
            return new Edits(copy, Fingerprint);
        }

        /// <summary>Returns the area to build again. Only a removal needs a context.</summary>
        public Area Add(Edit edit, Context context = null)
        {
            edit.Size = sizeof(Edit);
            var changed = new Area { Size = sizeof(Area) };
            fwl_error error;
            lock (handle)
            {
                Native.Check(Native.fwl_edits_add(handle, context?.Handle ?? Handle.None, &edit,
                    &changed, &error), &error);
            }
            return changed;
        }

        /// <summary>Those with edits, or those changed `since` an earlier copy.</summary>
        public EditRegion[] Regions(Edits since = null)
        {
            using Edits now = Copy(), then = since?.Copy();
            var regions = Array.Empty<EditRegion>();
            for (fwl_error error; ;)
            {
                fixed (EditRegion* elements = regions)
                {
                    fwl_list list = Native.List(elements, regions.Length);
                    Native.Check(Native.fwl_edits_list_regions(now.handle,
                        then?.handle ?? Handle.None, &list, &error), &error);
                    if (list.count == regions.Length) { return regions; }
                    regions = new EditRegion[list.count];
                }
            }
        }

        /// <summary>One region, or all of them end to end.</summary>
        public byte[] Save(EditRegion? region = null)
        {
            using Edits now = Copy();
            EditRegion one = region.GetValueOrDefault();
            one.Size = sizeof(EditRegion);
            EditRegion* wanted = region.HasValue ? &one : null;
            fwl_error error;
            ulong count;
            Native.Check(Native.fwl_edits_save(now.handle, wanted, IntPtr.Zero, 0, &count, &error),
                &error);
            var bytes = new byte[count];
            fixed (byte* buffer = bytes)
            {
                Native.Check(Native.fwl_edits_save(now.handle, wanted, (IntPtr)buffer, bytes.Length,
                    &count, &error), &error);
            }
            return bytes;
        }

        /// <summary>Each region replaces what it held. If it throws, nothing changes.</summary>
        public Area Load(ReadOnlySpan<byte> saved)
        {
            var changed = new Area { Size = sizeof(Area) };
            fwl_error error;
            fixed (byte* data = saved)
            {
                lock (handle)
                {
                    Native.Check(Native.fwl_edits_load(handle, (IntPtr)data, saved.Length, &changed,
                        &error), &error);
                }
            }
            return changed;
        }

        public void Unload(EditRegion region)
        {
            region.Size = sizeof(EditRegion);
            fwl_error error;
            lock (handle)
            {
                Native.Check(Native.fwl_edits_unload(handle, &region, &error), &error);
            }
        }

        public void Dispose() => handle.Dispose();

        static Handle Own(IntPtr edits) => new Handle(edits, null, Native.fwl_edits_destroy);
    }
}
