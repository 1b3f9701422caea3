// Shows the recipe's shapes over the map, with handles that drag them.
import type { Point } from "../engine/engine";
import { toPixel, toWorld, type Frame } from "../map/frame";
import { element } from "../shell/dom";
import type { Store } from "../state";
import type { Author } from "./author";
import { distance, drag, handlesOf, removePoint, shapesOf } from "./shapes";
import type { Handle, Outline, Shape } from "./shapes";

const MAX_HANDLES = 400;
/** In pixels. A smaller shape has only the handle that moves it. */
const SMALLEST_SHAPE = 14;
/** A press that moves fewer pixels is a click. */
export const CLICK_SLACK = 4;
const KEY_PIXELS = 4;
const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export const idOf = ({ form, name }: Shape): string => (form === "site" ? `@${name}` : name);

/** A path is drawn as a uniform Catmull-Rom spline, which is near to the core's. */
function trace(pen: CanvasRenderingContext2D, frame: Frame, outline: Outline): void {
  const points = outline.points.map((point) => toPixel(frame, point));
  const [first] = points;
  pen.beginPath();
  if (outline.form === "circle")
    pen.arc(first.x, first.y, outline.radius / frame.step, 0, 2 * Math.PI);
  else if (outline.form === "input")
    pen.rect(first.x, first.y, points[1].x - first.x, points[1].y - first.y);
  else {
    pen.moveTo(first.x, first.y);
    const bend = outline.form === "path" && !("isFolded" in outline) ? 1 / 6 : 0;
    points.slice(1).forEach((c, i) => {
      const [a, b, d] = [points[i - 1] ?? first, points[i], points[i + 2] ?? c];
      const [out, back] = [
        [b.x + (c.x - a.x) * bend, b.y + (c.y - a.y) * bend] as const,
        [c.x - (d.x - b.x) * bend, c.y - (d.y - b.y) * bend] as const,
      ];
      pen.bezierCurveTo(...out, ...back, c.x, c.y);
    });
    if (outline.form === "polygon") pen.closePath();
  }
}

export interface OverlayListener {
  selected(shape: Shape | undefined): void;
  remove(shape: Shape): void;
}

