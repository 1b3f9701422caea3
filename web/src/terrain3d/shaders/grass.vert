// A tuft at each vertex of the ground. `position` is a blade's: its number, side and height.
attribute vec3 foot;
attribute vec3 slope;
attribute vec4 tint;
attribute float depth;
attribute float parentHeight;
varying vec3 facing;
varying vec3 paint;
varying vec3 shade;

vec4 randoms(vec3 from) {
  uvec3 bits = floatBitsToUint(from);
  uvec4 state = (bits.x * 31u + bits.y * 1000003u + (bits.y >> 15) * 7919u + (bits.x >> 15) * 104729u +
                 (bits.z >> 15) * 15485863u) * uvec4(747796405u, 2891336453u, 277803737u, 1664525u);
  state = (state ^ (state >> 16)) * 2246822519u;
  return vec4((state ^ (state >> 13)) >> 8) / 16777216.0;
}

void main() {
  vec4 random = randoms(vec3(foot.xz, position.x));
  vec2 offset = random.xy - 0.5;
  place = placeOf(foot, parentHeight, shareAt(foot));
  place += vec3(offset.x, -dot(offset, slope.xz) / slope.y, offset.y);
  vec2 at = place.xz + drift.xz;
  float away = length(place) / GRASS_REACH;
  paint = tint.rgb + 1e-3;
  float lushness = ease(-0.5, 0.5, noiseAt(at, 128.0).r + 0.6 * noiseAt(at, 32.0).a);
  float height = grassiness(paint) * ease(0.72, 0.85, slope.y) * step(depth, -0.12) * step(0.5, tint.a) *
                 ease(1.0, 0.4 + 0.4 * random.w, away) * mix(0.1, 0.36, lushness) * (0.5 + random.z);
  float width = min(height, 0.012 + 0.05 * away);
  vec2 across = vec2(cos(random.w * 40.0), sin(random.w * 40.0));
  vec2 lean = 0.5 * across.yx * random.z + 0.3 * noiseAt(at - vec2(2.0 * time, 0.0), 256.0).ra;
  place.xz += across * width * position.y + lean * height * position.z;
  place.y += height * position.z - 0.02;
  facing = normalize(slope + 0.25 * vec3(across.x, 0.0, across.y));
  shade = mottle(at, 1.0) * mix(vec3(0.8), vec3(1.45, 1.3, 1.1) + 0.4 * random.x, position.z);
  gl_Position = project(place);
}
