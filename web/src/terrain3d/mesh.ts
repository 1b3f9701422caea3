// Makes one mesh of three nested patches. Its unit is the innermost one's side, and its origin that
// patch's middle, so that 32-bit floats are as exact far from the world's origin as near it.
import {
  BufferAttribute,
  BufferGeometry,
  DataTexture,
  FloatType,
  LinearFilter,
  MathUtils,
  Mesh,
  ShaderMaterial,
  SRGBColorSpace,
  Vector4,
} from "three";
import { bakeLight } from "./lighting";
import { surfaceAt } from "./patch";
import type { Patch } from "./patch";
import type { Relief } from "./relief";
import { FADE, LAND_SHADER, VERTEX_SHADER } from "./shaders";

/** Light and colour come from textures, so the mesh can be coarser than the samples. */
const CELLS_PER_SAMPLE = 0.5;
const FEWEST_CELLS = 64;
/** The share of the mesh's lines that cross the innermost patch. */
const INNER_LINES = 0.6;

/** The mesh's lines along one axis: even over the innermost patch, then ever further apart. */
function meshLines(cells: number, reach: number): number[] {
  return Array.from({ length: cells + 1 }, (_, line) => {
    const t = (2 * line) / cells - 1;
    const beyond = Math.max(Math.abs(t) - INNER_LINES, 0) / (1 - INNER_LINES);
    return (0.5 * t) / INNER_LINES + Math.sign(t) * beyond ** 3 * (reach - 0.5 / INNER_LINES);
  });
}

function smoothTexture(data: Uint8Array | Float32Array, size: number): DataTexture {
  const texture = new DataTexture(data, size, size);
  if (data instanceof Float32Array) {
    texture.type = FloatType;
    texture.internalFormat = "RGBA16F"; // Every WebGL 2 can filter it.
  } else {
    texture.colorSpace = SRGBColorSpace;
  }
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

export class TerrainMesh {
  readonly mesh = new Mesh(
    new BufferGeometry(),
    new ShaderMaterial({ vertexShader: VERTEX_SHADER, fragmentShader: LAND_SHADER }),
  );
  readonly #uniforms = {
    colors: { value: [] as DataTexture[] },
    lights: { value: [] as DataTexture[] },
    frames: { value: [] as Vector4[] },
  };
  /** Innermost first. */
  patches: Patch[] = [];
  #relief: Relief = { scale: 1, base: 0, murkyDepth: 1 };

  constructor() {
    this.mesh.material.uniforms = this.#uniforms;
    this.mesh.frustumCulled = false;
  }

  /** Frees what it replaces. A patch that it already shows is not lit again. */
  show(patches: Patch[], relief: Relief): void {
    const { colors, lights, frames } = this.#uniforms;
    const [inner] = patches;
    for (const [index, patch] of patches.entries()) {
      const { x, y, span, size } = patch;
      const [east, north] = [(x - inner.x) / inner.span, (y - inner.y) / inner.span];
      frames.value[index] = new Vector4(east, north, span / inner.span / 2, 1 - 1 / size);
      if (patch === this.patches[index] && relief === this.#relief) continue;
      colors.value.at(index)?.dispose();
      lights.value.at(index)?.dispose();
      colors.value[index] = smoothTexture(patch.colors, size);
      lights.value[index] = smoothTexture(bakeLight(patch, relief), size);
    }
    this.patches = patches;
    this.#relief = relief;
    this.mesh.geometry.dispose();
    this.mesh.geometry = this.#buildGeometry();
  }

  /** In the mesh's own units. */
  heightAt(east: number, north: number): number {
    const [{ span }] = this.patches;
    let height = 0;
    let left = 1;
    for (let index = 0; index < this.patches.length && left > 0; index++) {
      const { x, y, z: half } = this.#uniforms.frames.value[index];
      const out = Math.max(Math.abs(east - x), Math.abs(north - y)) / half;
      const isOutermost = index === this.patches.length - 1;
      const share = isOutermost ? left : left * (1 - MathUtils.smoothstep(out, FADE.from, FADE.to));
      if (share === 0) continue;
      const surface = surfaceAt(this.patches[index], (east - x) * span, (north - y) * span);
      height += share * (surface - this.#relief.base);
      left -= share;
    }
    return (height * this.#relief.scale) / span;
  }

  #buildGeometry(): BufferGeometry {
    const cells = Math.max(FEWEST_CELLS, Math.round(this.patches[0].size * CELLS_PER_SAMPLE));
    const lines = meshLines(cells, this.#uniforms.frames.value[this.patches.length - 1].z);
    const points = new Float32Array(lines.length ** 2 * 3);
    const corners = new Uint32Array(cells * cells * 6);
    for (let j = 0, at = 0; j <= cells; j++) {
      for (let i = 0; i <= cells; i++, at++) {
        points.set([lines[i], this.heightAt(lines[i], lines[j]), -lines[j]], at * 3);
        if (i === cells || j === cells) continue;
        const above = at + lines.length;
        corners.set([at, at + 1, above + 1, at, above + 1, above], (j * cells + i) * 6);
      }
    }
    return new BufferGeometry()
      .setAttribute("position", new BufferAttribute(points, 3))
      .setIndex(new BufferAttribute(corners, 1));
  }
}
