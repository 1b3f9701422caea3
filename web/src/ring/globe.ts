// The Ring view: the round planet, which spins, and zooms down to the tiles of its surface.
import type { Area, Point, WorldHandle } from "../engine/engine";
import { LatestRequest } from "../map/latest-request";
import { areaOf, clamp, clampStep, wrap } from "../map/frame";
import { notchFrom, type Gestures } from "../map/gestures";
import { Layer, type Quality } from "../map/layer";
import { Legend } from "../map/legend";
import { groundAround } from "../map/framing";
import { Readout } from "../map/readout";
import { Viewport } from "../map/viewport";
import type { Scene } from "../map/tiling";
import type { Camera, Studio, View } from "../state";
import {
  bend,
  isClose,
  placeAt,
  planeFrame,
  reachOf,
  sideFrame,
  turnToPlane,
  type Orbit,
} from "./orbit";

/** An edit that changes the planet's reach by less than this share leaves its scale alone. */
const REACH_SLACK = 0.04;

interface Planet {
  round: Scene;
  side: Scene;
  radius: number;
  /** From the centre to the top of the sky. */
  reach: number;
}

function planetOf(world: WorldHandle, reach: number): Planet {
  const side: Scene = { world, channel: null, level: 0, form: "tiles" };
  const radius = world.info.circumference / (2 * Math.PI);
  return { side, round: { ...side, form: "globe" }, radius, reach };
}

class Globe implements View {
  readonly #studio: Studio;
  readonly #viewport: Viewport;
  readonly #round: Layer;
  readonly #side: Layer;
  readonly #sideCanvas = document.createElement("canvas");
  readonly #legend: Legend;
  readonly #readout: Readout;
  readonly #measuring: LatestRequest;
  readonly #groundRequest: LatestRequest;
  #measured: WorldHandle | null = null;
  #camera: Camera | null = null;
  #hasFailed = false;
  #pointer: Point | null = null;
  #planet: Planet | null = null;
  /** How far above the ground the user has dragged the view. */
  #lift = 0;
  /** Set on coming from the side view, until the whole planet has been framed. */
  #wantsWhole = false;
  /** The side view's step, which it gets back if the user does not zoom here. */
  #sideStep: number | null = null;

