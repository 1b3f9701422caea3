// Cascaded shadow maps. They are centred on a place and not fitted to the view, so they are drawn
// again only when that place or the land has changed, and then one in each frame.
import { DepthTexture, LessEqualCompare, LinearFilter, OrthographicCamera } from "three";
import { RedFormat, Vector3, WebGLRenderTarget } from "three";
import type { Eye } from "./chunk";
import { CASCADES, SHADOW_DEPTH, SUN, type Materials } from "./materials";

/** How far a map's middle may fall behind, in its radii. */
const SLACK = 0.15;

export type DrawCasters = (camera: OrthographicCamera, target: WebGLRenderTarget) => void;

interface Cascade {
  target: WebGLRenderTarget;
  /** In the world, along the sun's axes. */
  middle: Vector3;
  radius: number;
  /** Of the land that it holds. */
  version: string;
}

export class Shadows {
  readonly #camera = new OrthographicCamera();
  readonly #uniforms: Materials["uniforms"];
  readonly #cascades: Cascade[];
  /** They take turns. */
  #last = 0;

  constructor({ uniforms }: Materials, side: number) {
    this.#uniforms = uniforms;
    this.#camera.lookAt(SUN.clone().negate());
    this.#camera.updateMatrixWorld();
    this.#cascades = Array.from({ length: CASCADES }, () => {
      const depthTexture = new DepthTexture(side, side);
      depthTexture.compareFunction = LessEqualCompare;
      depthTexture.minFilter = depthTexture.magFilter = LinearFilter;
      const target = new WebGLRenderTarget(side, side, { format: RedFormat, depthTexture });
      return { target, middle: new Vector3(), radius: 0, version: "" };
    });
    uniforms.sunAxes.value.setFromMatrix4(this.#camera.matrixWorld);
    uniforms.shadowMaps.value = this.#cascades.map(({ target }) => target.depthTexture);
    uniforms.shadowTexel.value = 1 / side;
  }

  /** Has every map drawn again at the next update. */
  forget(): void {
    this.#cascades.forEach((each) => (each.radius = 0));
  }

  /** @returns Whether every map is now up to date. */
  update(
    { eye, focus, radii }: { eye: Eye; focus: Eye; radii: number[] },
    version: string,
    draw: DrawCasters,
  ): boolean {
    const toSun = this.#camera.quaternion.clone().invert();
    const [from, wanted] = [eye, focus].map(({ x, y, height }) =>
      new Vector3(x, height, -y).applyQuaternion(toSun),
    );
    const behind = (each: Cascade): number => each.middle.distanceTo(wanted) / each.radius;
    const stale = this.#cascades.filter(
      (each, nth) => each.version !== version || each.radius !== radii[nth] || behind(each) > SLACK,
    );
    const next = stale.find((each) => this.#cascades.indexOf(each) > this.#last) ?? stale.at(0);
    this.#cascades.forEach((each, nth) => {
      if (each === next || each.radius !== radii[nth]) {
        // On a lattice of whole texels, the edges of shadows do not crawl.
        const texel = (2 * radii[nth]) / each.target.width;
        each.middle.copy(wanted).divideScalar(texel).round().multiplyScalar(texel);
        Object.assign(each, { version, radius: radii[nth] });
        this.#draw(each, from, draw);
        this.#last = nth;
      }
      const { x, y, z } = each.middle.clone().sub(from);
      this.#uniforms.cascades.value[nth].set(x, y, z, each.radius);
    });
    return stale.length <= 1;
  }

  #draw({ target, middle, radius }: Cascade, from: Vector3, draw: DrawCasters): void {
    const camera = this.#camera;
    camera.position.copy(middle).sub(from).applyQuaternion(camera.quaternion);
    camera.left = camera.bottom = -(camera.right = camera.top = radius);
    camera.near = -(camera.far = SHADOW_DEPTH * radius);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    draw(camera, target);
  }
}
