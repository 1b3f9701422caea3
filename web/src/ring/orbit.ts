// The geometry of a look at a ring planet, turned so that one place on its surface is at the top.
import type { Point } from "../engine/engine";
import { clamp, toPixel, wrap, type Frame } from "../map/frame";

/** A side view stands in for the globe once the view's corners are within this share of the radius. */
const CLOSE_SHARE = 0.3;
/** The width in pixels of the upright strips by which a side view is bent. */
const STRIP = 4;

export interface Orbit {
  /** The place along the ring that is at the top. */
  x: number;
  /** The planet's, at altitude 0. */
  radius: number;
  /** From the planet's centre up to the middle of the view. */
  distance: number;
  step: number;
  width: number;
  height: number;
}

export function isClose({ width, height, step, distance }: Orbit): boolean {
  return (Math.hypot(width, height) / 2) * step < CLOSE_SHARE * distance;
}

/** The x and the altitude under a pixel. */
export function placeAt(orbit: Orbit, pixel: Point): Point {
  const right = (pixel.x - orbit.width / 2) * orbit.step;
  const up = orbit.distance - (pixel.y - orbit.height / 2) * orbit.step;
  return {
    x: wrap(orbit.x + Math.atan2(right, up) * orbit.radius, 2 * Math.PI * orbit.radius),
    y: Math.hypot(right, up) - orbit.radius,
  };
}

/** How far along the surface the view reaches, on each side of the top. */
export function reachOf({ radius, distance, step, width, height }: Orbit): number {
  const [right, lowest] = [(width / 2) * step, distance - (height / 2) * step];
  const toBottom = Math.acos(clamp(lowest / radius, -1, 1));
  const toSide = right < radius ? Math.asin(right / radius) : Math.PI;
  return radius * Math.min(toBottom, toSide);
}

/** The upright part of the planet's plane that holds the turned view. */
export function planeFrame({ x, radius, distance, step, width, height }: Orbit): Frame {
  const [sin, cos] = [Math.sin(x / radius), Math.cos(x / radius)];
  // Around the centre one square holds every turn, so spinning the whole planet draws nothing.
  if (distance === 0) {
    const side = Math.ceil(Math.hypot(width, height));
    return { x: 0, y: 0, step, width: side, height: side };
  }
  return {
    x: distance * sin,
    y: distance * cos,
    step,
    width: Math.ceil(Math.abs(width * cos) + Math.abs(height * sin)) + 2,
    height: Math.ceil(Math.abs(width * sin) + Math.abs(height * cos)) + 2,
  };
}

/** Sets the context to take the pixels of `planeFrame`. */
export function turnToPlane(context: CanvasRenderingContext2D, orbit: Orbit, plane: Frame): void {
  context.translate(orbit.width / 2, orbit.height / 2);
  context.rotate(-orbit.x / orbit.radius);
  context.translate(-plane.width / 2, -plane.height / 2);
}

/** The part of the side view that holds a close view. */
export function sideFrame({ x, radius, distance, step, width, height }: Orbit): Frame {
  const [right, up] = [(width / 2) * step, (height / 2) * step];
  const [lowest, highest] = [distance - up, Math.hypot(right, distance + up)];
  return {
    x,
    y: (lowest + highest) / 2 - radius,
    step,
    width: Math.ceil((2 * Math.atan2(right, lowest) * radius) / step) + 2 * STRIP,
    height: Math.ceil((highest - lowest) / step) + 2,
  };
}

/** Paints a picture of `sideFrame` around the planet. Strips overlap, to leave no gaps. */
export function bend(
  context: CanvasRenderingContext2D,
  orbit: Orbit,
  side: HTMLCanvasElement,
): void {
  const frame = sideFrame(orbit);
  const top = orbit.radius + frame.y + (frame.height / 2) * frame.step;
  const width = (STRIP + 2) * (top / orbit.radius);
  const view = { ...orbit, x: 0, y: orbit.distance };
  for (let column = 0; column + STRIP + 2 <= frame.width; column += STRIP) {
    const angle = ((column + STRIP / 2 + 1 - frame.width / 2) * frame.step) / orbit.radius;
    const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
    const origin = toPixel(view, { x: top * sin, y: top * cos });
    context.setTransform(cos, sin, -sin, cos, origin.x, origin.y);
    context.drawImage(side, column, 0, STRIP + 2, frame.height, -width / 2, 0, width, frame.height);
  }
  context.resetTransform();
}
