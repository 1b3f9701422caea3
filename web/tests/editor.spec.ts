// The recipe editor: completion, help, findings, sliders and pickers.
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { goAfter, textOf } from "./actions";
import { expect, openStudio, stateOf, test, worldIsUp } from "./support";

const RECIPE = `{ "format": 1, // keep 7 "#123456"
"traits": { "wetness": [0, 1] },
"fields": {
"hills": { "noise": "perlin", "scale": 300 /* wide */, "octaves": 3 },
"rise": "hills - 0.25 * max(-2, 1)",
},
"biomes": [{ "name": "lea", "color": "#4a4", "height": "rise" }] }`;

const editorOf = (page: Page) => page.getByRole("textbox", { name: "Recipe" });

async function accept(page: Page, label: string) {
  const option = page.locator(".cm-tooltip-autocomplete").getByRole("option", { name: label });
  await option.first().click();
}

test.beforeEach(async ({ page }) => {
  await openStudio(page, { text: RECIPE });
});

test("completes keys, choices and the names in expressions, and explains them", async ({
  page,
}) => {
  await goAfter(page, '"octaves": 3');
  await page.keyboard.type(', "fra');
  await accept(page, "fractal");
  await page.keyboard.type("rid");
  await accept(page, "ridged");
  await goAfter(page, '"height": "rise');
  await page.keyboard.type(" + wet");
  await accept(page, "wetness");
  await page.keyboard.type(" * ab");
  await accept(page, "abs");
  await page.keyboard.type("hil");
  await accept(page, "hills");
  expect(await textOf(page)).toBe(
    RECIPE.replace(": 3 }", ': 3, "fractal": "ridged" }').replace(
      '"rise" }',
      '"rise + wetness * abs(hills)" }',
    ),
  );
  await worldIsUp(page);

  await editorOf(page).getByText('"octaves"').hover();
  await expect(page.locator(".cm-tooltip-hover")).toContainText("integer from 1 to 24");
  await expect(page.locator(".cm-tooltip-hover")).toContainText("layers of ever finer detail");

  const core = readFileSync("../src/recipe/vocabulary.c", "utf8");
  const usages = [...core.matchAll(/FWL_OP_\w+, \d, "(.+)"/g)].map((match) => match[1]);
  expect(usages.length).toBeGreaterThan(10);
  await goAfter(page, '"rise": "');
  await page.keyboard.press("Control+Space");
  for (const usage of usages) await expect(page.getByRole("listbox")).toContainText(usage);
});

test("underlines an error by characters, lists it as text, and keeps the world", async ({
  page,
}) => {
  await goAfter(page, '"lea');
  await page.keyboard.insertText("🌲🌲<i>");
  await worldIsUp(page);
  const good = await textOf(page);
  await goAfter(page, '"height": "rise');
  await page.keyboard.insertText(" + hils + 1");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("hils");
  expect((await stateOf(page)).world?.text).toBe(good);

  await editorOf(page).press("Control+Home");
  await page.getByRole("list", { name: "Errors" }).getByText('unknown field "hils"').click();
  await page.keyboard.insertText("0 * ");
  expect(await textOf(page)).toContain("rise + 0 * hils");

  await editorOf(page).fill(RECIPE.replace('"color"', '"<img src=x>"'));
  await expect(page.getByRole("list", { name: "Errors" })).toContainText("<img src=x>");
  await editorOf(page).fill(RECIPE);
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
});

test("a slider rewrites only its number, and a slow drag is one undo step", async ({ page }) => {
  const slider = page.getByRole("slider", { name: "Value of" });
  await goAfter(page, "keep 7");
  await expect(slider).toBeHidden();
  for (const [piece, changed] of [
    ['"octaves": 3', '"octaves": 4'],
    ["hills - 0.25", "hills - 0.251"],
    ["max(-2", "max(-1.9"],
  ]) {
    await goAfter(page, piece);
    await page.keyboard.press("Tab");
    await page.keyboard.press("ArrowRight");
    expect(await textOf(page)).toBe(RECIPE.replace(piece, changed));
    await page.keyboard.press("Control+z");
  }

  await goAfter(page, '"scale": 300');
  const box = (await slider.boundingBox())!;
  await slider.hover();
  await page.mouse.down();
  for (const share of [0.1, 0.6, 0.8]) {
    await page.mouse.move(box.x + box.width * share, box.y + box.height / 2);
    await page.waitForTimeout(550); // Longer than the pause that ends a run of typing.
  }
  await page.mouse.up();
  const value = await slider.inputValue();
  expect(Number(value)).toBeGreaterThan(700);
  expect(await textOf(page)).toBe(RECIPE.replace("300", value));
  await editorOf(page).press("Control+z");
  expect(await textOf(page)).toBe(RECIPE);
});

