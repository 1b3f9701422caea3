attribute vec4 tint;   // A colour, and how much the prop's own multiplies it.
attribute vec4 detail; // u, v, the surface, and the size of a card that turns to the viewer.
attribute vec4 foot;   // With the parent's height.
attribute vec3 look;   // Rotation, scale and colour.
uniform float reach;   // How far off it shows.
uniform float nearSteps; // The chunk's step, over the coarsest that has resources.
varying vec3 facing;
varying vec3 paint;
varying vec3 mapping;
varying vec3 local;

void main() {
  float share = shareAt(foot.xyz);
  place = placeOf(foot.xyz, foot.w, share);
  // Built things have no rotation or a negated scale, and last one level longer. In its last, a prop
  // grows with the morph.
  bool isBuilt = look.x == 0.0 || look.y < 0.0;
  float growth = nearSteps >= (isBuilt ? 2.0 : 1.0) ? share : 1.0;
  float scale = abs(look.y) * growth * ease(reach, 0.8 * reach, length(place));
  mat2 turn = mat2(cos(look.x), -sin(look.x), sin(look.x), cos(look.x));
  vec3 random = isBuilt ? vec3(0.0) : sin(look.x * vec3(37.0, 53.0, 71.0));
  vec3 shape = position * vec3(1.0, 1.0 + 0.12 * random.y, 1.0);
  shape.xz = turn * shape.xz;
  facing = normal;
  facing.xz = turn * normal.xz;
  local = position + foot.xyz;
  if (detail.z >= LEAVES) shape.xz += 0.006 * shape.y * sin(1.3 * time + position.zx + 9.0 * look.x);
  vec3 corner = vec3(2.0 * detail.xy - 1.0, 0.0);
  float spin = 9.0 * (position.x + position.y);
  corner.xy = mat2(cos(spin), -sin(spin), sin(spin), cos(spin)) * corner.xy;
  corner = corner * mat3(viewMatrix) * detail.w;
  facing += 0.5 * corner / max(detail.w, 1e-3);
  place += scale * (shape + corner) + 0.3 * vec3(random.x, 0.0, random.z);

  vec3 own = vec3((uvec3(look.z) >> uvec3(16, 8, 0)) & 255u) / 255.0;
  own *= (1.0 + 0.09 * random.z) * vec3(1.0 + 0.12 * random.x * step(LEAVES, detail.z), 1.0, 1.0);
  paint = tint.rgb * mix(vec3(1.0), own, tint.a);
  mapping = detail.xyz;
  gl_Position = project(place);
}
