// A view's first redraw after a nudge of a slider against its full sharp redraw.
import type { Page } from "@playwright/test";
import { goAfter } from "../tests/actions";
import { expect, openStudio, stateOf, test, type Start } from "../tests/support";
import { printRow, compareTimes } from "./timing";

const SCENES: [string, Start][] = [
  ["continents", { builtin: "continents" }],
  ["highlands", { builtin: "highlands" }],
  ["survival", { builtin: "survival" }],
  ["ring, as a planet", { builtin: "ring", mode: "3d" }],
  // This near, even the first picture has rivers.
  ["continents at step 2", { builtin: "continents", camera: { x: 0, y: 0, step: 2 } }],
  ["survival at step 1", { builtin: "survival", camera: { x: 0, y: 0, step: 1 } }],
];

/** Runs in the page, and gives the time from the next key press to each redraw. */
function timeNextEdit(): { times: Promise<[number, number]> } {
  let start = NaN;
  addEventListener("keydown", (event) => (start = event.timeStamp), { capture: true, once: true });
  performance.clearMarks();
  const timeOf = (name: string): number =>
    (performance.getEntriesByName(`redraw:${name}`).at(-1)?.startTime ?? NaN) - start;
  const times = new Promise<[number, number]>((resolve) => {
    new PerformanceObserver((_, observer) => {
      if (timeOf("sharp") > timeOf("start")) {
        observer.disconnect();
        resolve([timeOf("coarse"), timeOf("sharp")]);
      }
    }).observe({ type: "mark" });
  });
  return { times };
}

/** Each round makes a recipe that no worker has seen. */
async function nudge(page: Page): Promise<[number, number]> {
  await expect(page.locator("[aria-busy=true]:visible, #activity[data-busy=true]")).toHaveCount(0);
  const timing = await page.evaluateHandle(timeNextEdit);
  const [times] = await Promise.all([
    timing.evaluate(({ times }) => times),
    page.keyboard.press("ArrowRight"),
  ]);
  return times;
}

test("the first redraw against the sharp one", async ({ page }) => {
  printRow("\nafter an edit", "first, ms", "sharp, ms", "ratio", "target");
  for (const [name, start] of SCENES) {
    await openStudio(page, start);
    const { text } = await stateOf(page);
    await goAfter(page, /"(amplitude|displacement)": [\d.]+/.exec(text)![0]);
    await page.keyboard.press("Tab");
    await compareTimes(name, 0.1, () => nudge(page));
  }
});
