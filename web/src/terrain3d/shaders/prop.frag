varying vec3 facing;
varying vec3 paint;
varying vec3 local;

void main() {
  vec2 leaves = leavesAt();
  vec3 outward = normalize(facing);
  bool isLeaf = mapping.z > NEEDLES - 0.5;
  vec2 at = abs(outward.y) > 0.7 ? local.xz : vec2(local.x + local.z, local.y);
  vec3 albedo = albedoOf(paint) * leaves.x;
  vec2 fibres = abs(mapping.z - BARK) < 0.5 ? vec2(2.0, 0.2) : vec2(1.0);
  albedo *= 1.0 + 0.3 * noiseAt(at, 32.0).r + 0.3 * fibres.x * noiseAt(at * fibres, 4.0).a;

  // Courses of blocks, each half a block along from the last.
  vec2 course = at * vec2(1.5, 3.0);
  vec2 blur = fwidth(course);
  course.x += 0.5 * floor(course.y);
  vec2 joint = smoothstep(0.5 - vec2(0.03, 0.06) - blur, vec2(0.5), abs(fract(course) - 0.5));
  float block = 0.12 * sin(dot(floor(course), vec2(12.9, 78.2))) - 0.4 * max(joint.x, joint.y);
  if (abs(mapping.z - MASONRY) < 0.5) albedo *= 1.0 + block * ease(0.5, 0.1, blur.y);
  if (leaves.y <= 0.0) discard;

  // Leaves let light through, so it wraps round a crown and reaches into its shadow.
  float sunshine = sunshineAt(place + (isLeaf ? 0.5 * outward + 0.4 * sun : vec3(0.0)), outward);
  float direct = dot(outward, sun);
  direct = isLeaf ? 0.1 + 0.9 * sunshine * max(0.65 * direct + 0.35, 0.0) : sunshine * max(direct, 0.0);
  vec3 light = (isLeaf ? 1.15 : 1.7) * skylightOn(outward) + SUNLIGHT * direct;
  gl_FragColor = vec4(encode(throughHaze(albedo * light)), leaves.y);
}
