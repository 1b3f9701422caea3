// Fits a grid that an export target takes over the view, and words the command that exports it.
import type { Area, Grid } from "../engine/engine";
import { clamp, FINEST_STEP, WORLD_EDGE } from "../map/frame";

interface Target {
  label: string;
  /** For a target of fixed square sizes: its side nearest to this power of two. */
  side?: (size: number) => number;
  steps?: [number, number];
  /** The most samples on a side, where `steps` can make them many. */
  longest?: number;
}

export const TARGETS = {
  unity: { label: "Unity", side: (size) => size + 1, steps: [FINEST_STEP, 3125] },
  unreal: { label: "Unreal", side: (size) => (size / 64) * 63 + 1 },
  godot: { label: "Godot", steps: [0.25, 100], longest: 16384 },
  gltf: { label: "glTF" },
  tiled: { label: "Tiled", steps: [1, 1], longest: 16384 },
  png16: { label: "16-bit PNG" },
} satisfies Record<string, Target>;

export type TargetName = keyof typeof TARGETS;

/** Up by a sixteenth at most, to a number that is exact in binary and short in decimal. */
function roundStep(step: number): number {
  const unit = Math.max(FINEST_STEP, 2 ** (Math.floor(Math.log2(step)) - 4));
  return Math.ceil(step / unit) * unit;
}

/** A grid around the middle of `view` that covers it with about `size` samples on its longer side. */
export function fitGrid(view: Area, name: TargetName, size: number): Grid {
  const { side, steps = [FINEST_STEP, Infinity], longest = Infinity }: Target = TARGETS[name];
  const extent = Math.min(Math.max(view.width, view.height), WORLD_EDGE);
  const step = clamp(roundStep(extent / (side?.(size) ?? size)), ...steps);
  const fit = (start: number, length: number): [number, number] => {
    const count = side?.(size) ?? clamp(Math.ceil(Math.min(length, extent) / step), 2, longest);
    // An export looks at the samples around it, and glTF may add a row to close its mesh.
    const edge = Math.floor(WORLD_EDGE / step) - 3;
    const first = Math.round((start + length / 2) / step - count / 2);
    return [clamp(first, -edge, edge - count) * step, count];
  };
  const [x, columns] = fit(view.x, view.width);
  const [y, rows] = fit(view.y, view.height);
  return { x, y, step, columns, rows, level: name === "tiled" ? view.level : 0 };
}

/** One word of a POSIX shell. */
function quote(word: string): string {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** The options of `farwold export` that say what it writes. */
export function exportOptions(seed: bigint, name: TargetName, grid: Grid): string[] {
  const { x, y, step, columns, rows, level } = grid;
  const words = [
    // As a number, since the program would take the text "random" as an order.
    ["--seed", seed, "--to", name],
    ["--area", [x, y, columns * step, rows * step].join(), "--step", step],
    level ? ["--level", level] : [],
  ];
  return words.flat().map(String);
}

/** The program refuses a folder that holds another export, so the name has a hash of `sources`. */
export function folderName(name: TargetName, sources: string[]): string {
  // FNV-1a.
  const hash = new TextEncoder()
    .encode(sources.join("\0"))
    .reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5);
  return `export-${name}-${(hash >>> 0).toString(16).padStart(8, "0")}`;
}

/** `recipe` is a file's name or a built-in's. */
export function exportCommand(recipe: string, options: string[], folder: string): string {
  const operand = recipe.startsWith("-") ? `./${recipe}` : recipe;
  return ["farwold", "export", operand, ...options, "-o", folder].map(quote).join(" ");
}
