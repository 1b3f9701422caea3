// The core in Chromium's workers: the native bits, and costly recipes that hang nothing.
import type { Page } from "@playwright/test";
import { fileURLToPath } from "node:url";
import { PINS } from "../../bindings/wasm/tests/pins.js";
import type { Grid, WorldInfo } from "../src/engine/engine";
import { expect, openStudio, test } from "./support";

const PLAIN = JSON.stringify({ format: 1, biomes: [{ name: "slope", height: "x" }] });
/** Each far-flung sample of this takes a whole blend of a hundred deep noises. */
const COSTLY = JSON.stringify({
  format: 1,
  blend: { radius: 1000 },
  biomes: [
    ...Array.from({ length: 100 }, (_, i) => ({ name: `b${i}`, when: `f${i} > 0.99` })),
    { name: "rest" },
  ],
  fields: Object.fromEntries(
    Array.from({ length: 100 }, (_, i) => [`f${i}`, { noise: "simplex", scale: 9, octaves: 8 }]),
  ),
});
const VAST: Grid = { x: 0, y: 0, step: 1e5, columns: 1000, rows: 1000 };
const POINT: Grid = { x: 7, y: 0, step: 1, columns: 1, rows: 1 };

const SNAPSHOT_WORKER = `
  import { load } from "./dist/index.js";
  import { snapshot } from "./tests/snapshot.js";
  onmessage = async ({ data }) => {
    const farwold = await load();
    postMessage(await Promise.all(data.map((text) => snapshot(farwold, text))));
  };`;

interface Snapshot {
  SEED: bigint;
  describe(info: WorldInfo, fill: (grid: Grid, names: string[]) => unknown): Promise<string[]>;
}

/** Serves the built package and its tests beside the studio, under package/. */
async function servePackage(page: Page): Promise<void> {
  await page.context().route("**/package/**", (route) => {
    const name = route.request().url().split("/package/")[1];
    const path = fileURLToPath(new URL(`../../bindings/wasm/${name}`, import.meta.url));
    const script = { body: SNAPSHOT_WORKER, contentType: "text/javascript" };
    return route.fulfill(name === "worker.js" ? script : { path });
  });
}

test("the package and the studio's pool give the native hashes", async ({ page }) => {
  await servePackage(page);
  await openStudio(page, { text: PLAIN });
  const fromPackage = await page.evaluate(
    (texts) =>
      new Promise((resolve, reject) => {
        const worker = new Worker("package/worker.js", { type: "module" });
        worker.onmessage = (event) => resolve(event.data);
        worker.onerror = () => reject(new Error("the worker failed"));
        worker.postMessage(texts);
      }),
    PINS.map(({ text }) => text),
  );
  expect(fromPackage).toEqual(PINS.map(({ lines }) => lines));

  // No picture is given to an input.
  for (const { text, lines } of PINS.filter(({ text }) => !text.includes('"mask"'))) {
    const fromPool = await page.evaluate(async (text) => {
      const { engine } = window.studio;
      const url = new URL("package/tests/snapshot.js", location.href).href;
      const snapshot = (await import(url)) as Snapshot;
      const world = (await engine.open(text, String(snapshot.SEED))).world!;
      return snapshot.describe(world.info, (grid, names) => engine.grid(world, grid, names));
    }, text);
    expect(fromPool).toEqual(lines);
  }
});

test("ruinous work holds up no edit, and stops when cancelled", async ({ page }) => {
  await openStudio(page, { text: PLAIN });
  const outcome = await page.evaluate(
    async ([ruinous, plain, vast, point]) => {
      const { engine } = window.studio;
      const costly = (await engine.open(ruinous, "1")).world!;
      const controller = new AbortController();
      const job = { signal: controller.signal, priority: 0 };
      const jobs = Array.from({ length: 20 }, () =>
        engine.grid(costly, vast, ["height"], job).catch((error: Error) => error.name),
      );
      const next = (await engine.open(plain, "2")).world!;
      controller.abort();
      const { height } = await engine.grid(next, point, ["height"]);
      return { ends: [...new Set(await Promise.all(jobs))], height: height[0] };
    },
    [COSTLY, PLAIN, VAST, POINT] as const,
  );
  expect(outcome).toEqual({ ends: ["AbortError"], height: 7 });
});

test("overrunning and exhausting memory give clear errors, and the next job runs", async ({
  page,
}) => {
  await page.clock.install();
  await openStudio(page, { text: PLAIN });
  const attempt = (text: string, grid: Grid): Promise<string | number> =>
    page.evaluate(
      async ([text, grid]) => {
        const { engine, store } = window.studio;
        const world = { ...store.get().world!, text };
        return engine.grid(world, grid, ["height"]).then(
          ({ height }) => height[0],
          (error: Error) => error.message,
        );
      },
      [text, grid] as const,
    );

  let overrun: string | number | undefined;
  void attempt(COSTLY, VAST).then((message) => (overrun = message));
  await expect.poll(() => page.clock.fastForward(21_000).then(() => overrun)).toMatch(/too costly/);
  expect(await attempt(PLAIN, { ...POINT, columns: 24_000, rows: 24_000 })).toMatch(/more memory/);
  expect(await attempt(PLAIN, POINT)).toBe(7);
});
