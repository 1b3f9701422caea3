// The canvas of a view that pans and zooms, with its zoom buttons, scale bar and state of progress.
import type { Camera } from "../state";
import { element, setText } from "../shell/dom";
import { messageOf } from "../shell/latest";
import { action } from "./elements";
import type { Frame } from "./frame";
import { listenForGestures, type Gestures } from "./gestures";
import type { LayerListener, Quality } from "./layer";
import "./map.css";

const LONGEST_SCALE_BAR = 110;
/** More device pixels to a CSS pixel than this cost time and cannot be seen. */
const MAX_PIXEL_RATIO = 2;
/** In milliseconds. */
const LONGEST_HOLD = 60;
/** Stands in for the size of a view that has never been shown. */
const USUAL_SIZE = { width: 800, height: 600 };

export interface ViewportDelegate {
  label: string;
  gestures: Gestures;
  /** Called when the viewport is resized, shown or hidden. */
  update(): void;
  paint(context: CanvasRenderingContext2D): Quality;
}

/** The largest of 1, 2 and 5 times a power of ten that does not exceed `limit`. */
function roundBelow(limit: number): number {
  const power = 10 ** Math.floor(Math.log10(limit));
  return power * ([5, 2].find((digit) => digit * power <= limit) ?? 1);
}

export class Viewport implements LayerListener {
  readonly canvas: HTMLCanvasElement;
  isVisible = false;
  #size = USUAL_SIZE;
  readonly #delegate: ViewportDelegate;
  readonly #scale = element("div", { class: "map-scale", role: "img" });
  readonly #fault = element("p", { class: "map-fault map-card", role: "alert", hidden: "" });
  #isDue = false;
  #holding: number | undefined;
  #awaitingPicture: (() => void)[] = [];

  constructor(host: HTMLElement, delegate: ViewportDelegate) {
    const { gestures } = delegate;
    this.#delegate = delegate;
    this.canvas = element("canvas", {
      class: "map-canvas",
      tabindex: "0",
      role: "application",
      "aria-label": delegate.label,
      "aria-description": "Arrow keys move, plus and minus zoom, and Home shows the first view.",
    });
    const zoom = element(
      "div",
      { class: "map-zoom" },
      action(
        "+",
        () => {
          gestures.notch(-1);
        },
        "Zoom in",
      ),
      action(
        "−",
        () => {
          gestures.notch(1);
        },
        "Zoom out",
      ),
      action(
        "⌂",
        () => {
          gestures.home();
        },
        "First view",
      ),
    );
    host.classList.add("map-viewport");
    const cross = element("div", { class: "map-cross" });
    host.append(this.canvas, cross, zoom, this.#scale, this.#fault);
    listenForGestures(this.canvas, gestures);
    new ResizeObserver(() => {
      const { clientWidth: width, clientHeight: height } = host;
      this.isVisible = width > 0 && height > 0;
      if (this.isVisible) this.#size = { width, height };
      delegate.update();
      this.#paint();
    }).observe(host);
  }

  /** In CSS pixels. */
  frame(camera: Camera): Frame {
    return { ...camera, ...this.#size };
  }

  /** In the canvas's own pixels. */
  deviceFrame(camera: Camera): Frame {
    const density = Math.min(window.devicePixelRatio, MAX_PIXEL_RATIO);
    const width = Math.round(this.#size.width * density);
    const height = Math.round(this.#size.height * density);
    return { ...camera, step: camera.step / density, width, height };
  }

  showScale(step: number): void {
    const units = Number(roundBelow(LONGEST_SCALE_BAR * step).toPrecision(1));
    const text = `${units.toLocaleString("en")} ${units === 1 ? "unit" : "units"}`;
    setText(this.#scale, text);
    this.#scale.setAttribute("aria-label", `Scale: ${text}`);
    this.#scale.style.setProperty("--length", `${units / step}px`);
  }

  /** A new world's picture is on its way, and painting the old one again would only delay it. */
  hold(): void {
    this.#holding ??= window.setTimeout(() => this.present(), LONGEST_HOLD);
  }

  /** Ends a hold, as there is something new to paint. */
  present(): void {
    window.clearTimeout(this.#holding);
    this.#holding = undefined;
    this.repaint();
  }

  /** Paints at the next frame. Until then, the picture does not count as sharp. */
  repaint(): void {
    this.canvas.setAttribute("aria-busy", "true");
    if (this.#isDue || this.#holding !== undefined) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#paint();
    });
  }

  fail(error: unknown): void {
    this.#fault.textContent = messageOf(error);
    this.present();
  }

  /** A PNG of the view, once it is sharp. */
  async picture(): Promise<Blob> {
    await new Promise<void>((resolve) => {
      this.#awaitingPicture.push(resolve);
      this.repaint();
    });
    if (!this.#fault.hidden) throw new Error(this.#fault.textContent);
    const blob = await new Promise<Blob | null>((resolve) => {
      this.canvas.toBlob(resolve);
    });
    if (!blob) throw new Error("The browser could not make a picture of the view.");
    return blob;
  }

  #paint(): void {
    const context = this.canvas.getContext("2d");
    let isBusy = false;
    if (context && this.isVisible) {
      const { width, height } = this.deviceFrame({ x: 0, y: 0, step: 1 });
      if (this.canvas.width !== width || this.canvas.height !== height) {
        Object.assign(this.canvas, { width, height });
      }
      context.clearRect(0, 0, width, height);
      const quality = this.#delegate.paint(context);
      this.#fault.hidden = quality !== "failed";
      isBusy = quality === "stale" || quality === "coarse";
      this.canvas.setAttribute("aria-busy", String(isBusy));
    }
    if (!isBusy) for (const resolve of this.#awaitingPicture.splice(0)) resolve();
  }
}
