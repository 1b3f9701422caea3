// Puts a picker beside each colour.
import { syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";
import { Decoration, ViewPlugin, WidgetType } from "@codemirror/view";
import type { DecorationSet, EditorView, ViewUpdate } from "@codemirror/view";
import { rewriteOnInput } from "./input-binding";
import { outlineOf } from "./outline";
import type { Span } from "./outline";

const COLOR = /^"#(?:[\da-f]{3}){1,2}"$/i;

/** The span leaves out the quotes. */
export function colorAt(state: EditorState, position: number): Span | null {
  const token = outlineOf(state.doc).tokenAt(position);
  if (!token || !COLOR.test(token.text)) return null;
  return { from: token.from + 1, to: token.to - 1, text: token.text.slice(1, -1) };
}

/** A picker takes only `#rrggbb`. */
export function longColor(color: string): string {
  return (color.length === 4 ? color.replace(/\w/g, "$&$&") : color).toLowerCase();
}

class Swatch extends WidgetType {
  readonly color: string;

  constructor(color: string) {
    super();
    this.color = color;
  }

  override eq(other: Swatch): boolean {
    return other.color === this.color;
  }

  toDOM(view: EditorView): HTMLElement {
    const input = document.createElement("input");
    input.type = "color";
    input.className = "recipe-swatch";
    input.tabIndex = -1; // The keyboard has the panel's picker, not a stop for every colour.
    input.ariaLabel = "Pick this colour";
    input.value = this.color;
    rewriteOnInput(view, input, () => colorAt(view.state, view.posAtDOM(input)));
    return input;
  }

  /** Keeps the element, as replacing it would close its open picker. */
  override updateDOM(input: HTMLElement): boolean {
    if (!(input instanceof HTMLInputElement)) return false;
    if (input.value !== this.color) input.value = this.color;
    return true;
  }
}

function swatchesIn({ state, viewport }: EditorView): DecorationSet {
  const swatches: ReturnType<Decoration["range"]>[] = [];
  syntaxTree(state).iterate({
    ...viewport,
    enter({ name, from, to }) {
      const text = name === "string" ? state.sliceDoc(from, to) : "";
      if (!COLOR.test(text)) return;
      const widget = new Swatch(longColor(text.slice(1, -1)));
      swatches.push(Decoration.widget({ widget, side: -1 }).range(from));
    },
  });
  return Decoration.set(swatches);
}

export const colorSwatches = ViewPlugin.define(
  (view) => ({
    swatches: swatchesIn(view),
    update(update: ViewUpdate): void {
      const isReparsed = syntaxTree(update.state) !== syntaxTree(update.startState);
      if (isReparsed || update.viewportChanged) this.swatches = swatchesIn(update.view);
    },
  }),
  { decorations: (plugin) => plugin.swatches },
);
