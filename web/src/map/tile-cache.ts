// Keeps a bounded number of drawn pictures, and paints those in view.
import type { Area, Grid } from "../engine/engine";
import { contains, toPixel, type Frame } from "./frame";
import { extentOf, keyOf, TILE_SIDE } from "./tiling";

/** 32 MiB, beside the pictures in view. */
const SPARE_PIXELS = 128 * TILE_SIDE * TILE_SIDE;
const MAX_PREVIEWS = 3;
/** While sharp pictures are awaited, those of other zooms within these ratios stand in. */
const FINEST_FALLBACK = 1 / 4;
const COARSEST_FALLBACK = 4096;

export interface CachedImage {
  area: Area;
  image: ImageBitmap;
}

export interface Preview extends CachedImage {
  /** The view that it was drawn for, which rounding may leave a little outside its area. */
  asked: Area;
  sharpStep: number;
}

function stepOf(cached: CachedImage): number {
  return cached.area.width / cached.image.width;
}

// Each edge is rounded on its own, so neighbours share it and leave no seam.
function paintImage(context: CanvasRenderingContext2D, frame: Frame, cached: CachedImage): void {
  const { x, y, width, height } = cached.area;
  const first = toPixel(frame, { x, y: y + height });
  const last = toPixel(frame, { x: x + width, y });
  if (last.x < 0 || last.y < 0 || first.x > frame.width || first.y > frame.height) return;
  const [left, top] = [Math.round(first.x), Math.round(first.y)];
  context.drawImage(cached.image, left, top, Math.round(last.x) - left, Math.round(last.y) - top);
}

export class TileCache {
  /** Least lately used first. */
  readonly #sharp = new Map<string, CachedImage>();
  #previews: Preview[] = [];

  has(grid: Grid): boolean {
    return this.#sharp.has(keyOf(grid));
  }

  hasPreviewOf(area: Area, sharpStep: number): boolean {
    // A pixel's slack, or rounding could keep a preview from ever counting.
    const [width, height] = [area.width - 2 * sharpStep, area.height - 2 * sharpStep];
    const inner = { x: area.x + sharpStep, y: area.y + sharpStep, width, height };
    return this.#previews.some(
      (cached) => cached.sharpStep === sharpStep && contains(cached.asked, inner),
    );
  }

  addSharp(grid: Grid, image: ImageBitmap): void {
    this.#sharp.set(keyOf(grid), { area: extentOf(grid), image });
  }

  addPreview(cached: Preview): void {
    this.#previews.push(cached);
    if (this.#previews.length > MAX_PREVIEWS) this.#previews.shift()?.image.close();
  }

  /** Frees the pictures longest out of view, until the rest fit. */
  trim(inView: Grid[]): void {
    const kept = new Set(inView.map(keyOf));
    let spare = 0;
    for (const [key, cached] of [...this.#sharp]) {
      if (kept.has(key)) {
        this.#sharp.delete(key);
        this.#sharp.set(key, cached);
      } else {
        spare += cached.image.width * cached.image.height;
      }
    }
    for (const [key, { image }] of this.#sharp) {
      if (spare <= SPARE_PIXELS) break;
      spare -= image.width * image.height;
      image.close();
      this.#sharp.delete(key);
    }
  }

  clear(): void {
    for (const cached of [...this.#sharp.values(), ...this.#previews]) cached.image.close();
    this.#sharp.clear();
    this.#previews = [];
  }

  paint(context: CanvasRenderingContext2D, frame: Frame, inView: Grid[]): void {
    const exact = inView.flatMap((grid) => this.#sharp.get(keyOf(grid)) ?? []);
    const isWhole = exact.length > 0 && exact.length === inView.length;
    for (const cached of [...(isWhole ? [] : this.#fallbacks(frame, exact)), ...exact]) {
      paintImage(context, frame, cached);
    }
  }

  #fallbacks(frame: Frame, exact: CachedImage[]): CachedImage[] {
    const fits = (cached: CachedImage): boolean =>
      stepOf(cached) >= frame.step * FINEST_FALLBACK &&
      stepOf(cached) <= frame.step * COARSEST_FALLBACK;
    return [...this.#previews, ...this.#sharp.values()]
      .filter((cached) => fits(cached) && !exact.includes(cached))
      .sort((a, b) => stepOf(b) - stepOf(a));
  }
}
