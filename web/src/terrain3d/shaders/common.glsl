// What every stage shares. Places are from the eye: x is east, y is up and z is south.
uniform vec3 sun;          // A unit vector towards it.
uniform vec3 drift;        // The eye's place, with x and z within one PERIOD.
uniform float time;        // In seconds.
uniform float horizon;     // How far off the land ends.
uniform float heightScale;
uniform sampler2D noise;   // Smooth and tiled: a value, its slopes along u and v, and another value.

// Each channel is from about -1 to 1. The turn hides the tiling, and keeps the period whole.
vec4 noiseAt(vec2 at, float period) {
  return 2.0 * texture(noise, mat2(2, 1, -1, 2) * at / period) - 1.0;
}

// A smoothstep whose edges may be either way round, which GLSL's own leaves undefined.
float ease(float from, float to, float value) {
  return smoothstep(0.0, 1.0, (value - from) / (to - from));
}
