// The default materials. Their shader lies in Resources, so every player build has it.
using UnityEngine;
using UnityEngine.Rendering;

namespace Farwold.Components
{
    static class WorldMaterials
    {
        /// <summary>In metres: the width of a material's texture at a tiling of 1.</summary>
        const float TextureWidth = 8;

        public static Material Ground() => new Material(Resources.Load<Shader>("Farwold/World"));

        public static Material Water()
        {
            Material water = Ground();
            water.SetFloat("_IsWater", 1);
            water.SetFloat("_SrcBlend", (float)BlendMode.SrcAlpha);
            water.SetFloat("_DstBlend", (float)BlendMode.OneMinusSrcAlpha);
            water.SetFloat("_ZWrite", 0);
            water.SetOverrideTag("RenderType", "Transparent");
            water.renderQueue = (int)RenderQueue.Transparent;
            return water;
        }

        public static (Texture Texture, Color Tint, Vector2 Size) LookOf(
            TerrainStreamer.BiomeLayer chosen)
        {
            if (chosen.layer != null)
            {
                return (chosen.layer.diffuseTexture, Color.white, chosen.layer.tileSize);
            }
            Material material = chosen.material;
            // The render pipelines' lit shaders have these, and mark them as the main ones.
            bool hasTexture = material.HasProperty("_MainTex") || material.HasProperty("_BaseMap")
                || material.HasProperty("_BaseColorMap");
            bool hasColor = material.HasProperty("_Color") || material.HasProperty("_BaseColor");
            Vector2 tiling = hasTexture ? material.mainTextureScale : Vector2.one;
            return (hasTexture ? material.mainTexture : null,
                hasColor ? material.color : Color.white, Vector2.one * TextureWidth / tiling);
        }

        public static void SetLayers(Material ground, TerrainStreamer.BiomeLayer[] layers)
        {
            // A Ground Material of the user's may have fewer.
            for (int n = 0; n < layers.Length && ground.HasProperty($"_Layer{n}"); n++)
            {
                (Texture texture, Color tint, Vector2 size) = LookOf(layers[n]);
                ground.SetTexture($"_Layer{n}", texture);
                ground.SetTextureScale($"_Layer{n}", Vector2.one / size);
                ground.SetColor($"_Tint{n}", tint);
            }
        }

        /// <summary>HDRP gives a hand-written shader no lights.</summary>
        public static void TakeSun()
        {
            Light sun = RenderSettings.sun;
            Shader.SetGlobalVector("_FarwoldSun", sun != null ? -sun.transform.forward : default);
        }
    }
}
