// What a recipe puts at a place of its own, and the handles that move it.
import type { JSONPath } from "jsonc-parser";
import type { Point } from "../engine/engine";
import { clamp, WORLD_EDGE } from "../map/frame";
import { endOf, type Draft } from "./draft";

export type Form = "circle" | "polygon" | "path";

export interface Outline {
  form: Form | "site" | "input";
  /** A centre, corners, a path's points, or an input's lowest and highest corner. */
  points: Point[];
  /** A circle's, or half a path's width. */
  radius: number;
}

export interface Shape extends Outline {
  name: string;
  /** Of its field or structure. */
  path: JSONPath;
  /** A path that is written as a polygon: see `fold`. */
  isFolded?: boolean;
}

export interface Handle extends Point {
  label: string;
  /** A midpoint becomes a point when it is dragged. */
  role: "whole" | "point" | "midpoint" | "radius";
  index: number;
}

export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
export const pairOf = ({ x, y }: Point): number[] => [x, y];

/** To the power of ten under a pixel's width, so that the text has no more digits than were meant. */
export function snap(value: number, step: number): number {
  const digits = Math.floor(Math.log10(step));
  const rounded = Math.round(value / 10 ** digits) * 10 ** digits;
  return clamp(Number(rounded.toFixed(Math.max(0, -digits))), -WORLD_EDGE, WORLD_EDGE);
}

export function centreOf(points: Point[]): Point {
  const mean = (axis: "x" | "y"): number =>
    points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return { x: mean("x"), y: mean("y") };
}

/** The corners of a polygon that runs out along a line and back. It costs far less than a path. */
export function fold(points: Point[]): number[][] {
  const line = points.length > 2 ? points : [points[0], centreOf(points), points[1]];
  return [...line, ...line.slice(1, -1).reverse()].map(pairOf);
}

/** An expression in place of `along`, which a polygon lacks: from 0 to 1 between the line's ends. */
export function shareOfChord(points: Point[]): string {
  const [a, b] = [points[0], points.at(-1)!];
  const term = (axis: "x" | "y"): string =>
    `(${axis} ${a[axis] < 0 ? "+" : "-"} ${Math.abs(a[axis])}) * ${Math.round(b[axis] - a[axis])}`;
  return `clamp((${term("x")} + ${term("y")}) / ${Math.round(distance(a, b) ** 2)}, 0, 1)`;
}

function isNumbers(value: unknown, count: number): value is number[] {
  return Array.isArray(value) && value.length === count && value.every(Number.isFinite);
}

function pointsOf(pairs: unknown): Point[] {
  const isSound = Array.isArray(pairs) && pairs.every((pair) => isNumbers(pair, 2));
  return isSound ? pairs.map(([x, y]) => ({ x, y })) : [];
}

/** The text may be half written, and then the outline has no points. */
function outlineOf(field: Record<string, unknown>): Outline & Pick<Shape, "isFolded"> {
  if (field.circle) {
    const { at = [0, 0], radius } = field.circle as Record<string, unknown>;
    return { form: "circle", points: pointsOf([at]), radius: Number(radius) || 0 };
  }
  if (field.input && isNumbers(field.area, 4)) {
    const [x, y, width, height] = field.area;
    const points = [
      { x, y },
      { x: x + width, y: y + height },
    ];
    return { form: "input", points, radius: 0 };
  }
  const form = field.polygon ? "polygon" : "path";
  const points = pointsOf(field[form]);
  const line = points.slice(0, points.length / 2 + 1);
  if (form === "polygon" && line.length > 2 && String(fold(line)) === String(field.polygon)) {
    return { form: "path", points: line, radius: 0, isFolded: true };
  }
  return { form, points, radius: Number(field.width) / 2 || 0 };
}

export function shapesOf(draft: Draft): Shape[] {
  const fields = Object.entries(draft.get<object>(["fields"]) ?? {}).map(([name, field]) => ({
    ...outlineOf(Object(field) as Record<string, unknown>),
    name,
    path: ["fields", name],
  }));
  // A place that is measured from the spawn is no place on the map.
  const sites = draft.list("structures").map(({ name, at, from }, index): Shape => {
    const points = pointsOf(from === "spawn" ? [] : [at]);
    return { form: "site", points, radius: 0, name: String(name), path: ["structures", index] };
  });
  return [...fields, ...sites].filter(({ points }) => points.length > 0);
}

