// The built-in pipeline: the main light with its shadows, ambient light and fog.
#include "UnityCG.cginc"
#include "Surface.hlsl"

// Unity's macros read a variable of this shape, named v.
struct PlainVertex
{
    float4 vertex;
    float3 normal;
};

PlainVertex Plain(Attributes vertex)
{
    PlainVertex v;
    v.vertex = float4(vertex.position, 1);
    v.normal = vertex.normal;
    return v;
}

#ifdef FARWOLD_SHADOW_PASS

struct Varyings
{
    V2F_SHADOW_CASTER;
};

Varyings ShadowVertex(Attributes input)
{
    PlainVertex v = Plain(Morphed(input));
    Varyings output;
    TRANSFER_SHADOW_CASTER_NORMALOFFSET(output)
    return output;
}

float4 Shadow(Varyings input) : SV_Target
{
    SHADOW_CASTER_FRAGMENT(input)
}

#else

#include "Lighting.cginc"
#include "AutoLight.cginc"

struct Varyings
{
    FARWOLD_VARYINGS
    UNITY_SHADOW_COORDS(5)
    UNITY_FOG_COORDS(6)
};

Varyings Vertex(Attributes input)
{
    Attributes vertex = Morphed(input);
    PlainVertex v = Plain(vertex);
    Varyings output = (Varyings)0;
    output.pos = UnityObjectToClipPos(v.vertex);
    output.place = mul(unity_ObjectToWorld, v.vertex).xyz;
    output.normal = UnityObjectToWorldNormal(v.normal);
    FARWOLD_PASS_ON(output, vertex)
    UNITY_TRANSFER_SHADOW(output, float2(0, 0))
    UNITY_TRANSFER_FOG(output, output.pos);
    return output;
}

float4 Forward(Varyings input) : SV_Target
{
    float3 normal = normalize(input.normal);
    float4 color = Albedo(input.place, normalize(_WorldSpaceCameraPos - input.place), input.color,
        input.lowWeights, input.highWeights);
    // Unlike SHADOW_ATTENUATION, this fades out at the shadow distance.
    float sun = saturate(dot(normal, _WorldSpaceLightPos0.xyz))
        * UNITY_SHADOW_ATTENUATION(input, input.place);
    color.rgb *= _LightColor0.rgb * sun + ShadeSH9(half4(normal, 1));
    UNITY_APPLY_FOG(input.fogCoord, color);
    return color;
}

#endif
