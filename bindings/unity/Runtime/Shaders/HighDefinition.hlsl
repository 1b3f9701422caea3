// HDRP lights only its own shaders, so this one shades from the sun's direction. It writes colours
// that are already exposed, as HDRP's Unlit does.
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Common.hlsl"
#include "Packages/com.unity.render-pipelines.high-definition/Runtime/ShaderLibrary/ShaderVariables.hlsl"
#include "Surface.hlsl"

// Towards the sun, or 0 if the scene names none.
float4 _FarwoldSun;

struct Varyings
{
    FARWOLD_VARYINGS
};

Varyings Vertex(Attributes input)
{
    Attributes vertex = Morphed(input);
    Varyings output;
    // From the camera.
    output.place = TransformObjectToWorld(vertex.position);
    output.pos = TransformWorldToHClip(output.place);
    output.normal = TransformObjectToWorldNormal(vertex.normal);
    FARWOLD_PASS_ON(output, vertex)
    return output;
}

float4 Forward(Varyings input) : SV_Target
{
    float3 normal = normalize(input.normal);
    float3 sun = normalize(_FarwoldSun.xyz + 0.001 * float3(0.5, 0.7, -0.4));
    float4 color = Albedo(GetAbsolutePositionWS(input.place),
        GetWorldSpaceNormalizeViewDir(input.place), input.color, input.lowWeights,
        input.highWeights);
    color.rgb *= float3(1, 0.95, 0.85) * saturate(dot(normal, sun))
        + float3(0.2, 0.24, 0.3) * (1 + 0.4 * normal.y);
    return color;
}

#ifdef WRITE_MSAA_DEPTH
// With MSAA, HDRP reads depth from a colour target.
float4 Depth(Varyings input) : SV_Target
{
    return input.pos.z;
}
#else
void Depth(Varyings input)
{
}
#endif
