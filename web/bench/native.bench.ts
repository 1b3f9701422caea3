// The npm package in Chromium against native SSE2, on the same fresh ground in turns.
import { execFileSync } from "node:child_process";
import type * as Package from "../../bindings/wasm/src/index";
import { builtinText, expect, test } from "../tests/support";
import { printRow, compareTimes } from "./timing";

const PACKAGE = "../bindings/wasm";
const PROGRAM = process.env.NATIVE_TURN ?? "../build/benchmark/bench/native_turn";

function noise(height: object): string {
  const biomes = [{ name: "a", height: { scale: 256, octaves: 6, ...height } }];
  return JSON.stringify({ format: 1, biomes });
}

/** Runs in the page, and does what bench/native_turn.c does. */
function browserTurn(farwold: Package.Farwold, [text, grid]: [string, Package.Grid]): number[] {
  const recipe = farwold.parse(text);
  const world = recipe.createWorld(1);
  const channels = ["height", "biome"] as const;
  world.readGrid({ ...grid, firstRow: -2 * grid.rows }, channels, () => {});
  const start = performance.now();
  const found = world.readGrid(grid, channels, ({ height }) => [
    performance.now() - start,
    height.reduce((sum, each) => sum + each, 0),
  ]);
  world.destroy();
  recipe.destroy();
  return found;
}

test("WebAssembly against native SSE2", async ({ page }) => {
  execFileSync("npx", ["tsc", "-p", PACKAGE]);
  await page.route("**/package/*", (route) => {
    const file = route.request().url().split("/").at(-1);
    return route.fulfill(file ? { path: `${PACKAGE}/dist/${file}` } : { contentType: "text/html" });
  });
  await page.goto("package/");
  const farwold = await page.evaluateHandle<Package.Farwold>(
    'import("./index.js").then(({ load }) => load())',
  );
  const scenes: [name: string, text: string, step: number, side: number][] = [
    ["Perlin, 6 octaves", noise({ noise: "perlin" }), 1, 2048],
    ["Perlin, warped", noise({ noise: "perlin", warp: 80 }), 1, 1024],
    ["simplex, 6 octaves", noise({ noise: "simplex" }), 1, 1024],
    ["cellular, 6 octaves", noise({ noise: "cellular" }), 1, 1024],
    ["continents", builtinText("continents"), 1, 512],
    ["continents at step 16", builtinText("continents"), 16, 384],
    ["highlands", builtinText("highlands"), 1, 512],
    ["survival", builtinText("survival"), 1, 512],
  ];
  printRow("\nheight and biome", "browser, ms", "SSE2, ms", "ratio", "target");
  for (const [name, text, step, side] of scenes) {
    await compareTimes(name, 2, async (round) => {
      const grid = { x: round * 1e5, y: 0, step, columns: side, rows: side };
      const [taken, sum] = await farwold.evaluate(browserTurn, [text, grid] as [
        string,
        Package.Grid,
      ]);
      const printed = execFileSync(PROGRAM, [text, grid.x, step, side].map(String));
      const [nativeTaken, nativeSum] = printed.toString().split(" ").map(Number);
      expect(sum).toBe(nativeSum);
      return [taken, nativeTaken];
    });
  }
});
