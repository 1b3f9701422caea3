// Designing a world without typing: the gallery, the drawing tools, inputs and the See menu.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import type { Download, Page } from "@playwright/test";
import { encode } from "fast-png";
import { unzipSync } from "fflate";
import { downloaded, press, SMALL, textOf } from "./actions";
import { clickAt, dragAt, drawCircle, edited, mapOf, sample } from "./draw-support";
import { shellJson } from "./program";
import { builtinText, expect, openStudio, stateOf, test, worldIsUp } from "./support";

test.use({ viewport: { width: 860, height: 560 } });

const CAMERA = { x: 0, y: 0, step: 2 };

/** Every pixel is costly without a graphics card. */
const shrinkWalk = (page: Page) =>
  page.addStyleTag({ content: "#walk { width: 120px; height: 80px }" });

/** Hides the recipe and the shares, which leaves room for the map. */
async function foldPanes(page: Page) {
  for (const name of ["Recipe pane", "Shares and survey"]) {
    const fold = page.getByRole("button", { name });
    if ((await fold.getAttribute("aria-expanded")) === "true") await fold.click();
  }
}

/** Saves and exports, and runs the dialog's command on what was saved. Returns the zip's texts. */
async function expectSameExport(page: Page, savedFiles = 1): Promise<string[]> {
  const { outputDir } = test.info();
  const saving: Promise<void>[] = [];
  const save = (file: Download) =>
    saving.push(file.saveAs(join(outputDir, file.suggestedFilename())));
  page.on("download", save);
  await press(page, "Save");
  await expect.poll(() => saving.length).toBe(savedFiles);
  page.off("download", save);
  await Promise.all(saving);
  await press(page, "Export…");
  await page.getByLabel("Samples across").selectOption("256");
  const zip = unzipSync(
    (await downloaded(page, () => page.locator("#download-zip").click())).bytes,
  );
  const command = (await page.locator("#export-command").textContent())!;
  const { fingerprint } = shellJson<{ fingerprint: string }>(command, outputDir);
  expect(fingerprint).toBe((await stateOf(page)).world!.info.fingerprint);
  const folder = join(outputDir, command.split(" ").at(-1)!);
  const hash = (bytes: Uint8Array) => createHash("sha256").update(bytes).digest("hex");
  const native = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .map((path) => [relative(outputDir, path), hash(readFileSync(path))]);
  const ours = Object.entries(zip).map(([path, bytes]) => [path, hash(bytes)]);
  expect(ours.sort()).toEqual(native.sort());
  return Object.values(zip).map((bytes) => Buffer.from(bytes).toString());
}

test("an island with a volcano and a village is drawn, walked on and exported", async ({
  page,
}) => {
  await openStudio(page, { text: SMALL });
  await foldPanes(page);
  await press(page, "Open…");
  const picture = page.getByRole("button", { name: /^caverns/ }).locator("canvas");
  await expect(picture).toHaveAttribute("aria-busy", "false");
  const shades = await picture.evaluate((canvas: HTMLCanvasElement) => {
    const { data } = canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;
  });
  expect(shades).toBeGreaterThan(500);
  await press(page, /^blank sea/);
  await expect(page.locator("#file-name")).toHaveText("blank_sea.json");
  await worldIsUp(page);
  await drawCircle(page, "Island", [0, 0], 1200);
  await drawCircle(page, "Volcano", [-300, 200], 600);
  await press(page, "Landmark");
  await clickAt(page, [2400, 0]);
  await expect(page.locator("#toast")).toContainText("A village needs dry ground");
  await press(page, "Dismiss");
  await edited(page, () => clickAt(page, [450, -250]));
  const [rim, crater] = [await sample(page, [-228, 200]), await sample(page, [-300, 200])];
  expect(rim).toBeGreaterThan(200);
  expect(crater).toBeLessThan(rim - 10);

  await shrinkWalk(page);
  await press(page, "Walk there");
  const place = page.locator(".terrain-place");
  await expect(place).toHaveText(/^4\d\d, -27\d · height [1-9]/);
  await page.keyboard.down("w");
  await expect(place).toHaveText(/^4\d\d, -2[0-6]\d · height [1-9]/);
  await page.keyboard.up("w");

  await page.getByRole("tab", { name: "Map" }).click();
  for (let notch = 0; notch < 3; notch++) await mapOf(page).press("+");
  const files = await expectSameExport(page);
  expect(files.some((text) => text.includes('"village_house"'))).toBe(true);
});

