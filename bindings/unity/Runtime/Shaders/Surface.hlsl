// What every pipeline shares: the morph between levels, and the colours of ground and water.
#ifndef FARWOLD_SURFACE
#define FARWOLD_SURFACE

// As in MorphVertex.
struct Attributes
{
    float3 position : POSITION;
    float3 normal : NORMAL;
    float4 color : COLOR;
    float4 parent : TEXCOORD0;
    float4 lowWeights : TEXCOORD1;
    float4 highWeights : TEXCOORD2;
    float4 parentLowWeights : TEXCOORD3;
    float4 parentHighWeights : TEXCOORD4;
};

#define FARWOLD_VARYINGS \
    float4 pos : SV_POSITION; \
    float3 place : TEXCOORD0; \
    float3 normal : TEXCOORD1; \
    float4 color : TEXCOORD2; \
    float4 lowWeights : TEXCOORD3; \
    float4 highWeights : TEXCOORD4;

#define FARWOLD_PASS_ON(output, vertex) \
    output.color = vertex.color; \
    output.lowWeights = vertex.lowWeights; \
    output.highWeights = vertex.highWeights;

float4 _Morph;
float _Side;
float _IsWater;
// Where the component is, so that textures move with it.
float4 _Anchor;

#define FARWOLD_LAYER(n) \
    Texture2D _Layer##n; SamplerState sampler_Layer##n; float4 _Layer##n##_ST; float4 _Tint##n;
FARWOLD_LAYER(0) FARWOLD_LAYER(1) FARWOLD_LAYER(2) FARWOLD_LAYER(3)
FARWOLD_LAYER(4) FARWOLD_LAYER(5) FARWOLD_LAYER(6) FARWOLD_LAYER(7)

float3 FromSrgb(float3 color)
{
#ifdef UNITY_COLORSPACE_GAMMA
    return color;
#else
    return pow(abs(color), 2.2);
#endif
}

Attributes Morphed(Attributes vertex)
{
    float2 within = saturate(vertex.position.xz / _Side);
    float2 edges = lerp(_Morph.xz, _Morph.yw, within.x);
    float share = lerp(edges.x, edges.y, within.y);
    vertex.position.y = lerp(vertex.parent.x, vertex.position.y, share);
    if (_IsWater > 0.5)
    {
        vertex.color = float4(FromSrgb(float3(0.13, 0.36, 0.5)), vertex.parent.y);
    }
    else
    {
        uint rgb = (uint)vertex.parent.y;
        float3 color = float3(rgb & 255u, (rgb >> 8) & 255u, rgb >> 16) / 255;
        float2 tilt = vertex.parent.zw;
        float3 normal = float3(tilt.x, sqrt(saturate(1 - dot(tilt, tilt))), tilt.y);
        vertex.color.rgb = FromSrgb(lerp(color, vertex.color.rgb, share));
        vertex.normal = lerp(normal, vertex.normal, share);
        vertex.lowWeights = lerp(vertex.parentLowWeights, vertex.lowWeights, share);
        vertex.highWeights = lerp(vertex.parentHighWeights, vertex.highWeights, share);
    }
    return vertex;
}

#define FARWOLD_SAMPLE(n) \
    (_Layer##n.Sample(sampler_Layer##n, uv * _Layer##n##_ST.xy).rgb * _Tint##n.rgb)

// `place` is in the scene, and `toEye` is a unit vector. Water has its depth in `color.a`.
float4 Albedo(float3 place, float3 toEye, float4 color, float4 low, float4 high)
{
    float2 uv = place.xz - _Anchor.xz;
    float3 ground = color.rgb * saturate(1 - dot(low + high, float4(1, 1, 1, 1)))
        + low.x * FARWOLD_SAMPLE(0) + low.y * FARWOLD_SAMPLE(1)
        + low.z * FARWOLD_SAMPLE(2) + low.w * FARWOLD_SAMPLE(3)
        + high.x * FARWOLD_SAMPLE(4) + high.y * FARWOLD_SAMPLE(5)
        + high.z * FARWOLD_SAMPLE(6) + high.w * FARWOLD_SAMPLE(7);
    float fresnel = pow(saturate(1 - abs(toEye.y)), 5);
    float4 water = float4(lerp(color.rgb, FromSrgb(float3(0.6, 0.72, 0.86)), 0.7 * fresnel),
        saturate(0.45 + 0.4 * color.a + fresnel));
    return _IsWater > 0.5 ? water : float4(ground, 1);
}

#endif
