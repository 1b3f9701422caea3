// The morph between levels of detail, at the chunk's south-west, south-east, north-west and
// north-east corners: from 0 for the parent's surface to 1 for its own.
uniform vec4 morph = vec4(1.0);
uniform float side = 1.0;

float share_at(vec3 at) {
    vec2 within = clamp(vec2(at.x, -at.z) / side, vec2(0.0), vec2(1.0));
    vec2 edges = mix(morph.xz, morph.yw, within.x);
    return mix(edges.x, edges.y, within.y);
}
