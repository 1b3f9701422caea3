// A recipe says only what colour its ground is, so grass is whatever looks like grass.
float grassiness(vec3 srgb) {
  return ease(0.9, 0.97, srgb.g / srgb.r) * ease(0.85, 0.74, srgb.b / srgb.g);
}

// Patches that are drier, paler or darker, the same for the ground and for its blades.
vec3 mottle(vec2 at, float grass) {
  vec4 wide = noiseAt(at, 1024.0);
  vec4 near = noiseAt(at.yx, 128.0);
  float dryness = grass * (0.3 * wide.a + 0.3 * near.a);
  return (1.0 + 0.16 * wide.r + 0.18 * near.r) * vec3(1.0 + dryness, 1.0 + 0.2 * dryness, 1.0);
}
