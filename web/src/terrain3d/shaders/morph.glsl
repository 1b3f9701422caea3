// Changing a vertex from its parent's values to its own, as the planner says.
uniform vec4 morph;
uniform float side;
uniform float quadSide;
varying vec3 place;

float shareAt(vec3 point) {
  vec2 within = clamp(vec2(point.x, -point.z) / side, 0.0, 1.0);
  return mix(mix(morph.x, morph.y, within.x), mix(morph.z, morph.w, within.x), within.y);
}

vec3 placeOf(vec3 point, float parentHeight, float share) {
  return (modelMatrix * vec4(point.x, mix(parentHeight, point.y, share), point.z, 1.0)).xyz;
}

// The ground's vertex into which a cave's closes. Every other vertex is its own.
vec3 columnOf(vec3 point) {
  return vec3(round(point.x / quadSide) * quadSide, point.y, round(point.z / quadSide) * quadSide);
}

// A cave is dark as soon as it opens, so none shows lit from inside another.
float daylightOf(float own, float share) {
  return mix(1.0, own, ease(0.0, 0.15, share));
}

vec4 project(vec3 point) {
  return projectionMatrix * viewMatrix * vec4(point, 1.0);
}
