// Textures tilt the ground only at small scales, so the relief that shows is the world's own.
varying vec3 facing;
varying vec3 paint;
varying float wetness;
varying float exposure;

// The noise as seen from three sides, so that cliffs do not stretch it: a tilt, and a value.
vec4 solidNoise(vec3 at, vec3 weights, float period) {
  vec4 x = noiseAt(at.zy * vec2(1, 2), period);
  vec4 y = noiseAt(at.xz, period);
  vec4 z = noiseAt(at.xy * vec2(1, 2), period);
  return weights.x * vec4(0.0, x.bgr) + weights.y * vec4(y.g, 0.0, y.br) +
         weights.z * vec4(z.gb, 0.0, z.r);
}

void main() {
  daylight = min(exposure, 1.0);
  vec3 at = place + drift;
  vec3 outward = normalize(facing);
  vec3 albedo = albedoOf(paint);
  float grass = grassiness(paint);
  float roughness = clamp(1.15 - 1.9 * albedo.g, 0.2, 1.0);
  float rock = (1.0 - grass) * ease(0.93, 0.7, outward.y) * roughness;
  float buried = (1.0 - grass) * ease(0.98, 0.8, daylight);
  roughness = mix(roughness, 0.9, buried);
  rock = max(rock, 0.6 * buried);
  vec3 weights = pow(abs(outward), vec3(4.0));
  weights /= weights.x + weights.y + weights.z;
  vec4 blocks = solidNoise(at, weights, 256.0);
  vec4 lumps = solidNoise(at, weights, 32.0);
  vec4 grain = solidNoise(at, weights, 4.0) * ease(30.0, 5.0, length(place));
  albedo *= mix(vec3(1.0), mottle(at.xz, grass), roughness);
  albedo *= 1.0 + roughness * (0.2 * lumps.w + 0.28 * grain.w) + 0.4 * rock * blocks.w;
  vec3 tilt = 0.7 * rock * blocks.xyz + (0.12 + 0.6 * rock) * lumps.xyz + 0.35 * roughness * grain.xyz;

  if (buried > 0.0) {
    // Thin beds, which waver.
    vec4 beds = noiseAt(vec2(at.x + at.z, 16.0 * at.y + 6.0 * blocks.w), 256.0);
    albedo *= 1.0 + buried * (1.0 - weights.y) * (0.45 * beds.r + 0.2 * beds.a);
    tilt.y += 0.5 * buried * (1.0 - weights.y) * beds.b;
  }

  // Past the last trees, dark green ground stands for a wood.
  float wood = grass * ease(0.47, 0.4, paint.g) * ease(350.0, 750.0, length(place));
  vec4 crowns = noiseAt(at.xz, 512.0);
  albedo *= 1.0 + wood * (0.7 * crowns.r - 0.25);
  tilt += wood * 0.9 * vec3(crowns.g, 0.0, crowns.b);
  albedo *= 1.0 - 0.35 * ease(-0.22, -0.03, wetness);

  float sunshine = sunshineAt(place, outward);
  outward = normalize(outward - tilt);
  vec3 light = skylightOn(outward) + SUNLIGHT * sunshine * max(dot(outward, sun), 0.0);
  gl_FragColor = vec4(encode(throughHaze(albedo * underRoof(light, outward))), 1.0);
}
