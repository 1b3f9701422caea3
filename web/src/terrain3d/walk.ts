// The walk: the world from the ground. The walker stands at the map's centre, and moves it.
import type { WorldHandle } from "../engine/engine";
import { element, setText } from "../shell/dom";
import { latest } from "../shell/latest";
import { FIRST_POSE, type Camera, type Pose, type Studio, type View } from "../state";
import { Stage, withinWorld, type Director, type Frame } from "./stage";
import type { Streamer } from "./streamer";
import { firstViewpoint } from "./viewpoint";
import { attachControls, type Intent } from "./walk-controls";
import { Walker } from "./walker";

const KEYS =
  "W, A, S, D: move · drag: look · double click: hold the mouse · Shift: run · F: fly · Space, C: up, down";
const HORIZON = 16_000;
const FIELD_OF_VIEW = 60;
const SHADOW_RADII = [32, 160, 900, HORIZON * 0.7];
/** A narrower canvas cannot show the detail of full-sized chunks. */
const FULL_DETAIL_PIXELS = 400;
/** After a stall, the walker does not leap. */
const LONGEST_FRAME = 0.25;
/** While it moves, the map and the link follow this often. */
const PUBLISH_SECONDS = 0.5;

class Walk implements Director {
  readonly stage: Stage;
  readonly #studio: Studio;
  readonly #place = element("span", { class: "terrain-place" });
  readonly #flight = element("input", { type: "checkbox" });
  readonly #intent: () => Intent;
  #land: Streamer | undefined;
  #walker: Walker | undefined;
  /** What the store held when the walker was last in step with it. */
  #published: { camera: Camera; pose: Pose } | undefined;
  #unpublished = 0;
  #isStarting = false;

  constructor(host: HTMLElement, studio: Studio) {
    const tools = [this.#place, element("label", {}, this.#flight, "Fly")];
    this.#studio = studio;
    this.stage = new Stage(host, studio, this, { name: "Walk", keys: KEYS, tools });
    this.stage.isAnimated = true;
    this.#intent = attachControls(this.stage.canvas, {
      look: (heading, pitch) => this.#walker?.look(heading, pitch),
      toggleFlight: () => this.#flight.click(),
    });
    this.#flight.addEventListener("change", () => {
      if (this.#walker) this.#walker.isFlying = this.#flight.checked;
      this.stage.canvas.focus();
    });
  }

  frame(world: WorldHandle, seconds: number): Frame | null {
    const walker = this.#follow();
    if (!walker) return null;
    const quads = this.stage.canvas.clientWidth < FULL_DETAIL_PIXELS ? 16 : 64;
    const land = (this.#land ??= this.stage.createStreamer(world, { horizon: HORIZON, quads }));
    const intent = this.#intent();
    walker.move(intent, land, Math.min(seconds, LONGEST_FRAME));
    const { x, y } = Object.assign(walker, withinWorld(walker, HORIZON));
    const { heading, pitch, altitude } = walker;
    land.setWorld(world);
    land.update({ x, y, altitude: walker.isUnderground ? 0 : altitude }, seconds);
    this.#unpublished += seconds;
    const isMoving = intent.ahead || intent.right || intent.up || intent.turn;
    if (!isMoving || this.#unpublished > PUBLISH_SECONDS) this.#publish();

    const stance = walker.stance(land);
    if (!stance && !land.fault) return null;
    const eye = { x, y, height: (stance?.height ?? 0) + altitude };
    const cave = walker.isUnderground ? stance?.space : undefined;
    const depth = cave ? ` · ${(cave.ground.height - eye.height).toFixed(0)} under the ground` : "";
    setText(
      this.#place,
      `${Math.floor(x)}, ${Math.floor(y)} · height ${eye.height.toFixed(0)}${depth}`,
    );
    const shot = {
      ...{ eye, heading, pitch, focus: eye, radii: SHADOW_RADII, heightScale: 1, murkyDepth: 1 },
      fieldOfView: FIELD_OF_VIEW,
      near: cave ? 0.1 : Math.max(0.2, altitude / 100),
      isSubmerged: cave && eye.height < cave.water,
      horizon: HORIZON,
      seaLevel: world.info.seaLevel,
    };
    return { shot, streamer: land, isComplete: land.isSettled };
  }

  stop(): void {
    this.#publish();
    this.#land?.dispose();
    this.#land = this.#walker = this.#published = undefined;
    if (document.pointerLockElement === this.stage.canvas) document.exitPointerLock();
  }

  #isInStep(): boolean {
    const { camera, pose } = this.#studio.store.get();
    return camera === this.#published?.camera && pose === this.#published.pose;
  }

  /** The walker, who is moved to wherever the map or a link has gone. */
  #follow(): Walker | undefined {
    const { camera, pose } = this.#studio.store.get();
    if (this.#isInStep()) return this.#walker;
    if (camera && !pose && !this.#isStarting) {
      this.#isStarting = true;
      this.#start();
    }
    if (!camera || !pose) return undefined;
    this.#isStarting = false;
    this.#published = { camera, pose };
    this.#walker = new Walker(camera, pose);
    this.#flight.checked = this.#walker.isFlying;
    return this.#walker;
  }

  #publish(): void {
    if (!this.#walker || !this.#published || !this.#isInStep()) return;
    const { x, y, pose } = this.#walker;
    const now = { camera: { ...this.#published.camera, x, y }, pose };
    this.#unpublished = 0;
    if (JSON.stringify(now) === JSON.stringify(this.#published)) return;
    this.#published = now;
    this.#studio.store.set(now);
  }

  readonly #start = latest(
    async (signal) => {
      const { engine, store } = this.#studio;
      const { world, camera } = store.get();
      if (world && camera) {
        const { place, pose } = await firstViewpoint(engine, world, camera, { signal });
        if (camera === store.get().camera) {
          store.set({ camera: { x: place.x, y: place.y, step: camera.step }, pose });
        }
      }
      this.#isStarting = false;
    },
    () => this.#studio.store.set({ pose: FIRST_POSE }),
  );
}

export function mountWalk(host: HTMLElement, studio: Studio): View {
  return new Walk(host, studio).stage;
}
