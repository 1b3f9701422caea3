// Turns dragging, pinching, the wheel and keys into panning and zooming.
import type { Point } from "../engine/engine";
import { clamp } from "./frame";

const KEY_PAN_PIXELS = 80;
const SHIFT_PAN_FACTOR = 5;
const WHEEL_PIXELS_PER_DOUBLING = 240;
const PINCH_PIXELS_PER_DOUBLING = 80;
const PIXELS_PER_LINE = 32;
/** A press that moves less than this is a click. */
const CLICK_SLACK = 4;

const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** Places are in CSS pixels from the top left. */
export interface Gestures {
  /** Moves the picture by this much. */
  pan(right: number, down: number): void;
  /** Multiplies the step. */
  zoom(factor: number, about: Point): void;
  /** Goes to the next round zoom: -1 is nearer, 1 is farther. */
  notch(direction: number, about?: Point): void;
  home(): void;
  /** Null when the pointer leaves. */
  point(at: Point | null): void;
  choose?(at: Point): void;
}

type ScreenPlace = Pick<MouseEvent, "clientX" | "clientY">;

function placeOf(surface: HTMLElement, { clientX, clientY }: ScreenPlace): Point {
  const box = surface.getBoundingClientRect();
  return { x: clientX - box.left, y: clientY - box.top };
}

function middleOf(surface: HTMLElement): Point {
  return { x: surface.clientWidth / 2, y: surface.clientHeight / 2 };
}

function distance(a: Point, b: Point): number {
  return Math.max(1, Math.hypot(a.x - b.x, a.y - b.y));
}

function listenToPointers(surface: HTMLElement, gestures: Gestures): void {
  const pressed = new Map<number, Point>();
  let travelled = 0;
  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    surface.setPointerCapture(event.pointerId);
    if (pressed.size === 0) travelled = 0;
    pressed.set(event.pointerId, placeOf(surface, event));
  });
  surface.addEventListener("pointermove", (event) => {
    const now = placeOf(surface, event);
    const before = pressed.get(event.pointerId);
    if (!before) return;
    const other = [...pressed.values()].find((place) => place !== before);
    pressed.set(event.pointerId, now);
    travelled += distance(before, now);
    if (other) gestures.zoom(distance(before, other) / distance(now, other), other);
    else gestures.pan(now.x - before.x, now.y - before.y);
  });
  surface.addEventListener("lostpointercapture", (event) => pressed.delete(event.pointerId));
  surface.addEventListener("click", (event) => {
    if (travelled < CLICK_SLACK) gestures.choose?.(placeOf(surface, event));
  });
  surface.addEventListener("dblclick", (event) => {
    gestures.notch(event.shiftKey ? 1 : -1, placeOf(surface, event));
  });
}

/** Zooms the surface when the wheel turns over `target`, which may lie on top of it. */
export function listenToWheel(target: HTMLElement, surface: HTMLElement, gestures: Gestures): void {
  const zoom = (event: WheelEvent): void => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE);
    // A pinch on a trackpad arrives as the wheel with Ctrl.
    const doubling = event.ctrlKey ? PINCH_PIXELS_PER_DOUBLING : WHEEL_PIXELS_PER_DOUBLING;
    gestures.zoom(2 ** clamp(pixels / doubling, -1, 1), placeOf(surface, event));
  };
  target.addEventListener("wheel", zoom, { passive: false });
}

function listenToKeys(surface: HTMLElement, gestures: Gestures): void {
  surface.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    const stride = KEY_PAN_PIXELS * (event.shiftKey ? SHIFT_PAN_FACTOR : 1);
    if (arrow) gestures.pan(arrow[0] * stride, arrow[1] * stride);
    else if (event.key === "+" || event.key === "=") gestures.notch(-1);
    else if (event.key === "-" || event.key === "_") gestures.notch(1);
    else if (event.key === "Home") gestures.home();
    else if (event.key === "Enter") gestures.choose?.(middleOf(surface));
    else return;
    event.preventDefault();
  });
}

/** Says what is pointed at: the pointer's place, or after a key the middle. */
function followPointer(surface: HTMLElement, gestures: Gestures): void {
  let source: ScreenPlace | "middle" | null = null;
  const point = (next: typeof source): void => {
    source = surface.clientWidth > 0 ? next : null;
    gestures.point(source && (source === "middle" ? middleOf(surface) : placeOf(surface, source)));
  };
  // A finger points by a tap. It hides what is under it until it lifts, and then it has left.
  for (const type of ["pointerdown", "pointermove"] as const) {
    surface.addEventListener(type, (event) => point(event.pointerType === "touch" ? null : event));
  }
  surface.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType !== "touch") point(null);
  });
  surface.addEventListener("click", (event) => point(source ?? event));
  surface.addEventListener("wheel", point, { passive: true });
  surface.addEventListener("keydown", (event) => event.defaultPrevented && point("middle"));
  // Folding a pane moves the surface under a pointer that rests.
  new ResizeObserver(() => point(source)).observe(surface);
}

export function listenForGestures(surface: HTMLElement, gestures: Gestures): void {
  listenToPointers(surface, gestures);
  listenToWheel(surface, surface, gestures);
  listenToKeys(surface, gestures);
  followPointer(surface, gestures);
}

/** The next power of two from `step`, at which a tile's pixels are the screen's. */
export function notchFrom(step: number, direction: number): number {
  const power = Math.log2(step);
  return 2 ** (direction > 0 ? Math.floor(power + 0.1) + 1 : Math.ceil(power - 0.1) - 1);
}
