// Cuts cards to the shapes of leaves.
uniform sampler2D foliage; // A brightness, a clump of leaves, and a frond.
varying vec3 mapping;

// The brightness, and the share of the pixel that is covered.
vec2 leavesAt() {
  vec3 texel = texture(foliage, mapping.xy).rgb;
  bool isFrond = mapping.z > LEAVES + 0.5;
  float mask = isFrond ? texel.b : texel.g;
  float cover = clamp((mask - 0.35) / max(fwidth(mask), 1e-3) + 0.5, 0.0, 1.0);
  if (mapping.z < LEAVES - 0.5) return vec2(1.0);
  return vec2(isFrond ? 0.6 + 0.8 * mapping.y : 0.45 + texel.r / max(texel.g, 0.1), cover);
}
