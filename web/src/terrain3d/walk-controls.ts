// Turns held keys, the mouse and touches into a walker's intent.

/** Each is from -1 to 1. */
export interface Intent {
  ahead: number;
  right: number;
  up: number;
  turn: number;
  isRunning: boolean;
}

export interface WalkActions {
  /** In radians: clockwise, and upwards. */
  look(heading: number, pitch: number): void;
  toggleFlight(): void;
}

const TURN_PER_PIXEL = 0.003;
/** By their place on the keyboard, whatever its layout. */
const KEYS = new Map<string, [Exclude<keyof Intent, "isRunning">, number]>([
  ["KeyW", ["ahead", 1]],
  ["KeyS", ["ahead", -1]],
  ["KeyA", ["right", -1]],
  ["KeyD", ["right", 1]],
  ["ArrowUp", ["ahead", 1]],
  ["ArrowDown", ["ahead", -1]],
  ["ArrowLeft", ["turn", -1]],
  ["ArrowRight", ["turn", 1]],
  ["Space", ["up", 1]],
  ["KeyC", ["up", -1]],
]);

/** @returns What is asked for now. */
export function attachControls(canvas: HTMLCanvasElement, actions: WalkActions): () => Intent {
  const held = new Set<string>();
  const pressed = new Set<number>();
  let isRunning = false;
  canvas.addEventListener("keydown", (event) => {
    isRunning = event.shiftKey;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (KEYS.has(event.code)) held.add(event.code);
    else if (event.code !== "KeyF") return;
    else if (!event.repeat) actions.toggleFlight();
    event.preventDefault();
  });
  canvas.addEventListener("keyup", ({ code, shiftKey }) => {
    isRunning = shiftKey;
    held.delete(code);
  });
  canvas.addEventListener("blur", () => held.clear());
  canvas.addEventListener("pointerdown", ({ pointerId }) => pressed.add(pointerId));
  for (const ending of ["pointerup", "pointercancel", "pointerleave"] as const) {
    canvas.addEventListener(ending, ({ pointerId }) => pressed.delete(pointerId));
  }
  canvas.addEventListener("pointermove", ({ movementX, movementY, isPrimary }) => {
    if (document.pointerLockElement !== canvas && !(isPrimary && pressed.size > 0)) return;
    actions.look(movementX * TURN_PER_PIXEL, -movementY * TURN_PER_PIXEL);
  });
  // Where a browser refuses the lock, dragging still looks around.
  canvas.addEventListener("dblclick", () => void canvas.requestPointerLock()?.catch(() => null));
  return () => {
    const intent = { ahead: Number(pressed.size > 1), right: 0, up: 0, turn: 0, isRunning };
    for (const [code, [axis, way]] of KEYS) {
      if (held.has(code)) intent[axis] = Math.sign(intent[axis] + way);
    }
    return intent;
  };
}
