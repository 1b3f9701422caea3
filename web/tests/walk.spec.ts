// The walk.
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { press } from "./actions";
import { shell, shellJson } from "./program";
import { expect, openStudio, stateOf, test, type Start } from "./support";

test.use({
  viewport: { width: 640, height: 400 },
  permissions: ["clipboard-read", "clipboard-write"],
});

const FAR = 1e9;

/** A plain round (FAR, FAR), with a red range 10 km to the north, sea to the south, and a pen. */
function recipe({ plain = "#0f0", height = 20 } = {}) {
  const north = `(y - ${FAR})`;
  const rows = ["#######", ...Array<string>(5).fill("#     #"), "#######"];
  return JSON.stringify({
    format: 1,
    blend: { radius: 0 },
    biomes: [
      { name: "sea", when: `${north} < -50`, color: "#888", height: -30 },
      { name: "range", when: `${north} > 10000`, color: "#f00", height: 6000 },
      { name: "plain", color: plain, height },
    ],
    tiles: [{ name: "brick", sprite: "wall", color: "#f00", solid: true }],
    structures: [
      {
        name: "pen",
        at: [FAR + 500, FAR],
        size: 9,
        parts: [{ part: "template", rows, key: { "#": "brick" } }],
      },
    ],
  });
}

const canvasOf = (page: Page) => page.getByRole("application", { name: "Walk" });
const placeOf = (page: Page) => page.locator(".terrain-place");

/** Every pixel is costly without a graphics card. */
const shrink = (page: Page) =>
  page.addStyleTag({ content: "#walk { width: 120px; height: 80px }" });

async function walk(page: Page, east: number, pose: Start["pose"]) {
  const camera = { x: FAR + east, y: FAR, step: 1 };
  await openStudio(page, { text: recipe(), camera, pose });
  await shrink(page);
  await page.keyboard.press("w");
}

/** The strongest primary at the top of the view, and at the bottom. */
function primaries(page: Page) {
  return page.evaluate(async () => {
    const { views } = window as unknown as { views: { walk: { picture(): Promise<Blob> } } };
    const context = new OffscreenCanvas(9, 9).getContext("2d")!;
    context.drawImage(await createImageBitmap(await views.walk.picture()), 0, 0, 9, 9);
    const primary = (row: number) => {
      const rgb = [...context.getImageData(4, row, 1, 1).data.slice(0, 3)];
      return "RGB"[rgb.indexOf(Math.max(...rgb))];
    };
    return primary(0) + primary(8);
  });
}

async function hold(page: Page, key: string, until: () => Promise<boolean>) {
  await page.keyboard.down(key);
  await expect.poll(until, { intervals: [50] }).toBe(true);
  await page.keyboard.up(key);
}

