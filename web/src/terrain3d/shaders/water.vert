attribute float parentHeight;
attribute vec2 depths; // Its own, and its parent's.
attribute vec3 flow;
varying float depth;
varying vec2 current;

void main() {
  float share = shareAt(position);
  place = placeOf(position, parentHeight, share);
  depth = mix(depths.y, depths.x, share);
  current = flow.xz;
  gl_Position = project(place);
}
