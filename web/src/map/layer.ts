// Draws a scene coarsely and then sharply as the view moves, and cancels what is no longer wanted.
import type { Area, Engine, Grid, Source, View } from "../engine/engine";
import { Prefetch, markStale, type PendingRequest } from "./prefetch";
import { areaOf, overlapOf, type Frame } from "./frame";
import { TileCache } from "./tile-cache";
import { coarseGrid, extentOfAll, keyOf, sharpGrids, type Scene } from "./tiling";

/** A picture of the whole view is of no use once the view moves, so it waits for a pause. */
const SETTLE_TIME = 150;

export type Quality = "stale" | "coarse" | "sharp" | "failed";

export interface LayerListener {
  present(): void;
  fail(error: unknown): void;
}

function styled({ channel, level, range, form }: Scene, view: View): View {
  return { ...view, channel, level, globe: form === "globe", ...(range && { range }) };
}

function previewOf(scene: Scene, area: Area, sharpStep: number): { view: View; covered: Area } {
  const { grid, covered } = coarseGrid(scene, area, sharpStep);
  return { view: styled(scene, { ...grid, styleStep: sharpStep }), covered };
}

export class Layer {
  quality: Quality = "stale";
  readonly #engine: Engine;
  readonly #listener: LayerListener;
  readonly #prefetch = new Prefetch<ImageData>();
  readonly #tileCache = new TileCache();
  readonly #drawing = new Map<string, AbortController>();
  #scene: Scene | null = null;
  /** The scene of the patches. It stays up until a preview of the next is ready. */
  #shown: Scene | null = null;
  #wanted: Grid[] = [];
  /** The part of the view that the wanted pictures cover. */
  #area: Area = { x: 0, y: 0, width: 0, height: 0 };
  #preview: PendingRequest<ImageData> | null = null;
  #settling: number | undefined;
  #marksDue: Quality[] = [];

  constructor(engine: Engine, listener: LayerListener) {
    this.#engine = engine;
    this.#listener = listener;
  }

  /** Starts on the preview of a world that is yet to open, guessing that the view will stay. */
  prefetch(source: Source): void {
    const scene = this.#scene;
    // A channel's range is measured anew for each world, so its picture cannot be foreseen.
    if (!scene || scene.range || this.#wanted.length === 0 || this.#preview) return;
    const { view } = previewOf(scene, this.#area, this.#wanted[0].step);
    this.#prefetch.start([source.text, source.seed, view], (job) =>
      this.#engine.draw(source, view, job),
    );
  }

  /** Scenes are told apart by identity. */
  show(scene: Scene, frame: Frame): void {
    const wanted = sharpGrids(scene, frame);
    const isNew = scene !== this.#scene;
    const isSame = wanted.map(keyOf).sort().join() === this.#wanted.map(keyOf).sort().join();
    this.#area = overlapOf(areaOf(frame), extentOfAll(wanted));
    if (!isNew && isSame) {
      this.#advance();
      return;
    }
    if (isNew) {
      performance.mark("redraw:start");
      this.#marksDue = ["coarse", "sharp"];
      this.#cancelSharp([]);
      if (this.#preview) markStale(this.#preview);
    }
    window.clearTimeout(this.#settling);
    this.#settling = undefined;
    if (!isNew && scene.form !== "tiles") {
      this.#settling = window.setTimeout(() => {
        this.#settling = undefined;
        this.#advance();
      }, SETTLE_TIME);
    }
    this.#scene = scene;
    this.#wanted = wanted;
    this.quality = "stale";
    this.#advance();
  }

  /** Stops all work until the next `show`. */
  pause(): void {
    this.#wanted = [];
    this.#cancelSharp([]);
    this.#preview?.controller.abort();
    this.#prefetch.cancel();
  }

  paint(context: CanvasRenderingContext2D, frame: Frame): void {
    this.#tileCache.paint(context, frame, this.#wanted);
  }

  #advance(): void {
    const scene = this.#scene;
    if (!scene || this.#wanted.length === 0 || this.quality === "failed") return;
    const isCurrent = scene === this.#shown;
    const missing = this.#wanted.filter((grid) => !isCurrent || !this.#tileCache.has(grid));
    this.#cancelSharp(missing);
    this.#tileCache.trim(this.#wanted);
    const { step } = this.#wanted[0];
    if (!isCurrent || (missing.length > 0 && !this.#tileCache.hasPreviewOf(this.#area, step))) {
      // An edit is to show as soon as it can. A pan is likely to go on, so it gets a margin.
      const area = isCurrent ? extentOfAll(this.#wanted) : this.#area;
      if (!this.#preview) void this.#drawPreview(scene, area, step);
      return;
    }
    this.quality = missing.length > 0 ? "coarse" : "sharp";
    while (this.#marksDue[0] === "coarse" || this.#marksDue[0] === this.quality) {
      performance.mark(`redraw:${this.#marksDue.shift()}`);
    }
    if (this.#settling !== undefined) return;
    missing.forEach((grid, rank) => {
      if (!this.#drawing.has(keyOf(grid))) void this.#drawSharp(scene, grid, rank);
    });
  }

  #cancelSharp(spared: Grid[]): void {
    const keys = new Set(spared.map(keyOf));
    for (const [key, controller] of this.#drawing) {
      if (keys.has(key)) continue;
      controller.abort();
      this.#drawing.delete(key);
    }
  }

  async #drawPreview(scene: Scene, area: Area, sharpStep: number): Promise<void> {
    const { view, covered } = previewOf(scene, area, sharpStep);
    const { world } = scene;
    const preview = this.#prefetch.claim([world.text, world.seed, view], (job) =>
      this.#engine.draw(world, view, job),
    );
    this.#preview = preview;
    const image = await this.#receive(scene, preview.response, preview.controller.signal);
    window.clearTimeout(preview.deadline);
    this.#preview = null;
    if (image) {
      if (scene !== this.#shown) this.#tileCache.clear();
      this.#shown = scene;
      this.#tileCache.addPreview({ area: covered, asked: area, sharpStep, image });
    }
    this.#advance();
    this.#listener.present();
  }

  async #drawSharp(scene: Scene, grid: Grid, rank: number): Promise<void> {
    const controller = new AbortController();
    this.#drawing.set(keyOf(grid), controller);
    const priority = 1 + rank / this.#wanted.length;
    const { signal } = controller;
    const picture = this.#engine.draw(scene.world, styled(scene, grid), { signal, priority });
    const image = await this.#receive(scene, picture, signal);
    if (!image) return;
    this.#drawing.delete(keyOf(grid));
    this.#tileCache.addSharp(grid, image);
    this.#advance();
    this.#listener.present();
  }

  /** Null if the job was cancelled or failed. A failure ends all work until the view changes. */
  async #receive(
    scene: Scene,
    picture: Promise<ImageData>,
    signal: AbortSignal,
  ): Promise<ImageBitmap | null> {
    try {
      const image = await createImageBitmap(await picture);
      if (!signal.aborted) return image;
      image.close();
    } catch (error) {
      if (!signal.aborted && scene === this.#scene) {
        this.quality = "failed";
        this.#cancelSharp([]);
        this.#listener.fail(error);
      }
    }
    return null;
  }
}
