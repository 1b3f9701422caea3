// What describes a view follows it: the read-out, the shares in view, and messages.
import type { Page } from "@playwright/test";
import type { Camera } from "../src/state";
import { goToNearest, press, SMALL } from "./actions";
import { cameraOf, isSharp, readoutOf } from "./map-support";
import { expect, openStudio, stateOf, test, worldIsUp } from "./support";

/** The biome is "west" where x is under 1,000, and "east" elsewhere. */
const HALVES = JSON.stringify({
  format: 1,
  biomes: [
    { name: "west", when: "x < 1000", height: 1 },
    { name: "east", height: 2 },
  ],
});

const moveTo = (page: Page, camera: Camera) =>
  page.evaluate((camera) => window.studio.store.set({ camera }), camera);

async function shareInView(page: Page, name: string): Promise<number> {
  await page.locator("#shares[aria-busy=false]").waitFor();
  const row = page.locator("#shares tr", { has: page.getByText(name, { exact: true }) });
  return parseFloat(await row.getByRole("cell").last().innerText());
}

async function measureInView(page: Page) {
  await press(page, "Shares and survey");
  await page.getByLabel("Where shares are measured").selectOption("In view");
}

test("the map's read-out and shares follow a drag, the wheel and a folded pane", async ({
  page,
}) => {
  await openStudio(page, { text: HALVES, camera: { x: 900.25, y: 0.25, step: 1 } });
  await measureInView(page);
  const map = page.getByRole("application", { name: "Map" });
  const readsPointer = async (left: number, top: number) => {
    const [box, { x, y, step }] = [(await map.boundingBox())!, await cameraOf(page)];
    const east = x + (left - box.x - box.width / 2) * step;
    const north = y - (top - box.y - box.height / 2) * step;
    await expect(readoutOf(page, "position")).toHaveText(
      `${Math.floor(east)}, ${Math.floor(north)}`,
    );
  };
  const measuresView = async () => {
    const [{ width }, { x, step }] = [(await map.boundingBox())!, await cameraOf(page)];
    const west = 50 + (100 * (1000 - x)) / (width * step);
    await expect
      .poll(async () => Math.abs((await shareInView(page, "west")) - west))
      .toBeLessThan(1);
  };
  await page.mouse.move(450, 300);
  await page.mouse.down();
  await page.mouse.move(420, 340);
  await page.mouse.up();
  await readsPointer(420, 340);
  await measuresView();
  await page.keyboard.press("t");
  await readsPointer(420, 340);
  await measuresView();
  await map.press("ArrowUp");
  await page.mouse.wheel(0, 240);
  await expect.poll(async () => (await cameraOf(page)).step).toBe(2);
  await readsPointer(420, 340);
});

test("the planet's read-out and shares follow a spin, a zoom, a key and a seed", async ({
  page,
}) => {
  await openStudio(page, { builtin: "ring", mode: "3d" });
  const planet = page.getByRole("application", { name: "Planet" });
  await measureInView(page);
  await isSharp(planet);
  const { biomes } = (await stateOf(page)).world!.info;
  const shares = async () => {
    const found = [];
    for (const { name } of biomes) found.push(await shareInView(page, name));
    return found;
  };
  const inView = await shares();
  await page.getByLabel("Where shares are measured").selectOption("Whole world");
  (await shares()).forEach((share, at) => expect(Math.abs(share - inView[at])).toBeLessThan(0.2));
  await page.getByLabel("Where shares are measured").selectOption("In view");

  const box = (await planet.boundingBox())!;
  const [middle, top] = [box.x + box.width / 2, box.y + box.height / 2 - 150];
  const position = readoutOf(page, "position");
  // Straight above the planet's centre lies the camera's own x.
  const readsTop = async () => {
    const away = async () =>
      Math.abs(parseFloat(await position.innerText()) - (await cameraOf(page)).x);
    await expect.poll(away).toBeLessThan(2);
  };
  await page.mouse.move(middle + 60, top);
  await page.mouse.down();
  await page.mouse.move(middle, top);
  await page.mouse.up();
  await readsTop();
  const [place, height] = [await position.innerText(), await readoutOf(page, "height").innerText()];
  await page.keyboard.press("]");
  await expect(readoutOf(page, "height")).not.toHaveText(height);
  await isSharp(planet);
  await page.mouse.wheel(0, -240);
  await expect(position).not.toHaveText(place);
  await readsTop();
  await page.keyboard.press("ArrowRight");
  await readsTop();

  // From close up, one segment fills the view.
  await moveTo(page, { x: 100, y: 0, step: 1 / 16 });
  await expect.poll(async () => Math.max(...(await shares()))).toBe(100);
});

test("what Nearest says goes with its world", async ({ page }) => {
  await openStudio(page, { text: SMALL });
  await goToNearest(page, "fen");
  await expect(page.locator("#toast")).toContainText("The nearest fen");
  await press(page, "Next seed");
  await worldIsUp(page);
  expect(await page.locator("#toast").textContent()).toBe("");
});

test("at the world's edge, the shares and the sheet are drawn", async ({ page }) => {
  await openStudio(page, { text: HALVES, camera: { x: 1e12, y: 1e12, step: 1 } });
  await measureInView(page);
  await expect.poll(() => shareInView(page, "east")).toBe(100);
  await moveTo(page, { x: -1e12, y: -1e12, step: 4 });
  await expect.poll(() => shareInView(page, "west")).toBe(100);
  await isSharp(page.getByRole("application", { name: "Map" }));
  await expect(page.locator("#map").getByRole("alert")).toBeHidden();
  await page.getByRole("tab", { name: "Seeds" }).click();
  await expect(page.locator("#cards [aria-busy=false]")).toHaveCount(12);
  await expect(page.locator("#cards .fault")).toHaveCount(0);
});
