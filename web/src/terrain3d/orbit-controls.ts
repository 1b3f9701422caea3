// Turns keys, the wheel and drags into orbits, and into moves of the area in view.

export interface OrbitActions {
  /** In radians: clockwise, and upwards. */
  turn(heading: number, pitch: number): void;
  /** By CSS pixels. */
  slide(right: number, ahead: number): void;
  /** Multiplies the step. */
  zoom(factor: number): void;
  home(): void;
}

const KEY_TURN = Math.PI / 24;
const KEY_PIXELS = 80;
const KEY_ZOOM = Math.SQRT2;
/** For a drag as long as the view is high. */
const DRAG_TURN = 3.8;
const WHEEL_PIXELS_TO_DOUBLE = 400;
const PIXELS_IN_A_LINE = 33;
const ARROWS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, 1]],
  ["ArrowDown", [0, -1]],
]);

export function attachControls(canvas: HTMLCanvasElement, actions: OrbitActions): void {
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS.get(event.key);
    if (arrow && event.shiftKey) actions.slide(arrow[0] * KEY_PIXELS, arrow[1] * KEY_PIXELS);
    else if (arrow) actions.turn(-arrow[0] * KEY_TURN, -arrow[1] * KEY_TURN);
    else if (event.key === "+" || event.key === "=") actions.zoom(1 / KEY_ZOOM);
    else if (event.key === "-") actions.zoom(KEY_ZOOM);
    else if (event.key === "Home") actions.home();
    else return;
    event.preventDefault();
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? PIXELS_IN_A_LINE : 1);
    actions.zoom(2 ** (pixels / WHEEL_PIXELS_TO_DOUBLE));
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("pointerdown", ({ pointerId }) => canvas.setPointerCapture(pointerId));
  canvas.addEventListener("pointermove", ({ buttons, shiftKey, movementX, movementY }) => {
    const rate = DRAG_TURN / canvas.clientHeight;
    if (buttons === 2 || (buttons === 1 && shiftKey)) actions.slide(-movementX, movementY);
    else if (buttons === 1) actions.turn(movementX * rate, -movementY * rate);
  });
}
