// Seas, lakes and rivers. CUSTOM0 holds the parent's height, the depth, and the flow's x and z.
shader_type spatial;
render_mode cull_disabled;

#include "res://addons/farwold/shaders/morph.gdshaderinc"

uniform vec4 tint : source_color = vec4(0.13, 0.36, 0.5, 1.0);

varying float depth;

void vertex() {
    depth = CUSTOM0.y;
    VERTEX.y = mix(CUSTOM0.x, VERTEX.y, share_at(VERTEX));
}

void fragment() {
    float fresnel = pow(clamp(1.0 - abs(dot(NORMAL, VIEW)), 0.0, 1.0), 5.0);
    ALBEDO = tint.rgb;
    ROUGHNESS = 0.15;
    ALPHA = clamp(0.45 + 0.4 * depth + fresnel, 0.0, 1.0);
}
