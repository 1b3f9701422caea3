varying vec3 facing;
varying vec3 paint;
varying vec3 shade;

void main() {
  vec3 light = skylightOn(facing) + SUNLIGHT * sunshineAt(place, facing) * max(dot(facing, sun), 0.0);
  gl_FragColor = vec4(encode(throughHaze(albedoOf(paint) * shade * light)), 1.0);
}
