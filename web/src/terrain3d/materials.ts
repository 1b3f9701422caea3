// Puts the shaders together, over one set of uniforms.
import { DoubleSide, Matrix3, ShaderMaterial, Vector3, Vector4 } from "three";
import type { DepthTexture, ShaderMaterialParameters, Texture } from "three";
import { SURFACES } from "./shapes";
import { foliageTexture, noiseTexture } from "./textures";

const SOURCES = import.meta.glob<string>("./shaders/*", {
  query: "?raw",
  import: "default",
  eager: true,
});

export const CASCADES = 4;
/** How far a shadow map reaches towards the sun and away from it, in its radii. */
export const SHADOW_DEPTH = 40;
export const GRASS_REACH = 30;
/** Every texture repeats within this distance. */
export const PERIOD = 2048;
/** Low and to the side of one who faces north, which shows relief best. */
export const SUN = new Vector3(-1, 0.56, 0.42).normalize();

const FLOATS = Object.entries({ SHADOW_DEPTH, GRASS_REACH, ...SURFACES });
const DEFINES = {
  CASCADES,
  ...Object.fromEntries(FLOATS.map(([name, value]) => [name.toUpperCase(), value.toFixed(1)])),
};

const SKY = "void main() { gl_FragColor = vec4(encode(sky(normalize(place))), 1.0); }";
const COPY = `
uniform sampler2D picture;
uniform highp sampler2D distances;
void main() {
  gl_FragColor = vec4(texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb, 1.0);
  gl_FragDepth = texelFetch(distances, ivec2(gl_FragCoord.xy), 0).r;
}`;
const CAST = "void main() { gl_FragColor = vec4(1.0); }";
const CAST_LEAVES = "void main() { if (leavesAt().y < 0.5) discard; gl_FragColor = vec4(1.0); }";

/** Each part is a file's name, or code. */
function join(parts: string[]): string {
  return ["common.glsl", ...parts].map((part) => SOURCES[`./shaders/${part}`] ?? part).join("\n");
}

export class Materials {
  readonly uniforms = {
    sun: { value: SUN },
    sunAxes: { value: new Matrix3() },
    drift: { value: new Vector3() },
    time: { value: 0 },
    horizon: { value: 1 },
    heightScale: { value: 1 },
    seaLevel: { value: 0 },
    murkyDepth: { value: 1 },
    isSubmerged: { value: false },
    noise: { value: noiseTexture() },
    foliage: { value: foliageTexture() },
    shadowMaps: { value: [] as (DepthTexture | null)[] },
    shadowTexel: { value: 1 },
    cascades: { value: Array.from({ length: CASCADES }, () => new Vector4()) },
    picture: { value: null as Texture | null },
    distances: { value: null as Texture | null },
    // These change from one draw to the next.
    morph: { value: [1, 1, 1, 1] },
    side: { value: 1 },
    quadSide: { value: 1 },
    reach: { value: 1 },
    nearSteps: { value: 0 },
  };

  readonly sky = this.#make(["screen.vert"], ["light.glsl", SKY]);
  readonly copy = this.#make(["screen.vert"], [COPY]);
  readonly ground = this.#make(
    ["morph.glsl", "ground.vert"],
    ["light.glsl", "turf.glsl", "ground.frag"],
  );
  readonly grass = this.#make(
    ["morph.glsl", "turf.glsl", "grass.vert"],
    ["light.glsl", "grass.frag"],
    { side: DoubleSide },
  );
  readonly props = this.#make(
    ["morph.glsl", "prop.vert"],
    ["light.glsl", "foliage.glsl", "prop.frag"],
    { side: DoubleSide, alphaToCoverage: true },
  );
  /** Pulled forwards, since from afar the depth buffer cannot tell shallow water from its bed. */
  readonly water = this.#make(["morph.glsl", "water.vert"], ["light.glsl", "water.frag"], {
    transparent: true,
    polygonOffset: true,
    polygonOffsetFactor: -0.5,
    polygonOffsetUnits: -4,
  });
  readonly groundShadow = this.#make(["morph.glsl", "ground.vert"], [CAST], {
    polygonOffset: true,
    polygonOffsetFactor: 2,
  });
  readonly propShadow = this.#make(["morph.glsl", "prop.vert"], ["foliage.glsl", CAST_LEAVES], {
    side: DoubleSide,
  });

  #make(vertex: string[], fragment: string[], more: ShaderMaterialParameters = {}): ShaderMaterial {
    const [vertexShader, fragmentShader] = [join(vertex), join(fragment)];
    const shared = { uniforms: this.uniforms, defines: DEFINES };
    const material = new ShaderMaterial({ vertexShader, fragmentShader, ...shared, ...more });
    // Only the water of chunks with caves has this attribute.
    Object.assign(material.defaultAttributeValues, { skyShare: [1] });
    return material;
  }
}
