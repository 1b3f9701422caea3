// Draws streamed ground, plain models and water, with a subshader for each render pipeline.
Shader "Farwold/World"
{
    Properties
    {
        [HideInInspector] _Morph("Morph", Vector) = (1, 1, 1, 1)
        [HideInInspector] _Side("Side", Float) = 1
        [HideInInspector] _Anchor("Anchor", Vector) = (0, 0, 0, 0)
        [HideInInspector] _IsWater("Is water", Float) = 0
        [HideInInspector] _SrcBlend("Source blend", Float) = 1
        [HideInInspector] _DstBlend("Destination blend", Float) = 0
        [HideInInspector] _ZWrite("Depth write", Float) = 1
        _Layer0("Layer 0", 2D) = "white" {}
        _Tint0("Tint 0", Color) = (1, 1, 1, 1)
        _Layer1("Layer 1", 2D) = "white" {}
        _Tint1("Tint 1", Color) = (1, 1, 1, 1)
        _Layer2("Layer 2", 2D) = "white" {}
        _Tint2("Tint 2", Color) = (1, 1, 1, 1)
        _Layer3("Layer 3", 2D) = "white" {}
        _Tint3("Tint 3", Color) = (1, 1, 1, 1)
        _Layer4("Layer 4", 2D) = "white" {}
        _Tint4("Tint 4", Color) = (1, 1, 1, 1)
        _Layer5("Layer 5", 2D) = "white" {}
        _Tint5("Tint 5", Color) = (1, 1, 1, 1)
        _Layer6("Layer 6", 2D) = "white" {}
        _Tint6("Tint 6", Color) = (1, 1, 1, 1)
        _Layer7("Layer 7", 2D) = "white" {}
        _Tint7("Tint 7", Color) = (1, 1, 1, 1)
    }

    SubShader
    {
        PackageRequirements { "com.unity.render-pipelines.high-definition" }
        Tags { "RenderPipeline" = "HDRenderPipeline" "RenderType" = "Opaque" "DisableBatching" = "True" }
        Pass
        {
            Tags { "LightMode" = "ForwardOnly" }
            Blend [_SrcBlend] [_DstBlend]
            ZWrite [_ZWrite]
            HLSLPROGRAM
            #pragma target 4.5
            #pragma exclude_renderers glcore gles3
            #pragma vertex Vertex
            #pragma fragment Forward
            #include "../../Shaders/HighDefinition.hlsl"
            ENDHLSL
        }
        Pass
        {
            Tags { "LightMode" = "DepthForwardOnly" }
            HLSLPROGRAM
            #pragma target 4.5
            #pragma exclude_renderers glcore gles3
            #pragma vertex Vertex
            #pragma fragment Depth
            #pragma multi_compile_fragment _ WRITE_MSAA_DEPTH
            #include "../../Shaders/HighDefinition.hlsl"
            ENDHLSL
        }
        Pass
        {
            Tags { "LightMode" = "ShadowCaster" }
            ColorMask 0
            ZClip [_ZClip]
            HLSLPROGRAM
            #pragma target 4.5
            #pragma exclude_renderers glcore gles3
            #pragma vertex Vertex
            #pragma fragment Depth
            #include "../../Shaders/HighDefinition.hlsl"
            ENDHLSL
        }
    }

    SubShader
    {
        PackageRequirements { "com.unity.render-pipelines.universal" }
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Opaque" "DisableBatching" = "True" }
        Pass
        {
            Tags { "LightMode" = "UniversalForwardOnly" }
            Blend [_SrcBlend] [_DstBlend]
            ZWrite [_ZWrite]
            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex Vertex
            #pragma fragment Forward
            #pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE _MAIN_LIGHT_SHADOWS_SCREEN
            #pragma multi_compile_fragment _ _SHADOWS_SOFT
            #pragma multi_compile_fog
            #include "../../Shaders/Universal.hlsl"
            ENDHLSL
        }
        Pass
        {
            Tags { "LightMode" = "DepthOnly" }
            ColorMask R
            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex Vertex
            #pragma fragment Depth
            #include "../../Shaders/Universal.hlsl"
            ENDHLSL
        }
        Pass
        {
            Tags { "LightMode" = "DepthNormalsOnly" }
            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex Vertex
            #pragma fragment Normals
            #pragma multi_compile_fragment _ _GBUFFER_NORMALS_OCT
            #include "../../Shaders/Universal.hlsl"
            ENDHLSL
        }
        Pass
        {
            Tags { "LightMode" = "ShadowCaster" }
            ColorMask 0
            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex ShadowVertex
            #pragma fragment Depth
            #include "../../Shaders/Universal.hlsl"
            ENDHLSL
        }
    }

    SubShader
    {
        Tags { "RenderType" = "Opaque" "DisableBatching" = "True" }
        Pass
        {
            Tags { "LightMode" = "ForwardBase" }
            Blend [_SrcBlend] [_DstBlend]
            ZWrite [_ZWrite]
            CGPROGRAM
            #pragma target 3.5
            #pragma vertex Vertex
            #pragma fragment Forward
            #pragma multi_compile_fwdbase nolightmap nodirlightmap nodynlightmap novertexlight
            #pragma multi_compile_fog
            #include "../../Shaders/BuiltIn.hlsl"
            ENDCG
        }
        Pass
        {
            Tags { "LightMode" = "ShadowCaster" }
            CGPROGRAM
            #pragma target 3.5
            #pragma vertex ShadowVertex
            #pragma fragment Shadow
            #pragma multi_compile_shadowcaster
            #define FARWOLD_SHADOW_PASS
            #include "../../Shaders/BuiltIn.hlsl"
            ENDCG
        }
    }
}
