// Seas, lakes and rivers. UV holds the parent's height and the depth, and UV2 the flow's x and z.
shader_type spatial;
render_mode cull_disabled;

#include "morph.gdshaderinc"

uniform vec4 tint : source_color = vec4(0.13, 0.36, 0.5, 1.0);

void vertex() {
    VERTEX.y = mix(UV.x, VERTEX.y, share_at(VERTEX));
}

void fragment() {
    float fresnel = pow(clamp(1.0 - abs(dot(NORMAL, VIEW)), 0.0, 1.0), 5.0);
    ALBEDO = tint.rgb;
    ROUGHNESS = 0.15;
    ALPHA = clamp(0.45 + 0.4 * UV.y + fresnel, 0.0, 1.0);
}
