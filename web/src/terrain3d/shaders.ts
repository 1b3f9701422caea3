// How land, water, haze and sky are coloured. x is east, y is up and z is south.
import { SUN } from "./lighting";

/** Where, as a share of its half side, a patch starts and ends fading into the one around it. */
export const FADE = { from: 0.8, to: 0.98 };

export const VERTEX_SHADER = /* glsl */ `
varying vec3 place;
varying vec2 ground;

void main() {
  ground = vec2(position.x, -position.z);
  place = (modelMatrix * vec4(position, 1.0)).xyz;
  gl_Position = projectionMatrix * viewMatrix * vec4(place, 1.0);
}`;

const AIR = /* glsl */ `
varying vec3 place;
const vec3 SUN = normalize(vec3(-1.0, ${SUN.up.toFixed(3)}, ${(-SUN.north).toFixed(3)}));
const vec3 SUNLIGHT = vec3(1.8, 1.55, 1.2);
const vec3 SKYLIGHT = vec3(0.26, 0.33, 0.45);

// The land ends short of the true horizon, so the blue starts a little under it.
vec3 sky(vec3 ray) {
  float rise = 1.0 - exp(-3.6 * max(ray.y + 0.09, 0.0));
  float glow = max(dot(ray, SUN), 0.0);
  vec3 blue = mix(vec3(0.62, 0.72, 0.83), vec3(0.13, 0.32, 0.72), rise);
  return blue + vec3(0.42, 0.27, 0.08) * pow(glow, 5.0);
}`;

export const SKY_SHADER = /* glsl */ `${AIR}
void main() {
  gl_FragColor = vec4(sky(normalize(place - cameraPosition)), 1.0);
  #include <colorspace_fragment>
}`;

export const LAND_SHADER = /* glsl */ `${AIR}
varying vec2 ground;
uniform sampler2D colors[3];
uniform sampler2D lights[3];
uniform vec4 frames[3]; // A patch's middle, half its side, and the share of it inside its outer samples.

void overlay(sampler2D colorMap, sampler2D lightMap, vec4 frame, inout vec3 color, inout vec4 light) {
  vec2 offset = (ground - frame.xy) / frame.z;
  float share = 1.0 - smoothstep(${FADE.from.toFixed(3)}, ${FADE.to.toFixed(3)}, max(abs(offset.x), abs(offset.y)));
  if (share <= 0.0) return;
  vec2 uv = 0.5 + 0.5 * offset * frame.w;
  color = mix(color, textureLod(colorMap, uv, 0.0).rgb, share);
  light = mix(light, textureLod(lightMap, uv, 0.0), share);
}

vec3 water(vec3 bed, float depth, float sunshine, vec3 ray) {
  vec2 p = ground * 420.0;
  p += 2.0 * sin(p.yx * 0.23) + 4.0 * sin(p.yx * 0.071 + 1.0);
  float calm = 1.0 / (1.0 + 6.0 * pow(distance(place, cameraPosition), 3.0));
  vec2 tilt = 0.05 * calm * vec2(sin(p.x + 0.6 * p.y), sin(1.3 * p.y - 0.4 * p.x));
  vec3 mirrored = reflect(ray, normalize(vec3(tilt.x, 1.0, tilt.y)));
  vec3 tint = mix(vec3(0.045, 0.30, 0.34), vec3(0.008, 0.065, 0.19), depth / (depth + 1.0));
  vec3 body = mix(bed, tint, 0.45 + 0.55 * depth / (depth + 0.12)) * (0.65 + 0.35 * sunshine);
  float fresnel = 0.03 + 0.7 * pow(1.0 - abs(ray.y), 5.0);
  float glint = pow(max(dot(mirrored, SUN), 0.0), 160.0);
  return mix(body, sky(mirrored), fresnel) + 0.35 * SUNLIGHT * glint * sunshine;
}

void main() {
  vec3 color = vec3(0.0);
  vec4 light = vec4(0.0);
  overlay(colors[2], lights[2], frames[2], color, light);
  overlay(colors[1], lights[1], frames[1], color, light);
  overlay(colors[0], lights[0], frames[0], color, light);

  vec3 ray = normalize(place - cameraPosition);
  vec3 lit = color * (SUNLIGHT * light.x + SKYLIGHT * light.y);
  lit /= pow(1.0 + lit * lit * lit, vec3(1.0 / 3.0)); // Keeps the shape of sunlit snow.
  float wet = clamp(light.z / max(fwidth(light.z), 1e-6) + 0.5, 0.0, 1.0) * step(-0.2, light.z);
  if (wet > 0.0) lit = mix(lit, water(lit, max(light.z, 0.0), light.w, ray), wet);

  float haze = 1.0 - exp(-0.085 * pow(distance(place, cameraPosition), 1.9));
  float rim = smoothstep(0.45, 0.8, length(ground - frames[2].xy) / frames[2].z);
  gl_FragColor = vec4(mix(lit, sky(ray), max(haze, rim)), 1.0);
  #include <colorspace_fragment>
}`;
