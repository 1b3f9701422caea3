// The zip, whose files are compared with those of the native program.
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { encode } from "fast-png";
import { unzipSync } from "fflate";
import {
  exportCommand,
  exportOptions,
  fitGrid,
  TARGETS,
  type TargetName,
} from "../src/files/command";
import type { Files } from "../src/zip/disk";
import { exportZip, type ZipRequest } from "../src/zip/exporter";
import { downloaded, press, SMALL } from "./actions";
import { shell } from "./program";
import { builtinText, expect, linkTo, openStudio, test } from "./support";

const EXPORTER = new WebAssembly.Module(readFileSync("../build/wasm/exporter.wasm"));
const BLANK = { options: [], folder: "out", inputs: new Map(), art: new Map() };
const ignore = (): void => {};

function write(path: string, bytes: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, bytes);
}

/** The zip must hold just the files under `root`, but for `others`, and with the same bytes. */
function expectFiles(zip: Uint8Array, root: string, others: string[]): string[] {
  const ours = unzipSync(zip);
  const paths = readdirSync(root, { recursive: true, encoding: "utf8" }).filter(
    (path) => statSync(join(root, path)).isFile() && !others.includes(path),
  );
  expect(Object.keys(ours).sort()).toEqual(paths.sort());
  expect(paths.filter((path) => !readFileSync(join(root, path)).equals(ours[path]))).toEqual([]);
  return paths;
}

/** Exports both ways, with the recipe in the folder `home`, and gives the zip's paths. */
async function compare(given: Partial<ZipRequest> & { recipe: string }, home = "") {
  const request: ZipRequest = { ...BLANK, ...given };
  const root = test.info().outputPath();
  const sources: Files = new Map([["world.json", Buffer.from(request.recipe)], ...request.inputs]);
  for (const [name, bytes] of sources) write(join(root, home, name), bytes);
  const inputs = [...request.inputs.keys()].map((name) => `--input=${name}=${name}`);
  const command = exportCommand("world.json", [...request.options, ...inputs], "out");
  const printed = shell(`${command} 2>/dev/null`, join(root, home));
  const made = await exportZip(EXPORTER, request, ignore);
  expect(made.printed).toContain(printed.trimEnd());
  const others = [...sources.keys()].map((name) => join(home, name));
  return expectFiles(new Uint8Array(await made.zip.arrayBuffer()), root, others);
}

/** Those with colours and shapes to work out get the world with the most in it. */
const WORLDS: Record<TargetName, [string, number]> = {
  unity: ["highlands", 2],
  unreal: ["continents", 1],
  godot: ["continents", 2],
  gltf: ["continents", 2],
  tiled: ["survival", 1],
  png16: ["highlands", 1],
};

for (const target of Object.keys(TARGETS) as TargetName[]) {
  test(`the zip for ${target} has the program's files`, async () => {
    const recipe = builtinText(...WORLDS[target]);
    const view = { x: -130, y: -120, width: 256, height: 256 };
    const options = exportOptions(3n, target, fitGrid(view, target, 128));
    const paths = await compare({ recipe, options });
    expect(paths).toContain("out/manifest.json");
  });
}

test("the zip of a ring has the program's files", async () => {
  const options = ["--to", "tiled", "--at", "spawn", "--size", "96"];
  expect(await compare({ recipe: builtinText("ring", 2), options })).toContain("out/map.tmj");
});

test("the zip carries inputs", async () => {
  const recipe = `{ "format": 1, "biomes": [{ "name": "lea", "height": "land" }],
    "fields": { "land": { "input": "painted", "area": [0, 0, 32, 32] } } }`;
  const data = Uint8Array.of(0, 90, 255, 30);
  const inputs = new Map([["painted", encode({ width: 2, height: 2, channels: 1, data })]]);
  const options = ["--to", "unity", "--size", "33"];
  expect(await compare({ recipe, options, inputs })).toContain("out/input_0.png");
});

