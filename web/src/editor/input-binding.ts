// Lets a slider or a picker rewrite a piece of the text, with one undo step for each drag.
import { isolateHistory } from "@codemirror/commands";
import { Annotation } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { Span } from "./outline";

/** Marks an edit with the control that made it. */
export const sourceControl = Annotation.define<HTMLInputElement>();

export function rewriteOnInput(
  view: EditorView,
  input: HTMLInputElement,
  target: () => Span | null,
): void {
  let lastWritten: unknown = null;
  input.addEventListener("input", () => {
    const span = target();
    if (!span) return;
    const continues = lastWritten === view.state.doc;
    view.dispatch({
      changes: { from: span.from, to: span.to, insert: input.value },
      selection: { anchor: span.from + input.value.length },
      // The history joins a composition's edits however long the pauses between them are.
      userEvent: continues ? "input.type.compose" : "input.tune",
      annotations: [sourceControl.of(input), ...(continues ? [] : [isolateHistory.of("before")])],
    });
    lastWritten = view.state.doc;
  });
  input.addEventListener("change", () => {
    lastWritten = null;
    view.dispatch({ annotations: isolateHistory.of("full") });
  });
  // What is typed next is meant for the text. After a touch, the focus would raise the keyboard.
  input.addEventListener("pointerup", ({ pointerType }) => {
    if (input.type === "range" && pointerType !== "touch") view.focus();
  });
  input.addEventListener("keydown", (event) => {
    const isCommand = event.metaKey || event.ctrlKey !== event.altKey;
    if (isCommand || !/^(\S|Backspace|Delete)$/u.test(event.key)) return;
    event.stopPropagation(); // Or the key would be a shortcut too.
    view.focus();
  });
}
