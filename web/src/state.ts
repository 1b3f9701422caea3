// The state that the studio's parts share, and the store through which they watch it.
import type { Engine, Finding, WorldHandle } from "./engine/engine";

/** For a ring, "map" is its side view and the others are the round planet. */
export const VIEW_MODES = ["map", "3d", "walk"] as const;
export type ViewMode = (typeof VIEW_MODES)[number];

/** The view's centre, and world units per CSS pixel. */
export interface Camera {
  x: number;
  y: number;
  step: number;
}

/** How the walker, who is at the camera's centre, stands. */
export interface Pose {
  /** In degrees, clockwise from north and up from level. */
  heading: number;
  pitch: number;
  /** Above the ground; 0 on foot, and negative in a cave. */
  altitude: number;
}

export const FIRST_POSE: Pose = { heading: 0, pitch: 0, altitude: 0 };

export interface State {
  /** Changes when another document is opened, and not when this one is edited. */
  documentId: number;
  /** Changes when the engine is given more tilesets or images. */
  artVersion: number;
  /** What the editor holds. */
  text: string;
  /** As typed. */
  seed: string;
  /** The errors and warnings of `text`. */
  findings: Finding[];
  /** The last good world. It stays up while `text` has errors. */
  world: WorldHandle | null;
  /** While it is null, the map chooses a good first view of the recipe, and sets it. */
  camera: Camera | null;
  /** Null until the first walk. */
  pose: Pose | null;
  mode: ViewMode;
  /** The first of the seeds that are shown side by side; null while the mode's view is shown. */
  sheet: string | null;
  channel: string | null;
  level: number;
}

/** The world of the text and the seed as they are now, unless they have errors or are being read. */
export function currentWorld({ world, text, seed }: Readonly<State>): WorldHandle | null {
  return world?.text === text && world.seed === seed ? world : null;
}

export function errorsOf({ findings }: Readonly<State>): Finding[] {
  return findings.filter(({ severity }) => severity === "error");
}

export type Listener = (state: Readonly<State>) => void;

export interface Store {
  get(): Readonly<State>;
  set(change: Partial<State>): void;
  /** Calls `listener` at once, and whenever one of `keys` gets another value. */
  watch(keys: (keyof State)[], listener: Listener): void;
}

export interface Studio {
  store: Store;
  engine: Engine;
  /** Gives a function that takes the message down. */
  notify: (message: string) => () => void;
}

export interface View {
  picture(): Promise<Blob>;
  /** The ground in view, from its lowest x and y. */
  area(): { x: number; y: number; width: number; height: number };
}

export function createStore(initial: State): Store {
  let state = initial;
  const watchers: { keys: (keyof State)[]; listener: Listener; seen: State }[] = [];
  return {
    get: () => state,
    set(change) {
      state = { ...state, ...change };
      // A listener may set the state too, so each is compared with what it last saw.
      for (const watcher of watchers) {
        if (watcher.keys.every((key) => Object.is(watcher.seen[key], state[key]))) continue;
        watcher.seen = state;
        watcher.listener(state);
      }
    },
    watch(keys, listener) {
      watchers.push({ keys, listener, seen: state });
      listener(state);
    },
  };
}
