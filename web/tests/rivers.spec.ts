// Rivers in the map, the 3D view and the editor. Expected values come from the command line.
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { goAfter } from "./actions";
import { cameraOf, farwold, farwoldJson, isSharp } from "./map-support";
import { expect, openStudio, test } from "./support";

const RECIPE = "tests/streams.json";

interface Reach {
  x: number;
  y: number;
  into: string;
  points: [x: number, y: number, surface: number][];
}

const text = readFileSync(RECIPE, "utf8");

function reachesAt({ x, y }: { x: number; y: number }): Reach[] {
  return farwoldJson(`features ${RECIPE} --kind river --area ${x},${y},1,1`);
}

function nearestReach(): Reach {
  const { x, y } = farwoldJson<Reach>(`locate ${RECIPE} river`);
  return reachesAt({ x, y }).find((reach) => reach.x === x && reach.y === y)!;
}

function lineOf(page: Page, name: string) {
  return page
    .locator("#map dl > div", { has: page.getByText(name, { exact: true }) })
    .locator("dd");
}

test("the map finds a river, follows it, reads it and draws its channels", async ({ page }) => {
  await openStudio(page, { text, camera: { x: 0, y: 0, step: 8 } });
  const canvas = page.getByRole("application", { name: "Map" });
  const panel = page.getByRole("complementary", { name: "Landmark" });
  const { x, y, points } = nearestReach();
  const [endX, endY] = points.at(-1)!;

  await page.getByLabel("Nearest", { exact: true }).selectOption("river");
  await page.getByRole("button", { name: "Go to the nearest" }).click();
  await expect(panel.locator("header")).toContainText(`${x}, ${y}`);
  expect((await cameraOf(page)).step).toBeLessThan(1);
  await panel.getByRole("button", { name: "Go downstream" }).click();
  await expect(panel.locator("header")).toContainText(`${endX}, ${endY}`);
  await panel.getByRole("button", { name: "Close" }).click();
  await page.mouse.move(0, 0);

  await test.step("from afar, the readout asks nothing of rivers until the pointer rests", async () => {
    const asked = await page.evaluateHandle(
      (camera) => {
        const { engine, store } = window.studio;
        const [grid, asked] = [engine.grid.bind(engine), [] as string[][]];
        engine.grid = (world, where, channels, job) => {
          if (where.columns === 1) asked.push(channels);
          return grid(world, where, channels, job);
        };
        store.set({ camera });
        return asked;
      },
      { x: x + 0.5, y: y + 0.5, step: 4 },
    );
    await canvas.press("-");
    const flow = farwold(`sample ${RECIPE} --area ${x},${y},1,1 --channel flow`);
    await expect(lineOf(page, "flow")).toHaveText(String(Number(Number(flow).toPrecision(4))));
    expect((await asked.jsonValue())[0]).toEqual(["base_biome", "base_height"]);
  });

  await test.step("a river's layer has a range, though a sparse grid would miss it", async () => {
    await page.getByLabel("Layer", { exact: true }).selectOption("river_width");
    const widest = page.locator("#map .map-ramp-ends span").last();
    await expect(widest).toBeVisible();
    expect(Number(await widest.textContent())).toBeGreaterThanOrEqual(8);
    await isSharp(canvas);
  });
});

test("in 3D, a river high above the sea is water between red banks", async ({ page }) => {
  const { points } = nearestReach();
  const [x, y, surface] = points[points.length >> 1];
  expect(surface).toBeGreaterThan(10);
  await openStudio(page, { text, camera: { x, y, step: 0.4 } });
  await page.addStyleTag({ content: "#terrain { width: 200px; height: 130px }" });
  await page.evaluate(() => window.studio.store.set({ mode: "3d" }));
  await expect(page.getByText("Heights ×")).toBeVisible();
  await page.getByLabel("True scale").dispatchEvent("click");
  const blues = await page.evaluate(async () => {
    const { views } = window as unknown as { views: { terrain: { picture(): Promise<Blob> } } };
    const context = new OffscreenCanvas(41, 41).getContext("2d")!;
    context.drawImage(await createImageBitmap(await views.terrain.picture()), 0, 0, 41, 41);
    // The middle column, below the sky.
    const { data } = context.getImageData(20, 16, 1, 25);
    return data.filter((red, at) => at % 4 === 0 && red < data[at + 2]).length;
  });
  expect(blues).toBeGreaterThan(0);
  expect(blues).toBeLessThan(12);
});

test("the editor offers the rivers' words only in a recipe that has rivers", async ({ page }) => {
  await openStudio(page, { text });
  for (const count of [2, 0]) {
    await goAfter(page, '"when": "');
    await page.keyboard.press("Control+Space");
    await expect(page.getByRole("listbox")).toContainText("smoothstep");
    await expect(page.getByRole("listbox").getByRole("option", { name: "river_" })).toHaveCount(
      count,
    );
    const dry = text.replace(/"rivers".*\n/, "");
    await page.evaluate((text) => window.studio.store.set({ text }), dry);
  }
});
