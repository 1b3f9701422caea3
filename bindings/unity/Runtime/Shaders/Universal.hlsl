// URP: the main light with its shadows, ambient light and fog.
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
#include "Surface.hlsl"

float3 _LightDirection;

struct Varyings
{
    FARWOLD_VARYINGS
    float fog : TEXCOORD5;
};

Varyings Vertex(Attributes input)
{
    Attributes vertex = Morphed(input);
    Varyings output;
    output.place = TransformObjectToWorld(vertex.position);
    output.pos = TransformWorldToHClip(output.place);
    output.normal = TransformObjectToWorldNormal(vertex.normal);
    output.fog = ComputeFogFactor(output.pos.z);
    FARWOLD_PASS_ON(output, vertex)
    return output;
}

Varyings ShadowVertex(Attributes input)
{
    Varyings output = Vertex(input);
    output.pos =
        TransformWorldToHClip(ApplyShadowBias(output.place, output.normal, _LightDirection));
#if UNITY_REVERSED_Z
    output.pos.z = min(output.pos.z, UNITY_NEAR_CLIP_VALUE);
#else
    output.pos.z = max(output.pos.z, UNITY_NEAR_CLIP_VALUE);
#endif
    return output;
}

float4 Forward(Varyings input) : SV_Target
{
#ifdef _MAIN_LIGHT_SHADOWS_SCREEN
    float4 shadow = float4(GetNormalizedScreenSpaceUV(input.pos), 0, 1);
#else
    float4 shadow = TransformWorldToShadowCoord(input.place);
#endif
    Light sun = GetMainLight(shadow, input.place, half4(1, 1, 1, 1));
    float3 normal = normalize(input.normal);
    float4 color = Albedo(input.place, normalize(GetCameraPositionWS() - input.place), input.color,
        input.lowWeights, input.highWeights);
    color.rgb *= sun.color * saturate(dot(normal, sun.direction)) * sun.shadowAttenuation
        + SampleSH(normal);
    return float4(MixFog(color.rgb, input.fog), color.a);
}

float4 Depth(Varyings input) : SV_Target
{
    return input.pos.z;
}

float4 Normals(Varyings input) : SV_Target
{
    float3 normal = normalize(input.normal);
#ifdef _GBUFFER_NORMALS_OCT
    normal = PackFloat2To888(saturate(PackNormalOctQuadEncode(normal) * 0.5 + 0.5));
#endif
    return float4(normal, 0);
}
