// Draws chunks under a sky: their shadows, then the land into a picture, then water over that.
import { DepthTexture, Frustum, Matrix4, Mesh, PerspectiveCamera, PlaneGeometry } from "three";
import { Scene, WebGLRenderer, WebGLRenderTarget, type Camera, type Material } from "three";
import type { Chunk, Eye, Pass } from "./chunk";
import { Materials, PERIOD } from "./materials";
import { Shadows } from "./shadows";

/** Past this many pixels, a sharper picture is not worth the slower frames. */
const MOST_PIXELS = 2.2e6;
const LARGEST_SHADOW_MAP = 2048;

/** What to draw, and from where. */
export interface Shot {
  eye: Eye;
  /** In radians, clockwise from north and up from level. */
  heading: number;
  pitch: number;
  /** From the bottom to the top, in degrees. */
  fieldOfView: number;
  /** Nothing is nearer to the eye than this. */
  near: number;
  horizon: number;
  /** The middle of the shadow maps, and their radii from the smallest. */
  focus: Eye;
  radii: number[];
  heightScale: number;
  seaLevel: number;
  /** The depth at which water has about half its full colour. */
  murkyDepth: number;
  /** Whether the eye is under the water of a cave. */
  isSubmerged?: boolean;
}

export class Renderer {
  readonly materials = new Materials();
  readonly #renderer: WebGLRenderer;
  readonly #scene = new Scene();
  readonly #camera = new PerspectiveCamera();
  readonly #picture = new WebGLRenderTarget(1, 1, {
    samples: 4,
    depthTexture: new DepthTexture(1, 1),
  });
  readonly #sky = screenOf(this.materials.sky);
  readonly #copy = screenOf(this.materials.copy);
  readonly #shadows: Shadows;

  /** Throws where there is no WebGL 2. */
  constructor(canvas: HTMLCanvasElement) {
    this.#renderer = new WebGLRenderer({ canvas, powerPreference: "high-performance" });
    this.#renderer.sortObjects = false;
    canvas.addEventListener("webglcontextrestored", () => this.#shadows.forget());
    const widest = Math.max(screen.width, screen.height) * devicePixelRatio;
    const side = Math.min(2 ** Math.ceil(Math.log2(widest)), LARGEST_SHADOW_MAP);
    this.#shadows = new Shadows(this.materials, side);
    this.materials.uniforms.picture.value = this.#picture.texture;
    this.materials.uniforms.distances.value = this.#picture.depthTexture;
  }

  /**
   * The canvas can be read only until control returns to the browser.
   * @param version Changes whenever the chunks do.
   * @param isFinal Brings all the shadows up to date at once.
   * @returns Whether the shadows have caught up.
   */
  draw(chunks: Chunk[], version: number, shot: Shot, isFinal: boolean): boolean {
    const { eye, heightScale } = shot;
    const { uniforms } = this.materials;
    uniforms.drift.value.set(eye.x % PERIOD, eye.height % PERIOD, -eye.y % PERIOD);
    uniforms.time.value = (performance.now() / 1000) % PERIOD;
    uniforms.horizon.value = shot.horizon;
    uniforms.heightScale.value = heightScale;
    uniforms.seaLevel.value = shot.seaLevel * heightScale - eye.height;
    uniforms.murkyDepth.value = shot.murkyDepth;
    uniforms.isSubmerged.value = shot.isSubmerged ?? false;
    chunks.forEach((chunk) => chunk.place(eye, heightScale));
    const nearestFirst = chunks.toSorted((a, b) => a.distance - b.distance);
    let isLit: boolean;
    do {
      isLit = this.#shadows.update(shot, `${version} ${heightScale}`, (camera, target) => {
        this.#render(meshesIn(nearestFirst, camera, "shadow", camera.right), camera, target);
      });
    } while (isFinal && !isLit);
    const camera = this.#aim(shot);
    this.#render([...meshesIn(nearestFirst, camera, "land"), this.#sky], camera, this.#picture);
    this.#render([this.#copy, ...meshesIn(nearestFirst, camera, "water")], camera, null);
    return isLit;
  }

  #aim({ heading, pitch, fieldOfView, near, horizon }: Shot): Camera {
    const canvas = this.#renderer.domElement;
    const { clientWidth, clientHeight } = canvas;
    const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / clientWidth / clientHeight));
    const [columns, rows] = [Math.ceil(clientWidth * density), Math.ceil(clientHeight * density)];
    if (canvas.width !== columns || canvas.height !== rows) {
      this.#renderer.setSize(columns, rows, false);
    }
    this.#picture.setSize(columns, rows);
    const camera = this.#camera;
    Object.assign(camera, { fov: fieldOfView, aspect: columns / rows, near, far: 4 * horizon });
    camera.rotation.set(pitch, -heading, 0, "YXZ");
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    return camera;
  }

  #render(meshes: Mesh[], camera: Camera, target: WebGLRenderTarget | null): void {
    this.#scene.children = meshes;
    this.#renderer.setRenderTarget(target);
    this.#renderer.render(this.#scene, camera);
  }
}

function screenOf(material: Material): Mesh {
  return Object.assign(new Mesh(new PlaneGeometry(2, 2), material), { frustumCulled: false });
}

function meshesIn(chunks: Chunk[], camera: Camera, pass: Pass, nearest = 0): Mesh[] {
  const projection = new Matrix4().multiplyMatrices(
    camera.projectionMatrix,
    camera.matrixWorldInverse,
  );
  const frustum = new Frustum().setFromProjectionMatrix(projection);
  return chunks.flatMap((each) =>
    frustum.intersectsBox(each.bounds) ? each.meshesFor(pass, nearest) : [],
  );
}
