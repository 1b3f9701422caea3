// The most that the studio puts in a zip. A browser has one thread for it, and holds it in memory.
import type { Grid } from "../engine/engine";

const MOST_SIDE = 2049;
export const MOST_BYTES = 512 << 20;

const ADVICE = "Zoom in, or copy the command, which has no such limit.";

export function checkSamples({ columns, rows }: Grid): void {
  if (columns * rows <= MOST_SIDE ** 2) return;
  throw new Error(
    `A zip holds at most ${MOST_SIDE} × ${MOST_SIDE} samples, and this is ${columns} × ${rows}. ${ADVICE}`,
  );
}

export function checkBytes(count: number, most: number): void {
  if (count > most) throw new Error(`A zip holds at most ${most >> 20} MiB of files. ${ADVICE}`);
}
