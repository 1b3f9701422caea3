// A cross-section through the caves along a line. A click on it walks there.
import type { Point, WorldHandle } from "../engine/engine";
import { distance } from "../draw/shapes";
import { element } from "../shell/dom";
import { latest } from "../shell/latest";
import type { Studio } from "../state";
import { walk } from "./walk";

const COLUMNS = 640;
const MAX_ROWS = 400;
const GROUND_SAMPLES = 9;
/** In units: the longest line, and what is shown over the highest ground and under the lowest. */
export const LONGEST_SECTION = 2000;
const SKY = 12;
const DEPTH = 80;
/** How far from a click a passage is looked for, in pixels, and the height that a walker needs. */
const REACH = 12;
const HEADROOM = 2;

interface Cut {
  world: WorldHandle;
  step: number;
  z: number;
  rows: number;
}

/** It follows edits for as long as it is on the page. */
export function createSection(
  studio: Studio,
  from: Point,
  to: Point,
): HTMLCanvasElement & { redraw(): void } {
  const { engine, store } = studio;
  const canvas = element("canvas", { role: "img", "aria-label": "Section", width: `${COLUMNS}` });
  const length = distance(from, to);
  const direction: [number, number] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const at = (way: number): Point => ({
    x: from.x + way * direction[0],
    y: from.y + way * direction[1],
  });
  const groundOf = async (world: WorldHandle, way: number): Promise<number> => {
    const grid = { ...at(way), step: 1, columns: 1, rows: 1 };
    return (await engine.grid(world, grid, ["height"], { priority: 0 })).height[0];
  };
  let cut: Cut | undefined;

  async function draw(signal: AbortSignal): Promise<void> {
    const { world } = store.get();
    if (!world?.info.caves.length) return;
    canvas.ariaBusy = "true";
    const ways = Array.from(
      { length: GROUND_SAMPLES },
      (_, i) => (length * i) / (GROUND_SAMPLES - 1),
    );
    const heights = await Promise.all(ways.map((way) => groundOf(world, way)));
    const z = Math.floor(Math.min(...heights) - DEPTH);
    const span = Math.max(...heights) + SKY - z;
    const step = Math.max(length / COLUMNS, span / MAX_ROWS);
    const [columns, rows] = [Math.ceil(length / step), Math.ceil(span / step)];
    const view = { ...from, z, direction, step, columns, rows, approximate: false };
    const picture = await engine.draw(world, view, { signal, priority: 0 });
    cut = { world, step, z, rows };
    Object.assign(canvas, { width: columns, height: rows, ariaBusy: "false" });
    canvas.getContext("2d")!.putImageData(picture, 0, 0);
  }

  /** Into the passage nearest to the click, or onto the ground if there is none. */
  async function enter({ world, step, z, rows }: Cut, column: number, row: number): Promise<void> {
    const corner = { ...at((column - REACH) * step), z: z + (rows - row - REACH) * step };
    const side = 2 * REACH;
    const view = { ...corner, direction, step, columns: side, rows: side, approximate: false };
    const open = await engine.draw(world, { ...view, channel: "density", range: [-0.6, -0.5] });
    const clicked = { x: REACH, y: REACH };
    // The ramp's dark end is air that is clear of the walls.
    const [nearest = clicked] = Array.from({ length: side * side }, (_, i) => i)
      .filter((i) => open.data[4 * i + 1] < 128)
      .map((i) => ({ x: i % side, y: Math.floor(i / side) }))
      .sort((a, b) => distance(a, clicked) - distance(b, clicked));
    const way = (column - REACH + nearest.x) * step;
    const depth = (await groundOf(world, way)) - (corner.z + (side - 1 - nearest.y) * step);
    const isInside = nearest !== clicked && depth > HEADROOM;
    walk(studio, at(way), at(way + 1), isInside ? -Number(depth.toFixed(1)) : 0);
  }

  canvas.addEventListener("click", ({ offsetX, offsetY }) => {
    const column = (offsetX * canvas.width) / canvas.clientWidth;
    const row = (offsetY * canvas.height) / canvas.clientHeight;
    if (cut) enter(cut, column, row).catch((fault: Error) => studio.notify(fault.message));
  });
  const redraw = latest(draw, studio.notify);
  redraw();
  return Object.assign(canvas, { redraw });
}
