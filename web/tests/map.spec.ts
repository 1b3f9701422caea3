// The map: its pictures, its moves, and its panels. Expected values come from the command line.
import type { Page } from "@playwright/test";
import type { State } from "../src/state";
import { goToNearest, press } from "./actions";
import {
  cameraOf,
  differenceFrom,
  farwold,
  farwoldJson,
  isSharp,
  nativeMap,
  readoutOf,
  shrinkViews,
} from "./map-support";
import { expect, openStudio, stateOf, test, type Start } from "./support";

/** Each picture is dithered from its own corner, so a value here and there differs. */
const DITHER = 0.6;
/** The middle of a tile, so that the small view needs only that one. */
const MIDDLE = { x: 128, y: 128, step: 1 };
const BARE = JSON.stringify({
  format: 1,
  fields: { damp: { noise: "simplex", scale: 200 } },
  biomes: [{ name: "plain", color: "#448844", height: "20 + 10 * damp" }],
});

const canvasOf = (page: Page) => page.getByRole("application", { name: "Map" });

async function change(page: Page, state: Partial<State>): Promise<void> {
  await page.evaluate((next) => window.studio.store.set(next), state);
}

async function openSmall(page: Page, start: Start): Promise<void> {
  await shrinkViews(page, 200);
  await openStudio(page, start);
  await change(page, { camera: start.camera ?? null });
}

test("the map's pixels are those of farwold map, near, far, underground and in a channel", async ({
  page,
}) => {
  await openSmall(page, { builtin: "survival", camera: MIDDLE });
  const views: [string, Partial<State>][] = [
    ["", { camera: { x: 0, y: 1024, step: 8 } }],
    ["", { camera: { x: -224, y: -88, step: 1 / 16 } }],
    ["", { camera: { x: 1e12 - 8, y: 8 - 1e12, step: 1 / 16 } }],
    [" --level 1", { camera: { x: -192, y: -64, step: 1 / 2 }, level: 1 }],
    [" --channel biome", { camera: { x: 2048, y: 2048, step: 16 }, level: 0, channel: "biome" }],
  ];
  for (const [options, state] of views) {
    await change(page, state);
    await isSharp(canvasOf(page));
    const native = nativeMap(`survival@1${options}`, state.camera!);
    expect(await differenceFrom(canvasOf(page), native), JSON.stringify(state)).toBeLessThan(
      DITHER,
    );
  }
  const other = nativeMap("survival@1 --channel biome --seed 2", await cameraOf(page));
  expect(await differenceFrom(canvasOf(page), other)).toBeGreaterThan(10 * DITHER);
});

test("after an edit the old picture stays, then a small coarse one and sharp tiles follow", async ({
  page,
}) => {
  await openSmall(page, { text: BARE, camera: { x: 30, y: 30, step: 1 } });
  await isSharp(canvasOf(page));
  const seen = await canvasOf(page).evaluate(async (canvas: HTMLCanvasElement) => {
    const { engine, store } = window.studio;
    const draw = engine.draw.bind(engine);
    const asked: { x: number; y: number; pixels: number }[] = [];
    const nextFrame = () => new Promise(requestAnimationFrame);
    let blanks = 0;
    engine.draw = async (world, view, job) => {
      asked.push({ x: view.x, y: view.y, pixels: view.columns * view.rows });
      await nextFrame().then(nextFrame);
      return draw(world, view, job);
    };
    performance.clearMarks();
    store.set({ seed: "2" });
    while (performance.getEntriesByName("redraw:sharp").length === 0) {
      await nextFrame();
      if (canvas.getContext("2d")!.getImageData(5, 5, 1, 1).data[3] < 255) blanks++;
    }
    return { asked, blanks, marks: performance.getEntriesByType("mark").map(({ name }) => name) };
  });
  const [coarse, ...sharp] = seen.asked;
  expect(seen.blanks).toBe(0);
  expect(seen.marks).toEqual(["redraw:start", "redraw:coarse", "redraw:sharp"]);
  expect(sharp).toHaveLength(4);
  expect(sharp[0]).toMatchObject({ x: 0, y: 0 });
  expect(coarse.pixels * 50).toBeLessThan(sharp.reduce((sum, { pixels }) => sum + pixels, 0));
});

