// One pass through the studio in the system's Firefox. FIREFOX overrides where it is.
// Playwright drives only its own build of Firefox, so Puppeteer does this, through WebDriver BiDi.
import { execSync } from "node:child_process";
import { expect, test } from "@playwright/test";
import { launch } from "puppeteer-core";
import { SMALL } from "./actions";
import { linkTo } from "./support";

test("in Firefox, a world is drawn, read, edited and kept", async ({ baseURL }) => {
  const find = "command -v firefox-esr || command -v firefox";
  const browser = await launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? execSync(find).toString().trim(),
    defaultViewport: { width: 760, height: 400 },
    // Without a graphics card, Firefox is too slow at the 3D view to test.
    extraPrefsFirefox: { "webgl.disabled": true },
    timeout: 60_000,
  });
  try {
    const page = await browser.newPage();
    const faults: unknown[] = [];
    page.on("pageerror", (fault) => faults.push(fault));
    page.setDefaultTimeout(60_000);
    const textIn = (selector: string) =>
      expect.poll(() =>
        page.evaluate((all) => document.querySelector(all)?.textContent ?? "", selector),
      );
    const worldText = () =>
      expect.poll(() => page.evaluate(() => window.studio?.store.get().world?.text));

    await page.goto(baseURL + linkTo({ text: SMALL, camera: { x: 128, y: 128, step: 1 } }));
    await worldText().toBe(SMALL);
    const map = (await page.waitForSelector("#map canvas[aria-busy=false]"))!;
    const colors = await map.evaluate((canvas) => {
      const { data } = canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height);
      return new Set(new Uint32Array(data.buffer)).size;
    });
    expect(colors).toBeGreaterThan(50);
    await map.press("ArrowRight");
    await textIn("#map dl").toContain("position208, 128");

    await page.click(".cm-line:nth-child(2) .recipe-number ~ .recipe-number");
    await page.keyboard.press("End");
    await page.keyboard.type(' "sea_l');
    await page.locator(".cm-tooltip-autocomplete li").click();
    await page.keyboard.type("2,");
    const edited = SMALL.replace("50,", '50, "sea_level": 2,');
    await worldText().toBe(edited);

    await page.click("#tab-3d");
    await textIn("#terrain .terrain-message").toContain("needs WebGL 2");
    await page.click("#tab-map");
    await page.reload();
    await worldText().toBe(edited);
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
});
