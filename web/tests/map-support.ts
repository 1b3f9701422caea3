// What the tests of the map and of the round planet share.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Locator, Page } from "@playwright/test";
import type { Camera } from "../src/state";
import { expect, stateOf } from "./support";

const FARWOLD =
  process.env.FARWOLD ?? fileURLToPath(new URL("../../build/farwold", import.meta.url));

/** Runs the native command line. */
export function farwold(words: string): Buffer {
  return execFileSync(FARWOLD, words.split(" "));
}

export function farwoldJson<Result>(words: string): Result {
  return JSON.parse(farwold(`${words} --json`).toString()) as Result;
}

/** Drawing costs by the pixel, so tests that need no panels shrink the views before they open. */
export async function shrinkViews(page: Page, pixels: number): Promise<void> {
  await page.addInitScript((side) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`#map, #globe { width: ${side}px; height: ${side}px }`);
    document.adoptedStyleSheets = [sheet];
  }, pixels);
}

export async function isSharp(canvas: Locator): Promise<void> {
  await expect(canvas).toHaveAttribute("aria-busy", "false");
}

export async function cameraOf(page: Page): Promise<Camera> {
  await page.waitForFunction(() => window.studio.store.get().camera);
  return (await stateOf(page)).camera!;
}

/** The mean difference, out of 255, between the middle of the canvas and a PNG. */
export function differenceFrom(canvas: Locator, png: Buffer): Promise<number> {
  return canvas.evaluate(async (shown: HTMLCanvasElement, base64) => {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const { width, height } = image;
    const middleOf = (source: ImageBitmap | HTMLCanvasElement) => {
      const context = new OffscreenCanvas(width, height).getContext("2d")!;
      const [left, top] = [(source.width - width) / 2, (source.height - height) / 2];
      context.drawImage(source, -Math.round(left), -Math.round(top));
      return context.getImageData(0, 0, width, height).data;
    };
    const [wanted, found] = [middleOf(image), middleOf(shown)];
    const total = wanted.reduce((sum, value, i) => sum + Math.abs(value - found[i]), 0);
    return total / (width * height * 3);
  }, png.toString("base64"));
}

/** What `farwold map` draws in a square of 128 pixels around the camera. */
export function nativeMap(options: string, { x, y, step }: Camera): Buffer {
  const area = [x - 64 * step, y - 64 * step, 128 * step, 128 * step].join();
  return farwold(`map ${options} --area ${area} --step ${step} --no-legend --no-marks -o -`);
}

/** A value in the read-out of the view that is shown. */
export function readoutOf(page: Page, name: string): Locator {
  const line = { has: page.getByText(name, { exact: true }) };
  return page.locator(".map-readout:visible dl > div", line).locator("dd");
}