test("a long pan cancels the tiles it leaves, and keeps a steady number of pictures", async ({
  page,
}) => {
  await openSmall(page, { text: BARE, camera: MIDDLE, channel: "biome" });
  await isSharp(canvasOf(page));
  const { held, outcome } = await page.evaluate(async () => {
    const { engine, store } = window.studio;
    const [draw, create] = [engine.draw.bind(engine), createImageBitmap.bind(window)];
    const bitmaps: ImageBitmap[] = [];
    const held: number[] = [];
    let onSharp: (drawn: Promise<unknown>) => void = () => {};
    engine.draw = (world, view, job) => {
      const drawn = draw(world, view, job);
      if (!view.styleStep) onSharp(drawn);
      return drawn;
    };
    window.createImageBitmap = async (source: ImageBitmapSource) => {
      bitmaps.push(await create(source));
      return bitmaps.at(-1)!;
    };
    const goTo = (tile: number) => store.set({ camera: { x: 128 + 256 * tile, y: 128, step: 1 } });
    for (let tile = 1; tile <= 300; tile++) {
      await new Promise((resolve) => {
        onSharp = (drawn) => void drawn.then(() => setTimeout(resolve, 5));
        goTo(tile);
      });
      // A closed bitmap has no size.
      held.push(bitmaps.reduce((sum, { width, height }) => sum + 4 * width * height, 0));
    }
    const outcome = await new Promise((resolve) => {
      onSharp = (drawn) => {
        onSharp = () => {};
        drawn.then(
          () => resolve("drawn"),
          (error: Error) => resolve(error.name),
        );
        queueMicrotask(() => goTo(-9));
      };
      goTo(-5);
    });
    return { held, outcome };
  });
  expect(outcome).toBe("AbortError");
  expect(held[50]).toBeGreaterThan(2 * held[10]);
  expect(Math.max(...held)).toBeLessThan(34 * 2 ** 20);
});

test("a picture that fails says why, and the next world clears it", async ({ page }) => {
  await openSmall(page, { text: BARE, camera: MIDDLE });
  await page.evaluate(() => {
    const { engine, store } = window.studio;
    const draw = engine.draw.bind(engine);
    engine.draw = (world, ...rest) =>
      world.seed === "2" ? Promise.reject(new Error("Too costly.")) : draw(world, ...rest);
    store.set({ seed: "2" });
  });
  await expect(page.locator("#map").getByRole("alert")).toHaveText("Too costly.");
  await change(page, { seed: "3" });
  await expect(page.locator("#map").getByRole("alert")).toBeHidden();
});

test("dragging, the wheel, keys and a typed position move the map, out to the world's edge", async ({
  page,
}) => {
  await openStudio(page, { text: BARE, channel: "biome" });
  await change(page, { camera: { x: 0, y: 0, step: 2 } });
  const box = (await canvasOf(page).boundingBox())!;
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 50, y - 20);
  await page.mouse.up();
  expect(await cameraOf(page)).toEqual({ x: -100, y: -40, step: 2 });
  await page.mouse.wheel(0, -240);
  await expect.poll(async () => (await cameraOf(page)).step).toBe(1);
  // The origin, under the pointer, has stayed there.
  expect(Math.abs((await cameraOf(page)).x + 50)).toBeLessThanOrEqual(1);
  await expect(page.getByRole("img", { name: "Scale: 100 units" })).toBeVisible();
  const position = page.getByLabel("Position", { exact: true });
  await position.fill("2e12, 0");
  await position.press("Enter");
  await expect(position).toHaveJSProperty(
    "validationMessage",
    "Give two numbers from -1e12 to 1e12, such as 300, -50.",
  );
  await position.fill("999999999990, -7");
  await position.press("Enter");
  for (const key of ["ArrowRight", "ArrowUp", "-"]) await canvasOf(page).press(key);
  expect(await cameraOf(page)).toEqual({ x: 1e12, y: 73, step: 2 });
  await isSharp(canvasOf(page));
  await expect(page.locator("#map").getByRole("alert")).toBeHidden();
});

