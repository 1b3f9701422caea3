// Keeps a typed bracket or quote from doubling one that the text already has.
import { Prec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { outlineOf } from "./outline";

const PAIRS = ["()", "[]", "{}"];
const STRINGS_AND_COMMENTS = /"(?:[^"\\\n]|\\.)*"?|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;
const CLOSED_STRING = /^"(?:[^"\\]|\\.)*"$/;

function countOf(character: string, text: string): number {
  return text.split(character).length - 1;
}

/** How many characters after the cursor the typed one replaces; null if it needs no care. */
function replacedBy(typed: string, view: EditorView, at: number): number | null {
  const outline = outlineOf(view.state.doc);
  const token = outline.tokenAt(at);
  const isClosed = CLOSED_STRING.test(token?.text ?? "");
  const string = token?.text.startsWith('"') && at > token.from && (at < token.to || !isClosed);
  if (typed === '"') {
    if (!token || !string || outline.text[at - 1] === "\\") return null;
    return isClosed && at === token.to - 1 ? 1 : 0;
  }
  const [opener, closer] = PAIRS.find((pair) => pair.includes(typed)) ?? "";
  if (!opener || token?.text.startsWith("/")) return null;
  // An expression's brackets pair within its string, and the recipe's outside all strings.
  const scope = token && string ? token.text : outline.text.replace(STRINGS_AND_COMMENTS, "");
  const surplus = countOf(closer, scope) - countOf(opener, scope);
  if (typed === opener) return surplus > 0 ? 0 : null;
  const next = /^\s*(.)/.exec(outline.text.slice(at));
  return surplus >= 0 && next?.[1] === closer ? next[0].length : 0;
}

/** Unlike `closeBrackets`, it looks past line ends, and at whether the text lacks the bracket. */
export const balancedBrackets = Prec.high(
  EditorView.inputHandler.of((view, from, to, insert) => {
    const isTyped = from === to && insert.length === 1 && !view.compositionStarted;
    const replaced = isTyped && '()[]{}"'.includes(insert) ? replacedBy(insert, view, from) : null;
    if (replaced === null) return false;
    view.dispatch({
      changes: { from, to: from + replaced, insert },
      selection: { anchor: from + 1 },
      scrollIntoView: true,
      userEvent: "input.type",
    });
    return true;
  }),
);
