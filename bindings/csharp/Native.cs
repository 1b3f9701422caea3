// Which library the functions in Headers.g.cs come from, and the conventions that they share.
using System;
using System.Runtime.InteropServices;

namespace Farwold
{
    static unsafe partial class Native
    {
        // Unity players with no prebuilt library have the core's source compiled into them.
#if UNITY_5_3_OR_NEWER && !UNITY_EDITOR && !UNITY_STANDALONE
        const string Name = "__Internal";
#else
        const string Name = "farwold";
#endif

        public static string Text(IntPtr text) => text == IntPtr.Zero
            ? null : Marshal.PtrToStringUTF8(text);

        public static void Check(Status status, fwl_error* error)
        {
            if (status == Status.Cancelled) { throw new OperationCanceledException(); }
            if (status != Status.Ok) { throw new FarwoldException(new Finding(error)); }
        }

        public static fwl_list List<T>(T* elements, int capacity) where T : unmanaged =>
            new fwl_list
            {
                size = sizeof(fwl_list),
                element_size = sizeof(T),
                elements = (IntPtr)elements,
                capacity = capacity
            };
    }
}
