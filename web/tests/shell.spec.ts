// The frame around the views: panes, tabs, shortcuts and the status bar.
import { press, SMALL, textOf, typeAtEnd } from "./actions";
import { readoutOf } from "./map-support";
import { expect, openStudio, stateOf, test } from "./support";

test("fits a laptop's screen, and its panes resize and fold", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await openStudio(page, { text: SMALL });
  for (const part of ["#top-bar", "#editor", "#views", "#side", "#status-bar", "#show-help"]) {
    await expect(page.locator(part)).toBeInViewport({ ratio: 0.999 });
  }
  const widthOf = async (part: string) =>
    Math.round((await page.locator(part).boundingBox())!.width);
  await page.mouse.move(await widthOf("#editor"), 300);
  await page.mouse.down();
  await page.mouse.move(500, 300);
  await page.mouse.up();
  expect(await widthOf("#editor")).toBe(500);
  await page.getByRole("separator", { name: "Width" }).press("ArrowLeft");
  expect(await widthOf("#editor")).toBe(476);
  await page.keyboard.press("t");
  await page.keyboard.press("i");
  expect(await widthOf("#views")).toBe(1280);
});

test("shortcuts work outside fields, and the status bar follows the recipe", async ({ page }) => {
  await openStudio(page, { text: SMALL });
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toContainText("Next seed");
  await page.keyboard.press("]");
  await page.keyboard.press("Escape");
  await page.keyboard.press("]");
  expect((await stateOf(page)).seed).toBe("2");

  await page.getByRole("tab", { name: "Map" }).press("ArrowLeft");
  await expect(page.getByRole("tab", { selected: true })).toHaveText("Seeds");
  await page.keyboard.press("1");
  await expect(page.locator("#map")).toBeVisible();
  await expect(page.locator("#verdict")).toHaveText("No errors");

  await typeAtEnd(page, "");
  await page.keyboard.press("r");
  expect(await textOf(page)).toBe(`${SMALL}r`);
  await expect(page.locator("#verdict")).toContainText("1 error · line 9");
  await expect(page.locator("#identity")).toHaveText("Showing the last good world");
  expect((await stateOf(page)).seed).toBe("2");
});

test("the read-out and the fields show all that they hold, on a laptop and a phone", async ({
  page,
}) => {
  const fields = Object.fromEntries(
    Array.from({ length: 40 }, (_, at) => [`field_${at}`, `x + ${at}`]),
  );
  await page.setViewportSize({ width: 1280, height: 640 });
  await openStudio(page, {
    text: JSON.stringify({ format: 1, fields, biomes: [{ name: "lea", height: 1 }] }),
  });
  const map = page.getByRole("application", { name: "Map" });
  const isWhole = (part: HTMLElement) => part.scrollWidth <= part.clientWidth;
  const readsWhole = async (last: string | RegExp) => {
    await map.hover();
    await expect(readoutOf(page, "position")).toBeVisible();
    const readout = page.locator("#map .map-readout");
    await expect(readout.locator("dt").last()).toHaveText(last);
    await expect(readout).toBeInViewport({ ratio: 0.999 });
    const controls = (await page.locator(".map-controls").boundingBox())!;
    expect((await readout.boundingBox())!.y).toBeGreaterThan(controls.y + controls.height);
  };
  await readsWhole("field_39");
  for (const [name, text] of [
    ["Position", "-1000000000000, -1000000000000"],
    ["Seed", "18446744073709551615"],
  ]) {
    await page.getByRole("textbox", { name }).fill(text);
    expect(await page.getByRole("textbox", { name }).evaluate(isWhole)).toBe(true);
  }

  await page.setViewportSize({ width: 360, height: 640 });
  await page.reload();
  await readsWhole(/^\d+ more$/);
  await press(page, "Recipe pane");
  await press(page, "Shares and survey");
  for (const part of ["#top-bar", "#view-bar", "#views", "#editor", "#side"]) {
    await expect(page.locator(part)).toBeInViewport({ ratio: 0.999 });
    expect((await page.locator(part).boundingBox())!.width).toBe(360);
    expect(await page.locator(part).evaluate(isWhole)).toBe(true);
  }
  await press(page, "Export…");
  await expect(page.locator("#export-command")).toBeVisible();
  expect(await page.locator("#export").evaluate(isWhole)).toBe(true);
});
