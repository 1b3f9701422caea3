// Resizes and folds the panes on each side of the view.
import { byId } from "./dom";

const MIN_EDITOR = 240;
const MIN_VIEW_PANE = 320;
const KEY_STEP = 24;
/** In a narrower window the side panel starts folded. */
const WIDE_WINDOW = 1200;
/** As in layout.css: up to this width the panes lie under the view, and the recipe starts folded too. */
const PHONE_WINDOW = 700;

function mountSplitter(splitter: HTMLElement, editor: HTMLElement): void {
  const most = (): number => editor.offsetWidth + byId("view-pane").offsetWidth - MIN_VIEW_PANE;
  const describe = (): void => {
    splitter.ariaValueMin = String(MIN_EDITOR);
    splitter.ariaValueMax = String(most());
    splitter.ariaValueNow = String(editor.offsetWidth);
  };
  const resize = (width: number): void => {
    editor.style.width = `${Math.max(MIN_EDITOR, Math.min(width, most()))}px`;
  };
  splitter.addEventListener("pointerdown", (event) => splitter.setPointerCapture(event.pointerId));
  splitter.addEventListener("pointermove", (event) => {
    if (splitter.hasPointerCapture(event.pointerId)) resize(event.clientX);
  });
  splitter.addEventListener("keydown", ({ key }) => {
    const moves: Record<string, number> = {
      ArrowLeft: -KEY_STEP,
      ArrowRight: KEY_STEP,
      Home: -Infinity,
      End: Infinity,
    };
    if (key in moves) resize(editor.offsetWidth + moves[key]);
  });
  new ResizeObserver(describe).observe(editor);
}

function mountFold(toggle: HTMLElement, parts: HTMLElement[], isOpen: boolean): void {
  const show = (open: boolean): void => {
    toggle.ariaExpanded = String(open);
    for (const part of parts) part.hidden = !open;
  };
  toggle.addEventListener("click", () => show(toggle.ariaExpanded !== "true"));
  show(isOpen);
}

export function mountPanes(): void {
  mountSplitter(byId("splitter"), byId("editor"));
  mountFold(byId("fold-editor"), [byId("editor"), byId("splitter")], innerWidth > PHONE_WINDOW);
  mountFold(byId("fold-side"), [byId("side")], innerWidth >= WIDE_WINDOW);
}

/** Calls `listener` whenever `pane` is shown, hidden or resized. */
export function watchPane(pane: HTMLElement, listener: () => void): void {
  new ResizeObserver(listener).observe(pane);
}
