attribute float parentHeight;
attribute vec3 parentNormal;
attribute vec4 tint;
attribute vec4 parentTint;
attribute float depth;
varying vec3 facing;
varying vec3 paint;
varying float wetness;
varying float exposure;

void main() {
  vec3 column = columnOf(position);
  float share = shareAt(column);
  place = placeOf(column + share * (position - column), parentHeight, share);
  exposure = daylightOf(tint.a, share);
  facing = normalize(mix(parentNormal, normal, share) * vec3(heightScale, 1.0, heightScale));
  paint = mix(parentTint, tint, share).rgb + 1e-3;
  wetness = depth * heightScale;
  gl_Position = project(place);
}
