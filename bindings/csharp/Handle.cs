// A native object that keeps its parent alive, whatever the order of disposal or finalisation.
using System;
using System.Runtime.InteropServices;

namespace Farwold
{
    sealed class Handle : SafeHandle
    {
        /// <summary>Passed for a null pointer.</summary>
        public static readonly Handle None = new Handle(IntPtr.Zero, null, null);

        readonly Handle parent;
        readonly Action<IntPtr> destroy;

        public Handle(IntPtr pointer, Handle parent, Action<IntPtr> destroy)
            : base(IntPtr.Zero, true)
        {
            bool added = false;
            parent?.DangerousAddRef(ref added);
            (this.parent, this.destroy) = (parent, destroy);
            SetHandle(pointer);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>
        /// Holds off a Dispose on another thread, and the finaliser, across several steps.
        /// </summary>
        public Lease Hold() => new Lease(this);

        protected override bool ReleaseHandle()
        {
            destroy(handle);
            parent?.DangerousRelease();
            return true;
        }

        public readonly struct Lease : IDisposable
        {
            readonly Handle held;

            public Lease(Handle handle)
            {
                bool added = false;
                handle.DangerousAddRef(ref added);
                held = handle;
            }

            public void Dispose() => held.DangerousRelease();
        }
    }
}