export class Overlay {
  readonly #canvas = element("canvas");
  readonly #handles = element("div", { role: "group", "aria-label": "Shapes" });
  readonly element = element("div", { class: "draw-overlay" }, this.#canvas, this.#handles);
  shapes: Shape[] = [];
  #sketch: Outline | undefined;
  #marks: Point[] = [];
  #selected: string | undefined;
  /** By label. A button lasts as long as its handle, so that it keeps the focus. */
  #buttons = new Map<string, HTMLElement>();
  readonly #held = new WeakMap<EventTarget, { shape: Shape; handle: Handle }>();
  readonly #store: Store;
  readonly #author: Author;
  readonly #listener: OverlayListener;
  #isStale = true;
  #isDue = false;

  constructor(store: Store, author: Author, listener: OverlayListener) {
    [this.#store, this.#author, this.#listener] = [store, author, listener];
    this.#handles.addEventListener("pointerdown", (event) => this.#press(event));
    this.#handles.addEventListener("keydown", (event) => this.#key(event));
    this.#handles.addEventListener("focusin", ({ target }) => {
      this.select(idOf(this.#held.get(target!)!.shape));
    });
    new ResizeObserver(() => this.#repaint()).observe(this.element);
    store.watch(["text"], () => {
      this.#isStale = true;
      this.#repaint();
    });
    store.watch(["camera"], () => this.#repaint());
    store.watch(["documentId"], () => this.select(undefined));
  }

  get frame(): Frame {
    const { clientWidth: width, clientHeight: height } = this.element;
    return { ...(this.#store.get().camera ?? { x: 0, y: 0, step: 1 }), width, height };
  }

  get selected(): Shape | undefined {
    return this.shapes.find((shape) => idOf(shape) === this.#selected);
  }

  placeOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.element.getBoundingClientRect();
    return toWorld(this.frame, { x: clientX - left, y: clientY - top });
  }

  select(id: string | undefined): void {
    this.#selected = id;
    this.#repaint();
  }

  /** Shows what is being drawn. */
  sketch(outline: Outline | undefined, marksPoints = true): void {
    this.#sketch = outline;
    this.#marks = marksPoints && outline ? outline.points : [];
    this.#repaint();
  }

  #repaint(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      if (this.#isStale) {
        // Most recipes have none, and an edit's picture should not wait for a parse.
        const hasAny = /"(circle|polygon|path|input|at)"\s*:/.test(this.#store.get().text);
        this.shapes = hasAny ? shapesOf(this.#author.draft()) : [];
      }
      this.#isStale = false;
      this.#paint();
      this.#placeHandles();
      this.#listener.selected(this.selected);
    });
  }

  #paint(): void {
    const { frame, selected } = this;
    const outlines = [...this.shapes, ...(this.#sketch ? [this.#sketch] : [])];
    this.#canvas.hidden = outlines.length === 0;
    if (this.#canvas.hidden) return;
    this.#canvas.width = frame.width * devicePixelRatio;
    this.#canvas.height = frame.height * devicePixelRatio;
    const pen = this.#canvas.getContext("2d")!;
    pen.scale(devicePixelRatio, devicePixelRatio);
    for (const outline of outlines) {
      const isActive = outline === selected || outline === this.#sketch;
      trace(pen, frame, outline);
      for (const [color, width] of [
        ["#14181f", 3],
        [isActive ? "#ffd866" : "#fff", 1.5],
      ] as const) {
        Object.assign(pen, {
          strokeStyle: color,
          lineWidth: width,
          globalAlpha: isActive ? 1 : 0.4,
        });
        pen.stroke();
      }
    }
    pen.fillStyle = "#ffd866";
    for (const point of this.#marks) {
      const { x, y } = toPixel(frame, point);
      pen.fillRect(x - 3, y - 3, 6, 6);
    }
  }

  #placeHandles(): void {
    const { frame, selected } = this;
    const buttons = new Map<string, HTMLElement>();
    for (const shape of this.shapes) {
      const extent = shape.points.reduce(
        (most, point) => Math.max(most, distance(point, shape.points[0])),
        shape.radius,
      );
      for (const handle of handlesOf(shape, shape === selected)) {
        const { x, y } = toPixel(frame, handle);
        if (x < 0 || y < 0 || x > frame.width || y > frame.height) continue;
        if (handle.role !== "whole" && extent < SMALLEST_SHAPE * frame.step) continue;
        if (buttons.size >= MAX_HANDLES) break;
        const { label } = handle;
        const button =
          this.#buttons.get(label) ?? element("button", { "aria-label": label, title: label });
        button.className = `draw-handle draw-${handle.role} draw-${shape.form}`;
        button.ariaPressed = String(shape === selected);
        // Shapes often share a centre, and each must be in reach.
        let left = x;
        const isTaken = (other: HTMLElement): boolean => {
          const at = toPixel(frame, this.#held.get(other)!.handle);
          return Math.hypot(Number(other.dataset.left) - left, at.y - y) < SMALLEST_SHAPE;
        };
        while (handle.role === "whole" && [...buttons.values()].some(isTaken))
          left += SMALLEST_SHAPE + 4;
        button.dataset.left = String(left);
        button.style.translate = `${left}px ${y}px`;
        this.#held.set(button, { shape, handle });
        buttons.set(label, button);
        if (!button.isConnected) this.#handles.append(button);
      }
    }
    for (const [label, button] of this.#buttons) if (!buttons.has(label)) button.remove();
    this.#buttons = buttons;
  }

  /** The shape is read anew, since the overlay's may be a frame behind the text. */
  #move(id: string, handle: Handle, to: Point): Handle {
    const draft = this.#author.draft();
    const shape = shapesOf(draft).find((each) => idOf(each) === id);
    if (!shape || handle.index >= shape.points.length) return handle;
    const next = drag(draft, shape, handle, to, this.frame.step);
    this.#author.write(draft);
    return next;
  }

  #press(press: PointerEvent): void {
    const held = this.#held.get(press.target!);
    if (!held || press.button !== 0) return;
    const id = idOf(held.shape);
    const start = this.placeOf(press);
    let { handle } = held;
    let isDragging = false;
    this.select(id);
    const ended = new AbortController();
    const { signal } = ended;
    // On the group, as a midpoint's button goes when it becomes a point.
    this.#handles.setPointerCapture(press.pointerId);
    const move = (event: PointerEvent): void => {
      const now = this.placeOf(event);
      isDragging ||= distance(now, start) >= CLICK_SLACK * this.frame.step;
      const to = { x: held.handle.x + now.x - start.x, y: held.handle.y + now.y - start.y };
      if (isDragging && event.pointerId === press.pointerId) handle = this.#move(id, handle, to);
    };
    const end = (): void => {
      ended.abort();
      this.#author.finish();
    };
    this.#handles.addEventListener("pointermove", move, { signal });
    this.#handles.addEventListener("lostpointercapture", end, { signal });
  }

  #key(event: KeyboardEvent): void {
    const { shape, handle } = this.#held.get(event.target!)!;
    const arrow = ARROWS[event.key];
    if (arrow) {
      const stride = KEY_PIXELS * this.frame.step * (event.shiftKey ? 5 : 1);
      this.#move(idOf(shape), handle, {
        x: handle.x + arrow[0] * stride,
        y: handle.y + arrow[1] * stride,
      });
    } else if (event.key === "Delete" || event.key === "Backspace") {
      const draft = this.#author.draft();
      if (handle.role === "point" && removePoint(draft, shape, handle.index))
        this.#author.write(draft);
      else this.#listener.remove(shape);
    } else return;
    event.preventDefault();
    this.#author.finish();
  }
}