test("a picker rewrites only its colour, and Tab leaves the text", async ({ page }) => {
  const swatch = page.getByLabel("Pick this colour");
  await expect(swatch).toHaveValue("#44aa44");
  const element = await swatch.elementHandle();
  await element.evaluate((input: HTMLInputElement) => {
    for (const color of ["#102030", "#405060"]) {
      input.value = color;
      input.dispatchEvent(new Event("input", { bubbles: true }));
    }
    input.dispatchEvent(new Event("change", { bubbles: true }));
  });
  expect(await textOf(page)).toBe(RECIPE.replace("#4a4", "#405060"));
  expect(await element.evaluate((input) => input.isConnected)).toBe(true);
  await editorOf(page).press("Control+z");
  expect(await textOf(page)).toBe(RECIPE);

  await goAfter(page, "#4a");
  await page.keyboard.press("Tab");
  await expect(page.getByLabel("Colour at the cursor")).toBeFocused();
  await page.getByLabel("Colour at the cursor").fill("#ff8800");
  expect(await textOf(page)).toBe(RECIPE.replace("#4a4", "#ff8800"));
});

test("text nested too deeply to outline can still be edited", async ({ page }) => {
  await page.evaluate(() => window.studio.store.set({ text: "[".repeat(30_000) + "5" }));
  await editorOf(page).press("Control+End");
  await page.keyboard.type("6");
  expect((await textOf(page)).slice(-3)).toBe("[56");
  await expect(page.locator(".recipe-value-panel")).toBeVisible();
});

test("the help for a completion covers none of the choices", async ({ page }) => {
  await goAfter(page, '"octaves": 3');
  await page.keyboard.type(', "');
  const choices = page.getByRole("listbox").getByRole("option");
  const bar = page.locator(".recipe-value-panel");
  await expect(bar.locator("strong")).toHaveText(await choices.first().innerText());
  await page.waitForTimeout(100); // A list that has just opened leaves the arrow keys alone.
  await page.keyboard.press("ArrowDown");
  await expect(bar.locator("strong")).toHaveText(await choices.nth(1).innerText());
  await expect(page.locator(".cm-tooltip")).toHaveCount(1);
  const list = (await page.locator(".cm-tooltip").boundingBox())!;
  expect(list.y + list.height).toBeLessThanOrEqual((await bar.boundingBox())!.y);
});

test("a bracket or a quote that the text has already is not doubled", async ({ page }) => {
  const unspaced = async () => (await textOf(page)).replace(/\s/g, "");
  const typed = '{\n"a": [\n1\n],\n"b": { "c": "f((x))" }\n}';
  await editorOf(page).fill("");
  await page.keyboard.type(typed);
  expect(await unspaced()).toBe(typed.replace(/\s/g, ""));
  for (const [text, before, keys, wanted] of [
    ['["a"]', '"a', '"]', '["a"]'],
    ['{"a":1]}', ":", "[", '{"a":[1]}'],
    ['{"a":]}', ":", "[", '{"a":[]}'],
    ["[[1]", "1", "]", "[[1]]"],
    ['["f(g(x)"]', "x", ")", '["f(g(x))"]'],
  ]) {
    await editorOf(page).fill(text);
    await goAfter(page, before);
    await page.keyboard.type(keys);
    expect(await unspaced()).toBe(wanted);
  }
});

test("what is typed after using a slider goes into the text", async ({ page }) => {
  const slider = page.getByRole("slider", { name: "Value of" });
  await goAfter(page, '"scale": 300');
  await slider.click();
  await expect(editorOf(page)).toBeFocused();
  const value = await slider.inputValue();
  await page.keyboard.press("Tab");
  await expect(slider).toBeFocused();
  await page.keyboard.type("3");
  expect(await textOf(page)).toBe(RECIPE.replace("300", `${value}3`));
  await expect(page.getByRole("tab", { selected: true })).toHaveText("Map");
});