const example = (name: string) => readFileSync(`../examples/tiled/${name}`);
const ART_NAMES = ["terrain.tsx", "terrain.png", "trees.tsx", "oak.png", "pine.png"];
const TILED = {
  ...BLANK,
  options: ["--to", "tiled", "--size", "48"],
  art: new Map([...ART_NAMES, "cottage.tmx"].map((name) => [name, example(name)])),
};
const withTerrainAt = (path: string) =>
  example("world.json").toString().replace('"terrain.tsx"', JSON.stringify(path));

test("the zip carries tilesets and their images, at the paths that name them", async () => {
  for (const name of ART_NAMES) {
    const folder = name.startsWith("terrain") ? "île" : "recipe";
    write(test.info().outputPath(folder, name), example(name));
  }
  const recipe = withTerrainAt("..\\île/./terrain.tsx");
  expect(await compare({ ...TILED, recipe }, "recipe")).toContain("île/terrain.png");
});

test("what a zip cannot hold is refused, with the cause", async () => {
  const attempt = (request: ZipRequest, mostBytes?: number) =>
    expect(exportZip(EXPORTER, request, ignore, mostBytes)).rejects;
  for (const path of ["/art/terrain.tsx", "C:\\art\\terrain.tsx"]) {
    await attempt({ ...TILED, recipe: withTerrainAt(path) }).toThrow("Use a relative path");
  }
  await attempt({ ...TILED, recipe: withTerrainAt("lost.tsx") }).toThrow("lost.tsx");
  const options = ["--to", "gltf", "--size", "257"];
  await attempt({ ...BLANK, recipe: SMALL, options }, 1 << 20).toThrow("at most 1 MiB");
});

test("the zip downloads with progress, can be cancelled, and has a limit", async ({ page }) => {
  const [report, target] = [page.locator("#export-report"), page.getByLabel("Target")];
  const command = async () => (await page.locator("#export-command").textContent())!;
  const loaded: string[] = [];
  page.context().on("request", (request) => loaded.push(request.url()));
  const root = test.info().outputPath();
  write(`${root}/shared.json`, SMALL);
  await openStudio(page, { text: SMALL, camera: { x: 0, y: 0, step: 16 } });
  await press(page, "Export…");
  expect(loaded.join()).not.toContain("exporter");

  await target.selectOption("Tiled");
  await press(page, "Download zip");
  await expect(report).toContainText(/at most 2049 × 2049 samples.*copy the command/);

  await target.selectOption("glTF");
  await page.getByLabel("Samples across").selectOption("2048");
  const workers = page.workers().length;
  await press(page, "Download zip");
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", /^0\./);
  await press(page, "Cancel");
  await expect(report).toHaveText("Cancelled.");
  await expect.poll(() => page.workers().length).toBeLessThanOrEqual(workers);
  expect(loaded.join()).toContain("exporter");

  await target.selectOption("Unity");
  await page.getByLabel("Samples across").selectOption("256");
  const { name, bytes } = await downloaded(page, () => press(page, "Download zip"));
  expect(name).toMatch(/^shared-seed_1-export-unity-\w+\.zip$/);
  await expect(page.locator("#export-printed")).toContainText("Import with:");
  shell(await command(), root);
  expectFiles(bytes, root, ["shared.json"]);

  // The program would refuse the folder of the first.
  await page.getByLabel("Samples across").selectOption("512");
  expect(shell(await command(), root)).toContain("513 x 513 samples");
});

test("the chosen target returns after a world that needs Tiled", async ({ page }) => {
  const target = page.getByLabel("Target");
  await openStudio(page, { text: SMALL });
  await press(page, "Export…");
  await target.selectOption("Godot");
  for (const [text, wanted] of [
    [builtinText("ring"), "tiled"],
    [SMALL, "godot"],
  ]) {
    await page.goto(linkTo({ text }));
    await expect(target).toHaveValue(wanted);
  }
});