test("the map follows the drag of a typed shape, which is one step to undo", async ({ page }) => {
  const text = `{ "format": 1, // a mound
    "fields": { "mound": { "circle": { "at": [0, /* north */ 0], "radius": 60 } } },
    "biomes": [{ "name": "lea", "height": "-mound" }] }`;
  await openStudio(page, { text, camera: CAMERA });
  await foldPanes(page);
  await expect(page.getByRole("button", { name: "Move mound" })).toBeVisible();
  await dragAt(page, [0, 0], [200, 100], async () => {
    await worldIsUp(page);
    expect(await sample(page, [200, 100])).toBeCloseTo(60, -1);
  });
  const moved = await textOf(page);
  expect(moved).toMatch(/\/\/ a mound[^]*"at": \[(19|20)\d, \/\* north \*\/ (9|10)\d\]/);
  await edited(page, () =>
    page.getByRole("button", { name: "Radius of mound" }).press("ArrowRight"),
  );
  expect(await textOf(page)).toBe(moved.replace("60", "68"));

  await press(page, "Delete");
  await expect(page.locator("#toast")).toContainText('unknown field "mound"');
  await press(page, "Undo");
  expect(await textOf(page)).toBe(moved);
  await mapOf(page).press("Control+z");
  expect(await textOf(page)).toBe(text);
});

test("a painted input outlasts a reload, and is the same to the program", async ({ page }) => {
  const text = `{ "format": 1, "biomes": [{ "name": "lea", "height": 5 }] }`;
  await openStudio(page, { text, camera: CAMERA });
  await foldPanes(page);
  await press(page, "Paint");
  await dragAt(page, [-100, 100], [100, 100]);
  await expect.poll(() => sample(page, [90, 100])).toBeGreaterThan(13);
  await press(page, "Undo");
  expect(await textOf(page)).toBe(text);
  await edited(page, () => press(page, "Redo"));
  const painted = await sample(page, [40, 110]);

  await page.reload();
  await worldIsUp(page);
  expect(await sample(page, [40, 110])).toBe(painted);
  expect(await sample(page, [40, -110])).toBeCloseTo(5, 1);
  await expectSameExport(page, 2);

  // In a browser that lacks the picture, the saved file brings it back.
  await page.evaluate(() => void indexedDB.deleteDatabase("farwold"));
  await page.reload();
  await expect(page.locator("#verdict")).toContainText('"painting" has no raster');
  const [file] = /input-\w+\.png/.exec(await textOf(page))!;
  await page.locator("#file").setInputFiles(test.info().outputPath(file));
  await expect(page.locator("#verdict")).toHaveText("No errors");
  expect(await sample(page, [40, 110])).toBe(painted);
});

test("a picture is loaded into a typed input, with its 16 bits and north up", async ({ page }) => {
  const text = `{ "format": 1, "biomes": [{ "name": "lea", "height": "land" }],
    "fields": { "land": { "input": "dem", "area": [0, 0, 100, 300], "range": [0, 65535] } } }`;
  await openStudio(page, { text, camera: CAMERA });
  await press(page, "Paint");
  const load = (buffer: Buffer) =>
    page
      .locator(".draw-card [type=file]")
      .setInputFiles({ name: "a.png", mimeType: "image/png", buffer });
  await load(Buffer.from("no picture"));
  await expect(page.locator("#toast")).toContainText("a.png is not a picture");
  const data = Uint16Array.of(7, 7, 7, 1001, 1001, 1001, 3, 3, 3);
  await edited(page, () =>
    load(Buffer.from(encode({ width: 3, height: 3, data, depth: 16, channels: 1 }))),
  );
  expect(await sample(page, [50, 150])).toBeCloseTo(1001, 1);
  expect(await sample(page, [50, 250])).toBeCloseTo(7, 1);
  expect((await stateOf(page)).findings).toEqual([]);
});

test("See shows materials, and a cave in section that a click walks into", async ({ page }) => {
  await openStudio(page, { text: builtinText("caverns"), camera: { ...CAMERA, step: 16 } });
  await shrinkWalk(page);
  const see = page.getByRole("combobox", { name: "See" });
  await see.selectOption("Materials");
  await expect(page.locator(".map-legend").first()).toContainText("forest_floor");
  await see.selectOption("Nearest cave");
  const section = page.getByRole("img", { name: "Section" });
  await expect(section).toHaveAttribute("aria-busy", "false");
  // The air of caves is black.
  const position = await section.evaluate((canvas: HTMLCanvasElement) => {
    const { width, height, clientWidth, clientHeight } = canvas;
    const { data } = canvas.getContext("2d")!.getImageData(0, 0, width, height);
    const isAir = (at: number) => data[4 * at] + data[4 * at + 1] + data[4 * at + 2] < 90;
    const at = [...Array(width * height).keys()].findLast((i) => isAir(i) && isAir(i + 6 * width))!;
    return { x: ((at % width) * clientWidth) / width, y: ((at / width) * clientHeight) / height };
  });
  await section.click({ position });
  await expect(page.locator(".terrain-place")).toContainText("under the ground");
});
