// Sun, sky, lamp, shadow and haze, in linear light.
uniform highp sampler2DShadow shadowMaps[CASCADES];
uniform vec4 cascades[CASCADES]; // The middle of each, in the sun's axes, and its radius.
uniform mat3 sunAxes;
uniform float shadowTexel;       // As a share of a map's side.
uniform float seaLevel;          // From the eye.
uniform bool isSubmerged;
varying vec3 place;
float daylight = 1.0;            // Less in a cave.

const vec3 SUNLIGHT = vec3(2.05, 1.82, 1.42);
const vec3 SKYLIGHT = vec3(0.27, 0.35, 0.5);
const vec3 BOUNCED = vec3(0.15, 0.15, 0.08);
const vec3 LAMPLIGHT = vec3(2.0, 1.62, 1.15);
const vec3 GLOOM = vec3(0.02, 0.028, 0.042); // Keeps the shape of a cavern past the lamp's reach.
const vec3 ZENITH = vec3(0.045, 0.16, 0.55);
const vec3 SKYLINE = vec3(0.56, 0.73, 1.0);
const vec3 HAZE_DEPTH = vec3(0.85, 1.3, 1.95); // At sea level, from the eye to the horizon.

vec3 clearSky(vec3 ray) {
  float lowness = pow(1.0 + 3.4 * max(ray.y, 0.0), -2.0);
  float away = 1.0 - dot(ray, sun);
  float glow = (0.05 + 0.28 * lowness) / (1.0 + 7.0 * away) + 0.4 / (1.0 + 260.0 * away);
  return mix(ZENITH, SKYLINE, lowness) + 0.7 * glow * SUNLIGHT;
}

vec3 air(vec3 ray) {
  return clearSky(normalize(vec3(ray.x, max(ray.y, 0.0), ray.z) + 1e-5));
}

float cloudAt(vec2 at) {
  at.x += time * 0.002;
  return noiseAt(at, 37.0).r + 0.5 * noiseAt(at.yx, 11.0).a + 0.2 * noiseAt(at, 2.9).r +
         0.08 * noiseAt(at.yx, 0.9).a;
}

vec3 sky(vec3 ray) {
  vec2 at = ray.xz / (max(ray.y, 0.0) + 0.1);
  float density = cloudAt(at);
  float lit = clamp(0.7 + 1.6 * (density - cloudAt(at + 0.07 * sun.xz)) - 0.4 * density, 0.0, 1.0);
  float away = 1.0 - dot(ray, sun);
  vec3 cloud = 0.55 * SKYLINE + SUNLIGHT * (0.1 + 0.55 * lit + 0.7 / (1.0 + 30.0 * away));
  float cover = ease(0.12, 0.6, density) * ease(0.0, 0.16, ray.y);
  return mix(air(ray) + SUNLIGHT / (0.03 + 9000.0 * max(away, 0.0)), cloud, 0.9 * cover);
}

// Blends the map's light into `outer`, that of the wider ones, towards its edge.
float shadowIn(highp sampler2DShadow map, vec4 cascade, vec3 point, vec3 outward, float outer) {
  vec3 at = (point - cascade.xyz) / cascade.w + outward * 4.0 * shadowTexel;
  float share = ease(0.98, 0.8, max(abs(at.x), abs(at.y)));
  if (share <= 0.0 || abs(at.z) > SHADOW_DEPTH) return outer;
  at = 0.5 + 0.5 * vec3(at.xy, -(at.z + 3.0 * shadowTexel) / SHADOW_DEPTH);
  vec3 spread = shadowTexel * vec3(1.0, 0.4, 0.0);
  float sum = 0.0;
  for (int tap = 0; tap < 4; tap++) {
    sum += textureLod(map, at + spread, 0.0);
    spread.xy = vec2(-spread.y, spread.x);
  }
  return mix(outer, sum / 4.0, share);
}

// The near maps reach far towards the sun, so each holds all that shades it.
float sunshineAt(vec3 point, vec3 outward) {
  point = point * sunAxes;
  outward = outward * sunAxes;
  float light = shadowIn(shadowMaps[3], cascades[3], point, outward, 1.0);
  light = shadowIn(shadowMaps[2], cascades[2], point, outward, light);
  light = shadowIn(shadowMaps[1], cascades[1], point, outward, light);
  return shadowIn(shadowMaps[0], cascades[0], point, outward, light);
}

// The sky is brighter on the sun's side, which keeps the relief of land in shadow.
vec3 skylightOn(vec3 outward) {
  return mix(BOUNCED, SKYLIGHT, 0.5 + 0.5 * outward.y) * (1.0 + 0.6 * dot(outward, sun));
}

// The lamp is held beside the eye, since from the eye itself it would show no relief.
vec3 towardsLamp() {
  return vec3(-0.9, 0.25, 0.3) * mat3(viewMatrix) - place;
}

// What light is left of `outdoors`, and what the lamp adds.
vec3 underRoof(vec3 outdoors, vec3 outward) {
  if (daylight > 0.995) return outdoors;
  vec3 way = towardsLamp();
  float square = dot(way, way);
  float direct = 0.12 + max(dot(outward, way), 0.0) * inversesqrt(square);
  vec3 lamp = LAMPLIGHT * direct / (1.5 + square / 40.0) + GLOOM * (1.0 + 0.6 * outward.y);
  return daylight * outdoors + pow(1.0 - daylight, 4.0) * lamp;
}

// A map's colours are paler than real things. This brings them down, and leaves snow white.
vec3 albedoOf(vec3 srgb) {
  vec3 linear = pow(clamp(srgb, 0.0, 1.5), vec3(2.2));
  linear.r += 0.16 * max(linear.g - linear.r, 0.0); // And real greens are warmer.
  return linear * mix(0.5, 1.0, linear.b);
}

vec3 throughHaze(vec3 seen) {
  float away = pow(length(place) / horizon, 1.5);
  float density = exp(-max(0.5 * place.y - seaLevel, 0.0) / (0.12 * horizon));
  vec3 kept = exp(-HAZE_DEPTH * away * density) * ease(1.0, 0.7, length(place.xz) / horizon);
  if (isSubmerged) return mix(vec3(0.002, 0.016, 0.02), seen, exp(-vec3(0.5, 0.16, 0.14) * length(place)));
  return mix(daylight * air(normalize(place)), seen, kept);
}

// The shoulder keeps the shape of sunlit snow.
vec3 encode(vec3 linear) {
  linear = clamp(linear, 0.0, 1e3);
  return pow(linear / pow(1.0 + linear * linear * linear, vec3(1.0 / 3.0)), vec3(1.0 / 2.2));
}

vec3 decode(vec3 shown) {
  vec3 linear = pow(min(shown, 0.995), vec3(2.2));
  return linear / pow(1.0 - linear * linear * linear, vec3(1.0 / 3.0));
}
