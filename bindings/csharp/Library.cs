// What the library answers without a recipe.
using System;
using System.Text;

namespace Farwold
{
    public static partial class Library
    {
        public static string Version => Native.Text(Native.fwl_version());

        public static string Name(Isa isa) => Native.Text(Native.fwl_isa_name(isa));

        public static bool Supports(Isa isa) => Native.fwl_isa_supported(isa) != 0;

        /// <summary>Digits are that number, and any other text is hashed.</summary>
        public static ulong SeedFromText(string text)
        {
            using var pins = new Pins();
            return Native.fwl_seed_from_text(pins.Text(text));
        }

        public static unsafe string Schema()
        {
            var text = new byte[Native.fwl_recipe_schema(default, 0) + 1];
            fixed (byte* buffer = text)
            {
                return Encoding.UTF8.GetString(buffer,
                    (int)Native.fwl_recipe_schema((IntPtr)buffer, text.Length));
            }
        }
    }
}
