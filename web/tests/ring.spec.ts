// A ring: its side view, and the round planet from space down to its surface.
import { goToNearest } from "./actions";
import {
  cameraOf,
  differenceFrom,
  farwold,
  farwoldJson,
  isSharp,
  nativeMap,
  shrinkViews,
} from "./map-support";
import { builtinText, expect, openStudio, test } from "./support";

const SIDE = 240;

test("a ring is drawn as farwold map draws it: from the side, whole, and close up", async ({
  page,
}) => {
  await shrinkViews(page, SIDE);
  await openStudio(page, { text: builtinText("ring", 2) });
  const map = page.getByRole("application", { name: "Map" });
  const planet = page.getByRole("application", { name: "Planet" });
  const side = { x: 128, y: 0, step: 1 };

  await test.step("the side view goes on past one lap", async () => {
    const camera = { ...side, x: side.x + 3 * 10_000 };
    await page.evaluate((camera) => window.studio.store.set({ camera }), camera);
    await isSharp(map);
    expect(await differenceFrom(map, nativeMap("ring@2", side))).toBeLessThan(1);
  });

  await test.step("the planet opens whole, and the side view gets its zoom back", async () => {
    const diameter = 10_000 / Math.PI;
    await page.getByRole("tab", { name: "Planet" }).click();
    await expect.poll(async () => (await cameraOf(page)).step * SIDE).toBeGreaterThan(diameter);
    await page.getByRole("tab", { name: "Map" }).click();
    expect(await cameraOf(page)).toMatchObject({ x: side.x, step: side.step });
  });

  await test.step("the whole planet is the command line's", async () => {
    await page.getByRole("tab", { name: "Planet" }).click();
    await planet.press("Home");
    await isSharp(planet);
    const native = (seed: number) =>
      farwold(`map ring@2 --seed ${seed} --size ${SIDE} --no-legend --no-marks -o -`);
    expect(await differenceFrom(planet, native(1))).toBeLessThan(3);
    expect(await differenceFrom(planet, native(2))).toBeGreaterThan(6);
  });

  await test.step("spinning and zooming reach the ground at the top", async () => {
    await planet.press("ArrowLeft");
    const { x } = await cameraOf(page);
    expect(x).toBeGreaterThan(5_000);
    while ((await cameraOf(page)).step > 1 / 16) await planet.press("+");
    const readout = page.locator("#globe dl");
    await expect(readout).toContainText(`position${Math.floor(x)}, `);
    const sampled = farwold(`sample ring@2 --area ${Math.floor(x)},0,1,1 --channel height`);
    const ground = Number(sampled.toString().trim().split(/[\s,]/).at(-1));
    await expect.poll(async () => Math.abs((await cameraOf(page)).y - ground)).toBeLessThan(6);
    const camera = { x: Math.round(x), y: Math.round(ground), step: 1 / 16 };
    await page.evaluate((camera) => window.studio.store.set({ camera }), camera);
    await isSharp(planet);
    expect(await differenceFrom(planet, nativeMap("ring@2", camera))).toBeLessThan(8);
  });
});

test("a ring's structures and caves open their panels, in any lap", async ({ page }) => {
  const tower = farwoldJson<{ x: number; y: number }>("locate ring@2 tower");
  const camera = { x: tower.x + 2 * 10_000 + 0.5, y: tower.y + 0.5, step: 1 };
  await openStudio(page, { text: builtinText("ring", 2), camera });
  const map = page.locator("#map");
  const panel = page.getByRole("complementary", { name: "Landmark" });
  await map.getByRole("button", { name: `tower at ${tower.x}, ` }).waitFor();
  await map.getByRole("application").press("Enter");
  await expect(panel.getByRole("img", { name: "Layout of tower" })).toBeVisible();
  await expect(panel.getByRole("list", { name: "Loot" })).toBeVisible();

  await map
    .getByRole("button", { name: /^cave at/ })
    .first()
    .press("Enter");
  await expect(panel.getByRole("heading", { level: 2 })).toHaveText("cave");
  await goToNearest(page, "cave");
  await expect(page.locator("#toast")).toHaveText(/^The nearest cave is at [\d, -]+\.×$/);
  await expect(map).toBeVisible();
});
