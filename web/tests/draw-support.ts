// Draws on the map as a user does, at places in the world.
import type { Page } from "@playwright/test";
import { press, textOf } from "./actions";
import { cameraOf } from "./map-support";
import { expect, worldIsUp } from "./support";

export type Place = [x: number, y: number];

export const mapOf = (page: Page) => page.getByRole("application", { name: "Map" });

export async function pixelOf(page: Page, [x, y]: Place): Promise<Place> {
  const camera = await cameraOf(page);
  const box = (await mapOf(page).boundingBox())!;
  return [
    box.x + box.width / 2 + (x - camera.x) / camera.step,
    box.y + box.height / 2 - (y - camera.y) / camera.step,
  ];
}

export async function clickAt(page: Page, ...places: Place[]) {
  for (const place of places) await page.mouse.click(...(await pixelOf(page, place)));
}

/** `midway` runs before the button is let go. */
export async function dragAt(page: Page, from: Place, to: Place, midway?: () => Promise<void>) {
  await page.mouse.move(...(await pixelOf(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await pixelOf(page, to)), { steps: 3 });
  await midway?.();
  await page.mouse.up();
}

/** Waits for the edit that `action` makes, and for its world. */
export async function edited(page: Page, action: () => Promise<void>) {
  const before = await textOf(page);
  await action();
  await expect.poll(() => textOf(page), { intervals: [50] }).not.toBe(before);
  await worldIsUp(page);
}

export async function drawCircle(page: Page, tool: string, centre: Place, radius: number) {
  await press(page, tool);
  await edited(page, () => dragAt(page, centre, [centre[0] + radius, centre[1]]));
}

export async function drawLine(page: Page, tool: string, ...points: Place[]) {
  await press(page, tool);
  await edited(page, () => clickAt(page, ...points, points.at(-1)!));
}

/** A channel of the world that is up. */
export function sample(page: Page, [x, y]: Place, channel = "height"): Promise<number> {
  return page.evaluate(
    async ({ grid, name }) => {
      const { engine, store } = window.studio;
      return (await engine.grid(store.get().world!, grid, [name]))[name][0];
    },
    { grid: { x, y, step: 1, columns: 1, rows: 1 }, name: channel },
  );
}