/** With `isSelected`, also those that add points and set a path's width. */
export function handlesOf({ form, points, radius, name }: Shape, isSelected: boolean): Handle[] {
  const handle = (at: Point, role: Handle["role"], label: string, index = 0): Handle => ({
    ...at,
    role,
    label,
    index,
  });
  const whole = handle(centreOf(points), "whole", `Move ${name}`);
  if (form === "site") return [whole];
  if (form === "circle") {
    const edge = handle({ x: whole.x + radius, y: whole.y }, "radius", `Radius of ${name}`);
    return radius > 0 ? [edge, whole] : [whole];
  }
  const corners = points.map((at, i) => handle(at, "point", `Point ${i + 1} of ${name}`, i));
  if (form === "input" || !isSelected || points.length < 2) return [whole, ...corners];
  const midpoints = points.slice(0, form === "path" ? -1 : undefined).map((at, i) => {
    const middle = centreOf([at, points[(i + 1) % points.length]]);
    return handle(middle, "midpoint", `Add a point after ${i + 1} of ${name}`, i);
  });
  const [a, b] = points;
  const scale = radius / (distance(a, b) || 1);
  const side = { x: a.x - (b.y - a.y) * scale, y: a.y + (b.x - a.x) * scale };
  const width = radius > 0 ? [handle(side, "radius", `Width of ${name}`)] : [];
  return [...midpoints, ...width, whole, ...corners];
}

/** Number by number, so that comments between them stay. */
function setNumbers(draft: Draft, path: JSONPath, numbers: number[]): void {
  if (!draft.nodeAt(path)) return draft.set(path, numbers);
  const nodes = draft.nodeAt(path)!.children!.flatMap((node) => node.children ?? [node]);
  const changes = nodes.map(({ offset, length }, i) => ({
    from: offset,
    to: offset + length,
    insert: String(numbers[i]),
  }));
  draft.splice(changes.filter((_, i) => nodes[i].value !== numbers[i]));
}

function setFolded(draft: Draft, { name, path }: Shape, points: Point[]): void {
  const corners = fold(points);
  const isAsLong = corners.length === draft.nodeAt([...path, "polygon"])!.children!.length;
  if (isAsLong) setNumbers(draft, [...path, "polygon"], corners.flat());
  else draft.set([...path, "polygon"], corners);
  const along = ["fields", `${name}_along`];
  if (String(draft.get(along)).startsWith("clamp(((x ")) draft.set(along, shareOfChord(points));
}

function setPoints(draft: Draft, shape: Shape, points: Point[]): void {
  const { form, path } = shape;
  if (shape.isFolded) return setFolded(draft, shape, points);
  const numbers = points.flatMap(pairOf).map((each) => Number(each.toPrecision(15)));
  if (form === "input") {
    const [x, y, right, top] = numbers;
    const sides = [right - x, top - y].map((each) => Number(each.toPrecision(12)));
    if (sides.every((side) => side > 0)) setNumbers(draft, [...path, "area"], [x, y, ...sides]);
  } else if (form === "site") setNumbers(draft, [...path, "at"], numbers.map(Math.round));
  else setNumbers(draft, [...path, ...(form === "circle" ? [form, "at"] : [form])], numbers);
}

/** An expression that divides the shape by its radius goes on doing so, and so keeps its outline. */
function setRadius(draft: Draft, { form, name, path, radius }: Shape, next: number): void {
  if (form === "circle") draft.set([...path, "circle", "radius"], next);
  else draft.set([...path, "width"], 2 * next);
  const ratio = `${name} / ${radius}`;
  const found = [...draft.text.matchAll(/[\p{L}\p{N}_]+ \/ [\d.]+/gu)];
  const changes = found
    .filter(([text]) => text === ratio)
    .map(({ index }) => ({ from: index, to: index + ratio.length, insert: `${name} / ${next}` }));
  draft.splice(changes);
}

/** Moves a handle to `to`. Returns the handle that the drag goes on with. */
export function drag(draft: Draft, shape: Shape, handle: Handle, to: Point, step: number): Handle {
  const { points, path, form } = shape;
  const place = { x: snap(to.x, step), y: snap(to.y, step) };
  if (handle.role === "radius") {
    setRadius(draft, shape, snap(Math.max(distance(points[0], to), step), step));
  } else if (handle.role === "whole") {
    const centre = centreOf(points);
    const [east, north] = [snap(to.x - centre.x, step), snap(to.y - centre.y, step)];
    const moved = points.map(({ x, y }) => ({ x: x + east, y: y + north }));
    setPoints(draft, shape, moved);
  } else if (handle.role === "point") {
    setPoints(draft, shape, points.with(handle.index, place));
  } else {
    if (shape.isFolded) setFolded(draft, shape, points.toSpliced(handle.index + 1, 0, place));
    else {
      const from = endOf(draft.nodeAt([...path, form, handle.index])!);
      draft.splice({ from, insert: `, [${place.x}, ${place.y}]` });
    }
    return { ...handle, role: "point", index: handle.index + 1 };
  }
  return handle;
}

/** False if the shape cannot spare it. */
export function removePoint(draft: Draft, shape: Shape, index: number): boolean {
  const { form, points, path, isFolded } = shape;
  if (form === "input" || points.length <= (form === "polygon" || isFolded ? 3 : 2)) return false;
  if (isFolded) setFolded(draft, shape, points.toSpliced(index, 1));
  else draft.remove([...path, form, index]);
  return true;
}
