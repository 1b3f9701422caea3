// The 3D view.
import type { Page } from "@playwright/test";
import { expect, openStudio, stateOf, test } from "./support";

test.use({ viewport: { width: 640, height: 400 } });

/** Quarters round (middle, middle): red north-east, green north-west, and sea to the south. */
function quarters(middle: number, amplitude = 1) {
  const [east, north] = [`(x - ${middle})`, `(y - ${middle})`];
  const height = `${north} * 0.17`;
  return JSON.stringify({
    format: 1,
    amplitude,
    biomes: [
      { name: "sea", when: `${north} < 0`, color: "#888", height },
      { name: "east", when: `${east} > 0`, color: "#f00", height },
      { name: "west", color: "#0f0", height },
    ],
  });
}

const canvasOf = (page: Page) => page.getByRole("application", { name: "3D terrain" });

async function show(page: Page, middle: number, amplitude = 1) {
  const camera = { x: middle, y: middle, step: 0.25 };
  await openStudio(page, { text: quarters(middle, amplitude), camera });
  // Every pixel is costly without a graphics card.
  await page.addStyleTag({ content: "#terrain { width: 200px; height: 130px }" });
  await page.evaluate(() => window.studio.store.set({ mode: "3d" }));
  await expect(page.getByText("Heights ×")).toBeVisible();
}

/** The strongest primary in the picture's quarters: top left, top right, then the bottom's. */
function primaries(page: Page) {
  return page.evaluate(async () => {
    const { views } = window as unknown as { views: { terrain: { picture(): Promise<Blob> } } };
    const picture = await createImageBitmap(await views.terrain.picture());
    const context = new OffscreenCanvas(10, 10).getContext("2d")!;
    context.drawImage(picture, 0, 0, 10, 10);
    const primary = (column: number, row: number) => {
      const rgb = [...context.getImageData(column, row, 1, 1).data.slice(0, 3)];
      return "RGB"[rgb.indexOf(Math.max(...rgb))];
    };
    return primary(3, 3) + primary(6, 3) + primary(3, 7) + primary(6, 7);
  });
}

test("lies as the map does, far from the origin too, and orbits and zooms", async ({ page }) => {
  await show(page, 9e11);
  expect(await primaries(page)).toBe("GRBB");

  await canvasOf(page).focus();
  // Half a turn, sent at once, as every frame is slow without a graphics card.
  await Promise.all(Array.from({ length: 24 }, () => page.keyboard.down("ArrowLeft")));
  expect(await primaries(page)).toBe("BBRG");
  await canvasOf(page).press("Home");
  await canvasOf(page).press("Shift+ArrowRight");
  await canvasOf(page).press("+");
  const { camera } = await stateOf(page);
  expect(camera!.x).toBeGreaterThan(9e11);
  expect(camera!.y).toBe(9e11);
  expect(camera!.step).toBeLessThan(0.25);

  await canvasOf(page).hover();
  await page.mouse.wheel(0, 400);
  await expect.poll(async () => (await stateOf(page)).camera!.step).toBe(camera!.step * 2);
  const before = await primaries(page);
  await page.mouse.down();
  await page.mouse.move(400, 177);
  await page.mouse.up();
  expect(await primaries(page)).not.toBe(before);
});

test("scales heights in any unit, and frees the land that it replaces", async ({ page }) => {
  await page.addInitScript(() => {
    const gl = WebGL2RenderingContext.prototype as unknown as Record<string, () => unknown>;
    for (const name of ["createTexture", "createBuffer", "deleteTexture", "deleteBuffer"]) {
      const real = gl[name];
      gl[name] = function (...given) {
        const { dataset } = document.documentElement;
        dataset.held = String(Number(dataset.held ?? 0) + (name.startsWith("create") ? 1 : -1));
        return real.apply(this, given);
      };
    }
  });
  const scale = async () => Number((await page.getByText("Heights ×").innerText()).split("×")[1]);
  await show(page, 0, 1000);
  await primaries(page);
  const held = async () => Number(await page.locator("html").getAttribute("data-held"));
  const [first, heldAtFirst] = [await scale(), await held()];
  await page.evaluate((text) => window.studio.store.set({ text }), quarters(0, 0.001));
  await expect.poll(async () => (await scale()) / first).toBeCloseTo(1e6);
  expect(await primaries(page)).toBe("GRBB");
  await page.getByLabel("True scale").check();
  await expect.poll(scale).toBe(1);
  // With the view hidden, only its textures and shared shapes are left.
  await page.getByRole("tab", { name: "Map" }).click();
  expect(heldAtFirst).toBeGreaterThan(200);
  await expect.poll(held).toBeLessThan(30);
});

test("loads three.js only when shown, and says so where WebGL is missing", async ({ page }) => {
  await page.addInitScript(() => {
    const canvas = HTMLCanvasElement.prototype as { getContext: (kind: string) => unknown };
    const real = canvas.getContext;
    canvas.getContext = function (kind) {
      return kind.startsWith("webgl") ? null : real.call(this, kind);
    };
  });
  const scripts: string[] = [];
  page.on("request", (request) => scripts.push(request.url()));
  await openStudio(page, { text: quarters(0) });
  expect(scripts.join()).not.toContain("/scenery-");
  await page.evaluate(() => window.studio.store.set({ mode: "3d" }));
  await expect(page.getByText("needs WebGL 2")).toBeVisible();
  expect(scripts.join()).toContain("/scenery-");
});
