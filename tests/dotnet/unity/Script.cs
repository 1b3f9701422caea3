// An ordinary Unity script, which compiles only if none of its names is ambiguous.
using Farwold;
using Unity.Collections;
using UnityEngine;
using UnityEngine.UIElements;

public class Script
{
    public (Grid, Pose, Allocator, Box, Vertex) Unitys;
    public (SampleGrid, RingPose, MemoryAllocator, WorldBox, RingVertex) Farwolds;

    public static RingPose Sample(Context context, int[] channels, float[] planes)
    {
        context.Fill<float>(new SampleGrid(0, 0, 64, 64) { Sketch = true }, channels, planes);
        return context.RingToPlane(0, 0);
    }
}
