// Turns keys, the wheel and drags into orbits, and into moves of the area in view.
import type { OrbitControls } from "three/addons/controls/OrbitControls.js";

/** Moves by CSS pixels, and multiplies the step. */
export type Move = (east: number, north: number, factor: number) => void;

const KEY_TURN = Math.PI / 24;
const KEY_PIXELS = 80;
const KEY_ZOOM = Math.SQRT2;
const WHEEL_PIXELS_TO_DOUBLE = 400;
const PIXELS_IN_A_LINE = 33;
const ARROWS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, 1]],
  ["ArrowDown", [0, -1]],
]);

export function attachControls(canvas: HTMLCanvasElement, orbit: OrbitControls, move: Move): void {
  const slide = (right: number, ahead: number): void => {
    const angle = orbit.getAzimuthalAngle();
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    move(right * cos - ahead * sin, right * sin + ahead * cos, 1);
  };
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS.get(event.key);
    if (arrow && event.shiftKey) slide(arrow[0] * KEY_PIXELS, arrow[1] * KEY_PIXELS);
    else if (arrow?.[0]) orbit.rotateLeft(-arrow[0] * KEY_TURN);
    else if (arrow) orbit.rotateUp(arrow[1] * KEY_TURN);
    else if (event.key === "+" || event.key === "=") move(0, 0, 1 / KEY_ZOOM);
    else if (event.key === "-") move(0, 0, KEY_ZOOM);
    else if (event.key === "Home") orbit.reset();
    else return;
    event.preventDefault();
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? PIXELS_IN_A_LINE : 1);
    move(0, 0, 2 ** (pixels / WHEEL_PIXELS_TO_DOUBLE));
  });
  canvas.addEventListener("pointermove", ({ buttons, shiftKey, movementX, movementY }) => {
    if (buttons === 2 || (buttons === 1 && shiftKey)) slide(-movementX, movementY);
  });
}
