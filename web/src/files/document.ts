// A document: a recipe, its seed and the view of it. Validates one that comes from outside.
import { FINEST_STEP, WORLD_EDGE } from "../map/frame";
import { VIEW_MODES, type Camera, type Pose, type State } from "../state";
import { DEEPEST_CAVE, HIGHEST_FLIGHT } from "../terrain3d/walker";

export const SNAPSHOT_KEYS = [
  "text",
  "seed",
  "camera",
  "pose",
  "mode",
  "sheet",
  "channel",
  "level",
] as const;
export type Snapshot = Pick<State, (typeof SNAPSHOT_KEYS)[number]>;

export interface StudioDocument extends Snapshot {
  fileName: string;
  /** Whether `text` is in no file: it was edited, or came from a link. */
  unsaved: boolean;
}

export const LONGEST_SEED = 256;
const LONGEST_CHANNEL = 256;
const DEEPEST_LEVEL = 255;

/** The editor knows one kind of line end. */
export function newDocument(text: string, fileName: string, seed = "1"): StudioDocument {
  const view = {
    camera: null,
    pose: null,
    mode: "map",
    sheet: null,
    channel: null,
    level: 0,
  } as const;
  return { ...view, text: text.replace(/\r\n?/g, "\n"), seed, fileName, unsaved: false };
}

export function snapshotOf(whole: Snapshot): Snapshot {
  return Object.fromEntries(SNAPSHOT_KEYS.map((key) => [key, whole[key] ?? null])) as Snapshot;
}

/** The view may differ. */
export function isSameDocument(a: StudioDocument, b: StudioDocument): boolean {
  return (["text", "seed", "fileName", "unsaved"] as const).every((key) => a[key] === b[key]);
}

function isWithin(value: unknown, least: number, most: number): boolean {
  return typeof value === "number" && value >= least && value <= most;
}

function isLine(value: unknown, longest: number): boolean {
  return typeof value === "string" && value.length <= longest && !/[\0\r\n]/.test(value);
}

export function isSeed(value: string): boolean {
  return isLine(value, LONGEST_SEED) && value.trim() !== "";
}

function isCamera(camera: Partial<Camera> | undefined): boolean {
  return (
    isWithin(camera?.x, -WORLD_EDGE, WORLD_EDGE) &&
    isWithin(camera?.y, -WORLD_EDGE, WORLD_EDGE) &&
    isWithin(camera?.step, FINEST_STEP / 16, WORLD_EDGE / 256)
  );
}

function isPose({ heading, pitch, altitude }: Pose): boolean {
  return (
    isWithin(heading, 0, 360) &&
    isWithin(pitch, -90, 90) &&
    isWithin(altitude, -DEEPEST_CAVE, HIGHEST_FLIGHT)
  );
}

/** The name of the first part that cannot be used, or undefined if all can. */
export function invalidField(snapshot: Snapshot): string | undefined {
  const isSound = {
    seed: isSeed(snapshot.seed),
    view: snapshot.camera === null || isCamera(snapshot.camera),
    pose: !snapshot.pose || isPose(snapshot.pose),
    mode: VIEW_MODES.includes(snapshot.mode),
    sheet: !snapshot.sheet || isSeed(snapshot.sheet),
    channel: snapshot.channel === null || isLine(snapshot.channel, LONGEST_CHANNEL),
    level: Number.isInteger(snapshot.level) && isWithin(snapshot.level, 0, DEEPEST_LEVEL),
  };
  return Object.entries(isSound).find(([, sound]) => !sound)?.[0];
}
