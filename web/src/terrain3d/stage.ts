// What the 3D view and the walk share: a canvas, and a loop that streams and draws while it shows.
import type { Area, PlannerOptions, Point, WorldHandle } from "../engine/engine";
import { areaOf, clamp, WORLD_EDGE } from "../map/frame";
import { element, setText } from "../shell/dom";
import { messageOf } from "../shell/latest";
import type { Studio, View } from "../state";
import type { Renderer, Shot } from "./renderer";
import type { Streamer } from "./streamer";
import "./terrain.css";

const NO_WEBGL =
  "This view needs WebGL 2, which this browser lacks or has turned off. The map works without it.";
/** Slow frames that no input asked for take at most this share of the time from the workers. */
const IDLE_SHARE = 0.15;
const QUICK_FRAME_MS = 80;

export interface Frame {
  shot: Shot;
  streamer: Streamer;
  /** Whether waiting would change nothing more. */
  isComplete: boolean;
}

export interface Director {
  /** Null while there is nothing to show. */
  frame(world: WorldHandle, seconds: number): Frame | null;
  /** The view is hidden, or its document is gone. */
  stop(): void;
}

/** Keeps all the chunks within a horizon inside the world. */
export function withinWorld({ x, y }: Point, horizon: number): Point {
  const edge = WORLD_EDGE - 2 * horizon;
  return { x: clamp(x, -edge, edge), y: clamp(y, -edge, edge) };
}

export class Stage implements View {
  readonly canvas: HTMLCanvasElement;
  /** It is there by the first call of `frame`. */
  createStreamer!: (world: WorldHandle, options: PlannerOptions) => Streamer;
  /** Draws every frame, so that water and leaves move. */
  isAnimated = false;
  readonly #message = element("p", { class: "terrain-message", role: "alert" });
  readonly #north = element("span", { class: "terrain-north", "aria-hidden": "true" }, "N");
  readonly #host: HTMLElement;
  readonly #studio: Studio;
  readonly #director: Director;
  #renderer: Renderer | undefined;
  #loading: Promise<void> | undefined;
  #failure = "";
  #isLooping = false;
  #drawn = { input: "", land: "", isLit: false, time: 0, cost: 0 };
  #takers: (() => void)[] = [];

  constructor(
    host: HTMLElement,
    studio: Studio,
    director: Director,
    { name, keys, tools }: { name: string; keys: string; tools: Node[] },
  ) {
    this.#host = host;
    this.#studio = studio;
    this.#director = director;
    const label = `${name}. ${keys}`;
    this.canvas = element("canvas", { tabindex: "0", role: "application", "aria-label": label });
    this.canvas.addEventListener("webglcontextrestored", () => (this.#drawn.input = ""));
    const bar = element("div", { class: "terrain-bar" }, this.#north, ...tools);
    host.classList.add("terrain");
    host.append(this.canvas, bar, element("p", { class: "terrain-keys" }, keys), this.#message);
    new ResizeObserver(() => void this.#loop()).observe(host); // Showing resizes it too.
  }

  area(): Area {
    const { clientWidth: width, clientHeight: height } = this.#host;
    return areaOf({ x: 0, y: 0, step: 1, ...this.#studio.store.get().camera, width, height });
  }

  /** Of the whole view, once it has been built. */
  picture(): Promise<Blob> {
    return new Promise((resolve, reject) => {
      this.#takers.push(() => {
        const refuse = (): void =>
          reject(new Error(this.#message.textContent || "The view gave no picture."));
        if (this.#message.textContent || this.#host.hidden) refuse();
        else this.canvas.toBlob((blob) => (blob ? resolve(blob) : refuse()));
      });
      void this.#loop();
    });
  }

  /** The view could not be worked out. An empty cause takes the message down. */
  fail(cause: string): void {
    this.#failure = cause;
  }

  async #load(): Promise<void> {
    const { engine } = this.#studio;
    const { Farwold, Renderer, Streamer } = await import("./scenery");
    const farwold = await Farwold.create(await engine.module());
    try {
      this.#renderer = new Renderer(this.canvas);
    } catch {
      throw new Error(NO_WEBGL);
    }
    const parts = { farwold, engine, materials: this.#renderer.materials };
    this.createStreamer = (world, options) => new Streamer(parts, world, options);
  }

  async #loop(): Promise<void> {
    if (this.#isLooping) return;
    this.#isLooping = true;
    try {
      if (!this.#host.hidden) await (this.#loading ??= this.#load());
      for (let before = performance.now(); !this.#host.hidden;) {
        await new Promise(requestAnimationFrame);
        const now = performance.now();
        this.#drawn.cost = Math.max(this.#drawn.cost, now - before);
        if (this.canvas.clientWidth * this.canvas.clientHeight > 0) this.#step(now, now - before);
        before = now;
      }
    } catch (fault) {
      setText(this.#message, messageOf(fault));
    }
    this.#isLooping = false;
    this.#director.stop();
    this.#takers.splice(0).forEach((take) => take());
  }

  #step(now: number, milliseconds: number): void {
    const { world } = this.#studio.store.get();
    const isPlane = world?.info.circumference === 0;
    if (!isPlane) this.#director.stop();
    const frame = isPlane ? this.#director.frame(world, milliseconds / 1000) : null;
    const cause = this.#failure || frame?.streamer.fault?.message;
    setText(this.#message, cause ? `This view could not be drawn: ${cause}` : "");
    const isDone = frame ? this.#draw(frame, now) && frame.isComplete : false;
    this.#host.ariaBusy = String(!isDone && !cause);
    if (isDone || cause) this.#takers.splice(0).forEach((take) => take());
  }

  /** @returns Whether the canvas shows this frame, with its shadows. */
  #draw({ shot, streamer, isComplete }: Frame, now: number): boolean {
    const [renderer, drawn] = [this.#renderer!, this.#drawn];
    const { clientWidth, clientHeight } = this.canvas;
    const { eye, heading, pitch, horizon, heightScale } = shot;
    const input = [eye.x, eye.y, heading, pitch, horizon, clientWidth, clientHeight].join();
    const land = [eye.height, heightScale, streamer.version].join();
    const isCurrent = input === drawn.input && land === drawn.land && drawn.isLit;
    const hasRested = drawn.cost < QUICK_FRAME_MS || (now - drawn.time) * IDLE_SHARE > drawn.cost;
    const isDue =
      input !== drawn.input || (isCurrent ? this.isAnimated && hasRested : isComplete || hasRested);
    const isTaken = isComplete && this.#takers.length > 0;
    if (!isTaken && !isDue) return isCurrent;
    const isLit = renderer.draw(streamer.shown, streamer.version, shot, isTaken);
    this.#drawn = { input, land, isLit, time: now, cost: drawn.cost / 2 };
    this.#north.style.rotate = `${-shot.heading}rad`;
    return isLit;
  }
}
