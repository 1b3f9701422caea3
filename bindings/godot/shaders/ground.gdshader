// The ground and the plain models. CUSTOM0 holds the parent's height, its colour, and its normal's
// x and z. CUSTOM1 holds the weights of layers 0 to 3, plus 256 times those of layers 4 to 7.
// CUSTOM2 holds the parent's weights.
shader_type spatial;

#include "res://addons/farwold/shaders/morph.gdshaderinc"

// For each assigned material. `finish` holds the texture's repeats in a unit, and the roughness.
uniform sampler2D layer_0 : source_color, hint_default_white, filter_linear_mipmap_anisotropic;
uniform vec4 tint_0 : source_color = vec4(1.0);
uniform vec3 finish_0 = vec3(1.0);
uniform sampler2D layer_1 : source_color, hint_default_white, filter_linear_mipmap_anisotropic;
uniform vec4 tint_1 : source_color = vec4(1.0);
uniform vec3 finish_1 = vec3(1.0);
uniform sampler2D layer_2 : source_color, hint_default_white, filter_linear_mipmap_anisotropic;
uniform vec4 tint_2 : source_color = vec4(1.0);
uniform vec3 finish_2 = vec3(1.0);
uniform sampler2D layer_3 : source_color, hint_default_white, filter_linear_mipmap_anisotropic;
uniform vec4 tint_3 : source_color = vec4(1.0);
uniform vec3 finish_3 = vec3(1.0);
uniform sampler2D layer_4 : source_color, hint_default_white, filter_linear_mipmap_anisotropic;
uniform vec4 tint_4 : source_color = vec4(1.0);
uniform vec3 finish_4 = vec3(1.0);
uniform sampler2D layer_5 : source_color, hint_default_white, filter_linear_mipmap_anisotropic;
uniform vec4 tint_5 : source_color = vec4(1.0);
uniform vec3 finish_5 = vec3(1.0);
uniform sampler2D layer_6 : source_color, hint_default_white, filter_linear_mipmap_anisotropic;
uniform vec4 tint_6 : source_color = vec4(1.0);
uniform vec3 finish_6 = vec3(1.0);
uniform sampler2D layer_7 : source_color, hint_default_white, filter_linear_mipmap_anisotropic;
uniform vec4 tint_7 : source_color = vec4(1.0);
uniform vec3 finish_7 = vec3(1.0);

varying vec2 place;
varying vec4 low;
varying vec4 high;

vec4 look(sampler2D layer, vec4 tint, vec3 finish, vec2 at) {
    return vec4(texture(layer, at * finish.xy).rgb * tint.rgb, finish.z);
}

void vertex() {
    float share = share_at(VERTEX);
    int rgb = int(CUSTOM0.y);
    vec3 color = vec3(float(rgb & 255), float((rgb >> 8) & 255), float(rgb >> 16)) / 255.0;
    vec3 normal = vec3(CUSTOM0.z, sqrt(max(1.0 - dot(CUSTOM0.zw, CUSTOM0.zw), 0.0)), CUSTOM0.w);
    VERTEX.y = mix(CUSTOM0.x, VERTEX.y, share);
    NORMAL = normalize(mix(normal, NORMAL, share));
    COLOR.rgb = mix(color, COLOR.rgb, share);
    if (!OUTPUT_IS_SRGB) {
        COLOR.rgb = pow(COLOR.rgb, vec3(2.2));
    }
    place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xz;
    low = mix(mod(CUSTOM2, 256.0), mod(CUSTOM1, 256.0), share) / 255.0;
    high = mix(floor(CUSTOM2 / 256.0), floor(CUSTOM1 / 256.0), share) / 255.0;
}

void fragment() {
    vec4 surface = vec4(COLOR.rgb, 1.0) * max(1.0 - dot(low + high, vec4(1.0)), 0.0);
    surface += low.x * look(layer_0, tint_0, finish_0, place);
    surface += low.y * look(layer_1, tint_1, finish_1, place);
    surface += low.z * look(layer_2, tint_2, finish_2, place);
    surface += low.w * look(layer_3, tint_3, finish_3, place);
    surface += high.x * look(layer_4, tint_4, finish_4, place);
    surface += high.y * look(layer_5, tint_5, finish_5, place);
    surface += high.z * look(layer_6, tint_6, finish_6, place);
    surface += high.w * look(layer_7, tint_7, finish_7, place);
    ALBEDO = surface.rgb;
    ROUGHNESS = surface.a;
    SPECULAR = 0.1;
}
