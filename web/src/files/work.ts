// A piece of work: a recipe, its seed and the view of it. Checks one that comes from outside.
import { FINEST_STEP, WORLD_EDGE } from "../map/frame";
import type { Camera, State } from "../state";

export type Scene = Pick<State, "text" | "seed" | "camera" | "mode" | "channel" | "level">;

export interface Work extends Scene {
  fileName: string;
  /** Whether `text` is in no file: it was edited, or came from a link. */
  unsaved: boolean;
}

export const LONGEST_SEED = 256;
const LONGEST_CHANNEL = 256;
const DEEPEST_LEVEL = 255;

/** New work on a recipe. The editor knows one kind of line end. */
export function workOn(text: string, fileName: string, seed = "1"): Work {
  const view = { camera: null, mode: "map", channel: null, level: 0 } as const;
  return { ...view, text: text.replace(/\r\n?/g, "\n"), seed, fileName, unsaved: false };
}

export function sceneOf({ text, seed, camera, mode, channel, level }: Scene): Scene {
  return { text, seed, camera, mode, channel, level };
}

/** The view may differ. */
export function isSameWork(a: Work, b: Work): boolean {
  return (["text", "seed", "fileName", "unsaved"] as const).every((key) => a[key] === b[key]);
}

function isWithin(value: unknown, least: number, most: number): boolean {
  return typeof value === "number" && value >= least && value <= most;
}

function isLine(value: unknown, longest: number): boolean {
  return typeof value === "string" && value.length <= longest && !/[\0\r\n]/.test(value);
}

function isCamera(camera: Partial<Camera> | undefined): boolean {
  return (
    isWithin(camera?.x, -WORLD_EDGE, WORLD_EDGE) &&
    isWithin(camera?.y, -WORLD_EDGE, WORLD_EDGE) &&
    isWithin(camera?.step, FINEST_STEP / 16, WORLD_EDGE / 256)
  );
}

/** The name of the first part that cannot be used, or undefined if all can. */
export function faultyPart(scene: Scene): string | undefined {
  const isSound = {
    seed: isLine(scene.seed, LONGEST_SEED),
    view: scene.camera === null || isCamera(scene.camera),
    mode: scene.mode === "map" || scene.mode === "3d",
    channel: scene.channel === null || isLine(scene.channel, LONGEST_CHANNEL),
    level: Number.isInteger(scene.level) && isWithin(scene.level, 0, DEEPEST_LEVEL),
  };
  return Object.entries(isSound).find(([, sound]) => !sound)?.[0];
}
