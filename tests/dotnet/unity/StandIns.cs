// The Unity types that the wrapper uses, or whose names it could take.
using System;

namespace AOT
{
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }
}

namespace Unity.Collections
{
    public enum Allocator { Temp }
}

namespace UnityEngine
{
    public sealed class Grid { }
    public struct Pose { }
}

namespace UnityEngine.UIElements
{
    public class Box { }
    public struct Vertex { }
}