  constructor(element: HTMLElement, studio: Studio) {
    const { engine, store } = studio;
    const update = this.#update.bind(this);
    const paint = this.#paint.bind(this);
    const viewport = new Viewport(element, {
      label: "Planet",
      gestures: this.#gestures(),
      update,
      paint,
    });
    const fail = (error: unknown): void => {
      this.#hasFailed = true;
      viewport.fail(error);
    };
    this.#studio = studio;
    this.#viewport = viewport;
    this.#round = new Layer(engine, viewport);
    this.#side = new Layer(engine, viewport);
    this.#legend = new Legend(engine, update);
    this.#readout = new Readout(engine);
    this.#measuring = new LatestRequest(fail);
    this.#groundRequest = new LatestRequest(fail);
    element.append(this.#legend.element, this.#readout.element);
    store.watch(["mode"], this.#changeMode.bind(this));
    store.watch(["text", "seed"], ({ text, seed }) => {
      for (const layer of [this.#round, this.#side]) layer.prefetch({ text, seed });
    });
    store.watch(["world"], () => viewport.hold());
    store.watch(["world", "camera"], update);
  }

  picture(): Promise<Blob> {
    return this.#viewport.picture();
  }

  /** In x and altitude. It is the stretch of the surface that is in view. */
  area(): Area {
    const orbit = this.#orbit();
    if (!orbit || !this.#planet) return { x: 0, y: 0, width: 1, height: 1 };
    if (isClose(orbit)) return areaOf(sideFrame(orbit));
    const { reach, radius, side } = this.#planet;
    const sky = Math.ceil(reach - radius);
    const lap = side.world.info.circumference;
    const half = reachOf(orbit);
    const stretch =
      half < Math.PI * radius ? { x: orbit.x - half, width: 2 * half } : { x: 0, width: lap };
    return { ...stretch, y: -sky, height: 2 * sky };
  }

  #changeMode(): void {
    const { store } = this.#studio;
    const { mode, world, camera } = store.get();
    const step = this.#sideStep;
    // A link sets the camera along with the mode, and that view must stand.
    const isSwitch = world !== null && world.info.circumference > 0 && camera === this.#camera;
    this.#wantsWhole = isSwitch && mode === "3d";
    this.#sideStep = this.#wantsWhole ? (camera?.step ?? null) : null;
    if (isSwitch && mode === "map" && camera && step) store.set({ camera: { ...camera, step } });
  }

  /** The step at which the whole planet fits. */
  #wholeStep({ reach }: Planet): number {
    const { width, height } = this.#viewport.frame({ x: 0, y: 0, step: 1 });
    return clampStep((2 * reach) / Math.min(width, height));
  }

  /** In CSS pixels, or the canvas's. As the view closes in, its middle rises from the core to the ground. */
  #orbit(pixels: "frame" | "deviceFrame" = "frame"): Orbit | null {
    const { camera } = this.#studio.store.get();
    const planet = this.#planet;
    if (!planet || !camera) return null;
    const whole = this.#wholeStep(planet);
    const step = Math.min(clampStep(camera.step), whole);
    const height = clamp(planet.radius + camera.y, 0, planet.reach);
    const distance = height * (1 - (step / whole) ** 1.5);
    const x = wrap(camera.x, planet.side.world.info.circumference);
    return { ...this.#viewport[pixels]({ x, y: 0, step }), radius: planet.radius, distance };
  }

  /** The camera follows the ground, so that neither peaks nor valleys leave the view. */
  #move(change: Partial<Camera>): void {
    const { engine, store } = this.#studio;
    if (!this.#planet) return;
    const { world } = this.#planet.side;
    const camera = { x: 0, y: 0, step: 1, ...store.get().camera, ...change };
    camera.x = wrap(camera.x, world.info.circumference);
    camera.step = Math.min(clampStep(camera.step), this.#wholeStep(this.#planet));
    this.#groundRequest.enqueue(
      (signal) => groundAround(engine, world, camera, { signal, priority: 0.5 }),
      (ground) => {
        const now = store.get();
        if (now.camera && now.world === world) {
          store.set({ camera: { ...now.camera, y: ground + this.#lift } });
        }
      },
    );
    store.set({ camera });
  }

  #zoomTo(choose: (step: number) => number, about?: Point): void {
    const orbit = this.#orbit();
    if (!orbit) return;
    const step = choose(orbit.step);
    this.#sideStep = null;
    this.#lift *= Math.min(1, step / orbit.step);
    this.#move({ step, ...(about && { x: placeAt(orbit, about).x }) });
  }

  #gestures(): Gestures {
    return {
      pan: (right, down) => {
        const orbit = this.#orbit();
        if (!orbit) return;
        const { x, step, radius, distance } = orbit;
        if (distance > 0) this.#lift = clamp(this.#lift + down * step, -radius, radius / 4);
        this.#move({ x: x - right * step });
      },
      zoom: (factor) => {
        this.#zoomTo((step) => step * factor);
      },
      notch: (direction, about) => {
        this.#zoomTo((step) => notchFrom(step, direction), about);
      },
      home: () => {
        this.#lift = 0;
        this.#move({ x: 0, step: Infinity });
      },
      point: (at) => {
        this.#pointer = at;
        this.#read();
      },
    };
  }

  #read(): void {
    const [orbit, pointer, scene] = [this.#orbit(), this.#pointer, this.#planet?.side];
    if (orbit && pointer && scene?.world === this.#studio.store.get().world) {
      this.#readout.show(scene, placeAt(orbit, pointer), pointer);
    } else this.#readout.hide();
  }

  #measure(world: WorldHandle): void {
    this.#measured = world;
    this.#hasFailed = false;
    const former = this.#planet;
    const isAlike = former?.side.world.info.circumference === world.info.circumference;
    if (isAlike) this.#planet = planetOf(world, former.reach);
    this.#measuring.replace(
      (signal) => this.#studio.engine.globeReach(world, { signal, priority: 0.5 }),
      (reach) => {
        const before = this.#orbit();
        if (!isAlike || Math.abs(reach / former.reach - 1) > REACH_SLACK) {
          this.#planet = planetOf(world, reach);
        }
        // An edit moves the ground, and may change the planet's size.
        const { store } = this.#studio;
        const { camera } = store.get();
        if (before && !this.#wantsWhole)
          this.#move(before.distance === 0 ? { step: Infinity } : {});
        // Only now does the camera have an area, so those who watch it must look again.
        else if (camera) store.set({ camera: { ...camera } });
        this.#update();
      },
    );
  }

  #update(): void {
    const { world, camera } = this.#studio.store.get();
    this.#camera = camera;
    const isShown = this.#viewport.isVisible && world !== null && world.info.circumference > 0;
    if (isShown && world !== this.#measured) this.#measure(world);
    const planet = isShown && this.#planet?.side.world === world ? this.#planet : null;
    if (planet && (this.#wantsWhole || !camera)) {
      this.#wantsWhole = false;
      this.#lift = 0;
      this.#move({ step: Infinity });
    }
    const orbit = this.#orbit("deviceFrame");
    this.#viewport.repaint();
    if (!planet || !orbit || isClose(orbit)) this.#round.pause();
    else this.#round.show(planet.round, planeFrame(orbit));
    if (!planet || !orbit || !isClose(orbit)) this.#side.pause();
    else this.#side.show(planet.side, sideFrame(orbit));
    if (planet) this.#legend.show(planet.side);
    if (orbit) this.#viewport.showScale(this.#orbit()?.step ?? orbit.step);
    this.#read();
  }

  #paint(context: CanvasRenderingContext2D): Quality {
    const orbit = this.#orbit("deviceFrame");
    if (this.#hasFailed) return "failed";
    if (!orbit) return "stale";
    const plane = planeFrame(orbit);
    turnToPlane(context, orbit, plane);
    this.#round.paint(context, plane);
    context.resetTransform();
    if (isClose(orbit)) {
      const frame = sideFrame(orbit);
      Object.assign(this.#sideCanvas, { width: frame.width, height: frame.height });
      const flat = this.#sideCanvas.getContext("2d");
      if (flat) this.#side.paint(flat, frame);
      bend(context, orbit, this.#sideCanvas);
    }
    if (this.#planet?.side.world !== this.#measured) return "stale";
    return (isClose(orbit) ? this.#side : this.#round).quality;
  }
}

export function mountGlobe(element: HTMLElement, studio: Studio): View {
  return new Globe(element, studio);
}
