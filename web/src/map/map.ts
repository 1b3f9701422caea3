// The map: an endless picture of the world from above, or of a ring from the side.
import type { Area, Feature, Point, WorldHandle } from "../engine/engine";
import { button, byId, element } from "../shell/dom";
import { messageOf } from "../shell/latest";
import { FIRST_POSE, type Camera, type Studio, type View } from "../state";
import { createControls } from "./controls";
import { Inspector } from "./inspector";
import { placeText } from "./elements";
import { LatestRequest } from "./latest-request";
import { areaOf, clampCamera, toWorld, zoomAbout, type Frame } from "./frame";
import { listenToWheel, notchFrom, type Gestures } from "./gestures";
import { Layer, type Quality } from "./layer";
import { Legend } from "./legend";
import { Markers } from "./markers";
import { firstView, viewOf } from "./framing";
import { Readout } from "./readout";
import { SceneBuilder } from "./scene-builder";
import { Viewport } from "./viewport";

const NO_CAMERA: Camera = { x: 0, y: 0, step: 1 };
const SHAFT_STEP = 1 / 8;
/** How far before an opening a walk starts. */
const APPROACH = 6;

class WorldMap implements View {
  readonly #studio: Studio;
  readonly #viewport: Viewport;
  readonly #layer: Layer;
  readonly #sceneBuilder: SceneBuilder;
  readonly #legend: Legend;
  readonly #readout: Readout;
  readonly #markers: Markers;
  readonly #inspector: Inspector;
  readonly #cameraRequest: LatestRequest;
  readonly #drop = button(
    { class: "map-drop", title: "Then click a place on the map", "aria-pressed": "false" },
    () => {
      this.#drop.ariaPressed = String(this.#drop.ariaPressed !== "true");
      this.#viewport.canvas.focus();
    },
    "Walk from…",
  );
  #pointer: Point | null = null;
  #withdrawMessage: (() => void) | undefined;

  constructor(host: HTMLElement, studio: Studio) {
    const { engine, store } = studio;
    const update = this.#update.bind(this);
    const report = (error: unknown): void => {
      this.#tell(messageOf(error));
    };
    const gestures = this.#gestures();
    const surface = element("div");
    const viewport = new Viewport(surface, {
      label: "Map",
      gestures,
      update,
      paint: this.#paint.bind(this),
    });
    const navigation = { visit: this.#visit.bind(this), goToLevel: this.#goToLevel.bind(this) };
    this.#studio = studio;
    this.#viewport = viewport;
    this.#layer = new Layer(engine, viewport);
    this.#sceneBuilder = new SceneBuilder(engine, update, viewport.fail.bind(viewport));
    this.#legend = new Legend(engine, this.#sceneBuilder.measureAgain.bind(this.#sceneBuilder));
    this.#readout = new Readout(engine);
    this.#markers = new Markers(engine, this.#choose.bind(this), report);
    this.#inspector = new Inspector(engine, navigation, report);
    this.#cameraRequest = new LatestRequest(report);
    const controls = createControls(store, {
      nearest: this.#goToNearest.bind(this),
      position: this.#move.bind(this),
    });
    controls.append(this.#drop);
    surface.prepend(controls);
    surface.append(this.#markers.element, this.#legend.element, this.#readout.element);
    host.classList.add("map-view");
    host.append(element("div", { class: "map-split" }, surface, this.#inspector.element));
    listenToWheel(this.#markers.element, viewport.canvas, gestures);
    store.watch(["text", "seed"], ({ text, seed }) => this.#layer.prefetch({ text, seed }));
    store.watch(["world"], ({ world }) => {
      viewport.hold();
      this.#withdrawMessage?.();
      this.#drop.hidden = Boolean(world?.info.circumference);
      if (this.#drop.hidden) this.#drop.ariaPressed = "false";
    });
    store.watch(["world", "camera", "channel", "level"], update);
  }

  picture(): Promise<Blob> {
    return this.#viewport.picture();
  }

  area(): Area {
    return areaOf(this.#frame());
  }

  #camera(): Camera {
    const camera = clampCamera(this.#studio.store.get().camera ?? NO_CAMERA);
    // A graph's height is its range, and not a place.
    return this.#sceneBuilder.scene?.form === "graph" ? { ...camera, y: 0 } : camera;
  }

  #frame(): Frame {
    return this.#viewport.frame(this.#camera());
  }

  #move(change: Partial<Camera>): void {
    const { store } = this.#studio;
    const before = store.get().camera ?? NO_CAMERA;
    const kept = this.#sceneBuilder.scene?.form === "graph" && { y: before.y };
    store.set({ camera: clampCamera({ ...before, ...change, ...kept }) });
  }

  #gestures(): Gestures {
    return {
      pan: (right, down) => {
        const { x, y, step } = this.#camera();
        this.#move({ x: x - right * step, y: y + down * step });
      },
      zoom: (factor, about) => {
        this.#move(zoomAbout(this.#frame(), about, this.#camera().step * factor));
      },
      notch: (direction, about) => {
        const step = notchFrom(this.#camera().step, direction);
        this.#move(about ? zoomAbout(this.#frame(), about, step) : { step });
      },
      home: () => {
        const { world } = this.#studio.store.get();
        if (world) this.#goHome(world, true);
      },
      point: (at) => {
        this.#pointer = at;
        this.#read();
      },
      choose: (at) => {
        if (this.#drop.ariaPressed === "true") return this.#walkFrom(toWorld(this.#frame(), at));
        const structure = this.#markers.structureAt(toWorld(this.#frame(), at));
        if (structure) this.#inspect(structure);
      },
    };
  }

  #goHome(world: WorldHandle, isAsked: boolean): void {
    const { engine, store } = this.#studio;
    this.#cameraRequest.replace(
      (signal) => firstView(engine, world, { signal, priority: 0 }),
      (camera) => {
        if (isAsked || !store.get().camera) store.set({ camera });
      },
    );
  }

  #goToNearest(name: string): void {
    const { engine, store } = this.#studio;
    const { world } = store.get();
    if (!world) return;
    const from = { x: Math.floor(this.#camera().x), y: Math.floor(this.#camera().y) };
    this.#cameraRequest.replace(
      (signal) => engine.locate(world, name, from, { signal, priority: 0 }),
      (found) => {
        if (store.get().world !== world) return;
        this.#withdrawMessage?.();
        if (!found) {
          this.#tell(`There is no ${name} within reach of ${placeText(from)}.`);
          return;
        }
        this.#visit(found);
        if (["structure", "resource", "river"].includes(found.kind)) {
          this.#inspect(found);
          return;
        }
        this.#inspector.close();
        const hint = this.#isWalkable(found) ? " Walk starts before it." : "";
        if (hint) this.#face(found);
        this.#tell(`The nearest ${name} is at ${placeText(found)}.${hint}`);
      },
    );
  }

  /** Shows a message about this world, which goes when the world does. */
  #tell(message: string): void {
    this.#withdrawMessage = this.#studio.notify(message);
  }

  #isWalkable({ kind }: Feature): boolean {
    return kind === "cave" && !this.#studio.store.get().world?.info.circumference;
  }

  #visit(feature: Feature): void {
    this.#studio.store.set({ camera: viewOf(feature, this.#camera().step), level: feature.level });
  }

  #walkFrom(place: Point): void {
    const { store } = this.#studio;
    this.#drop.ariaPressed = "false";
    this.#move(place);
    store.set({ pose: { ...FIRST_POSE, heading: store.get().pose?.heading ?? 0 } });
    byId("tab-walk").click();
  }

  /** Puts the walker outside an opening, looking in. */
  #face({ x, y, rotation }: Feature): void {
    const angle = (rotation * Math.PI) / 180;
    this.#move({ x: x - APPROACH * Math.cos(angle), y: y - APPROACH * Math.sin(angle) });
    this.#studio.store.set({ pose: { ...FIRST_POSE, heading: (450 - rotation) % 360 } });
  }

  #choose(feature: Feature): void {
    if (!this.#isWalkable(feature)) return this.#inspect(feature);
    this.#face(feature);
    byId("tab-walk").click();
  }

  #goToLevel({ x, y }: Point, level: number): void {
    const step = Math.min(this.#camera().step, SHAFT_STEP);
    this.#studio.store.set({ camera: { x: x + 0.5, y: y + 0.5, step }, level });
  }

  #inspect(feature: Feature): void {
    const { world } = this.#studio.store.get();
    if (world) this.#inspector.open(world, feature);
  }

  #read(): void {
    const { scene } = this.#sceneBuilder;
    if (!scene || !this.#pointer) {
      this.#readout.hide();
      return;
    }
    const frame = this.#frame();
    this.#readout.show(scene, toWorld(frame, this.#pointer), this.#pointer, frame.step);
  }

  #update(): void {
    const state = this.#studio.store.get();
    const { world, camera, mode } = state;
    const isGlobe = mode !== "map" && world !== null && world.info.circumference > 0;
    if (world && !camera && !isGlobe) this.#goHome(world, false);
    this.#viewport.repaint();
    if (!world || !camera || !this.#viewport.isVisible) {
      this.#layer.pause();
      this.#markers.pause();
      this.#readout.hide();
      return;
    }
    this.#sceneBuilder.update(world, state, this.#frame());
    const { scene } = this.#sceneBuilder;
    if (!scene) return;
    this.#layer.show(scene, this.#viewport.deviceFrame(this.#camera()));
    this.#legend.show(scene, this.#frame());
    this.#viewport.showScale(this.#camera().step);
    this.#read();
  }

  #paint(context: CanvasRenderingContext2D): Quality {
    const { scene, progress } = this.#sceneBuilder;
    const { camera } = this.#studio.store.get();
    const quality = progress === "ready" ? this.#layer.quality : progress;
    this.#layer.paint(context, this.#viewport.deviceFrame(this.#camera()));
    if (!scene || !camera) return progress === "failed" ? progress : "stale";
    // Landmarks wait for the coarse picture, so that they do not hold it up.
    const isDrawn = quality === "coarse" || quality === "sharp";
    const isMarked = scene.level === 0 && scene.channel === null;
    this.#markers.show(isMarked ? scene.world : null, this.#frame(), isDrawn);
    if (isDrawn) this.#inspector.refresh(scene.world);
    return quality;
  }
}

export function mountMap(host: HTMLElement, studio: Studio): View {
  return new WorldMap(host, studio);
}
