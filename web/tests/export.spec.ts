// The view as a picture, a height map and a command, checked against the native program.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { decode } from "fast-png";
import {
  exportCommand,
  exportOptions,
  fitGrid,
  TARGETS,
  type TargetName,
} from "../src/files/command";
import { downloaded, openFile, press, SMALL, typeAtEnd } from "./actions";
import { shellJson } from "./program";
import { builtinText, expect, linkTo, openStudio, stateOf, test, worldIsUp } from "./support";

interface Manifest {
  area: number[];
  columns: number;
  step: number;
  fingerprint: string;
  height: { min: number; max: number };
}

function folderWith(name: string, text: string): string {
  const folder = test.info().outputPath();
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/${name}`, text);
  return folder;
}

test("every target takes the size that is fitted to any view", () => {
  const folder = folderWith("flat.json", '{ "format": 1, "biomes": [{ "name": "lea" }] }');
  const views = [
    { x: -301.7, y: 12.3, width: 611.1, height: 377.9 },
    { x: 0.1, y: 0.1, width: 0.9, height: 2.3 },
    { x: 1e12 - 900, y: -1e12 - 500, width: 3000, height: 1000 },
    { x: -3e12, y: -2e12, width: 6e12, height: 4e12 },
  ];
  for (const target of Object.keys(TARGETS) as TargetName[]) {
    const known = target === "tiled" || target === "gltf" ? "" : "--heights -1,1";
    [256, 512, 1024, 2048].forEach((size, index) => {
      const options = exportOptions(1n, target, fitGrid(views[index], target, size));
      const command = exportCommand("flat.json", options, "out");
      const [x, y, width, height] = shellJson<Manifest>(
        `${command} --dry-run ${known}`,
        folder,
      ).area;
      if (index > 1) return;
      const view = views[index];
      const slack = Math.max(1, view.width / 100);
      expect(Math.max(x - view.x, y - view.y), command).toBeLessThan(slack);
      expect(x + width, command).toBeGreaterThan(view.x + view.width - slack);
      expect(y + height, command).toBeGreaterThan(view.y + view.height - slack);
    });
  }
});

test("the command and the height map give the same ground", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const name = `-it's "my" $HOME \`isle\` *.json`;
  const folder = folderWith(name, SMALL);
  await openStudio(page, { text: SMALL, seed: "random" });
  await openFile(page, name, Buffer.from(SMALL));
  await expect(page.locator("#file-name")).toHaveText(name);
  await page.evaluate(() => window.studio.store.set({ camera: { x: 5000, y: -300, step: 2 } }));
  await worldIsUp(page);
  await press(page, "Export…");
  await page.getByLabel("Samples across").selectOption("256");
  await page.getByLabel("Target").selectOption("16-bit PNG");
  await press(page, "Copy command");
  await expect(page.locator("#export-report")).toHaveText("Command copied.");
  const command = await page.evaluate(() => navigator.clipboard.readText());

  const heights = await downloaded(page, () => press(page, "Download height map"));
  const manifest = shellJson<Manifest>(command, folder);
  expect(heights.name).toContain(`heights_${manifest.height.min}_${manifest.height.max}.png`);
  await expect(page.locator("#export-note")).toContainText(manifest.fingerprint);
  expect(manifest.fingerprint).toBe((await stateOf(page)).world?.info.fingerprint);
  const stage = (await page.locator("#views").boundingBox())!;
  const [x, y, width, height] = manifest.area;
  expect(Math.hypot(x + width / 2 - 5000, y + height / 2 + 300)).toBeLessThan(manifest.step);
  expect(Math.abs(width - 2 * stage.width)).toBeLessThan(2 * manifest.step);

  const ours = decode(heights.bytes);
  const native = decode(readFileSync(`${folder}/${command.split(" ").at(-1)}/height.png`));
  expect([ours.depth, ours.width, ours.height]).toEqual([16, native.width, native.height]);
  expect(ours.data.filter((value, at) => value !== native.data[at]).length).toBe(0);
  expect(new Set(ours.data).size).toBeGreaterThan(10_000);

  const picture = decode((await downloaded(page, () => press(page, "Download picture"))).bytes);
  expect(Math.abs(picture.width - stage.width)).toBeLessThanOrEqual(1);
  expect(new Set(picture.data).size).toBeGreaterThan(50);
});

test("a ring and a mine's level export as tile maps", async ({ page }) => {
  const camera = { x: 0, y: 0, step: 1 / 16 };
  for (const [builtin, level] of [
    ["ring", 0],
    ["survival", 2],
  ] as const) {
    await openStudio(page, { builtin, level, camera });
    await press(page, "Export…");
    const command = (await page.locator("#export-command").textContent())!;
    expect(shellJson(`${command} --dry-run`)).toMatchObject({ target: "tiled", level });
  }
});

const STREAMS = readFileSync("tests/streams.json", "utf8");

