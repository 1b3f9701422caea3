// Draws the terrain mesh under a sky, from a camera that orbits it.
import {
  BackSide,
  BoxGeometry,
  MathUtils,
  Mesh,
  PerspectiveCamera,
  Scene,
  ShaderMaterial,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { TerrainMesh } from "./mesh";
import type { Patch, Square } from "./patch";
import type { Relief } from "./relief";
import { SKY_SHADER, VERTEX_SHADER } from "./shaders";

// Lengths are in sides of the square in view.
const EYE_DISTANCE = 0.72;
const EYE_CLEARANCE = 0.04;
const SKY_SIDE = 30;
const FIELD_OF_VIEW = 52;
const FIRST_PITCH = MathUtils.degToRad(24);
const LOWEST_PITCH = MathUtils.degToRad(6);

export class TerrainRenderer {
  readonly #renderer: WebGLRenderer;
  readonly #scene = new Scene();
  readonly #eye = new PerspectiveCamera(FIELD_OF_VIEW, 1, 0.01, SKY_SIDE);
  readonly #land = new TerrainMesh();
  readonly orbit: OrbitControls;
  #square: Square = { x: 0, y: 0, span: 1 };
  #frame = 0;

  /** Throws where there is no WebGL 2. */
  constructor(canvas: HTMLCanvasElement) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: true });
    const sky = new Mesh(
      new BoxGeometry(SKY_SIDE, SKY_SIDE, SKY_SIDE),
      new ShaderMaterial({
        vertexShader: VERTEX_SHADER,
        fragmentShader: SKY_SHADER,
        side: BackSide,
      }),
    );
    sky.renderOrder = 1;
    this.#scene.add(this.#land.mesh, sky);
    this.#eye.position.setFromSphericalCoords(EYE_DISTANCE, Math.PI / 2 - FIRST_PITCH, 0);
    this.orbit = new OrbitControls(this.#eye, canvas);
    // Zooming and panning change the area in view, which the map shares, and not the eye.
    this.orbit.enableZoom = this.orbit.enablePan = false;
    this.orbit.maxPolarAngle = Math.PI / 2 - LOWEST_PITCH;
    this.orbit.rotateSpeed = 0.6;
    this.orbit.saveState();
    this.orbit.addEventListener("change", this.#drawSoon);
    canvas.addEventListener("webglcontextrestored", this.#drawSoon);
  }

  /** The land that is up moves at once, and stands in until that of the new square is ready. */
  setView(square: Square, width: number, height: number): void {
    this.#square = square;
    const canvas = this.#renderer.domElement;
    const density = Math.min(devicePixelRatio, 2);
    const [columns, rows] = [Math.round(width * density), Math.round(height * density)];
    if (canvas.width !== columns || canvas.height !== rows) {
      this.#renderer.setSize(columns, rows, false);
    }
    this.#eye.aspect = width / height;
    this.#eye.updateProjectionMatrix();
    this.#drawSoon();
  }

  show(patches: Patch[], relief: Relief): void {
    this.#land.show(patches, relief);
    this.#drawSoon();
  }

  /** The canvas can be read only until control returns to the browser. */
  draw(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const shown = this.#land.patches.at(0);
    if (!shown) return;
    const { x, y, span } = this.#square;
    const scale = shown.span / span;
    const [east, south] = [(shown.x - x) / span, (y - shown.y) / span];
    const eye = this.#eye.position;
    const under = scale * this.#land.heightAt((eye.x - east) / scale, (south - eye.z) / scale);
    this.#land.mesh.scale.setScalar(scale);
    this.#land.mesh.position.set(east, Math.min(0, eye.y - under - EYE_CLEARANCE), south);
    this.#renderer.render(this.#scene, this.#eye);
  }

  readonly #drawSoon = (): void => {
    this.#frame ||= requestAnimationFrame(() => {
      this.draw();
    });
  };
}
