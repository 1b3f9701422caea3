// Stepping through seeds, the sheet of twelve, the chart of shares and the survey.
import type { Page } from "@playwright/test";
import { decode } from "fast-png";
import { stepSeed } from "../src/seeds/stepper";
import { downloaded, press, SMALL } from "./actions";
import { shellJson } from "./program";
import { expect, linkTo, openStudio, stateOf, test, worldIsUp } from "./support";

const cellsOf = (page: Page, name: string) =>
  page
    .locator("#side tr")
    .filter({ has: page.getByRole("rowheader", { name, exact: true }) })
    .getByRole("cell");

test("seeds count within 64 bits, and text counts too", () => {
  expect(stepSeed("9007199254740993", 1)).toBe("9007199254740994");
  expect(stepSeed("18446744073709551615", 1)).toBe("18446744073709551615");
  expect(stepSeed("3", -12)).toBe("0");
  expect(stepSeed("Avalon", 1)).toBe("Avalon 2");
  expect(stepSeed("Avalon 2", -1)).toBe("Avalon");
});

test("the sheet shows twelve different worlds, and one can be chosen", async ({ page }) => {
  await openStudio(page, { text: SMALL, seed: "7" });
  const field = page.getByRole("textbox", { name: "Seed" });
  await press(page, "Next seed");
  await field.press("ArrowUp");
  await press(page, "Previous seed");
  await expect(field).toHaveValue("8");

  await page.getByRole("tab", { name: "Seeds" }).click();
  const drawn = page.locator("#cards [aria-busy=false] canvas");
  await expect(drawn).toHaveCount(12);
  const pictures = await drawn.evaluateAll((all: HTMLCanvasElement[]) =>
    all.map((each) => each.toDataURL()),
  );
  expect(new Set(pictures).size).toBe(12);
  await press(page, "Export…");
  const sheet = decode((await downloaded(page, () => press(page, "Download picture"))).bytes);
  expect(sheet.width).toBeGreaterThan(4 * (await drawn.first().boundingBox())!.width);
  await page.keyboard.press("Escape");

  await press(page, "Next twelve");
  await press(page, "Seed 25");
  await worldIsUp(page);
  await expect(page.locator("#map")).toBeVisible();
  expect((await stateOf(page)).world?.info.seed).toBe(25n);
  await press(page, "Random seed");
  await expect(field).not.toHaveValue("25");
});

test("the chart sets what the weights ask against what is measured", async ({ page }) => {
  await openStudio(page, { text: SMALL, camera: { x: 40, y: 40, step: 1 / 128 } });
  await press(page, "Shares and survey");
  await expect(cellsOf(page, "sea").first()).toHaveText("rule");
  const shares = async (name: string) =>
    (await cellsOf(page, name).allTextContents()).map(parseFloat);
  const found = [(await shares("sea"))[1], ...(await shares("lea")), ...(await shares("fen"))];
  [50, 37.5, 37.5, 12.5, 12.5].forEach((share, at) =>
    expect(Math.abs(found[at] - share)).toBeLessThan(2),
  );

  await page.getByLabel("Where shares are measured").selectOption("In view");
  await expect(page.locator("#shares")).toContainText("100.0%");
});

test("the survey says what `farwold survey` says", async ({ page }) => {
  type Line = { name: string; count: number; rating: string; lacks: string | null };
  const native = shellJson<Record<string, Line[]>>("farwold survey survival@1 --seed 7");
  await openStudio(page, { builtin: "survival", seed: "7", camera: { x: 0, y: 0, step: 1 / 32 } });
  await press(page, "Shares and survey");
  const rowsOf = async (title: string) => {
    const rows = page.locator(`#survey [data-title=${title}] tbody tr`);
    await rows.first().waitFor({ state: "attached" });
    return (await rows.allTextContents()).sort();
  };
  const resources = native.resources.map(
    ({ name, count, rating, lacks }) =>
      name + count.toLocaleString("en") + (lacks && count ? `needs ${lacks}` : rating),
  );
  const crafts = native.crafts.map(
    ({ name, lacks }) => name + (lacks ? `needs ${lacks}` : "can be made"),
  );
  expect(await rowsOf("Resources")).toEqual(resources.sort());
  expect(await rowsOf("Structures")).toEqual(native.structures.map((s) => s.name + s.count).sort());
  expect(await rowsOf("Crafts")).toEqual(crafts.sort());
});

test("an empty seed is not taken, from the field or from a link", async ({ page }) => {
  await openStudio(page, { text: SMALL, seed: "7" });
  const field = page.getByRole("textbox", { name: "Seed" });
  for (const empty of ["", "  "]) {
    await field.fill(empty);
    await expect(field).toHaveAttribute("aria-invalid", "true");
    expect((await stateOf(page)).seed).toBe("7");
    await field.blur();
    await expect(field).toHaveValue("7");
  }
  await field.fill(" 41 ");
  await press(page, "Next seed");
  await expect(field).toHaveValue("42");
  await page.goto(linkTo({ text: SMALL, seed: "" }));
  await expect(page.locator("#toast")).toContainText("its seed is not valid");
});

test("a link and a reload keep the sheet, and its page", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openStudio(page, { text: SMALL, seed: "7" });
  await page.getByRole("tab", { name: "Seeds" }).click();
  await press(page, "Next twelve");
  await press(page, "Copy link");
  await expect(page.locator("#toast")).toContainText("Link copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await press(page, "Seed 20");
  await expect(page.getByRole("tab", { selected: true })).toHaveText("Map");
  for (const open of [() => page.goto(link), () => page.reload()]) {
    await open();
    await expect(page.locator("#cards button").first()).toHaveAccessibleName("Seed 19");
    expect((await stateOf(page)).seed).toBe("7");
  }
});
