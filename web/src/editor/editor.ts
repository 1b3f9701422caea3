// The recipe editor, kept in step with the store.
import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { Compartment, Transaction } from "@codemirror/state";
import type { Extension } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  tooltips,
} from "@codemirror/view";
import type { Studio } from "../state";
import { balancedBrackets } from "./brackets";
import { colorSwatches } from "./colors";
import { completeRecipe } from "./completion";
import "./editor.css";
import { showFindings } from "./findings";
import { helpOnHover } from "./help";
import { recipeLanguage } from "./language";
import { outlineOf } from "./outline";
import { schemaField, setSchema } from "./schema";
import { valuePanel, VALUE_PANEL_SCOPE } from "./value-panel";

const undoHistory = new Compartment();

// Tab is left unbound, so that it moves the focus on.
const EXTENSIONS: Extension = [
  EditorView.darkTheme.of(true),
  EditorView.contentAttributes.of({ "aria-label": "Recipe" }),
  EditorView.lineWrapping,
  lineNumbers(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  undoHistory.of(history()),
  search({ top: true }),
  recipeLanguage,
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  balancedBrackets,
  schemaField,
  autocompletion({ override: [completeRecipe], icons: false }),
  helpOnHover,
  // The pane clips them, and the bar under the text has the help for the chosen completion.
  tooltips({ tooltipSpace: (view) => view.scrollDOM.getBoundingClientRect() }),
  colorSwatches,
  valuePanel,
  keymap.of([
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...searchKeymap,
    ...lintKeymap,
    ...historyKeymap.map((binding) => ({ ...binding, scope: `editor ${VALUE_PANEL_SCOPE}` })),
  ]),
];

export function mountEditor(element: HTMLElement, studio: Studio): EditorView {
  const { store, engine } = studio;
  let held = store.get().text;
  // The store hears first, so that the workers start before the text is laid out.
  function dispatchTransactions(all: readonly Transaction[], view: EditorView): void {
    const last = all.at(-1);
    if (last && all.some((each) => each.docChanged && !each.annotation(Transaction.remote))) {
      held = outlineOf(last.newDoc).text;
      store.set({ text: held });
    }
    view.update(all);
  }
  const parent = element.appendChild(document.createElement("div"));
  parent.className = "recipe-editor";
  const view = new EditorView({ parent, doc: held, extensions: EXTENSIONS, dispatchTransactions });
  const list = parent.appendChild(document.createElement("ul"));
  list.className = "recipe-findings";
  list.ariaLabel = "Errors and warnings";
  list.ariaLive = "polite";

  store.watch(["text"], ({ text }) => {
    if (text === held) return;
    held = text;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: text },
      selection: { anchor: 0 },
      scrollIntoView: true,
      annotations: [Transaction.remote.of(true), isolateHistory.of("full")],
    });
  });
  // Or Undo would bring the previous recipe back under this one's name.
  store.watch(["documentId"], () => {
    view.dispatch({ effects: undoHistory.reconfigure([]) });
    view.dispatch({ effects: undoHistory.reconfigure(history()) });
  });
  store.watch(["findings"], ({ findings }) => {
    showFindings(view, list, findings);
  });
  engine.schema().then(
    (schema) => {
      view.dispatch({ effects: setSchema.of(schema) });
    },
    (error: unknown) => {
      studio.notify(`The editor has no completion or help: ${String(error)}`);
    },
  );
  return view;
}
