// The bar under the text: help for what is at the cursor, and its slider or picker.
import { selectedCompletion } from "@codemirror/autocomplete";
import { runScopeHandlers, showPanel } from "@codemirror/view";
import type { EditorView, Panel, ViewUpdate } from "@codemirror/view";
import { colorAt, longColor } from "./colors";
import type { Choice } from "./completion";
import { sourceControl, rewriteOnInput } from "./input-binding";
import { helpAt, helpCard } from "./help";
import { numberAt } from "./numbers";
import type { Span } from "./outline";
import { schemaField } from "./schema";

/** The key bindings with this scope also work while the slider or the picker has the focus. */
export const VALUE_PANEL_SCOPE = "value-panel";

const HINT = "Put the cursor on a number or a colour to tune it. Ctrl+Space completes.";

class ValuePanel implements Panel {
  readonly dom = document.createElement("div");
  readonly #help = document.createElement("div");
  readonly #row = document.createElement("div");
  readonly #slider = document.createElement("input");
  readonly #picker = document.createElement("input");
  readonly #view: EditorView;
  #target: Span | null = null;

  constructor(view: EditorView) {
    this.#view = view;
    this.dom.className = "recipe-value-panel";
    this.#row.className = "recipe-slide";
    this.#slider.type = "range";
    this.#picker.type = "color";
    this.#row.append(this.#slider);
    this.dom.append(this.#help, this.#row, this.#picker);
    rewriteOnInput(view, this.#slider, () => this.#target);
    rewriteOnInput(view, this.#picker, () => this.#target);
    this.#slider.addEventListener("change", () => {
      const { value, min, max } = this.#slider;
      if (value === min || value === max) this.#retarget(); // Makes room to go further.
    });
    this.dom.addEventListener("keydown", (event) => {
      if (event.key === "Escape") view.focus();
      else if (runScopeHandlers(view, event, VALUE_PANEL_SCOPE)) event.preventDefault();
    });
    this.#retarget();
  }

  update({ transactions, docChanged, selectionSet, state, startState }: ViewUpdate): void {
    const control = transactions[0]?.annotation(sourceControl);
    if (this.#target && control && this.dom.contains(control)) {
      // The range stays as it is, or the thumb would run from the pointer.
      const { from } = this.#target;
      this.#target = { from, to: from + control.value.length, text: control.value };
    } else if (
      docChanged ||
      selectionSet ||
      selectedCompletion(state) !== selectedCompletion(startState) ||
      state.field(schemaField) !== startState.field(schemaField)
    ) {
      this.#retarget();
    }
  }

  #retarget(): void {
    const { state } = this.#view;
    const { head } = state.selection.main;
    const choice: Choice | null = selectedCompletion(state);
    const help = choice?.help
      ? { title: choice.label, detail: choice.detail ?? "", info: choice.help }
      : helpAt(state, head);
    const number = choice ? null : numberAt(state, head);
    const color = choice ? null : colorAt(state, head);
    this.#target = number ?? color;
    this.#help.replaceChildren(help ? helpCard(help) : HINT);
    this.#row.hidden = !number;
    this.#picker.hidden = !color;
    this.#slider.ariaLabel = `Value of ${help?.title ?? "the number"}`;
    this.#picker.ariaLabel = "Colour at the cursor";
    if (color) this.#picker.value = longColor(color.text);
    if (number) {
      this.#slider.min = this.#row.dataset.low = String(number.low);
      this.#slider.max = this.#row.dataset.high = String(number.high);
      this.#slider.step = String(number.step);
      this.#slider.value = String(Number(number.text));
    }
  }
}

export const valuePanel = showPanel.of((view) => new ValuePanel(view));
