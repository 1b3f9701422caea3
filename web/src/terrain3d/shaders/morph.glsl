// Changing a vertex from its parent's values to its own, as the planner says.
uniform vec4 morph;
uniform float side;
varying vec3 place;

float shareAt(vec3 point) {
  vec2 within = clamp(vec2(point.x, -point.z) / side, 0.0, 1.0);
  return mix(mix(morph.x, morph.y, within.x), mix(morph.z, morph.w, within.x), within.y);
}

vec3 placeOf(vec3 point, float parentHeight, float share) {
  return (modelMatrix * vec4(point.x, mix(parentHeight, point.y, share), point.z, 1.0)).xyz;
}

vec4 project(vec3 point) {
  return projectionMatrix * viewMatrix * vec4(point, 1.0);
}