for (const [what, text, step] of [
  ["a far view of rivers", STREAMS, 16],
  ["nearly flat ground", SMALL.replace('"amplitude": 50', '"amplitude": 0.01'), 2],
] as const) {
  test(`the height map of ${what} is the program's`, async ({ page }) => {
    const folder = folderWith("shared.json", text);
    await openStudio(page, { text, camera: { x: 700, y: -300, step } });
    await press(page, "Export…");
    await page.getByLabel("Samples across").selectOption("256");
    await page.getByLabel("Target").selectOption("16-bit PNG");
    const heights = await downloaded(page, () => press(page, "Download height map"));
    const command = (await page.locator("#export-command").textContent())!;
    const { height } = shellJson<Manifest>(command, folder);
    const native = decode(readFileSync(`${folder}/${command.split(" ").at(-1)}/height.png`)).data;
    const ours = decode(heights.bytes).data;
    expect(ours.length).toBe(native.length);
    expect(ours.filter((value, at) => value !== native[at]).length).toBe(0);
    expect(heights.name).toContain(`heights_${height.min}_${height.max}.png`);
  });
}

test("a slow height map shows its progress, and can be cancelled", async ({ page }) => {
  const camera = { x: 0, y: 0, step: 4096 };
  await openStudio(page, { text: builtinText("continents"), camera });
  await press(page, "Export…");
  await press(page, "Download height map");
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", /^0\.0/);
  await press(page, "Cancel");
  await expect(page.locator("#export-report")).toHaveText("Cancelled.");
  await expect(page.getByRole("progressbar")).toBeHidden();
  await expect(page.locator("#activity")).toBeHidden();
});

test("a text with errors exports nothing, and its link says so", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openStudio(page, { text: SMALL });
  await typeAtEnd(page, "broken");
  await expect(page.locator("#verdict")).toContainText("error");
  await press(page, "Export…");
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("button")).toHaveText(["×"]);
  await expect(dialog.getByRole("alert")).toContainText("1 error · line 9");
  await expect(page.locator("#export-command")).toBeHidden();
  await page.keyboard.press("Escape");
  await press(page, "Copy link");
  await expect(page.locator("#toast")).toContainText("with its errors");
});

/** Holds back the engine's answers to one kind of job, until the result is called. */
async function holdBack(page: Page, method: "open" | "draw") {
  const gate = await page.evaluateHandle((method) => {
    const { engine } = window.studio;
    const ask = engine[method].bind(engine) as (...given: unknown[]) => unknown;
    const gate = { open: () => {} };
    const opened = new Promise<void>((resolve) => (gate.open = resolve));
    Object.assign(engine, { [method]: (...given: unknown[]) => opened.then(() => ask(...given)) });
    return gate;
  }, method);
  return () => gate.evaluate((held) => held.open());
}

test("Export waits for the world of the latest edit", async ({ page }) => {
  await openStudio(page, { text: SMALL, camera: { x: 0, y: 0, step: 1 } });
  const release = await holdBack(page, "open");
  await page.getByLabel("Seed", { exact: true }).fill("77");
  await press(page, "Export…");
  await expect(page.getByRole("dialog").getByRole("button")).toHaveText(["×"]);
  await release();
  await expect(page.locator("#export-command")).toContainText("--seed 77");
});

test("a link that arrives under the dialog cancels the download, and is exported", async ({
  page,
}) => {
  await openStudio(page, { text: SMALL });
  const release = await holdBack(page, "draw");
  await page.getByLabel("Seed", { exact: true }).fill("77");
  await worldIsUp(page);
  await press(page, "Export…");
  await press(page, "Download picture");
  const names: string[] = [];
  page.on("download", (download) => names.push(download.suggestedFilename()));
  await page.goto(linkTo({ text: STREAMS, seed: "78" }));
  await release();
  await expect(page.locator("#export-command")).toContainText("--seed 78");
  await downloaded(page, () => press(page, "Download picture"));
  expect(names).toEqual(["shared-seed_78.png"]);
});

test("the picture of the seeds is of the latest edit", async ({ page }) => {
  const plain = (color: string) =>
    `{ "format": 1, "biomes": [{ "name": "a", "color": "${color}" }] }`;
  await openStudio(page, { text: plain("#ff0000") });
  await page.getByRole("tab", { name: "Seeds" }).click();
  await expect(page.locator('#cards [aria-busy="false"]')).toHaveCount(12);
  const { bytes } = await downloaded(page, () =>
    page.evaluate((text) => {
      const { store } = window.studio;
      store.watch(["world"], ({ world }) => {
        if (world?.text !== text) return;
        for (const id of ["show-export", "download-picture"]) document.getElementById(id)!.click();
      });
      store.set({ text });
    }, plain("#0000ff")),
  );
  const { data, width, channels } = decode(bytes);
  const [red, , blue] = data.slice((20 * width + 20) * channels);
  expect(blue).toBeGreaterThan(red + 100);
});

test("an input with no raster is named, in the editor and on export", async ({ page }) => {
  const text = `{ "format": 1, "biomes": [{ "name": "lea", "height": "land" }],
    "fields": { "land": { "input": "painted", "area": [0, 0, 99, 99] } } }`;
  await openStudio(page, { text });
  await expect(page.locator("#verdict")).toContainText(
    'warning · line 2: the input "painted" has no raster',
  );
  await press(page, "Export…");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("--input painted=");
});
