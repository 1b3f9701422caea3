// Godot loads a game's assembly from memory, so .NET does not look beside it for libraries.
using System;
using System.IO;
using System.Runtime.InteropServices;
using System.Runtime.Loader;

namespace Farwold.Nodes
{
    static class NativeLoader
    {
        // An assembly can have one DllImportResolver, so that is left for the game.
#pragma warning disable CA2255 // A game is an application, though it is built as a library.
        [System.Runtime.CompilerServices.ModuleInitializer]
        internal static void Install() =>
            AssemblyLoadContext.GetLoadContext(typeof(NativeLoader).Assembly)
                .ResolvingUnmanagedDll += (_, name) => name == "farwold" ? Load() : IntPtr.Zero;

        static IntPtr Load() => NativeLibrary.Load(Path.Combine(AppContext.BaseDirectory,
            OperatingSystem.IsWindows() ? "farwold.dll"
            : OperatingSystem.IsMacOS() ? "libfarwold.dylib" : "libfarwold.so"));
    }
}
