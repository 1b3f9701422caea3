// Godot loads a game's assembly from memory, so .NET does not look beside it for libraries.
using System;
using System.IO;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Runtime.Loader;

namespace Farwold.Nodes
{
    static class NativeLoader
    {
        // An assembly can have one DllImportResolver, so that is left for the game.
#pragma warning disable CA2255 // A game is an application, though it is built as a library.
        [System.Runtime.CompilerServices.ModuleInitializer]
        internal static void Install()
        {
            var context = AssemblyLoadContext.GetLoadContext(typeof(NativeLoader).Assembly);
            context.ResolvingUnmanagedDll += Resolve;
            // The editor unloads the assembly after each build, which a handler would prevent.
            context.Unloading += unloading => unloading.ResolvingUnmanagedDll -= Resolve;
        }

        static IntPtr Resolve(Assembly assembly, string name)
        {
            if (name != "farwold") { return IntPtr.Zero; }
            string file = OperatingSystem.IsWindows() ? "farwold.dll"
                : OperatingSystem.IsMacOS() ? "libfarwold.dylib" : "libfarwold.so";
            string path = Path.Combine(AppContext.BaseDirectory, file);
#if TOOLS
            // An editor that started before the game's first build has its own base directory.
            if (!File.Exists(path))
            {
                string project = Godot.ProjectSettings.GlobalizePath("res://");
                path = Path.Combine(project, ".godot/mono/temp/bin/Debug", file);
            }
#endif
            return NativeLibrary.Load(path);
        }
    }
}
