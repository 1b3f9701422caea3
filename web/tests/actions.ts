// The user's actions that tests share: pressing, typing, opening and downloading.
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { stateOf } from "./support";

/** Cheap to draw. The rule takes half of the ground, and the weights divide the rest 3 to 1. */
export const SMALL = `// Île 🌲
{ "format": 1, "amplitude": 50,
  "fields": { "rise": { "noise": "perlin", "scale": 200, "range": [-1, 1], "spread": "even" } },
  "clusters": { "noise": "cellular", "scale": 90 },
  "biomes": [
    { "name": "sea", "when": "rise < 0", "height": "rise", "color": "#23609a" },
    { "name": "lea", "weight": 3, "height": "rise", "color": "#8dab5c" },
    { "name": "fen", "weight": 1, "height": "rise", "color": "#5a8562" } ] }
`;

export const press = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true }).click();

export const textOf = async (page: Page) => (await stateOf(page)).text;

export async function typeAtEnd(page: Page, text: string) {
  await page.getByRole("textbox", { name: "Recipe" }).press("Control+End");
  await page.keyboard.insertText(text);
}

/** Puts the cursor, by keyboard, just after the first `piece` of the text. */
export async function goAfter(page: Page, piece: string) {
  const text = await textOf(page);
  const lines = text.slice(0, text.indexOf(piece) + piece.length).split("\n");
  await page.getByRole("textbox", { name: "Recipe" }).press("Control+Alt+g");
  const place = page.getByRole("textbox", { name: "Go to line" });
  await place.fill(`${lines.length}:${lines.at(-1)!.length}`);
  await place.press("Enter");
}

/** Picks a built-in or recent work in the Open dialog. */
export async function openChoice(page: Page, name: RegExp) {
  await press(page, "Open…");
  await press(page, name);
}

export async function openFile(page: Page, name: string, buffer: Buffer) {
  await press(page, "Open…");
  const chooser = page.waitForEvent("filechooser");
  await press(page, "Choose a file…");
  await (await chooser).setFiles({ name, buffer, mimeType: "application/json" });
}

export async function downloaded(page: Page, start: () => Promise<void>) {
  const [download] = await Promise.all([page.waitForEvent("download"), start()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

export async function goToNearest(page: Page, name: string) {
  await page.getByLabel("Nearest", { exact: true }).selectOption(name);
  await press(page, "Go to the nearest");
}
