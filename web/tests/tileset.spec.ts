// Drawing with the game's own tilesets.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { differenceFrom, isSharp, nativeMap, shrinkViews } from "./map-support";
import { expect, openStudio, test } from "./support";

function example(name: string): string {
  return fileURLToPath(new URL(`../../examples/tiled/${name}`, import.meta.url));
}

test("missing files are named, and the map is then the program's", async ({ page }) => {
  const camera = { x: 16, y: 12, step: 1 / 16 };
  const [verdict, picker] = [page.locator("#verdict"), page.locator("#file")];
  const canvas = page.getByRole("application", { name: "Map" });
  const wanted = nativeMap(example("world.json"), camera);
  await shrinkViews(page, 256);
  await openStudio(page, { text: readFileSync(example("world.json"), "utf8"), camera });
  await expect(verdict).toContainText("drop terrain.tsx and its images");
  await isSharp(canvas);
  expect(await differenceFrom(canvas, wanted)).toBeGreaterThan(5);

  await picker.setInputFiles(["terrain.tsx", "trees.tsx", "terrain.png", "oak.png"].map(example));
  await expect(verdict).toContainText("drop pine.png, which trees.tsx names,");
  await picker.setInputFiles(example("pine.png"));
  await expect(verdict).toHaveText("No errors");
  await expect.poll(() => differenceFrom(canvas, wanted)).toBeLessThan(0.1);

  const give = (text: string): Promise<void> =>
    picker.setInputFiles({ name: "trees.tsx", mimeType: "", buffer: Buffer.from(text) });
  await give("<tileset><tile></tileset>");
  await expect(page.locator("#toast")).toContainText(/trees.tsx cannot be opened: .*line 1/);
  await give('{"tilewidth": 16, "tileheight": 16}');
  await expect(verdict).toContainText('no tile, class or terrain "oak"');
});
