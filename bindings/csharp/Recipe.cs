// A parsed recipe, which threads may share.
using System;
using System.Text;

namespace Farwold
{
    public sealed unsafe class Recipe : IDisposable
    {
        internal readonly Handle Handle;

        public Recipe(string text, string fileName = "recipe", Action<Finding> report = null)
            : this(Encoding.UTF8.GetBytes(text), fileName, report) { }

        /// <summary>
        /// Reads UTF-8 or UTF-16. `report` sees every error and warning; the first error is thrown.
        /// </summary>
        public Recipe(ReadOnlySpan<byte> text, string fileName = "recipe",
            Action<Finding> report = null, MemoryAllocator? allocator = null)
        {
            using var pins = new Pins();
            MemoryAllocator memory = allocator.GetValueOrDefault();
            var options = new fwl_recipe_options
            {
                size = sizeof(fwl_recipe_options),
                file_name = pins.Text(fileName),
                allocator = allocator.HasValue ? &memory : null
            };
            var callback = new Callback(report);
            using Callback owner = callback;
            (options.report, options.report_user) = (callback.Function, (IntPtr)(&callback));
            fwl_error error;
            IntPtr recipe;
            fixed (byte* bytes = text)
            {
                Status status = Native.fwl_recipe_parse((IntPtr)bytes, text.Length, &options,
                    &recipe, &error);
                Handle = new Handle(recipe, null, Native.fwl_recipe_destroy);
                callback.Check(status, &error);
            }
        }

        /// <summary>Writes as many matching seeds as fit, and counts them all.</summary>
        public long Search(string where, ulong firstSeed, ulong seedCount, Span<ulong> seeds,
            double radius = 0, WorldOptions options = null, Proceed proceed = null)
        {
            using var pins = new Pins();
            fwl_world_options worldOptions = (options ?? new WorldOptions()).Pin(pins);
            var callback = new Callback(proceed);
            using Callback owner = callback;
            var search = new fwl_seed_search
            {
                size = sizeof(fwl_seed_search),
                where = pins.Text(where),
                first_seed = firstSeed,
                seed_count = unchecked((long)seedCount),
                radius = radius,
                world_options = &worldOptions
            };
            (search.proceed, search.proceed_user) = (callback.Function, (IntPtr)(&callback));
            fwl_error error;
            fixed (ulong* elements = seeds)
            {
                fwl_list list = Native.List(elements, seeds.Length);
                callback.Check(Native.fwl_search(Handle, &search, &list, &error), &error);
                return list.count;
            }
        }

        /// <summary>Its worlds go on working.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
