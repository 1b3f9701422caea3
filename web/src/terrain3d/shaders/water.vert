attribute float parentHeight;
attribute vec2 depths; // Its own, and its parent's.
attribute vec3 flow;
attribute float skyShare;
varying float depth;
varying vec2 current;
varying float exposure;

void main() {
  vec3 column = columnOf(position);
  float share = shareAt(column);
  place = placeOf(column + share * (position - column), parentHeight, share);
  exposure = daylightOf(skyShare, share);
  depth = mix(depths.y, depths.x, share);
  current = flow.xz;
  gl_Position = project(place);
}
