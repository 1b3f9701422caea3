// Runs every public method of the test classes, from the repository's root.
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using Farwold;

static class Program
{
    public static void Check(bool holds, string what = "", [CallerLineNumber] int line = 0)
    {
        if (!holds) { throw new InvalidOperationException($"line {line} {what}"); }
    }

    public static T Throws<T>(Action action) where T : Exception
    {
        try { action(); }
        catch (T exception) { return exception; }
        throw new InvalidOperationException($"no {typeof(T).Name}");
    }

    public static World Open(string name, ulong seed = 1, int edition = 1)
    {
        using var recipe = new Recipe(File.ReadAllBytes($"recipes/{name}@{edition}.json"));
        return new World(recipe, seed);
    }

    /// <summary>A recipe from its keys, written with single quotes.</summary>
    public static Recipe Parse(string keys) =>
        new Recipe($"{{'format': 1, {keys}}}".Replace('\'', '"'));

    /// <summary>One step of the hash in tests/pinned.</summary>
    public static ulong Absorb(ulong hash, ulong word)
    {
        hash = (hash ^ word) * 0xD1342543DE82EF95 + 1;
        return hash ^ hash >> 29;
    }

    static int Main()
    {
        MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
            .ToArray();
        int failures = 0;
        foreach (MethodInfo test in tests)
        {
            try { test.Invoke(null, null); }
            catch (TargetInvocationException exception)
            {
                failures++;
                Console.WriteLine($"FAILED {test.Name}: {exception.InnerException}");
            }
        }
        string runtime = System.Runtime.InteropServices.RuntimeInformation.FrameworkDescription;
        Console.WriteLine($"{tests.Length - failures} of {tests.Length} passed on {runtime}");
        return failures;
    }
}
