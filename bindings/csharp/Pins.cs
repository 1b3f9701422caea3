// Keeps a call's strings and arrays in place until the call is over.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Farwold
{
    sealed unsafe class Pins : IDisposable
    {
        readonly List<GCHandle> handles = new List<GCHandle>();

        public T* Array<T>(T[] values) where T : unmanaged
        {
            handles.Add(GCHandle.Alloc(values, GCHandleType.Pinned));
            return (T*)handles[handles.Count - 1].AddrOfPinnedObject();
        }

        public IntPtr Text(string text) => text == null || text.Contains('\0')
            ? throw new ArgumentException("The text is null, or holds a zero character.",
                nameof(text))
            : (IntPtr)Array(Encoding.UTF8.GetBytes(text + '\0'));

        public void Dispose() => handles.ForEach(handle => handle.Free());
    }
}
