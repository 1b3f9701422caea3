// Fills the caller's typed arrays with channels.
import { bytesOf, type Frame } from "./core.js";
import { FarwoldError } from "./error.js";
import { f32, packFlags, u32 } from "./layout.js";
import * as api from "./headers.js";
import type { Grid, Kind, Outputs } from "./types.js";

type ElementType = keyof typeof api.TYPE;

/** Names, unlike `instanceof`, also match arrays from another frame. */
const ARRAY_TYPES = new Map<string, ElementType>([
  ["Float32Array", "f32"],
  ["Float64Array", "f64"],
  ["Uint8Array", "u8"],
  ["Uint16Array", "u16"],
  ["Int32Array", "i32"],
]);

export function find(frame: Frame, world: number, kind: Kind, name: string): number {
  const text = frame.putText(name);
  return frame.result(u32, (index, error) =>
    frame.c.fwl_world_find(world, api.KIND[kind], text, index, error),
  );
}

export function putGrid(frame: Frame, grid: Grid): number {
  return frame.put(api.grid, { ...grid, flags: packFlags(api.GRID_FLAGS, grid) });
}

type Fill = (outputs: number, count: number, error: number) => number;

/** @returns Where `fill` has written each channel. */
function fillMemory(
  frame: Frame,
  world: number,
  wanted: { name: string; type: ElementType; capacity: number }[],
  fill: Fill,
): number[] {
  const outputs = wanted.map(({ name, type, capacity }) => {
    const channel = find(frame, world, "channel", name);
    return { type, capacity, channel, data: frame.allocate(capacity) };
  });
  const at = frame.putAll(api.output, outputs);
  frame.check((error) => fill(at, outputs.length, error));
  return outputs.map(({ data }) => data);
}

/** The arrays are the module's own memory, and last as long as the frame. */
export function fillViews<Name extends string>(
  frame: Frame,
  world: number,
  names: readonly Name[],
  samples: number,
  fill: Fill,
): Record<Name, Float32Array> {
  const capacity = samples * f32.size;
  const wanted = names.map((name) => ({ name, type: "f32" as const, capacity }));
  const views = fillMemory(frame, world, wanted, fill).map((data, index) => [
    names[index],
    new Float32Array(frame.view.buffer, data, samples),
  ]);
  return Object.fromEntries(views) as Record<Name, Float32Array>;
}

/** Has `fill` write `samples` values of each channel, and copies them to the start of its array. */
export function fillOutputs(
  frame: Frame,
  world: number,
  outputs: Outputs,
  samples: number,
  fill: Fill,
): void {
  const wanted = Object.entries(outputs).map(([name, array]) => {
    const type = ARRAY_TYPES.get(array[Symbol.toStringTag]);
    if (!type) {
      const choices = [...ARRAY_TYPES.keys()].join(", ");
      throw new FarwoldError("argument", `"${name}" needs one of ${choices}`);
    }
    if (array.length < samples) {
      throw new FarwoldError(
        "argument",
        `"${name}" has room for ${array.length} of ${samples} samples`,
      );
    }
    return { name, array, type, capacity: samples * array.BYTES_PER_ELEMENT };
  });
  fillMemory(frame, world, wanted, fill).forEach((data, index) => {
    const { array, capacity } = wanted[index];
    bytesOf(array).set(frame.bytes(data, capacity));
  });
}
