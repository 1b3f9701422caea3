// The 3D view: keeps lit terrain in step with the world and the area in view.
import { clampCamera } from "../map/frame";
import { element } from "../shell/dom";
import type { Camera, Studio, View } from "../state";
import { passesOver, wholeSpan, type Pass } from "./passes";
import type { TerrainRenderer } from "./renderer";
import { attachControls } from "./controls";
import "./terrain.css";

/** How long a coarse pass may outlive its view, so that a drag shows more than its last position. */
const GRACE_MS = 250;
const KEYS = "Drag or arrows: orbit · with Shift: move · wheel, + or −: zoom · Home: face north";
const NO_WEBGL =
  "The 3D view needs WebGL 2, which this browser lacks or has turned off. The map works without it.";

class Terrain implements View {
  readonly #canvas = element("canvas", {
    tabindex: "0",
    role: "application",
    "aria-label": `3D terrain. ${KEYS}`,
  });
  readonly #message = element("p", { class: "terrain-message", role: "alert" });
  readonly #scale = element("span");
  readonly #trueScale = element("input", { type: "checkbox" });
  readonly #north = element("span", { class: "terrain-north", "aria-hidden": "true" }, "N");
  readonly #host: HTMLElement;
  readonly #studio: Studio;
  #renderer: Promise<TerrainRenderer | null> | undefined;
  #work = new AbortController();
  #done = Promise.resolve();
  #grace = Promise.resolve();
  #latest = 0;

  constructor(host: HTMLElement, studio: Studio) {
    this.#host = host;
    this.#studio = studio;
    const choice = element("label", {}, this.#trueScale, "True scale");
    const bar = element("div", { class: "terrain-bar" }, this.#north, this.#scale, choice);
    const keys = element("p", { class: "terrain-keys" }, KEYS);
    host.classList.add("terrain");
    host.append(this.#canvas, bar, keys, this.#message);
    this.#trueScale.addEventListener("change", this.#refresh);
    new ResizeObserver(this.#refresh).observe(host); // Showing and hiding resize it too.
    studio.store.watch(["world", "camera"], this.#refresh);
  }

  area(): ReturnType<View["area"]> {
    const { x, y, step } = this.#camera();
    const [width, height] = [this.#host.clientWidth * step, this.#host.clientHeight * step];
    return { x: x - width / 2, y: y - height / 2, width, height };
  }

  async picture(): Promise<Blob> {
    while (this.#host.ariaBusy === "true") await this.#done;
    const renderer = await this.#renderer;
    if (!renderer || this.#message.textContent)
      throw new Error(this.#message.textContent || NO_WEBGL);
    renderer.draw();
    const blob = await new Promise<Blob | null>((resolve) => {
      this.#canvas.toBlob(resolve);
    });
    if (!blob) throw new Error("The browser could not make a picture of the 3D view.");
    return blob;
  }

  #camera(): Camera {
    const { camera, world } = this.#studio.store.get();
    const span = world ? wholeSpan(world) / 2 : 1;
    return camera ?? { x: 0, y: 0, step: span / Math.max(this.#host.clientWidth, 1) };
  }

  readonly #move = (east: number, north: number, factor: number): void => {
    const { x, y, step } = this.#camera();
    const camera = clampCamera({ x: x + east * step, y: y + north * step, step: step * factor });
    this.#studio.store.set({ camera });
  };

  async #createRenderer(): Promise<TerrainRenderer | null> {
    const { TerrainRenderer } = await import("./renderer");
    let renderer: TerrainRenderer;
    try {
      renderer = new TerrainRenderer(this.#canvas);
    } catch {
      this.#host.replaceChildren(this.#message);
      this.#message.textContent = NO_WEBGL;
      return null;
    }
    attachControls(this.#canvas, renderer.orbit, this.#move);
    renderer.orbit.addEventListener("change", () => {
      this.#north.style.rotate = `${String(renderer.orbit.getAzimuthalAngle())}rad`;
    });
    return renderer;
  }

  readonly #refresh = (): void => {
    const turn = ++this.#latest;
    const isLatest = (): boolean => turn === this.#latest;
    this.#host.ariaBusy = "true";
    this.#done = this.#build(isLatest)
      .catch((error: unknown) => {
        if (!isLatest()) return;
        const cause = error instanceof Error ? error.message : String(error);
        this.#message.textContent = `The 3D view could not be drawn: ${cause}`;
      })
      .finally(() => {
        if (isLatest()) this.#host.ariaBusy = "false";
      });
  };

  async #build(isLatest: () => boolean): Promise<void> {
    await Promise.resolve(); // The shell may be about to hide this view for the same change.
    const { world } = this.#studio.store.get();
    // Reading a size forces a layout, which would hold up the view that is shown.
    const { clientWidth: width = 0, clientHeight: height = 0 } = this.#host.hidden
      ? {}
      : this.#host;
    if (!world || world.info.circumference > 0 || width === 0 || height === 0) {
      this.#work.abort();
      return;
    }
    const renderer = await (this.#renderer ??= this.#createRenderer());
    if (!renderer) return;
    const { x, y, step } = this.#camera();
    const pixels = Math.max(width, height);
    const view = { x, y, span: pixels * step, pixels, trueScale: this.#trueScale.checked };
    renderer.setView(view, width, height);
    await this.#grace;
    if (!isLatest()) return;
    this.#work.abort();
    this.#work = new AbortController();
    const { signal } = this.#work;
    await this.#showPasses(renderer, passesOver(this.#studio.engine, world, view, signal), signal);
  }

  async #showPasses(
    renderer: TerrainRenderer,
    passes: AsyncIterable<Pass>,
    signal: AbortSignal,
  ): Promise<void> {
    let endGrace: (() => void) | undefined;
    this.#grace = new Promise((resolve) => {
      endGrace = resolve;
      setTimeout(resolve, GRACE_MS);
    });
    for await (const { patches, relief } of passes) {
      signal.throwIfAborted();
      renderer.show(patches, relief);
      endGrace?.();
      this.#message.textContent = "";
      this.#scale.textContent = `Heights × ${String(Number(relief.scale.toPrecision(2)))}`;
    }
  }
}

export function mountTerrain(host: HTMLElement, studio: Studio): View {
  return new Terrain(host, studio);
}
