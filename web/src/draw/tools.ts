// What a press, a drag and a click on the map do while a tool is chosen.
import type { Point } from "../engine/engine";
import { nameOfPicture, readPicture } from "../engine/pictures";
import { areaOf } from "../map/frame";
import type { Author } from "./author";
import { addInput, Painting, setPicture } from "./inputs";
import { CLICK_SLACK, type Overlay } from "./overlay";
import { discardPicture, storePicture } from "./picture-files";
import { distance, snap, type Outline } from "./shapes";

/** The radius of a circle that is only clicked, in pixels. */
const CLICKED_RADIUS = 60;
/** A click this many pixels from the first or the last point ends a line. */
const CLOSING_PIXELS = 10;
/** Against the brush's radius. */
const DAB_SPACING = 0.25;
/** The workers may still be asked for the worlds that a stroke passed through. */
const PASSING_MS = 10_000;

export interface Tool {
  hint: string;
  /** Whether a drag is the tool's. Otherwise it moves the map, and only a click presses. */
  drags: boolean;
  press(place: Point): void;
  move?(place: Point): void;
  release?(place: Point): void;
  /** Ends a polygon or a path. */
  finish?(): void;
}

type Done = (outline: Outline) => void;

function snapped({ frame }: Overlay, { x, y }: Point): Point {
  return { x: snap(x, frame.step), y: snap(y, frame.step) };
}

export function pointTool(hint: string, done: Done): Tool {
  return { hint, drags: false, press: (at) => done({ form: "site", points: [at], radius: 0 }) };
}

export function circleTool(overlay: Overlay, done: Done): Tool {
  let centre: Point | undefined;
  const circle = (at: Point, radius: number): Outline => ({
    form: "circle",
    points: [at],
    radius: snap(radius, overlay.frame.step),
  });
  return {
    hint: "Drag from its centre to its edge.",
    drags: true,
    press: (place) => (centre = snapped(overlay, place)),
    move: (place) => centre && overlay.sketch(circle(centre, distance(centre, place))),
    release(place) {
      if (!centre) return;
      const { step } = overlay.frame;
      const radius = distance(centre, place);
      done(circle(centre, radius < CLICK_SLACK * step ? CLICKED_RADIUS * step : radius));
    },
  };
}

/** It ends by itself at `most` points. */
export function lineTool(
  overlay: Overlay,
  form: "polygon" | "path",
  done: Done,
  most = Infinity,
): Tool {
  const points: Point[] = [];
  const isEnough = (): boolean => points.length >= (form === "polygon" ? 3 : 2);
  const finish = (): void => {
    if (isEnough()) done({ form, points, radius: 0 });
  };
  return {
    hint: most === 2 ? "Click its two ends." : "Click each point, and the last one again.",
    drags: false,
    ...(most > 2 && { finish }),
    press(place) {
      const ends = [points.at(-1), form === "polygon" ? points[0] : undefined];
      const reach = CLOSING_PIXELS * overlay.frame.step;
      if (ends.some((end) => end && distance(end, place) < reach)) return finish();
      points.push(snapped(overlay, place));
      overlay.sketch({ form, points, radius: 0 });
      if (points.length === most) finish();
    },
    move(place) {
      if (points.length > 0) overlay.sketch({ form, points: [...points, place], radius: 0 });
    },
  };
}

export interface Brush {
  /** The field to paint, or "" for a new one. */
  field(): string;
  added(field: string): void;
  /** In pixels. */
  radius(): number;
  sign(): number;
}

/** A stroke's dabs wait here while the last were stored, so that the map follows as fast as it can. */
export function brushTool(overlay: Overlay, author: Author, brush: Brush): Tool {
  let last: Point | undefined;
  let waiting: Point[] = [];
  let stroke: { field: string; painting: Painting; passed: string[] } | undefined;
  const radius = (): number => brush.radius() * overlay.frame.step;

  async function begin(): Promise<void> {
    const view = areaOf(overlay.frame);
    const field = brush.field() || (await author.attempt((site) => addInput(site, view)));
    brush.added(field);
    stroke = { field, painting: await Painting.of(author.draft(), field), passed: [] };
  }

  async function paint(dabs: Point[]): Promise<void> {
    if (dabs === waiting) waiting = [];
    if (!stroke) return;
    const { field, painting, passed } = stroke;
    for (const place of dabs) painting.dab(place, radius(), brush.sign());
    const isNew = !(await readPicture(nameOfPicture(painting.greys)));
    const file = await storePicture(painting.greys);
    if (isNew) passed.push(file);
    const draft = author.draft();
    setPicture(draft, field, file);
    author.write(draft);
  }

  function end(): Promise<void> {
    const unnamed = (files: string[]): string[] =>
      files.filter((file) => !author.draft().text.includes(file));
    const passed = unnamed(stroke?.passed ?? []);
    setTimeout(() => unnamed(passed).forEach((file) => void discardPicture(file)), PASSING_MS);
    stroke = undefined;
    author.finish();
    return Promise.resolve();
  }

  function dab(place: Point): void {
    const dabs = waiting;
    if (dabs.push((last = place)) === 1) void author.enqueue(() => paint(dabs));
  }

  return {
    hint: "Drag to paint.",
    drags: true,
    press(place) {
      void author.enqueue(begin);
      dab(place);
    },
    move(place) {
      overlay.sketch({ form: "circle", points: [place], radius: radius() });
      const spacing = DAB_SPACING * radius();
      while (last && distance(last, place) >= spacing) {
        const share = spacing / distance(last, place);
        dab({ x: last.x + (place.x - last.x) * share, y: last.y + (place.y - last.y) * share });
      }
    },
    release() {
      [last, waiting] = [undefined, []];
      void author.enqueue(end);
    },
  };
}

/** Gives the tool, while there is one, the events of the map's canvas before the map has them. */
export function listenForTool(
  canvas: HTMLElement,
  overlay: Overlay,
  current: () => Tool | undefined,
): void {
  let press: PointerEvent | undefined;
  /** A tool may end on a press, and the click or double click that follows is still not the map's. */
  let isTaken = false;
  const listen = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    run: (event: HTMLElementEventMap[Type], tool: Tool | undefined) => void,
  ): void =>
    canvas.parentElement!.addEventListener(
      type,
      (event) => event.target === canvas && run(event, current()),
      true,
    );

  listen("pointerdown", (event, tool) => {
    if (event.button !== 0 || !event.isPrimary) return;
    press = event;
    if (!tool?.drags) return;
    event.stopPropagation();
    canvas.setPointerCapture(event.pointerId);
    tool.press(overlay.placeOf(event));
  });
  listen("pointermove", (event, tool) => {
    if (!tool || !event.isPrimary) return;
    tool.move?.(overlay.placeOf(event));
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    listen(type, (event, tool) => {
      if (event.pointerId !== press?.pointerId) return;
      const isClick = Math.hypot(event.x - press.x, event.y - press.y) < CLICK_SLACK;
      press = undefined;
      isTaken = tool !== undefined;
      if (tool?.drags) tool.release?.(overlay.placeOf(event));
      else if (isClick && type === "pointerup" && tool) tool.press(overlay.placeOf(event));
      else if (isClick) overlay.select(undefined);
    });
  }
  listen("click", (event) => isTaken && event.stopPropagation());
  listen("dblclick", (event) => isTaken && event.stopPropagation());
  listen("keydown", (event, tool) => {
    if (!tool || event.key !== "Enter") return;
    event.stopPropagation();
    const { x, y } = overlay.frame;
    tool.press({ x, y });
    tool.release?.({ x, y });
  });
}