test("survival's layers, readout and landmarks agree with the command line", async ({ page }) => {
  await openStudio(page, { builtin: "survival" });
  await change(page, { camera: null });
  const map = page.locator("#map");
  const panel = page.getByRole("complementary", { name: "Landmark" });

  await test.step("the first view has the scale of farwold map's", async () => {
    const { step } = farwoldJson<{ step: number }>(
      "map survival@1 --size 8 --no-marks -o /dev/null",
    );
    expect(await cameraOf(page)).toEqual({ x: 0, y: 0, step: (step * 8) / 1024 });
  });

  await test.step("going to the nearest structure opens its loot and history", async () => {
    const found = farwoldJson<{ x: number; y: number }>("locate survival@1 mine_entrance");
    const text = farwold("inspect survival@1 mine_entrance").toString();
    const ore = [...text.matchAll(/(\d+) iron_ore/g)].reduce((sum, [, n]) => sum + Number(n), 0);
    await page.getByLabel("Nearest", { exact: true }).selectOption("mine_entrance");
    await page.getByRole("button", { name: "Go to the nearest" }).click();
    await expect(panel.getByRole("img", { name: "Layout of mine_entrance" })).toBeVisible();
    await expect(panel.getByRole("list", { name: "Loot" })).toContainText(`${ore} iron_ore`);
    await expect(panel).toContainText(/fragments\n +\S+ +(.+)/.exec(text)![1]);
    expect(await cameraOf(page)).toMatchObject({ x: found.x + 0.5, y: found.y + 0.5 });
  });

  await test.step("a marker opens by keyboard, and Escape goes back to it", async () => {
    await panel.getByRole("button", { name: "Close" }).click();
    const marker = map.getByRole("button", { name: /^mine_entrance at/ });
    await expect(marker).toHaveAttribute("tabindex", "0");
    await marker.press("Enter");
    await expect(panel).toBeFocused();
    await page.keyboard.press("Escape");
    await expect(marker).toBeFocused();
    await expect(panel).toBeHidden();
  });

  await test.step("a click on the structure opens it, and its shaft leads down", async () => {
    const box = (await canvasOf(page).boundingBox())!;
    await page.mouse.click(box.x + box.width / 2 + 40, box.y + box.height / 2);
    await panel.getByRole("button", { name: /^Shaft to level 1/ }).click();
    await expect(page.getByLabel("Level", { exact: true })).toHaveValue("1");
    await map.getByText("Legend").click();
    await expect(map.locator(".map-legend")).toContainText("bedrock");
    await expect(map.locator(".map-legend")).not.toContainText("meadow");
    await press(page, "Ladder to the surface");
    expect((await stateOf(page)).level).toBe(0);
  });

  await test.step("an ore's panel has its tools, and a way up", async () => {
    const tools = [
      ...farwold("inspect survival@1 titanium_seam")
        .toString()
        .matchAll(/needs (\S+)/g),
    ];
    await goToNearest(page, "titanium_seam");
    await expect(panel.getByRole("list", { name: "Needs" })).toHaveText(
      tools.map(([, name]) => name).join(", "),
    );
    expect((await stateOf(page)).level).toBeGreaterThan(0);
    await press(page, "Up to the surface");
    await expect(page.getByLabel("Level", { exact: true })).toHaveValue("0");
    await panel.getByRole("button", { name: "Close" }).click();
  });

  await test.step("a bearing leads to the structure that it points at", async () => {
    await change(page, { camera: { x: 0, y: 0, step: 1 / 8 } });
    await page.getByLabel("Nearest", { exact: true }).selectOption("laboratory");
    await page.getByRole("button", { name: "Go to the nearest" }).click();
    const way = panel.getByRole("button", { name: /^Go to the/ }).first();
    const target = (await way.textContent())!.split(" ").at(-1)!;
    await way.click();
    await expect(panel.getByRole("heading", { level: 2 })).toHaveText(target);
    await expect(map.getByRole("button", { name: `${target} at` })).toBeVisible();
    await panel.getByRole("button", { name: "Close" }).click();
  });

  await test.step("hovering reads the tile under the pointer", async () => {
    await page.getByLabel("Layer", { exact: true }).selectOption("moisture");
    await change(page, { camera: { x: 300.5, y: -40.5, step: 1 / 8 } });
    await canvasOf(page).hover();
    const valueOf = (name: string) => readoutOf(page, name);
    await expect(valueOf("position")).toHaveText("300, -41");
    for (const name of ["height", "moisture"]) {
      const native = farwold(`sample survival@1 --area 300,-41,1,1 --channel ${name}`).toString();
      const wanted = Number(native.trim().split(/[\s,]/).at(-1));
      expect(Number(await valueOf(name).textContent()) / wanted).toBeCloseTo(1, 2);
    }
    const shares = farwoldJson<{ biomes: { name: string; share: number }[] }>(
      "map survival@1 --area 300,-41,1,1 --no-marks -o /dev/null",
    );
    await expect(valueOf("biome")).toHaveText(shares.biomes.find(({ share }) => share > 0)!.name);
  });

  await test.step("the legend's range is the one that the layer is drawn in", async () => {
    const camera = { x: 0, y: 0, step: 2 };
    const ends = map.locator(".map-ramp-ends span");
    const before = await ends.first().textContent();
    await change(page, { camera: { ...camera, step: 4 } });
    await map.getByRole("button", { name: "Fit to view" }).click();
    await expect(ends.first()).not.toHaveText(before!);
    await change(page, { camera });
    await isSharp(canvasOf(page));
    const [low, , high] = await ends.allTextContents();
    const native = nativeMap(`survival@1 --channel moisture --range ${low},${high}`, camera);
    expect(await differenceFrom(canvasOf(page), native)).toBeLessThan(DITHER);
  });
});

test("a story with markup in it stays text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await openStudio(page, { builtin: "survival", camera: { x: -224, y: -83, step: 1 / 4 } });
  const text = (await stateOf(page)).text.replaceAll("The gas reached", markup);
  await page.getByRole("button", { name: /^mine_entrance at/ }).click();
  const panel = page.getByRole("complementary", { name: "Landmark" });
  await expect(panel).toContainText("The gas reached");
  await change(page, { text });
  await expect(panel).toContainText(markup);
  await expect(panel.locator("img")).toHaveCount(0);
});
