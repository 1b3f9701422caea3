// The 3D view: the map's area as lit terrain, from an eye that orbits its middle.
import { CAVE_STEPS } from "../engine/chunk-data";
import type { WorldHandle } from "../engine/engine";
import { clamp, clampCamera, nearestPowerOfTwo, FINEST_STEP } from "../map/frame";
import { element, setText } from "../shell/dom";
import { latest } from "../shell/latest";
import type { Camera, Studio, View } from "../state";
import { attachControls } from "./orbit-controls";
import { measureRelief, wholeSpan, type Relief, type Square } from "./relief";
import { Stage, withinWorld, type Director, type Frame } from "./stage";
import type { Streamer } from "./streamer";

const KEYS = "Drag or arrows: orbit · with Shift: move · wheel, + or −: zoom · Home: face north";
// In sides of the square in view.
const EYE_DISTANCE = 0.72;
const EYE_CLEARANCE = 0.04;
const HORIZON = 3.5;
const SHADOW_RADII = [0.5, 1, 2, HORIZON];

const FIELD_OF_VIEW = 52;
const FIRST_PITCH = -0.42;
const PITCHES = [-Math.PI / 2, -0.1] as const;
/** The planner's coarsest step allows no more. */
const WIDEST_SPAN = 1e8;
const PIXELS_PER_QUAD = 2;
const MOST_QUADS_ACROSS = 768;
/** After a zoom, the old land stands in for at most this long. */
const HANDOVER_SECONDS = 1.5;
/** The share of the way to a new height that the eye goes in a second. */
const EASING = 8;

class Orbit implements Director {
  readonly stage: Stage;
  readonly #studio: Studio;
  readonly #scale = element("span");
  readonly #trueScale = element("input", { type: "checkbox" });
  #heading = 0;
  #pitch = FIRST_PITCH;
  #subject: (Square & { world: WorldHandle }) | undefined;
  #relief: Relief | undefined;
  #isMeasuring = false;
  #base = NaN;
  #land: { streamer: Streamer; key: string; age: number } | undefined;
  #standIn: Streamer | undefined;

  constructor(host: HTMLElement, studio: Studio) {
    const tools = [this.#scale, element("label", {}, this.#trueScale, "True scale")];
    this.#studio = studio;
    this.stage = new Stage(host, studio, this, { name: "3D terrain", keys: KEYS, tools });
    attachControls(this.stage.canvas, {
      turn: (heading, pitch) => {
        this.#heading += heading;
        this.#pitch = clamp(this.#pitch + pitch, ...PITCHES);
      },
      slide: (right, ahead) => {
        const [sin, cos] = [Math.sin(this.#heading), Math.cos(this.#heading)];
        this.#move(right * cos + ahead * sin, ahead * cos - right * sin, 1);
      },
      zoom: (factor) => this.#move(0, 0, factor),
      home: () => ([this.#heading, this.#pitch] = [0, FIRST_PITCH]),
    });
  }

  frame(world: WorldHandle, seconds: number): Frame | null {
    const { clientWidth, clientHeight } = this.stage.canvas;
    const pixels = Math.max(clientWidth, clientHeight);
    const span = Math.min(pixels * this.#camera().step, WIDEST_SPAN);
    const { x, y } = withinWorld(this.#camera(), 2 * HORIZON * span);
    const old = this.#subject;
    if (world !== old?.world || x !== old.x || y !== old.y || span !== old.span) {
      this.#subject = { world, x, y, span };
      this.#isMeasuring = true;
      this.#measure();
    }
    const streamer = this.#stream(world, { x, y, span }, pixels, seconds);
    if (!this.#relief) return null;
    const { base, murkyDepth } = this.#relief;
    const heightScale = this.#trueScale.checked ? 1 : this.#relief.scale;
    setText(this.#scale, `Heights × ${Number(heightScale.toPrecision(2))}`);
    const isFar = Math.abs(base - this.#base) * heightScale > span / pixels;
    this.#base = isFar ? this.#base + (base - this.#base) * Math.min(EASING * seconds, 1) : base;

    const [heading, pitch] = [this.#heading, this.#pitch];
    const focus = { x, y, height: this.#base * heightScale };
    const run = EYE_DISTANCE * span * Math.cos(pitch);
    const eye = { x: x - run * Math.sin(heading), y: y - run * Math.cos(heading), height: 0 };
    const under = streamer.isSettled ? streamer.groundAt(eye.x, eye.y) : null;
    eye.height = Math.max(
      focus.height - EYE_DISTANCE * span * Math.sin(pitch),
      under ? (under.height + under.depth) * heightScale + EYE_CLEARANCE * span : -Infinity,
    );
    const shot = {
      ...{ eye, heading, pitch, focus, heightScale, murkyDepth },
      fieldOfView: FIELD_OF_VIEW,
      near: (EYE_CLEARANCE * span) / 2,
      horizon: HORIZON * span,
      radii: SHADOW_RADII.map((radius) => radius * span),
      seaLevel: world.info.seaLevel,
    };
    const isComplete = streamer.isSettled && !this.#standIn && !this.#isMeasuring && !isFar;
    return { shot, streamer, isComplete };
  }

  stop(): void {
    this.#land?.streamer.dispose();
    this.#standIn?.dispose();
    this.#land = this.#standIn = this.#subject = this.#relief = undefined;
    this.#base = NaN;
  }

  /** A planner has one finest step and one horizon, so each doubling of the zoom has its own. */
  #stream(world: WorldHandle, square: Square, pixels: number, seconds: number): Streamer {
    const span = nearestPowerOfTwo(square.span);
    const across = nearestPowerOfTwo(Math.min(pixels / PIXELS_PER_QUAD, MOST_QUADS_ACROSS) / 1.2);
    const options = {
      step: Math.max(span / across, world.info.caves.length > 0 ? CAVE_STEPS[0] : FINEST_STEP),
      quads: clamp(across / 8, 16, 64),
      horizon: Math.SQRT2 * (HORIZON + EYE_DISTANCE) * span,
      detail: 2,
    };
    const key = JSON.stringify(options);
    if (key !== this.#land?.key) {
      if (this.#standIn) this.#land?.streamer.dispose();
      else this.#standIn = this.#land?.streamer;
      this.#land = { streamer: this.stage.createStreamer(world, options), key, age: 0 };
    }
    const { streamer } = this.#land;
    streamer.setWorld(world);
    streamer.update({ x: square.x, y: square.y }, seconds);
    this.#land.age += seconds;
    if (streamer.isSettled || this.#land.age > HANDOVER_SECONDS) {
      this.#standIn?.dispose();
      this.#standIn = undefined;
    }
    return this.#standIn ?? streamer;
  }

  readonly #measure = latest(
    async (signal) => {
      if (!this.#subject) return;
      const { world, ...square } = this.#subject;
      this.#relief = await measureRelief(this.#studio.engine, world, square, signal);
      this.#isMeasuring = false;
      this.stage.fail("");
    },
    (cause) => this.stage.fail(cause),
  );

  #camera(): Camera {
    const { camera, world } = this.#studio.store.get();
    const span = world ? wholeSpan(world) / 2 : 1;
    return camera ?? { x: 0, y: 0, step: span / Math.max(this.stage.canvas.clientWidth, 1) };
  }

  #move(east: number, north: number, factor: number): void {
    const { x, y, step } = this.#camera();
    const camera = clampCamera({ x: x + east * step, y: y + north * step, step: step * factor });
    this.#studio.store.set({ camera });
  }
}

export function mountOrbit(host: HTMLElement, studio: Studio): View {
  return new Orbit(host, studio).stage;
}
