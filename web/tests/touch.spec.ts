// The studio on a phone, with fingers alone.
import { SMALL, textOf } from "./actions";
import { cameraOf, readoutOf } from "./map-support";
import { expect, openStudio, test } from "./support";

type Path = [from: [number, number], to: [number, number]];

test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

test("fingers move, zoom and read the map, and tune a number", async ({ page, context }) => {
  await openStudio(page, { text: SMALL, camera: { x: 0, y: 0, step: 1 } });
  const device = await context.newCDPSession(page);
  const swipe = async (...paths: Path[]) => {
    for (const [end, type] of (["touchStart", "touchMove"] as const).entries()) {
      const touchPoints = paths.map((path, id) => ({ x: path[end][0], y: path[end][1], id }));
      await device.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  const map = page.getByRole("application", { name: "Map" });
  await map.tap({ position: { x: 100, y: 300 } });
  await expect(readoutOf(page, "position")).toHaveText(/^-80, /);

  // prettier-ignore
  await swipe([[200, 400], [140, 430]]);
  await expect.poll(() => cameraOf(page)).toEqual({ x: 60, y: 30, step: 1 });
  await expect(readoutOf(page, "position")).toBeHidden();
  // prettier-ignore
  await swipe([[140, 400], [100, 400]], [[220, 400], [260, 400]]);
  await expect.poll(async () => (await cameraOf(page)).step).toBeCloseTo(0.5);

  await page.getByRole("button", { name: "Recipe pane" }).tap();
  await page.getByRole("textbox", { name: "Recipe" }).getByText("50", { exact: true }).tap();
  await page.getByRole("slider", { name: "Value of" }).tap({ position: { x: 30, y: 12 } });
  await expect.poll(() => textOf(page)).toMatch(/"amplitude": (?!50,)[\d.]+,/);
  await page.getByRole("tab", { name: "Seeds" }).tap();
  await page.getByRole("button", { name: "Seed 5" }).tap();
  await expect(page.getByRole("textbox", { name: "Seed" })).toHaveValue("5");
});