test("sees 10 km, follows edits, walks and flies, and a link keeps the place", async ({ page }) => {
  await walk(page, 0, { heading: 0, pitch: 0, altitude: 0 });
  expect(await primaries(page)).toBe("RG");
  await expect(placeOf(page)).toHaveText(`${FAR}, ${FAR} · height 22`);

  const edited = recipe({ plain: "#f00", height: 70 });
  await page.evaluate((text) => window.studio.store.set({ text }), edited);
  await expect(placeOf(page)).toHaveText(`${FAR}, ${FAR} · height 72`);
  expect(await primaries(page)).toBe("RR");

  await expect(canvasOf(page)).toBeFocused();
  await hold(page, "d", async () => (await stateOf(page)).camera!.x > FAR + 1);
  await page.keyboard.press("f");
  await hold(page, "Space", async () => (await stateOf(page)).pose!.altitude > 5);
  await hold(page, "ArrowRight", async () => (await stateOf(page)).pose!.heading > 10);
  await primaries(page);
  const { camera, pose } = await stateOf(page);
  expect(camera!.y).toBe(FAR);
  await press(page, "Copy link");
  await expect(page.getByText("Link copied")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.evaluate(() => window.studio.store.set({ mode: "map", pose: null, camera: null }));
  await page.goto(link);
  await expect.poll(() => stateOf(page)).toMatchObject({ camera, pose, mode: "walk" });
  await expect(page.getByRole("checkbox", { name: "Fly" })).toBeChecked();
});

test("walls are drawn, and stop a runner", async ({ page }) => {
  await walk(page, 500.5, { heading: 90, pitch: 0, altitude: 0 });
  // The sky over the wall, and its foot.
  expect(await primaries(page)).toBe("BR");
  await page.keyboard.down("Shift");
  await hold(page, "W", async () => (await stateOf(page)).camera!.x > FAR + 502.2);
  // Against the east wall, a runner who turns a little slides along it to the corner.
  await hold(page, "ArrowRight", async () => (await stateOf(page)).pose!.heading > 100);
  await hold(page, "W", async () => (await stateOf(page)).camera!.y < FAR - 1.2);
  expect(await primaries(page)).toBe("RR");
  const { camera } = await stateOf(page);
  expect(camera!.x).toBeLessThan(FAR + 503);
  expect(camera!.y).toBeGreaterThan(FAR - 2);
});

test("a bridge carries the walker over its river", async ({ page }) => {
  const file = "../tests/recipes/roads.json";
  const roads = shellJson<{ points: number[][]; bridges: number[][] }[]>(
    `farwold features ${file} --seed 5 --kind road --area=-300,0,600,300`,
  );
  const { points, bridges } = roads.find(({ bridges }) => bridges.length > 0)!;
  const [first, last] = bridges[0];
  const [x, y, deck] = points[first].map((own, axis) => (own + points[last][axis]) / 2);
  const pose = { heading: 0, pitch: 0, altitude: 0 };
  const text = readFileSync(file, "utf8");
  await openStudio(page, { text, seed: "5", camera: { x, y, step: 1 }, pose });
  await shrink(page);
  await page.keyboard.press("w");
  // A picture waits for the finest chunks. Coarse ones have no riverbed.
  await primaries(page);
  await expect(placeOf(page)).toContainText(`height ${(deck + 1.7).toFixed(0)}`);
});

test("walks from the map into a cave, and a link keeps it there", async ({ page }) => {
  const text = '{"format": 1, "caves": {}, "biomes": [{"name": "plain", "height": 100}]}';
  await openStudio(page, { text, seed: "1", camera: { x: 0, y: 0, step: 1 } });
  await shrink(page);
  await page.getByRole("combobox", { name: "Nearest" }).selectOption("cave");
  await press(page, "Go to the nearest");
  await expect(page.getByText("Walk starts before it.")).toBeVisible();
  await page.getByRole("tab", { name: "Walk" }).click();
  expect((await primaries(page))[0]).toBe("B");
  await hold(page, "w", async () => (await stateOf(page)).pose!.altitude < -7);
  expect((await primaries(page))[0]).toBe("R");
  const place = (await placeOf(page).textContent())!;
  const height = Number(/height (\d+) · \d+ under the ground/.exec(place)![1]);
  expect(height).toBeLessThan(95);

  // The program finds air at the eye, rock over it, and a floor under the feet.
  const { camera, pose } = await stateOf(page);
  const sample = `echo '${text}' | farwold sample - --channel density --area=${camera!.x},${camera!.y},1,1`;
  const isRock = (z: number) => Number(shell(`${sample} --z ${z}`)) > 0;
  expect([height, 99.5, height - 2.7].map(isRock)).toEqual([false, true, true]);

  await openStudio(page, { text, seed: "1", camera, pose });
  await shrink(page);
  await page.keyboard.press("w");
  await expect(placeOf(page)).toHaveText(place);
});

test("drops where the map is clicked, and from afar starts on land", async ({ page }) => {
  await openStudio(page, { text: recipe(), camera: { x: FAR, y: FAR - 100, step: 64 } });
  await shrink(page);
  await page.keyboard.press("w");
  await expect(placeOf(page)).toContainText("height");
  expect((await stateOf(page)).camera!.y).toBeGreaterThan(FAR - 50);

  const camera = { x: FAR, y: FAR - 500, step: 2 };
  await page.evaluate((camera) => window.studio.store.set({ mode: "map", camera }), camera);
  await press(page, "Walk from…");
  const map = (await page.getByRole("application", { name: "Map" }).boundingBox())!;
  await page.mouse.click(map.x + map.width / 2 + 30, map.y + map.height / 2 + 10);
  expect((await primaries(page))[1]).toBe("B");
  const state = await stateOf(page);
  expect(Math.hypot(state.camera!.x - FAR - 60, state.camera!.y - FAR + 520)).toBeLessThan(3);
  // A swimmer's eye.
  await expect(placeOf(page)).toContainText("height 1");

  await openStudio(page, { builtin: "ring", mode: "walk" });
  await expect(page.getByRole("tab", { name: "Walk" })).toBeHidden();
  await expect(page.locator("#globe")).toBeVisible();
});
