// Drawn over a picture of all else, in which it finds its bed and what it mirrors.
uniform sampler2D picture;
uniform highp sampler2D distances;
uniform mat4 projectionMatrix;
uniform float murkyDepth; // At which it has half its full colour.
varying float depth;
varying vec2 current;
varying float exposure;

const vec3 ABSORPTION = vec3(1.5, 0.55, 0.45);
const vec3 SHALLOW = vec3(0.012, 0.1, 0.105);
const vec3 DEEP = vec3(0.004, 0.03, 0.085);

// Where a place is in the picture, and how far behind what is drawn there, as a share of its distance.
vec3 lookUp(vec3 point) {
  vec4 clip = projectionMatrix * viewMatrix * vec4(point, 1.0);
  vec2 uv = 0.5 + 0.5 * clip.xy / clip.w;
  float stored = 2.0 * textureLod(distances, uv, 0.0).r - 1.0;
  return vec3(uv, 1.0 - projectionMatrix[3][2] / (stored + projectionMatrix[2][2]) / clip.w);
}

// Marches the picture in growing steps, and then halves the step in which it went behind something.
vec3 mirrored(vec3 ray) {
  float low = 0.0;
  float high = 0.01 * length(place) + 0.3;
  bool isHit = false;
  for (int steps = 0; steps < 22 && !isHit && high < horizon; steps++) {
    isHit = lookUp(place + high * ray).z > 0.0;
    if (!isHit) low = high, high *= 1.6;
  }
  for (int steps = 0; steps < 5 && isHit; steps++) {
    float middle = (low + high) / 2.0;
    if (lookUp(place + middle * ray).z > 0.0) high = middle;
    else low = middle;
  }
  vec3 hit = lookUp(place + high * ray);
  vec2 edge = 1.0 - smoothstep(0.48, 0.52, abs(hit.xy - 0.5));
  float trust = isHit ? edge.x * edge.y * ease(0.5, 0.25, hit.z) : 0.0;
  return mix(daylight * sky(ray), decode(textureLod(picture, hit.xy, 0.0).rgb), trust);
}

// Two copies of the ripples run downstream by turns, so that neither stretches.
vec3 ripples(vec2 at) {
  float phase = fract(time / 3.0);
  vec2 way = 3.0 * (current + vec2(0.15, 0.1));
  return mix(noiseAt(at - way * phase, 32.0).gbr, noiseAt(at - way * fract(phase + 0.5) + 7.0, 32.0).gbr,
             abs(2.0 * phase - 1.0));
}

void main() {
  daylight = min(exposure, 1.0);
  float cover = clamp(depth / max(fwidth(depth), 1e-20), 0.0, 1.0);
  vec2 at = place.xz + drift.xz;
  vec3 ray = normalize(place);
  // Beside a deep sea, rivers and lakes would hardly be blue.
  bool isFresh = place.y - seaLevel > 0.05 * heightScale;
  float murk = max(depth, 0.0) / (isFresh ? min(murkyDepth, 1.0 / (1.0 + length(place) / 1e3)) : murkyDepth);
  float openness = ease(0.0, 8.0, murk);
  vec3 ripple = ripples(at);
  vec2 swell = noiseAt(at * vec2(1, 2) + 0.7 * time, 256.0).gb + noiseAt(at.yx - time, 2048.0).gb * 0.3;
  vec2 tilt = (0.05 + 0.06 * length(current)) * ripple.xy + mix(0.02, 0.08, openness) * swell;
  // At a low angle, the faces of waves that lean towards the eye hide the others.
  tilt -= ray.xz * mix(0.004, 0.06, openness) * ease(0.3, 0.0, -ray.y);
  vec3 outward = normalize(vec3(tilt.x, 1.0, tilt.y));

  float sunshine = daylight * sunshineAt(place, vec3(0.0, 1.0, 0.0));
  vec3 light = underRoof(skylightOn(outward) + SUNLIGHT * sunshine * sun.y, outward);
  vec3 body = mix(SHALLOW, DEEP, isFresh ? 0.4 : murk / (murk + 7.0)) * light;
  vec3 bounce = reflect(ray, outward);
  bounce.y = abs(bounce.y);
  float glitter = sunshine * pow(max(dot(bounce, sun), 0.0), 300.0);
  float fresnel = 0.025 + 0.8 * pow(clamp(1.0 + dot(ray, outward), 0.0, 1.0), 5.0);
  fresnel *= ease(0.0, 0.05, murk);
  float surf = daylight * ease(0.16, 0.0, murk + 0.05 * sin(time + 9.0 * swell.x)) * ease(0.0, 0.6, ripple.z);

  vec3 bed = decode(texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb);
  vec3 color = mix(throughHaze(body), bed, exp(-ABSORPTION * murk * (2.0 + ray.y)));
  color = mix(color, throughHaze(mirrored(bounce) + 25.0 * glitter * SUNLIGHT), fresnel);
  color = mix(color, throughHaze(0.7 * light), 0.45 * surf * ease(200.0, 20.0, length(place)));
  gl_FragColor = vec4(encode(color), cover);
}
